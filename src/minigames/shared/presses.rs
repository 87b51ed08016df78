//! Presses of a button, of which the room believes only so many a second.

use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Tick};

/// Twenty presses a second is beyond any thumb.
const FASTEST_THUMB: Tick = 3;

/// By bean.
#[derive(Clone, PartialEq)]
pub struct Presses {
    pub count: [i32; MAX_BEANS],
    pub last_at: [Tick; MAX_BEANS],
    shortest_gap: Tick,
}

impl Presses {
    /// For mashing.
    pub fn as_fast_as_a_thumb() -> Self {
        Self::at_most_every(FASTEST_THUMB)
    }

    pub fn at_most_every(shortest_gap: Tick) -> Self {
        Self { count: [0; MAX_BEANS], last_at: [LONG_AGO; MAX_BEANS], shortest_gap }
    }

    pub fn allows(&self, bean: BeanId, at: Tick) -> bool {
        at - self.last_at[bean] >= self.shortest_gap
    }

    pub fn press(&mut self, bean: BeanId, at: Tick) {
        self.count[bean] += 1;
        self.last_at[bean] = at;
    }
}
