//! Shadows and particles. An effect is a formula of its age and a seed, so it needs no state and no updating.

use super::palette::{INK, WHITE, sweet};
use super::roundness::round_sides;
use crate::game::rules::base::Rng;
use crate::gfx::{Color, Mesh, Model, ModelId, Scene};
use crate::phys::math::{Affine3A, Quat, TAU, Vec2, Vec3, around, heading, lift, ramp, sin, vec2, vec3};
use crate::phys::polygon::Polygon;

/// Each is about a metre in radius, and white so that it takes a tint.
pub struct Kit {
    pub puff: ModelId,
    /// A puff that shines.
    pub spark: ModelId,
    pub star: ModelId,
    pub ring: ModelId,
    /// A teardrop standing on its origin.
    pub flame: ModelId,
    /// A spotlight's cone, seventeen metres tall.
    pub beam: ModelId,
    paper: ModelId,
    shadow: ModelId,
}

/// Specks that fly apart, slow down and shrink away.
#[derive(Clone, Copy)]
pub struct Burst {
    pub count: usize,
    pub life: f32,
    /// How far they fly outwards and upwards, and how far they then fall.
    pub reach: f32,
    pub rise: f32,
    pub fall: f32,
    pub size: f32,
}

impl Burst {
    pub const DUST: Self = Self { count: 5, life: 0.45, reach: 0.85, rise: 0.2, fall: 0.0, size: 0.12 };
    pub const STARS: Self = Self { count: 5, life: 0.55, reach: 1.1, rise: 1.1, fall: 0.5, size: 0.22 };
    pub const POOF: Self = Self { count: 9, life: 0.6, reach: 1.0, rise: 1.0, fall: 0.0, size: 0.42 };
    pub const SPLASH: Self = Self { count: 10, life: 0.9, reach: 1.8, rise: 3.6, fall: 3.4, size: 0.34 };

    pub fn draw(&self, scene: &mut Scene, (model, color): (ModelId, Color), origin: Vec3, age: f32, seed: u64) {
        if !(0.0..self.life).contains(&age) {
            return;
        }
        let mut rng = Rng::new(seed);
        let lived = age / self.life;
        let flown = 1.0 - (1.0 - lived) * (1.0 - lived);
        for yaw in around(self.count) {
            let outward = heading(yaw + rng.unit()) * self.reach * rng.range(0.5..1.0);
            let offset = lift(outward * flown, self.rise * rng.range(0.3..1.0) * flown - self.fall * lived * lived);
            let size = self.size * rng.range(0.7..1.2) * ramp(-0.1, 0.15, lived) * ramp(1.0, 0.4, lived);
            scene.draw_at(model, origin + offset, Quat::from_rotation_y(yaw + 6.0 * age), size, color);
        }
    }
}

impl Kit {
    pub fn new(scene: &mut Scene) -> Self {
        let sides = round_sides(scene.quality);
        let model = |draw: &dyn Fn(&mut Mesh)| Model::new(Mesh::build(sides, draw)).batched();
        let models = &mut scene.models;
        let nothing = models.add(model(&|_| {}));
        let ball =
            |sides: usize, glow: f32| model(&|mesh| mesh.pen(WHITE).sides(sides).gloss(0.0).glow(glow).ball(1.0));
        let square = Polygon::rectangle(vec2(1.0, 0.6));
        Self {
            puff: models.add(ball(sides * 7 / 10, 0.45)),
            spark: models.add(ball(sides * 6 / 10, 1.0)),
            star: models.add(model(&star)),
            ring: models.add(model(&ring)),
            flame: models.add(model(&flame)),
            paper: models.add(model(&|mesh| mesh.pen(WHITE).glow(0.7).sheet(&square))),
            shadow: models.add(model(&shadow).see_through().coarser(5.0, nothing)),
            beam: models.add(model(&beam).see_through()),
        }
    }

    /// A soft shadow on the floor at `at`, of something `height` above it.
    pub fn shadow(&self, scene: &mut Scene, at: Vec3, normal: Vec3, radius: f32, height: f32) {
        let size = radius * (1.0 - 0.3 * ramp(0.0, 5.0, height));
        let strength = 0.5 - 0.15 * ramp(0.0, 5.0, height);
        let tilt = Quat::from_rotation_arc(Vec3::Y, normal);
        scene.draw_at(self.shadow, at + normal * 0.03, tilt, size, INK.alpha(strength));
    }

