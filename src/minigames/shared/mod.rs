//! Pieces that several minigames share.

pub mod hearts;
pub mod hex_floor;
pub mod lift;
mod presses;
mod touches;

pub use presses::Presses;
pub use touches::Touches;
