//! A tumble follows the blow: the body spins away from it, bounces, and loses its hat.

use super::motion::Motion;
use crate::game::rules::bean::tuning::GRAVITY;
use crate::phys::math::{Affine3A, PI, Quat, Vec3, flat, heading, lift, ramp, sin, turn_between};

/// Radians a second: for the lightest blow, for each metre a second more, and at most.
const LEAST_SPIN: f32 = 7.0;
const SPIN_BY_SPEED: f32 = 0.9;
const MOST_SPIN: f32 = 16.0;
/// A blow from the side also twists it round, at this share of its spin.
const TWIST: f32 = 0.45;
/// The share of what is left that it rights itself by in a second.
const RIGHTING: f32 = 14.0;
/// Metres and seconds.
const BOUNCE_HEIGHT: f32 = 0.3;
const BOUNCE_TIME: f32 = 0.3;
/// A hat leaves at this many metres a second upwards, and this share of the body's speed. It is back after so long.
const HAT_LIFT: f32 = 6.0;
const HAT_DRIFT: f32 = 0.55;
const HAT_SPIN: f32 = 11.0;
const HAT_AWAY: f32 = 1.25;
const HAT_RETURN: f32 = 0.15;
/// A lighter blow than this, in metres a second, leaves the hat on.
const HAT_BLOW: f32 = 3.0;

#[derive(Clone, Copy)]
struct FlyingHat {
    from: Vec3,
    velocity: Vec3,
    age: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Tumble {
    /// Level, and square to the blow.
    axis: Vec3,
    spin: f32,
    twist: f32,
    angle: f32,
    twisted: f32,
    /// Seconds of its bounce that are left.
    bounce_left: f32,
    hat: Option<FlyingHat>,
}

impl Tumble {
    pub fn follow(&mut self, motion: &Motion, last: &Motion, passed: f32) {
        if motion.is_tumbling() && !last.is_tumbling() {
            self.begin(motion);
        }
        if motion.is_tumbling() {
            self.angle = turn_between(0.0, self.angle + self.spin * passed);
            self.twisted = turn_between(0.0, self.twisted + self.twist * passed);
            if last.velocity.y < 0.0 && motion.velocity.y == 0.0 {
                self.bounce_left = BOUNCE_TIME;
            }
        } else {
            let kept = (1.0 - RIGHTING * passed).max(0.0);
            self.angle *= kept;
            self.twisted *= kept;
        }
        self.bounce_left = (self.bounce_left - passed).max(0.0);
        if let Some(hat) = &mut self.hat {
            hat.age += passed;
        }
        self.hat.take_if(|hat| hat.age > HAT_AWAY + HAT_RETURN);
    }

    fn begin(&mut self, motion: &Motion) {
        let facing = heading(motion.yaw);
        let thrown = flat(motion.velocity);
        let way = thrown.normalize_or(-facing);
        self.axis = Vec3::Y.cross(lift(way, 0.0));
        self.spin = (LEAST_SPIN + SPIN_BY_SPEED * thrown.length()).min(MOST_SPIN);
        self.twist = self.spin * TWIST * facing.perp_dot(way);
        if self.hat.is_none() && motion.velocity.length() > HAT_BLOW {
            let from = motion.feet + Vec3::Y * HEAD_HEIGHT;
            self.hat = Some(FlyingHat { from, velocity: lift(thrown * HAT_DRIFT, HAT_LIFT), age: 0.0 });
        }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(self.axis * self.angle) * Quat::from_rotation_y(self.twisted)
    }

    pub fn bounce(&self) -> f32 {
        BOUNCE_HEIGHT * sin(PI * self.bounce_left / BOUNCE_TIME)
    }

    /// Where its hat is, given where it would be on its head. One that has flown shrinks away, and grows back there.
    pub fn hat(&self, on_head: Affine3A) -> Affine3A {
        const VANISHED: f32 = 0.01;
        let Some(FlyingHat { from, velocity, age }) = self.hat else { return on_head };
        if age > HAT_AWAY {
            return on_head * Affine3A::from_scale(Vec3::splat(ramp(0.0, HAT_RETURN, age - HAT_AWAY).max(VANISHED)));
        }
        let size = ramp(HAT_AWAY, HAT_AWAY - HAT_RETURN, age).max(VANISHED);
        let at = from + velocity * age - Vec3::Y * GRAVITY * age * age / 2.0;
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(size),
            Quat::from_scaled_axis(self.axis * HAT_SPIN * age),
            at,
        )
    }
}

const HEAD_HEIGHT: f32 = 1.24;
