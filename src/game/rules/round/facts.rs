//! The state that facts build, which is the same wherever the same facts are applied.

use super::context::Arena;
use super::level::Level;
use super::minigame::Minigame;
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Tick};
use crate::game::rules::bean::Beans;
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact<Event> {
    pub bean: BeanId,
    /// When it happened, which may be a while before it was heard of.
    pub at: Tick,
    pub event: Event,
}

/// How far behind a finisher its last pose may be, after a few are lost.
const FINISH_SLACK: f32 = 8.0;

/// Those who are not in the round count as long out.
pub type Standings = [Outcome; MAX_BEANS];

pub(super) type AnyFact<G> = Fact<Claim<<G as Minigame>::Event>>;

pub(super) struct Facts<G: Minigame> {
    pub state: G::State,
    pub standings: Standings,
    /// The tick that a streamed state has been advanced to.
    pub now: Tick,
}

impl<G: Minigame> Facts<G> {
    pub fn new(state: G::State, beans: usize) -> Self {
        let standings =
            std::array::from_fn(|bean| if bean < beans { Outcome::Standing } else { Outcome::Out { at: LONG_AGO } });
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
            (self.now + 1..=now).for_each(|tick| game.advance(&mut self.state, tick));
        }
        self.now = self.now.max(now);
    }

    /// Applies a claim if it can be true, and says whether it did.
    pub fn try_apply(&mut self, game: &G, level: &Level, beans: &Beans, claim: AnyFact<G>) -> bool {
        let Fact { bean, at, event } = claim;
        let arena = self.arena(level, beans, self.now);
        let accepted = arena.is_standing(bean)
            && match event {
                Claim::Game { event } => game.accepts(&arena, Fact { bean, at, event }),
                Claim::Finish => level.finish_line.is_some_and(|line| beans.position[bean].z > line - FINISH_SLACK),
                Claim::Out => true,
            };
        if accepted {
            self.apply(game, claim);
        }
        accepted
    }

    pub fn apply(&mut self, game: &G, Fact { bean, at, event }: AnyFact<G>) {
        match event {
            Claim::Finish => self.standings[bean] = Outcome::Finished { at },
            Claim::Out => self.standings[bean] = Outcome::Out { at },
            Claim::Game { event } => game.apply(&mut self.state, Fact { bean, at, event }),
        }
    }
}
