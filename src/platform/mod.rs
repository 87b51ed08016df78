//! Everything that touches the machine, and all that a port replaces.

pub mod clock;
#[cfg(feature = "client")]
pub mod display;
pub mod files;
pub mod heap;
pub mod input;
#[cfg(feature = "client")]
pub mod listing;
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
mod surface;
#[cfg(feature = "client")]
pub mod window;

/// Writes one line to the log, whatever a file or a peer has put in it. A log that cannot be written is no cause to stop.
pub fn log(text: &str) {
    use std::io::Write;
    writeln!(std::io::stderr(), "beanfeast: {}", text.replace(char::is_control, " ")).ok();
}
