//! A bot runs for the line, and stops and starts a moment after the light changes.

use super::rules::*;
use crate::minigames::prelude::*;

/// Seconds to stop on red. The skilled know how long the doll takes, and use more of it.
const STOP_DELAY: BySkill = BySkill { easy: 0.46, expert: 0.5 };
const STOP_ERROR: BySkill = BySkill { easy: 0.13, expert: 0.055 };
/// Seconds to start on green.
const START_DELAY: BySkill = BySkill { easy: 0.55, expert: 0.25 };
const START_ERROR: f32 = 0.06;

/// It shies from beans within this radius, and from a wall this near.
const ROOM: f32 = 1.5;
const WARINESS: f32 = 0.6;
const WALL_MARGIN: f32 = 2.0;
const PUSH_CHANCE: BySkill = BySkill { easy: 0.08, expert: 0.15 };
/// It may dive for the line from this far off.
const DIVE_RANGE: f32 = 5.0;
const DIVE_CHANCE: BySkill = BySkill { easy: 0.2, expert: 0.9 };

#[derive(Default)]
pub struct Brain {
    /// How many changes of light it has seen, and when it will react to the latest.
    changes_seen: usize,
    reacts_at: Tick,
    stopped: bool,
}

impl Brain {
    pub fn play(&mut self, game: &RedLight, arena: &Arena<RedLight>, bot: &mut Bot) -> Input {
        let light = game.light(arena.now);
        self.watch(light, arena.now, bot);
        if self.stopped { Input::default() } else { run_for_the_line(light, arena, bot) }
    }

    fn watch(&mut self, light: Signal, now: Tick, bot: &mut Bot) {
        if light.changes != self.changes_seen {
            let delay = if light.is_red() {
                STOP_DELAY.of(bot) + bot.rng.bell(STOP_ERROR.of(bot))
            } else {
                START_DELAY.of(bot) + bot.rng.bell(START_ERROR)
            };
            self.changes_seen = light.changes;
            self.reacts_at = light.changed_at + ticks(delay);
        }
        if now >= self.reacts_at {
            self.stopped = light.is_red();
        }
    }
}

fn run_for_the_line(light: Signal, arena: &Arena<RedLight>, bot: &mut Bot) -> Input {
    let spot = arena.beans.spot(bot.id);
    let shy = elbow_room(arena.beans, bot.id, ROOM) * WARINESS;
    let toward_wall = Vec2::X * spot.x.signum() * ramp(HALF_WIDTH - WALL_MARGIN, HALF_WIDTH, spot.x.abs());
    let mut input = Input::run(bot.aim(Vec2::Y + shy - toward_wall, arena.now));
    // It starts nothing new once the doll is turning.
    if !light.is_red() && bot.thinks(arena.now) {
        input.push = arena.beans.push_target(bot.id).is_some() && PUSH_CHANCE.happens(bot);
        input.dive = spot.y > LINE - DIVE_RANGE && DIVE_CHANCE.happens(bot);
    }
    input
}
