//! The show's running order.

use super::cpus::{add_cpus, match_people};
use super::peers::{HOST_PEER, Peers};
use crate::game::rules::base::{BeanSet, DT, MAX_BEANS, Rng, Tick, ticks};
use crate::game::rules::messages::Outboxes;
use crate::game::rules::round::{Games, Judging, Results, Setup};
use crate::game::rules::show::earnings::Owed;
use crate::game::rules::show::{
    CARD, COUNTDOWN, Content, Driver, GameId, HELPED_ROUNDS, Mode, PODIUM, PRACTICE, Phase, Playlist, Practice,
    RESULTS, ROUND_OVER, RoundRecord, RoundSpec, Rules, Show, Statistics, Vote,
};

/// Many more than can end while a machine is cut off.
const RECAP_ROUNDS: usize = 32;
const OWED_FOR: Tick = ticks(300.0);

/// A practice begins this soon, with no count. One that ends by itself begins again, if this much time is left.
const PRACTICE_LEAD: Tick = ticks(1.0);
const SHORTEST_PRACTICE: Tick = ticks(5.0);

/// CPUs vote between these times, at this many a second each, so that they never keep people waiting.
const EARLIEST_BALLOT: Tick = ticks(0.6);
const LATEST_BALLOT: Tick = ticks(3.5);
const BALLOT_RATE: f32 = 0.8;

/// Each has a sequence of its own from the show's seed, so that none changes another.
#[derive(Clone, Copy)]
enum Lottery {
    Cpus,
    Game,
    Level,
    Votes,
    Practice,
}

pub(super) struct Programme {
    pub show: Show,
    /// Whether clients have yet to hear of a change to `show`.
    pub has_changed: bool,
    /// The show's latest results, or between shows, the last one's.
    pub recap: Vec<RoundRecord>,
    pub judge: Option<Box<dyn Judging>>,
    pub games: Games,
    /// For a show that was started with no menu.
    pub skips_practices: bool,
    content: Content,
    vote_rng: Rng,
}

impl Programme {
    pub fn new(games: Games, seed: u64, rules: Rules) -> Self {
        Self {
            show: Show { id: seed, seed, rules, ..Show::default() },
            has_changed: false,
            recap: Vec::new(),
            judge: None,
            games,
            skips_practices: false,
            content: Content::load(),
            vote_rng: Rng::new(seed),
        }
    }

    /// Carries on a show whose room was lost. Points are kept, a round under way starts again, and every seat is
    /// minded until its person comes back.
    pub fn resume(&mut self, show: &Show, rounds: &[RoundRecord], peers: &Peers, now: Tick) {
        self.show = show.clone();
        self.recap = rounds[rounds.len().saturating_sub(RECAP_ROUNDS)..].to_vec();
        for member in &mut self.show.members {
            if member.is_person() {
                member.driver = Driver::Away;
            }
        }
        match (show.announced, show.round) {
            (Phase::Menu, _) => self.show.members.clear(),
            (Phase::Card, Some(round)) => {
                self.show.rounds_begun = show.rounds_begun.saturating_sub(1);
                // On a new level, since this one's secrets are out.
                self.open_round(round.game, Rng::new(round.seed).bits(), peers, now);
            }
            (Phase::Practice, Some(round)) => self.open_round(round.game, self.draw(Lottery::Level).bits(), peers, now),
            (Phase::Vote, _) => self.next_round(peers, now),
            // The results have been seen, or will be in the totals.
            (Phase::Over | Phase::Results, _) if show.rules.mode == Mode::Party => self.next_round(peers, now),
            (Phase::Over, _) => self.announce(Phase::Results, now),
            (phase, _) => self.announce(phase, now),
        }
    }

    /// Moves on whatever is due, short of beginning a show.
    pub fn advance(&mut self, peers: &Peers, now: Tick, out: &mut Outboxes) {
        if let Some(judge) = &mut self.judge
            && let Some(round) = self.show.round
            && let Some(results) = judge.tick(now - round.go, out)
        {
            if self.show.announced != Phase::Practice {
                self.end_round(results, now);
            } else if now - self.show.since < PRACTICE - SHORTEST_PRACTICE {
                self.set_up_round(round.game, Rng::new(round.seed).bits(), now + PRACTICE_LEAD, peers);
            } else {
                self.end_practice(peers, now);
            }
        }
        self.show.owed.retain(|owed| now < owed.until);
        let lasted = now - self.show.since;
        match self.show.announced {
            Phase::Vote => self.run_vote(peers, now),
            Phase::Practice if lasted >= PRACTICE || self.have_all_practised() => self.end_practice(peers, now),
            Phase::Over if lasted >= ROUND_OVER => {
                self.judge = None;
                self.announce(Phase::Results, now);
            }
            Phase::Results if lasted >= RESULTS && self.show.rules.mode == Mode::Party => self.next_round(peers, now),
            Phase::Podium if lasted >= PODIUM => self.end_show(peers, now),
            _ => {}
        }
    }

