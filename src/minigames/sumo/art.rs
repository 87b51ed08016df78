//! A floor on a mountain top, ringed with lanterns.

use super::layouts::Layout;
use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{
    Crumbling, HexFloor, TILE_PITCH, TileModels, doomed, sound_of_surface, surface_color,
};

const VALLEY: f32 = -26.0;
/// Seconds before it falls from which cameras keep a tile that is under a bean in frame.
const DANGER_TIME: f32 = 2.0;
/// Of the stars that stand for spare lives, in metres and radians a second.
const ORBIT_RADIUS: f32 = 0.75;
const ORBIT_RATE: f32 = 2.0;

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
            draw_spare_lives(view, bean, scene);
            draw_wind_up(view, bean, scene);
            draw_clash(view, bean, scene);
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for &at in self.crumbles() {
            for tremor in 0..4 {
                let rumble = sounds::CRUMBLE.everywhere().pitched(0.6 + 0.1 * tremor as f32);
                ear.once(ticks(at - SHAKE + tremor as f32 * 0.6), 0, rumble);
            }
            ear.once(ticks(at), 0, sounds::BANG.everywhere().pitched(0.7).scaled(0.6));
        }
        for bean in arena.standing() {
            let place = arena.beans.position[bean];
            let charge = arena.beans.charge[bean];
            ear.once(arena.ledger.spared_at[bean], bean, sounds::CHIME.at(place).pitched(0.7));
            sound_of_surface(arena, bean, self.surface_at(arena.level, flat(place)), ear);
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

    fn dangers(&self, arena: &Arena<Self>, points: &mut Vec<Vec3>) {
        let underfoot = arena.standing().filter_map(|bean| self.floor.tile_at(arena.beans.spot(bean)));
        let going = underfoot.filter(|&tile| (0.0..DANGER_TIME).contains(&(self.crumbles_at[tile] - arena.time())));
        points.extend(going.map(|tile| lift(self.floor.centres[tile], 0.0)));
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
    for (tile, crumbles_at) in game.crumbles_at.iter().enumerate() {
        let time_left = crumbles_at - view.time;
        let plain = match game.layout {
            Layout::Plain if tile == 0 => RED,
            Layout::Plain => ring_colors[HexFloor::ring_of(tile) % 2],
            // Warm colours, beside which the special tiles stand out.
            _ => [YELLOW.lighter(0.55), ORANGE.lighter(0.45)][HexFloor::ring_of(tile) % 2],
        };
        let color = surface_color(view.level.parts[tile].surface).unwrap_or(plain);
        let color = doomed(view, color, time_left - SHAKE);
        models.draw(view, scene, tile, color, Crumbling { time_left, shake_time: SHAKE });
    }
}

/// A star circles the bean for each, and stars fly as it comes back.
fn draw_spare_lives(view: &View<Sumo>, bean: BeanId, scene: &mut Scene) {
    let kit = view.frame.kit;
    let color = view.frame.colors[bean];
    let middle = view.frame.positions[bean];
    let lives = usize::from(view.ledger.spare_lives[bean]);
    for bearing in around(lives) {
        let yaw = bearing + view.time * ORBIT_RATE;
        scene.draw_at(
            kit.star,
            middle + lift(heading(yaw) * ORBIT_RADIUS, 0.2),
            Quat::from_rotation_y(yaw),
            0.25,
            YELLOW,
        );
    }
    Burst::STARS.draw(scene, (kit.star, color), middle, view.since(view.ledger.spared_at[bean]), bean as u64);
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
