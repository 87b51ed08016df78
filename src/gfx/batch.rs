//! Turns a scene into the fewest draw calls for one camera: culling, levels of detail and batching.

use super::camera::Camera;
use super::color::Color;
use super::models::{MAX_JOINTS, Model, ModelId, Models, Section};
use super::scene::{Joint, MOST_ITEMS, Quality, Scene};
use crate::phys::math::{Affine3A, Quat, Vec3, Vec4};
use std::ops::Range;

/// Drawing this many unseen triangles costs less than another call.
const WORTH_A_CALL: usize = 250;

/// The radius on screen, in pixels, under which a thing is not worth drawing.
const SPECK: f32 = 3.5;
/// Only this far beyond the camera's subject are specks left out. Sparks and confetti are as small, and are wanted.
const SPECKS_BEYOND: f32 = 30.0;
/// Nothing that is within this of the subject's distance counts as blocking the view of it.
const SUBJECT_DEPTH: f32 = 0.7;
/// The high preset picks detail as if things were this much larger.
const HIGH_DETAIL: f32 = 2.5;
/// As a share of the far plane's distance.
const SKY_DISTANCE: f32 = 0.98;

/// Metres that a silhouette is brought toward the eye, so that the thing which it stands for does not count as hiding it.
const SILHOUETTE_LEAD: f32 = 0.9;

/// How a call meets what has been drawn already.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Solid,
    SeeThrough,
    /// See-through, and only where it is hidden.
    Behind,
}

pub struct DrawCall<'a> {
    pub model: ModelId,
    pub triangles: Range<usize>,
    pub joints: &'a [Joint],
    pub layer: Layer,
}

/// The order of drawing. The sky follows what hides it, so that few of its pixels are shaded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DrawOrder {
    Skinned,
    Things,
    Scenery,
    SeeThrough,
}

impl DrawOrder {
    fn of(model: &Model) -> Self {
        if model.see_through {
            Self::SeeThrough
        } else if !model.sections.is_empty() {
            Self::Scenery
        } else if model.skin.is_some() {
            Self::Skinned
        } else {
            Self::Things
        }
    }
}

#[derive(Clone, Copy)]
struct VisibleItem {
    order: DrawOrder,
    model: ModelId,
    first_joint: u32,
}

impl VisibleItem {
    /// One number compares faster than three.
    fn sort_key(&self) -> u64 {
        (self.order as u64) << 48 | u64::from(self.model.0) << 32 | u64::from(self.first_joint)
    }
}

/// Scratch space that is kept between frames.
#[derive(Default)]
pub struct Batcher {
    visible: Vec<VisibleItem>,
    joints: Vec<Joint>,
}

