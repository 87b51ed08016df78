//! Where everyone has spare lives, a row of hearts by each bean shows how many it has left.

use crate::minigames::prelude::*;

/// Metres: toward the shared camera, above the floor, and from one heart to the next.
const IN_FRONT: f32 = 0.8;
const HEIGHT: f32 = 0.18;
const SPACING: f32 = 0.55;
const SIZE: f32 = 0.21;

pub struct Hearts(ModelId);

impl Hearts {
    /// A heart lies flat, with its point toward -z.
    pub fn new(set: &mut Set) -> Self {
        Self(set.prop(|mesh| {
            mesh.pen(RED).glow(0.6).fill(&Polygon::regular(4, 1.0));
            for x in [-0.5, 0.5] {
                mesh.pen(RED).glow(0.6).at(vec3(x, 0.0, 0.5)).fill(&Polygon::regular(12, 0.707));
            }
        }))
    }

    /// For a level whose floor is at a height of zero.
    pub fn draw<G: Minigame>(&self, view: &View<G>, scene: &mut Scene) {
        if view.beans.ids().any(|bean| view.level.spare_lives[bean] == 0) {
            return;
        }
        for bean in view.standing() {
            let spares = view.ledger.spare_lives[bean];
            for heart in 0..=spares {
                let along = f32::from(heart) - f32::from(spares) / 2.0;
                let spot = flat(view.frame.positions[bean]) + vec2(along * SPACING, -IN_FRONT);
                scene.draw_at(self.0, lift(spot, HEIGHT), Quat::IDENTITY, SIZE, WHITE);
            }
        }
    }
}
