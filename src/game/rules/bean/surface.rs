//! What a floor does to whoever stands on it.

use super::tuning::{GROUND_ACCELERATION, GROUND_DRAG};
use crate::phys::math::Vec2;

const ICE_ACCELERATION: f32 = 6.0;
const ICE_DRAG: f32 = 0.9;
const STICKY_PACE: f32 = 0.5;
const STICKY_DRAG: f32 = 8.0;
const STICKY_JUMP: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surface {
    #[default]
    Plain,
    Ice,
    /// Slows a run, lowers a jump and soaks up a knock.
    Sticky,
    /// Throws a bean up at this many metres a second.
    Bouncy(f32),
    /// Carries a bean along at this velocity.
    Conveyor(Vec2),
}

impl Surface {
    pub(super) fn acceleration(self) -> f32 {
        if self == Self::Ice { ICE_ACCELERATION } else { GROUND_ACCELERATION }
    }

    /// The share of a knock that fades in a second.
    pub(super) fn drag(self) -> f32 {
        match self {
            Self::Ice => ICE_DRAG,
            Self::Sticky => STICKY_DRAG,
            _ => GROUND_DRAG,
        }
    }

    /// As shares of the usual.
    pub(super) fn pace(self) -> f32 {
        if self == Self::Sticky { STICKY_PACE } else { 1.0 }
    }

    pub(super) fn jump_height(self) -> f32 {
        if self == Self::Sticky { STICKY_JUMP } else { 1.0 }
    }
}
