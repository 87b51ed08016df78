//! Panes of glass, high up in a circus tent.

use super::footing::{CRUMBLE_WARNING, crumbles_at, footing_at, is_doomed, returns_left};
use super::rules::*;
use crate::game::present::art::{Scatter, Shards};
use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Balloons;

/// A bean this near the middle of a pane that has just broken is told to dive.
const PROMPT_RANGE: f32 = 1.6;
const SHARDS: usize = 16;
/// Seconds from a pane breaking until its last shard is gone.
const SHARD_LIFE: f32 = 4.5;
/// Shards are cut ahead of time round a square of this many footfalls each way, and the nearest cut is shown.
const FOOTFALLS: usize = 4;
/// The start breaks into a square of this many slabs each way.
const SLABS: usize = 4;
/// How far the pieces of something doomed shake at the last, and how often they are heard to crack.
const RATTLE: f32 = 0.07;
const CRACK_INTERVAL: Tick = ticks(0.25);
const START_STYLE: Style = Style { top: [RED, CREAM], trim: YELLOW, pattern: Pattern::Chevrons(1.2) };

pub struct Props {
    pane: ModelId,
    frame: ModelId,
    /// Each with the footfall that it was cut round.
    shattered: Vec<(Vec2, Shattered)>,
    start: ModelId,
    cracked_start: Shattered,
    balloons: Balloons,
}

struct Shattered {
    model: ModelId,
    shards: Shards,
}

const GLASS: Sound = Sound::synthesised("glass", 1.1, 0.6, |s| {
    let tinkle = s.crackle(110.0 * s.decay(0.3));
    let rings = s.filter(0, tinkle, 2300.0, 0.012).near + s.filter(1, tinkle, 3250.0, 0.012).near;
    rings * 0.12 * s.decay(0.5) + (s.noise() + s.noise_near(2, 3000.0, 0.4)) * s.decay(0.05)
})
.captioned(&text!("[Glass shatters]"));

impl Art for GlassBridge {
    const SOUNDS: &[Sound] = &[GLASS];
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        dress_tent(&mut set.scenery, self.far_side / 2.0);
        dress_rigging(&mut set.scenery, self.far_side);
        let square = Polygon::rectangle(Vec2::splat(HALF_PANE));
        let frame = set.prop(|mesh| {
            for (from, to) in square.edges() {
                mesh.pen(WHITE).radiant().sides(4).tube(&[lift(from, 0.0), lift(to, 0.0)], Vec3::Y, HALF_THICKNESS);
            }
        });
        let pane = set.model(|mesh| {
            glass(mesh, &square, 0);
            for (offset, width) in [(-0.45, 0.3), (0.05, 0.1)] {
                let glint = square.clip(Vec2::ONE, offset + width).clip(-Vec2::ONE, -offset);
                mesh.pen(WHITE.alpha(0.22)).radiant().at(Vec3::Y * (HALF_THICKNESS + 0.005)).fill(&glint);
            }
        });
        Props {
            pane: set.add(pane.batched().see_through()),
            frame,
            shattered: (0..FOOTFALLS * FOOTFALLS).map(|cut| cut_pane(set, cut)).collect(),
            start: set.add(set.model(|mesh| START_STYLE.draw(mesh, Shape::Box { half: self.start_half }))),
            cracked_start: cut_start(set, self.start_half),
            balloons: Balloons::new(set),
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        draw_searchlights(view, scene);
        draw_start(self, view, props, scene);
        for pane in 0..PANES {
            let footing = Footing::of_pane(pane);
            match view.state.tried[pane] {
                Some(at) if !self.holds(pane) => draw_broken_pane(self, view, props, pane, at, scene),
                _ if is_doomed(self, footing, view.now) => {
                    draw_broken_pane(self, view, props, pane, crumbles_at(self, footing), scene)
                }
                _ => draw_whole_pane(self, view, props, pane, scene),
            }
        }
        props.balloons.draw_lifts(view, &view.state.lifts, scene);
        props.balloons.draw_spares(view, |bean| returns_left(self, view.state, bean).into(), scene);
        if view.finishes().next().is_some() {
            view.frame.kit.confetti(scene, vec3(0.0, 0.0, self.far_side + 3.0), vec3(10.0, 6.0, 5.0), 56, view.time);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for (pane, at) in arena.state.tried.iter() {
            let sound = if self.holds(pane) { sounds::CHIME } else { GLASS };
            ear.once(at, pane, sound.at(lift(self.centre(pane), 0.0)));
        }
        sound_crumbling(crumbles_at(self, Footing::Start), sounds::CRUMBLE, -1.0, arena.now, ear);
        for (row, &z) in self.rows.iter().enumerate() {
            sound_crumbling(crumbles_at(self, Footing::Row(row)), GLASS, z, arena.now, ear);
        }
        arena.state.lifts.sounds(ear);
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        text!("Row {row} of {rows}", row = self.rows_reached(arena.beans.position[bean]), rows = ROWS)
    }

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        if arena.beans.stance[bean] == Stance::Diving {
            return None;
        }
        let just_broke_underfoot = |pane: usize| {
            let near = self.centre(pane).distance(arena.beans.spot(bean)) < PROMPT_RANGE;
            let just_tried = arena.state.tried[pane].is_some_and(|at| arena.now - at <= SAVE_WINDOW);
            near && just_tried && !self.holds(pane)
        };
        if (0..PANES).any(just_broke_underfoot) {
            return Some(Banner { words: text!("Dive!"), color: SKY });
        }
        let is_standing = arena.beans.solid[bean] && arena.beans.stance[bean] == Stance::Grounded;
        let is_crumbling = is_doomed(self, footing_at(self, arena.beans.spot(bean).y + RADIUS), arena.now);
        (is_standing && is_crumbling).then_some(Banner { words: text!("Jump!"), color: RED })
    }
}

