//! The art that every place shares: colours, moods, surfaces, props, effects and the bean's own figure.

pub mod figure;
mod hats;
mod kit;
mod mood;
pub mod palette;
pub mod props;
mod roundness;
mod shards;

pub use kit::{Burst, Kit};
pub use mood::Mood;
pub use roundness::round_sides;
pub use shards::{Scatter, Shards};
