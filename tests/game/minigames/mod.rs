//! Each minigame's own rules, played through a room.

mod duckies;
mod glass_bridge;
mod hot_potato;
mod jump_rope;
mod obstacle;
mod red_light;
mod sumo;
mod tiles;
mod tug;
