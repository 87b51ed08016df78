//! Which cameras share the screen, and whose each is.

use super::audience::{Audience, Viewer, pane_following};
use super::chase::Chase;
use super::crane::Crane;
use super::field::Field;
use super::lens::Lens;
use super::overview::Overview;
use super::split::{self, Split};
use crate::game::present::round::Gallery;
use crate::game::present::settings::{Settings, ViewChoice};
use crate::game::rules::base::{DT, MAX_PLAYERS, seconds};
use crate::game::rules::client::Client;
use crate::game::rules::round::{Kind, Level, Moment};
use crate::game::rules::show::{COUNTDOWN, Phase};
use crate::gfx::{Rect, Scene};
use crate::phys::math::ease;

/// Stands for the screen until there has been a frame.
const USUAL_SCREEN: Rect = Rect::new(0.0, 0.0, 1280.0, 720.0);
/// How long the overview takes to become the shared view, as the countdown starts.
const HANDOVER_SECONDS: f32 = 1.0;

/// The camera that a player's stick is read relative to.
#[derive(Clone, Copy, PartialEq)]
enum Steering {
    /// Every crane faces the same way.
    ByCrane,
    ByChaseOf(usize),
}

#[derive(Clone, Copy)]
struct Pane {
    viewer: Viewer,
    rect: Rect,
    /// Idle while a chase camera has the pane.
    crane: Crane,
}

#[derive(Default)]
pub struct Framing {
    pub chase: [Chase; MAX_PLAYERS],
    /// One for each of the scene's cameras.
    pub viewers: Vec<Viewer>,

    /// The seed of the round that it is set for, and that each chase camera is.
    seed: Option<u64>,
    chase_seeds: [Option<u64>; MAX_PLAYERS],
    /// As it was last drawn.
    screen: Option<Rect>,
    audience: Audience,
    field: Field,
    overview: Overview,
    /// The shared view as it would be on the whole screen. It keeps going while the screen is split.
    shared: Crane,
    split: Split,
    is_race: bool,
    /// Whether a player's own view is their chase camera's.
    is_chased: bool,
    /// Whose each pane is to be.
    dealt: Vec<Viewer>,
    panes: Vec<Pane>,
    steering: [Option<Steering>; MAX_PLAYERS],
}

impl Framing {
    /// Moves the cameras. They keep to ticks, since a player's stick is read relative to one.
    pub(super) fn tick(&mut self, client: &Client, gallery: &Gallery, settings: &Settings) {
        let Some(round) = client.round() else { return };
        let moment = round.moment();
        let level = moment.level;
        let physics = &round.world().physics;
        self.meet_newcomers(client, &moment, settings);

        let is_chase_forced = client.show().rules.chase_cameras || settings.view == ViewChoice::Chase;
        self.is_chased = self.is_race || (is_chase_forced && !level.info.shared_view);
        self.audience = Audience::of(client, round);
        self.audience.choose_subjects(&moment, &mut self.chase);
        for (player, _) in client.players() {
            let chase = &mut self.chase[player];
            // In an arena, hecklers have a view of their own.
            let hecklers = self.audience.heckler_points(Some(chase.subject)).filter(|_| self.is_race);
            chase.follow(&moment, physics, hecklers, settings);
        }
        self.overview.follow(&moment);
        if !self.is_race {
            self.field.survey(&moment, physics, gallery.art(&moment));
        }
        self.arrange(level);
        for (player, _) in client.players() {
            self.orient_stick(level, player);
        }
    }

    /// Sets up for a new round, and for anyone who has just sat down.
    fn meet_newcomers(&mut self, client: &Client, round: &Moment, settings: &Settings) {
        let seed = Some(round.level.setup.seed);
        if self.seed != seed {
            self.seed = seed;
            self.is_race = round.level.info.kind == Kind::Race;
            self.overview = Overview::of(round);
            self.field.begin_round(round);
            self.start_afresh(round.level);
        }
        for (player, seat) in client.players() {
            if self.chase_seeds[player] != seed {
                self.chase_seeds[player] = seed;
                self.chase[player] = Chase::behind(round, seat, settings);
            }
        }
    }

    fn screen(&self) -> Rect {
        self.screen.unwrap_or(USUAL_SCREEN)
    }

    fn start_afresh(&mut self, level: &Level) {
        self.shared = Crane::new(level, self.screen(), self.screen());
        self.split = Split::default();
        self.panes.clear();
        self.panes.reserve(MAX_PLAYERS);
    }

