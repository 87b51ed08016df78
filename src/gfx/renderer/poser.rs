//! Poses models on the CPU, for the plain shader, which can hold only one transform.

use super::stock::SkinnedVertex;
use crate::gfx::{Color, Joint, Model, SkinPoint, Vertex};
use crate::phys::math::{Vec3, Vec4};

/// Scratch space that is kept between frames.
#[derive(Default)]
pub struct Poser {
    rigid: Vec<Vertex>,
    skinned: Vec<SkinnedVertex>,
}

impl Poser {
    /// As many copies of the model as there are joints for, each where its joints put it.
    pub fn pose_rigid(&mut self, model: &Model, joints: &[Joint]) -> &[Vertex] {
        self.rigid.clear();
        for copy in joints.chunks(model.joints) {
            self.rigid.extend(model.mesh.vertices.iter().map(|vertex| moved(vertex, &copy[usize::from(vertex.joint)])));
        }
        &self.rigid
    }

    pub fn pose_skinned(&mut self, model: &Model, points: &[SkinPoint], joints: &[Joint]) -> &[SkinnedVertex] {
        self.skinned.clear();
        for (vertex, point) in model.mesh.vertices.iter().zip(points) {
            self.skinned.push(SkinnedVertex { vertex: moved(vertex, &blend(point, joints)), point: *point });
        }
        &self.skinned
    }
}

fn blend(point: &SkinPoint, joints: &[Joint]) -> Joint {
    let mut rows = [Vec4::ZERO; 4];
    for (joint, weight) in point.joints.into_iter().zip(point.weights) {
        for (sum, row) in rows.iter_mut().zip(joints[usize::from(joint)].0) {
            *sum += Vec4::from(row) * (f32::from(weight) / 255.0);
        }
    }
    Joint(rows.map(Into::into))
}

fn moved(vertex: &Vertex, joint: &Joint) -> Vertex {
    let [x_row, y_row, z_row, tint] = joint.0.map(Vec4::from);
    let transform = |local: Vec4| Vec3::new(x_row.dot(local), y_row.dot(local), z_row.dot(local));
    let position = transform(Vec3::from(vertex.position).extend(1.0));
    let normal = transform(Vec4::from(vertex.normal.map(f32::from)).with_w(0.0)).normalize_or_zero() * 127.0;
    let color = vertex.color.rgba() * tint * 255.0;
    Vertex {
        position: position.into(),
        normal: [normal.x as i8, normal.y as i8, normal.z as i8, 0],
        color: Color(color.to_array().map(|channel| (channel + 0.5) as u8)),
        ..*vertex
    }
}
