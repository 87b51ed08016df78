//! What a round is built from. It is the same on every machine.

use crate::game::rules::base::BeanSet;
use crate::game::rules::show::{Phase, RoundSpec, Show};
use crate::phys::math::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// Tells this round's messages from the last one's.
    pub serial: u8,
    pub seed: u64,
    pub entrants: BeanSet,
    /// The seats that are not CPUs'.
    pub people: BeanSet,
    /// Those with a helping hand.
    pub helped: BeanSet,
    pub checkpoint: usize,
    /// As in the show's rules.
    pub extras: bool,
    pub hecklers: bool,
    /// Nobody goes out.
    pub is_practice: bool,
}

impl Setup {
    /// For so many CPUs, with the extras.
    pub fn of_cpus(seed: u64, beans: usize) -> Self {
        Self {
            serial: 0,
            seed,
            entrants: BeanSet::first(beans),
            people: BeanSet::NONE,
            helped: BeanSet::NONE,
            checkpoint: 0,
            extras: true,
            hecklers: false,
            is_practice: false,
        }
    }

    pub fn of(show: &Show, spec: &RoundSpec) -> Self {
        Self {
            serial: spec.serial,
            seed: spec.seed,
            entrants: spec.entrants,
            people: spec.entrants.iter().filter(|&seat| show.members[seat].is_person()).collect(),
            helped: spec.helped,
            checkpoint: show.rules.checkpoint,
            extras: show.rules.extras,
            hecklers: show.rules.hecklers,
            is_practice: show.announced == Phase::Practice,
        }
    }
}

/// Where a bean stands, and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub feet: Vec3,
    pub yaw: f32,
}
