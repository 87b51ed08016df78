//! Beanfeast. Each folder imports only those listed after it; `docs/architecture.md` gives the tour.

pub mod app;

pub mod minigames;

pub mod game;

#[cfg(feature = "online")]
pub mod net;

pub mod formats;

pub mod gfx;

pub mod phys;

pub mod platform;
