//! The catalogue. A minigame is one module, and its line in the list here; `docs/adding-a-minigame.md` shows how.
//!
//! A small game can be one file. The games here are folders, best read in this order:
//!
//! - `rules.rs`: the game's numbers, its state and events, and the formulas that follow from them.
//! - `mod.rs`: the `Minigame` itself, which says what happens at each step of a round.
//! - `bot.rs`: how a CPU bean plays.
//! - `art.rs`: the `Art`, which is all that is seen and heard.

pub mod prelude;
pub mod shared;

pub mod duckies;
pub mod glass_bridge;
pub mod hot_potato;
pub mod jump_rope;
pub mod obstacle;
pub mod red_light;
pub mod sumo;
pub mod tiles;
pub mod tug;

use crate::game::catalogue::{Catalogue, Entry};

pub fn catalogue() -> Catalogue {
    Catalogue::new([
        Entry::of::<obstacle::Obstacle>(),
        Entry::of::<jump_rope::JumpRope>(),
        Entry::of::<glass_bridge::GlassBridge>(),
        Entry::of::<tug::Tug>(),
        Entry::of::<red_light::RedLight>(),
        Entry::of::<tiles::Tiles>(),
        Entry::of::<sumo::Sumo>(),
        Entry::of::<hot_potato::HotPotato>(),
        Entry::of::<duckies::Duckies>(),
    ])
}
