//! The dish and the ducks.

use super::backdrop::Backdrop;
use super::bug_art::{Bugs, STINK};
use super::layouts::Layout;
use super::rules::*;
use crate::minigames::prelude::*;

/// Seconds that a duck takes to pick itself up, at the end of a long recovery.
const RALLY_TIME: f32 = 0.2;
const GOLDEN_STARS: Burst = Burst { count: 8, life: 0.8, reach: 1.8, rise: 2.0, fall: 0.5, size: 0.42 };
/// A whirlpool's pattern turns at this share of the swarm's rate, which is easier on the eye.
const SWIRL_PACE: f32 = 0.7;
/// In dish radii.
const BAIT_SIZE: f32 = 0.12;

pub struct Props {
    backdrop: Backdrop,
    bugs: Bugs,
    duck: ModelId,
    /// One duck's slice of the dish.
    wedge: ModelId,
    swirl: ModelId,
    bait: ModelId,
}

const QUACK: Sound = Sound::synthesised("quack", 0.19, 0.3, |s| {
    s.buzz(290.0 - 420.0 * s.time, 800.0 + 900.0 * s.swell(0.19), 0.22) * s.swell(0.2).sqrt()
});
/// A bill on bare china.
const CLONK: Sound = Sound::synthesised("clonk", 0.25, 0.4, |s| {
    (s.sine(0, 240.0 - 300.0 * s.time) + 0.5 * s.sine(1, 655.0) * s.decay(0.02)) * s.decay(0.07)
});

