//! Animating a body: squash, lean and glance, all read off how it moves, and for a bean, waddle and flail.

use super::actor::Actor;
use super::motion::{Act, Motion};
use super::tumble::Tumble;
use super::wardrobe::Outfit;
use crate::game::present::art::figure::{ARMS, EYES, FEET, HAT, JOINTS, PIVOTS};
use crate::game::present::art::palette::{CREAM, ORANGE, WHITE, YELLOW};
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
/// How fast it settles into a new pose, as a share a second.
const SETTLING: f32 = 16.0;
/// Radians of the walk cycle to a metre.
const STRIDE: f32 = 3.3;
/// Changes of speed in a frame, in metres a second, that count as a jump or a landing, and as a bump.
const SPRINGING: f32 = 2.5;
const JOLTING: f32 = 1.5;
/// Seconds after going out at which a bean shrinks away in a puff, and that this takes.
const VANISH: f32 = 1.05;
const SHRINKING: f32 = 0.15;
/// A heckler is small, so as to hide little.
const RIDER_SIZE: f32 = 0.6;
/// Left, then right.
const SIDES: [f32; 2] = [-1.0, 1.0];
const ARMBAND_SIZE: f32 = 0.17;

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

/// How a body as a whole departs from standing straight.
struct Carriage {
    size: f32,
    stretch: f32,
    roll: f32,
    hop: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Puppet {
    last: Option<Motion>,
    actor: Actor,
    tumble: Tumble,
    stretch: Spring,
    hat: Spring,
    pitch: f32,
    lean: f32,
    stride: f32,
    /// Radians that the eyes are turned, and how far they are closed.
    glance: f32,
    squint: f32,
    /// For each arm, how far it is raised sideways and swung forwards.
    arms: [Vec2; 2],
    /// When and where it last kicked up dust, and was last hit.
    dust: Option<Puff>,
    stars: Option<Puff>,
}

impl Puppet {
    pub fn animate(&mut self, motion: &Motion, outfit: &Outfit, beat: Beat, passed: f32) {
        // The share of the way to its new pose that it goes in this frame.
        let settle = if self.last.is_none() { 1.0 } else { 1.0 - exp(-SETTLING * passed) };
        let last = self.last.unwrap_or(*motion);
        self.last = Some(*motion);

        self.wobble(motion, &last, beat.time, passed);
        self.tumble.follow(motion, &last, passed);
        self.stride += motion.pace() * RUN_SPEED * STRIDE * passed;
        let turn_rate = turn_between(last.yaw, motion.yaw) / passed.max(1e-3);
        self.lean = self.lean.lerp((-turn_rate * 0.06 * motion.pace()).clamp(-MOST_LEAN, MOST_LEAN), settle * 0.6);
        self.pitch = self.pitch.lerp(pitch_for(motion, outfit, beat.time), settle);
        self.move_eyes(motion, settle);
        match &outfit.person {
            Some(person) => self.actor.act(motion, &person.clips, beat.bean, passed),
            None => self.swing_arms(motion, beat.time, settle),
        }
    }

    /// Jelly stretches as it jumps, and squashes as it lands or is bumped.
    fn wobble(&mut self, motion: &Motion, last: &Motion, time: f32, passed: f32) {
        if motion.velocity.y - last.velocity.y > SPRINGING {
            let has_landed = motion.velocity.y < 1.0;
            self.stretch.speed += if has_landed { 0.75 * last.velocity.y } else { 4.5 };
            let near_floor = motion.floor.filter(|floor| motion.feet.y - floor.point.y < 0.4);
            self.dust = near_floor.map(|floor| Puff { time, origin: floor.point });
        }
        if motion.stance == Stance::Tumbling && last.stance != Stance::Tumbling {
            self.stars = Some(Puff { time, origin: motion.feet + Vec3::Y });
        }
        let jolt = flat(motion.velocity - last.velocity).length();
        if jolt > JOLTING {
            self.stretch.speed -= jolt.min(4.0) * 0.7;
        }
        let breath = 0.015 * sin(time * 2.5 + motion.feet.x);
        let dangle = if motion.stance == Stance::Hanging { 0.12 } else { 0.0 };
        self.stretch.pull(breath + dangle - 0.3 * motion.wound(), passed);
        self.hat.pull(-0.25 * motion.pace() + 0.03 * motion.velocity.y, passed);
    }

