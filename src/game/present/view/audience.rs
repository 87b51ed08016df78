//! The people at this screen: what each is doing, and so whom each follows and who needs a pane.

use super::chase::Chase;
use crate::game::rules::base::{BeanId, BeanSet, MAX_PLAYERS, Tick, ticks};
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::client::Client;
use crate::game::rules::round::heckler::CLOUD_HEIGHT;
use crate::game::rules::round::{Moment, Playing};
use crate::phys::math::Vec3;

/// How long a camera stays on a bean that is out or has finished.
const FAREWELL_TIME: Tick = ticks(1.5);

/// Whose view a camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewer {
    Player(usize),
    Everyone,
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    /// Or only just done.
    Playing,
    Heckling {
        ring: Vec3,
        follows: BeanId,
    },
    Watching,
}

#[derive(Clone, Copy)]
struct Attendee {
    player: usize,
    seat: BeanId,
    doing: Doing,
}

/// As of one tick.
#[derive(Default)]
pub struct Audience([Option<Attendee>; MAX_PLAYERS]);

impl Audience {
    pub fn of(client: &Client, round: &dyn Playing) -> Self {
        let moment = round.moment();
        let mut audience = Self::default();
        for (player, seat) in client.players() {
            let doing = match round.world().hecklers[seat] {
                Some(heckler) => Doing::Heckling { ring: heckler.ring, follows: heckler.follows },
                None if is_worth_watching(&moment, seat) => Doing::Playing,
                None => Doing::Watching,
            };
            audience.0[player] = Some(Attendee { player, seat, doing });
        }
        audience
    }

    fn people(&self) -> impl Iterator<Item = &Attendee> {
        self.0.iter().flatten()
    }

    fn those(&self, doing: Doing) -> impl Iterator<Item = &Attendee> {
        self.people().filter(move |person| person.doing == doing)
    }

    fn hecklers(&self) -> impl Iterator<Item = &Attendee> {
        self.people().filter(|person| matches!(person.doing, Doing::Heckling { .. }))
    }

    pub fn seats(&self) -> BeanSet {
        self.people().map(|person| person.seat).collect()
    }

    pub fn is_heckling(&self, player: usize) -> bool {
        self.hecklers().any(|person| person.player == player)
    }

    /// The ring and the cloud of each heckler who follows this bean, or of all of them.
    pub fn heckler_points(&self, following: Option<BeanId>) -> impl Iterator<Item = Vec3> {
        let rings = self.people().filter_map(move |person| match person.doing {
            Doing::Heckling { ring, follows } if following.is_none_or(|bean| bean == follows) => Some(ring),
            _ => None,
        });
        rings.flat_map(|ring| [ring, ring + Vec3::Y * CLOUD_HEIGHT])
    }

    pub fn choose_subjects(&self, round: &Moment, chases: &mut [Chase; MAX_PLAYERS]) {
        let watched = self.watched(round, chases);
        for person in self.people() {
            let chase = &mut chases[person.player];
            chase.has_switched = false;
            chase.subject = match person.doing {
                Doing::Playing => person.seat,
                Doing::Heckling { follows, .. } => follows,
                Doing::Watching => watched.unwrap_or(person.seat),
            };
        }
    }

    /// Those who only watch share one view, and any of them can change whom it follows.
    fn watched(&self, round: &Moment, chases: &mut [Chase; MAX_PLAYERS]) -> Option<BeanId> {
        let switcher = self.those(Doing::Watching).find(|person| chases[person.player].has_switched);
        let chooser = switcher.or(self.those(Doing::Watching).next())?;
        let chase = &mut chases[chooser.player];
        if is_worth_watching(round, chase.subject) {
            return Some(chase.subject);
        }
        // A cloud will come over the leader, so going there now saves a second cut.
        if round.level.setup.hecklers
            && let Some(route) = &round.level.route
        {
            let racers = round.beans.ids().filter(|&bean| round.is_standing(bean));
            let leader = cheapest(racers, |&bean| -route.progress(round.beans.position[bean]));
            return leader.or(Some(chase.subject));
        }
        chase.switch(round, true);
        Some(chase.subject)
    }

    /// Lists the panes of a split screen. No two show the same thing.
    pub fn deal_panes(&self, is_race: bool, is_chased: bool, chases: &[Chase; MAX_PLAYERS], panes: &mut Vec<Viewer>) {
        panes.extend(self.those(Doing::Playing).map(|person| Viewer::Player(person.player)));
        if is_race {
            // A heckler follows someone at this screen while there is anyone, so these are rare.
            for heckler in self.hecklers() {
                let subject = chases[heckler.player].subject;
                if pane_following(subject, chases, panes).is_none() {
                    panes.push(Viewer::Player(heckler.player));
                }
            }
        } else if self.hecklers().next().is_some() {
            // Rings roam the whole of an arena.
            panes.push(Viewer::Everyone);
        }

        if panes.is_empty() {
            let watcher = self.those(Doing::Watching).next().filter(|_| is_chased);
            panes.push(watcher.map_or(Viewer::Everyone, |person| Viewer::Player(person.player)));
        }
        // Three panes leave a corner free.
        if panes.len() == 3 && !panes.contains(&Viewer::Everyone) {
            panes.push(Viewer::Everyone);
        }
    }
}

pub fn pane_following(bean: BeanId, chases: &[Chase; MAX_PLAYERS], panes: &[Viewer]) -> Option<usize> {
    panes.iter().position(|&viewer| matches!(viewer, Viewer::Player(player) if chases[player].subject == bean))
}

fn is_worth_watching(round: &Moment, bean: BeanId) -> bool {
    let has_just_ended = |at: Tick| round.beans.entrants.contains(bean) && round.now - at <= FAREWELL_TIME;
    round.standings[bean].decided_at().is_none_or(has_just_ended)
}
