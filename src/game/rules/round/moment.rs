//! A round as whatever shows it reads it, whether it is being played or was recorded.

use super::bodies::Bodies;
use super::ledger::Ledger;
use super::level::Level;
use super::minigame::{Arena, Minigame};
use super::requests::Standings;
use crate::game::rules::base::BeanId;
use crate::game::rules::show::Outcome;
use crate::phys::math::Vec3;
use std::any::Any;
use std::ops::Deref;

pub trait Round {
    fn moment(&self) -> Moment<'_>;
    /// Where a bean's shadow falls, when its middle is drawn at a point.
    fn floor_below(&self, bean: BeanId, middle: Vec3) -> Option<Floor>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub point: Vec3,
    pub normal: Vec3,
}

/// One tick of a round of any game.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub level: &'a Level,
    pub bodies: &'a Bodies,
    pub standings: &'a Standings,
    pub ledger: &'a Ledger,
    /// The minigame, and its `State`.
    pub game: &'a dyn Any,
    pub state: &'a dyn Any,
}

impl<'a> Moment<'a> {
    pub fn is_standing(&self, bean: BeanId) -> bool {
        self.standings[bean] == Outcome::Standing
    }

    /// As the minigame's own code sees it. Panics if it is a round of another.
    pub fn of<G: Minigame>(&self) -> (&'a G, Arena<'a, G>) {
        let game = self.game.downcast_ref().expect("the round is of this game");
        let state = self.state.downcast_ref().expect("the round is of this game");
        let Bodies { now, beans, .. } = self.bodies;
        (game, Arena { now: *now, level: self.level, state, beans, standings: self.standings, ledger: self.ledger })
    }
}

impl Deref for Moment<'_> {
    type Target = Bodies;
    fn deref(&self) -> &Bodies {
        self.bodies
    }
}
