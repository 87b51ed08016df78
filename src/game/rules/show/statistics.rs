//! Running totals that minigames declare, each under a key of its own.

use crate::game::rules::base::wire::{Malformed, Parsed, Reader, Wire, Writer};
use std::fmt::{self, Display};
use std::sync::Arc;

/// The key of the rounds played with a helping hand, which marks a record.
pub const HELPED_ROUNDS: &str = "helped_rounds";
/// In bytes.
const LONGEST_KEY: usize = 24;
/// Of different keys. More than all the games declare, and no more than a message's list may hold.
const MOST_KEYS: usize = 64;

/// What a minigame's scores add up to, over a lifetime.
#[derive(Clone, Copy, Debug)]
pub struct Statistic {
    /// Saved files know it by this, so it must never change. Small letters, digits and underscores.
    pub key: &'static str,
    pub title: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
struct Total {
    key: String,
    count: u64,
}

/// Sorted by key, with none that is zero. It is copied on every tick and seldom changed, so copies share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics(Arc<[Total]>);

impl Statistics {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, key: &str) -> u64 {
        self.0.iter().find(|total| total.key == key).map_or(0, |total| total.count)
    }

    pub fn set(&mut self, key: &str, count: u64) {
        let mut totals: Vec<_> = self.0.iter().filter(|total| total.key != key).cloned().collect();
        if count > 0 && totals.len() < MOST_KEYS {
            totals.push(Total { key: key.into(), count });
        }
        totals.sort_by(|a, b| a.key.cmp(&b.key));
        self.0 = totals.into();
    }

    pub fn add(&mut self, key: &str, count: u64) {
        self.set(key, self.get(key).saturating_add(count));
    }

    /// Changes each total by as much as it differs between two others.
    pub fn follow(&mut self, from: &Self, to: &Self) {
        for gained in to.0.iter() {
            self.add(&gained.key, gained.count);
        }
        for lost in from.0.iter() {
            self.set(&lost.key, self.get(&lost.key).saturating_sub(lost.count));
        }
    }

    /// Reads what [`Display`] writes.
    pub fn parse(text: &str) -> Option<Self> {
        let mut statistics = Self::default();
        for total in text.split(',').filter(|total| !total.trim().is_empty()) {
            let (key, count) = total.split_once('=')?;
            if !is_key(key.trim()) || statistics.0.len() == MOST_KEYS {
                return None;
            }
            statistics.add(key.trim(), count.trim().parse().ok()?);
        }
        Some(statistics)
    }
}

fn is_key(text: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    (1..=LONGEST_KEY).contains(&text.len()) && text.chars().all(is_allowed)
}

/// As `goals=3,stars=20`.
impl Display for Statistics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, Total { key, count }) in self.0.iter().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            write!(out, "{comma}{key}={count}")?;
        }
        Ok(())
    }
}

impl Wire for Statistics {
    fn write(&self, wire: &mut Writer) {
        let totals: Vec<_> = self.0.iter().map(|total| format!("{}={}", total.key, total.count)).collect();
        wire.put(&totals);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let totals: Vec<String> = wire.take()?;
        Self::parse(&totals.join(",")).ok_or(Malformed)
    }
}
