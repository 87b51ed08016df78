//! What stirs the swarm, besides the bugs themselves.

use crate::minigames::prelude::*;

/// Of a whirlpool, in radians a second. Much faster, and it would fling the bugs out beyond the bills.
const WHIRL: f32 = 2.0;
/// How far inside the ring of bills its eye ends, in dish radii.
const EYE_INSET: f32 = 0.07;
/// Seconds that the bait takes to go round.
const BAIT_LAP: f32 = 4.5;
/// The radius of its round, as a share of the ring of bills.
const BAIT_REACH: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// The bugs churn about the middle.
    Still,
    /// They are swept round an empty eye, from each bill to the next.
    Whirlpool { spin: f32, eye: f32 },
    /// They chase a sweet that calls on each duck in turn.
    Bait { radius: f32, start: f32 },
}

impl Layout {
    pub const COUNT: usize = 3;

    /// `number` is below `COUNT`.
    pub fn numbered(number: usize, bill_ring: f32, rng: &mut Rng) -> Self {
        match number {
            0 => Self::Still,
            1 => Self::Whirlpool { spin: rng.sign() * WHIRL, eye: bill_ring - EYE_INSET },
            _ => Self::Bait { radius: bill_ring * BAIT_REACH, start: rng.angle() },
        }
    }

    /// The point that bugs are drawn to, `time` seconds from GO.
    pub fn lure(self, time: f32) -> Vec2 {
        match self {
            Self::Still | Self::Whirlpool { .. } => Vec2::ZERO,
            Self::Bait { radius, start } => heading(start + TAU * time / BAIT_LAP) * radius,
        }
    }

    /// What the swarm's spin is drawn toward, in radians a second.
    pub fn spin(self) -> f32 {
        match self {
            Self::Still | Self::Bait { .. } => 0.0,
            Self::Whirlpool { spin, .. } => spin,
        }
    }

    /// Within this distance of the lure, bugs are pushed away from it.
    pub fn eye(self) -> f32 {
        match self {
            Self::Still | Self::Bait { .. } => 0.0,
            Self::Whirlpool { eye, .. } => eye,
        }
    }
}
