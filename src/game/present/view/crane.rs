//! An arena's camera, which glides about above it: to show every bean, or to stay close to one.

use super::aim::Aim;
use super::field::{Field, Mark};
use super::lens::{Extent, Lens};
use crate::game::rules::base::BeanId;
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::game::rules::round::Level;
use crate::gfx::Rect;
use crate::phys::math::{Vec3, flat, lift, vec2};

// Lengths are in metres. An easing is the share of the way that is covered in a tick.
/// Kept in frame round a bean's middle, and round any other point.
const BEAN_MARGIN: f32 = 1.3;
const POINT_MARGIN: f32 = 0.4;
/// Kept above a bean that is on the floor, so that its jumps do not move the camera.
const JUMP_ROOM: f32 = 1.3;
/// The radius of floor that the shared view shows however few are left.
const LEAST_SHARED_RADIUS: f32 = 5.0;
/// The radius of floor that a close view shows, where its pane has the room.
const CLOSE_RADIUS: f32 = 7.5;
/// A close view leans toward the others by up to this share of its radius, but keeps this much behind its bean.
const MOST_LEAN: f32 = 0.4;
const LEAST_ROOM_BEHIND: f32 = 3.0;
/// It is centred this far above the floor, so that even a jumping bean is clear of the panels.
const CLOSE_LIFT: f32 = 1.8;
/// A close view ignores dangers that are further than this above or below its bean's floor.
const DANGER_HEIGHT: f32 = 5.0;
/// The share of the screen's height that a close view wants its bean to cover, and the least that it allows.
const CLOSE_BEAN_SHARE: f32 = 0.059;
const LEAST_CLOSE_BEAN_SHARE: f32 = 0.052;

/// The shared view makes room at once, and takes it back at this pace.
const CLOSING_EASING: f32 = 0.01;
const GLIDE_EASING: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Crane {
    lens: Lens,
    /// Its pane's height, as a share of the screen's.
    pane_share: f32,
    /// False until it has had something to show, which it cuts to.
    is_placed: bool,
    /// Each follows the one before, so that it starts as gently as it stops.
    wanted: Extent,
    eased: Extent,
    shown: Extent,
    eye: Vec3,
    last_eye: Vec3,
}

impl Crane {
    pub fn new(level: &Level, pane: Rect, screen: Rect) -> Self {
        Self { lens: Lens::new(level, pane), pane_share: pane.size.y / screen.size.y, ..Self::default() }
    }

    /// `hecklers` has the points of them that must be in view.
    pub fn show_everyone(&mut self, level: &Level, field: &Field, hecklers: impl Iterator<Item = Vec3>) {
        if field.in_play.count() == 0 && self.is_placed {
            self.last_eye = self.eye;
            return;
        }
        let middle = field.middle().unwrap_or(level.start_area.centre);
        let mut needed = if level.info.shared_view {
            self.stage_extent(level, field.top_floor)
        } else {
            self.lens.disc_extent(lift(middle, field.top_floor), LEAST_SHARED_RADIUS)
        };
        for bean in field.in_play.iter() {
            needed = needed.max(self.bean_extent(field.marks[bean]));
        }
        for point in field.dangers.iter().copied().chain(hecklers) {
            needed = needed.max(self.lens.extent(point, POINT_MARGIN));
        }
        let closed_in = self.wanted.lerp(needed, CLOSING_EASING);
        self.glide_toward(if self.is_placed { closed_in.max(needed) } else { needed });
        self.move_to(self.lens.eye(self.shown));
    }

    pub fn stay_close_to(&mut self, field: &Field, bean: BeanId) {
        let mark = field.marks[bean];
        let spot = flat(mark.ahead);
        let radius = self.lens.widest_disc(CLOSE_BEAN_SHARE / self.pane_share).min(CLOSE_RADIUS);
        // In a short pane, leaning would put the bean under a panel.
        let is_tall_pane = self.pane_share == 1.0;
        let most_lean = if is_tall_pane { (radius - LEAST_ROOM_BEHIND).clamp(0.0, MOST_LEAN * radius) } else { 0.0 };
        let lean = (field.middle().unwrap_or(spot) - spot).clamp_length_max(most_lean);
        let floor = mark.floor.min(mark.feet.y);

        let centre = lift(spot + lean, floor + CLOSE_LIFT);
        let mut needed = self.lens.disc_extent(centre, radius).max(self.bean_extent(mark));
        for &danger in &field.dangers {
            if flat(danger).distance(spot) < radius && (danger.y - floor).abs() < DANGER_HEIGHT {
                needed = needed.max(self.lens.extent(danger, POINT_MARGIN));
            }
        }
        self.glide_toward(needed);

        // The bean's size comes first. Moving straight at it leaves it where it is in the pane.
        let eye = self.lens.eye(self.shown);
        let share = self.lens.bean_share(eye, mark.feet) * self.pane_share;
        self.move_to(mark.feet.lerp(eye, (share / LEAST_CLOSE_BEAN_SHARE).min(1.0)));
    }

    /// Where beans are held in their places, all of the start area is the stage.
    fn stage_extent(&self, level: &Level, floor: f32) -> Extent {
        let area = level.start_area;
        let mut extent = self.lens.extent(level.overview.target, POINT_MARGIN);
        for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            let centre = lift(area.centre + area.half * corner, floor);
            extent = extent.max(self.lens.disc_extent(centre, area.radius + BEAN_MARGIN));
        }
        extent
    }

    fn bean_extent(&self, mark: Mark) -> Extent {
        let round_middle = |feet: Vec3| self.lens.extent(feet + Vec3::Y * HALF_HEIGHT, BEAN_MARGIN);
        let jumping = mark.feet.with_y(mark.floor + JUMP_ROOM);
        round_middle(mark.feet).max(round_middle(mark.ahead)).max(round_middle(jumping))
    }

    fn glide_toward(&mut self, wanted: Extent) {
        let easing = if self.is_placed { GLIDE_EASING } else { 1.0 };
        self.wanted = wanted;
        self.eased = self.eased.lerp(self.wanted, easing);
        self.shown = self.shown.lerp(self.eased, easing);
    }

    fn move_to(&mut self, eye: Vec3) {
        self.last_eye = if self.is_placed { self.eye } else { eye };
        self.eye = eye;
        self.is_placed = true;
    }

    /// The share of the screen's height that a bean covers.
    pub fn bean_share(&self, mark: Mark) -> f32 {
        self.lens.bean_share(self.eye, mark.feet) * self.pane_share
    }

    /// It is focused on the floor at this height.
    pub fn aim(&self, floor: f32, blend: f32) -> Aim {
        self.lens.aim(self.last_eye.lerp(self.eye, blend), floor)
    }
}
