//! The three stacks of floors that a round may be played on.

use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::HexFloor;

/// Metres a second: enough to rise two metres above the next floor up.
const SPRING_SPEED: f32 = 12.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Three plain floors of one size.
    Tower,
    /// Each floor is wider than the last, and the corners of the lower ones are trampolines that lead back up.
    Cake,
    /// Ice within a plain rim, dotted with toffee that is slow to cross but slow to crumble.
    Rink,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Tower, Self::Cake, Self::Rink];

    /// `usual` is how many every floor of the Tower has.
    pub(super) fn rings(self, usual: usize, storey: usize) -> usize {
        if self == Self::Cake { usual + storey - 1 } else { usual }
    }

    pub(super) fn surface(self, floor: &HexFloor, storey: usize, tile: usize) -> Surface {
        let is_on_rim = HexFloor::ring_of(tile) == floor.rings;
        match self {
            Self::Cake if storey > 0 && is_on_rim && HexFloor::is_corner(tile) => Surface::Bouncy(SPRING_SPEED),
            Self::Rink if floor.is_polka_dot(tile) => Surface::Sticky,
            Self::Rink if !is_on_rim => Surface::Ice,
            _ => Surface::Plain,
        }
    }
}
