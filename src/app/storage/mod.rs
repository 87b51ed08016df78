//! The data folder: what the game saves there, and the characters that players put in it.

#[cfg(feature = "packs")]
pub mod characters;
pub mod saves;
