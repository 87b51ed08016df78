//! A body's skeleton, its clips, and for one from a file, its meshes.

use super::choreography;
use super::clip::{Clip, Move};
use super::skeleton::Skeleton;
use crate::gfx::{Mesh, Model, Skin};
use std::rc::Rc;

/// A clip for each [`Move`].
pub struct Clips([Clip; Move::ALL.len()]);

impl Clips {
    /// The built-in clip stands in wherever `find` has none.
    pub fn gather(find: impl Fn(Move) -> Option<Clip>) -> Self {
        Self(Move::ALL.map(|wanted| find(wanted).unwrap_or_else(|| choreography::clip(wanted))))
    }

    pub fn get(&self, wanted: Move) -> &Clip {
        &self.0[wanted as usize]
    }
}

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
