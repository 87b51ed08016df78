//! Where the match is held. Each place calls its heaves to a rhythm of its own.

use crate::minigames::prelude::*;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Over mud, with single calls.
    Fair,
    /// Over a rock pool, with calls in pairs and a long slog between.
    Seaside,
    /// On ice, with quick calls and a rope that glides.
    Winter,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Fair, Self::Seaside, Self::Winter];

    /// Seconds until the next call, once so many have been made. Each leaves room for a window and a count.
    pub(super) fn pause_after(self, calls_made: usize) -> Range<f32> {
        let is_mid_pair = calls_made % 2 == 1;
        match self {
            Self::Fair => 3.2..4.4,
            Self::Seaside if is_mid_pair => 1.75..1.85,
            Self::Seaside => 4.6..5.8,
            Self::Winter => 2.3..2.9,
        }
    }

    /// The share of a pull's tug on the rope that fades in a second.
    pub(super) fn rope_give(self) -> f32 {
        match self {
            Self::Fair | Self::Seaside => 7.0,
            Self::Winter => 3.5,
        }
    }

    pub(super) fn bank_style(self) -> Style {
        match self {
            Self::Fair => Style::new(GREEN, BROWN, Pattern::Checks(1.5)),
            Self::Seaside => Style::new(YELLOW.lighter(0.35), ORANGE, Pattern::Stripes(1.0)),
            Self::Winter => Style::new(SKY.lighter(0.5), WHITE, Pattern::Checks(3.0)),
        }
    }
}
