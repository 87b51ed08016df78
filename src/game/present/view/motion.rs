//! How a body is moving, which is all that its animation goes by.

use crate::game::rules::bean::Stance;
use crate::game::rules::bean::tuning::RUN_SPEED;
use crate::game::rules::round::{Floor, Posture};
use crate::phys::math::{Vec3, flat, ramp};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Act {
    #[default]
    Free,
    Held(Posture),
    Cheering,
    Waving,
    /// On a cloud.
    Heckling,
    /// Out for this many seconds.
    Leaving(f32),
}

#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub feet: Vec3,
    pub yaw: f32,
    pub velocity: Vec3,
    pub stance: Stance,
    pub charge: f32,
    pub since_push: f32,
    pub is_grabbing: bool,
    /// The sign of a helping hand.
    pub has_armbands: bool,
    pub floor: Option<Floor>,
    pub act: Act,
    /// The nearest danger.
    pub watching: Option<Vec3>,
}

impl Motion {
    /// Its speed over the ground, as a share of a full run.
    pub fn pace(&self) -> f32 {
        (flat(self.velocity).length() / RUN_SPEED).min(1.0)
    }

    pub fn is_tumbling(&self) -> bool {
        self.stance == Stance::Tumbling || self.act == Act::Held(Posture::Tumbling)
    }

    /// How far its arms are out in a push or a grab.
    pub fn shove(&self) -> f32 {
        if self.is_grabbing { 1.0 } else { ramp(0.3, 0.15, self.since_push) }
    }

    /// How far a dive is wound up.
    pub fn wound(&self) -> f32 {
        if self.stance == Stance::Diving { 0.0 } else { self.charge }
    }

    /// How hard its feet are working.
    pub fn walk(&self) -> f32 {
        if self.stance == Stance::Grounded { self.pace() } else { 0.0 }
    }
}
