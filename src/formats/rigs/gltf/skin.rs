//! The joints that a glTF mesh is bound to.

use super::accessor::Buffers;
use crate::formats::rigs::limits::MOST_NODES;
use crate::formats::rigs::rig::{Matrix, RigJoint};
use gltf::json::Skin;

pub(super) const IDENTITY: Matrix = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];

/// None if the skin is damaged.
pub(super) fn joints(buffers: &Buffers, skin: &Skin) -> Option<Vec<RigJoint>> {
    let affine = |cells: [f32; 16]| std::array::from_fn(|cell| cells[cell / 3 * 4 + cell % 3]);
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) if buffers.count(accessor)? > MOST_NODES => return None,
        Some(accessor) => buffers.read(accessor)?.into_iter().map(affine).collect(),
        None => vec![IDENTITY; buffers.root.nodes.len()],
    };
    let mut joints = Vec::new();
    for (place, node) in skin.joints.iter().enumerate() {
        if node.value() >= buffers.root.nodes.len() {
            return None;
        }
        joints.push(RigJoint { node: node.value(), into_node: *matrices.get(place)? });
    }
    Some(joints)
}
