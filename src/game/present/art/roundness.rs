//! How finely round things are built.

use crate::gfx::Quality;

/// How many sides a round thing of middling size gets.
pub fn round_sides(quality: Quality) -> usize {
    match quality {
        Quality::Low => 10,
        Quality::High => 22,
    }
}
