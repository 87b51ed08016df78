//! The people who play on this machine, and their lifetime records.

use crate::game::rules::show::earnings::Earnings;
use crate::game::rules::show::{Look, Statistics};

/// Enough for the present show, one that is owed, and the same again from another copy of the game.
pub(super) const SHOWS_REMEMBERED: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// Random and permanent, so that the record outlives any name.
    pub id: String,
    pub name: String,
    pub look: Look,
    /// Empty for the bean.
    pub body: String,
    pub helping_hand: bool,
    /// The ids of the games that they have played.
    pub played: Vec<String>,
    pub points: u64,
    pub party_wins: u64,
    pub statistics: Statistics,
    /// How much of its last few shows the totals hold, the latest first.
    pub counted: Vec<Earnings>,
}

impl Profile {
    pub fn new(id: u64, name: String, look: Look) -> Self {
        Self { id: format!("{id:016x}"), name, look, ..Self::default() }
    }

    pub fn wearing(self, body: String) -> Self {
        Self { body, ..self }
    }

    /// Says whether it was new to them.
    pub fn mark_as_played(&mut self, game: &str) -> bool {
        let is_new = self.played.iter().all(|played| played != game);
        if is_new {
            self.played.push(game.into());
        }
        is_new
    }

    /// Brings the totals level with a show's, and says whether that changed anything.
    pub fn count(&mut self, earnings: Earnings) -> bool {
        let known = self.counted.iter().find(|counted| counted.key == earnings.key);
        let before = known.cloned().unwrap_or(Earnings { key: earnings.key, ..Earnings::default() });
        if before == earnings {
            return false;
        }
        self.points = moved(self.points, before.points.into(), earnings.points.into());
        self.party_wins = moved(self.party_wins, before.party_wins.into(), earnings.party_wins.into());
        self.statistics.follow(&before.statistics, &earnings.statistics);
        self.counted.retain(|counted| counted.key != earnings.key);
        self.counted.insert(0, earnings);
        self.counted.truncate(SHOWS_REMEMBERED);
        true
    }
}

/// A total, changed by as much as something else has.
pub(super) fn moved(total: u64, from: u64, to: u64) -> u64 {
    if to >= from { total.saturating_add(to - from) } else { total.saturating_sub(from - to) }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profiles {
    /// The most recently used first, and those used together in the order of their seats.
    pub(super) list: Vec<Profile>,
    /// Whether there is anything new to save.
    pub changed: bool,
}

impl Profiles {
    pub fn list(&self) -> &[Profile] {
        &self.list
    }

    pub fn find(&self, id: &str) -> Option<&Profile> {
        self.list.iter().find(|profile| profile.id == id)
    }

    /// Adds a profile or updates the one with its id, and counts it as the last used.
    pub fn keep(&mut self, profile: &Profile) {
        self.list.retain(|other| other.id != profile.id);
        self.list.insert(0, profile.clone());
        self.changed = true;
    }

    /// Makes it the first, if it has been kept.
    pub fn bring_to_front(&mut self, id: &str) {
        if let Some(index) = self.list.iter().position(|profile| profile.id == id) {
            self.list[..=index].rotate_right(1);
        }
    }

    /// Adds new ones, as the least recently used.
    pub fn extend(&mut self, profiles: impl Iterator<Item = Profile>) {
        self.list.extend(profiles);
        self.changed = true;
    }

    /// Best first.
    pub fn leaderboard(&self) -> impl Iterator<Item = &Profile> {
        let mut ranked: Vec<_> = self.list.iter().collect();
        ranked.sort_by_key(|profile| std::cmp::Reverse((profile.points, profile.party_wins)));
        ranked.into_iter()
    }

    /// Keeps only the most recently used.
    pub fn forget_beyond(&mut self, count: usize) {
        self.list.truncate(count);
    }
}
