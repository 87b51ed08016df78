//! The built-in clips, each a formula of its phase. Angles are in radians.

use super::clip::{Clip, Move};
use super::skeleton::{ARMS, CHEST, HEAD, HIPS, LEGS, NECK, Pose, SIDES, SPINE};
use crate::phys::math::{FloatExt, PI, Quat, TAU, Vec3, cos, ease, sin, vec3};

const STEPS: usize = 24;

/// A limb, measured from hanging straight down.
#[derive(Clone, Copy, Default)]
struct Limb {
    out: f32,
    forward: f32,
    /// Of the elbow or the knee.
    bend: f32,
    /// How much further out a forearm is raised, or how far a foot points down from level.
    tip: f32,
}

const fn limb(out: f32, forward: f32, bend: f32, tip: f32) -> Limb {
    Limb { out, forward, bend, tip }
}

/// A pose as it is easiest to write down. The trunk's turns are forwards, to the left, and tilted to the right.
#[derive(Default)]
struct Keyframe {
    hips: Vec3,
    chest: Vec3,
    head: Vec3,
    arms: [Limb; 2],
    legs: [Limb; 2],
    lift: f32,
}

impl Keyframe {
    fn pose(&self) -> Pose {
        let turn = |by: Vec3| Quat::from_rotation_y(by.y) * Quat::from_rotation_x(by.x) * Quat::from_rotation_z(by.z);
        let mut pose = Pose { lift: self.lift, ..Pose::default() };
        let hips = turn(self.hips);
        let chest = hips * turn(self.chest);
        let turns = &mut pose.turns;
        turns[HIPS] = hips;
        turns[SPINE] = hips * turn(self.chest / 2.0);
        turns[CHEST] = chest;
        turns[NECK] = chest * turn(self.head / 2.0);
        turns[HEAD] = chest * turn(self.head);
        for (index, side) in SIDES.into_iter().enumerate() {
            let arm = self.arms[index];
            let [upper_arm, forearm, hand] = ARMS[index];
            turns[upper_arm] = chest * turn(vec3(-arm.forward, 0.0, side * arm.out));
            turns[forearm] = turns[upper_arm] * turn(vec3(-arm.bend, 0.0, side * arm.tip));
            turns[hand] = turns[forearm];

            let leg = self.legs[index];
            let [thigh, shin, foot] = LEGS[index];
            turns[thigh] = hips * turn(vec3(-leg.forward, 0.0, side * leg.out));
            turns[shin] = turns[thigh] * Quat::from_rotation_x(leg.bend);
            turns[foot] = hips * turn(vec3(leg.tip, side * 0.12, 0.0));
        }
        pose
    }
}

pub(super) fn clip(wanted: Move) -> Clip {
    let (seconds, key): (f32, fn(f32) -> Keyframe) = match wanted {
        Move::Idle => (3.2, idle),
        Move::Walk => (0.7, |phase| gait(phase, 0.0)),
        Move::Jog => (0.54, |phase| gait(phase, 0.55)),
        Move::Sprint => (0.44, |phase| gait(phase, 1.0)),
        Move::TakeOff => (0.4, take_off),
        Move::Fall => (0.5, fall),
        Move::Land => (0.35, land),
        Move::Roll => (0.7, roll),
        Move::Reel => (0.5, reel),
        Move::Dance => (1.9, dance),
        Move::Wave => (1.1, wave),
        Move::Shove => (0.45, shove),
        Move::Ride => (1.4, ride),
        Move::Haul => (1.0, haul),
    };
    Clip { seconds, poses: (0..=STEPS).map(|step| key(step as f32 / STEPS as f32).pose()).collect() }
}

/// Knees bent this far, with the feet kept under the hips.
fn squat(depth: f32) -> Limb {
    limb(0.07 + 0.15 * depth, depth, 2.0 * depth, 0.0)
}

fn idle(phase: f32) -> Keyframe {
    let sway = sin(phase * TAU);
    let breath = sin(phase * 2.0 * TAU);
    Keyframe {
        chest: vec3(0.025 * breath, 0.06 * sway, 0.02 * sway),
        head: vec3(-0.05, 0.12 * sway, -0.06 * cos(phase * TAU)),
        arms: [limb(0.3 + 0.03 * breath, 0.0, 0.3, -0.08); 2],
        legs: [squat(0.08 + 0.05 * breath); 2],
        ..Keyframe::default()
    }
}