/// Cracks that rise in pitch through the warning, and then the crash.
fn sound_crumbling(goes_at: Tick, crash: Sound, z: f32, now: Tick, ear: &mut Ear) {
    let place = Vec3::Z * z;
    let time_left = goes_at - now;
    if (1..=CRUMBLE_WARNING).contains(&time_left) && time_left % CRACK_INTERVAL == 0 {
        let urgency = ramp(CRUMBLE_WARNING as f32, 0.0, time_left as f32);
        ear.play(sounds::CRACK.at(place).pitched(0.6 + urgency));
    }
    ear.once(goes_at, PANES, crash.at(place));
}

/// The middle of one cell of a square grid, from -1 to 1.
fn grid_point(cell: usize, across: usize) -> Vec2 {
    let corner = vec2((cell % across) as f32, (cell / across) as f32);
    (corner + 0.5) / across as f32 * 2.0 - 1.0
}

fn cut_pane(set: &mut Set, cut: usize) -> (Vec2, Shattered) {
    let footfall = grid_point(cut, FOOTFALLS) * HALF_PANE;
    let mut mesh = Mesh::new(0);
    let shards = Shards::model(&mut mesh, &shatter(footfall, set.rng.bits()), 0.05, glass);
    (footfall, Shattered { model: set.add(Model::new(mesh).see_through()), shards })
}

fn cut_start(set: &mut Set, half: Vec3) -> Shattered {
    let site = |slab: usize| grid_point(slab, SLABS) * flat(half) + set.rng.direction() * 0.6;
    let sites: Vec<_> = (0..SLABS * SLABS).map(site).collect();
    let mut mesh = Mesh::new(0);
    let shards =
        Shards::model(&mut mesh, &Polygon::rectangle(flat(half)).shatter(&sites), 0.16, |mesh, slab, joint| {
            let color = START_STYLE.top[(joint + joint / SLABS) % 2];
            mesh.pen(color).joint(joint).underside(INK).prism(slab, half.y, 0.06);
        });
    Shattered { model: set.add(Model::new(mesh)), shards }
}

/// Pieces shake harder and harder until they fall, `age` seconds ago.
fn scatter(view: &View<GlassBridge>, age: f32, seed: u64) -> Scatter {
    let urgency = if view.frame.calm { 0.3 } else { ramp(-1.5 * seconds(CRUMBLE_WARNING), 0.0, age) };
    Scatter { age, life: SHARD_LIFE, drop: DROP, rattle: RATTLE * urgency, seed }
}

fn draw_start(game: &GlassBridge, view: &View<GlassBridge>, props: &Props, scene: &mut Scene) {
    let placement = Affine3A::from_translation(view.parts.pose[game.start].translation);
    let age = view.since(crumbles_at(game, Footing::Start));
    if !is_doomed(game, Footing::Start, view.now) {
        scene.draw(props.start, placement, WHITE);
    } else if age < SHARD_LIFE {
        let Shattered { model, shards } = &props.cracked_start;
        scene.draw_jointed(*model, shards.joints(placement, scatter(view, age, 0), WHITE));
    }
}

fn glass(mesh: &mut Mesh, outline: &Polygon, joint: usize) {
    mesh.pen(WHITE.alpha(0.75)).joint(joint).glow(1.0).underside(WHITE.alpha(0.4)).rim(outline, HALF_THICKNESS, 0.0);
    mesh.pen(WHITE.alpha(0.5)).joint(joint).gloss(1.0).glow(0.7).at(Vec3::Y * HALF_THICKNESS).fill(outline);
}

