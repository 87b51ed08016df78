//! Mash Tug of War.

use crate::rig::*;
use beanfeast::game::rules::round::{Driving, Rehearsal, Setup};
use beanfeast::game::rules::show::{Difficulty, GameId, Placing};
use beanfeast::minigames::catalogue;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::tug::heaves::{BREATH, WARNING_TIME, WINDOW};
use beanfeast::minigames::tug::{LOGS_GIVE_WAY, Layout, State, Tug};

/// Each bean presses once in so many ticks.
fn play(intervals: impl Fn(Team, BeanId) -> Tick) -> (Rig, Tug, Vec<Placing>) {
    let (mut rig, game) = Rig::of::<Tug>(1, &[0, 3, 6]);
    let placings = rig.play_out(|rig| {
        (0..3)
            .map(|bean| Input { jump: rig.now() % intervals(game.teams[bean], bean) == 1, ..Input::run(Vec2::X) })
            .collect()
    });
    (rig, game, placings)
}

#[test]
fn one_against_two_at_equal_rates_is_level() {
    let (mut rig, _, placings) = play(|_, _| 10);
    rig.hold(&[Input::run(Vec2::X)], 60);
    assert!(placings.iter().all(|placing| placing.place == 1 && placing.score == 180));
    assert!(!rig.0.client().history.rounds[0].ending.by_rule);
    assert!(rig.spot(0).distance(flat(rig.round(0).moment().level.starts[0].feet)) < 0.05, "nobody can move");
}

#[test]
fn the_faster_team_wins_and_the_losers_rank_by_presses_and_end_in_the_mud() {
    let (mut rig, game, placings) = play(|team, bean| if team == Team::Red { 7 } else { 10 + bean as Tick });
    let losers: Vec<_> = (0..3).filter(|&bean| game.teams[bean] == Team::Blue).collect();
    assert_eq!([placings[losers[0]].place, placings[losers[1]].place], [2, 3]);
    rig.hold(&[], ticks(2.0));
    assert!(losers.iter().all(|&bean| rig.spot(bean).x.abs() < 1.6 && rig.height(bean) < -0.5));
}

fn state(rig: &Rig) -> &State {
    rig.round(0).moment().state.downcast_ref().unwrap()
}

fn calls(game: &Tug) -> &[Tick] {
    &game.heaves.as_ref().unwrap().calls
}

/// What to hold on this tick so as to press so many times a second.
fn mashing(rate: f32, now: Tick) -> Input {
    let presses_by = |tick: Tick| (seconds(tick) * rate) as i32;
    Input { jump: presses_by(now + 1) > presses_by(now), ..IDLE }
}

/// Five presses a second, but with a breath before each call and a press dead on it.
fn keeping_time(game: &Tug, now: Tick) -> Input {
    match game.current_call(now) {
        Some(call) if (call - BREATH..=call).contains(&now) => Input { jump: now == call, ..IDLE },
        _ => mashing(5.0, now),
    }
}

/// The first seat's round among Normal CPUs.
fn among_cpus(seed: u64, cpus: usize, input: impl Fn(&Tug, Tick) -> Input) -> Vec<Placing> {
    let (mut rig, game) = Rig::by_rules::<Tug>(seed, party_game("tug", cpus), &[0]);
    rig.play_out(|rig| vec![input(&game, rig.now())])
}

#[test]
fn every_press_pulls_but_little_is_gained_past_five_a_second() {
    let (mut rig, game) = Rig::with_extras::<Tug>(1, &[0; 4]);
    while rig.now() < ticks(2.5) {
        rig.step(&[2.0, 5.0, 10.0, 20.0].map(|rate| mashing(rate, rig.now())));
    }
    assert!(rig.now() < calls(&game)[0] - ticks(0.1));
    rig.hold(&[], 5);
    let [slow, steady, quick, frantic] = [0, 1, 2, 3].map(|bean| state(&rig).worth(bean));
    assert_eq!((slow, steady), (5, 12));
    assert!(steady < quick && quick < frantic && frantic * 2 < steady * 3, "{quick}, {frantic}");
}

#[test]
fn a_heave_counts_most_after_a_breath_and_on_the_call() {
    let (mut rig, game) = Rig::with_extras::<Tug>(1, &[0; 5]);
    let call = calls(&game)[0];
    // On the call; late; out of breath; too soon; too late.
    let presses: [&[Tick]; 5] = [&[0], &[WINDOW * 2 / 3], &[-20, 0], &[-20], &[WINDOW + 5]];
    while rig.now() < call + 2 * WINDOW {
        rig.step(&presses.map(|times| Input { jump: times.contains(&(rig.now() - call)), ..IDLE }));
    }
    assert_eq!([0, 1, 2, 3, 4].map(|bean| state(&rig).worth(bean)), [14, 9, 1 + 3, 1, 1]);
}

