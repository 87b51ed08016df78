//! The show's running order.

use super::{HOST_PEER, Room};
use crate::game::rules::base::{DT, MAX_BEANS, Rng, Tick, ticks};
use crate::game::rules::round::{Entry, Setup};
use crate::game::rules::show::earnings::{Owed, earned};
use crate::game::rules::show::{
    CARD, COUNTDOWN, Driver, Ending, GameId, Mode, PODIUM, Phase, Placing, Playlist, RESULTS, ROUND_OVER, RoundRecord,
    RoundSpec, Show, Vote,
};

/// Many more than can end while a machine is cut off.
const RECAP_ROUNDS: usize = 32;
const OWED_FOR: Tick = ticks(300.0);

impl Room {
    /// Carries on a show whose room was lost. Points are kept, a round under way starts again, and every seat is
    /// minded until its person comes back.
    pub fn resume(catalogue: &'static [Entry], show: &Show, rounds: &[RoundRecord], now: Tick) -> Self {
        let mut room = Self { show: show.clone(), ..Self::new(catalogue, show.seed, show.rules.clone()) };
        room.recap = rounds[rounds.len().saturating_sub(RECAP_ROUNDS)..].to_vec();
        room.show
            .members
            .iter_mut()
            .filter(|member| member.is_person())
            .for_each(|member| member.driver = Driver::Away);
        match (show.announced, show.round) {
            (Phase::Menu, _) => room.show.members.clear(),
            (Phase::Card, Some(round)) => {
                room.show.rounds_begun = show.rounds_begun.saturating_sub(1);
                // On a new level, since this one's secrets are out.
                room.open_round(round.game, Rng::new(round.seed).bits(), now);
            }
            (Phase::Vote, _) => room.next_round(now),
            // The results have been seen, or will be in the totals.
            (Phase::Over | Phase::Results, _) if show.rules.mode == Mode::Party => room.next_round(now),
            (Phase::Over, _) => room.announce(Phase::Results, now),
            (phase, _) => room.announce(phase, now),
        }
        room
    }

    /// Chance for the coming round that depends on nothing but the show's seed.
    fn programme(&self, purpose: u64) -> Rng {
        Rng::stream(self.show.seed, u64::from(self.show.rounds_begun) << 8 | purpose)
    }

    pub(super) fn advance(&mut self, now: Tick) {
        if let (Some(judge), Some(round)) = (&mut self.judge, self.show.round)
            && let Some((ending, placings)) = judge.tick(&self.owners, now - round.go, &mut self.outboxes)
        {
            self.end_round(ending, &placings, now);
        }
        self.show.owed.retain(|owed| now < owed.until);
        let lasted = now - self.show.since;
        match self.show.announced {
            Phase::Menu if self.all_set() && self.waiting.is_empty() => self.begin_show(now),
            Phase::Vote => self.run_vote(now),
            Phase::Over if lasted >= ROUND_OVER => {
                self.judge = None;
                self.announce(Phase::Results, now);
            }
            Phase::Results if lasted >= RESULTS && self.show.rules.mode == Mode::Party => self.next_round(now),
            Phase::Podium if lasted >= PODIUM => self.end_show(now),
            _ => {}
        }
    }

    fn announce(&mut self, phase: Phase, now: Tick) {
        self.show.announced = phase;
        self.show.since = now;
        self.changed = true;
    }

    fn all_set(&self) -> bool {
        let people = &self.show.members;
        match self.starts_with {
            Some(wanted) => people.len() >= wanted,
            None => !people.is_empty() && people.iter().all(|member| member.ready),
        }
    }

    fn begin_show(&mut self, now: Tick) {
        self.rng = Rng::stream(self.show.seed, 0);
        self.show.playlist = Playlist::default();
        self.recap.clear();
        self.add_cpus();
        // Afresh, so that nobody's name, look or body changes how CPUs vote.
        self.rng = Rng::stream(self.show.seed, 3);
        self.next_round(now);
    }

    fn next_round(&mut self, now: Tick) {
        let rules = &self.show.rules;
        if rules.mode == Mode::Party && self.show.rounds_begun >= rules.rounds {
            self.show.round = None;
            return self.announce(Phase::Podium, now);
        }
        let candidates = self.show.playlist.candidates(&self.games(), &mut self.programme(1));
        match rules.game.filter(|game| candidates.contains(game)) {
            None if rules.vote && rules.mode == Mode::Party => {
                self.show.round = None;
                self.show.vote = Some(Vote::open(candidates, self.show.members.len(), now));
                self.announce(Phase::Vote, now);
            }
            chosen => self.begin_round(chosen.unwrap_or(candidates[0]), now),
        }
    }

