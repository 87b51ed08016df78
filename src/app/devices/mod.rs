//! The screen, the speaker and the microphone, kept as the settings would have them while they come and go.

pub mod audio_out;
mod governor;
mod gpu_strength;
mod hotplug;
pub mod jukebox;
pub mod screen;
#[cfg(feature = "voice")]
pub mod voice_codec;
#[cfg(feature = "voice")]
mod voice_io;
