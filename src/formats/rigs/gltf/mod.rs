//! glTF, GLB and VRM. It works on the gltf crate's raw document, so that every index is looked up and none is trusted.

mod accessor;
mod animation;
mod document;
mod material;
mod mesh;
mod skin;
mod uri;
mod vrm;

use super::folder::Home;
use super::limits::{LARGEST_FILE, MOST_NODES, MOST_TAKES, at_most, damaged};
use super::rig::{Bind, Rig, RigNode, Transform};
use accessor::Buffers;
use gltf::json::{self, Root};

pub(super) fn parse(bytes: &[u8], home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let (root, glb_buffer) = document::unpack(bytes)?;
    at_most(root.nodes.len(), MOST_NODES, "bones and other nodes")?;
    let buffers = read_buffers(&root, glb_buffer, home)?;

    let mut rig = Rig { nodes: nodes(&buffers).ok_or_else(|| damaged("skeleton"))?, ..Rig::default() };
    vrm::name_bones(&root, &mut rig.nodes);
    for (index, node) in root.nodes.iter().enumerate() {
        let Some(mesh) = node.mesh.filter(|_| is_on_show(&root, &rig.nodes, index)) else { continue };
        for primitive in &root.get(mesh).ok_or_else(|| damaged("mesh"))?.primitives {
            mesh::add(&mut rig, &buffers, index, primitive, home)?;
        }
    }
    let named = root.animations.iter().map(|animation| (animation.name.as_deref().unwrap_or_default(), animation));
    for (name, animation) in named.filter(|(name, _)| wanted(name)).take(MOST_TAKES) {
        let take = animation::take(&buffers, name, animation, &rig.nodes);
        rig.takes.push(take.ok_or_else(|| damaged(&format!("animation {name:?}")))?);
    }
    Ok(rig)
}

fn read_buffers<'a>(root: &'a Root, mut glb_buffer: Vec<u8>, home: &Home) -> Result<Buffers<'a>, String> {
    at_most(root.buffers.len(), MOST_NODES, "buffers")?;
    let mut buffers = Buffers { root, bytes: Vec::new() };
    let mut total = 0;
    for buffer in &root.buffers {
        let bytes = match &buffer.uri {
            Some(address) => uri::resolve(address, home)?.bytes()?.into_owned(),
            None => std::mem::take(&mut glb_buffer),
        };
        total += bytes.len();
        at_most(total, LARGEST_FILE as usize, "or more bytes of buffers")?;
        buffers.bytes.push(bytes);
    }
    Ok(buffers)
}

/// Whether a node is in the scene that the file opens with. Other scenes hold spare outfits and levels of detail.
fn is_on_show(root: &Root, nodes: &[RigNode], node: usize) -> bool {
    let scene = root.scenes.get(root.scene.map_or(0, |scene| scene.value())).filter(|scene| !scene.nodes.is_empty());
    // A damaged file's nodes may be their own ancestors.
    let mut lineage = std::iter::successors(Some(node), |&node| nodes[node].parent).take(nodes.len());
    scene.is_none_or(|scene| lineage.any(|above| scene.nodes.iter().any(|top| top.value() == above)))
}

fn local_transform(node: &json::Node) -> Transform {
    let Some(cells) = node.matrix else {
        return Transform {
            translation: node.translation.unwrap_or_default(),
            rotation: node.rotation.unwrap_or_default().0,
            scale: node.scale.unwrap_or([1.0; 3]),
        };
    };
    let matrix = std::array::from_fn(|column| std::array::from_fn(|row| cells[column * 4 + row]));
    let (translation, rotation, scale) = gltf::scene::Transform::Matrix { matrix }.decomposed();
    Transform { translation, rotation, scale }
}

fn nodes(buffers: &Buffers) -> Option<Vec<RigNode>> {
    let root = buffers.root;
    let node = |node: &json::Node| RigNode {
        name: node.name.clone().unwrap_or_default(),
        parent: None,
        local: local_transform(node),
        bind: None,
        has_mesh: node.mesh.is_some(),
    };
    let mut nodes: Vec<_> = root.nodes.iter().map(node).collect();
    for (parent, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            nodes.get_mut(child.value())?.parent = Some(parent);
        }
    }
    // Each skin may be bound in a space of its own, so only one can say how the bones stood.
    let fullest =
        root.skins.iter().filter(|skin| skin.inverse_bind_matrices.is_some()).max_by_key(|skin| skin.joints.len());
    if let Some(fullest) = fullest {
        for joint in skin::joints(buffers, fullest)? {
            nodes[joint.node].bind = Some(Bind::FromWorld(joint.into_node));
        }
    }
    Some(nodes)
}