impl Batcher {
    pub fn plan(&mut self, scene: &Scene, camera: &Camera, mut draw: impl FnMut(DrawCall)) {
        let planes = camera.planes();
        self.cull(scene, camera, &planes);
        let solid = self.visible.partition_point(|item| item.order < DrawOrder::SeeThrough);
        self.emit(scene, &planes, 0..solid, &mut draw);
        if let Some(model) = scene.sky {
            let size = Vec3::splat(Camera::FAR * SKY_DISTANCE);
            let joint =
                Joint::new(Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, camera.eye), Color::WHITE);
            let triangles = 0..scene.models.get(model).mesh.triangles.len();
            draw(DrawCall { model, triangles, joints: &[joint], layer: Layer::Solid });
        }
        self.emit(scene, &planes, solid..self.visible.len(), &mut draw);
        self.emit_silhouettes(scene, camera, &mut draw);
    }

    fn emit_silhouettes(&mut self, scene: &Scene, camera: &Camera, draw: &mut impl FnMut(DrawCall)) {
        let Some(id) = scene.silhouette else { return };
        let model = scene.models.get(id);
        let own = scene.silhouettes.iter().filter(|silhouette| silhouette.viewport == camera.viewport);
        self.joints.clear();
        for silhouette in own.take(model.copies) {
            // Shrunk as it is brought nearer, it covers the same pixels.
            let scale = (1.0 - SILHOUETTE_LEAD / silhouette.centre.distance(camera.eye)).max(0.0);
            let centre = camera.eye.lerp(silhouette.centre, scale);
            let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, centre);
            self.joints.push(Joint::new(frame, silhouette.tint));
        }
        if !self.joints.is_empty() {
            let triangles = 0..model.mesh.triangles.len() * self.joints.len();
            draw(DrawCall { model: id, triangles, joints: &self.joints, layer: Layer::Behind });
        }
    }

    fn cull(&mut self, scene: &Scene, camera: &Camera, planes: &[Vec4; 4]) {
        let magnification = camera.magnification * if scene.quality == Quality::High { HIGH_DETAIL } else { 1.0 };
        let far = camera.focus + SPECKS_BEYOND;
        self.visible.clear();
        self.visible.reserve(MOST_ITEMS);
        self.joints.reserve(MAX_JOINTS);
        for item in scene.items.iter().filter(|item| in_view(planes, item.centre, item.radius)) {
            let distance = item.centre.distance(camera.eye);
            let blocks_view = distance < scene.models.get(item.model).hidden_within.min(camera.focus - SUBJECT_DEPTH);
            let is_speck = distance > far && item.radius * magnification < SPECK * distance;
            let is_cut_away = item.centre.y > camera.ceiling && scene.models.get(item.model).sections.is_empty();
            if blocks_view || is_speck || is_cut_away {
                continue;
            }
            let id = level_of_detail(&scene.models, item.model, magnification, distance);
            let model = scene.models.get(id);
            if !model.mesh.triangles.is_empty() {
                self.visible.push(VisibleItem {
                    order: DrawOrder::of(model),
                    model: id,
                    first_joint: item.first_joint as u32,
                });
            }
        }
        self.visible.sort_unstable_by_key(VisibleItem::sort_key);
    }

    fn emit(&mut self, scene: &Scene, planes: &[Vec4; 4], items: Range<usize>, draw: &mut impl FnMut(DrawCall)) {
        for run in self.visible[items].chunk_by(|a, b| a.model == b.model) {
            let id = run[0].model;
            let model = scene.models.get(id);
            for batch in run.chunks(model.copies) {
                self.joints.clear();
                for item in batch {
                    self.joints.extend_from_slice(&scene.joints[item.first_joint as usize..][..model.joints]);
                }
                let layer = if model.see_through { Layer::SeeThrough } else { Layer::Solid };
                let call = |triangles| DrawCall { model: id, triangles, joints: &self.joints, layer };
                if model.sections.is_empty() {
                    draw(call(0..model.mesh.triangles.len() * batch.len()));
                } else {
                    for triangles in runs_in_view(&model.sections, planes) {
                        draw(call(triangles));
                    }
                }
            }
        }
    }
}

/// The coarsest of a model's stand-ins that will do at this distance.
fn level_of_detail(models: &Models, mut id: ModelId, magnification: f32, distance: f32) -> ModelId {
    while let Some(coarser) = &models.get(id).coarser
        && magnification < coarser.below_pixels_a_metre * distance
    {
        id = coarser.model;
    }
    id
}

fn in_view(planes: &[Vec4; 4], centre: Vec3, radius: f32) -> bool {
    planes.iter().all(|plane| plane.truncate().dot(centre) + plane.w > -radius)
}

fn runs_in_view(sections: &[Section], planes: &[Vec4; 4]) -> impl Iterator<Item = Range<usize>> {
    let mut seen = sections.iter().filter(|section| in_view(planes, section.centre, section.radius)).peekable();
    std::iter::from_fn(move || {
        let mut run = seen.next()?.triangles.clone();
        while let Some(next) = seen.next_if(|next| next.triangles.start - run.end < WORTH_A_CALL) {
            run.end = next.triangles.end;
        }
        Some(run)
    })
}
