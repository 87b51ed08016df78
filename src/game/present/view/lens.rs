//! The geometry of an arena's camera. It never turns, so keeping a point in frame is only a matter of where it stands.

use super::aim::{Aim, widened};
use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS};
use crate::game::rules::round::Level;
use crate::gfx::Rect;
use crate::phys::math::{Vec2, Vec3, Vec4, cos, flat, heading, lift, sin, vec2, vec3, vec4, yaw_of};

/// Radians, in a pane at least this wide for its height. A long lens keeps the far beans nearly as large as the near.
const FIELD_OF_VIEW: f32 = 0.6;
const NARROWEST_ASPECT: f32 = 1.0;
/// Radians: how much further it looks down than the level's chase cameras do, and the most that it does.
const EXTRA_PITCH: f32 = 0.25;
const MOST_PITCH: f32 = 0.72;
/// The shares of the way from a pane's middle to its edges that make the frame. The rest is left to the HUD.
const FRAME_SIDES: f32 = 0.9;
const FRAME_TOP: f32 = 0.77;
const FRAME_BOTTOM: f32 = 0.86;
/// Metres.
const NEAREST_FOCUS: f32 = 5.0;

/// How far out the frame's right, left, top and bottom sides must each lie to take something in. The greater of two
/// extents takes in both things, and an extent between two others is a framing between theirs.
pub type Extent = Vec4;

#[derive(Clone, Copy, Default)]
pub struct Lens {
    right: Vec3,
    up: Vec3,
    forward: Vec3,
    field_of_view: f32,
    /// Half of the pane's width and height, a metre from the eye.
    half_size: Vec2,
}

impl Lens {
    pub fn new(level: &Level, pane: Rect) -> Self {
        let ahead = heading(Self::yaw(level));
        let pitch = Self::pitch(level);
        let field_of_view = widened(FIELD_OF_VIEW, NARROWEST_ASPECT, pane);
        let half_height = sin(field_of_view / 2.0) / cos(field_of_view / 2.0);
        Self {
            right: lift(ahead.perp(), 0.0),
            up: lift(ahead * sin(pitch), cos(pitch)),
            forward: lift(ahead * cos(pitch), -sin(pitch)),
            field_of_view,
            half_size: vec2(pane.size.x / pane.size.y, 1.0) * half_height,
        }
    }

    pub fn yaw(level: &Level) -> f32 {
        if level.info.shared_view {
            yaw_of(flat(level.overview.target - level.overview.eye))
        } else {
            level.outlook.unwrap_or(0.0)
        }
    }

    fn pitch(level: &Level) -> f32 {
        if level.info.shared_view {
            let arm = level.overview.eye - level.overview.target;
            yaw_of(vec2(arm.y, flat(arm).length()))
        } else {
            (level.pitch + EXTRA_PITCH).min(MOST_PITCH)
        }
    }

    /// How steeply each side of the frame opens out, in the order of an extent.
    fn slopes(&self) -> Vec4 {
        let Vec2 { x: across, y: up } = self.half_size;
        vec4(across * FRAME_SIDES, across * FRAME_SIDES, up * FRAME_TOP, up * FRAME_BOTTOM)
    }

    /// To the right, upwards and onwards.
    fn as_seen(&self, offset: Vec3) -> Vec3 {
        vec3(offset.dot(self.right), offset.dot(self.up), offset.dot(self.forward))
    }

    /// Of a ball.
    pub fn extent(&self, centre: Vec3, radius: f32) -> Extent {
        let seen = self.as_seen(centre);
        vec4(seen.x, -seen.x, seen.y, -seen.y) - self.slopes() * seen.z + radius
    }

    /// Of a level disc.
    pub fn disc_extent(&self, centre: Vec3, radius: f32) -> Extent {
        let onward = lift(flat(self.forward).normalize(), 0.0);
        let rim = [self.right, -self.right, onward, -onward].map(|way| self.extent(centre + way * radius, 0.0));
        rim.into_iter().fold(Extent::NEG_INFINITY, Extent::max)
    }

    /// The nearest eye that has an extent in the middle of its frame.
    pub fn eye(&self, extent: Extent) -> Vec3 {
        let [right, left, top, bottom] = extent.to_array();
        let [side_slope, _, top_slope, bottom_slope] = self.slopes().to_array();
        let back_for_width = (right + left) / (2.0 * side_slope);
        let back_for_height = (top + bottom) / (top_slope + bottom_slope);
        let back = back_for_width.max(back_for_height);
        let lowest = top - top_slope * back;
        let highest = bottom_slope * back - bottom;
        self.right * (right - left) / 2.0 + self.up * lowest.midpoint(highest) - self.forward * back
    }

    /// The share of the pane's height that an upright bean covers.
    pub fn bean_share(&self, eye: Vec3, feet: Vec3) -> f32 {
        // It is two balls, one over the other.
        let lower = self.as_seen(feet + Vec3::Y * RADIUS - eye);
        let upper = self.as_seen(feet + Vec3::Y * (2.0 * HALF_HEIGHT - RADIUS) - eye);
        let height = (upper.y + RADIUS) / upper.z - (lower.y - RADIUS) / lower.z;
        height / (2.0 * self.half_size.y)
    }

    /// The radius of the widest disc of floor that fits in the frame while a bean on it covers this share of the pane.
    pub fn widest_disc(&self, bean_share: f32) -> f32 {
        let extent = self.disc_extent(Vec3::ZERO, 1.0);
        // From so near, a bean is out of scale. From this many times as far it is not.
        const SCALE: f32 = 10.0;
        SCALE * self.bean_share(self.eye(extent * SCALE), Vec3::ZERO) / bean_share
    }

    /// It is focused on the floor at this height.
    pub fn aim(&self, eye: Vec3, floor: f32) -> Aim {
        let focus = ((floor - eye.y) / self.forward.y).max(NEAREST_FOCUS);
        Aim { eye, target: eye + self.forward * focus, field_of_view: self.field_of_view }
    }
}
