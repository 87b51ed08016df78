//! VRM, which is glTF with a list of which node is which bone.

use crate::formats::rigs::rig::RigNode;
use gltf::json::{Root, Value};

/// Gives the bones their names in VRM, such as `leftUpperArm`, and takes every other node's away.
pub(super) fn name_bones(root: &Root, nodes: &mut [RigNode]) {
    let extension = |name: &str| root.extensions.as_ref().and_then(|all| all.others.get(name)).unwrap_or(&Value::Null);
    // VRM 1.0 keeps them by name, and 0.x in a list.
    let by_name = extension("VRMC_vrm")["humanoid"]["humanBones"].as_object().into_iter().flatten();
    let listed = extension("VRM")["humanoid"]["humanBones"].as_array().into_iter().flatten();
    let mut bones: Vec<_> = by_name.map(|(name, bone)| (name.as_str(), bone)).collect();
    bones.extend(listed.filter_map(|bone| Some((bone["bone"].as_str()?, bone))));
    if bones.is_empty() {
        return;
    }
    for node in nodes.iter_mut() {
        node.name.clear();
    }
    for (name, bone) in bones {
        if let Some(node) = bone["node"].as_u64().and_then(|node| nodes.get_mut(usize::try_from(node).ok()?)) {
            node.name = name.into();
        }
    }
}
