//! Animating a body: squash, lean and glance, all read off how it moves, and for a bean, waddle and flail.

use super::actor::Actor;
use super::motion::{Act, Motion};
use super::wardrobe::Outfit;
use crate::game::present::art::figure::{ARMS, EYES, FEET, HAT, JOINTS, PIVOTS};
use crate::game::present::art::palette::{CREAM, WHITE, YELLOW};
use crate::game::present::art::{Burst, Kit};
use crate::game::present::people::{Person, tailor};
use crate::game::rules::base::BeanId;
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS, RUN_SPEED};
use crate::game::rules::round::Posture;
use crate::gfx::Scene;
use crate::phys::math::{
    Affine3A, FloatExt, PI, Quat, Vec2, Vec3, cos, exp, flat, ramp, sin, turn_between, vec2, vec3, yaw_of,
};

const STIFFNESS: f32 = 220.0;
const DAMPING: f32 = 11.0;
const MOST_SQUASH: f32 = 0.35;
const MOST_LEAN: f32 = 0.25;
const GLANCE: f32 = 0.15;
/// Radians of the walk cycle to a metre.
const STRIDE: f32 = 3.3;
/// Seconds after going out at which a bean shrinks away in a puff.
const VANISH: f32 = 1.05;

/// Whose animation it is and when, so that each bean is out of step with its neighbours.
#[derive(Clone, Copy)]
pub struct Beat {
    pub bean: BeanId,
    pub time: f32,
}

/// When and where a burst began.
#[derive(Clone, Copy)]
struct Puff {
    time: f32,
    origin: Vec3,
}

#[derive(Clone, Copy, Default)]
struct Spring {
    offset: f32,
    speed: f32,
}

