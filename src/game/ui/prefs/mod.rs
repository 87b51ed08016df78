//! What the people at one machine have chosen: settings, bindings and pad layouts, as `settings.txt` holds them.

mod bindings;
mod file;
mod layout;

pub use bindings::{Bindings, Control, ControlSpec, Scheme, Trigger, Wielded};
pub use file::Prefs;
pub use layout::{Layout, PadPart, Wiring};
