//! A view of the scene in one rectangle of the screen.

use crate::phys::math::{Mat4, Vec2, Vec3, Vec4, look_at_mat4, perspective, vec2, vec3};

/// Measured from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), size: vec2(width, height) }
    }

    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, size }
    }

    /// The point that is these shares of the way across and down.
    pub fn at(&self, across: f32, down: f32) -> Vec2 {
        self.min + self.size * vec2(across, down)
    }

    pub fn centre(&self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    pub fn max(&self) -> Vec2 {
        self.min + self.size
    }

    pub fn inset(&self, margin: f32) -> Self {
        Self { min: self.min + margin, size: self.size - 2.0 * margin }
    }

    pub fn shifted(&self, by: Vec2) -> Self {
        Self { min: self.min + by, size: self.size }
    }

    /// The part of it that is inside another.
    pub fn within(&self, other: &Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, size: (self.max().min(other.max()) - min).max(Vec2::ZERO) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max()).all() && other.min.cmplt(self.max()).all()
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max().cmple(self.max()).all()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// In pixels.
    pub viewport: Rect,
    pub eye: Vec3,
    /// How far off its subject is.
    pub focus: f32,
    pub matrix: Mat4,
    /// How many pixels tall a metre is, a metre away.
    pub magnification: f32,
    /// Things above this height are cut away, so that it can see under them. Scenery never is.
    pub ceiling: f32,
}

impl Camera {
    pub const NEAR: f32 = 0.4;
    pub const FAR: f32 = 420.0;

    /// `field_of_view` is vertical, in radians.
    pub fn new(viewport: Rect, eye: Vec3, target: Vec3, field_of_view: f32) -> Self {
        let lens = perspective(field_of_view, viewport.size.x / viewport.size.y, Self::NEAR, Self::FAR);
        let magnification = lens.y_axis.y * viewport.size.y / 2.0;
        Self {
            viewport,
            eye,
            focus: eye.distance(target),
            matrix: lens * look_at_mat4(eye, target, Vec3::Y),
            magnification,
            ceiling: f32::INFINITY,
        }
    }

    /// Slides the picture, without turning, until a point lands on a pixel.
    pub fn pinning(self, point: Vec3, pixel: Vec2) -> Self {
        let slide = match self.project(point) {
            // Clip space is two across, and its y is up.
            Some((now, _)) => (pixel - now) / self.viewport.size * vec2(2.0, -2.0),
            None => Vec2::ZERO,
        };
        Self { matrix: Mat4::from_translation(slide.extend(0.0)) * self.matrix, ..self }
    }

    pub fn forward(&self) -> Vec3 {
        self.matrix.row(3).truncate()
    }

    /// The sun's view of what is near this camera, for a square of a shadow map. It picks the same levels of detail.
    pub fn seen_from_sun(&self, toward_sun: Vec3, viewport: Rect) -> Self {
        const DEPTH: f32 = 40.0;
        // In steps, and moved by whole texels, or the shadows' edges would crawl.
        let half = 16.0 + (self.focus / 8.0).floor() * 4.0;
        let view = look_at_mat4(Vec3::ZERO, -toward_sun, Vec3::Y);
        let texel = 2.0 * half / viewport.size.x;
        let subject = self.eye + self.forward() * self.focus.max(9.0);
        let centre = (view.transform_point3(subject) / texel).round() * texel;
        let matrix = Mat4::from_scale(1.0 / vec3(half, half, -DEPTH)) * Mat4::from_translation(-centre) * view;
        Self { viewport, matrix, ..*self }
    }

    /// The pixel that a point lands on and its depth, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<(Vec2, f32)> {
        let clip = self.matrix * point.extend(1.0);
        if clip.w > Self::NEAR {
            let pixel = self.viewport.at(0.5 + clip.x / clip.w / 2.0, 0.5 - clip.y / clip.w / 2.0);
            Some((pixel, clip.w))
        } else {
            None
        }
    }

    /// The four sides of the view, facing inwards.
    pub fn planes(&self) -> [Vec4; 4] {
        let [x, y, w] = [0, 1, 3].map(|row| self.matrix.row(row));
        [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length())
    }
}