    fn run_vote(&mut self, now: Tick) {
        let Some(vote) = &mut self.show.vote else { return };
        if let Some(winner) = vote.winner {
            if now >= vote.closes + Vote::WINNER_SHOWN {
                let game = vote.offers[winner];
                self.begin_round(game, now);
            }
        } else if now >= vote.closes {
            vote.close(&mut self.rng);
            self.changed = true;
        } else {
            // CPUs make up their minds one by one, and never keep people waiting.
            let lasted = now - self.show.since;
            let offers = vote.offers.len();
            for (seat, _) in self.show.members.iter().enumerate().filter(|(_, member)| member.driver.peer().is_none()) {
                let decided = lasted > ticks(3.5) || lasted > ticks(0.6) && self.rng.chance(0.8 * DT);
                if decided && vote.ballots[seat].is_none() {
                    vote.cast(seat, self.rng.below(offers), now);
                    self.changed = true;
                }
            }
        }
    }

    fn begin_round(&mut self, game: GameId, now: Tick) {
        self.show.playlist.record(game, &self.games());
        self.open_round(game, self.programme(2).bits(), now);
    }

    fn open_round(&mut self, game: GameId, seed: u64, now: Tick) {
        // It may have been chosen before someone came who lacks it, or by a host who has since gone.
        let Some(entry) = Entry::find(self.catalogue, game).filter(|_| self.games().contains(&game)) else {
            return self.open_round(self.games()[0], seed, now);
        };
        self.show.serial = self.show.serial.wrapping_add(1);
        let serial = self.show.serial;
        let beans = self.show.members.len();
        let spec = RoundSpec { serial, game, seed, beans, go: now + CARD + COUNTDOWN, ending: None };
        self.judge = Some((entry.judge)(&Setup::of(&self.show, &spec)));
        self.owners = self.show.members.iter().map(|member| member.driver.peer().unwrap_or(HOST_PEER)).collect();
        self.show.round = Some(spec);
        self.show.vote = None;
        self.show.rounds_begun += 1;
        self.show.progress += 1;
        self.recap.retain(|record| record.number < self.show.rounds_begun);
        self.announce(Phase::Card, now);
    }

    fn end_round(&mut self, ending: Ending, placings: &[Placing], now: Tick) {
        let scores_bugs = Entry::scores_bugs(self.catalogue, &self.show);
        for (member, &placing) in self.show.members.iter_mut().zip(placings) {
            member.points += placing.points();
            member.wins += u32::from(placing.place == 1);
            member.bugs += if scores_bugs { placing.score.max(0) as u32 } else { 0 };
            member.last = Some(placing);
        }
        self.show.round.iter_mut().for_each(|round| round.ending = Some(ending));
        self.show.progress += 1;
        self.recap.extend(self.show.round_record());
        if self.recap.len() > RECAP_ROUNDS {
            self.recap.remove(0);
        }
        self.announce(Phase::Over, now);
    }

    pub(super) fn replay(&mut self, now: Tick) {
        let Some(round) = self.show.round else { return };
        self.note_what_is_owed(now);
        self.clear_scores();
        self.begin_round(round.game, now);
    }

    pub(super) fn end_show(&mut self, now: Tick) {
        self.note_what_is_owed(now);
        self.show.members.retain(|member| member.driver.peer().is_some());
        self.clear_scores();

        self.show.round = None;
        self.show.vote = None;
        self.judge = None;
        self.announce(Phase::Menu, now);
        if self.all_set() {
            self.begin_show(now);
        }
    }

    /// Whoever is out of touch as a show ends has not heard how it did. Later shows that a CPU plays for them are not theirs.
    fn note_what_is_owed(&mut self, now: Tick) {
        self.show.owed.retain(|owed| !owed.collected);
        for (seat, member) in self.show.members.iter().enumerate().filter(|(_, member)| member.is_person()) {
            let is_in_touch = member.driver.peer().is_some_and(|peer| !self.is_quiet(peer));
            if is_in_touch {
                self.show.owed.retain(|owed| owed.seal != member.seal);
            } else if self.show.owed.iter().all(|owed| owed.seal != member.seal) {
                let earnings = earned(&self.show, seat);
                self.show.owed.insert(0, Owed { seal: member.seal, earnings, collected: false, until: now + OWED_FOR });
            }
        }
        self.show.owed.truncate(MAX_BEANS);
    }

    fn clear_scores(&mut self) {
        self.show.id = Rng::new(self.show.id).bits();
        self.show.seed = Rng::new(self.show.seed).bits();
        self.show.progress += 1;
        self.show.rounds_begun = 0;
        for member in &mut self.show.members {
            member.ready = false;
            member.points = 0;
            member.wins = 0;
            member.bugs = 0;
            member.last = None;
        }
    }
}
