//! Places, in a round and in the show.

use super::member::Member;
use super::placing::{Outcome, Placing};
use crate::game::rules::base::{BeanId, Tick};
use std::cmp::Reverse;

/// What places pay in a party of up to twelve.
const POINTS: [u32; 8] = [10, 8, 6, 5, 4, 3, 2, 1];
const LARGEST_SMALL_PARTY: usize = 12;
/// In a larger one, a place pays a point for each place below it, and the first two these on top.
const BONUSES: [u32; 2] = [2, 1];

/// Best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Finished(Tick),
    Survived,
    Out(Reverse<Tick>),
}

/// Fills in places and points: finishers, earliest first; then survivors; then the eliminated, latest first. The higher
/// score settles what is still level, and beans level on that too share a place. In a race, all who did not finish go
/// by their scores alone, fallen or not.
pub fn rank_round(placings: &mut [Placing], is_race: bool) {
    let order = |placing: &Placing| {
        let fate = match placing.outcome {
            Outcome::Finished { at } => Fate::Finished(at),
            Outcome::Out { at } if !is_race => Fate::Out(Reverse(at)),
            _ => Fate::Survived,
        };
        (fate, Reverse(placing.score))
    };
    for index in 0..placings.len() {
        let place = place(placings, &placings[index], order);
        placings[index].place = place;
        placings[index].points = points_for(place, placings.len());
    }
}

fn points_for(place: usize, beans: usize) -> u32 {
    if beans <= LARGEST_SMALL_PARTY {
        return POINTS.get(place - 1).copied().unwrap_or(0);
    }
    (beans - place) as u32 + BONUSES.get(place - 1).copied().unwrap_or(0)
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