impl Spring {
    fn pull(&mut self, rest: f32, passed: f32) {
        self.speed += (STIFFNESS * (rest - self.offset) - DAMPING * self.speed) * passed;
        self.offset = (self.offset + self.speed * passed).clamp(-MOST_SQUASH, MOST_SQUASH);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Puppet {
    last: Option<Motion>,
    actor: Actor,
    stretch: Spring,
    hat: Spring,
    pitch: f32,
    lean: f32,
    stride: f32,
    /// Radians that the eyes are turned, and how open they are.
    glance: f32,
    squint: f32,
    /// For each arm, how far it is raised sideways and swung forwards.
    arms: [Vec2; 2],
    /// When and where it last kicked up dust, and was last hit.
    dust: Option<Puff>,
    stars: Option<Puff>,
}

impl Puppet {
    pub fn animate(&mut self, motion: &Motion, outfit: &Outfit, Beat { bean, time }: Beat, passed: f32) {
        let settle = if self.last.is_none() { 1.0 } else { 1.0 - exp(-16.0 * passed) };
        let last = self.last.replace(*motion).unwrap_or(*motion);
        if motion.velocity.y - last.velocity.y > 2.5 {
            let landed = motion.velocity.y < 1.0;
            self.stretch.speed += if landed { 0.75 * last.velocity.y } else { 4.5 };
            self.dust = motion
                .floor
                .filter(|floor| motion.feet.y - floor.point.y < 0.4)
                .map(|floor| Puff { time, origin: floor.point });
        }
        let tumbling = motion.is_tumbling();
        if motion.stance == Stance::Tumbling && last.stance != Stance::Tumbling {
            self.stars = Some(Puff { time, origin: motion.feet + Vec3::Y });
        }
        let jolt = flat(motion.velocity - last.velocity).length();
        if jolt > 1.5 {
            self.stretch.speed -= jolt.min(4.0) * 0.7;
        }

        let pace = motion.pace();
        let wound = motion.wound();
        self.stretch.pull(0.015 * sin(time * 2.5 + motion.feet.x) - 0.3 * wound, passed);
        self.hat.pull(-0.25 * pace + 0.03 * motion.velocity.y, passed);
        self.stride += pace * RUN_SPEED * STRIDE * passed;
        let turning = turn_between(last.yaw, motion.yaw) / passed.max(1e-3);
        self.lean = self.lean.lerp((-turning * 0.06 * pace).clamp(-MOST_LEAN, MOST_LEAN), settle * 0.6);

        let toward = motion
            .watching
            .map_or(self.lean * -0.4, |danger| turn_between(motion.yaw, yaw_of(flat(danger - motion.feet))));
        self.glance = self.glance.lerp(toward.clamp(-GLANCE, GLANCE), settle);
        let squint = match motion.act {
            _ if tumbling => 0.85,
            Act::Cheering | Act::Waving => 0.55,
            Act::Held(Posture::Hauling(effort)) => 0.7 * effort,
            _ if motion.watching.is_some() || motion.velocity.y < -7.0 => -0.25,
            _ => 0.5 * wound,
        };
        self.squint = self.squint.lerp(squint, settle);

        let pitch = match (motion.act, motion.stance) {
            // A person leans by their clips.
            _ if outfit.person.is_some() => 0.4 * wound,
            (Act::Held(Posture::Hauling(effort)), _) => -0.2 - 0.45 * effort,
            (Act::Held(Posture::Shoving), _) => 0.55 + 0.06 * sin(time * 30.0),
            (_, Stance::Diving) => 1.42,
            _ => 0.16 * pace + 0.35 * motion.shove() + 0.4 * wound,
        };
        self.pitch =
            if tumbling { turn_between(0.0, self.pitch - 12.0 * passed) } else { self.pitch.lerp(pitch, settle) };
        match &outfit.person {
            Some(person) => self.actor.act(motion, &person.clips, bean, passed),
            None => self.swing_arms(motion, time, settle),
        }
    }

    fn swing_arms(&mut self, motion: &Motion, time: f32, settle: f32) {
        let pace = motion.pace();
        let wound = motion.wound();
        for (arm, side) in [-1.0, 1.0].into_iter().enumerate() {
            let flail = sin(time * 22.0 + side) * 0.5;
            let target = match (motion.act, motion.stance) {
                _ if motion.is_tumbling() => vec2(1.9 + flail, flail),
                (Act::Held(_), _) => vec2(0.15, 1.35),
                (Act::Cheering, _) => vec2(2.45 + 0.35 * sin(time * 10.0), 0.0),
                (Act::Waving, _) if side > 0.0 => vec2(2.4 + 0.45 * sin(time * 11.0), 0.0),
                (_, Stance::Diving) => vec2(2.75, 0.0),
                _ if motion.shove() > 0.0 => vec2(0.1, 1.6),
                (_, Stance::Airborne) => vec2(1.7 + flail * ramp(-2.0, -7.0, motion.velocity.y), 0.0),
                _ => vec2(0.42 + 0.25 * pace, side * sin(self.stride) * 1.1 * pace - wound),
            };
            self.arms[arm] = self.arms[arm].lerp(target, (settle * 1.5).min(1.0));
        }
    }

    pub fn draw(&self, motion: &Motion, outfit: &Outfit, kit: &Kit, Beat { bean, time }: Beat, scene: &mut Scene) {
        let size = match motion.act {
            Act::Leaving(age) => {
                Burst::POOF.draw(
                    scene,
                    (kit.puff, WHITE),
                    motion.feet + Vec3::Y * 0.3,
                    age - VANISH + 0.15,
                    bean as u64,
                );
                ramp(VANISH + 0.15, VANISH, age).max(0.01)
            }
            _ => 1.0,
        };
        match &outfit.person {
            Some(person) => self.draw_person(motion, (outfit, person), size, Beat { bean, time }, scene),
            None => scene.draw_jointed(
                outfit.model(),
                self.bean_joints(motion, size, Beat { bean, time }).map(|frame| (frame, WHITE)),
            ),
        }
        if let Some(floor) = motion.floor {
            kit.shadow(scene, floor.point, floor.normal, 0.5 * size, motion.feet.y - floor.point.y);
        }
        for (burst, speck, when) in
            [(Burst::DUST, (kit.puff, CREAM), self.dust), (Burst::STARS, (kit.star, YELLOW), self.stars)]
        {
            if let Some(Puff { time: at, origin }) = when {
                burst.draw(scene, speck, origin, time - at, at.to_bits().into());
            }
        }
    }

    /// The frame of the whole body, which turns about its middle.
    fn body(&self, motion: &Motion, size: f32, stretch: f32, (roll, hop): (f32, f32)) -> Affine3A {
        let tall = 1.0 + stretch;
        let scale = vec3(1.0 / tall.sqrt(), tall, 1.0 / tall.sqrt()) * size;
        let turn = Quat::from_rotation_y(motion.yaw)
            * Quat::from_rotation_x(self.pitch)
            * Quat::from_rotation_z(self.lean + roll);
        // The middle is lower when it lies on its belly.
        let middle = (HALF_HEIGHT * tall).lerp(RADIUS, sin(self.pitch).abs() * ramp(0.5, 1.2, self.pitch.abs()));
        Affine3A::from_scale_rotation_translation(scale, turn, motion.feet + Vec3::Y * (middle + hop))
            * Affine3A::from_translation(Vec3::NEG_Y * HALF_HEIGHT)
    }

    /// How the hat and the eyes are moved, each about its own pivot.
    fn hat_and_eyes(&self, motion: &Motion, Beat { bean, time }: Beat) -> [Affine3A; 2] {
        let open = if (time + bean as f32 * 1.37).rem_euclid(3.7) < 0.11 { 0.15 } else { 1.0 - self.squint };
        // Narrowed eyes that ride up are a smile; level, they are a wince.
        let smile = if matches!(motion.act, Act::Cheering | Act::Waving) { 0.02 } else { 0.0 };
        let glance = Quat::from_rotation_y(self.glance);
        [
            Affine3A::from_rotation_x(self.hat.offset),
            Affine3A::from_scale_rotation_translation(vec3(1.0, open, 1.0), glance, Vec3::Y * smile),
        ]
    }

    fn bean_joints(&self, motion: &Motion, size: f32, Beat { bean, time }: Beat) -> [Affine3A; JOINTS] {
        let walk = motion.walk();
        let hop = if motion.act == Act::Cheering {
            sin(time * 6.0 + bean as f32).max(0.0) * 0.3
        } else {
            cos(self.stride).abs() * 0.06 * walk
        };
        let body = self.body(motion, size, self.stretch.offset, (sin(self.stride) * 0.11 * walk, hop));
        let mut joints = [Affine3A::IDENTITY; JOINTS];
        [joints[HAT], joints[EYES]] = self.hat_and_eyes(motion, Beat { bean, time });
        for (limb, side) in [-1.0, 1.0].into_iter().enumerate() {
            let arm = Quat::from_rotation_x(-self.arms[limb].y) * Quat::from_rotation_z(side * self.arms[limb].x);
            joints[ARMS[limb]] = Affine3A::from_quat(arm);
            let step = self.stride + limb as f32 * PI;
            let shift = vec3(0.0, cos(step).max(0.0) * 0.13, sin(step) * 0.24) * walk;
            joints[FEET[limb]] =
                Affine3A::from_rotation_translation(Quat::from_rotation_x(-sin(step) * 0.6 * walk), shift);
        }
        std::array::from_fn(|joint| body * Affine3A::from_translation(PIVOTS[joint]) * joints[joint])
    }

    fn draw_person(
        &self,
        motion: &Motion,
        (outfit, person): (&Outfit, &Person),
        size: f32,
        beat: Beat,
        scene: &mut Scene,
    ) {
        /// No part of anyone, in any pose, is further than this from their feet.
        const REACH: f32 = 2.0;
        // People are firmer than jelly.
        let body = self.body(motion, size, self.stretch.offset * 0.5, (0.0, 0.0));
        let joints = tailor::joints(person.skeleton.frames(&self.actor.pose), self.hat_and_eyes(motion, beat));
        scene.draw_posed(outfit.model(), (motion.feet, REACH), joints.map(|joint| body * joint));
    }
}
