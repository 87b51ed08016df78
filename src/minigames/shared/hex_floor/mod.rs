//! A round floor of hexagons that crack and crumble, for the minigames that have one.

mod art;
mod grid;

pub use art::{Crumbling, DEBRIS_LIFE, PIECES, TileModels, crack, whole_floor_model};
pub use grid::{HexFloor, TILE_PITCH, TILE_RADIUS, tiles_within};
