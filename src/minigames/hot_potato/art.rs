//! Bombs and bangs, as they look and sound.

use super::room_art::RoomProps;
use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::hearts::Hearts;

/// Metres above a holder's middle to the tip of its bomb's fuse.
const BOMB_TOP: f32 = 2.6;

pub struct Props {
    /// Its joints are the ball and the fuse.
    bomb: ModelId,
    hearts: Hearts,
    room: RoomProps,
}

impl Art for HotPotato {
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        Props { room: RoomProps::new(&self.room, set), bomb: set.prop(bomb), hearts: Hearts::new(set) }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        props.room.draw(&self.room, view, scene);
        props.hearts.draw(view, scene);
        for bomb in view.state.bombs.iter().flatten() {
            draw_bomb(view, props, bomb, scene);
        }
        for blast in &view.state.blasts {
            draw_blast(view, blast, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        // A bomb keeps its index when another goes off, or its last pass would be heard again.
        for (index, bomb) in arena.state.bombs.iter().enumerate() {
            let Some(bomb) = bomb else { continue };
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
        ear.once(arena.state.walls.start_moving_at(), 0, sounds::CRUMBLE.everywhere().pitched(0.6));
    }

    fn dangers(&self, arena: &Arena<Self>, points: &mut Vec<Vec3>) {
        points.extend(arena.state.holders().map(|holder| arena.beans.position[holder] + Vec3::Y * BOMB_TOP));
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
    scene.draw_at(kit.ring, holder.with_y(0.16), Quat::IDENTITY, REACH + 0.15 * beat, RED);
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
