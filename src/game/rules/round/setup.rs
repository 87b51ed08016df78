//! What a round is built from. It is the same on every machine.

use crate::game::rules::base::BeanSet;
use crate::game::rules::show::{RoundSpec, Show};
use crate::phys::math::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// Tells this round's messages from the last one's.
    pub serial: u8,
    pub seed: u64,
    pub entrants: BeanSet,
    /// The seats that are not CPUs'.
    pub people: BeanSet,
    pub checkpoint: usize,
}

impl Setup {
    pub fn of(show: &Show, spec: &RoundSpec) -> Self {
        Self {
            serial: spec.serial,
            seed: spec.seed,
            entrants: spec.entrants,
            people: spec.entrants.iter().filter(|&seat| show.members[seat].is_person()).collect(),
            checkpoint: show.rules.checkpoint,
        }
    }
}

/// Where a bean stands, and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub feet: Vec3,
    pub yaw: f32,
}
