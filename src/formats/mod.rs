//! Other people's formats: rigged models, pictures, sound files and Opus. A port leaves these as they are.

#[cfg(feature = "client")]
pub mod decoder;
#[cfg(feature = "client")]
mod downmix;
#[cfg(feature = "voice")]
pub mod opus;
#[cfg(feature = "client")]
pub mod resampler;
#[cfg(feature = "packs")]
pub mod rigs;
