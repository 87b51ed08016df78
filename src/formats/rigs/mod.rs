//! Reading rigged characters and their animations from glTF and FBX files, as plain data whose indices are all sound.

mod fbx;
pub mod folder;
mod gltf;
mod limits;
pub mod picture;
mod rig;

pub use limits::{LARGEST_FILE, damaged};
pub use rig::{Bind, Matrix, Rig, RigCorner, RigJoint, RigNode, RigPiece, Source, Take, Transform, Wrap};

use crate::platform::listing::has_extension;
use folder::Home;
use limits::EXPORT_AGAIN;
use std::path::Path;

/// Reads a file, with the takes whose names are `wanted`. The error is the cause, for the player to read.
pub fn read(path: &Path, home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let parse = if has_extension(path, &["fbx"]) { fbx::parse } else { gltf::parse };
    let mut rig = parse(&folder::read(path)?, home, wanted)?;
    rig.order = parents_first(&rig.nodes)?;
    rig.parts.retain(|part| !part.triangles.is_empty());
    if !rig.parts.iter().all(RigPiece::is_sound) {
        return Err(damaged("mesh"));
    }
    Ok(rig)
}

fn parents_first(nodes: &[RigNode]) -> Result<Vec<usize>, String> {
    let children = |parent: Option<usize>| (0..nodes.len()).filter(move |&node| nodes[node].parent == parent);
    let mut order: Vec<_> = children(None).collect();
    let mut next = 0;
    while let Some(&parent) = order.get(next) {
        order.extend(children(Some(parent)));
        next += 1;
    }
    if order.len() != nodes.len() {
        return Err(format!("its bones are their own ancestors. {EXPORT_AGAIN}"));
    }
    Ok(order)
}
