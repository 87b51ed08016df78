//! What the people at one machine have chosen: settings, bindings and pad layouts, as `settings.txt` holds them.

mod bindings;
mod file;
mod layout;

pub use bindings::{Bindings, Control, Scheme, Trigger, Wielded};
pub use layout::{Layout, PadPart, Wiring};

use crate::game::present::settings::{Setting, Settings};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prefs {
    pub settings: Settings,
    pub bindings: Bindings,
    /// By model of pad. One replaces whatever mapping the pad came with.
    pub layouts: BTreeMap<u32, Layout>,
    /// The last one typed on the Join page.
    pub address: String,
    /// Empty for the system's own choice.
    pub microphone: String,
}

impl Prefs {
    /// Whether they are the same but for what the command line has forced.
    pub fn saves_as(&self, other: &Self) -> bool {
        let Self { settings, bindings, layouts, address, microphone } = self;
        Setting::all().all(|setting| settings.saved(setting) == other.settings.saved(setting))
            && (bindings, layouts) == (&other.bindings, &other.layouts)
            && (address, microphone) == (&other.address, &other.microphone)
    }
}
