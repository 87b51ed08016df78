//! The level's own shot: behind the round card and the results, and in a race's spare pane.

use super::aim::{Aim, widened};
use crate::game::rules::base::{DT, seconds};
use crate::game::rules::round::{Moment, Route};
use crate::game::rules::show::{CARD, COUNTDOWN};
use crate::gfx::Rect;
use crate::phys::math::{Quat, Vec3, ease};

/// Radians, in a pane at least this wide for its height.
const FIELD_OF_VIEW: f32 = 0.87;
const NARROWEST_ASPECT: f32 = 1.5;
/// The share of the way to the pack that it moves in a tick.
const PACK_EASING: f32 = 1.5 * DT;
/// Seconds before the countdown at which the sweep starts and ends.
const SWEEP_STARTS: f32 = seconds(CARD) + 0.4;
const SWEEP_ENDS: f32 = 0.5;
/// Where the sweep starts: radians round the level, and how much further off, as a share.
const SWEEP_TURN: f32 = 0.5;
const SWEEP_BACKING: f32 = 0.15;
/// How far under its target it aims while the card is up, as a share of its distance.
const CARD_DIP: f32 = 0.13;
const CARD_DIP_SECONDS: f32 = 0.5;

#[derive(Default)]
pub struct Overview {
    /// The middle of the beans in play.
    pack: Vec3,
    last_pack: Vec3,
}

impl Overview {
    pub fn of(round: &Moment) -> Self {
        let pack = middle_of_pack(round).unwrap_or_default();
        Self { pack, last_pack: pack }
    }

    pub fn follow(&mut self, round: &Moment) {
        self.last_pack = self.pack;
        if let Some(middle) = middle_of_pack(round) {
            self.pack = self.pack.lerp(middle, PACK_EASING);
        }
    }

    /// Behind the round card it sweeps round into place, or in a race, flies back down the course.
    pub fn aim(&self, round: &Moment, pane: Rect, blend: f32, is_calm: bool) -> Aim {
        let shot = round.level.overview;
        let until_countdown = -seconds(round.now + COUNTDOWN) - blend * DT;
        let sweep_left = if is_calm { 0.0 } else { ease(SWEEP_ENDS, SWEEP_STARTS, until_countdown) };
        let pack = if shot.follows { self.last_pack.lerp(self.pack, blend) } else { Vec3::ZERO };

        let mut target = pack + shot.target;
        let mut arm = shot.eye - shot.target;
        match &round.level.route {
            Some(route) => target += fly_ahead(route, pack, sweep_left),
            None => arm = Quat::from_rotation_y(sweep_left * SWEEP_TURN) * arm * (1.0 + SWEEP_BACKING * sweep_left),
        }
        // Aiming low lifts the level clear of the card.
        let dip = arm.length() * CARD_DIP * ease(-CARD_DIP_SECONDS, 0.0, until_countdown);
        let field_of_view = widened(FIELD_OF_VIEW, NARROWEST_ASPECT, pane);
        Aim { eye: target + arm, target: target - Vec3::Y * dip, field_of_view }
    }
}

fn middle_of_pack(round: &Moment) -> Option<Vec3> {
    let playing = || round.beans.ids().filter(|&bean| round.is_standing(bean));
    let count = playing().count();
    let sum: Vec3 = playing().map(|bean| round.beans.feet(bean)).sum();
    (count > 0).then(|| sum / count as f32)
}

/// From the pack to a point this share of the way to just short of the finish, and rising gently.
fn fly_ahead(route: &Route, pack: Vec3, share: f32) -> Vec3 {
    const METRES_SHORT_OF_FINISH: f32 = 12.0;
    const SLOPE: f32 = 0.04;
    let from = route.progress(pack);
    let ahead = (route.length() - from - METRES_SHORT_OF_FINISH).max(0.0) * share;
    route.point_at(from + ahead) - route.point_at(from) + Vec3::Y * SLOPE * ahead
}
