//! What a person or a bot asks of a bean for one tick.

use crate::phys::math::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// On the ground plane, at most 1 long.
    pub stick: Vec2,
    /// Pressed this tick.
    pub jump: bool,
    pub push: bool,
    /// Held.
    pub dive: bool,
    pub grab: bool,
}

impl Input {
    pub fn run(stick: Vec2) -> Self {
        Self { stick, ..Self::default() }
    }
}
