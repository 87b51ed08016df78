//! Pieces that several minigames share.

pub mod hex_floor;
mod presses;
mod touches;

pub use presses::Presses;
pub use touches::Touches;
