//! Numbers that depend on how good a bot is.

use crate::game::rules::bean::bot::Bot;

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
        bot.chance(self.easy, self.expert)
    }
}
