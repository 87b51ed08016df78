//! What every minigame's bots share: a skill, slow reflexes, and ways to steer.

use super::beans::Beans;
use super::input::Input;
use super::motor::Motor;
use super::tuning::{AIR_ACCELERATION, GRAVITY, HALF_HEIGHT, RUN_SPEED};
use crate::game::rules::base::{BeanId, DT, Rng, Tick, ticks};
use crate::game::rules::show::Difficulty;
use crate::phys::math::{FloatExt, Vec2, flat, heading, sin};
use std::ops::Range;

/// Seconds between thoughts, and what each gap is multiplied by.
const REACTION_TIME: BySkill = BySkill { easy: 0.5, expert: 0.2 };
const REACTION_SPREAD: Range<f32> = 0.7..1.3;
/// Presses a second.
const MASHING: BySkill = BySkill { easy: 5.9, expert: 7.8 };
/// What its rate is multiplied by on each tick.
const MASHING_SPREAD: Range<f32> = 0.0..2.0;
/// How far its stick wanders to each side, and how many radians a second that takes at the least.
const SWAY: BySkill = BySkill { easy: 0.28, expert: 0.04 };
const SWAY_RATE: f32 = 1.6;
/// Multiplies its rhythm, to put it out of step with other bots.
const RHYTHM_PHASE: f32 = 40.0;

/// A novice's stick is out by up to this many radians, and drifts at this many a second.
const LOOSE_AIM: f32 = 0.3;
const LOOSE_AIM_RATE: f32 = 1.1;

// Fidgeting.
const FIDGET_RATE: f32 = 0.8;
/// It goes to and fro this much faster than from side to side, so that it never repeats itself.
const FIDGET_SKEW: f32 = 1.3;
const FIDGET_RANGE: f32 = 0.5;
const FIDGET_PACE: f32 = 0.6;
/// The chance of a hop on each tick, up to the last from which it is down again by GO.
const HOP_CHANCE: f32 = 0.006;
const LAST_HOP: Tick = ticks(-1.6);

// Arriving.
/// Seconds of a knock that it allows for.
const KNOCK_FORESIGHT: f32 = 0.25;
const STICK_A_METRE: f32 = 1.6;
/// The least stick worth holding.
const NEAR_ENOUGH: f32 = 0.12;
/// Seconds. Steering for a nearer landing would only make it twitch.
const SHORTEST_GLIDE: f32 = 0.15;

/// A number for an Easy bot and for an Expert. The other grades fall between them.
#[derive(Clone, Copy)]
pub struct BySkill {
    pub easy: f32,
    pub expert: f32,
}

impl BySkill {
    pub fn of(self, bot: &Bot) -> f32 {
        bot.by_skill(self.easy, self.expert)
    }

    /// Takes the number as a chance, and draws lots.
    pub fn happens(self, bot: &mut Bot) -> bool {
        bot.rng.chance(self.of(bot))
    }
}

/// 0 for Easy and 1 for Expert. A novice is below 0, and reacts in 0.6 s.
fn grade_of(difficulty: Difficulty) -> f32 {
    f32::inverse_lerp(Difficulty::Easy.skill(), Difficulty::Expert.skill(), difficulty.skill())
}

/// Presses a second.
pub fn mash_rate(difficulty: Difficulty) -> f32 {
    MASHING.easy.lerp(MASHING.expert, grade_of(difficulty))
}

pub struct Bot {
    pub id: BeanId,
    /// Its own bean, as of this tick. Of other beans it knows only what anyone can see.
    pub motor: Motor,
    pub rng: Rng,
    grade: f32,
    /// From 0 to 1. It sets its sway apart from other bots'.
    rhythm: f32,
    next_thought: Tick,
    /// From 0 to 1.
    toward_next_press: f32,
}

impl Bot {
    pub fn new(id: BeanId, motor: Motor, difficulty: Difficulty, mut rng: Rng) -> Self {
        let rhythm = rng.unit();
        let toward_next_press = rng.unit();
        Self { id, motor, rng, grade: grade_of(difficulty), rhythm, next_thought: Tick::MIN, toward_next_press }
    }

    /// A value between an Easy bot's and an Expert's.
    pub fn by_skill(&self, easy: f32, expert: f32) -> f32 {
        easy.lerp(expert, self.grade)
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.grade = grade_of(difficulty);
    }

    /// Seconds.
    pub fn reaction_time(&self) -> f32 {
        REACTION_TIME.of(self)
    }

    /// What its hands make of what it means to do. Any bot hauls itself up a ledge; a novice aims loosely, and never
    /// dives.
    pub fn perform(&self, mut input: Input, now: Tick) -> Input {
        if let Some(ledge) = self.motor.ledge {
            input.jump = now - ledge.caught_at >= ticks(self.reaction_time());
        }
        if self.grade < 0.0 {
            let error = heading(LOOSE_AIM * sin(self.phase(LOOSE_AIM_RATE, now)));
            input.stick = input.stick * error.y + input.stick.perp() * error.x;
            input.dive = false;
        }
        input
    }

