//! The three kinds of bug. Each has an outline of its own: a dome, a star, and a ball of spikes.

use super::rules::*;
use super::swarm::{BUG_RADIUS, MAX_BUGS};
use crate::minigames::prelude::*;

/// The share of a drawn bug's error that fades in a second.
const MENDING: f32 = 22.0;
/// After this many seconds without a frame, bugs are put in their places and not eased there.
const LONGEST_MEND: f32 = 0.5;
/// Seconds that a new wave takes to drop into the dish.
const DROP_TIME: f32 = 0.3;
/// None is near gold, or a stink bug's green.
const BUG_COLORS: [Color; 4] = [RED, BLUE, PINK, VIOLET];
pub(super) const STINK: Color = Color::hex(0x7fc41c);
const FUMES: Burst = Burst { count: 3, life: 0.6, reach: 0.3, rise: 1.1, fall: 0.0, size: 0.15 };

pub(super) struct Bugs {
    plain: ModelId,
    golden: ModelId,
    stinky: ModelId,
    shown: [ShownBug; MAX_BUGS],
    shown_at: f32,
}

/// Where a bug is drawn and which way it faces, eased so that the room's corrections do not show.
#[derive(Clone, Copy, Default)]
struct ShownBug {
    at: Vec2,
    yaw: f32,
}

impl Bugs {
    pub fn new(set: &mut Set) -> Self {
        Self {
            plain: set.prop(plain_bug),
            golden: set.prop(golden_bug),
            stinky: set.prop(stink_bug),
            shown: [ShownBug::default(); MAX_BUGS],
            shown_at: f32::MIN,
        }
    }

    pub fn draw(&mut self, game: &Duckies, view: &View<Duckies>, scene: &mut Scene) {
        let passed = (view.time - self.shown_at).clamp(0.0, 1.0);
        self.shown_at = view.time;
        let mended = share_mended(passed);
        let last_wave_landed = ramp(0.0, DROP_TIME, view.since(view.state.last_wave_at));

        let swarm = &view.state.swarm;
        for bug in swarm.alive.iter() {
            let velocity = swarm.velocity[bug];
            let truth = swarm.position[bug] + velocity * view.since(view.now);
            let landed = if view.state.last_wave.contains(bug) { last_wave_landed } else { 1.0 };
            let shown = &mut self.shown[bug];
            if landed < 1.0 || passed > LONGEST_MEND {
                shown.at = truth;
            } else {
                shown.at = mend(shown.at + velocity * passed, truth, passed);
            }
            shown.yaw += turn_between(shown.yaw, yaw_of(velocity)) * mended;

            let place = game.in_dish(shown.at, 1.2 * (1.0 - landed * landed));
            let body = props::standing(place, shown.yaw, BUG_RADIUS * game.dish);
            let legs = body * Affine3A::from_rotation_y(0.35 * sin(view.time * 34.0 + bug as f32));
            let (model, tint) = self.look_of(view.state, bug);
            scene.draw_jointed(model, [(body, tint), (legs, WHITE)]);
            if view.state.stinky.contains(bug) {
                FUMES.draw(scene, (view.frame.kit.puff, STINK), place, view.time.rem_euclid(FUMES.life), bug as u64);
            }
        }
    }

    fn look_of(&self, state: &State, bug: usize) -> (ModelId, Color) {
        if state.golden.contains(bug) {
            (self.golden, WHITE)
        } else if state.stinky.contains(bug) {
            (self.stinky, WHITE)
        } else {
            (self.plain, BUG_COLORS[bug % BUG_COLORS.len()])
        }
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

/// The shell takes a tint.
fn plain_bug(mesh: &mut Mesh) {
    mesh.pen(WHITE).gloss(1.0).about(8).at(vec3(0.0, 0.15, -0.1)).scaled(vec3(0.85, 0.85, 1.0)).dome(1.0);
    head_and_legs(mesh);
}

/// A gold star on a darker one, which keeps it clear of a pale dish.
fn golden_bug(mesh: &mut Mesh) {
    for (color, size, height) in [(BROWN.darker(0.3), 1.95, 0.55), (YELLOW, 1.55, 0.65)] {
        mesh.pen(color).gloss(1.0).glow(0.8).at(Vec3::Y * height).surface((2, 10), true, |row, column| {
            let rim = heading(PI + TAU * column as f32 / 10.0) * size * [1.0, 0.5][column % 2];
            let point = if row == 0 { lift(rim, 0.0) } else { Vec3::Y * 0.4 };
            (point, Vec3::Y, color)
        });
    }
    head_and_legs(mesh);
}

fn stink_bug(mesh: &mut Mesh) {
    let middle = Vec3::Y * 0.4;
    mesh.pen(INK.darker(0.4)).gloss(0.6).about(7).at(middle).ball(0.95);
    mesh.pen(STINK).glow(0.6).sides(4).at(middle).cone(0.5, 1.8);
    for yaw in around(7) {
        mesh.pen(STINK.darker(0.2)).glow(0.5).sides(4).at(middle).toward(lift(heading(yaw), 0.3)).cone(0.55, 1.9);
    }
    head_and_legs(mesh);
}

/// They wiggle together, on a second joint.
fn head_and_legs(mesh: &mut Mesh) {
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
