//! The floors, and which of their tiles have been stepped on. Storeys are counted down from the top.

use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{HexFloor, tiles_within};
use std::ops::Range;

pub const FLOORS: usize = 3;
pub const FLOOR_GAP: f32 = 6.0;
/// Five rings make 91 tiles. A big party gets up to two more.
pub(super) const RINGS: usize = 5;
pub(super) const MOST_TILES: usize = FLOORS * tiles_within(RINGS + 2);
/// How long a tile holds after it is first stood on.
pub const SHAKE: Tick = ticks(0.55);
pub(super) const SLIME: f32 = -(FLOORS as f32 - 1.0) * FLOOR_GAP - 6.0;

pub struct Tiles {
    /// Every storey has this layout.
    pub floor: HexFloor,
}

/// When each tile was stepped on, floor after floor. A tile's number is also its part's.
pub type State = Touches<MOST_TILES>;

#[derive(Clone, Copy)]
pub struct Step {
    pub(super) tile: usize,
}
wire!(struct Step { tile < MOST_TILES });

pub(super) fn height_of(storey: usize) -> f32 {
    -FLOOR_GAP * storey as f32
}

impl Tiles {
    pub(super) fn count(&self) -> usize {
        FLOORS * self.floor.centres.len()
    }

    pub(super) fn tiles_of(&self, storey: usize) -> Range<usize> {
        let per_storey = self.floor.centres.len();
        storey * per_storey..(storey + 1) * per_storey
    }

    pub(super) fn centre(&self, tile: usize) -> Vec2 {
        self.floor.centres[tile % self.floor.centres.len()]
    }

    pub(super) fn storey(&self, tile: usize) -> usize {
        tile / self.floor.centres.len()
    }

    /// Whether there is a tile at a spot that nobody has stood on.
    pub(super) fn is_whole(&self, state: &State, storey: usize, spot: Vec2) -> bool {
        let Some(tile) = self.floor.tile_at(spot) else { return false };
        state.is_untouched(self.tiles_of(storey).start + tile)
    }
}
