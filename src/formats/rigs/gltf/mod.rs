//! glTF, GLB and VRM. It works on the gltf crate's raw document, so that every index is looked up and none is trusted.

mod accessor;
mod animation;
mod document;
mod material;
mod mesh;
mod uri;
mod vrm;

use super::folder::Home;
use super::{Bind, LARGEST_FILE, MOST_NODES, MOST_TAKES, Matrix, Rig, RigNode, Transform, at_most, damaged};
use accessor::Buffers;
use gltf::json::{self, Root};

const IDENTITY: Matrix = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];

pub(super) fn parse(bytes: &[u8], home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let (root, mut blob) = document::unpack(bytes)?;
    at_most(root.nodes.len(), MOST_NODES, "bones and other nodes")?;
    at_most(root.buffers.len(), MOST_NODES, "buffers")?;
    let mut buffers = Buffers { root: &root, bytes: Vec::new() };
    let mut total = 0;
    for buffer in &root.buffers {
        let bytes = match &buffer.uri {
            Some(address) => uri::resolve(address, home)?.bytes()?.into_owned(),
            None => std::mem::take(&mut blob),
        };
        total += bytes.len();
        at_most(total, LARGEST_FILE as usize, "or more bytes of buffers")?;
        buffers.bytes.push(bytes);
    }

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

/// Whether a node is in the scene that the file opens with. Other scenes hold spare outfits and levels of detail.
fn is_on_show(root: &Root, nodes: &[RigNode], node: usize) -> bool {
    let scene = root.scenes.get(root.scene.map_or(0, |scene| scene.value())).filter(|scene| !scene.nodes.is_empty());
    // A damaged file's nodes may be their own ancestors.
    let mut lineage = std::iter::successors(Some(node), |&node| nodes[node].parent).take(nodes.len());
    scene.is_none_or(|scene| lineage.any(|above| scene.nodes.iter().any(|top| top.value() == above)))
}

fn nodes(buffers: &Buffers) -> Option<Vec<RigNode>> {
    let root = buffers.root;
    let node = |node: &json::Node| {
        let (translation, rotation, scale) = match node.matrix {
            Some(cells) => {
                let matrix = std::array::from_fn(|column| std::array::from_fn(|row| cells[column * 4 + row]));
                gltf::scene::Transform::Matrix { matrix }.decomposed()
            }
            None => (
                node.translation.unwrap_or_default(),
                node.rotation.unwrap_or_default().0,
                node.scale.unwrap_or([1.0; 3]),
            ),
        };
        let local = Transform { translation, rotation, scale };
        RigNode {
            name: node.name.clone().unwrap_or_default(),
            parent: None,
            local,
            bind: None,
            has_mesh: node.mesh.is_some(),
        }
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
    for (node, matrix) in fullest.map_or(Some(Vec::new()), |skin| joints(buffers, skin))? {
        nodes[node].bind = Some(Bind::FromWorld(matrix));
    }
    Some(nodes)
}

fn joints(buffers: &Buffers, skin: &json::Skin) -> Option<Vec<(usize, Matrix)>> {
    let affine = |cells: [f32; 16]| std::array::from_fn(|cell| cells[cell / 3 * 4 + cell % 3]);
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) if buffers.count(accessor)? > MOST_NODES => return None,
        Some(accessor) => buffers.read(accessor)?.into_iter().map(affine).collect(),
        None => vec![IDENTITY; buffers.root.nodes.len()],
    };
    let joint = |(place, &node): (usize, &json::Index<_>)| {
        buffers.root.get(node).and(Some((node.value(), *matrices.get(place)?)))
    };
    skin.joints.iter().enumerate().map(joint).collect()
}
