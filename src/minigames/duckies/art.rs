//! The dish, the ducks and the bugs.

use super::backdrop::Backdrop;
use super::rules::*;
use super::swarm::{BUG_RADIUS, MAX_BUGS};
use crate::minigames::prelude::*;

/// The share of a drawn bug's error that fades in a second.
const MENDING: f32 = 22.0;
/// After this many seconds without a frame, bugs are put in their places and not eased there.
const LONGEST_MEND: f32 = 0.5;
/// Seconds that a new wave takes to drop into the dish.
const DROP_TIME: f32 = 0.3;
const BUG_COLORS: [Color; 5] = [RED, BLUE, GREEN, VIOLET, ORANGE];

pub struct Props {
    backdrop: Backdrop,
    duck: ModelId,
    bug: ModelId,
    /// One duck's slice of the dish.
    wedge: ModelId,
    shown: [ShownBug; MAX_BUGS],
    shown_at: f32,
}

/// Where a bug is drawn and which way it faces, eased so that the room's corrections do not show.
#[derive(Clone, Copy, Default)]
struct ShownBug {
    at: Vec2,
    yaw: f32,
}

const QUACK: Sound = Sound::synthesised("quack", 0.19, 0.3, |s| {
    s.buzz(290.0 - 420.0 * s.time, 800.0 + 900.0 * s.swell(0.19), 0.22) * s.swell(0.2).sqrt()
});

