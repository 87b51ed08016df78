//! What every minigame's bots share: a skill, slow reflexes, and ways to steer.

use super::tuning::{AIR_ACCELERATION, GRAVITY, HALF_HEIGHT, RUN_SPEED};
use super::{Beans, Input};
use crate::game::rules::base::{BeanId, DT, Rng, Tick, ticks};
use crate::game::rules::show::Difficulty;
use crate::phys::math::{FloatExt, Vec2, flat, ramp, sin};

/// Presses a second, by an Easy bot and by an Expert.
const MASHING: [f32; 2] = [5.9, 7.8];

pub fn mash_rate(difficulty: Difficulty) -> f32 {
    Bot::new(0, difficulty, Rng::default()).by_skill(MASHING[0], MASHING[1])
}

pub struct Bot {
    pub id: BeanId,
    pub rng: Rng,
    /// 0 for Easy, 1 for Expert.
    grade: f32,
    /// Sets its sway and its thumb apart from other bots'.
    quirk: f32,
    next_thought: Tick,
    thumb: f32,
}

impl Bot {
    pub fn new(id: BeanId, difficulty: Difficulty, mut rng: Rng) -> Self {
        let grade = ramp(Difficulty::Easy.skill(), Difficulty::Expert.skill(), difficulty.skill());
        Self { id, grade, quirk: rng.unit(), next_thought: Tick::MIN, thumb: rng.unit(), rng }
    }

    /// A value between an Easy bot's and an Expert's.
    pub fn by_skill(&self, easy: f32, expert: f32) -> f32 {
        easy.lerp(expert, self.grade)
    }

    /// True this often, between an Easy bot's chance and an Expert's.
    pub fn chance(&mut self, easy: f32, expert: f32) -> bool {
        self.rng.chance(self.by_skill(easy, expert))
    }

    /// True once every reaction time: the moment to look around and choose again.
    pub fn thinks(&mut self, now: Tick) -> bool {
        let due = now >= self.next_thought;
        if due {
            self.next_thought = now + ticks(self.by_skill(0.5, 0.2) * self.rng.range(0.7..1.3));
        }
        due
    }

    pub fn mashes(&mut self) -> bool {
        self.thumb += self.by_skill(MASHING[0], MASHING[1]) * DT * self.rng.range(0.0..2.0);
        let pressed = self.thumb >= 1.0;
        self.thumb = self.thumb.fract();
        pressed
    }

    /// A full stick in a direction, held as steadily as its skill allows.
    pub fn aim(&self, direction: Vec2, now: Tick) -> Vec2 {
        let sway = sin(now as f32 * DT * (1.6 + self.quirk) + self.quirk * 40.0) * self.by_skill(0.28, 0.04);
        (direction + direction.perp() * sway).normalize_or_zero()
    }

    /// Shuffles about near a spot, as people do while they wait.
    pub fn fidget(&mut self, beans: &Beans, home: Vec2, now: Tick) -> Input {
        let time = now as f32 * DT * (0.8 + self.quirk) + self.quirk * 40.0;
        let wander = Vec2::new(sin(time), sin(time * 1.3 + 1.0)) * 0.5;
        let jump = now < ticks(-1.6) && self.rng.chance(0.006);
        Input { jump, ..Input::run(arrive(beans, self.id, home + wander) * 0.6) }
    }
}

/// The stick that runs to a spot and stops there.
pub fn arrive(beans: &Beans, bean: BeanId, target: Vec2) -> Vec2 {
    let stick = (target - beans.spot(bean) - beans.knock[bean] * 0.25) * 1.6;
    if stick.length() < 0.12 { Vec2::ZERO } else { stick.clamp_length_max(1.0) }
}

/// Seconds until a bean in the air comes down to a floor at this height, or none if it is already too low.
pub fn time_to_land(beans: &Beans, bean: BeanId, floor: f32) -> Option<f32> {
    let height = beans.position[bean].y - HALF_HEIGHT - floor;
    let rising = beans.velocity[bean].y;
    let square = rising * rising + 2.0 * GRAVITY * height;
    (square >= 0.0).then(|| (rising + square.sqrt()) / GRAVITY).filter(|&time| time >= 0.0)
}

/// The stick that brings a bean in the air down on a spot.
pub fn glide(beans: &Beans, bean: BeanId, target: Vec2, floor: f32) -> Vec2 {
    let time = time_to_land(beans, bean, floor).unwrap_or(0.0).max(0.15);
    let drift = flat(beans.velocity[bean]) - beans.run[bean];
    let wanted = (target - beans.spot(bean)) / time - drift;
    // Changing speed takes time, so ask for a little more of the change.
    let change = wanted - beans.run[bean];
    ((wanted + change * (change.length() / AIR_ACCELERATION / time).min(1.0)) / RUN_SPEED).clamp_length_max(1.0)
}

/// A push away from the beans within `radius`, stronger for the closer.
pub fn elbow_room(beans: &Beans, bean: BeanId, radius: f32) -> Vec2 {
    let gaps = beans.ids().filter_map(|other| beans.gap(other, bean));
    let near = gaps.filter(|gap| gap.length_squared() < radius * radius);
    near.map(|gap| gap.normalize_or_zero() * (1.0 - gap.length() / radius)).sum()
}

/// The item that costs least.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    items.into_iter().map(|item| (cost(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
