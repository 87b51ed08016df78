//! The three floors that a bout may be fought on.

use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::HexFloor;

/// The middle tile and this many rings round it are the floor's hub.
const HUB_RINGS: usize = 1;
/// Metres a second.
const OUTWARD_BELT: f32 = 1.4;
const ROUND_BELT: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Plain,
    /// Three wedges of ice, down which a hit carries twice as far. A rim of toffee stops a slide, until it crumbles.
    Pinwheel,
    /// The hub carries beans outwards, and every other ring carries them round.
    Carousel,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Pinwheel, Self::Carousel];

    pub(super) fn surface(self, floor: &HexFloor, tile: usize) -> Surface {
        let ring = HexFloor::ring_of(tile);
        let is_hub = ring <= HUB_RINGS;
        match self {
            Self::Pinwheel if ring == floor.rings => Surface::Sticky,
            Self::Pinwheel if !is_hub && HexFloor::side_of(tile).is_multiple_of(2) => Surface::Ice,
            Self::Carousel if is_hub => Surface::Conveyor(floor.centres[tile].normalize_or(Vec2::X) * OUTWARD_BELT),
            Self::Carousel if ring % 2 == 1 => Surface::Conveyor(HexFloor::way_round(tile) * ROUND_BELT),
            _ => Surface::Plain,
        }
    }
}
