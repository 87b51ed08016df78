//! Places and points, for a round and for the show.

use super::member::Member;
use crate::game::rules::base::{BeanId, Tick};
use crate::wire;
use std::cmp::Reverse;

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
pub struct Placing {
    pub outcome: Outcome,
    pub score: i32,
    /// From 1.
    pub place: usize,
}
wire!(struct Placing { outcome, score, place });

impl Placing {
    pub fn points(self) -> u32 {
        POINTS.get(self.place.wrapping_sub(1)).copied().unwrap_or(0)
    }
}

/// Finishers, earliest first; then survivors; then the eliminated, latest first. The higher score settles what is
/// still level, and beans level on that too share a place.
pub fn rank_round(results: &[(Outcome, i32)]) -> Vec<Placing> {
    let order = |&(outcome, score): &(Outcome, i32)| match outcome {
        Outcome::Finished { at } => (0, at, Reverse(score)),
        Outcome::Standing => (1, 0, Reverse(score)),
        Outcome::Out { at } => (2, -at, Reverse(score)),
    };
    let placing =
        |result: &(Outcome, i32)| Placing { outcome: result.0, score: result.1, place: place(results, result, order) };
    results.iter().map(placing).collect()
}

/// A seat's place in the show: by points, then round wins, then the last round's place.
pub fn standing(members: &[Member], seat: BeanId) -> usize {
    place(members, &members[seat], |member| {
        (Reverse(member.points), Reverse(member.wins), member.last.map_or(usize::MAX, |last| last.place))
    })
}

fn place<T, Key: Ord>(field: &[T], own: &T, order: impl Fn(&T) -> Key) -> usize {
    1 + field.iter().filter(|other| order(other) < order(own)).count()
}
