//! Making a body and its clips out of someone else's rig.

mod atlas;
mod body;
mod bones;
mod humanoid;
mod names;
mod repertoire;
mod simplify;
mod tiling;

pub use atlas::Atlas;
pub use body::fit;
pub use names::{MoveMatch, move_of};
pub use repertoire::Repertoire;
