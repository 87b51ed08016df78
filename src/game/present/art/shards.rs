//! A slab in pieces. They fall by formula, so they cost no physics, never touch a bean, and fall alike everywhere.

use crate::game::rules::base::Rng;
use crate::game::rules::bean::tuning::GRAVITY;
use crate::gfx::{Color, Mesh};
use crate::phys::math::{Affine3A, Quat, Vec2, Vec3, lift, ramp};
use crate::phys::polygon::Polygon;

const RATTLES_A_SECOND: f32 = 30.0;

/// The pieces' middles. The model that [`Self::model`] draws has a joint for each.
pub struct Shards(Vec<Vec2>);

/// How a slab comes apart.
#[derive(Clone, Copy)]
pub struct Scatter {
    /// Seconds since it broke; until then its pieces lie in place.
    pub age: f32,
    /// When the last piece has shrunk away.
    pub life: f32,
    /// Pieces come to rest this far below.
    pub drop: f32,
    /// How far pieces rattle while they lie in place.
    pub rattle: f32,
    pub seed: u64,
}

impl Shards {
    /// `crack` is the width of the gaps, and `draw` makes one piece from its outline and its joint.
    pub fn model(mesh: &mut Mesh, cells: &[Polygon], crack: f32, draw: impl Fn(&mut Mesh, &Polygon, usize)) -> Self {
        for (joint, cell) in cells.iter().enumerate() {
            let middle = cell.middle();
            draw(mesh, &cell.map(|corner| (corner - middle).move_towards(Vec2::ZERO, crack / 2.0)), joint);
        }
        Self(cells.iter().map(Polygon::middle).collect())
    }

    pub fn joints(&self, frame: Affine3A, scatter: Scatter, tint: Color) -> impl Iterator<Item = (Affine3A, Color)> {
        let Scatter { age, life, drop, rattle, seed } = scatter;
        let mut rng = Rng::new(seed);
        let mut shiver = Rng::stream(seed, (age * RATTLES_A_SECOND).floor() as i64 as u64);
        let landing = (2.0 * drop / GRAVITY).sqrt();
        self.0.iter().map(move |&middle| {
            let delay = rng.range(0.0..0.1);
            let drift = rng.range(0.2..0.9);
            let spin = rng.range(2.0..6.0);
            let axis = Vec3::new(rng.spread(1.0), 0.2, rng.spread(1.0)).normalize();
            let flown = (age - delay).clamp(0.0, landing);
            let mut at = lift(middle * (1.0 + drift * flown), -GRAVITY * flown * flown / 2.0);
            if flown == 0.0 {
                at += Vec3::new(shiver.spread(rattle), shiver.spread(rattle), shiver.spread(rattle));
            }
            let turn =
                if flown > 0.0 && flown < landing { Quat::from_axis_angle(axis, spin * flown) } else { Quat::IDENTITY };
            let size = Vec3::splat(ramp(life, life * 0.55, age).max(0.001));
            (frame * Affine3A::from_scale_rotation_translation(size, turn, at), tint)
        })
    }
}
