//! How rough one bean is. A minigame sets it for all, and may then change it for some.

use super::force::Force;
use super::tuning::{DIVE_HIT, DIVE_HIT_BY_BUMP, LEAST_DIVE_LIFT, PUSH};

#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// The speed that it gives another by bumping at a full run.
    pub bump: f32,
    /// Scales on the knocks of its push and of its dive.
    pub push: f32,
    pub dive: f32,
    /// Whether holding dive winds it up.
    pub charged_dive: bool,
}

impl Handling {
    pub const USUAL: Self = Self { bump: 2.5, push: 1.0, dive: 1.0, charged_dive: false };

    pub fn push_force(&self) -> Force {
        PUSH.scaled(self.push)
    }

    /// `power` is 1, or up to 2 for a dive that was wound up.
    pub fn dive_force(&self, power: f32) -> Force {
        let dive_speed = DIVE_HIT_BY_BUMP * self.bump + DIVE_HIT.speed;
        let lift_scale = self.dive.max(LEAST_DIVE_LIFT);
        Force { speed: dive_speed * power * self.dive, lift: DIVE_HIT.lift * lift_scale, ..DIVE_HIT }
    }
}
