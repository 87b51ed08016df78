//! All that is seen and heard. Nothing here changes the rules, and each module imports only those listed before it.

pub mod text;

pub mod connection;

pub mod settings;

pub mod art;

pub mod cues;

pub mod round;

#[cfg(feature = "client")]
pub mod people;

#[cfg(feature = "client")]
pub mod view;

#[cfg(feature = "client")]
pub mod sound;
