//! Keyboards, mice and pads, as controls for a bean and signals for a menu.

mod controller;
mod controllers;
mod twins;

pub use controller::{Controller, Device, KEYBOARD, SECOND_KEYBOARD, Signal, cycle, cycle_names};
pub use controllers::{Controllers, KeyCaps, Spot};
