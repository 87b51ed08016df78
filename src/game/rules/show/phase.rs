//! The stages of a show, and how long each lasts.

use crate::game::rules::base::{Tick, ticks};
use crate::wire;

/// Half a year, which leaves room to add any two ticks.
pub const LAST_TICK: Tick = Tick::MAX / 2;
pub const CARD: Tick = ticks(5.0);
/// At most.
pub const PRACTICE: Tick = ticks(20.0);
pub const COUNTDOWN: Tick = ticks(3.0);
pub const ROUND_OVER: Tick = ticks(2.5);
pub const RESULTS: Tick = ticks(7.0);
pub const PODIUM: Tick = ticks(30.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Menu,
    Vote,
    Card,
    /// The round, with nothing counting, in place of its card.
    Practice,
    Countdown,
    Play,
    Over,
    Results,
    Podium,
}
wire!(
    enum Phase {
        Menu,
        Vote,
        Card,
        Practice,
        Countdown,
        Play,
        Over,
        Results,
        Podium,
    }
);