    pub fn begin_show(&mut self, peers: &Peers, now: Tick) {
        self.show.playlist = Playlist::default();
        self.recap.clear();
        let mut rng = self.draw(Lottery::Cpus);
        add_cpus(&mut self.show, &self.content, &mut rng);
        self.vote_rng = self.draw(Lottery::Votes);
        self.next_round(peers, now);
    }

    /// Plays One game again, as a new show.
    pub fn replay(&mut self, peers: &Peers, now: Tick) {
        let Some(round) = self.show.round else { return };
        self.note_what_is_owed(peers, now);
        self.clear_scores();
        self.begin_round(round.game, peers, now);
    }

    pub fn end_show(&mut self, peers: &Peers, now: Tick) {
        self.note_what_is_owed(peers, now);
        self.show.members.retain(|member| member.driver.peer().is_some());
        self.clear_scores();
        self.show.round = None;
        self.show.vote = None;
        self.judge = None;
        self.announce(Phase::Menu, now);
    }

    /// Chance for the coming round that depends on nothing but the show's seed.
    fn draw(&self, lottery: Lottery) -> Rng {
        Rng::stream(self.show.seed, u64::from(self.show.rounds_begun) << u8::BITS | lottery as u64)
    }

    fn playable(&self, peers: &Peers) -> Vec<GameId> {
        peers.playable(&self.games, self.show.members.len())
    }

    fn announce(&mut self, phase: Phase, now: Tick) {
        self.show.announced = phase;
        self.show.since = now;
        self.has_changed = true;
    }

    fn next_round(&mut self, peers: &Peers, now: Tick) {
        let rules = &self.show.rules;
        let is_party = rules.mode == Mode::Party;
        if is_party && self.show.rounds_begun >= rules.rounds {
            self.show.round = None;
            return self.announce(Phase::Podium, now);
        }
        let candidates = self.show.playlist.candidates(&self.playable(peers), &mut self.draw(Lottery::Game));
        let chosen = rules.game.filter(|game| candidates.contains(game));
        if chosen.is_none() && rules.vote && is_party {
            self.show.round = None;
            self.show.vote = Some(Vote::open(candidates, self.show.members.len(), now));
            return self.announce(Phase::Vote, now);
        }
        self.begin_round(chosen.unwrap_or(candidates[0]), peers, now);
    }

    fn run_vote(&mut self, peers: &Peers, now: Tick) {
        let Some(vote) = &mut self.show.vote else { return };
        match vote.winner {
            Some(winner) if now >= vote.closes + Vote::WINNER_SHOWN => {
                let game = vote.offers[winner];
                self.begin_round(game, peers, now);
            }
            Some(_) => {}
            None if now >= vote.closes => {
                vote.close(&mut self.vote_rng);
                self.has_changed = true;
            }
            None => self.cast_cpu_ballots(now),
        }
    }

    fn cast_cpu_ballots(&mut self, now: Tick) {
        let Some(vote) = &mut self.show.vote else { return };
        let lasted = now - self.show.since;
        for (seat, member) in self.show.members.iter().enumerate() {
            if member.driver.peer().is_some() {
                continue;
            }
            let has_decided =
                lasted > LATEST_BALLOT || (lasted > EARLIEST_BALLOT && self.vote_rng.chance(BALLOT_RATE * DT));
            if has_decided && vote.ballots[seat].is_none() {
                vote.cast(seat, self.vote_rng.below(vote.offers.len()), now);
                self.has_changed = true;
            }
        }
    }

    fn begin_round(&mut self, game: GameId, peers: &Peers, now: Tick) {
        self.show.playlist.record(game, &self.playable(peers));
        let is_practised = match self.show.rules.practice {
            Practice::Never => false,
            Practice::WhenNew => peers.is_new_to_someone(game),
            Practice::Always => true,
        };
        if is_practised && !self.skips_practices {
            self.open_practice(game, peers, now);
        } else {
            self.open_round(game, self.draw(Lottery::Level).bits(), peers, now);
        }
    }

