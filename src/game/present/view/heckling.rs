//! Hecklers' clouds, their target rings, and their water bombs.

use crate::game::present::art::palette::{SKY, WHITE, sweet};
use crate::game::present::art::{Burst, Kit};
use crate::game::rules::base::{BeanId, seconds};
use crate::game::rules::round::Moment;
use crate::game::rules::round::heckler::{CLOUD_HEIGHT, are_bombs_confetti};
use crate::game::rules::round::ledger::{BOMB_FALL, BOMB_RADIUS, WaterBomb};
use crate::gfx::{Color, Scene};
use crate::phys::math::{Quat, Vec3, ramp, sin, vec3};

/// Each puff's place under the rider's feet, and its radius.
const CLOUD: [(Vec3, f32); 3] =
    [(vec3(0.0, -0.24, 0.0), 0.42), (vec3(-0.45, -0.28, 0.0), 0.29), (vec3(0.45, -0.28, 0.0), 0.31)];
const BOMB_SIZE: f32 = 0.24;
/// Of a bomb that is ready, below the rider's feet.
const BOMB_HANGS: f32 = 0.85;
/// Clear of the floor, and of a player's own ring.
const RING_HEIGHT: f32 = 0.07;
const WATER: Burst = Burst { count: 12, life: 0.6, reach: BOMB_RADIUS * 1.2, rise: 1.9, fall: 1.8, size: 0.2 };
const CONFETTI: Burst = Burst { count: 5, life: 1.1, size: 0.16, ..WATER };
const CONFETTI_COLORS: usize = 3;
/// Seconds that paint stays on the floor.
const PAINT_TIME: f32 = 2.0;

/// One heckler, as it is drawn this frame.
pub struct Rider {
    pub bean: BeanId,
    pub feet: Vec3,
    pub color: Color,
}

/// `time` is seconds from GO.
pub fn draw(round: &Moment, rider: &Rider, kit: &Kit, time: f32, scene: &mut Scene) {
    for (offset, radius) in CLOUD {
        scene.draw_at(kit.puff, rider.feet + offset, Quat::IDENTITY, radius, WHITE);
    }
    let ring = rider.feet + Vec3::Y * (RING_HEIGHT - CLOUD_HEIGHT);
    if round.ledger.has_bomb_ready(rider.bean, round.now) {
        scene.draw_at(kit.ring, ring, Quat::IDENTITY, BOMB_RADIUS * (0.9 + 0.05 * sin(time * 6.0)), rider.color);
        scene.draw_at(kit.puff, rider.feet - Vec3::Y * BOMB_HANGS, Quat::IDENTITY, BOMB_SIZE, SKY);
    }
    scene.draw_at(kit.ring, ring, Quat::IDENTITY, BOMB_SIZE, rider.color);
    if let Some(bomb) = round.ledger.bombs[rider.bean] {
        draw_bomb(round, &bomb, rider.color, kit, time, scene);
    }
}

fn draw_bomb(round: &Moment, bomb: &WaterBomb, color: Color, kit: &Kit, time: f32, scene: &mut Scene) {
    let since_landing = time - seconds(bomb.lands_at());
    let seed = bomb.dropped_at as u64;
    if since_landing < 0.0 {
        let fallen = ramp(-seconds(BOMB_FALL), 0.0, since_landing);
        let height = (CLOUD_HEIGHT - BOMB_HANGS) * (1.0 - fallen * fallen);
        scene.draw_at(kit.puff, bomb.target + Vec3::Y * height, Quat::IDENTITY, BOMB_SIZE * (1.0 + fallen), SKY);
        kit.shadow(scene, bomb.target + Vec3::Y * RING_HEIGHT, Vec3::Y, BOMB_RADIUS * fallen, 0.0);
    } else if are_bombs_confetti(round.standings) {
        for shade in 0..CONFETTI_COLORS {
            CONFETTI.draw(scene, (kit.star, sweet(shade)), bomb.target, since_landing, seed + shade as u64);
        }
        if since_landing < PAINT_TIME {
            let size = BOMB_RADIUS * ramp(PAINT_TIME, PAINT_TIME / 2.0, since_landing);
            kit.splat(scene, bomb.target + Vec3::Y * RING_HEIGHT / 2.0, size, color);
        }
    } else {
        WATER.draw(scene, (kit.puff, SKY), bomb.target, since_landing, seed);
    }
}
