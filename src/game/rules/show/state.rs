//! The whole of a show at one moment.

use super::earnings::{Earnings, Owed};
use super::member::{Difficulty, Driver, Member, PeerId, tidy_name};
use super::phase::{COUNTDOWN, LAST_TICK, Phase};
use super::playlist::Playlist;
use super::round_spec::{RoundRecord, RoundSpec};
use super::rules::{Mode, Rules};
use super::scoring;
use super::vote::Vote;
use crate::game::rules::base::{BeanId, MAX_BEANS, MIN_BEANS, Rng, Tick};
use crate::wire;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Show {
    /// Tells this playing from every other, even of the same seed.
    pub id: u64,
    pub seed: u64,
    /// Counts every round's start and end, and every show's end, for as long as the party lasts. Of two copies of a
    /// party's show, the one that has got further is kept.
    pub progress: u32,
    pub rules: Rules,
    /// By seat.
    pub members: Vec<Member>,
    /// The phase that the room last announced, and when; [`Self::phase`] has the present one.
    pub announced: Phase,
    pub since: Tick,
    pub rounds_begun: u32,
    /// That of the last round begun.
    pub serial: u8,
    pub playlist: Playlist,
    /// The people's level, as judged between rounds, for CPUs that play at it.
    pub cpu_level: Difficulty,
    /// The seals of the last people to be removed.
    pub banned: Vec<u64>,
    pub owed: Vec<Owed>,
    pub round: Option<RoundSpec>,
    pub vote: Option<Vote>,
}
wire!(struct Show { id, seed, progress < u32::MAX / 2, rules, members, announced, since < LAST_TICK, rounds_begun < u32::MAX, serial, playlist, cpu_level, banned, owed, round, vote });

impl Show {
    /// The countdown and GO follow from the clock, so they come at the same moment on every machine.
    pub fn phase(&self, now: Tick) -> Phase {
        match (self.announced, self.round) {
            (Phase::Card, Some(round)) if now >= round.go => Phase::Play,
            (Phase::Card, Some(round)) if now >= round.go - COUNTDOWN => Phase::Countdown,
            (phase, _) => phase,
        }
    }

    pub fn is_in_round(&self, now: Tick) -> bool {
        matches!(self.phase(now), Phase::Practice | Phase::Countdown | Phase::Play)
    }

    /// Whether the standings are final.
    pub fn is_decided(&self) -> bool {
        self.announced == Phase::Podium || (self.announced == Phase::Results && self.rules.mode == Mode::OneGame)
    }

    /// The present round's, once it has ended.
    pub fn round_record(&self) -> Option<RoundRecord> {
        let round = self.round?;
        let ending = round.ending?;
        let placings = round.entrants.iter().filter_map(|seat| self.members[seat].last).collect();
        Some(RoundRecord { number: self.rounds_begun, game: round.game, ending, placings })
    }

    pub fn seat_of(&self, peer: PeerId, player: usize) -> Option<BeanId> {
        self.members.iter().position(|member| member.driver == Driver::Person { peer, player })
    }

    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_person())
    }

    /// The machine that sets the rules: the first to have arrived of those still here.
    pub fn leader(&self) -> Option<PeerId> {
        self.members[self.leading_seat()?].driver.peer()
    }

    pub fn leading_seat(&self) -> Option<BeanId> {
        self.members.iter().position(|member| member.driver.peer().is_some())
    }

    /// What a seat has earned in this show so far.
    pub fn earned(&self, seat: BeanId) -> Earnings {
        let member = &self.members[seat];
        let has_won = self.announced == Phase::Podium && scoring::standing(&self.members, seat) == 1;
        Earnings {
            key: Rng::stream(self.id, seat as u64).bits(),
            points: member.points,
            party_wins: has_won.into(),
            statistics: member.statistics.clone(),
        }
    }

    /// All that the record of whoever is in a seat should hold.
    pub fn earnings_due(&self, seat: BeanId) -> impl Iterator<Item = Earnings> {
        let seal = self.members[seat].seal;
        let owed = self.owed.iter().filter(move |owed| owed.seal == seal);
        let present = (self.announced != Phase::Menu).then(|| self.earned(seat));
        owed.map(|owed| owed.earnings.clone()).chain(present)
    }

    /// Whether every number in it fits the others.
    pub fn is_sound(&self) -> bool {
        let seats = self.members.len();
        let has_enough_seats = self.announced == Phase::Menu || seats >= MIN_BEANS;
        let has_tidy_names = self.members.iter().all(|member| member.name == tidy_name(&member.name));
        // These two follow from the clock, and are never announced.
        let is_announceable = !matches!(self.announced, Phase::Countdown | Phase::Play);
        let needs_round = matches!(self.announced, Phase::Card | Phase::Practice | Phase::Over | Phase::Results);
        let round_fits = match self.round {
            Some(round) => needs_round && round.entrants.count() >= MIN_BEANS && round.entrants.span() <= seats,
            None => !needs_round,
        };
        let vote_fits = |vote: &Vote| vote.ballots.len() == seats && vote.offers.len() <= Vote::OFFERS;
        seats <= MAX_BEANS
            && has_enough_seats
            && has_tidy_names
            && is_announceable
            && round_fits
            && self.rules.are_sound()
            && self.vote.as_ref().is_none_or(vote_fits)
    }
}
