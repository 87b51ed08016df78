//! What this machine has seen of the present show, for the report.

use crate::game::rules::base::Hash;
use crate::game::rules::bean::Beans;
use crate::game::rules::show::{Phase, RoundRecord, Show};

#[derive(Default)]
pub struct History {
    pub rounds: Vec<RoundRecord>,
    /// Of every bean's position on every tick, and of every result.
    pub hash: Hash,
    show_id: Option<u64>,
}

impl History {
    pub(super) fn note_tick(&mut self, beans: &Beans) {
        for bean in beans.ids() {
            for coordinate in beans.position[bean].to_array() {
                self.hash.feed(coordinate.to_bits());
            }
        }
    }

    pub(super) fn note_show(&mut self, old: &Show, new: &Show) {
        if new.announced != Phase::Menu && self.show_id != Some(new.id) {
            *self = Self { show_id: Some(new.id), ..Self::default() };
        }
        // A new host may not have heard that the last round ended, and play it again.
        if new.announced == Phase::Card {
            self.forget_from(new.rounds_begun);
        }
        if old.round != new.round
            && let Some(record) = new.round_record()
        {
            for placing in &record.placings {
                self.hash.feed(placing.place as u32);
                self.hash.feed(placing.score as u32);
            }
            self.hash.feed(record.ending.length as u32);
            self.note_rounds(vec![record]);
        }
    }

    /// These are the latest, and replace whatever this machine thought of them.
    pub(super) fn note_rounds(&mut self, rounds: Vec<RoundRecord>) {
        if let Some(first) = rounds.first() {
            self.forget_from(first.number);
        }
        self.rounds.extend(rounds);
    }

    fn forget_from(&mut self, number: u32) {
        self.rounds.truncate(self.rounds.partition_point(|round| round.number < number));
    }
}
