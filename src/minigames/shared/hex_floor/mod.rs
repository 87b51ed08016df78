//! A round floor of hexagons that crack and crumble, for the minigames that have one.

mod art;
mod grid;
mod surfaces;

pub use art::{Crumbling, DEBRIS_LIFE, PIECES, TileModels, crack, doomed, whole_floor_model};
pub use grid::{HexFloor, TILE_PITCH, TILE_RADIUS, rings_for, tiles_within};
pub use surfaces::{sound_of_surface, surface_color};
