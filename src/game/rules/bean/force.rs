//! How hard something hits, and the knock that it gives in a direction.

use crate::game::rules::base::{Tick, ticks};
use crate::phys::math::Vec2;
use crate::wire;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Force {
    /// Metres a second, along the ground and upwards.
    pub speed: f32,
    pub lift: f32,
    /// Seconds.
    pub stun: f32,
}

impl Force {
    pub fn toward(self, direction: Vec2) -> Knock {
        Knock { velocity: direction.normalize_or_zero() * self.speed, lift: self.lift, stun: ticks(self.stun) }
    }

    /// A harder blow stuns for no longer.
    pub fn scaled(self, scale: f32) -> Self {
        Self { speed: self.speed * scale, lift: self.lift * scale, stun: self.stun * scale.min(1.0) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knock {
    pub velocity: Vec2,
    pub lift: f32,
    pub stun: Tick,
}
wire!(struct Knock { velocity within FASTEST_KNOCK, lift within FASTEST_KNOCK, stun < LONGEST_STUN });

const FASTEST_KNOCK: f32 = 32.0;
const LONGEST_STUN: Tick = ticks(3.0);
