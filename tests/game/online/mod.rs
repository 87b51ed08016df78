//! Online play, on a fake network under laminar and then between real processes.

mod bad_networks;
mod comings_and_goings;
mod door;
pub mod fake;
mod gaps;
mod junk;
#[cfg(all(feature = "client", target_os = "linux"))]
mod processes;
#[cfg(feature = "voice")]
mod voice;
