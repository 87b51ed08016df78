//! What the people at one screen touch and read: their devices, the menus and the HUD.
//!
//! `interface` owns the parts and calls them in order. No part knows of it.

mod gameplay;
mod hud;
mod input;
mod interface;
mod menus;
mod network;
mod notices;
pub mod prefs;
mod seats;
mod talk;
mod widgets;

pub use gameplay::Rumble;
pub use hud::Vitals;
pub use interface::{Interface, MouseMode, UiContext};
pub use menus::TopScreen;
pub use talk::Talk;
