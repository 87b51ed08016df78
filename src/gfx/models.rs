//! The meshes that a scene may draw, with what culling and batching need to know of each.

use super::mesh::Mesh;
use super::skin::Skin;
use crate::phys::math::{TAU, Vec3, flat, yaw_of};
use std::ops::Range;
use std::rc::Rc;

/// Transforms in one draw call: four vectors each, within the 128 that OpenGL ES 2.0 promises.
pub const MAX_JOINTS: usize = 28;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelId(pub(super) u16);

/// A run of a scenery mesh's triangles that is culled as one.
pub(super) struct Section {
    pub triangles: Range<usize>,
    pub centre: Vec3,
    pub radius: f32,
}

/// What is drawn in a model's place from far off. It takes as many of the joints as it has.
pub(super) struct StandIn {
    pub model: ModelId,
    pub below_pixels_a_metre: f32,
}

/// Where a triangle of scenery is, in the order that sections are stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SceneryRegion {
    /// Of the play area, along z.
    Slice(i32),
    /// Of the horizon.
    Sector(i32),
}

impl SceneryRegion {
    fn of(corners: [Vec3; 3]) -> Self {
        const PLAY_AREA: f32 = 20.0;
        const SECTORS: f32 = 12.0;
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let distant = middle.x.abs() > PLAY_AREA || middle.y.abs() > PLAY_AREA || middle.z < -PLAY_AREA;
        if distant {
            Self::Sector((yaw_of(flat(middle)) / TAU * SECTORS).floor() as i32)
        } else {
            Self::Slice((middle.z / PLAY_AREA).floor() as i32)
        }
    }
}

pub struct Model {
    pub(super) mesh: Mesh,
    pub(super) joints: usize,
    /// The mesh is stored this many times over, each copy on its own joints, so one call draws that many.
    pub(super) copies: usize,
    pub(super) radius: f32,
    pub(super) see_through: bool,
    pub(super) coarser: Option<StandIn>,
    pub(super) hidden_within: f32,
    pub(super) sections: Vec<Section>,
    pub(super) skin: Option<Rc<Skin>>,
}

impl Model {
    pub fn new(mesh: Mesh) -> Self {
        let joints = mesh.vertices.iter().map(|vertex| vertex.joint as usize + 1).max().unwrap_or(1);
        assert!(joints <= MAX_JOINTS, "a model has at most {MAX_JOINTS} joints");
        let radius = mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max);
        Self {
            mesh,
            joints,
            copies: 1,
            radius,
            see_through: false,
            coarser: None,
            hidden_within: 0.0,
            sections: vec![],
            skin: None,
        }
    }

    /// Something that never moves and may be far larger than the view. Its triangles are sorted into slices of the
    /// play area along z, then sectors of the horizon, so that a camera sees a few unbroken runs of them.
    pub fn scenery(mut mesh: Mesh) -> Self {
        let mut sorted: Vec<_> =
            mesh.triangles.iter().map(|&triangle| (SceneryRegion::of(mesh.corners(triangle)), triangle)).collect();
        sorted.sort_by_key(|&(region, _)| region);
        let mut sections: Vec<Section> = Vec::new();
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            let corners = run.iter().flat_map(|&(_, triangle)| mesh.corners(triangle));
            let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
            let start = sections.last().map_or(0, |section| section.triangles.end);
            let centre = low.midpoint(high);
            let radius = low.distance(high) / 2.0;
            sections.push(Section { triangles: start..start + run.len(), centre, radius });
        }
        mesh.triangles = sorted.into_iter().map(|(_, triangle)| triangle).collect();
        Self { sections, ..Self::new(mesh) }
    }

    /// A textured mesh whose vertices each follow several joints.
    pub fn skinned(mesh: Mesh, skin: Rc<Skin>) -> Self {
        assert_eq!(skin.points.len(), mesh.vertices.len(), "a skin has a point for each vertex");
        let joints = skin.points.iter().flat_map(|point| point.joints).max().map_or(1, |last| last as usize + 1);
        Self { joints, skin: Some(skin), ..Self::new(mesh) }
    }

    /// For things that come in crowds.
    pub fn batched(mut self) -> Self {
        self.copies = (MAX_JOINTS / self.joints).min(usize::from(u16::MAX) / self.mesh.vertices.len().max(1));
        self
    }

    /// Blended over the solid models, in the order the models were added.
    pub fn see_through(mut self) -> Self {
        self.see_through = true;
        self
    }

    /// `model` stands in once a metre covers fewer pixels than this.
    pub fn coarser(mut self, pixels_a_metre: f32, model: ModelId) -> Self {
        self.coarser = Some(StandIn { model, below_pixels_a_metre: pixels_a_metre });
        self
    }

    /// Left out when it is this close to the camera, where it would only block the view.
    pub fn hidden_within(mut self, distance: f32) -> Self {
        self.hidden_within = distance;
        self
    }
}

/// Models are added, swapped for others, or all dropped together.
#[derive(Default)]
pub struct Models {
    pub(super) list: Vec<Model>,
    /// Tells the renderer when something that it uploaded may be stale.
    pub(super) edits: u32,
    /// For each model, the edit that put it there.
    pub(super) placed_by: Vec<u32>,
}

impl Models {
    pub fn add(&mut self, model: Model) -> ModelId {
        self.edits += 1;
        self.list.push(model);
        self.placed_by.push(self.edits);
        ModelId(self.list.len() as u16 - 1)
    }

    pub fn replace(&mut self, id: ModelId, model: Model) {
        self.edits += 1;
        self.list[id.0 as usize] = model;
        self.placed_by[id.0 as usize] = self.edits;
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.placed_by.clear();
        self.edits += 1;
    }

    pub(super) fn get(&self, id: ModelId) -> &Model {
        &self.list[id.0 as usize]
    }
}
