//! How a tile looks: whole, cracked and falling.

use super::grid::{HALF_THICKNESS, HexFloor, TILE_RADIUS};
use super::surfaces::{arrow, pattern};
use crate::game::present::art::{Scatter, Shards, round_sides};
use crate::gfx::Quality;
use crate::minigames::prelude::*;

pub const PIECES: usize = 9;
/// Seconds from crumbling until the last piece is gone.
pub const DEBRIS_LIFE: f32 = 1.3;
/// Seconds for which a tile blushes before it starts to shake by itself.
const WARNING_TIME: f32 = 1.5;
/// Metres that a belt's arrow slides across its tile.
const ARROW_TRAVEL: f32 = 0.7;
const ARROW_SIZE: f32 = 1.15;

/// When a tile goes, in seconds.
#[derive(Clone, Copy)]
pub struct Crumbling {
    /// From now. It is negative once the tile has gone.
    pub time_left: f32,
    /// How long it shakes first.
    pub shake_time: f32,
}

pub struct TileModels {
    plain: ModelId,
    icy: ModelId,
    sticky: ModelId,
    bouncy: ModelId,
    arrow: ModelId,
    cracked: ModelId,
    shards: Shards,
}

impl TileModels {
    pub fn new(set: &mut Set) -> Self {
        let outline = outline();
        let distant = set.prop(|mesh| slab(mesh, &outline, WHITE, 0, 0.0));
        let bevelled = set.model(|mesh| slab(mesh, &outline, WHITE, 0, 0.1));
        let plain = set.add(bevelled.batched().coarser(36.0, distant));
        let [icy, sticky, bouncy] = [Surface::Ice, Surface::Sticky, Surface::Bouncy(0.0)]
            .map(|surface| set.prop(|mesh| whole_tile(mesh, surface, WHITE, 0.1)));
        let arrow = set.prop(arrow);

        let mut mesh = Mesh::new(0);
        let pieces = crack(&mut set.rng);
        let shards = Shards::model(&mut mesh, &pieces, 0.11, |mesh, piece, joint| slab(mesh, piece, WHITE, joint, 0.0));
        let cracked = set.add(Model::new(mesh).batched().coarser(30.0, distant));
        Self { plain, icy, sticky, bouncy, arrow, cracked, shards }
    }

    pub fn draw<G: Minigame>(
        &self,
        view: &View<G>,
        scene: &mut Scene,
        part: PartId,
        color: Color,
        crumbling: Crumbling,
    ) {
        let at = view.parts.pose[part].translation;
        let age = -crumbling.time_left;
        let surface = view.level.parts[part].surface;
        if let Surface::Conveyor(belt) = surface
            && age < 0.0
        {
            self.draw_arrow(scene, at, belt, view.time);
        }
        if crumbling.time_left > crumbling.shake_time {
            scene.draw(self.whole(surface), Affine3A::from_translation(at), color);
        } else if age < DEBRIS_LIFE {
            let strain = ramp(-crumbling.shake_time, 0.0, age);
            let rattle = 0.012 + 0.05 * strain * strain;
            let scatter = Scatter { age, life: DEBRIS_LIFE, drop: 50.0, rattle, seed: part as u64 };
            // Six ways round make one set of cracks look like many.
            let frame = props::standing(at, (part * 7 % 6) as f32 * TAU / 6.0, 1.0);
            scene.draw_jointed(self.cracked, self.shards.joints(frame, scatter, color.lighter(0.2 + 0.3 * strain)));
            let dust = Burst { count: 3, reach: 1.3, size: 0.17, ..Burst::DUST };
            dust.draw(scene, (view.frame.kit.puff, WHITE), at + Vec3::Y * 0.2, age, part as u64);
        }
    }

    fn whole(&self, surface: Surface) -> ModelId {
        match surface {
            Surface::Plain | Surface::Conveyor(_) => self.plain,
            Surface::Ice => self.icy,
            Surface::Sticky => self.sticky,
            Surface::Bouncy(_) => self.bouncy,
        }
    }

    /// It slides along at half the belt's speed, over and over.
    fn draw_arrow(&self, scene: &mut Scene, tile: Vec3, belt: Vec2, time: f32) {
        let progress = (time * belt.length() / 2.0 / ARROW_TRAVEL).rem_euclid(1.0);
        let slide = belt.normalize_or_zero() * (progress - 0.5) * ARROW_TRAVEL;
        let frame = props::standing(tile + lift(slide, 0.0), yaw_of(belt), 1.0);
        scene.draw(self.arrow, frame * Affine3A::from_scale(vec3(ARROW_SIZE, 1.0, ARROW_SIZE)), PLUM);
    }
}

/// The colour of a tile that starts to shake by itself in so many seconds: it throbs red.
pub fn doomed<G: Minigame>(view: &View<G>, color: Color, shakes_in: f32) -> Color {
    if shakes_in >= WARNING_TIME {
        return color;
    }
    let pulse = if view.frame.calm { 0.8 } else { 0.8 + 0.2 * sin(view.time * 14.0) };
    color.mix(RED, ramp(WARNING_TIME, 0.0, shakes_in) * pulse)
}

/// A floor as one model round its middle tile, which saves draw calls while no tile has been touched.
pub fn whole_floor_model(floor: &HexFloor, set: &mut Set, look: impl Fn(usize) -> (Surface, Color)) -> ModelId {
    let bevel = if set.scenery.sides > round_sides(Quality::Low) { 0.1 } else { 0.0 };
    set.add(set.model(|mesh| {
        for (tile, &centre) in floor.centres.iter().enumerate() {
            mesh.within(props::standing(lift(centre, 0.0), 0.0, 1.0), |mesh| {
                let (surface, color) = look(tile);
                whole_tile(mesh, surface, color, bevel);
            });
        }
    }))
}

/// The pieces of a cracked tile. The first is in the middle, since a distant tile is drawn whole in its place.
pub fn crack(rng: &mut Rng) -> Vec<Polygon> {
    let mut sites = vec![Vec2::ZERO];
    for yaw in around(PIECES - 1) {
        sites.push(heading(yaw + rng.spread(0.25)) * rng.range(0.5..0.8));
    }
    Polygon::regular(6, TILE_RADIUS).shatter(&sites)
}

fn outline() -> Polygon {
    Polygon::regular(6, TILE_RADIUS - 0.04)
}

fn whole_tile(mesh: &mut Mesh, surface: Surface, color: Color, bevel: f32) {
    slab(mesh, &outline(), color, 0, bevel);
    pattern(mesh, surface, |darkness| tinted(WHITE.darker(darkness), color));
}

fn slab(mesh: &mut Mesh, outline: &Polygon, color: Color, joint: usize, bevel: f32) {
    let side = tinted(WHITE.darker(0.2), color);
    let underside = tinted(WHITE.darker(0.45), color);
    let top = mesh.pen(side).underside(underside).joint(joint).rim(outline, HALF_THICKNESS, bevel);
    mesh.pen(color).joint(joint).at(Vec3::Y * HALF_THICKNESS).fill(&top);
}

/// Multiplies two colours, as drawing a model with a tint does.
fn tinted(shade: Color, tint: Color) -> Color {
    Color(std::array::from_fn(|channel| (u16::from(shade.0[channel]) * u16::from(tint.0[channel]) / 255) as u8))
}
