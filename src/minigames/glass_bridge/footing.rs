//! What there is to stand on: it crumbles from the rear, and those who fall are brought back to what is left.

use super::rules::*;
use crate::minigames::prelude::*;

/// The start goes this many seconds from GO, or later for a big party, and then a row at each interval.
pub(super) const START_LASTS: f32 = 20.0;
const CRUMBLE_INTERVAL: Tick = ticks(6.0);
/// Each cracks and shakes for this long first.
pub const CRUMBLE_WARNING: Tick = ticks(3.0);
/// A faller is set down only on something that will last this long from its fall, if there is a choice.
const WORTH_RETURNING_TO: Tick = ticks(6.0);
/// With the extras.
pub(super) const RETURNS: u8 = 2;
const FALLS_FOR_A_LIFT: u8 = 3;
/// Metres a second.
const RETURN_SPEED: f32 = 16.0;
/// Metres onto the far platform that a lift past the last row sets a bean down: just short of the finish.
const FAR_SET_DOWN: f32 = 0.4;

pub fn crumbles_at(game: &GlassBridge, footing: Footing) -> Tick {
    match footing {
        Footing::Start => game.start_crumbles_at,
        Footing::Row(row) => game.start_crumbles_at + (row as Tick + 1) * CRUMBLE_INTERVAL,
        Footing::FarSide => Tick::MAX,
    }
}

/// Whether it has begun to shake, or gone.
pub(super) fn is_doomed(game: &GlassBridge, footing: Footing, now: Tick) -> bool {
    now >= crumbles_at(game, footing) - CRUMBLE_WARNING
}

/// What a bean at a z is on or has just left.
pub(super) fn footing_at(game: &GlassBridge, z: f32) -> Footing {
    footings(game).filter(|&footing| near_edge(game, footing) <= z).last().unwrap_or(Footing::Start)
}

pub(super) fn returns_left(game: &GlassBridge, state: &State, bean: BeanId) -> u8 {
    if game.helped.contains(bean) { RETURNS } else { game.returns.saturating_sub(state.crossings[bean].falls) }
}

/// Where a bean that has fallen at a z is brought back to, if anywhere. Only a helping hand takes it further than
/// it got by itself, so there is no way back for one that the crumbling has overtaken.
pub(super) fn way_back(game: &GlassBridge, state: &State, bean: BeanId, z: f32, now: Tick) -> Option<Footing> {
    if returns_left(game, state, bean) == 0 {
        return None;
    }
    let crossing = state.crossings[bean];
    let is_helped = game.helped.contains(bean);
    if is_helped && crossing.falls_since_reaching + 1 >= FALLS_FOR_A_LIFT {
        return footings(game).find(|&footing| footing > crossing.reached);
    }
    let rearmost = if is_helped { crossing.reached } else { Footing::Start };
    let furthest = footing_at(game, z).max(crossing.reached).min(Footing::Row(ROWS - 1));
    let earned = footings(game).filter(|footing| (rearmost..=furthest).contains(footing));
    let lasting = earned.clone().find(|&footing| crumbles_at(game, footing) >= now + WORTH_RETURNING_TO);
    lasting.or(earned.last().filter(|&footing| !is_doomed(game, footing, now)))
}

pub(super) fn bring_back(game: &GlassBridge, state: &mut State, bean: BeanId, from: Vec3, now: Tick) {
    let Some(footing) = way_back(game, state, bean, from.z, now) else { return };
    let crossing = &mut state.crossings[bean];
    crossing.falls = crossing.falls.saturating_add(1);
    crossing.falls_since_reaching = crossing.falls_since_reaching.saturating_add(1);
    crossing.reach(footing);
    state.lifts.begin(bean, from, lift(set_down(game, footing, bean), 0.0), RETURN_SPEED, now);
}

/// All but the all-false rows.
fn footings(game: &GlassBridge) -> impl Iterator<Item = Footing> + Clone {
    let rows = (0..ROWS).filter(|&row| game.safe[row].is_some()).map(Footing::Row);
    [Footing::Start].into_iter().chain(rows).chain([Footing::FarSide])
}

fn near_edge(game: &GlassBridge, footing: Footing) -> f32 {
    match footing {
        Footing::Start => f32::MIN,
        Footing::Row(row) => game.rows[row] - HALF_PANE,
        Footing::FarSide => game.far_side,
    }
}

fn set_down(game: &GlassBridge, footing: Footing, bean: BeanId) -> Vec2 {
    match footing {
        Footing::Start => game.starts[bean],
        Footing::Row(row) => game.centre(row * COLUMNS + game.safe[row].unwrap_or(0)),
        Footing::FarSide => vec2(0.0, game.far_side + FAR_SET_DOWN),
    }
}
