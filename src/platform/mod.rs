//! Everything that touches the machine, and all that a port replaces.

pub mod clock;
#[cfg(feature = "client")]
pub mod decoder;
#[cfg(feature = "client")]
pub mod display;
#[cfg(feature = "client")]
mod downmix;
pub mod files;
pub mod heap;
pub mod input;
#[cfg(feature = "client")]
pub mod listing;
#[cfg(feature = "voice")]
pub mod microphone;
#[cfg(feature = "online")]
pub mod net;
#[cfg(feature = "voice")]
pub mod opus;
#[cfg(feature = "client")]
pub mod pads;
#[cfg(feature = "client")]
pub mod resampler;
#[cfg(feature = "packs")]
pub mod rigs;
pub mod signals;
#[cfg(feature = "client")]
pub mod speaker;
#[cfg(feature = "client")]
mod surface;
#[cfg(feature = "client")]
pub mod window;

/// Writes one line to the log, whatever a file or a peer has put in it. A log that cannot be written is no cause to stop.
pub fn log(text: &str) {
    use std::io::Write;
    writeln!(std::io::stderr(), "beanfeast: {}", text.replace(char::is_control, " ")).ok();
}
