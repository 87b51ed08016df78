//! The catalogue. A minigame is one module and one line here; `docs/adding-a-minigame.md` shows how.
//!
//! A small game can be one file. The games here are folders, best read in this order:
//!
//! - `rules.rs`: the game's numbers, its state and events, and the formulas that follow from them.
//! - `mod.rs`: the `Minigame` itself, which says what happens at each step of a round.
//! - `bot.rs`: how a CPU bean plays.
//! - `art.rs`: what is seen and heard.
//!
//! `mod.rs` imports the other three, the bot and the art import the rules, and the rules import none of them.

pub mod duckies;
pub mod glass_bridge;
pub mod hex_floor;
pub mod hot_potato;
pub mod jump_rope;
pub mod obstacle;
pub mod red_light;
mod skill;
pub mod sumo;
pub mod tiles;
pub mod tug;

use crate::game::rules::round::Entry;

pub const CATALOGUE: &[Entry] = &[
    Entry::of::<obstacle::Obstacle>(),
    Entry::of::<jump_rope::JumpRope>(),
    Entry::of::<glass_bridge::GlassBridge>(),
    Entry::of::<tug::Tug>(),
    Entry::of::<red_light::RedLight>(),
    Entry::of::<tiles::Tiles>(),
    Entry::of::<sumo::Sumo>(),
    Entry::of::<hot_potato::HotPotato>(),
    Entry::of::<duckies::Duckies>(),
];

/// What nearly every minigame uses.
pub mod prelude {
    pub use super::skill::BySkill;
    pub use crate::game::present::art::palette::*;
    pub use crate::game::present::art::{Burst, figure, props};
    pub use crate::game::rules::base::{BeanId, DT, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
    pub use crate::game::rules::bean::bot::{Bot, arrive, cheapest, elbow_room, glide, time_to_land};
    pub use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS, RUN_SPEED};
    pub use crate::game::rules::bean::{Force, Handling, Input, Stance};
    pub use crate::game::rules::round::{
        Action, Arena, Banner, Ear, Fact, Hold, Info, Level, LevelRng, Line, Minigame, OwnBean, Part, PartId, Parts,
        Posture, Referee, Role, Set, Shot, Sound, StartArea, View,
    };
    pub use crate::game::rules::show::{Look, Outcome};
    pub use crate::gfx::{Color, Mesh, Model, ModelId, Pattern, Scene, Style};
    pub use crate::phys::Shape;
    pub use crate::phys::math::*;
    pub use crate::phys::polygon::Polygon;
    pub use crate::wire;
    pub use std::fmt::{self, Write};
}
