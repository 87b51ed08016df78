//! What the people at one screen touch and read: their devices, the menus and the HUD.
//!
//! `couch` owns the parts and calls them in order. No part knows of it.

mod couch;
mod gameplay;
mod hud;
mod input;
mod menus;
mod network;
mod notices;
mod seats;
mod talk;
mod widgets;

pub use couch::{Couch, MouseMode};
pub use hud::Vitals;
pub use menus::TopScreen;
pub use talk::Talk;
