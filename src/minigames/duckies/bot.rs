//! A bot bites when a bug seems to be well under its bill and no stink bug does, and then daydreams for a moment.

use super::rules::*;
use super::swarm::{BUG_RADIUS, BugSet};
use crate::minigames::prelude::*;

// Both in seconds.
const TIMING_ERROR: BySkill = BySkill { easy: 0.07, expert: 0.015 };
const LONGEST_DAYDREAM: BySkill = BySkill { easy: 0.8, expert: 0.15 };
/// The chance that it looks out for stink bugs before its next bite.
const WARINESS: BySkill = BySkill { easy: 0.6, expert: 1.0 };
/// How near a bug's middle must be to be eaten.
const REACH: f32 = BITE + BUG_RADIUS;
/// A miss is costly, so it lets a bug come this near first.
const SURE_REACH: f32 = 0.7 * REACH;

#[derive(Default)]
pub struct Brain {
    /// Seconds by which its next bite is early or late.
    mistiming: f32,
    is_careless: bool,
    daydream: Tick,
}

impl Brain {
    pub fn play(&mut self, game: &Duckies, arena: &Arena<Duckies>, bot: &mut Bot) -> Input {
        let bites = self.is_alert(arena, bot) && self.likes_what_it_sees(arena.state, game.bill(bot.id));
        if bites {
            self.mistiming = bot.rng.bell(TIMING_ERROR.of(bot));
            self.is_careless = !WARINESS.happens(bot);
            self.daydream = ticks(bot.rng.unit() * LONGEST_DAYDREAM.of(bot));
        }
        Input { jump: bites, ..Input::default() }
    }

    fn is_alert(&self, arena: &Arena<Duckies>, bot: &Bot) -> bool {
        let has_noticed_wave = arena.now - arena.state.last_wave_at >= ticks(bot.reaction_time());
        has_noticed_wave && arena.now >= arena.state.munches[bot.id].ready_at() + self.daydream
    }

    fn likes_what_it_sees(&self, state: &State, bill: Vec2) -> bool {
        let sees_any = |bugs: BugSet, reach: f32| {
            bugs.iter().any(|bug| {
                let seems_at = state.swarm.position[bug] + state.swarm.velocity[bug] * self.mistiming;
                seems_at.distance_squared(bill) < reach * reach
            })
        };
        sees_any(state.tasty(), SURE_REACH) && (self.is_careless || !sees_any(state.stinky, REACH))
    }
}
