//! Everything that touches the machine, and all that a port replaces.

pub mod clock;
#[cfg(feature = "client")]
pub mod display;
pub mod files;
#[cfg(feature = "client")]
mod gl_window;
pub mod heap;
pub mod input;
#[cfg(feature = "client")]
pub mod listing;
mod log;
#[cfg(feature = "voice")]
pub mod microphone;
#[cfg(feature = "client")]
pub mod pads;
pub mod signals;
#[cfg(feature = "online")]
pub mod socket;
#[cfg(feature = "client")]
pub mod speaker;
#[cfg(feature = "client")]
pub mod window;

pub use log::log;
