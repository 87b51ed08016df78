//! What one frame shows: listed once, and drawn through every camera.

use super::camera::{Camera, Rect};
use super::color::Color;
use super::models::{MAX_JOINTS, ModelId, Models};
use crate::phys::math::{Affine3A, Quat, Vec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Quality {
    /// Light by vertex, and coarse meshes early.
    #[default]
    Low,
    /// Light by pixel, sun shadows, multisampling and dense meshes.
    High,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    pub toward_sun: Vec3,
    pub sun: Vec3,
    /// The ambient light from above and from below.
    pub sky: Vec3,
    pub ground: Vec3,
    pub fog: Vec3,
    /// Where the fog hides everything.
    pub visibility: f32,
}

/// A transform and a tint, laid out as the shader reads them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joint(pub [[f32; 4]; 4]);

impl Joint {
    pub fn new(frame: Affine3A, tint: Color) -> Self {
        let [x, y, z, at] = frame.to_cols_array_2d();
        let row = |row: usize| [x[row], y[row], z[row], at[row]];
        Self([row(0), row(1), row(2), tint.rgba().into()])
    }
}

pub(super) const MOST_ITEMS: usize = 2048;

pub(super) struct Item {
    pub model: ModelId,
    pub first_joint: usize,
    pub centre: Vec3,
    pub radius: f32,
}

pub(super) struct Silhouette {
    /// Of the one camera that shows it.
    pub viewport: Rect,
    pub centre: Vec3,
    pub tint: Color,
}

#[derive(Default)]
pub struct Scene {
    pub models: Models,
    pub quality: Quality,
    pub light: Light,
    pub cameras: Vec<Camera>,
    /// A unit ball, seen from inside, that follows each camera.
    pub sky: Option<ModelId>,
    /// What `show_through` draws: something convex, of one joint.
    pub silhouette: Option<ModelId>,
    pub(super) silhouettes: Vec<Silhouette>,
    pub(super) items: Vec<Item>,
    pub(super) joints: Vec<Joint>,
}

impl Scene {
    pub fn begin_frame(&mut self) {
        self.cameras.clear();
        self.items.clear();
        self.joints.clear();
        self.silhouettes.clear();
        // Enough for the busiest frame, so that none has to grow them.
        self.items.reserve(MOST_ITEMS);
        self.joints.reserve(4 * MOST_ITEMS);
        self.silhouettes.reserve(MAX_JOINTS);
    }

    pub fn draw(&mut self, model: ModelId, frame: Affine3A, tint: Color) {
        self.draw_jointed(model, [(frame, tint)]);
    }

    pub fn draw_at(&mut self, model: ModelId, position: Vec3, rotation: Quat, scale: f32, tint: Color) {
        self.draw(model, Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position), tint);
    }

    /// Takes a frame and a tint for each of the model's joints.
    pub fn draw_jointed(&mut self, model: ModelId, joints: impl IntoIterator<Item = (Affine3A, Color)>) {
        let first_joint = self.joints.len();
        let mut centre = None;
        let mut spread_squared = 0.0f32;
        let mut scale_squared = 0.0f32;
        for (frame, tint) in joints {
            let at = Vec3::from(frame.translation);
            let first = *centre.get_or_insert(at);
            spread_squared = spread_squared.max(first.distance_squared(at));
            for axis in [frame.matrix3.x_axis, frame.matrix3.y_axis, frame.matrix3.z_axis] {
                scale_squared = scale_squared.max(axis.length_squared());
            }
            self.joints.push(Joint::new(frame, tint));
        }
        let radius = self.models.get(model).radius * scale_squared.sqrt() + spread_squared.sqrt();
        self.list(Item { model, first_joint, centre: centre.unwrap_or_default(), radius });
    }

    /// For a mesh that is built whole, whose joints' frames say little of where it is: it stays within this ball.
    pub fn draw_posed(
        &mut self,
        model: ModelId,
        (centre, radius): (Vec3, f32),
        joints: impl Iterator<Item = Affine3A>,
    ) {
        let first_joint = self.joints.len();
        self.joints.extend(joints.map(|frame| Joint::new(frame, Color::WHITE)));
        self.list(Item { model, first_joint, centre, radius });
    }

    /// Draws the silhouette for one of the cameras, but only where something solid is in front of it.
    pub fn show_through(&mut self, camera: usize, centre: Vec3, tint: Color) {
        self.silhouettes.push(Silhouette { viewport: self.cameras[camera].viewport, centre, tint });
    }

    fn list(&mut self, item: Item) {
        assert!(
            self.joints.len() - item.first_joint >= self.models.get(item.model).joints,
            "every joint needs a frame"
        );
        self.items.push(item);
    }
}
