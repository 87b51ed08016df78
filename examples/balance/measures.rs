//! What is measured of many trials, and what each figure must be. `docs/balance.md` says the same in words.

use crate::trial::{Field, NOVICE_LASTS, Trial};
use beanfeast::game::rules::base::seconds;
use beanfeast::game::rules::round::{Info, Kind};
use beanfeast::game::rules::show::{Difficulty, Outcome, Placing};
use std::ops::RangeInclusive;

/// Games where luck rules, and one that is over quickly by design.
const LUCKY_GAMES: [&str; 2] = ["glass_bridge", "hot_potato"];
const QUICK_GAME: &str = "tug";
/// A race that is meant to be beyond a beginner.
const HARD_RACE: &str = "glass_bridge";
const ANYTHING: RangeInclusive<f64> = f64::MIN..=f64::MAX;

pub struct Measure {
    pub title: &'static str,
    pub unit: &'static str,
    pub field: Field,
    pub take: fn(&[Trial]) -> f64,
    /// None where it does not apply.
    pub target: fn(&Info) -> Option<RangeInclusive<f64>>,
}

pub const MEASURES: [Measure; 10] = [
    Measure {
        title: "Expert ahead",
        unit: "%",
        field: Field::Sides,
        take: expert_share,
        target: |info| Some(if LUCKY_GAMES.contains(&info.id) { 60.0..=100.0 } else { 70.0..=100.0 }),
    },
    Measure {
        title: "Ends by rule",
        unit: "%",
        field: Field::Mixed,
        take: |trials| percentage(trials, |trial| trial.results.ending.by_rule),
        target: |_| Some(80.0..=100.0),
    },
    Measure {
        title: "Median",
        unit: " s",
        field: Field::Mixed,
        take: median_seconds,
        target: |info| Some(if info.id == QUICK_GAME { 10.0..=f64::MAX } else { 20.0..=f64::MAX }),
    },
    Measure { title: "Worst seat", unit: "", field: Field::Equal, take: seat_bias, target: |_| Some(0.0..=4.0) },
    Measure {
        title: "Idle behind",
        unit: "%",
        field: Field::Idle,
        take: share_ahead_of_player,
        target: |info| Some(if info.kind == Kind::Teams { ANYTHING } else { 200.0 / 3.0..=100.0 }),
    },
    Measure {
        title: "Idle wins",
        unit: "%",
        field: Field::Idle,
        take: |trials| percentage(trials, |trial| player(trial).place == 1),
        target: |info| Some(if info.kind == Kind::Teams { ANYTHING } else { 0.0..=5.0 }),
    },
    Measure {
        title: "Masher behind",
        unit: "%",
        field: Field::Masher,
        take: share_ahead_of_player,
        target: |_| Some(50.0..=100.0),
    },
    Measure {
        title: "Forward behind",
        unit: "%",
        field: Field::Forward,
        take: share_ahead_of_player,
        target: |_| Some(50.0..=100.0),
    },
    Measure {
        title: "Novice lasts",
        unit: "%",
        field: Field::Novice,
        take: |trials| {
            percentage(trials, |trial| !matches!(player(trial).outcome, Outcome::Out { at } if at < NOVICE_LASTS))
        },
        target: |_| Some(90.0..=100.0),
    },
    Measure {
        title: "Novice finishes",
        unit: "%",
        field: Field::Novice,
        take: |trials| percentage(trials, |trial| matches!(player(trial).outcome, Outcome::Finished { .. })),
        target: |info| (info.kind == Kind::Race).then_some(if info.id == HARD_RACE { ANYTHING } else { 80.0..=100.0 }),
    },
];

fn player(trial: &Trial) -> &Placing {
    &trial.results.placings[0]
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn percentage(trials: &[Trial], holds: fn(&Trial) -> bool) -> f64 {
    100.0 * trials.iter().filter(|trial| holds(trial)).count() as f64 / trials.len() as f64
}

fn median_seconds(trials: &[Trial]) -> f64 {
    let mut lengths: Vec<_> = trials.iter().map(|trial| trial.results.ending.length).collect();
    lengths.sort_unstable();
    seconds(lengths[lengths.len() / 2]).into()
}

/// How often an Expert places strictly ahead of an Easy CPU.
fn expert_share(trials: &[Trial]) -> f64 {
    let mut meetings = Vec::new();
    for trial in trials {
        let places_of = |wanted: Difficulty| {
            let placings =
                trial.results.placings.iter().filter(move |placing| trial.difficulties[placing.seat] == wanted);
            placings.map(|placing| placing.place)
        };
        for expert in places_of(Difficulty::Expert) {
            meetings.extend(places_of(Difficulty::Easy).map(|easy| f64::from(expert < easy)));
        }
    }
    100.0 * mean(meetings.into_iter())
}

/// Of the CPUs. One that ties counts as half.
fn share_ahead_of_player(trials: &[Trial]) -> f64 {
    let mut meetings = Vec::new();
    for trial in trials {
        let own = player(trial).place;
        let cpus = trial.results.placings[1..].iter();
        meetings.extend(cpus.map(|cpu| f64::from(cpu.place < own) + f64::from(cpu.place == own) / 2.0));
    }
    100.0 * mean(meetings.into_iter())
}

/// The furthest that any seat's mean place is from that of the others, in standard errors.
fn seat_bias(trials: &[Trial]) -> f64 {
    let bias_of = |seat: usize| {
        let edge = |trial: &Trial| {
            let placings = &trial.results.placings;
            let others = placings.iter().filter(|placing| placing.seat != seat);
            placings[seat].place as f64 - mean(others.map(|placing| placing.place as f64))
        };
        let average = mean(trials.iter().map(edge));
        let variance = mean(trials.iter().map(|trial| (edge(trial) - average) * (edge(trial) - average)));
        average.abs() / (variance / (trials.len() - 1) as f64).sqrt()
    };
    (0..trials[0].results.placings.len()).map(bias_of).fold(0.0, f64::max)
}
