//! The shrinking floor, and the clash between two beans that dive into each other.

use super::layouts::Layout;
use crate::game::rules::bean::Knock;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{HexFloor, TILE_PITCH, rings_for};

/// Six rings make 127 tiles. A small field gets up to two fewer, and a big party up to two more.
const RINGS: usize = 6;
/// Seconds from GO at which the outermost ring that is left goes, down to the middle tile.
pub const CRUMBLES: [f32; RINGS + 1] = [25.0, 42.0, 58.0, 72.0, 78.0, 83.0, 87.0];
/// Seconds for which a ring shakes before it goes.
pub(super) const SHAKE: f32 = 2.5;

/// Dives clash if they are this head-on, as a cosine, and this alike in power.
pub(super) const HEAD_ON: f32 = -0.6;
pub const LIKE_POWER: f32 = 0.2;
pub const CLASH_TIME: Tick = ticks(2.0);
/// The room believes in a clash with a power in this range, and with the other bean this near.
pub(super) const CLASH_POWER: std::ops::RangeInclusive<f32> = 1.0..=2.0;
pub(super) const FURTHEST_CLASH: f32 = 5.0;
/// A bean whose feet are lower than this is falling. The room, whose view of it may be stale, allows more.
pub(super) const FALLING_HEIGHT: f32 = -0.3;
pub(super) const LOWEST_CLASH: f32 = -1.0;
/// Each bean stands this far from the middle of a clash. A lead in presses shoves them both along, up to a limit.
pub(super) const CLASH_STANDOFF: f32 = 0.62;
pub(super) const SHOVE_PER_PRESS: f32 = 0.1;
pub(super) const LONGEST_SHOVE: f32 = 0.5;
/// The loser of a clash takes the dive's hit this many times over. In a draw, both take it once.
pub(super) const LOSER_PENALTY: f32 = 2.0;

/// Twice the usual, since beans go over this edge at speed. A bean that a dive has stunned still catches nothing.
pub(super) const LEDGE_REACH: f32 = 0.5;
/// With the extras, a field smaller than this fights to two falls, so that one lucky hit does not end a bout.
pub(super) const ONE_FALL_FIELD: usize = 8;
/// A bean comes back on floor that will be steady for this many seconds, and this many metres inside its edge.
const COMEBACK_TIME: f32 = 3.0;
const COMEBACK_MARGIN: f32 = 3.0;

pub struct Sumo {
    pub layout: Layout,
    pub(super) floor: HexFloor,
    /// By tile, in seconds from GO.
    pub(super) crumbles_at: Vec<f32>,
}

impl Sumo {
    pub(super) fn lay(level: &mut Level) -> Self {
        let layout = Layout::ALL[level.layout(Layout::ALL.len())];
        let floor = HexFloor::new(rings_for(RINGS, level.beans()));
        floor.lay(level, 0.0, |tile| layout.surface(&floor, tile));
        // A larger floor loses its extra rings together with the first.
        let stage_of = |tile| floor.rings.min(RINGS).saturating_sub(HexFloor::ring_of(tile));
        let crumbles_at = (0..floor.centres.len()).map(|tile| CRUMBLES[stage_of(tile)]).collect();
        Self { layout, floor, crumbles_at }
    }

    /// The times at which this floor loses a ring. A small one has gone before the last of them.
    pub(super) fn crumbles(&self) -> &[f32] {
        &CRUMBLES[..=self.floor.rings.min(RINGS)]
    }

    pub(super) fn has_floor_at(&self, spot: Vec2, time: f32) -> bool {
        self.floor.tile_at(spot).is_some_and(|tile| time < self.crumbles_at[tile])
    }

    pub(super) fn surface_at(&self, level: &Level, spot: Vec2) -> Surface {
        self.floor.tile_at(spot).map_or(Surface::Plain, |tile| level.parts[tile].surface)
    }

    /// How far from the middle there is floor all round that is not shaking, or else the middle tile.
    pub fn safe_radius(&self, time: f32) -> f32 {
        let stages_begun = CRUMBLES.iter().filter(|&&at| time > at - SHAKE).count();
        let rings = self.floor.rings;
        let steady_rings = if stages_begun == 0 { rings } else { rings.min(RINGS).saturating_sub(stages_begun) };
        // A ring is a hexagon, whose sides are nearer than its corners, and its tiles reach past their middles.
        (steady_rings as f32 * 0.866 + 0.3) * TILE_PITCH
    }

    /// Where a bean that has been spared comes back: well inside the edge, and as far as can be from its rivals.
    pub(super) fn landing(&self, arena: &Arena<Self>, bean: BeanId) -> Vec2 {
        let radius = self.safe_radius(arena.time() + COMEBACK_TIME) - COMEBACK_MARGIN;
        let inside = self.floor.centres.iter().copied().filter(|centre| centre.length() < radius);
        let room_at = |spot: Vec2| {
            arena.rivals(bean).map(|rival| arena.beans.spot(rival).distance(spot)).fold(f32::MAX, f32::min)
        };
        cheapest(inside, |&spot| -room_at(spot)).unwrap_or(Vec2::ZERO)
    }
}

/// One bean's side of a clash.
#[derive(Clone, Copy, PartialEq)]
pub struct Clash {
    pub other: BeanId,
    pub(super) since: Tick,
    pub(super) middle: Vec2,
    /// Toward the other.
    pub(super) facing: Vec2,
    pub(super) power: f32,
}

#[derive(Clone, PartialEq)]
pub struct State {
    /// The clash that each bean is in, and its presses there.
    pub(super) clashes: [Option<Clash>; MAX_BEANS],
    pub(super) presses: Presses,
}

impl State {
    /// How many presses a bean in a clash is ahead by.
    pub(super) fn lead(&self, bean: BeanId, clash: &Clash) -> i32 {
        self.presses.count[bean] - self.presses.count[clash.other]
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Clash {
        other: BeanId,
        middle: Vec2,
        facing: Vec2,
        power: f32,
    },
    Mash,
    /// The bean's clash is over, and this is what it takes away.
    Released {
        knock: Knock,
    },
}
wire!(enum Event { Clash { other < MAX_BEANS, middle within 32.0, facing within 1.01, power within 4.0 }, Mash, Released { knock } });
