//! The shrinking floor, and the clash between two beans that dive into each other.

use crate::game::rules::bean::Knock;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{HexFloor, TILE_PITCH};

/// Six rings make 127 tiles. A big party gets up to two more.
pub(super) const RINGS: usize = 6;
/// Seconds from GO at which the outermost ring that is left goes.
pub const CRUMBLES: [f32; 4] = [25.0, 42.0, 58.0, 72.0];
/// Seconds for which a ring shakes before it goes.
pub(super) const SHAKE: f32 = 2.5;

/// Dives clash if they are this head-on, as a cosine, and this alike in power.
pub(super) const HEAD_ON: f32 = -0.6;
pub const LIKE_POWER: f32 = 0.2;
pub const CLASH_TIME: Tick = ticks(2.0);
/// The room believes in a clash with a power in this range, and with the other bean this near.
pub(super) const CLASH_POWER: std::ops::RangeInclusive<f32> = 1.0..=2.0;
pub(super) const FURTHEST_CLASH: f32 = 5.0;
/// Each bean stands this far from the middle of a clash. A lead in presses shoves them both along, up to a limit.
pub(super) const CLASH_STANDOFF: f32 = 0.62;
pub(super) const SHOVE_PER_PRESS: f32 = 0.1;
pub(super) const LONGEST_SHOVE: f32 = 0.5;
/// The loser of a clash takes the dive's hit this many times over. In a draw, both take it once.
pub(super) const LOSER_PENALTY: f32 = 2.0;

pub struct Sumo {
    pub(super) floor: HexFloor,
}

impl Sumo {
    /// Seconds from GO. The middle of the floor never goes.
    pub(super) fn crumbles_at(&self, tile: usize) -> f32 {
        let rings_from_edge = self.floor.rings - HexFloor::ring_of(tile);
        // A larger floor loses its extra rings together with the first.
        let extra_rings = self.floor.rings - RINGS;
        let stage = rings_from_edge.saturating_sub(extra_rings);
        CRUMBLES.get(stage).copied().unwrap_or(f32::MAX)
    }

    /// How far from the middle there is floor all round that is not shaking.
    pub fn safe_radius(&self, time: f32) -> f32 {
        let stages_begun = CRUMBLES.iter().filter(|&&at| time > at - SHAKE).count();
        let steady_rings = if stages_begun == 0 { self.floor.rings } else { RINGS - stages_begun };
        // A ring is a hexagon, whose sides are nearer than its corners, and its tiles reach past their middles.
        (steady_rings as f32 * 0.866 + 0.3) * TILE_PITCH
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
