//! What a bean's owner tells everyone else about it.

use super::tuning::HALF_HEIGHT;
use crate::game::rules::base::wire::{Parsed, Reader, Scale, Writer};
use crate::game::rules::base::{BeanId, MAX_BEANS};
use crate::phys::math::{Vec2, Vec3, flat, lift, turn_between, vec2, yaw_of};
use crate::wire;

const STEPS_A_METRE: f32 = 32.0;
/// As far as rounding moves the centre of some bounds.
const CENTRE_SLACK: f32 = 0.5 + HALF_HEIGHT;
const VELOCITY: Scale = Scale::new(16.0, 7);
const YAW_BITS: u32 = 6;
const CHARGE_BITS: u32 = 4;
const CHARGE_STEPS: f32 = 15.0;
/// Slower than this, in metres a second, a bean is sent as still.
const STILL: f32 = 0.12;
/// Faster than this, and facing within this many radians of the way that it goes, its yaw is left out.
const UNDER_WAY: f32 = 2.0;
const FACING_SLACK: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    #[default]
    Grounded,
    Airborne,
    Diving,
    Tumbling,
    /// From a ledge.
    Hanging,
}
wire!(
    enum Stance {
        Grounded,
        Airborne,
        Diving,
        Tumbling,
        Hanging,
    }
);

/// The box that a level's poses are told in. A larger one takes more bits, so every level is as exact: to 16 mm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    centre: Vec3,
    scales: [Scale; 3],
}

impl Bounds {
    pub fn between(least: Vec3, most: Vec3) -> Self {
        let scale_for = |size: f32| {
            let steps = ((size * STEPS_A_METRE) as u32).next_power_of_two();
            Scale::new(steps as f32 / STEPS_A_METRE / 2.0, steps.ilog2())
        };
        // A bean on a floor at a whole number of metres is then told exactly.
        let centre = least.midpoint(most).round() + Vec3::Y * HALF_HEIGHT;
        Self { centre, scales: (most - least + 2.0 * CENTRE_SLACK).to_array().map(scale_for) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BeanPose {
    /// Of its middle.
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub stance: Stance,
    /// The wind-up of a dive, held or under way, from 0 to 1.
    pub charge: f32,
    pub pushing: bool,
    pub grabbing: Option<BeanId>,
}

impl BeanPose {
    /// What is usually zero costs one bit when it is, and so does facing the way it goes.
    pub fn write(&self, wire: &mut Writer, bounds: &Bounds) {
        let offset = self.position - bounds.centre;
        for axis in 0..3 {
            wire.fixed(offset[axis], bounds.scales[axis]);
        }
        let going = flat(self.velocity);
        let is_still = going.length() < STILL;
        wire.put(&is_still);
        if !is_still {
            wire.fixed(going.x, VELOCITY);
            wire.fixed(going.y, VELOCITY);
        }
        let faces_onward = going.length() > UNDER_WAY && turn_between(self.yaw, yaw_of(going)).abs() < FACING_SLACK;
        wire.put(&faces_onward);
        if !faces_onward {
            wire.angle(self.yaw, YAW_BITS);
        }
        let is_plain =
            self.stance == Stance::Grounded && self.charge == 0.0 && !self.pushing && self.grabbing.is_none();
        wire.put(&is_plain);
        if is_plain {
            return;
        }
        wire.put(&self.stance);
        wire.fixed(self.velocity.y, VELOCITY);
        wire.put(&self.pushing);
        wire.put(&self.grabbing);
        let is_charged = self.charge > 0.0;
        wire.put(&is_charged);
        if is_charged {
            wire.bits((self.charge * CHARGE_STEPS).round() as u32, CHARGE_BITS);
        }
    }

    pub fn read(wire: &mut Reader, bounds: &Bounds) -> Parsed<Self> {
        let mut position = bounds.centre;
        for axis in 0..3 {
            position[axis] += wire.fixed(bounds.scales[axis])?;
        }
        let is_still: bool = wire.take()?;
        let going = if is_still { Vec2::ZERO } else { vec2(wire.fixed(VELOCITY)?, wire.fixed(VELOCITY)?) };
        let faces_onward: bool = wire.take()?;
        let yaw = if faces_onward { yaw_of(going) } else { wire.angle(YAW_BITS)? };
        let mut pose = Self { position, velocity: lift(going, 0.0), yaw, ..Self::default() };
        let is_plain: bool = wire.take()?;
        if is_plain {
            return Ok(pose);
        }
        pose.stance = wire.take()?;
        pose.velocity.y = wire.fixed(VELOCITY)?;
        pose.pushing = wire.take()?;
        pose.grabbing = wire.take::<Option<BeanId>>()?.filter(|&victim| victim < MAX_BEANS);
        let is_charged: bool = wire.take()?;
        if is_charged {
            pose.charge = wire.bits(CHARGE_BITS)? as f32 / CHARGE_STEPS;
        }
        Ok(pose)
    }
}