/// The canvas and the ring, round a z.
fn dress_tent(mesh: &mut Mesh, middle: f32) {
    const TENT: f32 = 52.0;
    const PANELS: usize = 28;
    // Seen from inside, so its rows run downwards.
    let canvas = [(4.0, 46.0), (TENT * 0.55, 25.0), (TENT, 14.0), (TENT, -DROP)].map(Vec2::from);
    for panel in 0..PANELS {
        let color = [RED.darker(0.35), CREAM.darker(0.4)][panel % 2];
        mesh.pen(color).glow(1.0).at(vec3(0.0, 0.0, middle)).surface((canvas.len(), 2), false, |row, column| {
            let point = lift(heading(TAU * (panel + column) as f32 / PANELS as f32) * canvas[row].x, canvas[row].y);
            (point, Vec3::Y, color.darker([0.6, 0.25, 0.0, 0.9][row]))
        });
    }
    mesh.within(props::standing(vec3(0.0, 0.0, middle), 0.0, 1.0), |mesh| {
        props::plain(mesh, Vec3::Y * (-DROP - 0.3), [INK, PLUM.darker(0.5)], 1.0);
        let sawdust = Style { top: [PLUM, VIOLET.darker(0.3)], trim: RED, pattern: Pattern::Wedges(16) };
        sawdust.draw_top(mesh, &Polygon::regular(24, 24.0), -DROP);
        mesh.pen(RED).sides(24).at(Vec3::Y * -DROP).ring(24.0, 0.8);
    });
}

/// Poles, strings of bulbs, and the finish arch.
fn dress_rigging(mesh: &mut Mesh, far_side: f32) {
    for side in [-1.0, 1.0] {
        for pole in 0..=3 {
            let top = vec3(side * 10.5, 3.5, pole as f32 * (far_side + 4.0) / 3.0 - 2.0);
            props::pole(mesh, top.with_y(-DROP), 0.22, DROP + top.y, RED);
            if pole < 3 {
                props::bulbs(mesh, top, top + Vec3::Z * (far_side + 4.0) / 3.0, 9);
            }
        }
    }
    props::arch(mesh, vec3(0.0, 0.0, far_side + 1.0), 5.2, 5.0, [YELLOW, RED]);
    props::pole(mesh, vec3(0.0, -DROP, far_side + 3.0), 1.2, DROP - 3.0, BLUE);
}

fn draw_searchlights(view: &View<GlassBridge>, scene: &mut Scene) {
    for light in 0..6 {
        let side = [-1.0, 1.0][light % 2];
        let sweep = Quat::from_rotation_z(side * (0.15 + 0.2 * sin(view.time * 0.6 + light as f32 * 2.0)));
        let at = vec3(side * 14.0, -DROP, 6.0 + light as f32 * 6.5);
        scene.draw_at(view.frame.kit.beam, at, sweep, 2.2, sweet(light).lighter(0.1));
    }
}

fn placement(game: &GlassBridge, pane: usize) -> Affine3A {
    Affine3A::from_translation(lift(game.centre(pane), -HALF_THICKNESS))
}

fn draw_whole_pane(game: &GlassBridge, view: &View<GlassBridge>, props: &Props, pane: usize, scene: &mut Scene) {
    let proven = game.is_proven(view.state, pane);
    let tint = if proven { Color::hex(0x30ff90) } else { SKY.lighter(0.3) };
    let placement = placement(game, pane);
    scene.draw(props.frame, placement, tint.lighter(0.3));
    scene.draw(props.pane, placement, tint);
    if proven && view.frame.marked {
        scene.draw_at(view.frame.kit.ring, lift(game.centre(pane), 0.03), Quat::IDENTITY, 0.8, YELLOW);
    }
}

/// One that is yet to fall is shown cracked, and red.
fn draw_broken_pane(
    game: &GlassBridge,
    view: &View<GlassBridge>,
    props: &Props,
    pane: usize,
    broken_at: Tick,
    scene: &mut Scene,
) {
    let age = view.since(broken_at);
    let footfall = view.state.footfalls[pane];
    if age >= SHARD_LIFE {
        return;
    }
    let seed = view.level.setup.seed ^ pane as u64;
    let Some((_, cut)) = cheapest(&props.shattered, |(cut_round, _)| cut_round.distance(footfall)) else { return };
    let placement = placement(game, pane);
    let tint = if age < 0.0 { RED } else { SKY.lighter(0.45) };
    scene.draw_jointed(cut.model, cut.shards.joints(placement, scatter(view, age, seed), tint));
    let footfall = placement.transform_point3(lift(footfall, 0.0));
    Burst::STARS.draw(scene, (view.frame.kit.star, SKY.lighter(0.6)), footfall, age, seed);
}

/// The shards of a pane: small ones round the footfall, and large ones further off.
pub fn shatter(footfall: Vec2, seed: u64) -> Vec<Polygon> {
    let mut rng = Rng::new(seed);
    let site = |shard: usize| footfall + rng.direction() * (0.12 + shard as f32 * 0.1);
    Polygon::rectangle(Vec2::splat(HALF_PANE)).shatter(&(0..SHARDS).map(site).collect::<Vec<_>>())
}
