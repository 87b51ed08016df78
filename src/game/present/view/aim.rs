//! Where a camera is and what it looks at, before it has a pane.

use crate::gfx::{Camera, Rect};
use crate::phys::math::{FloatExt, Vec3, heading, vec2, yaw_of};

/// The most by which a narrow pane stretches a view's height.
const MOST_WIDENING: f32 = 2.8;

#[derive(Clone, Copy)]
pub struct Aim {
    pub eye: Vec3,
    pub target: Vec3,
    /// Vertical, in radians.
    pub field_of_view: f32,
}

impl Aim {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            eye: self.eye.lerp(other.eye, share),
            target: self.target.lerp(other.target, share),
            field_of_view: self.field_of_view.lerp(other.field_of_view, share),
        }
    }

    pub fn camera(self, pane: Rect) -> Camera {
        Camera::new(pane, self.eye, self.target, self.field_of_view)
    }
}

/// Widens a vertical field of view where the pane is narrower than `aspect`, so that nothing is lost at the sides.
pub fn widened(field_of_view: f32, aspect: f32, pane: Rect) -> f32 {
    let widening = (aspect * pane.size.y / pane.size.x).clamp(1.0, MOST_WIDENING);
    let upper_edge = heading(field_of_view / 2.0);
    2.0 * yaw_of(upper_edge * vec2(widening, 1.0))
}
