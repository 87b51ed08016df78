//! Gamepads. gilrs reads those that it gets right, and SDL the rest; no pad is read through both.

#[cfg(feature = "gilrs")]
mod by_gilrs;
mod by_sdl;
mod list;
#[cfg(feature = "gilrs")]
mod sharing;

use super::input::{Event, PadId};
use by_sdl::BySdl;

const RUMBLE_MILLISECONDS: u32 = 180;

pub trait Pads {
    /// Adds what one of SDL's own events means.
    fn translate(&mut self, event: &sdl2::event::Event, events: &mut Vec<Event>);

    /// Adds whatever else has happened since the last call. Pads that were there from the start are plugged in now.
    fn poll(&mut self, events: &mut Vec<Event>);

    /// The pad's name and the library that reads it, for `doctor`.
    fn describe(&self, pad: PadId) -> Option<String>;

    /// A short buzz, with a strength from 0 to 1. A pad with no motor ignores it.
    fn rumble(&mut self, pad: PadId, strength: f32);

    /// Names the models that have a saved layout. A layout is in one back end's numbering, so they must stay with it.
    fn keep_numbering(&mut self, _models: Vec<u32>) {}
}

pub(super) fn open(sdl: &sdl2::Sdl) -> Result<Box<dyn Pads>, String> {
    // Mappings from the environment are in SDL's numbering, and win over the list.
    #[cfg(feature = "gilrs")]
    if !by_sdl::environment_has_mappings() {
        match by_gilrs::ByGilrs::open() {
            Ok(gilrs) => return Ok(Box::new(sharing::Shared::open(sdl, gilrs)?)),
            Err(cause) => crate::platform::log(&format!("gilrs did not start ({cause}), so SDL reads every pad")),
        }
    }
    Ok(Box::new(BySdl::open(sdl)?))
}
