//! How rough one bean is. A minigame sets it for all, and may then change it for some.

use super::force::Force;
use super::tuning::*;
use crate::game::rules::base::Tick;

#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// The speed that it gives another by bumping at a full run.
    pub bump: f32,
    /// Scales on the knocks of its push and of its dive.
    pub push: f32,
    pub dive: f32,
    /// Whether holding dive winds it up.
    pub charged_dive: bool,
    /// A scale on the knocks that it takes.
    pub fragility: f32,
    /// A press of jump counts this long after it has run off an edge.
    pub ledge_grace: Tick,
    /// Metres beyond its body at which it catches an edge that it has just missed. With none, it never does.
    pub ledge_reach: Option<f32>,
    pub grabs: bool,
}

impl Handling {
    pub const USUAL: Self = Self {
        bump: 2.5,
        push: 1.0,
        dive: 1.0,
        charged_dive: false,
        fragility: 1.0,
        ledge_grace: LEDGE_GRACE,
        ledge_reach: Some(LEDGE_REACH),
        grabs: true,
    };

    /// With no more than a run, a jump, a dive and a push.
    pub fn without_extras(self) -> Self {
        Self { ledge_reach: None, grabs: false, ..self }
    }

    pub fn with_helping_hand(self) -> Self {
        Self {
            fragility: self.fragility * HELPED_FRAGILITY,
            ledge_grace: HELPED_LEDGE_GRACE,
            ledge_reach: self.ledge_reach.map(|_| HELPED_LEDGE_REACH),
            ..self
        }
    }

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
