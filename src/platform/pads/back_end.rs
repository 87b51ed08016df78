//! What the game asks of a library that reads pads.

use crate::platform::input::{Event, PadId};

pub(super) const RUMBLE_MILLISECONDS: u32 = 180;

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
