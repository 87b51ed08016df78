//! What every part of the game counts with: seats, ticks, seeded chance, and bits on a wire.

mod bean_set;
mod rng;
mod time;
pub mod wire;
mod wire_macro;

pub use bean_set::{BeanId, BeanIds, BeanSet, MAX_BEANS, MAX_PLAYERS, MIN_BEANS};
pub use rng::{Hash, Rng, one_way};
pub use time::{DT, LONG_AGO, TICK_RATE, Tick, animation_time, seconds, ticks};