    /// On a level of its own, so that it gives no secret away.
    fn open_practice(&mut self, game: GameId, peers: &Peers, now: Tick) {
        for member in &mut self.show.members {
            member.ready = false;
        }
        self.announce(Phase::Practice, now);
        self.set_up_round(game, self.draw(Lottery::Practice).bits(), now + PRACTICE_LEAD, peers);
    }

    fn have_all_practised(&self) -> bool {
        self.show.members.iter().all(|member| member.ready || member.driver.peer().is_none())
    }

    /// The practice was the card, so the count follows at once.
    fn end_practice(&mut self, peers: &Peers, now: Tick) {
        let Some(round) = self.show.round else { return };
        self.open_round(round.game, self.draw(Lottery::Level).bits(), peers, now - CARD);
        // In a room's first seconds that was before its clock began, which cannot be sent.
        self.show.since = now;
    }

    fn open_round(&mut self, game: GameId, seed: u64, peers: &Peers, now: Tick) {
        self.announce(Phase::Card, now);
        self.set_up_round(game, seed, now + CARD + COUNTDOWN, peers);
        self.show.rounds_begun += 1;
        self.show.progress += 1;
        self.recap.retain(|record| record.number < self.show.rounds_begun);
    }

    fn set_up_round(&mut self, wanted: GameId, seed: u64, go: Tick, peers: &Peers) {
        // It may have been chosen before someone came who lacks it, or by a host who has since gone.
        let playable = self.playable(peers);
        let id = if playable.contains(&wanted) { wanted } else { playable[0] };
        let game = self.games.find(id).expect("what is playable is in the catalogue");

        let show = &mut self.show;
        show.serial = show.serial.wrapping_add(1);
        let entrants = BeanSet::first(show.members.len());
        let is_helped =
            |&seat: &usize| show.members[seat].is_person() && (show.members[seat].helped || show.rules.all_helped);
        let helped = entrants.iter().filter(is_helped).collect();
        let spec = RoundSpec { serial: show.serial, game: id, seed, entrants, helped, go, ending: None };
        let mut judge = game.judge(&Setup::of(show, &spec));
        for seat in entrants.iter() {
            judge.set_owner(seat, show.members[seat].driver.peer().unwrap_or(HOST_PEER));
        }
        show.round = Some(spec);
        show.vote = None;
        self.judge = Some(judge);
        self.has_changed = true;
    }

    fn end_round(&mut self, Results { ending, placings }: Results, now: Tick) {
        let Some(round) = &mut self.show.round else { return };
        round.ending = Some(ending);
        let statistic = self.games.find(round.game).and_then(|game| game.info.statistic);
        for placing in placings {
            let member = &mut self.show.members[placing.seat];
            member.points += placing.points;
            member.wins += u32::from(placing.place == 1);
            member.last = Some(placing);
            if placing.was_helped {
                member.statistics.add(HELPED_ROUNDS, 1);
            }
            if let Some(statistic) = statistic {
                member.statistics.add(statistic.key, placing.score.max(0) as u64);
            }
        }
        match_people(&mut self.show);
        self.show.progress += 1;
        self.recap.extend(self.show.round_record());
        if self.recap.len() > RECAP_ROUNDS {
            self.recap.remove(0);
        }
        self.announce(Phase::Over, now);
    }

    /// Whoever is out of touch as a show ends has not heard how it did. Later shows that a CPU plays for them are not
    /// theirs.
    fn note_what_is_owed(&mut self, peers: &Peers, now: Tick) {
        let show = &mut self.show;
        show.owed.retain(|owed| !owed.collected);
        for seat in 0..show.members.len() {
            let member = &show.members[seat];
            if !member.is_person() {
                continue;
            }
            let seal = member.seal;
            let is_in_touch = member.driver.peer().is_some_and(|peer| !peers.is_quiet(peer));
            if is_in_touch {
                show.owed.retain(|owed| owed.seal != seal);
            } else if show.owed.iter().all(|owed| owed.seal != seal) {
                show.owed
                    .insert(0, Owed { seal, earnings: show.earned(seat), collected: false, until: now + OWED_FOR });
            }
        }
        show.owed.truncate(MAX_BEANS);
    }

    fn clear_scores(&mut self) {
        let show = &mut self.show;
        show.id = Rng::new(show.id).bits();
        show.seed = Rng::new(show.seed).bits();
        show.progress += 1;
        show.rounds_begun = 0;
        for member in &mut show.members {
            member.ready = false;
            member.points = 0;
            member.wins = 0;
            member.statistics = Statistics::default();
            member.last = None;
        }
    }
}
