//! The authority. A room has no player: it seats people, runs the show's phases, and has each round judged.

mod allowance;
mod authority;
mod cpus;
mod peers;
mod programme;
mod roster;
mod voices;

pub use authority::Room;
