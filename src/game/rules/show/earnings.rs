//! What a show adds to a lifetime record.
//!
//! A record is not paid round by round. It is brought level with the show's totals, and remembers how much of them it
//! holds. So it makes no difference how often it hears of a result, or whether it missed some, or whether the party
//! has gone back on one.

use super::{Phase, Show, scoring};
use crate::game::rules::base::{BeanId, Rng, Tick};
use crate::wire;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Earnings {
    /// Names one seat in one playing of a show.
    pub key: u64,
    pub points: u32,
    pub party_wins: u32,
    pub bugs: u32,
}
wire!(struct Earnings { key, points, party_wins < 2, bugs });

impl Earnings {
    pub fn is_nothing(&self) -> bool {
        self.points == 0 && self.party_wins == 0 && self.bugs == 0
    }
}

/// The earnings of someone who was cut off when their show ended, kept for when they return.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Owed {
    pub seal: u64,
    pub earnings: Earnings,
    pub collected: bool,
    /// When it lapses. Whoever comes back later may have forgotten how much of it they had.
    pub until: Tick,
}
wire!(struct Owed { seal, earnings, collected, until });

/// A seat's in the present show, so far.
pub fn earned(show: &Show, seat: BeanId) -> Earnings {
    let member = &show.members[seat];
    let has_won = show.announced == Phase::Podium && scoring::standing(&show.members, seat) == 1;
    Earnings {
        key: Rng::stream(show.id, seat as u64).bits(),
        points: member.points,
        party_wins: has_won.into(),
        bugs: member.bugs,
    }
}

/// All that the record of whoever is in this seat should hold.
pub fn due(show: &Show, seat: BeanId) -> impl Iterator<Item = Earnings> {
    let seal = show.members[seat].seal;
    let owed = show.owed.iter().filter(move |owed| owed.seal == seal).map(|owed| owed.earnings);
    owed.chain((show.announced != Phase::Menu).then(|| earned(show, seat)))
}
