//! A bot keeps a little room round it on planks that will hold, times its jump, and now and then shoves a neighbour.

use super::bridge;
use super::rules::*;
use crate::minigames::prelude::*;
use std::ops::Range;

// Keeping its place.
const ROOM: f32 = 1.7;
const WARINESS: f32 = 1.5;
/// Metres that it keeps from the ends of its footing.
const END_MARGIN: f32 = 0.7;
/// It sways across the bridge by this many metres, at this many radians a second.
const SWAY: f32 = 0.35;
const SWAY_RATE: f32 = 0.7;
const PACE: f32 = 0.6;
/// Seconds of a treadmill's drift that it walks against.
const BELT_FORESIGHT: f32 = 0.2;

// Jumping.
/// Seconds before the rope comes at which it means to jump.
const JUMP_LEAD: f32 = 0.58;
/// Seconds. It makes a share of this error with the rope at rest, and all of it again for each `HARD_SPEED`.
const TIMING_ERROR: BySkill = BySkill { easy: 0.27, expert: 0.205 };
const ERROR_AT_REST: f32 = 0.3;
const HARD_SPEED: f32 = 3.3;
/// It takes a rope at rest to be this fast, so as not to divide by zero.
const SLOWEST_ROPE: f32 = 0.1;

/// A shove works best this many seconds before the rope comes.
const SHOVE_WINDOW: Range<f32> = 0.75..1.0;
const SHOVE_CHANCE: BySkill = BySkill { easy: 0.01, expert: 0.03 };

#[derive(Default)]
pub struct Brain {
    /// Seconds by which its next jump is early or late, once it has eyed this swing.
    mistiming: Option<f32>,
}

impl Brain {
    pub fn play(&mut self, game: &JumpRope, arena: &Arena<JumpRope>, bot: &mut Bot) -> Input {
        let beans = arena.beans;
        let mut input = Input::run(keep_place(game, arena, bot));
        if beans.stance[bot.id] == Stance::Tumbling {
            // Or it would be just as late for the next swing.
            self.mistiming = None;
        } else if bot.motor.is_grounded() {
            let swing = Swing::seen_from(beans.spot(bot.id), game, arena.time());
            input.jump = self.times_jump(bot, &swing);
            input.push = shoves(arena, bot, &swing);
        }
        input
    }

    fn times_jump(&mut self, bot: &mut Bot, swing: &Swing) -> bool {
        let error = TIMING_ERROR.of(bot) * (ERROR_AT_REST + swing.speed / HARD_SPEED);
        let mistiming = *self.mistiming.get_or_insert_with(|| bot.rng.bell(error));
        let jumps = swing.arrives_in < JUMP_LEAD + mistiming;
        if jumps {
            self.mistiming = None;
        }
        jumps
    }
}

struct Swing {
    /// Radians a second, either way.
    speed: f32,
    /// Seconds.
    arrives_in: f32,
}

impl Swing {
    fn seen_from(spot: Vec2, game: &JumpRope, time: f32) -> Self {
        let rate = (game.angle(time) - game.angle(time - DT)) / DT;
        let my_angle = spot.y / ROPE_RADIUS;
        let angle_to_go = ((my_angle - game.angle(time)) * rate.signum()).rem_euclid(TAU);
        Self { speed: rate.abs(), arrives_in: angle_to_go / rate.abs().max(SLOWEST_ROPE) }
    }
}

/// The stick that keeps it in the middle of the bridge, off shaking planks, and clear of its neighbours.
fn keep_place(game: &JumpRope, arena: &Arena<JumpRope>, bot: &Bot) -> Vec2 {
    let me = bot.id;
    let x = arena.beans.spot(me).x;
    let noticed = bridge::WARNING_TIME - ticks(bot.reaction_time());
    let footing = game.bridge.footing_near(x, arena.now, noticed);
    let roomier = x + elbow_room(arena.beans, me, ROOM).x * WARINESS;
    let upstream = -game.bridge.belt_speed * BELT_FORESIGHT;
    let along = roomier.clamp(footing.start() + END_MARGIN, footing.end() - END_MARGIN) + upstream;
    let across = SWAY * sin(arena.time() * SWAY_RATE + me as f32);
    bot.arrive(vec2(along, across)) * PACE
}

fn shoves(arena: &Arena<JumpRope>, bot: &mut Bot, swing: &Swing) -> bool {
    SHOVE_WINDOW.contains(&swing.arrives_in) && arena.beans.push_target(bot.id).is_some() && SHOVE_CHANCE.happens(bot)
}
