//! The state that facts build, which is the same wherever the same facts are applied.

use super::level::Level;
use super::minigame::{Arena, Minigame};
use super::requests::{AnyFact, Fact, Standings};
use crate::game::rules::base::{BeanSet, LONG_AGO, MAX_BEANS, Tick};
use crate::game::rules::bean::Beans;
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;

/// How far behind a finisher its last pose may be, after a few are lost.
const FINISH_SLACK: f32 = 8.0;

pub(super) struct Facts<G: Minigame> {
    pub state: G::State,
    pub standings: Standings,
    /// The tick that a streamed state has been advanced to.
    pub now: Tick,
}

impl<G: Minigame> Facts<G> {
    pub fn new(state: G::State, entrants: BeanSet) -> Self {
        let mut standings = [Outcome::Out { at: LONG_AGO }; MAX_BEANS];
        for bean in entrants.iter() {
            standings[bean] = Outcome::Standing;
        }
        Self { state, standings, now: -1 }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        self.standings = other.standings;
        self.now = other.now;
    }

    pub fn arena<'a>(&'a self, level: &'a Level, beans: &'a Beans, now: Tick) -> Arena<'a, G> {
        Arena { now, level, beans, state: &self.state, standings: &self.standings }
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
        let Fact { bean, at, event } = claim;
        let arena = self.arena(level, beans, self.now);
        if !arena.is_standing(bean) {
            return false;
        }
        let is_accepted = match event {
            Claim::Game { event } => game.accepts(&arena, Fact { bean, at, event }),
            Claim::Finish => {
                level.route.as_ref().is_some_and(|route| arena.progress(bean) > route.length() - FINISH_SLACK)
            }
            Claim::Out => true,
        };
        if is_accepted {
            self.apply(game, claim);
        }
        is_accepted
    }

    pub fn apply(&mut self, game: &G, Fact { bean, at, event }: AnyFact<G::Event>) {
        match event {
            Claim::Finish => self.standings[bean] = Outcome::Finished { at },
            Claim::Out => self.standings[bean] = Outcome::Out { at },
            Claim::Game { event } => game.apply(&mut self.state, Fact { bean, at, event }),
        }
    }
}
