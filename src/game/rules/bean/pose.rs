//! What a bean's owner tells everyone else about it.

use super::tuning::HALF_HEIGHT;
use super::{Beans, Stance};
use crate::game::rules::base::wire::{Parsed, Reader, Scale, Wire, Writer};
use crate::game::rules::base::{BeanId, Tick, ticks};
use crate::phys::math::{Vec2, Vec3, flat, lift, turn_between, vec2, vec3, yaw_of};

/// Every level fits in this box about this point, to 16 mm either way.
const CENTRE: Vec3 = vec3(0.0, HALF_HEIGHT - 8.0, 64.0);
const POSITION: [Scale; 3] = [Scale::new(32.0, 11), Scale::new(32.0, 11), Scale::new(128.0, 13)];
const VELOCITY: Scale = Scale::new(16.0, 7);
const YAW_BITS: u32 = 6;
const CHARGE_BITS: u32 = 4;
const CHARGE_STEPS: f32 = 15.0;
/// A push shows in several poses running, so that losing one does not hide it.
const PUSH_SHOWN: Tick = ticks(0.2);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BeanPose {
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub stance: Stance,
    pub charge: f32,
    pub pushing: bool,
}

impl Beans {
    pub fn pose(&self, bean: BeanId, now: Tick) -> BeanPose {
        BeanPose {
            position: self.position[bean],
            velocity: self.velocity[bean],
            yaw: self.yaw[bean],
            stance: self.stance[bean],
            charge: self.charge[bean],
            pushing: now - self.pushed_at[bean] < PUSH_SHOWN,
        }
    }

    pub fn adopt(&mut self, bean: BeanId, pose: &BeanPose, now: Tick) {
        self.position[bean] = pose.position;
        self.velocity[bean] = pose.velocity;
        self.yaw[bean] = pose.yaw;
        self.stance[bean] = pose.stance;
        self.charge[bean] = pose.charge;
        if pose.pushing && now - self.pushed_at[bean] > 2 * PUSH_SHOWN {
            self.pushed_at[bean] = now;
        }
    }
}

/// What is usually zero costs one bit when it is, and so does facing the way it goes.
impl Wire for BeanPose {
    fn write(&self, wire: &mut Writer) {
        (0..3).for_each(|axis| wire.fixed((self.position - CENTRE)[axis], POSITION[axis]));
        let going = flat(self.velocity);
        let still = going.length() < 0.12;
        let onward = going.length() > 2.0 && turn_between(self.yaw, yaw_of(going)).abs() < 0.15;
        wire.put(&still);
        (0..2).filter(|_| !still).for_each(|axis| wire.fixed(going[axis], VELOCITY));
        wire.put(&onward);
        if !onward {
            wire.angle(self.yaw, YAW_BITS);
        }
        let plain = self.stance == Stance::Grounded && self.charge == 0.0 && !self.pushing;
        wire.put(&plain);
        if !plain {
            wire.put(&self.stance);
            wire.fixed(self.velocity.y, VELOCITY);
            wire.put(&self.pushing);
            wire.put(&(self.charge > 0.0));
            if self.charge > 0.0 {
                wire.bits((self.charge * CHARGE_STEPS).round() as u32, CHARGE_BITS);
            }
        }
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let position = CENTRE + vec3(wire.fixed(POSITION[0])?, wire.fixed(POSITION[1])?, wire.fixed(POSITION[2])?);
        let going = if wire.take()? { Vec2::ZERO } else { vec2(wire.fixed(VELOCITY)?, wire.fixed(VELOCITY)?) };
        let yaw = if wire.take()? { yaw_of(going) } else { wire.angle(YAW_BITS)? };
        let mut pose = Self { position, velocity: lift(going, 0.0), yaw, ..Self::default() };
        if !wire.take::<bool>()? {
            pose.stance = wire.take()?;
            pose.velocity.y = wire.fixed(VELOCITY)?;
            pose.pushing = wire.take()?;
            if wire.take()? {
                pose.charge = wire.bits(CHARGE_BITS)? as f32 / CHARGE_STEPS;
            }
        }
        Ok(pose)
    }
}
