//! Turns cues into samples. Effects and instruments are synthesised once, and one sampler plays them all.

mod chat;
mod director;
mod effects;
#[cfg(feature = "voice")]
mod gate;
#[cfg(feature = "voice")]
pub mod jitter;
mod mixer;
mod music;
mod synth;

pub use chat::{Chat, place_voice};
pub use director::{Director, Programme, Vantage};
#[cfg(feature = "voice")]
pub use gate::Gate;
pub use mixer::{Guests, Mixer, RATE, stereo};
pub use synth::Sample;

macro_rules! lines {
    ($($name:literal),*) => {
        [$(include_bytes!(concat!("../../../../data/announcer/", $name, ".ogg"))),*]
    };
}

/// As Ogg files, in the order of `Line`.
pub const ANNOUNCER: [&[u8]; 12] = lines!(
    "one",
    "two",
    "three",
    "go",
    "red-light",
    "green-light",
    "reverse",
    "ten-seconds",
    "round-over",
    "vote",
    "final-round",
    "winner"
);
