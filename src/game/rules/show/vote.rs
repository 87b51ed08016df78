//! A vote on the next game.

use super::phase::LAST_TICK;
use super::playlist::GameId;
use crate::game::rules::base::{BeanId, Rng, Tick, ticks};
use crate::wire;

#[derive(Clone, Debug, PartialEq)]
pub struct Vote {
    pub offers: Vec<GameId>,
    /// The offer that each seat chose.
    pub ballots: Vec<Option<usize>>,
    pub closes: Tick,
    /// When it closes if anyone is still silent.
    pub deadline: Tick,
    pub winner: Option<usize>,
}
wire!(struct Vote { offers, ballots, closes < LAST_TICK, deadline < LAST_TICK, winner });

impl Vote {
    pub const OFFERS: usize = 3;
    pub const LENGTH: Tick = ticks(12.0);
    /// How long after the last ballot minds may still change.
    pub const SECOND_THOUGHTS: Tick = ticks(1.2);
    pub const WINNER_SHOWN: Tick = ticks(2.2);

    pub fn open(mut candidates: Vec<GameId>, voters: usize, now: Tick) -> Self {
        candidates.truncate(Self::OFFERS);
        let deadline = now + Self::LENGTH;
        Self { offers: candidates, ballots: vec![None; voters], closes: deadline, deadline, winner: None }
    }

    pub fn cast(&mut self, seat: BeanId, offer: usize, now: Tick) {
        let counts = self.winner.is_none() && offer < self.offers.len() && seat < self.ballots.len();
        if !counts || self.ballots[seat] == Some(offer) {
            return;
        }
        self.ballots[seat] = Some(offer);
        if self.ballots.iter().all(Option::is_some) {
            self.closes = self.deadline.min(now + Self::SECOND_THOUGHTS);
        }
    }

    pub fn close(&mut self, rng: &mut Rng) {
        let mut offers: Vec<_> = (0..self.offers.len()).collect();
        rng.shuffle(&mut offers);
        self.winner = offers.into_iter().max_by_key(|&offer| self.voters(offer).count());
    }

    pub fn voters(&self, offer: usize) -> impl Iterator<Item = BeanId> {
        (0..self.ballots.len()).filter(move |&seat| self.ballots[seat] == Some(offer))
    }
}