#[test]
fn a_call_is_warned_of_and_classic_has_none() {
    let (mut rig, game) = Rig::with_extras::<Tug>(1, &[0, 0]);
    let call = calls(&game)[0];
    let expected = [(-WARNING_TIME - 1, ""), (-WARNING_TIME, "Wait for it!"), (0, "HEAVE!"), (WINDOW, "")];
    for (from_call, words) in expected {
        rig.wait_until(call + from_call);
        assert_eq!(rig.banner(0), words);
    }
    assert!(Rig::of::<Tug>(1, &[0, 0]).1.heaves.is_none());
}

#[test]
fn timing_beats_speed_and_steady_pressing_is_still_useful() {
    const SEEDS: u64 = 20;
    let rounds = |input: &dyn Fn(&Tug, Tick) -> Input| (0..SEEDS).map(|seed| among_cpus(seed, 5, input)).collect();
    let share_of_a_cpu = |rounds: &Vec<Vec<Placing>>| {
        let own: i32 = rounds.iter().map(|placings| placings[0].score).sum();
        let cpus: i32 = rounds.iter().flat_map(|placings| &placings[1..]).map(|cpu| cpu.score).sum();
        5.0 * own as f32 / cpus as f32
    };
    let count_at = |rounds: &Vec<Vec<Placing>>, place| rounds.iter().filter(|round| round[0].place == place).count();
    let [six, held, seven, eight] = [6.0, 6.5, 7.0, 8.0].map(|rate| rounds(&|_, now| mashing(rate, now)));
    let timed = rounds(&keeping_time);
    println!("of a CPU's pull: {:.2?}", [&six, &held, &seven, &eight, &timed].map(share_of_a_cpu));
    println!("six is last {} times, and seven first {}", count_at(&six, 6), count_at(&seven, 1));

    assert!(count_at(&six, 6) <= 14 && count_at(&seven, 1) <= 6);
    assert!(share_of_a_cpu(&eight) < 1.0 && share_of_a_cpu(&held) > 0.8 && share_of_a_cpu(&timed) > 1.1);
}

#[test]
fn winners_all_score_more_than_losers_and_each_team_ranks_by_its_pulls() {
    for beans in [2, 3, 11, 12, 13, 18, 32] {
        let placings = among_cpus(beans as u64, beans - 1, |_, _| IDLE);
        let has_won = |placing: &Placing| placing.outcome == Outcome::Standing;
        assert!(placings.iter().any(has_won) && !placings.iter().all(has_won));
        for one in &placings {
            for other in &placings {
                if has_won(one) && !has_won(other) {
                    assert!(one.points > other.points, "{beans} beans");
                } else if one.team == other.team {
                    assert_eq!(one.place < other.place, one.score > other.score, "{beans} beans");
                }
            }
        }
    }
}

#[test]
fn even_an_idle_team_lasts_until_the_logs_give_way() {
    let (mut rig, game) = Rig::with_extras::<Tug>(1, &[0, 0]);
    let placings = rig.play_out(|rig| vec![keeping_time(&game, rig.now())]);
    let Outcome::Out { at } = placings[1].outcome else { panic!("it was never beaten") };
    assert!((LOGS_GIVE_WAY..LOGS_GIVE_WAY + ticks(3.0)).contains(&at), "{at}");
}

#[test]
fn a_team_that_was_dragged_to_its_log_can_come_back() {
    let (mut rig, game) = Rig::with_extras::<Tug>(1, &[0, 0]);
    let placings = rig.play_out(|rig| match rig.now() {
        now if now < ticks(11.0) => vec![keeping_time(&game, now), IDLE],
        now => vec![mashing(5.0, now), keeping_time(&game, now)],
    });
    assert!(placings[1].place == 1 && placings[1].score < placings[0].score, "{placings:?}");
}

#[test]
fn nobody_is_beaten_in_a_practice() {
    let games = catalogue().games;
    let setup = Setup { is_practice: true, ..Setup::of_cpus(1, 2) };
    let mut rehearsal = Rehearsal::new(games.find(GameId::of("tug")).unwrap(), &setup);
    let mut driving = [Driving::Remote; MAX_BEANS];
    driving[..2].copy_from_slice(&[Driving::Bot(Difficulty::Expert), Driving::Person(IDLE)]);
    while rehearsal.round.moment().now < ticks(21.0) {
        rehearsal.tick(&driving);
        assert!(rehearsal.results.is_none());
    }
}

#[test]
fn each_of_three_layouts_leaves_time_to_count_every_call_in() {
    let games: Vec<_> = (0..20).map(|seed| build::<Tug>(&Setup::of_cpus(seed, 4)).1).collect();
    assert!(Layout::ALL.iter().all(|&layout| games.iter().any(|game| game.layout == layout)));
    for game in &games {
        assert!(calls(game).len() >= 6);
        assert!(calls(game).windows(2).all(|pair| pair[0] + WINDOW <= pair[1] - WARNING_TIME));
    }
}
