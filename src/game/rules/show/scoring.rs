//! Places, in a round and in the show.

use super::member::Member;
use super::placing::{Outcome, Placing};
use crate::game::rules::base::{BeanId, Tick};
use std::cmp::Reverse;

/// Best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Finished(Tick),
    Survived,
    Out(Reverse<Tick>),
}

/// Fills in places: finishers, earliest first; then survivors; then the eliminated, latest first. The higher score
/// settles what is still level, and beans level on that too share a place.
pub fn rank_round(placings: &mut [Placing]) {
    let order = |placing: &Placing| {
        let fate = match placing.outcome {
            Outcome::Finished { at } => Fate::Finished(at),
            Outcome::Standing => Fate::Survived,
            Outcome::Out { at } => Fate::Out(Reverse(at)),
        };
        (fate, Reverse(placing.score))
    };
    for index in 0..placings.len() {
        placings[index].place = place(placings, &placings[index], order);
    }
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