    fn move_eyes(&mut self, motion: &Motion, settle: f32) {
        let toward = match motion.watching {
            Some(danger) => turn_between(motion.yaw, yaw_of(flat(danger - motion.feet))),
            None => self.lean * -0.4,
        };
        self.glance = self.glance.lerp(toward.clamp(-GLANCE, GLANCE), settle);
        let is_alarmed = motion.watching.is_some() || motion.velocity.y < -7.0 || motion.stance == Stance::Hanging;
        let squint = match motion.act {
            _ if motion.is_tumbling() => 0.85,
            Act::Cheering | Act::Waving | Act::Heckling => 0.55,
            Act::Held(Posture::Hauling(effort)) => 0.7 * effort,
            _ if is_alarmed => -0.25,
            _ => 0.5 * motion.wound(),
        };
        self.squint = self.squint.lerp(squint, settle);
    }

    fn swing_arms(&mut self, motion: &Motion, time: f32, settle: f32) {
        let pace = motion.pace();
        for (arm, side) in SIDES.into_iter().enumerate() {
            let flail = sin(time * 22.0 + side) * 0.5;
            let target = match (motion.act, motion.stance) {
                _ if motion.is_tumbling() => vec2(1.6 + 2.0 * flail, 2.0 * cos(time * 17.0 + side) * flail),
                (Act::Held(_), _) => vec2(0.15, 1.35),
                (Act::Cheering, _) => vec2(2.45 + 0.35 * sin(time * 10.0), 0.0),
                (Act::Waving | Act::Heckling, _) if side > 0.0 => vec2(2.4 + 0.45 * sin(time * 11.0), 0.0),
                (_, Stance::Diving) => vec2(2.75, 0.0),
                (_, Stance::Hanging) => vec2(0.1, 2.5),
                _ if motion.shove() > 0.0 => vec2(0.1, 1.6),
                (_, Stance::Airborne) => vec2(1.7 + flail * ramp(-2.0, -7.0, motion.velocity.y), 0.0),
                _ => vec2(0.42 + 0.25 * pace, side * sin(self.stride) * 1.1 * pace - motion.wound()),
            };
            self.arms[arm] = self.arms[arm].lerp(target, (settle * 1.5).min(1.0));
        }
    }

    pub fn draw(&self, motion: &Motion, outfit: &Outfit, kit: &Kit, beat: Beat, scene: &mut Scene) {
        let mut size = if motion.act == Act::Heckling { RIDER_SIZE } else { 1.0 };
        if let Act::Leaving(age) = motion.act {
            let middle = motion.feet + Vec3::Y * 0.3;
            Burst::POOF.draw(scene, (kit.puff, WHITE), middle, age - VANISH + SHRINKING, beat.bean as u64);
            size = ramp(VANISH + SHRINKING, VANISH, age).max(0.01);
        }
        let upper_arms = match &outfit.person {
            Some(person) => self.draw_person(motion, outfit, person, size, beat, scene),
            None => self.draw_bean(motion, outfit, size, beat, scene),
        };
        if motion.has_armbands {
            for arm in upper_arms {
                scene.draw_at(kit.puff, arm, Quat::IDENTITY, ARMBAND_SIZE * size, ORANGE);
            }
        }
        if let Some(floor) = motion.floor {
            kit.shadow(scene, floor.point, floor.normal, 0.5 * size, motion.feet.y - floor.point.y);
        }
        if let Some(Puff { time, origin }) = self.dust {
            Burst::DUST.draw(scene, (kit.puff, CREAM), origin, beat.time - time, time.to_bits().into());
        }
        if let Some(Puff { time, origin }) = self.stars {
            Burst::STARS.draw(scene, (kit.star, YELLOW), origin, beat.time - time, time.to_bits().into());
        }
    }

    /// The frame of the whole body, which turns about its middle.
    fn body(&self, motion: &Motion, Carriage { size, stretch, roll, hop }: Carriage) -> Affine3A {
        let tall = 1.0 + stretch;
        let scale = vec3(1.0 / tall.sqrt(), tall, 1.0 / tall.sqrt()) * size;
        let turn = self.tumble.rotation()
            * Quat::from_rotation_y(motion.yaw)
            * Quat::from_rotation_x(self.pitch)
            * Quat::from_rotation_z(self.lean + roll);
        // The middle is lower when it lies on its belly.
        let lying = ramp(0.45, 1.0, flat(turn * Vec3::Y).length());
        let middle = (HALF_HEIGHT * tall).lerp(RADIUS, lying) * size;
        let height = middle + hop + self.tumble.bounce();
        Affine3A::from_scale_rotation_translation(scale, turn, motion.feet + Vec3::Y * height)
            * Affine3A::from_translation(Vec3::NEG_Y * HALF_HEIGHT)
    }

