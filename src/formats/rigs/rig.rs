//! A rigged character and its animations, whichever format they came in.

use super::folder;
use super::limits::{MOST_NODES, MOST_PICTURES, MOST_TRIANGLES, at_most};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Transforms in one take. A long one on a large rig gets fewer frames a second.
const MOST_SAMPLES: usize = 40_000;
const FRAMES_A_SECOND: f32 = 30.0;
/// A longer take is cut short.
const LONGEST_TAKE: f32 = 12.0;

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

/// A node that a part's corners follow.
pub struct RigJoint {
    pub node: usize,
    /// Takes the corners into the node's space.
    pub into_node: Matrix,
}

/// Triangles of one material.
pub struct RigPiece {
    pub corners: Vec<RigCorner>,
    pub triangles: Vec<[u32; 3]>,
    pub joints: Vec<RigJoint>,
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
    pub(super) picture_places: BTreeMap<usize, Option<usize>>,
}

impl Source {
    pub(super) fn bytes(&self) -> Result<Cow<'_, [u8]>, String> {
        match self {
            Self::Embedded(bytes) => Ok(bytes.into()),
            Self::File(path) => folder::read(path).map(Cow::from),
        }
    }
}

impl RigPiece {
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |corner: &RigCorner| {
            corner.position.iter().chain(&corner.weights).all(|value| value.is_finite())
                && corner.joints.iter().all(|&joint| usize::from(joint) < self.joints.len())
        };
        self.corners.iter().all(is_sound)
            && self.triangles.as_flattened().iter().all(|&corner| (corner as usize) < self.corners.len())
    }
}

impl Rig {
    /// Call before reading a part, so that one which is too large is never read.
    pub(super) fn check_room_for(&self, triangles: usize) -> Result<(), String> {
        let total = self.parts.iter().map(|part| part.triangles.len()).fold(triangles, usize::saturating_add);
        at_most(total, MOST_TRIANGLES, "or more triangles")?;
        at_most(self.parts.len() + 1, MOST_NODES, "or more meshes")
    }

    /// `find` is asked only once for each `key`.
    pub(super) fn add_picture(
        &mut self,
        key: usize,
        find: impl FnOnce() -> Result<Option<Source>, String>,
    ) -> Result<Option<usize>, String> {
        if let Some(&place) = self.picture_places.get(&key) {
            return Ok(place);
        }
        let place = find()?.map(|source| self.keep_picture(source));
        at_most(self.pictures.len(), MOST_PICTURES, "or more textures")?;
        self.picture_places.insert(key, place);
        Ok(place)
    }

    /// Returns its place in `pictures`, where it may be already.
    fn keep_picture(&mut self, source: Source) -> usize {
        if let Some(place) = self.pictures.iter().position(|known| *known == source) {
            return place;
        }
        self.pictures.push(source);
        self.pictures.len() - 1
    }

    /// Puts a picture on a rig that lacks one.
    pub fn wear(&mut self, picture: PathBuf) {
        self.pictures = vec![Source::File(picture)];
        self.lacks_picture = false;
        self.lost_picture = None;
        for part in &mut self.parts {
            part.picture = Some(0);
            for corner in &mut part.corners {
                corner.color = [1.0; 3];
            }
        }
    }
}

impl Take {
    /// `pose` gives every node's transform, so many seconds in.
    pub(super) fn sample(name: &str, seconds: f32, nodes: usize, pose: impl Fn(f32) -> Vec<Transform>) -> Self {
        let seconds = if seconds > 0.0 { seconds.min(LONGEST_TAKE) } else { 1.0 / FRAMES_A_SECOND };
        let steps = ((seconds * FRAMES_A_SECOND).round() as usize).min(MOST_SAMPLES / nodes.max(1)).max(1);
        let frames = (0..=steps).map(|step| pose(seconds * step as f32 / steps as f32)).collect();
        Self { name: name.into(), seconds, frames }
    }
}
