//! A rig seen as the skeleton: which way is up, and how its rest pose differs from standing to attention.

use super::bones::{self, Matched};
use crate::formats::rigs::{Bind, Rig, RigJoint, Transform, damaged};
use crate::game::present::people::skeleton::{ARMS, BONES, HEAD, LEGS, PARENTS};
use crate::phys::math::{Affine3A, Quat, Vec3};

pub(super) struct Humanoid {
    pub bones: Matched,
    /// Each node as the mesh was bound to it, turned to stand up along y and face +z.
    pub rest: Vec<Affine3A>,
    /// What stands its animations up likewise. They need not be in the space that the mesh was bound in.
    pub upright: Quat,
    pub to_attention: [Quat; BONES],
}

fn affine(local: &Transform) -> Affine3A {
    let rotation = Quat::from_array(local.rotation).normalize();
    Affine3A::from_scale_rotation_translation(local.scale.into(), rotation, local.translation.into())
}

/// Every node's frame, given each in its parent's, except where `known` has it outright.
pub(super) fn in_world(
    rig: &Rig,
    local: impl Fn(usize) -> Transform,
    known: impl Fn(usize) -> Option<Affine3A>,
) -> Vec<Affine3A> {
    let mut frames = vec![Affine3A::IDENTITY; rig.nodes.len()];
    for &node in &rig.order {
        let parent = rig.nodes[node].parent.map_or(Affine3A::IDENTITY, |parent| frames[parent]);
        frames[node] = known(node).unwrap_or_else(|| parent * affine(&local(node)));
    }
    frames
}

pub(super) fn turn_of(frame: Affine3A) -> Quat {
    frame.to_scale_rotation_translation().1.normalize()
}

impl Humanoid {
    pub fn of(rig: &Rig) -> Result<Self, String> {
        let shown = in_world(rig, |node| rig.nodes[node].local, |_| None);
        let bound = as_bound(rig, &shown);
        let flesh = flesh_centres(rig);
        let places: Vec<Vec3> = shown.iter().map(|frame| frame.translation.into()).collect();
        let weighted: Vec<_> = flesh.iter().map(Option::is_some).collect();
        let is_rigged = rig.parts.is_empty() || rig.parts.iter().any(|part| part.skinned);
        let mut bones = bones::find(rig, &places, &weighted).ok_or(if is_rigged {
            "its bones are not a humanoid's: it needs a head, two arms and two legs"
        } else {
            "it is not rigged. Give it a skeleton, in Blender or Mixamo for instance"
        })?;

        if faces_backward(rig, &bones, &bound, &flesh) == Some(true) {
            swap_sides(&mut bones);
        }
        let damaged = || damaged("skeleton");
        let stood = Affine3A::from_quat(upright(&bones, &bound).ok_or_else(damaged)?);
        let rest: Vec<_> = bound.into_iter().map(|frame| stood * frame).collect();
        let upright = upright(&bones, &shown).ok_or_else(damaged)?;
        let mut humanoid = Self { bones, rest, upright, to_attention: [Quat::IDENTITY; BONES] };
        for limb in ARMS.into_iter().chain(LEGS) {
            humanoid.hang(limb, &flesh);
        }
        let is_sound = bones.iter().flatten().all(|&node| turn_of(humanoid.rest[node]).is_finite());
        if !is_sound {
            return Err(damaged());
        }
        Ok(humanoid)
    }

    pub fn place(&self, bone: usize) -> Option<Vec3> {
        self.bones[bone].map(|node| self.rest[node].translation.into())
    }

    /// Works out what makes a limb hang straight down. A hand goes with its arm, and a foot stays flat.
    fn hang(&mut self, limb: [usize; 3], flesh: &[Option<Vec3>]) {
        for (bone, next) in [(limb[0], limb[1]), (limb[1], limb[2])] {
            let above = self.to_attention[PARENTS[bone]];
            // The last bone that a limb has points at the middle of its own flesh.
            let own_flesh = || {
                let node = self.bones[bone]?;
                Some(self.rest[node].transform_point3(flesh[node]?))
            };
            let end = self.place(next).or_else(own_flesh);
            let along = end.zip(self.place(bone)).and_then(|(end, start)| (above * (end - start)).try_normalize());
            self.to_attention[bone] = along.map_or(above, |along| Quat::from_rotation_arc(along, Vec3::NEG_Y) * above);
        }
        if ARMS.contains(&limb) {
            self.to_attention[limb[2]] = self.to_attention[limb[1]];
        }
    }
}

