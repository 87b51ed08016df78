//! The state that facts build, which is the same wherever the same facts are applied.

use super::heckler::is_heckling;
use super::info::Kind;
use super::ledger::{Ledger, WaterBomb};
use super::level::Level;
use super::minigame::{Arena, Minigame};
use super::requests::{AnyFact, Fact, Standings};
use crate::game::rules::base::{LONG_AGO, MAX_BEANS, Tick, ticks};
use crate::game::rules::bean::Beans;
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;
use crate::phys::math::Vec3;

/// How far behind a finisher its last pose may be, after a few are lost.
const FINISH_SLACK: f32 = 8.0;
/// A bean may say that it was splashed this long after the bomb landed.
const SPLASH_SLACK: Tick = ticks(0.5);
const DECIMETRES: f32 = 10.0;

pub(super) fn bomb_at<Event>(target: Vec3) -> Claim<Event> {
    Claim::Bomb { target: (target * DECIMETRES).round().to_array().map(|part| part as i32) }
}

pub(super) struct Facts<G: Minigame> {
    pub state: G::State,
    pub standings: Standings,
    pub ledger: Ledger,
    /// The tick that a streamed state has been advanced to.
    pub now: Tick,
}

impl<G: Minigame> Facts<G> {
    pub fn new(state: G::State, level: &Level) -> Self {
        let mut standings = [Outcome::Out { at: LONG_AGO }; MAX_BEANS];
        for bean in level.setup.entrants.iter() {
            standings[bean] = Outcome::Standing;
        }
        Self { state, standings, ledger: Ledger::new(level.spare_lives), now: -1 }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.standings = other.standings;
        self.ledger = other.ledger;
        self.now = other.now;
    }

    pub fn arena<'a>(&'a self, level: &'a Level, beans: &'a Beans, now: Tick) -> Arena<'a, G> {
        Arena { now, level, beans, state: &self.state, standings: &self.standings, ledger: &self.ledger }
    }

    pub fn advance_to(&mut self, game: &G, now: Tick) {
        if G::INFO.streams {
            for tick in self.now + 1..=now {
                game.advance(&mut self.state, tick);
            }
        }
        self.now = self.now.max(now);
    }

    /// Applies a claim if it can be true, and says whether it did.
    pub fn try_apply(&mut self, game: &G, level: &Level, beans: &Beans, claim: AnyFact<G::Event>) -> bool {
        let is_accepted = self.accepts(game, &self.arena(level, beans, self.now), claim);
        if is_accepted {
            self.apply(game, level, claim);
        }
        is_accepted
    }

    fn accepts(&self, game: &G, arena: &Arena<G>, Fact { bean, at, event }: AnyFact<G::Event>) -> bool {
        match event {
            Claim::Bomb { .. } => {
                is_heckling(arena.level, arena.standings, bean, at) && self.ledger.has_bomb_ready(bean, at)
            }
            _ if !arena.is_standing(bean) => false,
            Claim::Game { event } => game.accepts(arena, Fact { bean, at, event }),
            Claim::Finish => {
                arena.level.route.as_ref().is_some_and(|route| arena.progress(bean) > route.length() - FINISH_SLACK)
            }
            Claim::Out { .. } => true,
            Claim::Splashed { by } => self.ledger.bombs[by].is_some_and(|bomb| {
                let is_timely = (0..=SPLASH_SLACK).contains(&(at - bomb.lands_at()));
                is_timely && self.ledger.splashed_at[bean] < at - SPLASH_SLACK
            }),
        }
    }

    pub fn apply(&mut self, game: &G, level: &Level, Fact { bean, at, event }: AnyFact<G::Event>) {
        match event {
            Claim::Game { event } => game.apply(&mut self.state, Fact { bean, at, event }),
            Claim::Finish => self.standings[bean] = Outcome::Finished { at },
            Claim::Out { by } => {
                // A team is beaten together, however early.
                let may_be_spared = level.info.kind != Kind::Teams;
                let is_free = level.setup.is_practice || level.is_gentle(at) || self.ledger.has_grace(bean, at);
                if may_be_spared && self.ledger.spare(bean, at, is_free) {
                    return;
                }
                self.standings[bean] = Outcome::Out { at };
                self.ledger.knocked_out_by[bean] = by.filter(|&by| by != bean && level.setup.entrants.contains(by));
            }
            Claim::Bomb { target } => {
                let target = Vec3::from_array(target.map(|part| part as f32)) / DECIMETRES;
                self.ledger.bombs[bean] = Some(WaterBomb { dropped_at: at, target });
            }
            Claim::Splashed { by } => {
                self.ledger.splashed_at[bean] = at;
                self.ledger.bomb_hits[by] = self.ledger.bomb_hits[by].saturating_add(1);
            }
        }
    }
}
