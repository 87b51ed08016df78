//! Turns cues into samples. Effects and instruments are synthesised once, and one sampler plays them all.

mod chat;
mod director;
#[cfg(feature = "voice")]
mod gate;
mod instruments;
#[cfg(feature = "voice")]
pub mod jitter;
mod mixer;
mod music;
mod spoken;

pub use chat::{Chat, place_voice};
pub use director::{Accompaniment, Director, Vantage};
#[cfg(feature = "voice")]
pub use gate::Gate;
pub use mixer::{Guests, Mixer, RATE, stereo};
