//! Reading rigged characters and their animations from glTF and FBX files, as plain data whose indices are all sound.

mod fbx;
pub mod folder;
mod gltf;
pub mod picture;

use crate::platform::listing::has_extension;
use folder::Home;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const LARGEST_FILE: u64 = 64 << 20;
const MOST_TRIANGLES: usize = 100_000;
/// Bones and every other kind of node.
const MOST_NODES: usize = 1_000;
const MOST_PICTURES: usize = 63;
const MOST_TAKES: usize = 96;
/// Transforms in one take. A long one on a large rig gets fewer frames a second.
const MOST_SAMPLES: usize = 40_000;
const FRAMES_A_SECOND: f32 = 30.0;
/// A longer take is cut short.
const LONGEST_TAKE: f32 = 12.0;
const EXPORT_AGAIN: &str = "Export it again";

/// Four columns of three.
pub type Matrix = [f32; 12];

#[derive(Clone, Copy)]
pub struct Transform {
    pub translation: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

pub struct RigNode {
    pub name: String,
    pub parent: Option<usize>,
    pub local: Transform,
    pub bind: Option<Bind>,
    pub has_mesh: bool,
}

/// Where a bone was when the mesh was bound to it. The two formats store opposite ways of saying so.
#[derive(Clone, Copy)]
pub enum Bind {
    ToWorld(Matrix),
    FromWorld(Matrix),
}

#[derive(Clone, Copy)]
pub struct RigCorner {
    pub position: [f32; 3],
    /// Zero if the file has none.
    pub normal: [f32; 3],
    /// Across and down the picture.
    pub uv: [f32; 2],
    /// In linear light.
    pub color: [f32; 3],
    /// Places in its part's joints.
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

/// Triangles of one material.
pub struct RigPiece {
    pub corners: Vec<RigCorner>,
    pub triangles: Vec<[u32; 3]>,
    /// A node, and what takes the corners into its space.
    pub joints: Vec<(usize, Matrix)>,
    /// False for a part that only rides on one node, such as a helmet.
    pub skinned: bool,
    pub picture: Option<usize>,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether it is unseen where its picture is transparent.
    pub is_cut_out: bool,
}

/// What lies beyond a picture's edge.
#[derive(Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// Where a picture or a buffer is.
#[derive(PartialEq)]
pub enum Source {
    Embedded(Vec<u8>),
    File(PathBuf),
}

/// One animation.
pub struct Take {
    pub name: String,
    pub seconds: f32,
    /// Two or more, evenly spaced, each with every node's local transform.
    pub frames: Vec<Vec<Transform>>,
}

#[derive(Default)]
pub struct Rig {
    pub nodes: Vec<RigNode>,
    /// Every node, each after its parent.
    pub order: Vec<usize>,
    pub parts: Vec<RigPiece>,
    pub pictures: Vec<Source>,
    pub takes: Vec<Take>,
    /// Whether it is laid out for one picture that the file does not supply.
    pub lacks_picture: bool,
    /// The name of a picture that it asks for and that is nowhere to be found.
    pub lost_picture: Option<String>,
    /// The place in `pictures` of each of the file's own, since many parts may share one.
    picture_places: BTreeMap<usize, Option<usize>>,
}

/// Reads a file, with the takes whose names are `wanted`. The error is the cause, for the player to read.
pub fn read(path: &Path, home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let parse = if has_extension(path, &["fbx"]) { fbx::parse } else { gltf::parse };
    let mut rig = parse(&folder::read(path)?, home, wanted)?;
    rig.order = parents_first(&rig.nodes)?;
    rig.parts.retain(|part| !part.triangles.is_empty());
    rig.parts.iter().all(RigPiece::is_sound).then_some(rig).ok_or_else(|| damaged("mesh"))
}

/// The cause and the remedy, when some `piece` of a file makes no sense.
pub fn damaged(piece: &str) -> String {
    format!("its {piece} is damaged. {EXPORT_AGAIN}")
}

fn at_most(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count > limit {
        Err(format!("it has {count} {things}, and the limit is {limit}. Export a simpler one"))
    } else {
        Ok(())
    }
}

fn parents_first(nodes: &[RigNode]) -> Result<Vec<usize>, String> {
    let children = |parent: Option<usize>| (0..nodes.len()).filter(move |&node| nodes[node].parent == parent);
    let (mut order, mut next): (Vec<_>, _) = (children(None).collect(), 0);
    while let Some(&parent) = order.get(next) {
        order.extend(children(Some(parent)));
        next += 1;
    }
    (order.len() == nodes.len()).then_some(order).ok_or(format!("its bones are their own ancestors. {EXPORT_AGAIN}"))
}

impl Source {
    fn bytes(&self) -> Result<Cow<'_, [u8]>, String> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.into()),
            Self::File(path) => folder::read(path).map(Cow::from),
        }
    }
}

impl RigPiece {
    fn is_sound(&self) -> bool {
        let is_sound = |corner: &RigCorner| {
            corner.position.iter().chain(&corner.weights).all(|value| value.is_finite())
                && corner.joints.iter().all(|&joint| usize::from(joint) < self.joints.len())
        };
        self.corners.iter().all(is_sound)
            && self.triangles.as_flattened().iter().all(|&corner| (corner as usize) < self.corners.len())
    }
}

impl Rig {
    /// Checks that there is room for more, before it is read.
    fn admit(&self, triangles: usize) -> Result<(), String> {
        let total = self.parts.iter().map(|part| part.triangles.len()).fold(triangles, usize::saturating_add);
        at_most(total, MOST_TRIANGLES, "or more triangles")?;
        at_most(self.parts.len() + 1, MOST_NODES, "or more meshes")
    }

    /// `find` is asked only once for each `key`.
    fn add_picture(
        &mut self,
        key: usize,
        find: impl FnOnce() -> Result<Option<Source>, String>,
    ) -> Result<Option<usize>, String> {
        if !self.picture_places.contains_key(&key) {
            let place = find()?.map(|source| {
                self.pictures.iter().position(|known| *known == source).unwrap_or_else(|| {
                    self.pictures.push(source);
                    self.pictures.len() - 1
                })
            });
            at_most(self.pictures.len(), MOST_PICTURES, "or more textures")?;
            self.picture_places.insert(key, place);
        }
        Ok(self.picture_places[&key])
    }

    /// Puts a picture on a rig that lacks one.
    pub fn wear(&mut self, picture: PathBuf) {
        self.pictures = vec![Source::File(picture)];
        self.lacks_picture = false;
        self.lost_picture = None;
        for part in &mut self.parts {
            part.picture = Some(0);
            part.corners.iter_mut().for_each(|corner| corner.color = [1.0; 3]);
        }
    }
}

impl Take {
    /// `pose` gives every node's transform, so many seconds in.
    fn sample(name: &str, seconds: f32, nodes: usize, pose: impl Fn(f32) -> Vec<Transform>) -> Self {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_TAKE) } else { 1.0 / FRAMES_A_SECOND };
        let steps = ((seconds * FRAMES_A_SECOND).round() as usize).min(MOST_SAMPLES / nodes.max(1)).max(1);
        let frames = (0..=steps).map(|step| pose(seconds * step as f32 / steps as f32)).collect();
        Self { name: name.into(), seconds, frames }
    }
}
