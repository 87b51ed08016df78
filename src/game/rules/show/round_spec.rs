//! A round as the show knows it: what was set up, and how it came out.

use super::phase::LAST_TICK;
use super::placing::Placing;
use super::playlist::GameId;
use crate::game::rules::base::{BeanSet, Tick};
use crate::wire;

/// All that a machine needs to build a round and run it in step with the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundSpec {
    /// Counts the room's rounds, so that a message about an earlier one is never mistaken.
    pub serial: u8,
    pub game: GameId,
    pub seed: u64,
    /// The seats that play. The rest watch.
    pub entrants: BeanSet,
    /// Those with a helping hand.
    pub helped: BeanSet,
    /// On the room's clock.
    pub go: Tick,
    pub ending: Option<Ending>,
}
wire!(struct RoundSpec { serial, game, seed, entrants, helped, go < LAST_TICK, ending });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub length: Tick,
    pub by_rule: bool,
}
wire!(struct Ending { length < LAST_TICK, by_rule });

#[derive(Clone, Debug, PartialEq)]
pub struct RoundRecord {
    /// From 1, within its show.
    pub number: u32,
    pub game: GameId,
    pub ending: Ending,
    /// One for each entrant, in the order of their seats.
    pub placings: Vec<Placing>,
}
wire!(struct RoundRecord { number, game, ending, placings });
