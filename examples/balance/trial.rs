//! One round among CPUs, with or without a player in the first seat.

use beanfeast::game::rules::base::{BeanSet, MAX_BEANS, TICK_RATE, Tick, ticks};
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::round::{Driving, Game, Kind, Level, Moment, Rehearsal, Results, Setup};
use beanfeast::game::rules::show::scoring::rank_round;
use beanfeast::game::rules::show::{Difficulty, Ending, Placing, Team};
use beanfeast::phys::math::heading;

const MASHES_A_SECOND: Tick = 8;
pub const NOVICE_LASTS: Tick = ticks(15.0);

/// Who is in a round. All but the first two are among Normal CPUs.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    /// Easy, Expert, Normal and Hard in turn.
    Mixed,
    /// A side of Experts and a side of Easy CPUs, in a game that has sides.
    Sides,
    Equal,
    Idle,
    Masher,
    Forward,
    /// With a helping hand.
    Novice,
}

pub struct Trial {
    pub results: Results,
    /// By seat.
    pub difficulties: Vec<Difficulty>,
}

impl Field {
    fn difficulty(self, level: &Level, seat: usize) -> Difficulty {
        const IN_TURN: [Difficulty; 4] = [Difficulty::Easy, Difficulty::Expert, Difficulty::Normal, Difficulty::Hard];
        let experts = Team::BOTH[level.setup.seed as usize % 2];
        match (self, level.teams[seat]) {
            (Self::Sides, Some(team)) if team == experts => Difficulty::Expert,
            (Self::Sides, Some(_)) => Difficulty::Easy,
            (Self::Mixed, _) => IN_TURN[seat % IN_TURN.len()],
            (Self::Novice, _) if seat == 0 => Difficulty::Novice,
            _ => Difficulty::Normal,
        }
    }

    /// What the player does, if it is one of those that pay no attention.
    fn blind_input(self, level: &Level, now: Tick) -> Option<Input> {
        let is_mash_due = (now * MASHES_A_SECOND).rem_euclid(TICK_RATE) < MASHES_A_SECOND;
        match self {
            Self::Idle => Some(Input::default()),
            Self::Masher => Some(Input { jump: is_mash_due, ..Input::default() }),
            Self::Forward => Some(Input::run(heading(level.outlook.unwrap_or(0.0)))),
            Self::Mixed | Self::Sides | Self::Equal | Self::Novice => None,
        }
    }

    /// The rest of a round is not played once it can say no more about the player.
    fn has_seen_enough(self, round: &Moment) -> bool {
        let kind = round.level.info.kind;
        match self {
            Self::Mixed | Self::Sides | Self::Equal => false,
            Self::Novice if kind == Kind::Race => !round.is_standing(0),
            Self::Novice => round.now > NOVICE_LASTS,
            Self::Idle | Self::Masher | Self::Forward => kind == Kind::Survival && !round.is_standing(0),
        }
    }

    pub fn play(self, game: &Game, mut setup: Setup) -> Trial {
        if !matches!(self, Self::Mixed | Self::Sides | Self::Equal) {
            setup.people = BeanSet::first(1);
        }
        if self == Self::Novice {
            setup.helped = setup.people;
        }
        let mut rehearsal = Rehearsal::new(game, &setup);
        let level = rehearsal.round.world().level.clone();
        let difficulties: Vec<_> = setup.entrants.iter().map(|seat| self.difficulty(&level, seat)).collect();
        let mut driving = [Driving::Remote; MAX_BEANS];
        for (seat, &difficulty) in difficulties.iter().enumerate() {
            driving[seat] = Driving::Bot(difficulty);
        }
        loop {
            if let Some(input) = self.blind_input(&level, rehearsal.round.moment().now) {
                driving[0] = Driving::Person(input);
            }
            rehearsal.tick(&driving);
            if self.has_seen_enough(&rehearsal.round.moment()) {
                return Trial { results: results_so_far(&rehearsal.round.moment()), difficulties };
            }
            if let Some(results) = rehearsal.results {
                return Trial { results, difficulties };
            }
        }
    }
}

fn results_so_far(round: &Moment) -> Results {
    let unranked = |seat| Placing { seat, outcome: round.standings[seat], ..Placing::default() };
    let mut placings: Vec<_> = round.beans.ids().map(unranked).collect();
    rank_round(&mut placings, false);
    Results { ending: Ending { length: round.now, by_rule: true }, placings }
}
