//! Bodies with limbs: one skeleton and one kind of clip, for the built-in people and the player's own characters alike.

mod choreography;
mod clip;
mod costumes;
#[cfg(feature = "packs")]
pub mod import;
pub mod skeleton;
pub mod tailor;

pub use clip::{Clip, Clips, Move};
pub use skeleton::{Pose, Skeleton};

use crate::gfx::{Mesh, Model, Skin};
use std::rc::Rc;

/// All that it takes to move a body.
pub struct Person {
    pub skeleton: Skeleton,
    pub clips: Clips,
}

/// A body from a file.
pub struct Character {
    pub person: Rc<Person>,
    /// From the finest, which alone wears the skin. The others have its colours in their vertices.
    pub meshes: [Mesh; 3],
    pub skin: Rc<Skin>,
}

impl Character {
    pub fn models(&self) -> [Model; 3] {
        let [fine, coarse, speck] = self.meshes.clone();
        [Model::skinned(fine, self.skin.clone()), Model::new(coarse), Model::new(speck)]
    }
}