/// `effort` is 0 for a walk and 1 for a sprint.
fn gait(phase: f32, effort: f32) -> Keyframe {
    let turn = phase * TAU;
    let by = |walk: f32, sprint: f32| walk.lerp(sprint, effort);
    let leg = |side: f32| {
        let ahead = side * cos(turn);
        let swinging = (-side * sin(turn + 0.4 * effort)).max(0.0);
        let forward = by(0.15, 0.45) + by(0.5, 0.95) * ahead;
        let bend = by(0.15, 0.4) + by(0.8, 1.5) * swinging;
        limb(0.03, forward, bend, (bend - forward) * by(0.4, 0.7) - 0.15)
    };
    Keyframe {
        hips: vec3(by(0.03, 0.2), -0.12 * cos(turn), 0.04 * sin(turn)),
        chest: vec3(by(0.0, 0.1), by(0.22, 0.36) * cos(turn), 0.0),
        head: vec3(by(-0.04, -0.26), by(-0.1, -0.2) * cos(turn), -0.04 * sin(turn)),
        arms: SIDES.map(|side| limb(by(0.3, 0.42), -side * by(0.5, 1.1) * cos(turn) - 0.1, by(0.35, 1.45), -0.1)),
        legs: SIDES.map(leg),
        lift: 0.24 * effort * (0.5 + 0.5 * cos(2.0 * turn)),
    }
}

fn take_off(phase: f32) -> Keyframe {
    let up = ease(-0.2, 0.6, phase);
    Keyframe {
        chest: vec3(-0.15 * up, 0.15 * up, 0.0),
        head: vec3(-0.15, -0.1 * up, 0.0),
        arms: [limb(0.5 + 1.65 * up, 0.2, 0.2, 0.25 * up), limb(0.5 + 0.5 * up, -0.5 * up, 0.7, 0.0)],
        legs: [limb(0.05, -0.25 * up, 0.35 * up, 0.9), limb(0.1, 1.2 * up, 1.6 * up, 0.5)],
        ..Keyframe::default()
    }
}

fn fall(phase: f32) -> Keyframe {
    let kick = sin(phase * TAU);
    let flap = cos(phase * TAU);
    Keyframe {
        head: vec3(0.12, 0.0, 0.04 * kick),
        arms: SIDES.map(|side| limb(1.75 + 0.25 * side * flap, 0.3 * side * kick, 0.25, 0.35)),
        legs: SIDES.map(|side| limb(0.22, 0.35 + 0.4 * side * kick, 0.7 + 0.3 * side * flap, 0.5)),
        ..Keyframe::default()
    }
}

fn land(phase: f32) -> Keyframe {
    let sunk = ease(-0.2, 0.25, phase) * ease(1.0, 0.35, phase);
    Keyframe {
        chest: vec3(0.45 * sunk, 0.0, 0.0),
        head: vec3(-0.3 * sunk, 0.0, 0.0),
        arms: [limb(0.3 + 0.6 * sunk, 0.6 * sunk, 0.4, 0.0); 2],
        legs: [squat(0.08 + 0.85 * sunk); 2],
        ..Keyframe::default()
    }
}

/// Stretches out flat, then tucks and goes over.
fn roll(phase: f32) -> Keyframe {
    let flat = ease(-0.08, 0.2, phase);
    let over = ease(0.42, 1.0, phase);
    let reach = flat * ease(0.62, 0.42, phase);
    let tuck = ease(0.4, 0.6, phase) * ease(1.1, 0.85, phase);
    Keyframe {
        hips: vec3(1.4 * flat + (TAU - 1.4) * over, 0.0, 0.0),
        chest: vec3(0.7 * tuck - 0.2 * reach, 0.0, 0.0),
        head: vec3(0.4 * tuck - 0.6 * reach, 0.0, 0.0),
        arms: [limb(0.4 + 1.75 * reach, 0.9 * tuck, 1.2 * tuck, 0.3 * reach); 2],
        legs: [limb(0.14, 1.7 * tuck - 0.15 * reach, 0.3 + 1.7 * tuck, 1.2 * reach); 2],
        lift: 0.25 * reach + 0.35 * tuck,
    }
}