    /// True once every reaction time: the moment to look around and choose again.
    pub fn thinks(&mut self, now: Tick) -> bool {
        let is_due = now >= self.next_thought;
        if is_due {
            self.next_thought = now + ticks(self.reaction_time() * self.rng.range(REACTION_SPREAD));
        }
        is_due
    }

    /// Call it on every tick. It is true on those with a press.
    pub fn mashes(&mut self) -> bool {
        self.toward_next_press += MASHING.of(self) * DT * self.rng.range(MASHING_SPREAD);
        let presses = self.toward_next_press >= 1.0;
        self.toward_next_press = self.toward_next_press.fract();
        presses
    }

    /// A full stick in a direction, held as steadily as its skill allows.
    pub fn aim(&self, direction: Vec2, now: Tick) -> Vec2 {
        let sway = sin(self.phase(SWAY_RATE, now)) * SWAY.of(self);
        (direction + direction.perp() * sway).normalize_or_zero()
    }

    /// Shuffles about near a spot, as people do while they wait.
    pub fn fidget(&mut self, home: Vec2, now: Tick) -> Input {
        let phase = self.phase(FIDGET_RATE, now);
        let wander = Vec2::new(sin(phase), sin(phase * FIDGET_SKEW + 1.0)) * FIDGET_RANGE;
        let jump = now < LAST_HOP && self.rng.chance(HOP_CHANCE);
        Input { jump, ..Input::run(self.arrive(home + wander) * FIDGET_PACE) }
    }

    fn phase(&self, rate: f32, now: Tick) -> f32 {
        now as f32 * DT * (rate + self.rhythm) + self.rhythm * RHYTHM_PHASE
    }

    /// The stick that runs to a spot and stops there.
    pub fn arrive(&self, target: Vec2) -> Vec2 {
        stick_to_arrive(&self.motor, target)
    }

    /// The stick that brings it down on a spot from the air. `floor` is the height there.
    pub fn glide(&self, target: Vec2, floor: f32) -> Vec2 {
        stick_to_glide(&self.motor, target, floor)
    }
}

pub fn stick_to_arrive(motor: &Motor, target: Vec2) -> Vec2 {
    let stick = (target - motor.spot() - motor.knock * KNOCK_FORESIGHT) * STICK_A_METRE;
    if stick.length() < NEAR_ENOUGH { Vec2::ZERO } else { stick.clamp_length_max(1.0) }
}

pub fn stick_to_glide(motor: &Motor, target: Vec2, floor: f32) -> Vec2 {
    let flight = time_to_fall(motor.position.y - HALF_HEIGHT - floor, motor.velocity.y);
    let time = flight.unwrap_or(0.0).max(SHORTEST_GLIDE);
    let drift = flat(motor.velocity) - motor.run;
    let wanted = (target - motor.spot()) / time - drift;
    // Changing speed takes time, so ask for a little more of the change.
    let change = wanted - motor.run;
    let extra = change * (change.length() / AIR_ACCELERATION / time).min(1.0);
    ((wanted + extra) / RUN_SPEED).clamp_length_max(1.0)
}

/// Seconds until a bean in the air comes down to a floor at this height, or none if it is already too low.
pub fn time_to_land(beans: &Beans, bean: BeanId, floor: f32) -> Option<f32> {
    time_to_fall(beans.feet(bean).y - floor, beans.velocity[bean].y)
}

fn time_to_fall(height: f32, rising: f32) -> Option<f32> {
    let landing_speed_squared = rising * rising + 2.0 * GRAVITY * height;
    if landing_speed_squared < 0.0 {
        return None;
    }
    let time = (rising + landing_speed_squared.sqrt()) / GRAVITY;
    (time >= 0.0).then_some(time)
}

/// A push away from the beans within `radius`, stronger for the closer.
pub fn elbow_room(beans: &Beans, bean: BeanId, radius: f32) -> Vec2 {
    let mut away = Vec2::ZERO;
    for other in beans.ids() {
        let Some(gap) = beans.gap(other, bean) else { continue };
        if gap.length_squared() < radius * radius {
            away += gap.normalize_or_zero() * (1.0 - gap.length() / radius);
        }
    }
    away
}

/// The item that costs least, and the first of those that tie.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, mut cost_of: impl FnMut(&T) -> f32) -> Option<T> {
    let mut best = None;
    let mut best_cost = f32::INFINITY;
    for item in items {
        let cost = cost_of(&item);
        if cost < best_cost || best.is_none() {
            best = Some(item);
            best_cost = cost;
        }
    }
    best
}
