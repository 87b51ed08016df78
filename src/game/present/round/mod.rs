//! How a round looks and sounds: the art that a minigame writes, and how the engine finds it for any round.

mod art;
mod backdrop;
mod gallery;
mod set;

pub use art::{Art, Banner, Frame, View};
pub use gallery::{AnyArt, Exhibit, Gallery, Scenery};
pub use set::Set;
