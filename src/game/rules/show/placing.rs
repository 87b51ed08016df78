//! How a bean did in a round.

use crate::game::rules::base::{BeanId, MAX_BEANS, Tick};
use crate::wire;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Outcome {
    Finished {
        at: Tick,
    },
    #[default]
    Standing,
    Out {
        at: Tick,
    },
}
wire!(enum Outcome { Finished { at }, Standing, Out { at } });

impl Outcome {
    /// When the bean left the round, either way.
    pub fn decided_at(self) -> Option<Tick> {
        match self {
            Self::Finished { at } | Self::Out { at } => Some(at),
            Self::Standing => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Team {
    Blue,
    Red,
}
wire!(
    enum Team {
        Blue,
        Red,
    }
);

impl Team {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn other(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placing {
    pub seat: BeanId,
    pub team: Option<Team>,
    pub outcome: Outcome,
    pub score: i32,
    /// From 1.
    pub place: usize,
    pub points: u32,
    pub was_helped: bool,
    /// Beans that it knocked out, and that its water bombs hit.
    pub knockouts: u32,
    pub bomb_hits: u32,
}
wire!(struct Placing { seat < MAX_BEANS, team, outcome, score, place, points < MOST_POINTS, was_helped, knockouts, bomb_hits });

/// Far more than any round pays.
const MOST_POINTS: u32 = 1000;
