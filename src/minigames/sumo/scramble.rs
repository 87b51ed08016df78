//! Beans go over this edge too fast to catch it. So one that has its wits, and pulls back, lunges for it.

use super::rules::Sumo;
use crate::game::rules::bean::Knock;
use crate::minigames::prelude::*;
use std::ops::Range;

/// The heights of its feet at which it scrambles: too low to clamber up, and not too low to hang.
const HEIGHTS: Range<f32> = -0.95..-0.7;
/// There must be floor this many metres the way that it pulls, which a hard knock has left too far behind.
const REACH: f32 = 1.9;
/// Metres a second. Any less of a knock needs no undoing.
const LEAST_KNOCK: f32 = 0.5;
/// Metres a second, toward the floor and up: enough to get its hands to the edge, but not its feet.
const LUNGE_SPEED: f32 = 1.5;
const LUNGE_LIFT: f32 = 0.8;

/// A lunge that undoes the knock that is carrying a bean away, if the bean has earned one.
pub(super) fn scramble(game: &Sumo, arena: &Arena<Sumo>, me: &OwnBean<Sumo>) -> Option<Knock> {
    let motor = me.motor;
    let way = me.input.stick.try_normalize()?;
    let can_hang = motor.handling.ledge_reach.is_some() && motor.stance == Stance::Airborne;
    let is_just_under = HEIGHTS.contains(&arena.beans.feet(me.id).y);
    let is_carried_away = motor.knock.dot(-way) > LEAST_KNOCK;
    let is_in_reach = game.has_floor_at(motor.spot() + way * REACH, arena.time());
    let lunge = Knock { velocity: way * LUNGE_SPEED - motor.knock, lift: LUNGE_LIFT, ..Knock::default() };
    (can_hang && is_just_under && is_carried_away && is_in_reach).then_some(lunge)
}
