//! The art that every place shares: colours, moods, surfaces, props, effects and the bean's own figure.

pub mod figure;
mod hats;
mod kit;
mod mood;
pub mod palette;
pub mod props;
mod shards;

pub use kit::{Burst, Kit};
pub use mood::Mood;
pub use shards::{Scatter, Shards};

use crate::gfx::Quality;

/// How many sides a round thing of middling size gets.
pub fn round_sides(quality: Quality) -> usize {
    match quality {
        Quality::Low => 10,
        Quality::High => 22,
    }
}