    /// Deals out the panes, and moves their cranes.
    fn arrange(&mut self, level: &Level) {
        if !self.is_race {
            self.shared.show_everyone(level, &self.field, self.audience.heckler_points(None));
            self.split.judge(&self.shared, &self.field, self.audience.seats());
        }
        self.dealt.clear();
        if self.is_chased || self.split.is_split {
            self.audience.deal_panes(self.is_race, self.is_chased, &self.chase, &mut self.dealt);
        } else {
            self.dealt.push(Viewer::Everyone);
        }
        self.lay_out_panes(level);

        for pane in self.panes.iter_mut().filter(|_| !self.is_race) {
            match pane.viewer {
                Viewer::Everyone => pane.crane.show_everyone(level, &self.field, self.audience.heckler_points(None)),
                Viewer::Player(player) => pane.crane.stay_close_to(&self.field, self.chase[player].subject),
            }
        }
    }

    fn lay_out_panes(&mut self, level: &Level) {
        let screen = self.screen();
        self.panes.truncate(self.dealt.len());
        for (index, &viewer) in self.dealt.iter().enumerate() {
            let rect = split::pane(screen, index, self.dealt.len());
            let fresh = || Pane { viewer, rect, crane: Crane::new(level, rect, screen) };
            match self.panes.get_mut(index) {
                Some(pane) if pane.rect == rect && pane.viewer == viewer => {}
                // With the screen to itself, one view glides into the other.
                Some(pane) if pane.rect == screen && rect == screen => pane.viewer = viewer,
                Some(pane) => *pane = fresh(),
                None => self.panes.push(fresh()),
            }
        }
    }

    fn orient_stick(&mut self, level: &Level, player: usize) {
        let steering = match self.dealt[self.pane_among(&self.dealt, player)] {
            Viewer::Player(owner) if self.is_chased => Steering::ByChaseOf(owner),
            _ => Steering::ByCrane,
        };
        let other_view_yaw = match steering {
            Steering::ByChaseOf(owner) if owner == player => None,
            Steering::ByChaseOf(owner) => Some(self.chase[owner].yaw()),
            Steering::ByCrane => Some(Lens::yaw(level)),
        };
        let is_new_view = self.steering[player] != Some(steering);
        self.steering[player] = Some(steering);
        self.chase[player].steer_by(other_view_yaw, is_new_view);
    }

    /// Which of the scene's cameras a player looks at: their own, or the one that shows what they follow.
    pub fn pane_of(&self, player: usize) -> usize {
        self.pane_among(&self.viewers, player)
    }

    fn pane_among(&self, viewers: &[Viewer], player: usize) -> usize {
        let pane_for = |wanted: Viewer| viewers.iter().position(|&viewer| viewer == wanted);
        let heckled = if self.audience.is_heckling(player) && self.is_race {
            pane_following(self.chase[player].subject, &self.chase, viewers)
        } else {
            None
        };
        pane_for(Viewer::Player(player)).or(heckled).or(pane_for(Viewer::Everyone)).unwrap_or(0)
    }

    /// Whether players have chase cameras in this round.
    pub fn is_chased(&self) -> bool {
        self.is_chased
    }

    pub(super) fn aim(
        &mut self,
        client: &Client,
        round: &Moment,
        screen: Rect,
        blend: f32,
        settings: &Settings,
        scene: &mut Scene,
    ) {
        let level = round.level;
        let is_set_for_round = self.seed == Some(level.setup.seed);
        let is_resized = self.screen.replace(screen) != Some(screen);
        if is_resized && is_set_for_round {
            self.start_afresh(level);
            self.arrange(level);
        }

        let overview = |rect: Rect| self.overview.aim(round, rect, blend, settings.reduced_motion);
        if !is_set_for_round || matches!(client.phase(), Phase::Card | Phase::Results) {
            scene.cameras.push(overview(screen).camera(screen));
            self.viewers.push(Viewer::Everyone);
            return;
        }
        let is_handing_over = client.phase() == Phase::Countdown && !settings.reduced_motion;
        for pane in &self.panes {
            let floor = self.floor_of(pane.viewer);
            let aim = match pane.viewer {
                Viewer::Player(player) if self.is_chased => self.chase[player].aim(pane.rect, blend),
                Viewer::Everyone if self.is_race => overview(pane.rect),
                _ if is_handing_over && pane.rect == screen => {
                    let share = ease(0.0, HANDOVER_SECONDS, seconds(round.now + COUNTDOWN) + blend * DT);
                    overview(screen).lerp(pane.crane.aim(floor, blend), share)
                }
                _ => pane.crane.aim(floor, blend),
            };
            let mut camera = aim.camera(pane.rect);
            if !self.is_race {
                camera.ceiling = self.field.ceiling_over(level, floor);
            }
            scene.cameras.push(camera);
            self.viewers.push(pane.viewer);
        }
    }

    /// The height of the floor that a view of an arena is of.
    fn floor_of(&self, viewer: Viewer) -> f32 {
        match viewer {
            Viewer::Player(player) => self.field.marks[self.chase[player].subject].floor,
            Viewer::Everyone => self.field.top_floor,
        }
    }
}