    /// A puddle of paint on a level floor.
    pub fn splat(&self, scene: &mut Scene, at: Vec3, radius: f32, color: Color) {
        scene.draw_at(self.shadow, at, Quat::IDENTITY, radius, color);
    }

    /// Blisters that swell, drift and burst on a liquid, in a disc about a point of its surface.
    pub fn bubbles(&self, scene: &mut Scene, centre: Vec3, radius: f32, color: Color, time: f32) {
        const BUBBLES: u64 = 14;
        /// The share of its cycle at which one bursts.
        const BURST: f32 = 0.8;
        for bubble in 0..BUBBLES {
            // Steps of the golden ratio keep them out of time with each other.
            let cycle = time * 0.3 + bubble as f32 * 0.618 + 100.0;
            let mut rng = Rng::stream(bubble, cycle as u64);
            let age = cycle.fract();
            let at = centre + lift(rng.direction() * (radius * rng.unit().sqrt() + age), 0.0);
            let size = rng.range(0.5..1.1);
            if age < BURST {
                scene.draw_at(self.puff, at - Vec3::Y * size * 0.3 * age, Quat::IDENTITY, size * age, color);
            }
            let ripple = size * (age + 6.0 * ramp(BURST, 1.0, age) * (1.0 - age) * 2.0);
            scene.draw_at(self.ring, at + Vec3::Y * 0.05, Quat::IDENTITY, ripple, color);
        }
    }

    /// Paper that flutters down for ever through a box, given the middle of its floor.
    pub fn confetti(&self, scene: &mut Scene, floor: Vec3, size: Vec3, count: usize, time: f32) {
        let mut rng = Rng::new(7);
        for piece in 0..count {
            let phase = rng.angle();
            let speed = rng.range(0.8..1.5);
            let height = size.y - (rng.unit() * size.y + time * speed).rem_euclid(size.y);
            let at = vec3(rng.spread(size.x / 2.0) + sin(time * 2.0 + phase) * 0.3, height, rng.spread(size.z / 2.0));
            let spin = Quat::from_axis_angle(lift(heading(phase), 0.0), time * 5.0 * speed + phase);
            let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(0.09), spin, floor + at);
            scene.draw(self.paper, frame, sweet(piece));
        }
    }
}

fn ring(mesh: &mut Mesh) {
    const SIDES: usize = 24;
    mesh.pen(WHITE).glow(1.0).surface((2, SIDES), true, |row, column| {
        let radius = [1.0, 0.82][row];
        (lift(heading(TAU * column as f32 / SIDES as f32) * radius, 0.0), Vec3::Y, WHITE)
    });
}

fn flame(mesh: &mut Mesh) {
    let profile = [(0.0, -0.6), (0.85, 0.0), (0.55, 0.9), (0.0, 2.2)].map(Vec2::from);
    mesh.pen(WHITE).radiant().about(5).lathe(&profile);
}

fn shadow(mesh: &mut Mesh) {
    const SIDES: usize = 10;
    mesh.pen(WHITE).glow(1.0).surface((3, SIDES), true, |row, column| {
        let (radius, alpha) = [(1.25, 0.0), (0.7, 1.0), (0.0, 1.0)][row];
        (lift(heading(TAU * column as f32 / SIDES as f32) * radius, 0.0), Vec3::Y, WHITE.alpha(alpha))
    });
}

fn beam(mesh: &mut Mesh) {
    mesh.pen(WHITE).radiant().surface((2, 10), true, |row, column| {
        let (radius, height, alpha) = [(0.15, 0.0, 0.4), (2.0, 17.0, 0.0)][row];
        (lift(heading(TAU * column as f32 / 10.0) * radius, height), Vec3::Y, WHITE.alpha(alpha))
    });
}

fn star(mesh: &mut Mesh) {
    mesh.pen(WHITE).glow(0.8).toward(Vec3::Z).surface((3, 10), true, |row, column| {
        let radius = if row == 1 { [1.0, 0.5][column % 2] } else { 0.0 };
        let point = lift(heading(TAU * column as f32 / 10.0) * radius, (row as f32 - 1.0) * 0.35);
        (point, point, WHITE)
    });
}
