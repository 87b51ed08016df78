//! A player's camera over the shoulder, and the overview that everyone can share.

use crate::game::present::settings::Settings;
use crate::game::rules::base::{BeanId, DT, Tick, seconds, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::tuning::RUN_SPEED;
use crate::game::rules::round::{Moment, Role, Route};
use crate::game::rules::show::{CARD, COUNTDOWN, Outcome};
use crate::gfx::{Camera, Rect};
use crate::phys::World;
use crate::phys::math::{
    FloatExt, Quat, Vec2, Vec3, cos, ease, flat, heading, lift, sin, turn_between, vec2, vec3, yaw_of,
};

const CLOSEST: f32 = 1.6;
const PIVOT_HEIGHT: f32 = 1.2;
/// The least and most that a player can look down, in radians.
const PITCH_RANGE: [f32; 2] = [-0.1, 1.2];
const FIELD_OF_VIEW: f32 = 1.047;
/// Radians a second at which it comes round by itself, once the player has left it alone for a while.
const FOLLOW_RATE: f32 = 1.5;
const LEFT_ALONE: Tick = ticks(1.2);
/// Metres and seconds.
const SHAKE: f32 = 0.11;
const SHAKE_TIME: f32 = 0.3;
/// How long the camera stays on a bean that is out or has finished.
const FAREWELL: Tick = ticks(1.5);

#[derive(Clone, Copy, Default)]
struct Boom {
    pivot: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Boom {
    fn backward(&self) -> Vec3 {
        lift(-heading(self.yaw) * cos(self.pitch), sin(self.pitch))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Chase {
    /// The player's own bean until that is done, and then another.
    pub subject: BeanId,
    boom: Boom,
    before: Boom,
    idle: Tick,
    /// From 1 at a hard hit down to 0.
    shake: f32,
    tumbling: bool,
}

impl Chase {
    pub(super) fn behind(round: &Moment, seat: BeanId, settings: &Settings) -> Self {
        let yaw = round.level.outlook.unwrap_or(round.beans.yaw[seat]);
        let boom = Boom {
            pivot: round.beans.feet(seat) + Vec3::Y * PIVOT_HEIGHT,
            yaw,
            pitch: round.level.pitch,
            distance: settings.camera_distance.0,
        };
        Self { subject: seat, boom, before: boom, idle: LEFT_ALONE, ..Self::default() }
    }

    /// Turns by these radians to the right and upwards.
    pub fn look(&mut self, turn: Vec2) {
        if turn != Vec2::ZERO {
            self.boom.yaw -= turn.x;
            self.boom.pitch = (self.boom.pitch - turn.y).clamp(PITCH_RANGE[0], PITCH_RANGE[1]);
            self.idle = 0;
        }
    }

    /// A stick, with up as away from the camera, as a direction on the ground.
    pub fn on_ground(&self, stick: Vec2) -> Vec2 {
        let forward = heading(self.boom.yaw);
        forward * stick.y + forward.perp() * stick.x
    }

    /// Moves on to the next or the previous bean that is still playing.
    pub fn switch(&mut self, round: &Moment, forwards: bool) {
        let count = round.beans.entrants.span();
        let mut others = (1..=count).map(|step| (self.subject + if forwards { step } else { count - step }) % count);
        self.subject = others.find(|&bean| round.standings[bean] == Outcome::Standing).unwrap_or(self.subject);
    }

    pub(super) fn follow(&mut self, round: &Moment, physics: &World, seat: BeanId, settings: &Settings) {
        let distance = settings.camera_distance.0;
        if round.standings[seat] == Outcome::Standing {
            self.subject = seat;
        } else if round.standings[self.subject].decided_at().is_some_and(|at| round.now - at > FAREWELL) {
            self.switch(round, true);
        }
        let beans = &round.beans;
        let subject = self.subject;
        let boom = &mut self.boom;
        let mut pivot = beans.feet(subject) + Vec3::Y * PIVOT_HEIGHT;
        // It watches a bean drop into the void from above, rather than follow it under the level.
        let height = beans.feet(subject).y;
        let end = round.level.info.kill_height;
        if height < end || height < (end + 5.5).min(-1.0) && physics.ground(beans.position[subject], 6.0).is_none() {
            pivot.y = pivot.y.max(end + 6.0);
            boom.pitch = boom.pitch.lerp(0.95, 0.12);
        }
        let cut = pivot.distance(boom.pivot) > 6.0;
        // A jump should not bob the view, but a long fall must be kept up with.
        let rise = if pivot.y < boom.pivot.y - 1.0 { 0.2 } else { 0.07 };
        boom.pivot =
            if cut { pivot } else { lift(flat(boom.pivot).lerp(flat(pivot), 0.3), boom.pivot.y.lerp(pivot.y, rise)) };

        self.idle += 1;
        if self.idle > LEFT_ALONE {
            let going = flat(beans.velocity[subject]);
            let turn = match round.level.outlook {
                Some(outlook) => turn_between(boom.yaw, outlook).clamp(-1.0, 1.0),
                None if beans.stance[subject] == Stance::Tumbling => 0.0,
                // Sideways motion swings it most; running straight at it, not at all.
                None => {
                    // Near an arena's edge it also swings to look in, where the floor and the others are.
                    let inward = round.level.start_area.centre - beans.spot(subject);
                    let homing =
                        turn_between(boom.yaw, yaw_of(inward)).clamp(-1.0, 1.0) * ease(3.0, 8.0, inward.length());
                    0.7 * going.perp_dot(heading(boom.yaw)) / RUN_SPEED + 0.6 * homing
                }
            };
            boom.yaw += turn * FOLLOW_RATE * DT;
            boom.pitch = boom.pitch.lerp(round.level.pitch, DT);
        }

        let is_wall = |solid: usize| round.level.parts[solid].role == Role::Fixed && round.level.parts[solid].opaque;
        let wall = physics.cast(boom.pivot, boom.backward(), distance + Camera::NEAR).filter(|hit| is_wall(hit.solid));
        let room = wall.map_or(distance, |hit| (hit.distance - Camera::NEAR).max(CLOSEST));
        boom.distance = boom.distance.lerp(room, if room < boom.distance { 0.5 } else { 0.06 });
        let tumbling = beans.stance[subject] == Stance::Tumbling;
        self.shake = if tumbling && !self.tumbling && !settings.reduced_motion {
            1.0
        } else {
            (self.shake - DT / SHAKE_TIME).max(0.0)
        };
        self.tumbling = tumbling;
        if cut {
            self.before = *boom;
        }
    }

    /// Call before anything else in a tick.
    pub fn remember(&mut self) {
        self.before = self.boom;
    }

    pub(super) fn camera(&self, pane: Rect, blend: f32) -> Camera {
        let from = self.before;
        let to = self.boom;
        let boom = Boom {
            pivot: from.pivot.lerp(to.pivot, blend)
                + vec3(sin(self.shake * 23.0), sin(self.shake * 31.0), 0.0) * SHAKE * self.shake,
            yaw: from.yaw.lerp(to.yaw, blend),
            pitch: from.pitch.lerp(to.pitch, blend),
            distance: from.distance.lerp(to.distance, blend),
        };
        Camera::new(pane, boom.pivot + boom.backward() * boom.distance, boom.pivot, lens(pane, FIELD_OF_VIEW, 1.15))
    }
}

#[derive(Default)]
pub(super) struct Overview {
    /// The middle of the pack, a tick ago and now.
    pack: [Vec3; 2],
}

impl Overview {
    pub fn follow(&mut self, round: &Moment, fresh: bool) {
        let beans = &round.beans;
        let playing = beans.ids().filter(|&bean| round.standings[bean] == Outcome::Standing);
        let (sum, count) = playing.fold((Vec3::ZERO, 0.0), |(sum, count), bean| (sum + beans.feet(bean), count + 1.0));
        let middle = if count > 0.0 { sum / count } else { self.pack[1] };
        self.pack = if fresh { [middle; 2] } else { [self.pack[1], self.pack[1].lerp(middle, 1.5 * DT)] };
    }

    pub fn camera(&self, round: &Moment, pane: Rect, blend: f32, calm: bool) -> Camera {
        let shot = round.level.overview;
        // Behind the round card it sweeps round into place, or in a race, flies back down the course.
        let sweep = ease(-seconds(COUNTDOWN) - 0.5, -seconds(COUNTDOWN + CARD) - 0.4, seconds(round.now) + blend * DT);
        let sweep = if calm { 0.0 } else { sweep };
        let pack = if shot.follows { self.pack[0].lerp(self.pack[1], blend) } else { Vec3::ZERO };
        let origin = pack + round.level.route.as_ref().map_or(Vec3::ZERO, |route| fly_ahead(route, pack, sweep));
        let sweep = if round.level.route.is_some() { 0.0 } else { sweep };
        let arm = Quat::from_rotation_y(sweep * 0.5) * (shot.eye - shot.target) * (1.0 + 0.15 * sweep);
        // While the card is up it aims low, which lifts the level clear of it.
        let lowered =
            Vec3::Y * arm.length() * 0.13 * ease(-seconds(COUNTDOWN) + 0.5, -seconds(COUNTDOWN), seconds(round.now));
        Camera::new(pane, origin + shot.target + arm, origin + shot.target - lowered, lens(pane, 0.87, 1.5))
    }
}

/// From the pack to a point this share of the way to just short of the finish, and rising gently.
fn fly_ahead(route: &Route, pack: Vec3, share: f32) -> Vec3 {
    const SHORT_OF_FINISH: f32 = 12.0;
    const CLIMB: f32 = 0.04;
    let from = route.progress(pack);
    let ahead = (route.length() - from - SHORT_OF_FINISH).max(0.0) * share;
    route.point_at(from + ahead) - route.point_at(from) + Vec3::Y * CLIMB * ahead
}

/// Widens a vertical field of view where the pane is narrower than `aspect`, so that nothing is lost at the sides.
fn lens(pane: Rect, field_of_view: f32, aspect: f32) -> f32 {
    let half = heading(field_of_view / 2.0);
    2.0 * yaw_of(half * vec2((aspect * pane.size.y / pane.size.x).clamp(1.0, 2.8), 1.0))
}
