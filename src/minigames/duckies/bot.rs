//! A bot bites when a bug seems to be under its bill, and then daydreams for a moment.

use super::rules::*;
use super::swarm::{BUG_RADIUS, Swarm};
use crate::minigames::prelude::*;

// Both in seconds.
const TIMING_ERROR: BySkill = BySkill { easy: 0.11, expert: 0.04 };
const LONGEST_DAYDREAM: BySkill = BySkill { easy: 1.5, expert: 0.7 };

#[derive(Default)]
pub struct Brain {
    /// Seconds by which its next bite is early or late.
    mistiming: f32,
    alert_at: Tick,
}

impl Brain {
    pub fn play(&mut self, game: &Duckies, arena: &Arena<Duckies>, bot: &mut Bot) -> Input {
        if arena.now < self.alert_at || !self.sees_bug(&arena.state.swarm, game.bill(bot.id)) {
            return Input::default();
        }
        self.mistiming = bot.rng.bell(TIMING_ERROR.of(bot));
        let daydream = bot.rng.unit() * LONGEST_DAYDREAM.of(bot);
        self.alert_at = arena.now + COOLDOWN + ticks(daydream);
        Input { jump: true, ..Input::default() }
    }

    fn sees_bug(&self, swarm: &Swarm, bill: Vec2) -> bool {
        let reach = BITE + BUG_RADIUS;
        swarm.alive.iter().any(|bug| {
            let seems_at = swarm.position[bug] + swarm.velocity[bug] * self.mistiming;
            seems_at.distance_squared(bill) < reach * reach
        })
    }
}
