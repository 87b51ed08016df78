//! All that it takes to draw a round's beans.

use crate::game::rules::base::{BeanSet, LONG_AGO, MAX_BEANS, Tick};
use crate::game::rules::bean::{Beans, Input};
use crate::phys::math::Vec3;

/// Where a minigame keeps a bean that cannot move by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub feet: Vec3,
    pub yaw: f32,
    pub posture: Posture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posture {
    Riding,
    /// Leaning back with this much effort, from 0 to 1.
    Hauling(f32),
    Shoving,
    Tumbling,
}

impl Posture {
    /// Whether jump is there to be mashed.
    pub fn is_struggle(self) -> bool {
        matches!(self, Self::Hauling(_) | Self::Shoving)
    }
}

/// Indexed by bean.
#[derive(Clone)]
pub struct Bodies {
    /// The last tick that was run.
    pub now: Tick,
    pub beans: Beans,
    pub holds: [Option<Hold>; MAX_BEANS],
    /// False once a bean is out and gone.
    pub present: [bool; MAX_BEANS],
    /// Those who are done, and ride a cloud `CLOUD_HEIGHT` above their target rings.
    pub hecklers: BeanSet,
    /// What each of this machine's beans was last asked to do.
    pub inputs: [Input; MAX_BEANS],
    /// As of a tick ago, to draw between.
    pub last_position: [Vec3; MAX_BEANS],
    pub last_yaw: [f32; MAX_BEANS],
    /// The velocity that its legs show. Where that is known, it leaves out what a floor or a crowd adds.
    pub gait: [Vec3; MAX_BEANS],
    /// Not by bean: the middle of each hazard, for beans to glance at.
    pub hazards: Vec<Vec3>,
}

impl Bodies {
    /// As `clone_from`, but in the same memory.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let mut hazards = std::mem::take(&mut self.hazards);
        hazards.clone_from(&other.hazards);
        *self = Self { hazards, beans: other.beans.clone(), ..*other };
    }

    pub(super) fn new(beans: Beans, hazards: Vec<Vec3>) -> Self {
        Self {
            now: LONG_AGO,
            holds: [None; MAX_BEANS],
            present: std::array::from_fn(|bean| beans.entrants.contains(bean)),
            hecklers: BeanSet::NONE,
            inputs: Default::default(),
            last_position: beans.position,
            last_yaw: beans.yaw,
            gait: [Vec3::ZERO; MAX_BEANS],
            beans,
            hazards,
        }
    }
}
