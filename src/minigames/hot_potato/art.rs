//! The room is a tray on a giant's kitchen table, and its pillars are jam jars.

use super::rules::*;
use crate::minigames::prelude::*;

/// Low enough for cameras to look over. The lolly in each shows that there is no standing on it.
const PILLAR_HEIGHT: f32 = 1.6;
const TABLE: f32 = -1.0;
const WALL: f32 = 44.0;

pub struct Props {
    /// Its joints are the ball and the fuse.
    bomb: ModelId,
}

impl Art for HotPotato {
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        let Set { scenery: mesh, rng, .. } = set;
        let cloth = Style { top: [RED.lighter(0.3), WHITE], trim: RED, pattern: Pattern::Checks(5.5) };
        cloth.draw_top(mesh, &Polygon::rectangle(Vec2::splat(WALL)), TABLE);
        dress_walls(mesh);
        dress_crockery(mesh, rng, self.half_room);
        for (pillar, jam) in self.pillars.into_iter().zip([RED, ORANGE, VIOLET, GREEN]) {
            jar(mesh, lift(pillar, 0.0), PILLAR_RADIUS, PILLAR_HEIGHT, jam);
            props::pole(mesh, lift(pillar, PILLAR_HEIGHT), 0.09, 0.5, PINK);
        }
        Props { bomb: set.prop(bomb) }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        for bomb in view.state.bombs.iter().flatten() {
            draw_bomb(view, props, bomb, scene);
        }
        for blast in &view.state.blasts {
            draw_blast(view, blast, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for (index, bomb) in arena.state.bombs.iter().flatten().enumerate() {
            let place = arena.beans.position[bomb.holder];
            let left = bomb.bang_at - arena.now;
            ear.once(bomb.held_since, index, sounds::POP.at(place));
            if left % ticks(0.3) == 0 {
                ear.play(sounds::FUSE.at(place));
            }
            // It ticks faster and higher toward the end.
            let doublings = (left / ticks(2.0)).clamp(0, 3);
            let beep_interval = 8 << doublings;
            if left % beep_interval == 0 {
                ear.play(sounds::BEEP.at(place).pitched(1.8 - 0.6 * ramp(0.0, 6.0, seconds(left))).scaled(0.6));
            }
        }
        for (index, blast) in arena.state.blasts.iter().enumerate() {
            ear.once(blast.at, index, sounds::BANG.everywhere());
        }
    }

    fn is_threat(&self, arena: &Arena<Self>, bean: BeanId) -> bool {
        arena.state.is_holder(bean)
    }

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        arena.state.is_holder(bean).then_some(Banner { words: text!("Pass the bomb!"), color: ORANGE })
    }
}

fn bomb(mesh: &mut Mesh) {
    mesh.pen(WHITE).gloss(1.0).about(12).ball(1.0);
    mesh.pen(WHITE).joint(1).about(6).rod(Vec3::Y * 0.8, Vec3::Y * 1.1, 0.28);
    mesh.pen(WHITE).joint(1).sides(4).rod(Vec3::Y, vec3(0.25, 1.75, 0.0), 0.09);
}

/// Four tiled walls, with a window and a cupboard by turns.
fn dress_walls(mesh: &mut Mesh) {
    for (side, yaw) in around(4).enumerate() {
        let upright = Affine3A::from_translation(vec3(0.0, 21.0, -WALL)) * Affine3A::from_rotation_x(FRAC_PI_2);
        mesh.within(Affine3A::from_rotation_y(yaw) * upright, |mesh| {
            let tiles = Style::new(MINT.lighter(0.25), WHITE, Pattern::Checks(7.4));
            tiles.draw_top(mesh, &Polygon::rectangle(vec2(WALL, 22.0)), 0.0);
            let is_window = side % 2 == 0;
            let frame_color = if is_window { WHITE } else { YELLOW };
            mesh.pen(frame_color).at(vec3(0.0, 0.3, 1.0)).rounded_box(vec3(15.0, 0.8, 9.0), 0.7);
            for x in [-7.2, 7.2] {
                let leaf = if is_window { mesh.pen(SKY).glow(1.0) } else { mesh.pen(ORANGE).glow(0.0) };
                leaf.at(vec3(x, 1.3, 1.0)).fill(&Polygon::rounded(vec2(6.4, 7.6), 1.2, 2));
            }
        });
    }
}

fn dress_crockery(mesh: &mut Mesh, rng: &mut Rng, half_room: f32) {
    let places = props::ring_of(rng, Vec2::ZERO, 12, half_room + 12.0..half_room + 19.0, TABLE..TABLE);
    for (index, at) in places.into_iter().enumerate() {
        let color = sweet(index);
        mesh.within(props::standing(at, rng.angle(), rng.range(2.4..3.2)), |mesh| match index % 4 {
            0 => jar(mesh, Vec3::ZERO, 1.0, 2.8, color),
            1 => teapot(mesh, color),
            2 => cupcake(mesh, color),
            _ => mug(mesh, color),
        });
    }
}

