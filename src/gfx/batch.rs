//! Turns a scene into the fewest draw calls for one camera: culling, levels of detail and batching.

use super::camera::Camera;
use super::color::Color;
use super::models::{ModelId, Section};
use super::scene::{Joint, Quality, Scene};
use crate::phys::math::{Affine3A, Quat, Vec3, Vec4};
use std::ops::Range;

/// Drawing this many unseen triangles costs less than another call.
const WORTH_A_CALL: usize = 250;

/// The radius on screen, in pixels, under which a thing is not worth drawing.
const SPECK: f32 = 3.5;

pub struct DrawCall<'a> {
    pub model: ModelId,
    pub triangles: Range<usize>,
    pub joints: &'a [Joint],
    pub see_through: bool,
}

/// The order of drawing. The sky follows what hides it, so that few of its pixels are shaded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DrawOrder {
    Skinned,
    Things,
    Scenery,
    SeeThrough,
}

/// Scratch space that is kept between frames.
#[derive(Default)]
pub struct Batcher {
    visible: Vec<(DrawOrder, ModelId, u32)>,
    joints: Vec<Joint>,
}

impl Batcher {
    pub fn plan(&mut self, scene: &Scene, camera: &Camera, mut draw: impl FnMut(DrawCall)) {
        let planes = camera.planes();
        self.cull(scene, camera, &planes);
        let solid = self.visible.partition_point(|&(pass, ..)| pass < DrawOrder::SeeThrough);
        self.emit(scene, &planes, 0..solid, &mut draw);
        if let Some(model) = scene.sky {
            let size = Vec3::splat(Camera::FAR * 0.98);
            let joint =
                Joint::new(Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, camera.eye), Color::WHITE);
            let triangles = 0..scene.models.get(model).mesh.triangles.len();
            draw(DrawCall { model, triangles, joints: &[joint], see_through: false });
        }
        self.emit(scene, &planes, solid..self.visible.len(), &mut draw);
    }

    fn cull(&mut self, scene: &Scene, camera: &Camera, planes: &[Vec4; 4]) {
        let magnification = camera.magnification * if scene.quality == Quality::High { 2.5 } else { 1.0 };
        // Sparks and confetti are that small close by, and are still wanted.
        let far = camera.focus + 30.0;
        self.visible.clear();
        self.visible.reserve(super::scene::MOST_ITEMS);
        self.joints.reserve(super::MAX_JOINTS);
        for item in scene.items.iter().filter(|item| in_view(planes, item.centre, item.radius)) {
            let distance = item.centre.distance(camera.eye);
            let mut id = item.model;
            let mut model = scene.models.get(item.model);
            if distance < model.hidden_within.min(camera.focus - 0.7)
                || distance > far && item.radius * magnification < SPECK * distance
            {
                continue;
            }
            while let Some((_, coarser)) = model.coarser.filter(|&(pixels, _)| magnification < pixels * distance) {
                id = coarser;
                model = scene.models.get(coarser);
            }
            let pass = match (model.see_through, model.sections.is_empty()) {
                (true, _) => DrawOrder::SeeThrough,
                (false, true) if model.skin.is_some() => DrawOrder::Skinned,
                (false, true) => DrawOrder::Things,
                (false, false) => DrawOrder::Scenery,
            };
            if !model.mesh.triangles.is_empty() {
                self.visible.push((pass, id, item.first_joint as u32));
            }
        }
        // One number compares faster than three.
        self.visible.sort_unstable_by_key(|&(pass, model, first)| {
            (pass as u64) << 48 | u64::from(model.0) << 32 | u64::from(first)
        });
    }

    fn emit(&mut self, scene: &Scene, planes: &[Vec4; 4], items: Range<usize>, draw: &mut impl FnMut(DrawCall)) {
        for run in self.visible[items].chunk_by(|a, b| a.1 == b.1) {
            let id = run[0].1;
            let model = scene.models.get(run[0].1);
            for batch in run.chunks(model.copies) {
                self.joints.clear();
                for &(.., first) in batch {
                    self.joints.extend_from_slice(&scene.joints[first as usize..][..model.joints]);
                }
                let call = |triangles| {
                    draw(DrawCall { model: id, triangles, joints: &self.joints, see_through: model.see_through })
                };
                if model.sections.is_empty() {
                    Some(0..model.mesh.triangles.len() * batch.len()).into_iter().for_each(call);
                } else {
                    runs_in_view(&model.sections, planes).for_each(call);
                }
            }
        }
    }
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