fn reel(phase: f32) -> Keyframe {
    let struck = ease(-0.1, 0.2, phase);
    let shake = sin(phase * 2.0 * TAU);
    Keyframe {
        chest: vec3(-0.35 * struck, 0.2 * shake, 0.0),
        head: vec3(-0.2 * struck, 0.0, 0.18 * shake),
        arms: SIDES.map(|side| limb(1.7 * struck + 0.4 * side * shake, 0.5, 0.4, 0.3)),
        legs: SIDES.map(|side| limb(0.4 * struck, 0.5 + 0.45 * side * shake, 0.6, 0.0)),
        ..Keyframe::default()
    }
}

/// Four hops, with each arm thrown up in turn.
fn dance(phase: f32) -> Keyframe {
    let sway = sin(phase * 2.0 * TAU);
    let hop = sin(phase * 4.0 * PI).abs();
    let kick = |side: f32| (-side * sway).max(0.0);
    Keyframe {
        hips: vec3(0.0, 0.4 * sin(phase * TAU), 0.1 * sway),
        chest: vec3(0.0, 0.15 * sway, -0.05 * sway),
        head: vec3(-0.14, 0.0, 0.16 * sway),
        arms: SIDES.map(|side| limb(1.65 + 0.7 * side * sway, 0.2, 0.2 + 0.8 * kick(side), 0.5)),
        legs: SIDES.map(|side| {
            let Limb { out, forward, bend, .. } = squat(0.55 * (1.0 - hop));
            limb(out + 0.4 * kick(side), forward + 0.7 * kick(side), bend + 0.8 * kick(side), 0.3 * hop)
        }),
        lift: 0.35 * hop * hop,
    }
}

fn wave(phase: f32) -> Keyframe {
    let flap = sin(phase * 2.0 * TAU);
    Keyframe {
        chest: vec3(0.0, 0.0, 0.08),
        head: vec3(-0.1, 0.0, 0.12 + 0.03 * flap),
        arms: [limb(0.4, 0.0, 0.35, -0.1), limb(1.9 + 0.12 * flap, 0.25, 0.1, 0.5 + 0.45 * flap)],
        legs: [squat(0.12 + 0.06 * flap); 2],
        ..Keyframe::default()
    }
}

fn shove(phase: f32) -> Keyframe {
    let dig = sin(phase * TAU);
    Keyframe {
        hips: vec3(0.42, 0.0, 0.0),
        head: vec3(-0.42, 0.0, 0.04 * dig),
        arms: [limb(0.22, 1.8, 0.2, 0.0); 2],
        legs: SIDES.map(|side| limb(0.14, 0.45 + 0.5 * side * dig, 0.6 + 0.2 * side * dig, -0.25)),
        ..Keyframe::default()
    }
}

fn ride(phase: f32) -> Keyframe {
    let bob = sin(phase * TAU);
    Keyframe {
        chest: vec3(0.08 + 0.05 * bob, 0.0, 0.0),
        head: vec3(-0.1, 0.0, 0.07 * cos(phase * TAU)),
        arms: [limb(0.25, 1.0 + 0.1 * bob, 0.5, -0.3); 2],
        legs: [limb(0.6, 0.95, 0.9, -0.2); 2],
        ..Keyframe::default()
    }
}

fn haul(effort: f32) -> Keyframe {
    let back = 0.2 + 0.45 * effort;
    Keyframe {
        hips: vec3(-back, 0.0, 0.0),
        chest: vec3(0.15, 0.0, 0.0),
        head: vec3(0.4 * back, 0.0, 0.0),
        arms: SIDES.map(|side| limb(-0.2, 1.3 - back + 0.1 * side, 0.35, -0.25)),
        legs: [limb(0.16, 0.1, 0.75, back), limb(0.16, 0.35, 0.1, back - 0.3)],
        ..Keyframe::default()
    }
}
