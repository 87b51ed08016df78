//! What drifts by far below the dish: mountains behind the card, clouds in play, and space for the results.

use crate::minigames::prelude::*;

struct Layer {
    depth: f32,
    speed: f32,
    /// How large its pieces are, and how many there are.
    size: f32,
    count: usize,
}

const LAYERS: [Layer; 3] = [
    Layer { depth: -8.0, speed: 1.1, size: 1.7, count: 7 },
    Layer { depth: -18.0, speed: 0.8, size: 3.2, count: 9 },
    Layer { depth: -34.0, speed: 0.5, size: 6.0, count: 12 },
];
const NIGHT: Color = Color::hex(0x1a1046);
const STARS: usize = 84;
/// Anything shown at less than this share of its size is left out.
const TOO_SMALL: f32 = 0.01;

pub struct Backdrop {
    mountain: ModelId,
    cloud: ModelId,
    planet: ModelId,
}

impl Backdrop {
    pub fn new(set: &mut Set) -> Self {
        Self {
            mountain: set.prop(|mesh| {
                // Leaning away from the camera above, so that they show their sides.
                mesh.within(Affine3A::from_rotation_x(0.75), |mesh| {
                    for (x, radius, height) in [(-0.85, 0.9, 1.4), (0.0, 1.2, 2.2), (0.95, 0.8, 1.15)] {
                        props::mountain(mesh, vec3(x, -1.0, 0.0), radius, height, [VIOLET, WHITE]);
                    }
                    props::cloud(mesh, &mut Rng::new(2), vec3(0.0, -1.3, -0.75), 1.0, WHITE);
                });
            }),
            cloud: set.prop(|mesh| props::cloud(mesh, &mut Rng::new(1), Vec3::Z * 0.01, 1.0, WHITE)),
            planet: set.prop(|mesh| {
                mesh.pen(WHITE).striped(WHITE.darker(0.18)).about(16).ball(0.55);
                mesh.pen(CREAM).sides(20).toward(vec3(0.4, 1.0, 0.3)).scaled(vec3(1.0, 0.2, 1.0)).ring(0.85, 0.13);
            }),
        }
    }

    /// `in_space` grows from 0 to 1 as the results come up.
    pub fn draw(&self, scene: &mut Scene, star: ModelId, time: f32, in_space: f32) {
        let airborne = ease(-3.6, -2.4, time);
        scene.light.fog = scene.light.fog.lerp(SKY.lighter(0.2).rgb(), 1.0 - airborne).lerp(NIGHT.rgb(), in_space);
        // The same numbers on every frame, so that each piece keeps its place.
        let mut rng = Rng::new(5);
        for (index, layer) in LAYERS.iter().enumerate() {
            for piece in 0..layer.count {
                let drifter =
                    Drifter::new(&mut rng, layer.depth, piece as f32 / layer.count as f32, time * layer.speed);
                // Each piece is a mountain, then a cloud, then perhaps a planet: one shrinks as the next grows.
                let mut draw_as = |model: ModelId, shown: f32, tint: Color| {
                    if shown * drifter.inside > TOO_SMALL {
                        let size = layer.size * drifter.scale * shown * drifter.inside;
                        scene.draw_at(model, drifter.at, Quat::IDENTITY, size, tint);
                    }
                };
                draw_as(self.mountain, 1.0 - airborne, WHITE);
                draw_as(self.cloud, airborne * (1.0 - in_space), PINK.lighter(0.9 - 0.18 * index as f32));
                if piece % 2 == 0 {
                    draw_as(self.planet, in_space, sweet(piece + index));
                }
            }
        }
        if in_space > TOO_SMALL {
            draw_stars(scene, &mut rng, star, time, in_space);
        }
    }
}

fn draw_stars(scene: &mut Scene, rng: &mut Rng, star: ModelId, time: f32, in_space: f32) {
    for index in 0..STARS {
        let depth = -30.0 - (index % 3) as f32 * 12.0;
        let drifter = Drifter::new(rng, depth, index as f32 / STARS as f32, time * 0.3);
        let twinkle = 0.55 + 0.2 * sin(time * 3.0 + index as f32);
        let size = in_space * drifter.scale * twinkle;
        scene.draw_at(star, drifter.at, Quat::from_rotation_x(1.0), size, YELLOW.lighter(0.6));
    }
}

/// Something that drifts across the view, and comes round again.
struct Drifter {
    at: Vec3,
    /// Falls from 1 to 0 toward each side, which hides its jump from one to the other.
    inside: f32,
    scale: f32,
}

impl Drifter {
    /// `start` is from 0 to 1 across the view, and `drifted` is in metres.
    fn new(rng: &mut Rng, depth: f32, start: f32, drifted: f32) -> Self {
        let half_width = 14.0 - depth * 1.15;
        let x = (start * 2.0 * half_width + drifted).rem_euclid(2.0 * half_width) - half_width;
        let z = -depth * 0.72 + rng.spread(half_width * 0.55);
        let scale = rng.range(0.75..1.2);
        Self { at: vec3(x, depth, z), inside: ramp(half_width, half_width * 0.85, x.abs()), scale }
    }
}
