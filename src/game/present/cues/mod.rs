//! What can be heard, and how to ask for it. Nothing here makes a sample until the mixer wants one.

mod ear;
mod sound;
pub mod sounds;
pub mod synth;

pub use ear::Ear;
pub use sound::{Cue, Recipe, Sound};

/// The announcer's line in `data/announcer` that has this name.
#[macro_export]
macro_rules! spoken {
    ($name:literal) => {
        $crate::game::present::cues::Sound::spoken(
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/announcer/", $name, ".ogg")),
        )
    };
}