impl Art for Duckies {
    const SOUNDS: &[Sound] = &[QUACK, CLONK];
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        dress_dish(&mut set.scenery, self.dish);
        let ducks = self.bearings.iter().filter(|&&bearing| bearing != Vec2::ZERO).count();
        let edge = |side: f32| heading(side * PI / ducks as f32).perp() * -side;
        let wedge = Polygon::regular(40, self.dish).clip(edge(1.0), -0.03).clip(edge(-1.0), -0.03);
        Props {
            backdrop: Backdrop::new(set),
            duck: set.prop(duck),
            bugs: Bugs::new(set),
            wedge: set.prop(|mesh| mesh.pen(WHITE).gloss(0.0).glow(0.5).fill(&wedge)),
            swirl: set.prop(swirl),
            bait: set.prop(bait),
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        let in_space = view.frame.ended.map_or(0.0, |at| ease(1.2, 2.6, view.since(at)));
        props.backdrop.draw(scene, view.frame.kit.star, view.time, in_space);
        draw_layout(self, view, props, scene);
        props.bugs.draw(self, view, scene);
        for bean in view.beans.ids() {
            draw_duck(self, view, props, bean, scene);
            draw_bite_ring(self, view, bean, scene);
            draw_catch(self, view, bean, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for bean in arena.beans.ids() {
            let place = arena.beans.position[bean];
            // Stepping by five through twelve pitches keeps neighbours' voices apart.
            let voice = 0.75 + 0.07 * (arena.level.slot(bean) * 5 % 12) as f32;
            let loudness = if arena.level.setup.people.contains(bean) { 1.0 } else { 0.5 };
            let Munch { at, mouthful } = arena.state.munches[bean];
            let outcome = match mouthful {
                Mouthful::Pipped => None,
                Mouthful::Empty => Some(CLONK),
                Mouthful::Tasty => Some(sounds::POP),
                Mouthful::Golden => Some(sounds::CHIME),
                Mouthful::Stinky => Some(sounds::RASPBERRY),
            };
            for sound in [QUACK].into_iter().chain(outcome) {
                ear.once(at, bean, sound.at(place).pitched(voice).scaled(loudness));
            }
        }
        ear.once(arena.state.last_wave_at, MAX_BEANS, sounds::CHIME.everywhere());
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        let wave = arena.state.waves.max(1);
        text!(
            "Bugs {bugs} · Wave {wave}/{waves}",
            bugs = arena.state.scores[bean],
            wave = wave,
            waves = self.courses.waves
        )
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

/// Arms of water that wind in toward the middle of a dish one metre in radius.
fn swirl(mesh: &mut Mesh) {
    const STEPS: usize = 14;
    for start in around(4) {
        mesh.pen(WHITE).gloss(0.0).glow(0.8).surface((2, STEPS), false, |edge, step| {
            let along = step as f32 / (STEPS - 1) as f32;
            let half_width = 0.035 * sin(along * PI);
            let radius = 0.06 + 0.7 * along + [half_width, -half_width][edge];
            (lift(heading(start + 3.0 * along) * radius, 0.0), Vec3::Y, WHITE)
        });
    }
}

/// A lollipop on its side, one metre in radius. It is solid, so as not to be taken for a duck's ring.
fn bait(mesh: &mut Mesh) {
    mesh.pen(CREAM).glow(0.6).about(5).rod(Vec3::ZERO, Vec3::Z * 2.6, 0.18);
    mesh.pen(BROWN.darker(0.3)).at(Vec3::Y * 0.18).fill(&Polygon::regular(16, 1.0));
    mesh.pen(ORANGE).glow(0.7).at(Vec3::Y * 0.21).fill(&Polygon::regular(16, 0.88));
    mesh.pen(WHITE).glow(1.0).at(vec3(0.35, 0.24, -0.35)).fill(&Polygon::regular(8, 0.22));
}

/// Shows what stirs the swarm.
fn draw_layout(game: &Duckies, view: &View<Duckies>, props: &Props, scene: &mut Scene) {
    match game.layout {
        Layout::Still => {}
        Layout::Whirlpool { spin, .. } => {
            // Yaw grows the opposite way to spin.
            let turned = Quat::from_rotation_y(-spin * SWIRL_PACE * view.time);
            scene.draw_at(props.swirl, Vec3::Y * 0.015, turned, game.dish, SKY.lighter(0.2));
        }
        Layout::Bait { .. } => {
            // Pressed flat, so that it hides no bug and no ring.
            let size = BAIT_SIZE * game.dish;
            let lure = game.layout.lure(view.time);
            let stick_outward = props::standing(game.in_dish(lure, 0.0), yaw_of(lure), 1.0);
            scene.draw(props.bait, stick_outward * Affine3A::from_scale(vec3(size, 0.1, size)), WHITE);
        }
    }
}

/// 1 while a duck is laid low by a miss or a stink bug, and 0 once it is up again.
fn slump(view: &View<Duckies>, munch: Munch) -> f32 {
    let is_laid_low = matches!(munch.mouthful, Mouthful::Empty | Mouthful::Stinky);
    if is_laid_low { ease(0.0, -RALLY_TIME, view.since(munch.ready_at())) } else { 0.0 }
}

/// Its head darts out to the bite at a munch, and eases back over the cooldown. After a miss it flops down in the
/// dish, and after a stink bug it turns green and reels.
fn draw_duck(game: &Duckies, view: &View<Duckies>, props: &Props, bean: BeanId, scene: &mut Scene) {
    let bearing = game.bearings[bean];
    let yaw = yaw_of(-bearing);
    let munch = view.state.munches[bean];
    let lunge = ease(seconds(COOLDOWN), 0.07, view.since(munch.at).max(0.0));
    let slump = slump(view, munch);
    let daze = if munch.mouthful == Mouthful::Stinky { slump } else { 0.0 };

    let body = props::standing(game.in_dish(bearing * PERCH, 0.0), yaw, 1.0);
    let nape = body.transform_point3(vec3(0.0, 0.6, 0.55));
    let upright = vec3(0.0, 1.15, 0.85);
    let flopped = vec3(0.45 * daze * sin(view.time * 9.0), 0.35, 1.7);
    let head_at_rest = body.transform_point3(upright.lerp(flopped, slump));
    let head_at_bite = game.in_dish(game.bill(bean), 0.0) + lift(bearing * 0.5, 0.42);
    let head_at = head_at_rest.lerp(head_at_bite, lunge);
    let on_its_side = Affine3A::from_rotation_z(1.3 * slump * (1.0 - lunge));
    let head = props::standing(head_at, yaw, 1.0) * Affine3A::from_rotation_x(0.3 * lunge) * on_its_side;
    let gape = 0.45 * (1.0 - lunge) * (0.6 + 0.4 * sin(view.time * 5.0 + bean as f32));
    let jaw = head * Affine3A::from_rotation_x(gape);
    let neck = props::spanning(nape, head_at, 1.0);
    let tint = WHITE.mix(STINK, daze);
    scene.draw_jointed(props.duck, [body, neck, head, jaw].map(|frame| (frame, tint)));
    scene.draw(props.wedge, props::standing(Vec3::ZERO, yaw + PI, 1.0), view.frame.colors[bean].lighter(0.5));
    if daze > 0.0 {
        for angle in around(3) {
            let circling = head_at + lift(heading(angle + view.time * 6.0) * 0.6, 0.6);
            scene.draw_at(view.frame.kit.star, circling, Quat::from_rotation_x(1.0), 0.22 * daze, STINK.darker(0.3));
        }
    }
}

/// It shows where a duck bites. A long recovery leaves a grey ring, in which the duck's own grows back.
fn draw_bite_ring(game: &Duckies, view: &View<Duckies>, bean: BeanId, scene: &mut Scene) {
    let color = view.frame.colors[bean];
    let munch = view.state.munches[bean];
    let mut draw_ring = |height: f32, radius: f32, color: Color| {
        let at = game.in_dish(game.bill(bean), height);
        scene.draw_at(view.frame.kit.ring, at, Quat::IDENTITY, radius * game.dish, color);
    };
    let mut grown = 1.0;
    if slump(view, munch) > 0.0 {
        grown = ramp(seconds(munch.at), seconds(munch.ready_at()), view.time).max(0.01);
        draw_ring(0.025, BITE + 0.02, WHITE.darker(0.35));
    }
    for (height, extra, color) in [(0.03, 0.02, color.darker(0.45)), (0.04, 0.012, color), (0.05, 0.0, color)] {
        draw_ring(height, (BITE + extra) * grown, color);
    }
}

/// What flies up from the bill at a munch.
fn draw_catch(game: &Duckies, view: &View<Duckies>, bean: BeanId, scene: &mut Scene) {
    let kit = view.frame.kit;
    let Munch { at, mouthful } = view.state.munches[bean];
    let (burst, specks) = match mouthful {
        Mouthful::Pipped => return,
        Mouthful::Empty => (Burst::DUST, (kit.puff, WHITE.darker(0.35))),
        Mouthful::Tasty => (Burst::STARS, (kit.star, view.frame.colors[bean])),
        Mouthful::Golden => (GOLDEN_STARS, (kit.star, YELLOW)),
        Mouthful::Stinky => (Burst::POOF, (kit.puff, STINK)),
    };
    burst.draw(scene, specks, game.in_dish(game.bill(bean), 0.6), view.since(at), at as u64);
}
