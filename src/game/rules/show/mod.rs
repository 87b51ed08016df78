//! The show as plain data. The room changes it, and every client holds a copy.

mod content;
pub mod earnings;
mod member;
mod playlist;
mod rules;
pub mod scoring;
mod vote;

pub use content::{Content, Swatch};
pub use member::{Difficulty, Driver, FULL_BARS, LONGEST_BODY, Look, MAX_NAME, Member, PeerId, seal_of, tidy_name};
pub use playlist::{GameId, Playlist};
pub use rules::{Mode, Rules};
pub use scoring::{Outcome, Placing};

pub use vote::Vote;

use crate::game::rules::base::{BeanId, MAX_BEANS, MIN_BEANS, Tick, ticks};
use crate::wire;

/// Half a year, which leaves room to add any two ticks.
pub const LAST_TICK: Tick = Tick::MAX / 2;
pub const CARD: Tick = ticks(5.0);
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
        Countdown,
        Play,
        Over,
        Results,
        Podium,
    }
);

/// All that a machine needs to build a round and run it in step with the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundSpec {
    /// Counts the room's rounds, so that a message about an earlier one is never mistaken.
    pub serial: u8,
    pub game: GameId,
    pub seed: u64,
    pub beans: usize,
    /// On the room's clock.
    pub go: Tick,
    pub ending: Option<Ending>,
}
wire!(struct RoundSpec { serial, game, seed, beans, go < LAST_TICK, ending });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub length: Tick,
    pub by_rule: bool,
}
wire!(struct Ending { length < LAST_TICK, by_rule });

#[derive(Clone, Debug, PartialEq)]
pub struct RoundRecord {
    /// From 1, within its show.
    pub number: u32,
    pub game: GameId,
    pub ending: Ending,
    /// By seat.
    pub placings: Vec<Placing>,
}
wire!(struct RoundRecord { number, game, ending, placings });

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
    /// The seals of the last people to be removed.
    pub banned: Vec<u64>,
    pub owed: Vec<earnings::Owed>,
    pub round: Option<RoundSpec>,
    pub vote: Option<Vote>,
}
wire!(struct Show { id, seed, progress < u32::MAX / 2, rules, members, announced, since < LAST_TICK, rounds_begun < u32::MAX, serial, playlist, banned, owed, round, vote });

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
        matches!(self.phase(now), Phase::Countdown | Phase::Play)
    }

    /// Whether the standings are final.
    pub fn is_decided(&self) -> bool {
        self.announced == Phase::Podium || (self.announced == Phase::Results && self.rules.mode == Mode::OneGame)
    }

    /// The present round's, once it has ended.
    pub fn round_record(&self) -> Option<RoundRecord> {
        let round = self.round?;
        let ending = round.ending?;
        let placings = self.members.iter().take(round.beans).filter_map(|member| member.last).collect();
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

    /// Whether every number in it fits the others.
    pub fn is_sound(&self) -> bool {
        let seats = self.members.len();
        let has_round = matches!(self.announced, Phase::Card | Phase::Over | Phase::Results);
        seats <= MAX_BEANS
            && (self.announced == Phase::Menu || seats >= MIN_BEANS)
            && self.members.iter().all(|member| member.name == tidy_name(&member.name))
            && self.rules.are_sound()
            && !matches!(self.announced, Phase::Countdown | Phase::Play)
            && self.round.map_or(!has_round, |round| has_round && (MIN_BEANS..=seats).contains(&round.beans))
            && self.vote.as_ref().is_none_or(|vote| vote.ballots.len() == seats && vote.offers.len() <= Vote::OFFERS)
    }
}
