//! What every machine knows of every bean. All of it is as true of another machine's bean as of one's own.

use super::pose::{BeanPose, Stance};
use super::tuning::{HALF_HEIGHT, LEVEL_WITHIN, PUSH_CONE, PUSH_REACH};
use crate::game::rules::base::{BeanId, BeanIds, BeanSet, LONG_AGO, MAX_BEANS, Tick, ticks};
use crate::phys::math::{Vec2, Vec3, flat, heading};

/// A push shows in several poses running, so that losing one does not hide it.
const PUSH_SHOWN: Tick = ticks(0.2);

/// Indexed by [`BeanId`].
#[derive(Clone)]
pub struct Beans {
    /// Those in the round.
    pub entrants: BeanSet,
    /// Of its middle.
    pub position: [Vec3; MAX_BEANS],
    pub velocity: [Vec3; MAX_BEANS],
    pub yaw: [f32; MAX_BEANS],
    pub stance: [Stance; MAX_BEANS],
    /// The wind-up of a dive, held or under way, from 0 to 1.
    pub charge: [f32; MAX_BEANS],
    pub pushed_at: [Tick; MAX_BEANS],
    /// Whom it is holding back.
    pub grabbing: [Option<BeanId>; MAX_BEANS],
    /// Whether other beans can bump, push and dive into it.
    pub solid: [bool; MAX_BEANS],
}

impl Beans {
    pub fn new(entrants: BeanSet) -> Self {
        Self {
            entrants,
            position: [Vec3::ZERO; MAX_BEANS],
            velocity: [Vec3::ZERO; MAX_BEANS],
            yaw: [0.0; MAX_BEANS],
            stance: [Stance::Grounded; MAX_BEANS],
            charge: [0.0; MAX_BEANS],
            pushed_at: [LONG_AGO; MAX_BEANS],
            grabbing: [None; MAX_BEANS],
            solid: [true; MAX_BEANS],
        }
    }

    pub fn ids(&self) -> BeanIds {
        self.entrants.iter()
    }

    pub fn count(&self) -> usize {
        self.entrants.count()
    }

    /// Where it is on the ground plane.
    pub fn spot(&self, bean: BeanId) -> Vec2 {
        flat(self.position[bean])
    }

    pub fn feet(&self, bean: BeanId) -> Vec3 {
        self.position[bean] - Vec3::Y * HALF_HEIGHT
    }

    pub fn facing(&self, bean: BeanId) -> Vec2 {
        heading(self.yaw[bean])
    }

    /// From 1 to 2.
    pub fn dive_power(&self, bean: BeanId) -> f32 {
        1.0 + self.charge[bean]
    }

    /// The way from one bean to another, if both are solid and level with each other.
    pub fn gap(&self, from: BeanId, to: BeanId) -> Option<Vec2> {
        let offset = self.position[to] - self.position[from];
        let can_touch = from != to && self.solid[from] && self.solid[to] && offset.y.abs() < LEVEL_WITHIN;
        can_touch.then(|| flat(offset))
    }

    /// The nearest bean within reach and in front.
    pub fn push_target(&self, bean: BeanId) -> Option<BeanId> {
        let facing = self.facing(bean);
        let mut nearest = None;
        let mut nearest_distance = f32::MAX;
        for other in self.ids() {
            let Some(gap) = self.gap(bean, other) else { continue };
            let distance = gap.length();
            let is_in_reach = distance <= PUSH_REACH && gap.dot(facing) >= PUSH_CONE * distance;
            if is_in_reach && distance < nearest_distance {
                nearest = Some(other);
                nearest_distance = distance;
            }
        }
        nearest
    }

    pub fn pose(&self, bean: BeanId, now: Tick) -> BeanPose {
        BeanPose {
            position: self.position[bean],
            velocity: self.velocity[bean],
            yaw: self.yaw[bean],
            stance: self.stance[bean],
            charge: self.charge[bean],
            pushing: now - self.pushed_at[bean] < PUSH_SHOWN,
            grabbing: self.grabbing[bean],
        }
    }

    /// Takes what another machine has said of its bean.
    pub fn adopt(&mut self, bean: BeanId, pose: &BeanPose, now: Tick) {
        self.position[bean] = pose.position;
        self.velocity[bean] = pose.velocity;
        self.yaw[bean] = pose.yaw;
        self.stance[bean] = pose.stance;
        self.charge[bean] = pose.charge;
        self.grabbing[bean] = pose.grabbing;
        let is_new_push = pose.pushing && now - self.pushed_at[bean] > 2 * PUSH_SHOWN;
        if is_new_push {
            self.pushed_at[bean] = now;
        }
    }
}
