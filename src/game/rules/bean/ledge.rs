//! A bean that just misses an edge hangs on to it.

use super::tuning::{HALF_HEIGHT, RADIUS, STEEPEST_SLOPE};
use crate::game::rules::base::{Tick, ticks};
use crate::phys::World;
use crate::phys::math::{Vec2, Vec3, lift};

/// Its hands tire after this long, and can catch nothing for this long after letting go.
pub const LONGEST_HANG: Tick = ticks(2.5);
pub(super) const REST: Tick = ticks(0.8);
/// Metres a second, up and over, as it hauls itself up.
pub(super) const HAUL_LIFT: f32 = 5.6;
pub(super) const HAUL_SPEED: f32 = 2.6;
/// How far above its middle a ledge can be caught. Any lower, and it clambers up by itself.
const LOWEST: f32 = 0.0;
const HIGHEST: f32 = HALF_HEIGHT - 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Ledge {
    /// The level's part that it is the edge of.
    pub part: usize,
    /// From the bean to it.
    pub(super) toward: Vec2,
    pub caught_at: Tick,
}

/// The part whose top is by the hands of a bean that reaches one way.
pub(super) fn part_in_reach(world: &World, middle: Vec3, toward: Vec2, reach: f32) -> Option<usize> {
    let above_hands = middle + lift(toward * (RADIUS + reach), HIGHEST);
    let top = world.ground(above_hands, HIGHEST - LOWEST)?;
    // A ray that begins inside a wall hits at once.
    (top.distance > 0.0 && top.normal.y >= STEEPEST_SLOPE).then_some(top.solid)
}