fn swap_sides(bones: &mut Matched) {
    for [right, left] in [ARMS, LEGS] {
        for (right, left) in right.into_iter().zip(left) {
            bones.swap(right, left);
        }
    }
}

/// Every node's frame when the mesh was bound, given each as the file shows it.
fn as_bound(rig: &Rig, shown: &[Affine3A]) -> Vec<Affine3A> {
    // A glTF skin may be bound in other units and axes than its scene's, so what is outside it is taken there too.
    let into_skin = rig.order.iter().find_map(|&node| match rig.nodes[node].bind? {
        Bind::FromWorld(cells) => Some((shown[node] * Affine3A::from_cols_array(&cells)).inverse()),
        Bind::ToWorld(_) => None,
    });
    let known = |node: usize| match rig.nodes[node].bind {
        Some(Bind::ToWorld(cells)) => Some(Affine3A::from_cols_array(&cells)),
        Some(Bind::FromWorld(cells)) => Some(Affine3A::from_cols_array(&cells).inverse()),
        None if rig.nodes[node].parent.is_none() => into_skin.map(|into_skin| into_skin * shown[node]),
        None => None,
    };
    in_world(rig, |node| rig.nodes[node].local, known)
}

/// Whether both feet point clearly backward, as when a rig is mirrored or its sides were guessed wrong.
fn faces_backward(rig: &Rig, bones: &Matched, frames: &[Affine3A], flesh: &[Option<Vec3>]) -> Option<bool> {
    /// How far a foot's middle must be behind its ankle, as a share of the leg.
    const CLEARLY: f32 = 0.02;
    let forward = upright(bones, frames)?.inverse() * Vec3::Z;
    let points_back = |[thigh, _, foot]: [usize; 3]| {
        let foot = bones[foot]?;
        let ankle = Vec3::from(frames[foot].translation);
        let leg = ankle.distance(frames[bones[thigh]?].translation.into());
        let foot_and_toes = (0..frames.len()).filter(|&node| node == foot || rig.nodes[node].parent == Some(foot));
        let ahead = |node: usize| Some((frames[node].transform_point3(flesh[node]?) - ankle).dot(forward));
        Some(foot_and_toes.filter_map(ahead).sum::<f32>() < -CLEARLY * leg)
    };
    Some(points_back(LEGS[0])? && points_back(LEGS[1])?)
}

/// For each node that the mesh follows, the middle of what follows it, in the node's own space.
fn flesh_centres(rig: &Rig) -> Vec<Option<Vec3>> {
    let mut sums = vec![Vec3::ZERO; rig.nodes.len()];
    let mut weights = vec![0.0; rig.nodes.len()];
    for part in &rig.parts {
        for corner in &part.corners {
            for (joint, weight) in corner.joints.into_iter().zip(corner.weights).filter(|&(_, weight)| weight > 0.0) {
                let RigJoint { node, into_node } = &part.joints[usize::from(joint)];
                sums[*node] += Affine3A::from_cols_array(into_node).transform_point3(corner.position.into()) * weight;
                weights[*node] += weight;
            }
        }
    }
    sums.into_iter().zip(weights).map(|(sum, weight)| (weight > 0.0).then(|| sum / weight)).collect()
}

/// What turns a rig to stand up and face +z. It goes by the nearest axes, so that a stoop or a twist is kept.
fn upright(bones: &Matched, frames: &[Affine3A]) -> Option<Quat> {
    let place = |bone: usize| bones[bone].map(|node| Vec3::from(frames[node].translation));
    let nearest_axis = |to: Vec3| (to * Vec3::AXES[to.abs().max_position()]).try_normalize();
    let right = place(LEGS[0][0])?;
    let left = place(LEGS[1][0])?;
    let up = nearest_axis(place(HEAD)? - right.midpoint(left))?;
    let across = nearest_axis((left - right).reject_from_normalized(up))?;
    Some(Quat::from_rotation_axes(across, up, across.cross(up)).inverse())
}
