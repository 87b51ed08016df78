//! How a bean did in a round.

use crate::game::rules::base::{BeanId, MAX_BEANS, Tick};
use crate::wire;

const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub seat: BeanId,
    pub team: Option<Team>,
    pub outcome: Outcome,
    pub score: i32,
    /// From 1.
    pub place: usize,
}
wire!(struct Placing { seat < MAX_BEANS, team, outcome, score, place });

impl Placing {
    pub fn points(self) -> u32 {
        POINTS.get(self.place.wrapping_sub(1)).copied().unwrap_or(0)
    }
}
