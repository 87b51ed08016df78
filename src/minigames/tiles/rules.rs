//! The floors, and when each of their tiles goes. Storeys are counted down from the top.

use super::layouts::Layout;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{HexFloor, TILE_PITCH, rings_for, tiles_within};
use std::ops::Range;

pub const FLOORS: usize = 3;
pub const FLOOR_GAP: f32 = 6.0;
/// Five rings make 91 tiles. A big party gets up to two more, and the foot of the Cake another.
const RINGS: usize = 5;
const MOST_TILES: usize = FLOORS * tiles_within(RINGS + 3);
/// How long a tile holds after it cracks.
pub const SHAKE: Tick = ticks(0.55);
pub const TOFFEE_SHAKE: Tick = ticks(1.5);
pub(super) const SLIME: f32 = -(FLOORS as f32 - 1.0) * FLOOR_GAP - 6.0;

/// Seconds from GO at which each storey starts to unravel, in a spiral from its rim, and how long that takes.
pub const UNRAVELS_FROM: [f32; FLOORS] = [36.0, 54.0, 72.0];
pub const UNRAVELLING_TIME: f32 = 20.0;
/// A tile that unravels sooner than this no longer counts as whole.
const DOOMED_WITHIN: Tick = ticks(1.5);

/// Feet this far below a floor can still get back on it.
const LEDGE: f32 = 0.4;
/// The room believes in a step on a tile this near to where the bean was last seen.
pub(super) const FURTHEST_STEP: f32 = 8.0;

pub struct Tiles {
    pub layout: Layout,
    pub(super) floors: [HexFloor; FLOORS],
    /// Floor after floor. A tile's number is also its part's.
    pub(super) tiles: Vec<Tile>,
}

pub(super) struct Tile {
    pub centre: Vec2,
    pub storey: usize,
    pub surface: Surface,
    /// When it cracks if nobody has stepped on it.
    pub unravels_at: Tick,
}

/// When each tile was stepped on.
pub type State = Touches<MOST_TILES>;

#[derive(Clone, Copy)]
pub enum Event {
    Step {
        tile: usize,
    },
    /// A practice has run short of floor, so every tile is put back.
    Mended,
}
wire!(enum Event { Step { tile < MOST_TILES }, Mended });

pub(super) fn height_of(storey: usize) -> f32 {
    -FLOOR_GAP * storey as f32
}

/// The first floor that a bean can still land on.
pub(super) fn storey_below(arena: &Arena<Tiles>, bean: BeanId) -> usize {
    let depth = -arena.beans.feet(bean).y - LEDGE;
    let storey = (depth / FLOOR_GAP).ceil().max(0.0) as usize;
    storey.min(FLOORS - 1)
}

impl Tile {
    /// The middle of its top.
    pub fn top(&self) -> Vec3 {
        lift(self.centre, height_of(self.storey))
    }

    pub fn shake(&self) -> Tick {
        if self.surface == Surface::Sticky { TOFFEE_SHAKE } else { SHAKE }
    }
}

impl Tiles {
    pub(super) fn lay(level: &mut Level) -> Self {
        let layout = Layout::ALL[level.layout(Layout::ALL.len())];
        let rings = rings_for(RINGS, level.beans());
        let floors: [_; FLOORS] = std::array::from_fn(|storey| HexFloor::new(layout.rings(rings, storey)));
        let mut tiles = Vec::new();
        for (storey, floor) in floors.iter().enumerate() {
            let surface_of = |tile| layout.surface(floor, storey, tile);
            floor.lay(level, height_of(storey), surface_of);
            for (tile, &centre) in floor.centres.iter().enumerate() {
                // Tiles are numbered in a spiral from the middle, so the last goes first.
                let share_before = 1.0 - (tile + 1) as f32 / floor.centres.len() as f32;
                let unravels_at = ticks(UNRAVELS_FROM[storey] + UNRAVELLING_TIME * share_before);
                tiles.push(Tile { centre, storey, surface: surface_of(tile), unravels_at });
            }
        }
        Self { layout, floors, tiles }
    }

    pub(super) fn tiles_of(&self, storey: usize) -> Range<usize> {
        let first = self.floors[..storey].iter().map(|floor| floor.centres.len()).sum();
        first..first + self.floors[storey].centres.len()
    }

    pub(super) fn centre(&self, tile: usize) -> Vec2 {
        self.tiles[tile].centre
    }

    pub(super) fn storey(&self, tile: usize) -> usize {
        self.tiles[tile].storey
    }

    pub(super) fn tile_at(&self, storey: usize, spot: Vec2) -> Option<usize> {
        Some(self.tiles_of(storey).start + self.floors[storey].tile_at(spot)?)
    }

    /// The tile that a bean is on or over, whether or not it is still there.
    pub(super) fn tile_below(&self, arena: &Arena<Self>, bean: BeanId) -> Option<usize> {
        self.tile_at(storey_below(arena, bean), arena.beans.spot(bean))
    }

    pub(super) fn cracks_at(&self, state: &State, tile: usize) -> Tick {
        state[tile].unwrap_or(Tick::MAX).min(self.tiles[tile].unravels_at)
    }

    pub(super) fn falls_at(&self, state: &State, tile: usize) -> Tick {
        self.cracks_at(state, tile) + self.tiles[tile].shake()
    }

    /// Whether nobody has stood on a tile, and it is not about to unravel.
    pub(super) fn is_whole(&self, arena: &Arena<Self>, tile: usize) -> bool {
        arena.state.is_untouched(tile) && arena.now + DOOMED_WITHIN < self.tiles[tile].unravels_at
    }

    pub(super) fn is_whole_at(&self, arena: &Arena<Self>, storey: usize, spot: Vec2) -> bool {
        self.tile_at(storey, spot).is_some_and(|tile| self.is_whole(arena, tile))
    }

    pub(super) fn whole_neighbours(&self, arena: &Arena<Self>, tile: usize) -> usize {
        let Tile { centre, storey, .. } = self.tiles[tile];
        let axes = [vec2(1.0, 0.0), vec2(0.5, 0.87), vec2(-0.5, 0.87)];
        let sides = axes.into_iter().flat_map(|axis| [axis, -axis]);
        sides.filter(|&side| self.is_whole_at(arena, storey, centre + side * TILE_PITCH)).count()
    }
}
