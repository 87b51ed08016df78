//! The humanoid skeleton, and poses that fit anyone who has it.

use crate::phys::math::{Affine3A, FloatExt, Quat, Vec3, vec3};

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
/// The right limb and then the left, each from the body outwards.
pub const LEGS: [[usize; 3]; 2] = [[5, 6, 7], [8, 9, 10]];
pub const ARMS: [[usize; 3]; 2] = [[11, 12, 13], [14, 15, 16]];
pub const BONES: usize = 17;
/// The sign of x on the right and on the left of someone who faces +z.
pub const SIDES: [f32; 2] = [-1.0, 1.0];
/// Each comes before its children, and the hips are their own.
pub const PARENTS: [usize; BONES] = [0, 0, 1, 2, 3, 0, 5, 6, 0, 8, 9, 2, 11, 12, 2, 14, 15];

/// It says nothing of lengths, and so needs no retargeting from one skeleton to another.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// How each bone is turned from standing to attention. Each is in the body's frame, not its parent's.
    pub turns: [Quat; BONES],
    /// How far the lowest part is off the floor, in legs' lengths.
    pub lift: f32,
}

impl Pose {
    pub fn mix(&self, other: &Self, share: f32) -> Self {
        let turns = std::array::from_fn(|bone| self.turns[bone].lerp(other.turns[bone], share));
        Self { turns, lift: self.lift.lerp(other.lift, share) }
    }
}

/// A ball of the body that may touch the floor.
struct FloorContact {
    bone: usize,
    /// In the mesh.
    middle: Vec3,
    radius: f32,
}

pub struct Skeleton {
    /// Where each bone starts in the mesh, which stands on the origin facing +z.
    pivots: [Vec3; BONES],
    /// What brings each bone from how the mesh has it to attention.
    to_attention: [Quat; BONES],
    contacts: [FloorContact; 7],
    leg_length: f32,
}

impl Skeleton {
    /// `girth` is the trunk's radius.
    pub fn new(pivots: [Vec3; BONES], to_attention: [Quat; BONES], height: f32, girth: f32) -> Self {
        let skull = (height - pivots[HEAD].y).max(0.0) / 2.0;
        let sole = |limb: usize, forward: f32| {
            let foot = LEGS[limb][2];
            FloorContact {
                bone: foot,
                middle: vec3(pivots[foot].x, 0.0, pivots[foot].z + forward * height),
                radius: 0.0,
            }
        };
        let contacts = [
            FloorContact { bone: HIPS, middle: pivots[HIPS], radius: girth.min(pivots[HIPS].y) * 0.6 },
            FloorContact { bone: CHEST, middle: pivots[CHEST], radius: girth.min(pivots[CHEST].y) },
            FloorContact { bone: HEAD, middle: pivots[HEAD] + Vec3::Y * skull, radius: skull },
            sole(0, -0.03),
            sole(0, 0.09),
            sole(1, -0.03),
            sole(1, 0.09),
        ];
        Self { pivots, to_attention, contacts, leg_length: pivots[LEGS[0][0]].y }
    }

    /// What moves the mesh round each bone into a pose. Its lowest part rests on the floor, whatever its proportions.
    pub fn frames(&self, pose: &Pose) -> [Affine3A; BONES] {
        let mut frames = [Affine3A::IDENTITY; BONES];
        for (bone, &pivot) in self.pivots.iter().enumerate() {
            let start = frames[PARENTS[bone]].transform_point3a(pivot.into());
            frames[bone] = Affine3A::from_quat(pose.turns[bone] * self.to_attention[bone]);
            frames[bone].translation = start - frames[bone].transform_vector3a(pivot.into());
        }
        let height = |ball: &FloorContact| frames[ball.bone].transform_point3(ball.middle).y - ball.radius;
        let lowest = self.contacts.iter().map(height).fold(f32::MAX, f32::min);
        let rise = pose.lift * self.leg_length - lowest;
        for frame in &mut frames {
            frame.translation.y += rise;
        }
        frames
    }
}
