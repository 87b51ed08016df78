//! `make balance`: plays many seeds of every minigame, prints a table, and fails if a game misses a target.
//!
//! Takes the number of seeds, then the ids of the games to play; by default 200 and all.

use beanfeast::app::cli::ShowOptions;
use beanfeast::app::sim;
use beanfeast::game::rules::base::seconds;
use beanfeast::game::rules::show::{Difficulty, GameId, Mode, RoundRecord, Rules};
use beanfeast::minigames::catalogue;
use std::process::ExitCode;

const BEANS: usize = 12;

fn play(game: GameId, seeds: u64, difficulties: &[Difficulty]) -> Vec<RoundRecord> {
    let rules = Rules {
        mode: Mode::OneGame,
        game: Some(game),
        cpus: BEANS,
        difficulties: difficulties.into(),
        ..Rules::default()
    };
    let round = |seed| {
        sim::run(&catalogue().games, &ShowOptions { rules: rules.clone(), seed: Some(seed) }).client().history.rounds[0]
            .clone()
    };
    (0..seeds).map(round).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// How often an Expert places strictly ahead of an Easy bot. Difficulties are dealt to seats in turn.
fn expert_share(rounds: &[RoundRecord]) -> f64 {
    let seats = |difficulty: Difficulty| (difficulty as usize..BEANS).step_by(Difficulty::ALL.len());
    let pairs = || seats(Difficulty::Expert).flat_map(|expert| seats(Difficulty::Easy).map(move |easy| (expert, easy)));
    mean(rounds.iter().flat_map(|round| {
        pairs().map(|(expert, easy)| (round.placings[expert].place < round.placings[easy].place).into())
    }))
}

/// The furthest that any seat's mean place is from that of the others, in standard errors.
fn seat_bias(rounds: &[RoundRecord]) -> f64 {
    let bias = |seat: usize| {
        let edge = |round: &RoundRecord| {
            let place = |seat: usize| round.placings[seat].place as f64;
            place(seat) - mean((0..BEANS).filter(|&other| other != seat).map(place))
        };
        let average = mean(rounds.iter().map(edge));
        let variance = mean(rounds.iter().map(|round| (edge(round) - average) * (edge(round) - average)));
        average.abs() / (variance / (rounds.len() - 1) as f64).sqrt()
    };
    (0..BEANS).map(bias).fold(0.0, f64::max)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let seeds = arguments.first().and_then(|seeds| seeds.parse().ok()).unwrap_or(200);
    let mut all_hold = true;
    println!(
        "| Game | Expert ahead of Easy | Ends by its rule | Median round | Worst seat (standard errors) |\n|---|--:|--:|--:|--:|"
    );
    for id in catalogue().games.iter().map(|game| game.info.id) {
        let game = GameId::of(id);
        if arguments.len() > 1 && !arguments.iter().any(|wanted| wanted == id) {
            continue;
        }
        let (mut mixed, equal) = std::thread::scope(|scope| {
            let equal = scope.spawn(|| play(game, seeds, &[Difficulty::Normal]));
            (play(game, seeds, &Difficulty::ALL), equal.join().expect("a round panicked"))
        });
        mixed.sort_by_key(|round| round.ending.length);
        let expert = expert_share(&mixed);
        let bias = seat_bias(&equal);
        let by_rule = mean(mixed.iter().map(|round| round.ending.by_rule.into()));
        let median = seconds(mixed[mixed.len() / 2].ending.length);
        let least_expert = if ["glass_bridge", "hot_potato"].contains(&id) { 0.6 } else { 0.7 };
        let holds =
            expert >= least_expert && bias <= 4.0 && by_rule >= 0.8 && median > if id == "tug" { 10.0 } else { 20.0 };
        let mark = if holds { "" } else { " **misses a target**" };
        println!("| `{id}`{mark} | {:.0}% | {:.0}% | {median:.0} s | {bias:.1} |", expert * 100.0, by_rule * 100.0);
        all_hold &= holds;
    }
    if all_hold { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