fn jar(mesh: &mut Mesh, at: Vec3, radius: f32, height: f32, jam: Color) {
    let scale = vec3(radius, height, radius);
    let mut band = |color: Color, profile: &[(f32, f32)]| {
        mesh.pen(color)
            .gloss(0.9)
            .at(at)
            .scaled(scale)
            .lathe(&profile.iter().copied().map(Vec2::from).collect::<Vec<_>>());
    };
    band(jam, &[(0.9, 0.0), (1.0, 0.06), (1.0, 0.25)]);
    band(CREAM, &[(1.0, 0.25), (1.0, 0.55)]);
    band(jam, &[(1.0, 0.55), (1.0, 0.76), (0.8, 0.86)]);
    band(WHITE, &[(0.8, 0.86), (0.92, 0.87), (0.92, 0.98), (0.8, 1.0), (0.0, 1.0)]);
}

fn teapot(mesh: &mut Mesh, color: Color) {
    mesh.pen(color).gloss(1.0).at(Vec3::Y * 1.1).scaled(vec3(1.0, 0.85, 1.0)).ball(1.4);
    mesh.pen(WHITE).about(6).at(Vec3::Y * 2.4).ball(0.25);
    mesh.pen(color).about(6).rod(vec3(1.1, 0.9, 0.0), vec3(2.0, 1.9, 0.0), 0.22);
    mesh.pen(WHITE).about(8).at(vec3(-1.45, 1.2, 0.0)).toward(Vec3::Z).ring(0.55, 0.13);
}

fn cupcake(mesh: &mut Mesh, color: Color) {
    mesh.pen(color).striped(WHITE).lathe(&[(0.7, 0.0), (0.85, 0.45), (1.0, 0.9)].map(Vec2::from));
    mesh.pen(PINK.lighter(0.55))
        .lathe(&[(1.0, 0.85), (1.15, 1.1), (0.75, 1.5), (0.5, 1.8), (0.0, 2.05)].map(Vec2::from));
    mesh.pen(RED).gloss(1.0).about(6).at(Vec3::Y * 2.2).ball(0.26);
}

fn mug(mesh: &mut Mesh, color: Color) {
    let profile = [(0.8, 0.0), (1.0, 0.3), (1.0, 1.9), (0.85, 1.9), (0.0, 1.2)].map(Vec2::from);
    mesh.pen(color).gloss(0.9).lathe(&profile);
    mesh.pen(color).about(8).at(vec3(1.1, 1.0, 0.0)).toward(Vec3::Z).ring(0.5, 0.14);
}

/// It swells and throbs as its fuse burns, and arcs from head to head when it is passed.
fn draw_bomb(view: &View<HotPotato>, props: &Props, bomb: &Bomb, scene: &mut Scene) {
    let kit = view.frame.kit;
    let age = view.since(bomb.lit_at);
    let burnt = ramp(seconds(bomb.lit_at), seconds(bomb.bang_at), view.time);
    let beat = if view.frame.calm { burnt } else { sin(age * (5.0 + 9.0 * burnt * burnt)).max(0.0) };
    let size = (0.36 + 0.22 * burnt + 0.05 * beat) * ease(0.0, 0.3, age);

    let giver = view.frame.positions[bomb.giver];
    let holder = view.frame.positions[bomb.holder];
    let thrown = ramp(0.0, 0.22, view.since(bomb.held_since));
    let at = giver.lerp(holder, thrown) + Vec3::Y * (1.0 + size + sin(thrown * PI) * 0.5);
    let frame = props::standing(at, view.time * 2.0, size.max(0.01));
    scene.draw_jointed(props.bomb, [(frame, INK.mix(RED, beat * (0.3 + 0.7 * burnt))), (frame, YELLOW)]);

    let sparks = Burst { count: 5, life: 0.25, reach: 0.35, rise: 0.4, fall: 0.0, size: 0.11 };
    let flicker = view.time / sparks.life;
    let fuse_tip = frame.transform_point3(vec3(0.25, 1.8, 0.0));
    sparks.draw(scene, (kit.star, YELLOW), fuse_tip, flicker.fract() * sparks.life, flicker as u64);
    scene.draw_at(kit.ring, holder.with_y(0.05), Quat::IDENTITY, REACH + 0.15 * beat, RED);
}

fn draw_blast(view: &View<HotPotato>, &Blast { at, spot }: &Blast, scene: &mut Scene) {
    let kit = view.frame.kit;
    let age = view.since(at);
    let origin = lift(spot, 1.0);
    let smoke = Burst { count: 14, life: 0.9, reach: BLAST_RADIUS * 0.8, rise: 2.6, fall: 0.0, size: 0.95 };
    smoke.draw(scene, (kit.puff, CREAM), origin, age, at as u64);
    let fire = Burst { life: 0.45, reach: 1.8, ..smoke };
    fire.draw(scene, (kit.spark, ORANGE.mix(YELLOW, ramp(0.3, 0.0, age))), origin, age, 1);
    if (0.0..0.3).contains(&age) {
        scene.draw_at(kit.ring, lift(spot, 0.1), Quat::IDENTITY, BLAST_RADIUS * age / 0.3, YELLOW);
    }
}
