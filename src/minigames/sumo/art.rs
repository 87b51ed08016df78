//! A floor on a mountain top, ringed with lanterns.

use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{Crumbling, HexFloor, TILE_PITCH, TileModels};

const VALLEY: f32 = -26.0;

impl Art for Sumo {
    type Props = TileModels;

    fn dress(&self, set: &mut Set) -> TileModels {
        set.backdrop("peaks", Vec3::Y * VALLEY);
        let mesh = &mut set.scenery;
        let rock = VIOLET.darker(0.2);
        mesh.pen(rock).gloss(0.0).lathe(&[(15.0, VALLEY), (5.5, -12.0), (2.6, -5.0), (3.4, -0.44)].map(Vec2::from));
        lantern_posts(mesh, self.floor.rings as f32 * TILE_PITCH + 7.5, rock);
        // The sun.
        mesh.pen(CREAM).radiant().about(16).at(vec3(-190.0, 34.0, -160.0)).ball(22.0);
        TileModels::new(set)
    }

    fn draw(&self, view: &View<Self>, models: &mut TileModels, scene: &mut Scene) {
        draw_floor(self, view, models, scene);
        for bean in view.standing() {
            draw_wind_up(view, bean, scene);
            draw_clash(view, bean, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for at in CRUMBLES {
            for tremor in 0..4 {
                let rumble = sounds::CRUMBLE.everywhere().pitched(0.6 + 0.1 * tremor as f32);
                ear.once(ticks(at - SHAKE + tremor as f32 * 0.6), 0, rumble);
            }
            ear.once(ticks(at), 0, sounds::BANG.everywhere().pitched(0.7).scaled(0.6));
        }
        for bean in arena.standing() {
            let place = arena.beans.position[bean];
            let charge = arena.beans.charge[bean];
            if let Some(clash) = arena.state.clashes[bean] {
                ear.once(clash.since, 0, sounds::ZAP.at(place));
                ear.once(
                    arena.state.presses.last_at[bean],
                    bean,
                    sounds::POP.at(place).pitched(0.8 + 0.04 * arena.state.presses.count[bean] as f32),
                );
            } else if charge > 0.0 && arena.now % 8 == 0 && arena.beans.stance[bean] == Stance::Grounded {
                ear.play(sounds::BLIP.at(place).pitched(0.4 + 0.5 * charge).scaled(0.5));
            }
        }
    }

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        arena.state.clashes[bean].map(|_| Banner { words: text!("Clash! Mash jump!"), color: YELLOW })
    }
}

/// A ring of crags, each with a tree and a line of lanterns to the next.
fn lantern_posts(mesh: &mut Mesh, radius: f32, rock: Color) {
    let posts: Vec<_> = around(7).map(|yaw| lift(heading(yaw + 0.45) * radius, -1.5)).collect();
    for (index, &at) in posts.iter().enumerate() {
        let crag = [(5.0, VALLEY), (1.6, -4.0), (2.2, -0.3), (0.0, 0.0)].map(Vec2::from);
        mesh.pen(rock).gloss(0.0).about(6).at(at).lathe(&crag);
        let turf = [(2.1, -0.7), (2.45, -0.2), (0.0, 0.1)].map(Vec2::from);
        mesh.pen(GREEN.lighter(0.25)).gloss(0.0).about(6).at(at).lathe(&turf);
        props::tree(mesh, at, 2.8, PINK.lighter(0.3 + 0.15 * (index % 2) as f32));

        let next_post = posts[(index + 1) % posts.len()];
        let line = props::sagging(at + Vec3::Y * 4.6, next_post + Vec3::Y * 4.6, 1.3, 6);
        mesh.pen(INK).sides(3).tube(&line, Vec3::Y, 0.03);
        for (lantern, &hook) in line[1..5].iter().enumerate() {
            let color = [RED, ORANGE][lantern % 2].lighter(0.15);
            mesh.pen(color).glow(0.9).about(6).at(hook - Vec3::Y * 0.45).ball(0.45);
        }
    }
}

/// A ring glows red a little before it starts to shake.
fn draw_floor(game: &Sumo, view: &View<Sumo>, models: &TileModels, scene: &mut Scene) {
    let ring_colors = [YELLOW.lighter(0.55), MINT.mix(SKY, 0.4)];
    let pulse = if view.frame.calm { 0.8 } else { 0.8 + 0.2 * sin(view.time * 14.0) };
    for tile in 0..game.floor.centres.len() {
        let time_left = game.crumbles_at(tile) - view.time;
        let color = if tile == 0 { RED } else { ring_colors[HexFloor::ring_of(tile) % 2] };
        let glow = ramp(SHAKE + 1.5, SHAKE, time_left) * pulse;
        models.draw(view, scene, tile, color.mix(RED, glow), Crumbling { time_left, shake_time: SHAKE });
    }
}

/// A ring that tightens as the bean charges.
fn draw_wind_up(view: &View<Sumo>, bean: BeanId, scene: &mut Scene) {
    let charge = view.beans.charge[bean];
    if charge > 0.0 && view.beans.stance[bean] == Stance::Grounded {
        let at = view.frame.positions[bean].with_y(0.06);
        scene.draw_at(view.frame.kit.ring, at, Quat::IDENTITY, 1.5 - 0.7 * charge, YELLOW.mix(RED, charge));
    }
}

/// The two beans take turns to throw out stars.
fn draw_clash(view: &View<Sumo>, bean: BeanId, scene: &mut Scene) {
    let Some(clash) = view.state.clashes[bean] else { return };
    let offbeat = if bean < clash.other { 0.5 } else { 0.0 };
    let beat = view.since(clash.since) / Burst::STARS.life + offbeat;
    let age = beat.fract() * Burst::STARS.life;
    let star = (view.frame.kit.star, view.frame.colors[bean]);
    Burst::STARS.draw(scene, star, lift(clash.middle, 0.9), age, beat as u64);
}
