//! A bot mashes. When it minds a call it stops for breath, and then heaves as near to the call as it can.

use super::heaves::{BREATH, WARNING_TIME};
use super::rules::Tug;
use crate::minigames::prelude::*;

/// The chance that it stops for a call, and does not mash straight through it.
const MINDS_CALL: BySkill = BySkill { easy: 0.35, expert: 0.95 };
/// Like people, it has good and bad days, which move that chance by up to this much for a whole round.
const FORM: f32 = 0.35;
// Both in seconds.
const LATENESS: BySkill = BySkill { easy: 0.2, expert: 0.03 };
const TIMING_ERROR: BySkill = BySkill { easy: 0.17, expert: 0.06 };
/// It stops this much sooner than it need, in case it heaves early.
const SPARE_BREATH: Tick = ticks(0.1);

#[derive(Default)]
pub struct Brain {
    form: Option<f32>,
    /// The last call that it made up its mind about.
    considered: Option<Tick>,
    plan: Option<MightyHeave>,
}

#[derive(Clone, Copy)]
struct MightyHeave {
    rests_from: Tick,
    heaves_at: Tick,
}

impl Brain {
    pub fn presses(&mut self, game: &Tug, now: Tick, bot: &mut Bot) -> bool {
        if let Some(call) = game.current_call(now)
            && self.considered != Some(call)
        {
            self.considered = Some(call);
            let form = *self.form.get_or_insert_with(|| bot.rng.spread(FORM));
            let minds = bot.rng.chance(MINDS_CALL.of(bot) + form);
            self.plan = minds.then(|| MightyHeave::planned_for(call, bot));
        }
        match self.plan {
            Some(plan) if now == plan.heaves_at => true,
            Some(plan) if (plan.rests_from..plan.heaves_at).contains(&now) => false,
            _ => bot.mashes(),
        }
    }
}

impl MightyHeave {
    fn planned_for(call: Tick, bot: &mut Bot) -> Self {
        let notices_at = call - WARNING_TIME + ticks(bot.reaction_time());
        let lateness = LATENESS.of(bot) + bot.rng.bell(TIMING_ERROR.of(bot));
        Self { rests_from: notices_at.max(call - BREATH - SPARE_BREATH), heaves_at: call + ticks(lateness) }
    }
}
