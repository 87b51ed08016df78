//! What every part of the game counts with: ticks, seeded chance, and bits on a wire.

mod rng;
mod time;
pub mod wire;

pub use rng::{Hash, Rng, one_way};
pub use time::{DT, LONG_AGO, TICK_RATE, Tick, animation_time, seconds, ticks};

/// A seat in the show, and that seat's bean in a round.
pub type BeanId = usize;
pub const MAX_BEANS: usize = 32;
pub const MIN_BEANS: usize = 2;
/// People at one screen.
pub const MAX_PLAYERS: usize = 4;
