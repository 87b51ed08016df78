//! A limit on how often a machine may do something.

use crate::game::rules::base::{DT, Tick};

/// So many a second, and so many in a burst.
#[derive(Default)]
pub(super) struct Allowance<const RATE: u8, const BURST: u8> {
    owing: f32,
    spent_at: Tick,
}

impl<const RATE: u8, const BURST: u8> Allowance<RATE, BURST> {
    /// Says whether there was one to spend.
    pub fn spend(&mut self, now: Tick) -> bool {
        let rested = now.saturating_sub(self.spent_at) as f32 * DT;
        self.spent_at = now;
        self.owing = (self.owing - rested * f32::from(RATE)).max(0.0);
        let is_allowed = self.owing + 1.0 <= f32::from(BURST);
        if is_allowed {
            self.owing += 1.0;
        }
        is_allowed
    }
}
