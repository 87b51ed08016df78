//! The budgets that are exact. Times belong to `beanfeast bench`.

use crate::rig::{beanfeast, is_alone, one_game, succeed};
use beanfeast::app::bench::{Cost, Workload};
use beanfeast::game::rules::base::ticks;
use beanfeast::game::rules::show::{Phase, Rules};
use beanfeast::minigames::catalogue;

fn workload() -> Workload {
    Workload::new(&catalogue(), [1280, 720], Default::default(), None)
}

/// Every tick of a round's play, each of them drawn.
fn play(workload: &mut Workload, id: &str, seed: u64, beans: usize) -> Vec<Cost> {
    workload.begin(seed, one_game(id, beans - 4), 4);
    let mut costs = Vec::new();
    while workload.local.client().phase() != Phase::Over {
        let cost = workload.step(true).unwrap();
        if workload.local.client().phase() == Phase::Play {
            costs.push(cost);
        }
    }
    costs
}

#[test]
fn no_tick_or_frame_of_play_allocates() {
    if !is_alone(&[]) {
        return;
    }
    for (entry, beans) in catalogue().games.iter().flat_map(|entry| [(entry, 12), (entry, 32)]) {
        let costs = play(&mut workload(), entry.info.id, 5, beans);
        let allocating: Vec<_> = (0..costs.len()).filter(|&tick| costs[tick].own_allocations > 0).collect();
        assert!(allocating.is_empty(), "{} with {beans}: on ticks {allocating:?}", entry.info.id);
    }
}

#[test]
fn nor_does_one_of_the_menu_the_results_or_the_podium() {
    if !is_alone(&[]) {
        return;
    }
    let mut workload = workload();
    workload.begin(1, Rules { game: one_game("tug", 0).game, rounds: 1, ..Rules::default() }, 4);
    workload.local.room.starts_with = None;
    for phase in [Phase::Menu, Phase::Results, Phase::Podium] {
        while workload.local.client().phase() != phase {
            workload.step(false).unwrap();
        }
        let counts: Vec<_> = (0..ticks(6.0)).map(|_| workload.step(true).unwrap().own_allocations).collect();
        assert!(
            counts[0] > 0 && counts[ticks(4.0) as usize..].iter().all(|&count| count == 0),
            "{phase:?}: {counts:?}"
        );
        workload.local.room.starts_with = Some(4);
    }
}

#[test]
fn a_vote_and_a_card_settle_to_no_allocations_and_few_draw_calls() {
    if !is_alone(&[]) {
        return;
    }
    let mut workload = workload();
    workload.begin(1, Rules { vote: true, ..Rules::default() }, 4);
    // The first frames prepare the font.
    workload.local.room.starts_with = None;
    for _ in 0..ticks(4.0) {
        workload.step(true).unwrap();
    }
    workload.local.room.starts_with = Some(4);
    // Until a vote closes, each ballot brings a new copy of the show.
    while workload.local.client().show().vote.as_ref().is_none_or(|vote| vote.winner.is_none()) {
        workload.step(false).unwrap();
    }
    for (phase, settling, seconds) in [(Phase::Vote, 0.2, 0.8), (Phase::Card, 1.0, 4.5)] {
        while workload.local.client().phase() != phase {
            workload.step(false).unwrap();
        }
        let costs: Vec<_> = (0..ticks(seconds)).map(|_| workload.step(true).unwrap()).collect();
        for cost in &costs[ticks(settling) as usize..] {
            assert_eq!(cost.own_allocations, 0, "{phase:?}");
            assert!(cost.frame.unwrap().calls < 100, "{phase:?}");
        }
    }
}

#[test]
fn memory_is_flat_over_200_rounds() {
    if !is_alone(&[]) {
        return;
    }
    let mut workload = workload();
    // Each lap of the playlist has every game in it. The first is for what is loaded once.
    let lap = catalogue().games.len();
    let rounds = 200_usize.next_multiple_of(lap).max(3 * lap);
    workload.begin(1, Rules { rounds: rounds as u32, cpus: Some(1), ..Rules::default() }, 1);
    let mut peaks = vec![0; rounds + 1];
    while !workload.local.client().show().is_decided() {
        let bytes = workload.step(workload.local.now() % 240 == 0).unwrap().heap_bytes;
        let peak = &mut peaks[workload.local.client().show().rounds_begun as usize];
        *peak = bytes.max(*peak);
    }
    let laps: Vec<_> = peaks[1..].chunks(lap).map(|peaks| *peaks.iter().max().unwrap()).collect();
    let compared = (laps.len() / 2).min(3);
    let early = laps[1..=compared].iter().max().unwrap();
    let late = laps[laps.len() - compared..].iter().max().unwrap();
    // The report keeps a line for every round.
    assert!(late - early < 100_000, "from {early} to {late} bytes");
}

#[test]
fn bench_prints_a_row_for_the_game_and_a_verdict() {
    let output = |more: &str| {
        String::from_utf8(succeed(&mut beanfeast(&format!("bench --game tug --size 160x90 {more}"))).stdout).unwrap()
    };
    let table = output("");
    let json = output("--headless --json");
    assert!(table.lines().any(|line| line.starts_with("tug ")) && table.contains("This device"), "{table}");
    assert!(json.contains("\"scene\":\"tug\"") && json.contains("\"holds_60_fps\""), "{json}");
}
