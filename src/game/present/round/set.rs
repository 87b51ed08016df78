//! A round's scenery: what the minigame dresses, and the level's styled parts.

use super::backdrop::Backdrop;
use crate::game::present::art::round_sides;
use crate::game::rules::base::Rng;
use crate::game::rules::round::{Level, Part, PartId, Parts, Role};
use crate::gfx::{Color, Mesh, Model, ModelId, Scene};
use crate::phys::math::{Affine3A, Vec3};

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

    /// Adds one from `data/backdrops.ron` to the scenery, given the middle of its plain.
    pub fn backdrop(&mut self, name: &str, middle: Vec3) {
        let backdrop = Backdrop::named(name).expect("every backdrop is in data/backdrops.ron");
        backdrop.draw(&mut self.scenery, &mut self.rng, middle);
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

    /// Adds the level's styled parts. Those that are fixed join the scenery, and the rest share a model for each kind.
    pub(super) fn finish(mut self, level: &Level) -> Fittings {
        let mut loose: Vec<Fitting> = Vec::new();
        for (id, part) in level.parts.iter().enumerate() {
            let Some(style) = part.style else { continue };
            if part.role == Role::Fixed {
                let frame = Affine3A::from_rotation_translation(part.pose.rotation, part.pose.translation);
                self.scenery.within(frame, |mesh| style.draw(mesh, part.shape));
                continue;
            }
            let is_alike = |other: &Part| other.shape == part.shape && other.style == part.style;
            let model = match loose.iter().find(|fitting| is_alike(&level.parts[fitting.part])) {
                Some(twin) => twin.model,
                None => self.prop(|mesh| style.draw(mesh, part.shape)),
            };
            loose.push(Fitting { part: id, model });
        }
        Fittings { scenery: self.scene.models.add(Model::scenery(self.scenery)), loose }
    }
}

struct Fitting {
    part: PartId,
    model: ModelId,
}

pub(super) struct Fittings {
    scenery: ModelId,
    loose: Vec<Fitting>,
}

impl Fittings {
    pub fn draw(&self, parts: &Parts, scene: &mut Scene) {
        scene.draw(self.scenery, Affine3A::IDENTITY, Color::WHITE);
        for &Fitting { part, model } in &self.loose {
            if parts.present[part] {
                scene.draw_at(model, parts.pose[part].translation, parts.pose[part].rotation, 1.0, Color::WHITE);
            }
        }
    }
}