    /// How the hat and the eyes are moved, each about its own pivot.
    fn hat_and_eyes(&self, motion: &Motion, beat: Beat) -> [Affine3A; 2] {
        let is_blinking = (beat.time + beat.bean as f32 * 1.37).rem_euclid(3.7) < 0.11;
        let open = if is_blinking { 0.15 } else { 1.0 - self.squint };
        // Narrowed eyes that ride up are a smile; level, they are a wince.
        let smile = if matches!(motion.act, Act::Cheering | Act::Waving | Act::Heckling) { 0.02 } else { 0.0 };
        let glance = Quat::from_rotation_y(self.glance);
        [
            Affine3A::from_rotation_x(self.hat.offset),
            Affine3A::from_scale_rotation_translation(vec3(1.0, open, 1.0), glance, Vec3::Y * smile),
        ]
    }

    /// Returns where its upper arms are.
    fn draw_bean(&self, motion: &Motion, outfit: &Outfit, size: f32, beat: Beat, scene: &mut Scene) -> [Vec3; 2] {
        let walk = motion.walk();
        let hop = if motion.act == Act::Cheering {
            sin(beat.time * 6.0 + beat.bean as f32).max(0.0) * 0.3
        } else {
            cos(self.stride).abs() * 0.06 * walk
        };
        let body = self
            .body(motion, Carriage { size, stretch: self.stretch.offset, roll: sin(self.stride) * 0.11 * walk, hop });

        // With no floor to walk on, its feet kick.
        let is_kicking = motion.is_tumbling() || motion.stance == Stance::Hanging;
        let stride = if is_kicking { beat.time * 19.0 } else { self.stride };
        let effort = if is_kicking { 1.0 } else { walk };
        let mut joints = [Affine3A::IDENTITY; JOINTS];
        [joints[HAT], joints[EYES]] = self.hat_and_eyes(motion, beat);
        for (limb, side) in SIDES.into_iter().enumerate() {
            let arm = Quat::from_rotation_x(-self.arms[limb].y) * Quat::from_rotation_z(side * self.arms[limb].x);
            joints[ARMS[limb]] = Affine3A::from_quat(arm);
            let step = stride + limb as f32 * PI;
            let shift = vec3(0.0, cos(step).max(0.0) * 0.13, sin(step) * 0.24) * effort;
            joints[FEET[limb]] =
                Affine3A::from_rotation_translation(Quat::from_rotation_x(-sin(step) * 0.6 * effort), shift);
        }
        for (joint, pivot) in joints.iter_mut().zip(PIVOTS) {
            *joint = body * Affine3A::from_translation(pivot) * *joint;
        }
        joints[HAT] = self.tumble.hat(joints[HAT]);
        scene.draw_jointed(outfit.model(), joints.map(|frame| (frame, WHITE)));
        ARMS.map(|arm| joints[arm].transform_point3(Vec3::NEG_Y * 0.14))
    }

    /// Returns where their upper arms are, near enough.
    fn draw_person(
        &self,
        motion: &Motion,
        outfit: &Outfit,
        person: &Person,
        size: f32,
        beat: Beat,
        scene: &mut Scene,
    ) -> [Vec3; 2] {
        /// No part of anyone, in any pose, is further than this from their feet.
        const REACH: f32 = 2.0;
        // People are firmer than jelly.
        let body = self.body(motion, Carriage { size, stretch: self.stretch.offset * 0.5, roll: 0.0, hop: 0.0 });
        let joints = tailor::joints(person.skeleton.frames(&self.actor.pose), self.hat_and_eyes(motion, beat));
        scene.draw_posed(outfit.model(), (motion.feet, REACH), joints.map(|joint| body * joint));
        SIDES.map(|side| body.transform_point3(vec3(side * 0.27, 0.72, 0.0)))
    }
}

/// Radians that it leans forwards.
fn pitch_for(motion: &Motion, outfit: &Outfit, time: f32) -> f32 {
    match (motion.act, motion.stance) {
        // A person leans by their clips.
        _ if outfit.person.is_some() => 0.4 * motion.wound(),
        (Act::Held(Posture::Hauling(effort)), _) => -0.2 - 0.45 * effort,
        (Act::Held(Posture::Shoving), _) => 0.55 + 0.06 * sin(time * 30.0),
        (_, Stance::Diving) => 1.42,
        (_, Stance::Hanging) => 0.25,
        _ => 0.16 * motion.pace() + 0.35 * motion.shove() + 0.4 * motion.wound(),
    }
}