impl Art for Duckies {
    const SOUNDS: &[Sound] = &[QUACK];
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        dress_dish(&mut set.scenery, self.dish);
        let ducks = self.bearings.iter().filter(|&&bearing| bearing != Vec2::ZERO).count();
        let edge = |side: f32| heading(side * PI / ducks as f32).perp() * -side;
        let wedge = Polygon::regular(40, self.dish).clip(edge(1.0), -0.03).clip(edge(-1.0), -0.03);
        Props {
            backdrop: Backdrop::new(set),
            duck: set.prop(duck),
            bug: set.prop(bug),
            wedge: set.prop(|mesh| mesh.pen(WHITE).gloss(0.0).glow(0.5).fill(&wedge)),
            shown: [ShownBug::default(); MAX_BUGS],
            shown_at: f32::MIN,
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        let in_space = view.frame.ended.map_or(0.0, |at| ease(1.2, 2.6, view.since(at)));
        props.backdrop.draw(scene, view.frame.kit.star, view.time, in_space);
        draw_bugs(self, view, props, scene);
        for bean in view.beans.ids() {
            draw_duck(self, view, props, bean, scene);
            draw_bite_ring(self, view, bean, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for bean in arena.beans.ids() {
            let place = arena.beans.position[bean];
            // Stepping by five through twelve pitches keeps neighbours' voices apart.
            let voice = 0.75 + 0.07 * (arena.level.slot(bean) * 5 % 12) as f32;
            let loudness = if arena.level.setup.people.contains(bean) { 1.0 } else { 0.5 };
            ear.once(arena.state.munches.last_at[bean], bean, QUACK.at(place).pitched(voice).scaled(loudness));
            ear.once(arena.state.swallowed_at[bean], bean, sounds::POP.at(place).pitched(voice).scaled(loudness));
        }
        ear.once(arena.state.last_wave_at, 0, sounds::CHIME.everywhere());
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        let wave = arena.state.waves.max(1);
        text!("Bugs {bugs} · Wave {wave}/{waves}", bugs = arena.state.eaten[bean], wave = wave, waves = WAVES)
    }
}

fn dress_dish(mesh: &mut Mesh, dish: f32) {
    let bowl = [(0.6, -0.3), (1.06, -0.08), (1.13, 0.04), (1.11, 0.085), (1.05, 0.085), (1.0, -0.002)];
    mesh.pen(YELLOW.lighter(0.6))
        .underside(VIOLET)
        .gloss(0.8)
        .sides(40)
        .scaled(Vec3::splat(dish))
        .lathe(&bowl.map(Vec2::from));
    mesh.pen(CREAM).gloss(0.0).at(Vec3::Y * -0.01).fill(&Polygon::regular(40, dish * 1.01));
}

/// Its joints are the body, a neck of length one, the head and the jaw.
fn duck(mesh: &mut Mesh) {
    mesh.pen(YELLOW).underside(ORANGE).gloss(1.0).at(vec3(0.0, 0.4, 0.0)).scaled(vec3(0.6, 0.45, 0.85)).ball(1.0);
    mesh.pen(YELLOW).gloss(1.0).about(6).at(vec3(0.0, 0.45, -0.6)).toward(vec3(0.0, 1.0, -0.8)).cone(0.3, 0.62);
    mesh.pen(YELLOW).joint(1).gloss(0.6).about(7).post(0.17, 1.0, 1);
    mesh.pen(YELLOW).joint(2).gloss(1.0).ball(0.38);
    for (joint, height) in [(2, -0.02), (3, -0.13)] {
        mesh.pen(ORANGE.mix(RED, 0.25))
            .joint(joint)
            .gloss(0.8)
            .about(8)
            .at(vec3(0.0, height, 0.45))
            .scaled(vec3(0.28, 0.08, 0.32))
            .ball(1.0);
    }
    for side in [-1.0, 1.0] {
        mesh.pen(INK).joint(2).gloss(1.0).about(5).at(vec3(side * 0.19, 0.2, 0.24)).ball(0.07);
        mesh.pen(YELLOW.mix(ORANGE, 0.3))
            .about(6)
            .at(vec3(side * 0.55, 0.48, -0.05))
            .scaled(vec3(0.13, 0.24, 0.45))
            .ball(1.0);
    }
}

/// The shell takes a tint; the legs and the head wiggle together on a second joint.
fn bug(mesh: &mut Mesh) {
    mesh.pen(WHITE).gloss(1.0).about(8).at(vec3(0.0, 0.15, -0.1)).scaled(vec3(0.85, 0.85, 1.0)).dome(1.0);
    mesh.pen(INK).joint(1).about(5).at(vec3(0.0, 0.15, 0.8)).dome(0.5);
    for side in [-1.0, 1.0] {
        mesh.pen(WHITE).joint(1).glow(1.0).at(vec3(side * 0.22, 0.66, 0.92)).fill(&Polygon::regular(5, 0.17));
    }
    for yaw in [-0.55, 0.0, 0.55] {
        mesh.pen(INK)
            .joint(1)
            .at(Vec3::Y * 0.1)
            .turned(Quat::from_rotation_y(yaw))
            .fill(&Polygon::rectangle(vec2(1.3, 0.08)));
    }
}

fn draw_bugs(game: &Duckies, view: &View<Duckies>, props: &mut Props, scene: &mut Scene) {
    let passed = (view.time - props.shown_at).clamp(0.0, 1.0);
    props.shown_at = view.time;
    let mended = share_mended(passed);
    let last_wave_landed = ramp(0.0, DROP_TIME, view.since(view.state.last_wave_at));

    let swarm = &view.state.swarm;
    for bug in swarm.alive.iter() {
        let velocity = swarm.velocity[bug];
        let truth = swarm.position[bug] + velocity * view.since(view.now);
        let landed = if view.state.last_wave.contains(bug) { last_wave_landed } else { 1.0 };
        let shown = &mut props.shown[bug];
        if landed < 1.0 || passed > LONGEST_MEND {
            shown.at = truth;
        } else {
            shown.at = mend(shown.at + velocity * passed, truth, passed);
        }
        shown.yaw += turn_between(shown.yaw, yaw_of(velocity)) * mended;

        let place = in_dish(game, shown.at, 1.2 * (1.0 - landed * landed));
        let body = props::standing(place, shown.yaw, BUG_RADIUS * game.dish);
        let legs = body * Affine3A::from_rotation_y(0.35 * sin(view.time * 34.0 + bug as f32));
        scene.draw_jointed(props.bug, [(body, BUG_COLORS[bug % BUG_COLORS.len()]), (legs, WHITE)]);
    }
}

/// Draws a bug toward where it should be, no faster than a munch could have sent it.
pub fn mend(shown: Vec2, truth: Vec2, passed: f32) -> Vec2 {
    let step = shown.distance(truth) * share_mended(passed);
    shown.move_towards(truth, step.min(SCATTER_SPEED * passed))
}

fn share_mended(passed: f32) -> f32 {
    1.0 - exp(-MENDING * passed)
}

/// Its head darts out to the bite at a munch, and eases back over the cooldown.
fn draw_duck(game: &Duckies, view: &View<Duckies>, props: &Props, bean: BeanId, scene: &mut Scene) {
    let bearing = game.bearings[bean];
    let yaw = yaw_of(-bearing);
    let age = view.since(view.state.munches.last_at[bean]).max(0.0);
    let lunge = ease(seconds(COOLDOWN), 0.07, age);

    let body = props::standing(in_dish(game, bearing * PERCH, 0.0), yaw, 1.0);
    let nape = body.transform_point3(vec3(0.0, 0.6, 0.55));
    let head_at_rest = body.transform_point3(vec3(0.0, 1.15, 0.85));
    let head_at_bite = in_dish(game, game.bill(bean), 0.0) + lift(bearing * 0.5, 0.42);
    let head_at = head_at_rest.lerp(head_at_bite, lunge);
    let head = props::standing(head_at, yaw, 1.0) * Affine3A::from_rotation_x(0.3 * lunge);
    let gape = 0.45 * (1.0 - lunge) * (0.6 + 0.4 * sin(view.time * 5.0 + bean as f32));
    let jaw = head * Affine3A::from_rotation_x(gape);
    let neck = props::spanning(nape, head_at, 1.0);
    scene.draw_jointed(props.duck, [body, neck, head, jaw].map(|frame| (frame, WHITE)));
    scene.draw(props.wedge, props::standing(Vec3::ZERO, yaw + PI, 1.0), view.frame.colors[bean].lighter(0.5));
}

/// The ring that shows where a duck bites, and the stars when it catches something.
fn draw_bite_ring(game: &Duckies, view: &View<Duckies>, bean: BeanId, scene: &mut Scene) {
    let kit = view.frame.kit;
    let color = view.frame.colors[bean];
    let bite = in_dish(game, game.bill(bean), 0.0);
    for (height, size, color) in [(0.03, 0.02, color.darker(0.45)), (0.04, 0.012, color), (0.05, 0.0, color)] {
        scene.draw_at(kit.ring, bite.with_y(height), Quat::IDENTITY, (BITE + size) * game.dish, color);
    }
    let gulp = view.state.swallowed_at[bean];
    Burst::STARS.draw(scene, (kit.star, color), bite.with_y(0.6), view.since(gulp), gulp as u64);
}

/// From dish radii to metres.
fn in_dish(game: &Duckies, point: Vec2, height: f32) -> Vec3 {
    lift(point * game.dish, height)
}
