//! A round's scenery: what the minigame dresses, and the level's styled parts.

use super::level::{Level, PartId, Parts, Role};
use crate::game::present::art::round_sides;
use crate::game::rules::base::Rng;
use crate::gfx::{Color, Mesh, Model, ModelId, Scene, Style};
use crate::phys::Shape;
use crate::phys::math::Affine3A;

pub struct Set<'a> {
    /// Whatever never moves.
    pub scenery: Mesh,
    /// The same on every machine, though nothing depends on that.
    pub rng: Rng,
    scene: &'a mut Scene,
}

impl<'a> Set<'a> {
    pub fn new(scene: &'a mut Scene, seed: u64) -> Self {
        Self { scenery: Mesh::new(round_sides(scene.quality)), rng: Rng::stream(seed, u64::MAX), scene }
    }

    /// Builds a model as finely as the scenery.
    pub fn model(&self, draw: impl FnOnce(&mut Mesh)) -> Model {
        Model::new(Mesh::build(self.scenery.sides, draw))
    }

    pub fn add(&mut self, model: Model) -> ModelId {
        self.scene.models.add(model)
    }

    /// Adds a model of which several may be in view.
    pub fn prop(&mut self, draw: impl FnOnce(&mut Mesh)) -> ModelId {
        self.add(self.model(draw).batched())
    }

    pub(super) fn finish(mut self, level: &Level) -> Fittings {
        let mut kinds: Vec<((Shape, Style), ModelId)> = Vec::new();
        let mut loose = Vec::new();
        for (id, part) in level.parts.iter().enumerate() {
            let Some(style) = part.style else { continue };
            if part.role == Role::Fixed {
                let frame = Affine3A::from_rotation_translation(part.pose.rotation, part.pose.translation);
                self.scenery.within(frame, |mesh| style.draw(mesh, part.shape));
                continue;
            }
            let known = kinds.iter().find(|(kind, _)| *kind == (part.shape, style)).map(|&(_, model)| model);
            let model = known.unwrap_or_else(|| self.prop(|mesh| style.draw(mesh, part.shape)));
            kinds.push(((part.shape, style), model));
            loose.push((id, model));
        }
        Fittings { scenery: self.scene.models.add(Model::scenery(self.scenery)), loose }
    }
}

pub(super) struct Fittings {
    scenery: ModelId,
    loose: Vec<(PartId, ModelId)>,
}

impl Fittings {
    pub fn draw(&self, parts: &Parts, scene: &mut Scene) {
        scene.draw(self.scenery, Affine3A::IDENTITY, Color::WHITE);
        for &(part, model) in self.loose.iter().filter(|&&(part, _)| parts.present[part]) {
            scene.draw_at(model, parts.pose[part].translation, parts.pose[part].rotation, 1.0, Color::WHITE);
        }
    }
}
