//! A file's animations as clips that fit any skeleton, and who may borrow whose.

use super::humanoid::{Humanoid, in_world, turn_of};
use super::names::move_of;
use crate::formats::rigs::{Rig, Take};
use crate::game::present::people::skeleton::{ARMS, BONES, LEGS, PARENTS};
use crate::game::present::people::{Clip, Clips, Move, Pose};
use crate::phys::math::{Quat, Vec3};

/// A file with a body is a library as well when it has clips for this many moves.
const LIBRARY_MOVES: usize = 8;
/// The cosine of the widest angle between two limbs' axes that count as the same.
const SAME_AXIS: f32 = 0.95;

struct RestingBone {
    /// Of its node.
    name: String,
    /// The node's turn when the rig stands to attention.
    attention: Quat,
}

impl RestingBone {
    fn is_like(&self, other: &Self) -> bool {
        let axis = |bone: &Self| bone.attention.inverse() * Vec3::Y;
        self.name == other.name && axis(self).dot(axis(other)) > SAME_AXIS
    }
}

pub struct Repertoire {
    pub has_body: bool,
    /// Their turns are still those of the file's own nodes.
    clips: Vec<(Move, Clip)>,
    bones: [Option<RestingBone>; BONES],
}

impl Repertoire {
    pub fn of(rig: &Rig, stem: &str) -> Result<Self, String> {
        let humanoid = Humanoid::of(rig)?;
        let mut clips = Vec::new();
        for kind in Move::ALL {
            if let Some(take) = likeliest_take(rig, stem, kind)
                && let Some(clip) = record(rig, &humanoid, take, kind)
            {
                clips.push((kind, clip));
            }
        }
        let bones = std::array::from_fn(|bone| {
            let node = humanoid.bones[bone]?;
            let attention = humanoid.to_attention[bone] * turn_of(humanoid.rest[node]);
            Some(RestingBone { name: rig.nodes[node].name.clone(), attention })
        });
        Ok(Self { has_body: !rig.parts.is_empty(), clips, bones })
    }

    fn clip(&self, wanted: Move) -> Option<&Clip> {
        self.clips.iter().find(|(kind, _)| *kind == wanted).map(|(_, clip)| clip)
    }

    /// Whether the two were made on one rig: their bones have the same names, and their limbs lie along the same axes.
    fn is_kin(&self, other: &Self) -> bool {
        ARMS.iter().chain(&LEGS).all(|&[upper, ..]| match (&self.bones[upper], &other.bones[upper]) {
            (Some(own), Some(theirs)) => own.is_like(theirs),
            _ => false,
        })
    }

    /// The clips for this file's body: its own, then those made on its rig, then the fullest library's.
    pub fn gather<'a>(&'a self, all: impl Iterator<Item = &'a Self> + Clone) -> Clips {
        let is_library = |file: &Self| !file.has_body || file.clips.len() >= LIBRARY_MOVES;
        let mut lenders: Vec<_> = all.clone().filter(|file| self.is_kin(file) || is_library(file)).collect();
        lenders
            .sort_by_key(|file| (!std::ptr::eq(*file, self), !self.is_kin(file), std::cmp::Reverse(file.clips.len())));
        Clips::gather(|wanted| {
            // One run serves for both speeds, sooner than two in different styles.
            let stand_in = if wanted == Move::Sprint { Move::Jog } else { wanted };
            lenders.iter().find_map(|&lender| {
                let clip = lender.clip(wanted).or_else(|| lender.clip(stand_in))?;
                // A file with no mesh is often saved in mid-stride, so the rest pose is better had from its body's file.
                let rest = if lender.has_body {
                    lender
                } else {
                    all.clone().find(|file| file.has_body && file.is_kin(lender)).unwrap_or(lender)
                };
                Some(lender.retarget(clip, wanted, rest))
            })
        })
    }

    fn retarget(&self, clip: &Clip, kind: Move, rest: &Self) -> Clip {
        let mut poses = clip.poses.to_vec();
        for pose in &mut poses {
            for (bone, parent) in PARENTS.into_iter().enumerate() {
                pose.turns[bone] = match (&self.bones[bone], &rest.bones[bone]) {
                    (Some(_), Some(resting)) | (Some(resting), None) => pose.turns[bone] * resting.attention.inverse(),
                    (None, _) => pose.turns[parent],
                };
            }
        }
        if is_gait(kind) {
            start_on_left_foot(&mut poses);
        }
        Clip { seconds: clip.seconds, poses: poses.into() }
    }
}

fn likeliest_take<'a>(rig: &'a Rig, stem: &str, wanted: Move) -> Option<&'a Take> {
    let named = rig.takes.iter().filter_map(|take| Some((take, move_of(&take.name, stem)?)));
    let (take, _) = named.filter(|(_, found)| found.kind == wanted).min_by_key(|(_, found)| found.words)?;
    Some(take)
}

/// Turns a loop round to begin with the left foot furthest ahead, so that gaits blend in step.
fn start_on_left_foot(poses: &mut Vec<Pose>) {
    let ahead = |pose: &Pose, leg: usize| (pose.turns[LEGS[leg][0]] * Vec3::NEG_Y).z;
    let stride = |frame: &usize| ahead(&poses[*frame], 1) - ahead(&poses[*frame], 0);
    let widest = (0..poses.len() - 1).max_by(|a, b| stride(a).total_cmp(&stride(b))).unwrap_or(0);
    poses.pop();
    poses.rotate_left(widest);
    poses.push(poses[0]);
}

fn is_gait(kind: Move) -> bool {
    matches!(kind, Move::Walk | Move::Jog | Move::Sprint)
}

/// Keeps the bones' turns and drops their travel, since the rules move the body. None if the numbers are not finite.
fn record(rig: &Rig, humanoid: &Humanoid, take: &Take, kind: Move) -> Option<Clip> {
    /// An ankle rises by this share of a leg before the toes leave the floor.
    const TIPTOE: f32 = 0.1;
    /// In legs' lengths.
    const HIGHEST_HOP: f32 = 0.5;
    let pose = |locals: &Vec<_>| {
        let frames = in_world(rig, |node| locals[node], |_| None);
        let frame = |bone: usize| humanoid.bones[bone].map(|node| frames[node]);
        let place = |bone: usize| frame(bone).map(|frame| humanoid.upright * Vec3::from(frame.translation));
        let ankle = |[thigh, shin, foot]: [usize; 3]| {
            let hip = place(thigh)?;
            let knee = place(shin)?;
            let ankle = place(foot)?;
            Some(ankle.y / (hip.distance(knee) + knee.distance(ankle)))
        };
        let turns =
            std::array::from_fn(|bone| frame(bone).map_or(Quat::IDENTITY, |frame| humanoid.upright * turn_of(frame)));
        Pose { turns, lift: LEGS.into_iter().filter_map(ankle).reduce(f32::min).unwrap_or(0.0) }
    };
    let mut poses: Vec<_> = take.frames.iter().map(pose).collect();
    let floor = poses.iter().map(|pose| pose.lift).fold(f32::MAX, f32::min) + TIPTOE;
    let most_lift = if is_gait(kind) || kind == Move::Dance { HIGHEST_HOP } else { 0.0 };
    for pose in &mut poses {
        pose.lift = (pose.lift - floor).clamp(0.0, most_lift);
    }
    let is_sound = poses.iter().all(|pose| pose.lift.is_finite() && pose.turns.iter().all(|turn| turn.is_finite()));
    is_sound.then(|| Clip { seconds: take.seconds, poses: poses.into() })
}
