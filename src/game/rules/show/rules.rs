//! What the leader chooses before a show.

use super::member::Difficulty;
use super::playlist::GameId;
use crate::game::rules::base::MAX_BEANS;
use crate::wire;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Party,
    /// One round and no podium; it can be replayed from the results.
    OneGame,
}
wire!(
    enum Mode {
        Party,
        OneGame,
    }
);

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    /// In a party.
    pub rounds: u32,
    pub vote: bool,
    /// Plays nothing else.
    pub game: Option<GameId>,
    pub cpus: usize,
    /// Dealt to the CPUs in turn.
    pub difficulties: Vec<Difficulty>,
    /// Where a race starts; 0 is its start line.
    pub checkpoint: usize,
}
wire!(struct Rules { mode, rounds, vote, game, cpus, difficulties, checkpoint });

impl Rules {
    pub fn are_sound(&self) -> bool {
        self.rounds > 0 && self.cpus <= MAX_BEANS && !self.difficulties.is_empty()
    }
}

impl Default for Rules {
    fn default() -> Self {
        let difficulties = vec![Difficulty::Normal];
        Self { mode: Mode::Party, rounds: 5, vote: false, game: None, cpus: 5, difficulties, checkpoint: 0 }
    }
}
