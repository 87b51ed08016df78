//! Bodies with limbs: one skeleton and one kind of clip, for the built-in people and the player's own characters alike.

mod choreography;
mod clip;
mod costumes;
mod dressing;
#[cfg(feature = "packs")]
pub mod import;
mod person;
pub mod skeleton;
pub mod tailor;

pub use clip::{Clip, Move};
pub use person::{Character, Clips, Person};
pub use skeleton::{Pose, Skeleton};
