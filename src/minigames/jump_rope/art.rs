//! Two giants swing the rope over a lake of lava.

use super::bridge;
use super::bridge_art::{self, BridgeProps};
use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::hearts::Hearts;

/// How far past the bridge's ends the giants hold it.
const OVERHANG: f32 = 2.6;
const PLINTH: f32 = 0.55;
const GIANTS: [Color; 2] = [MINT, BLUE];
const GIANT_SIZE: f32 = 4.2;
const FLAMES: usize = 28;

pub struct Props {
    bridge: BridgeProps,
    hearts: Hearts,
    rope: ModelId,
    unlit_rope: ModelId,
    giants: [ModelId; 2],
    arm: ModelId,
    shadow: ModelId,
}

const SAY_REVERSE: Sound = spoken!("reverse").captioned(&text!("Reverse!"));

impl Art for JumpRope {
    const SOUNDS: &[Sound] = &[SAY_REVERSE];
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        let half = self.bridge.half_length();
        set.backdrop("volcano", Vec3::Y * LAVA);
        dress_plinths(&mut set.scenery, half);

        let path = rope_path(half);
        let rope = set.prop(|mesh| mesh.pen(YELLOW.lighter(0.7)).radiant().about(5).tube(&path, Vec3::Z, 0.11));
        let unlit_rope = set.prop(|mesh| mesh.pen(CREAM).striped(BROWN).about(5).tube(&path, Vec3::Z, 0.11));
        let arm_profile = [(0.8, 0.0), (0.85, 0.7), (1.15, 0.88), (0.9, 1.04), (0.0, 1.1)].map(Vec2::from);
        let arm = set.prop(|mesh| mesh.pen(WHITE).gloss(0.7).lathe(&arm_profile));
        let strip = set.model(|mesh| mesh.pen(WHITE).glow(1.0).fill(&Polygon::rectangle(vec2(1.0, 0.11))));
        let shadow = set.add(strip.batched().see_through());
        let giants = [giant(set, 1, GIANTS[0]), giant(set, 4, GIANTS[1])];
        Props {
            bridge: BridgeProps::new(&self.bridge, set),
            hearts: Hearts::new(set),
            rope,
            unlit_rope,
            giants,
            arm,
            shadow,
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        props.bridge.draw(&self.bridge, view, scene);
        props.hearts.draw(view, scene);
        draw_rope(self, view, props, scene);
        draw_rope_shadow(self, view, props, scene);
        draw_giants(self, view, props, scene);
        draw_lava(view, scene);
        for bean in view.beans.ids() {
            if let Outcome::Out { at } = view.standings[bean] {
                let place = view.frame.positions[bean];
                Burst::POOF.draw(scene, (view.frame.kit.spark, ORANGE), place, view.since(at), bean as u64);
            }
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        let is_lit = self.is_lit(arena.level, arena.now);
        // The whoosh starts a moment early, so that it peaks as the rope passes underfoot.
        let soon = arena.time() + 0.2;
        let crosses_middle = self.rope(soon).x * self.rope(soon + DT).x < 0.0;
        if crosses_middle && self.rope(soon).y < AXLE {
            ear.play(sounds::WHOOSH.everywhere().pitched(0.6));
            if is_lit {
                ear.play(sounds::FUSE.everywhere().pitched(0.7));
            }
        }
        if is_lit && !self.is_lit(arena.level, arena.now - 1) {
            ear.play(sounds::BANG.everywhere().pitched(0.6).scaled(0.5));
        }
        bridge_art::sounds(&self.bridge, ear);
        for &at in &self.reversals {
            ear.once(at - WARNING_TIME, 0, SAY_REVERSE.everywhere());
        }
    }

    /// The rope's whole circle beside the beans, so that the camera does not bob with it.
    fn dangers(&self, arena: &Arena<Self>, points: &mut Vec<Vec3>) {
        let places = arena.standing().map(|bean| arena.beans.spot(bean).x);
        let ends = [places.clone().reduce(f32::min), places.reduce(f32::max)];
        for x in ends.into_iter().flatten() {
            for z in [-ROPE_RADIUS, ROPE_RADIUS] {
                points.push(vec3(x, AXLE - ROPE_RADIUS, z));
                points.push(vec3(x, AXLE + ROPE_RADIUS, z));
            }
        }
    }

    fn banner(&self, arena: &Arena<Self>, _: BeanId) -> Option<Banner> {
        self.is_reversing(arena.now).then_some(Banner { words: text!("Reverse!"), color: YELLOW })
    }
}

fn dress_plinths(mesh: &mut Mesh, half: f32) {
    for side in [-1.0, 1.0] {
        let plinth = [(3.6, LAVA), (2.7, -3.0), (2.9, 0.1), (2.5, PLINTH - 0.05), (0.0, PLINTH)].map(Vec2::from);
        let foot = Vec3::X * side * (half + OVERHANG + 2.7);
        mesh.pen(PLUM).striped(VIOLET.darker(0.25)).gloss(0.0).at(foot).lathe(&plinth);
        mesh.pen(ORANGE).radiant().at(foot.with_y(LAVA)).ring(3.6, 0.35);
    }
}

/// The rope hangs straight down from the axle, and bows in toward the giants' hands.
fn rope_path(half: f32) -> Vec<Vec3> {
    let bow = |side: f32, step: usize| {
        let on_arc = heading(FRAC_PI_2 * step as f32 / 8.0);
        vec3(side * (half + on_arc.x * OVERHANG), -on_arc.y * ROPE_RADIUS, 0.0)
    };
    let mut path = Vec::new();
    path.extend((0..=8).rev().map(|step| bow(-1.0, step)));
    path.extend((0..=8).map(|step| bow(1.0, step)));
    path
}

fn giant(set: &mut Set, pattern: usize, color: Color) -> ModelId {
    let look = Look { pattern, face: 3, hat: 6, ..Look::default() };
    set.prop(|mesh| figure::build(mesh, look, [color, CREAM], figure::Detail::Fine))
}

fn draw_rope(game: &JumpRope, view: &View<JumpRope>, props: &Props, scene: &mut Scene) {
    let time = view.time;
    let turned = Quat::from_rotation_x(-game.angle(time));
    if !game.is_lit(view.level, view.now) {
        return scene.draw_at(props.unlit_rope, Vec3::Y * AXLE, turned, 1.0, WHITE);
    }
    scene.draw_at(props.rope, Vec3::Y * AXLE, turned, 1.0, WHITE);
    for flame in 0..FLAMES {
        let age = (time * 3.2 + flame as f32 * 0.618).rem_euclid(1.0);
        let x = ((flame as f32 + 0.5) / FLAMES as f32 * 2.0 - 1.0) * game.bridge.half_length();
        // An older flame trails further behind the rope.
        let from = game.rope(time - age * 0.07);
        let at = vec3(x + age * 0.1, from.y + age * 0.2, from.x);
        let size = 0.24 * sin(PI * age.sqrt());
        scene.draw_at(view.frame.kit.flame, at, Quat::IDENTITY, size, YELLOW.mix(ORANGE, age));
    }
}

/// A red line across each plank that the rope is over.
fn draw_rope_shadow(game: &JumpRope, view: &View<JumpRope>, props: &Props, scene: &mut Scene) {
    let rope = game.rope(view.time);
    if rope.x.abs() > bridge::WIDTH / 2.0 - 0.25 || rope.y > AXLE {
        return;
    }
    let stretch = Affine3A::from_scale(vec3(game.bridge.plank_length / 2.0 - 0.15, 1.0, 1.0));
    for plank in game.bridge.planks.iter().filter(|plank| plank.holds(view.now, 0)) {
        let place = Affine3A::from_translation(vec3(plank.x, 0.03, rope.x));
        scene.draw(props.shadow, place * stretch, RED.alpha(0.7));
    }
}

fn draw_giants(game: &JumpRope, view: &View<JumpRope>, props: &Props, scene: &mut Scene) {
    let lean = if game.is_reversing(view.now) {
        -0.22 + 0.04 * sin(view.time * 35.0)
    } else {
        0.04 * cos(game.angle(view.time))
    };
    for (giant, side) in [-1.0, 1.0].into_iter().enumerate() {
        let hands = vec3(side * (game.bridge.half_length() + OVERHANG), AXLE, 0.0);
        let feet = hands.with_y(PLINTH) + Vec3::X * side * 2.7;
        let body = props::standing(feet, -side * FRAC_PI_2, GIANT_SIZE) * Affine3A::from_rotation_x(lean);
        // Its own stubby arms are shrunk away, for longer ones that reach the rope.
        let mut joints = figure::posed(body, [Quat::IDENTITY; 2]);
        for arm in figure::ARMS {
            joints[arm].0 *= Affine3A::from_scale(Vec3::splat(0.01));
        }
        scene.draw_jointed(props.giants[giant], joints);
        for arm in figure::ARMS {
            let shoulder = body.transform_point3(figure::PIVOTS[arm]);
            scene.draw(props.arm, props::spanning(shoulder, hands, 0.36), GIANTS[giant]);
        }
    }
}

fn draw_lava(view: &View<JumpRope>, scene: &mut Scene) {
    let kit = view.frame.kit;
    let time = view.time;
    kit.bubbles(scene, vec3(0.0, LAVA, 7.0), 17.0, ORANGE, time);
    for ember in 0..20 {
        let mut rng = Rng::new(ember);
        let age = (time * rng.range(0.1..0.2) + rng.unit()).rem_euclid(1.0);
        let at = vec3(rng.spread(20.0) + sin(time + age * 9.0), LAVA + age * 14.0, rng.range(4.0..20.0));
        scene.draw_at(kit.spark, at, Quat::IDENTITY, 0.2 * (1.0 - age), YELLOW.mix(ORANGE, age));
    }
}
