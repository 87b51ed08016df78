//! The rope's swing, which the seed fixes for the whole round.

use super::bridge::Bridge;
use crate::minigames::prelude::*;
use std::ops::Range;

pub(super) const LAVA: f32 = -5.0;
pub const ROPE_RADIUS: f32 = 2.3;
pub const AXLE: f32 = ROPE_RADIUS + 0.15;
/// From the rope's middle to a bean's spine. It is less than they look, so that a near miss is a miss.
const TOUCH: f32 = RADIUS + 0.03;
pub(super) const ROPE_HIT: Force = Force { speed: 6.0, lift: 7.0, stun: 2.0 };
/// What it does to a protected bean. The stun outlasts the rope's passing, so that one swing trips only once.
pub(super) const TRIP: Force = Force { speed: 0.4, lift: 2.5, stun: 0.7 };

/// Radians a second, and what it gains each second.
const FIRST_SPEED: Range<f32> = 2.1..2.5;
const GAIN: f32 = 0.03;
/// Seconds until the rope turns back, and between its turns after that.
const FIRST_REVERSAL: Range<f32> = 22.0..32.0;
const LATER_REVERSALS: Range<f32> = 14.0..24.0;
/// Seconds to slow from full speed to rest. It always stops overhead, where it can hit nobody.
const BRAKING: f32 = 0.7;
/// A reversal is announced from this long before it until this long after.
pub(super) const WARNING_TIME: Tick = ticks(1.8);
const WARNING_LINGERS: Tick = ticks(0.3);
/// The rope goes on swinging behind the results.
const AFTER_THE_CLOCK: Tick = ticks(12.0);

pub struct JumpRope {
    pub bridge: Bridge,
    /// The rope's angle on every tick from GO, from straight down.
    angles: Vec<f32>,
    /// When it is at rest overhead, about to go the other way.
    pub reversals: Vec<Tick>,
}

impl JumpRope {
    /// Works out the whole swing, tick by tick, from rest overhead.
    pub(super) fn new(bridge: Bridge, time_limit: Tick, rng: &mut Rng) -> Self {
        let first_speed = rng.range(FIRST_SPEED);
        let mut way = rng.sign();
        let mut reversal_due = rng.range(FIRST_REVERSAL);
        let mut angle = PI;
        // The share of its full speed that the rope has.
        let mut throttle: f32 = 0.0;
        let mut braking = false;

        let mut angles = Vec::new();
        let mut reversals = Vec::new();
        for tick in 0..time_limit + AFTER_THE_CLOCK {
            let speed = first_speed + GAIN * seconds(tick);
            if seconds(tick) >= reversal_due && would_stop_overhead(angle, way, speed) {
                braking = true;
            }
            if braking {
                throttle -= DT / BRAKING;
            } else {
                throttle = (throttle + DT / BRAKING).min(1.0);
            }
            if throttle < 0.0 {
                way = -way;
                throttle = 0.0;
                braking = false;
                reversal_due = seconds(tick) + rng.range(LATER_REVERSALS);
                reversals.push(tick);
            }
            angles.push(angle);
            angle += way * throttle * speed * DT;
        }
        Self { bridge, angles, reversals }
    }

    pub fn angle(&self, time: f32) -> f32 {
        let tick = (time / DT).clamp(0.0, (self.angles.len() - 2) as f32);
        self.angles[tick as usize].lerp(self.angles[tick as usize + 1], tick.fract())
    }

    /// Its z and y along the bridge.
    pub fn rope(&self, time: f32) -> Vec2 {
        heading(self.angle(time)) * vec2(ROPE_RADIUS, -ROPE_RADIUS) + vec2(0.0, AXLE)
    }

    /// Whether the rope touches a bean whose middle is at a position.
    pub(super) fn touches(&self, position: Vec3, time: f32) -> bool {
        let rope = self.rope(time);
        let half_spine = HALF_HEIGHT - RADIUS;
        let nearest_height = rope.y.clamp(position.y - half_spine, position.y + half_spine);
        rope.distance(vec2(position.z, nearest_height)) < TOUCH
    }

    /// When the rope last began to come down.
    fn swing_began(&self, now: Tick) -> Tick {
        (0..=now).rev().find(|&tick| self.rope(seconds(tick)).y > AXLE).unwrap_or(0)
    }

    /// Whether it is on fire. It catches in the air, after the last swing of the gentle opening.
    pub fn is_lit(&self, level: &Level, now: Tick) -> bool {
        !level.is_gentle(self.swing_began(now))
    }

    /// A bean that is protected as a swing begins is safe for all of it, or a trip could turn into a burn.
    pub(super) fn burns(&self, arena: &Arena<Self>, bean: BeanId) -> bool {
        let as_swing_began = Arena { now: self.swing_began(arena.now), ..*arena };
        !as_swing_began.is_protected(bean)
    }

    pub(super) fn is_reversing(&self, now: Tick) -> bool {
        self.reversals.iter().any(|&at| (at - WARNING_TIME..at + WARNING_LINGERS).contains(&now))
    }
}

/// Whether this is the one tick of a turn on which to start braking.
fn would_stop_overhead(angle: f32, way: f32, speed: f32) -> bool {
    let to_top = ((PI - angle) * way).rem_euclid(TAU);
    let stopping_angle = speed * BRAKING / 2.0;
    // A little over a tick's worth, so that rounding cannot skip it.
    let one_step = speed * DT * 1.01;
    (0.0..=one_step).contains(&(to_top - stopping_angle))
}
