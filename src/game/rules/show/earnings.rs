//! What a show adds to a lifetime record.
//!
//! A record is not paid round by round. It is brought level with the show's totals, and remembers how much of them it
//! holds. So it makes no difference how often it hears of a result, or whether it missed some, or whether the party
//! has gone back on one.

use super::statistics::Statistics;
use crate::game::rules::base::Tick;
use crate::wire;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Earnings {
    /// Names one seat in one playing of a show.
    pub key: u64,
    pub points: u32,
    pub party_wins: u32,
    pub statistics: Statistics,
}
wire!(struct Earnings { key, points, party_wins < 2, statistics });

impl Earnings {
    pub fn is_nothing(&self) -> bool {
        self.points == 0 && self.party_wins == 0 && self.statistics.is_empty()
    }
}

/// The earnings of someone who was cut off when their show ended, kept for when they return.
#[derive(Clone, Debug, PartialEq)]
pub struct Owed {
    pub seal: u64,
    pub earnings: Earnings,
    pub collected: bool,
    /// When it lapses. Whoever comes back later may have forgotten how much of it they had.
    pub until: Tick,
}
wire!(struct Owed { seal, earnings, collected, until });
