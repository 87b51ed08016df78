//! A player's camera over the shoulder.

use super::aim::{Aim, widened};
use super::stick::StickReader;
use crate::game::present::settings::Settings;
use crate::game::rules::base::{BeanId, DT, Tick, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::tuning::RUN_SPEED;
use crate::game::rules::round::{Moment, Role};
use crate::gfx::{Camera, Rect};
use crate::phys::World;
use crate::phys::math::{FloatExt, Vec2, Vec3, cos, ease, flat, heading, lift, sin, turn_between, vec3, yaw_of};

// Lengths are in metres and angles in radians. An easing is the share of the way that is covered in a tick.
const PIVOT_HEIGHT: f32 = 1.2;
const SHORTEST_BOOM: f32 = 1.6;
const LEAST_PITCH: f32 = -0.1;
const MOST_PITCH: f32 = 1.2;
/// In a pane at least this wide for its height.
const FIELD_OF_VIEW: f32 = 1.047;
const NARROWEST_ASPECT: f32 = 1.15;

/// A bean that moves further than this at once is cut to.
const CUT_DISTANCE: f32 = 6.0;
const GROUND_EASING: f32 = 0.3;
const RISE_EASING: f32 = 0.07;
/// A drop of more than this is a fall, and not the end of a jump.
const FALL_DEPTH: f32 = 1.0;
const FALL_EASING: f32 = 0.2;
const PULL_IN_EASING: f32 = 0.5;
const BACK_OFF_EASING: f32 = 0.06;

/// Above the kill height: where the pivot stops, and where a bean with nothing under it is given up.
const VOID_PIVOT_HEIGHT: f32 = 6.0;
const VOID_HEIGHT: f32 = 5.5;
/// Nothing above this height is the void, however high the kill height is.
const VOID_TOP: f32 = -1.0;
const VOID_PITCH: f32 = 0.95;
const VOID_PITCH_EASING: f32 = 0.12;

/// How long after the player last turned it that it starts to come round by itself, and at how many radians a second.
const LEFT_ALONE_TIME: Tick = ticks(1.2);
const COME_ROUND_SPEED: f32 = 1.5;
/// How much of that speed comes of running sideways, and of being near an arena's edge.
const SIDEWAYS_SWING: f32 = 0.7;
const INWARD_SWING: f32 = 0.6;
/// From an arena's middle: where it starts to swing inwards, and where it does so fully.
const INNER_RADIUS: f32 = 3.0;
const OUTER_RADIUS: f32 = 8.0;

const SHAKE_SIZE: f32 = 0.11;
const SHAKE_SECONDS: f32 = 0.3;
/// Radians that a shake goes through, across and up. They differ so that it does not run along a line.
const SHAKE_ACROSS: f32 = 23.0;
const SHAKE_UP: f32 = 31.0;

/// The share of the view that it keeps a heckler within.
const HECKLER_FRAME: f32 = 0.72;
/// As the boom grows between these lengths for a heckler, it rises to this pitch, to clear any wall behind.
const RISING_BOOM: f32 = 5.5;
const RISEN_BOOM: f32 = 7.5;
const HECKLER_PITCH: f32 = 0.5;
const HECKLER_PITCH_EASING: f32 = 0.12;
const HECKLER_BACK_OFF_EASING: f32 = 0.3;
/// Slow, so that a heckler cannot pump a racer's camera in and out.
const HECKLER_RETURN_EASING: f32 = 0.005;

#[derive(Clone, Copy, Default)]
struct Boom {
    pivot: Vec3,
    yaw: f32,
    pitch: f32,
    length: f32,
}

impl Boom {
    fn backward(&self) -> Vec3 {
        lift(-heading(self.yaw) * cos(self.pitch), sin(self.pitch))
    }

    /// How long it must be for a point to be in view in any pane.
    fn length_to_see(&self, point: Vec3) -> f32 {
        let offset = point - self.pivot;
        let right = lift(heading(self.yaw).perp(), 0.0);
        let up = self.backward().cross(right);
        let off_centre = offset.dot(up).abs().max(offset.dot(right).abs() / NARROWEST_ASPECT);
        let slope = HECKLER_FRAME * sin(FIELD_OF_VIEW / 2.0) / cos(FIELD_OF_VIEW / 2.0);
        offset.dot(self.backward()) + off_centre / slope
    }
}

#[derive(Clone, Copy, Default)]
pub struct Chase {
    /// The player's own bean until that is done, and then another.
    pub subject: BeanId,
    /// Whether the player has picked a new subject since the last tick.
    pub(super) has_switched: bool,
    boom: Boom,
    last_boom: Boom,
    left_alone_for: Tick,
    /// From 1 at a hard hit down to 0.
    shake: f32,
    was_tumbling: bool,
    /// The length of boom that keeps this screen's hecklers in view.
    length_for_hecklers: f32,
    /// The yaw of the view that the player is in, unless that is this camera's.
    other_view_yaw: Option<f32>,
    stick: StickReader,
}

impl Chase {
    pub(super) fn behind(round: &Moment, seat: BeanId, settings: &Settings) -> Self {
        let boom = Boom {
            pivot: round.beans.feet(seat) + Vec3::Y * PIVOT_HEIGHT,
            yaw: round.level.outlook.unwrap_or(round.beans.yaw[seat]),
            pitch: round.level.pitch,
            length: settings.camera_distance.0,
        };
        Self { subject: seat, boom, last_boom: boom, left_alone_for: LEFT_ALONE_TIME, ..Self::default() }
    }

    /// Call before anything else in a tick.
    pub fn remember(&mut self) {
        self.last_boom = self.boom;
    }

    /// Turns by these radians to the right and upwards.
    pub fn look(&mut self, turn: Vec2) {
        if turn != Vec2::ZERO && self.other_view_yaw.is_none() {
            self.boom.yaw -= turn.x;
            self.boom.pitch = (self.boom.pitch - turn.y).clamp(LEAST_PITCH, MOST_PITCH);
            self.left_alone_for = 0;
        }
    }

    /// A stick, with up as away from the view that the player is in, as a direction on the ground.
    pub fn on_ground(&mut self, stick: Vec2) -> Vec2 {
        self.stick.on_ground(stick, self.view_yaw())
    }

    pub(super) fn view_yaw(&self) -> f32 {
        self.other_view_yaw.unwrap_or(self.boom.yaw)
    }

    pub(super) fn yaw(&self) -> f32 {
        self.boom.yaw
    }

    /// Says which way the player's view faces, if it is not this camera's, and whether it is a new view.
    pub(super) fn steer_by(&mut self, other_view_yaw: Option<f32>, is_new_view: bool) {
        let last_yaw = self.view_yaw();
        self.other_view_yaw = other_view_yaw;
        if is_new_view {
            self.stick.change_view(last_yaw, self.view_yaw());
        }
    }

    /// Moves on to the next or the previous bean that is still playing.
    pub fn switch(&mut self, round: &Moment, forwards: bool) {
        let count = round.beans.entrants.span();
        let stride = if forwards { 1 } else { count - 1 };
        let mut others = (1..=count).map(|step| (self.subject + step * stride) % count);
        self.subject = others.find(|&bean| round.is_standing(bean)).unwrap_or(self.subject);
        self.has_switched = true;
    }

    /// `hecklers` has the points of them that must be in view.
    pub(super) fn follow(
        &mut self,
        round: &Moment,
        physics: &World,
        hecklers: impl Iterator<Item = Vec3>,
        settings: &Settings,
    ) {
        let mut pivot = round.beans.feet(self.subject) + Vec3::Y * PIVOT_HEIGHT;
        // It watches a bean drop into the void from above, rather than follow it under the level.
        if is_in_the_void(round, physics, self.subject) {
            pivot.y = pivot.y.max(round.level.info.kill_height + VOID_PIVOT_HEIGHT);
            self.boom.pitch = self.boom.pitch.lerp(VOID_PITCH, VOID_PITCH_EASING);
        }
        let is_cut = pivot.distance(self.boom.pivot) > CUT_DISTANCE;
        self.boom.pivot = if is_cut { pivot } else { eased_pivot(self.boom.pivot, pivot) };

        self.come_round(round);
        self.make_room_for(hecklers);
        self.keep_this_side_of_walls(round, physics, settings.camera_distance.0.max(self.length_for_hecklers));
        self.shake_at_a_hit(round, settings);
        if is_cut {
            self.last_boom = self.boom;
        }
    }

    fn come_round(&mut self, round: &Moment) {
        self.left_alone_for += 1;
        if self.left_alone_for > LEFT_ALONE_TIME {
            self.boom.yaw += self.swing(round) * COME_ROUND_SPEED * DT;
            self.boom.pitch = self.boom.pitch.lerp(round.level.pitch, DT);
        }
    }

    /// Which way it wants to come round, as a share of its speed.
    fn swing(&self, round: &Moment) -> f32 {
        let toward = |yaw: f32| turn_between(self.boom.yaw, yaw).clamp(-1.0, 1.0);
        if let Some(outlook) = round.level.outlook {
            return toward(outlook);
        }
        if round.beans.stance[self.subject] == Stance::Tumbling {
            return 0.0;
        }
        // Running straight at it swings it not at all.
        let sideways = flat(round.beans.velocity[self.subject]).perp_dot(heading(self.boom.yaw)) / RUN_SPEED;
        // Near an arena's edge it looks in, where the floor and the others are.
        let to_middle = round.level.start_area.centre - round.beans.spot(self.subject);
        let inward = toward(yaw_of(to_middle)) * ease(INNER_RADIUS, OUTER_RADIUS, to_middle.length());
        SIDEWAYS_SWING * sideways + INWARD_SWING * inward
    }

    fn make_room_for(&mut self, hecklers: impl Iterator<Item = Vec3>) {
        let needed = hecklers.map(|point| self.boom.length_to_see(point)).fold(0.0, f32::max);
        let eased = self.length_for_hecklers.lerp(needed, HECKLER_RETURN_EASING);
        self.length_for_hecklers = eased.max(needed);
        let risen = ease(RISING_BOOM, RISEN_BOOM, self.length_for_hecklers);
        if self.boom.pitch < HECKLER_PITCH {
            self.boom.pitch = self.boom.pitch.lerp(HECKLER_PITCH, HECKLER_PITCH_EASING * risen);
        }
    }

    fn keep_this_side_of_walls(&mut self, round: &Moment, physics: &World, wanted_length: f32) {
        let boom = &mut self.boom;
        let is_wall = |solid: usize| round.level.parts[solid].role == Role::Fixed && round.level.parts[solid].opaque;
        let hit = physics.cast(boom.pivot, boom.backward(), wanted_length + Camera::NEAR);
        let length = match hit {
            Some(wall) if is_wall(wall.solid) => (wall.distance - Camera::NEAR).max(SHORTEST_BOOM),
            _ => wanted_length,
        };
        let easing = if length < boom.length {
            PULL_IN_EASING
        } else if self.length_for_hecklers > boom.length {
            HECKLER_BACK_OFF_EASING
        } else {
            BACK_OFF_EASING
        };
        boom.length = boom.length.lerp(length, easing);
    }

    fn shake_at_a_hit(&mut self, round: &Moment, settings: &Settings) {
        let is_tumbling = round.beans.stance[self.subject] == Stance::Tumbling;
        if is_tumbling && !self.was_tumbling && !settings.reduced_motion {
            self.shake = 1.0;
        } else {
            self.shake = (self.shake - DT / SHAKE_SECONDS).max(0.0);
        }
        self.was_tumbling = is_tumbling;
    }

    pub(super) fn aim(&self, pane: Rect, blend: f32) -> Aim {
        let jolt = vec3(sin(self.shake * SHAKE_ACROSS), sin(self.shake * SHAKE_UP), 0.0) * SHAKE_SIZE * self.shake;
        let boom = Boom {
            pivot: self.last_boom.pivot.lerp(self.boom.pivot, blend) + jolt,
            yaw: self.last_boom.yaw.lerp(self.boom.yaw, blend),
            pitch: self.last_boom.pitch.lerp(self.boom.pitch, blend),
            length: self.last_boom.length.lerp(self.boom.length, blend),
        };
        let field_of_view = widened(FIELD_OF_VIEW, NARROWEST_ASPECT, pane);
        Aim { eye: boom.pivot + boom.backward() * boom.length, target: boom.pivot, field_of_view }
    }
}

fn is_in_the_void(round: &Moment, physics: &World, bean: BeanId) -> bool {
    let height = round.beans.feet(bean).y;
    let kill_height = round.level.info.kill_height;
    let is_low = height < (kill_height + VOID_HEIGHT).min(VOID_TOP);
    let has_no_floor = || physics.ground(round.beans.position[bean], VOID_PIVOT_HEIGHT).is_none();
    height < kill_height || (is_low && has_no_floor())
}

/// A jump should not bob the view, but a long fall must be kept up with.
fn eased_pivot(from: Vec3, to: Vec3) -> Vec3 {
    let height_easing = if to.y < from.y - FALL_DEPTH { FALL_EASING } else { RISE_EASING };
    lift(flat(from).lerp(flat(to), GROUND_EASING), from.y.lerp(to.y, height_easing))
}
