//! Hungry Hungry Duckies.

use crate::rig::*;
use beanfeast::game::rules::round::Setup;
use beanfeast::game::rules::show::{Difficulty, Rules};
use beanfeast::minigames::duckies::swarm::BugSet;
use beanfeast::minigames::duckies::{self, Duckies, Layout, Mouthful, State};
use beanfeast::minigames::prelude::*;

fn state(rig: &Rig) -> &State {
    rig.round(0).moment().state.downcast_ref().unwrap()
}

fn under_bill(rig: &Rig, game: &Duckies) -> BugSet {
    state(rig).swarm.touching(game.bill(0), duckies::BITE)
}

/// The first duck waits until it sees what is wanted under its bill on the next tick, and munches.
fn munch_when(rig: &mut Rig, game: &Duckies, is_wanted: impl Fn(&State, BugSet) -> bool) {
    loop {
        let mut next = state(rig).swarm.clone();
        next.step(rig.now() + 1);
        if is_wanted(state(rig), next.touching(game.bill(0), duckies::BITE)) {
            return rig.step(&[JUMP]);
        }
        assert!(!rig.is_over(), "it never came");
        rig.step(&[]);
    }
}

/// How long after its last munch the first duck gets another, pressing all the while.
fn recovery(rig: &mut Rig) -> Tick {
    let last = state(rig).munches[0].at;
    while state(rig).munches[0].at == last {
        rig.step(&[JUMP]);
    }
    state(rig).munches[0].at - last
}

fn is_only_one_of(kind: BugSet, bugs: BugSet) -> bool {
    bugs.count() == 1 && bugs.shared_with(kind) == bugs
}

#[test]
fn a_munch_eats_the_inner_circle_once_and_scatters_the_outer() {
    let (_, game, mut state) = build::<Duckies>(&setup(1, 4));
    game.apply(&mut state, Fact { bean: 0, at: 0, event: duckies::Event::Wave });
    assert_eq!(state.swarm.alive.count(), 25);
    let bill = game.bill(0);
    state.swarm.position.fill(-bill * 4.0);
    state.swarm.velocity.fill(Vec2::ZERO);
    state.swarm.position[..3].copy_from_slice(&[0.1, 0.12, 0.26].map(|distance| bill + Vec2::X * distance));
    let munch = duckies::Event::Munch { bugs: state.swarm.touching(bill, duckies::BITE) };
    game.apply(&mut state, Fact { bean: 0, at: 1, event: munch });
    assert_eq!(state.swarm.velocity[1..3], [Vec2::X * 3.0, Vec2::ZERO]);
    game.apply(&mut state, Fact { bean: 1, at: 1, event: munch });
    assert_eq!((state.scores[0], state.scores[1], state.swarm.alive.count()), (1, 0, 24));
}

#[test]
fn an_empty_munch_takes_longer_to_recover_from_than_a_catch() {
    let (mut rig, game) = Rig::of::<Duckies>(1, &[0, 0]);
    rig.wait_until(ticks(1.0));
    munch_when(&mut rig, &game, |_, bugs| bugs.is_empty());
    assert_eq!(recovery(&mut rig), duckies::MISS_RECOVERY);
    rig.hold(&[], duckies::MISS_RECOVERY);
    munch_when(&mut rig, &game, |_, bugs| !bugs.is_empty());
    assert_eq!(recovery(&mut rig), duckies::COOLDOWN);
}

#[test]
fn being_pipped_to_a_bug_is_no_miss_but_claiming_one_long_gone_is() {
    let (_, game, mut state) = build::<Duckies>(&setup(1, 4));
    game.apply(&mut state, Fact { bean: 0, at: 0, event: duckies::Event::Wave });
    let event = duckies::Event::Munch { bugs: BugSet(1) };
    for (bean, at, mouthful) in [(0, 10, Mouthful::Tasty), (1, 20, Mouthful::Pipped), (2, 100, Mouthful::Empty)] {
        game.apply(&mut state, Fact { bean, at, event });
        assert_eq!(state.munches[bean].mouthful, mouthful);
    }
}

#[test]
fn four_who_watch_their_rings_eat_three_waves_of_25_in_4_to_14_seconds_each() {
    const GLANCES_A_SECOND: f32 = 7.0;
    for seed in 0..20 {
        let (mut rig, game) = Rig::of::<Duckies>(seed, &[0, 0, 3, 6]);
        let mut rng = Rng::new(seed);
        let placings = rig.play_out(|rig| {
            let sees_bug = |bean| {
                let state: &State = rig.round(bean).moment().state.downcast_ref().unwrap();
                !state.swarm.touching(game.bill(bean), duckies::BITE).is_empty()
            };
            (0..4).map(|bean| Input { jump: rng.chance(GLANCES_A_SECOND * DT) && sees_bug(bean), ..IDLE }).collect()
        });
        assert_eq!(placings.iter().map(|placing| placing.score).sum::<i32>(), 75);
        let wave = seconds(rig.0.client().history.rounds[0].ending.length) / 3.0;
        assert!((4.0..14.0).contains(&wave), "{wave}");
    }
}

/// The first duck's place among three Normal CPUs, on each of twelve seeds.
fn places(rules: Rules, input: impl Fn(Tick) -> Input) -> Vec<usize> {
    let rules = Rules { difficulties: vec![Difficulty::Normal], ..rules };
    let place =
        |seed| Rig::by_rules::<Duckies>(seed, rules.clone(), &[0]).0.play_out(|rig| vec![input(rig.now())])[0].place;
    (0..12).map(place).collect()
}

#[test]
fn blind_mashing_loses_with_the_extras_and_without() {
    for rules in [one_game("duckies", 3), party_game("duckies", 3)] {
        let places = places(rules, |now| Input { jump: now % 8 == 0, ..IDLE });
        let mean = places.iter().sum::<usize>() as f32 / places.len() as f32;
        assert!(mean > 2.8, "{places:?}");
    }
}

#[test]
fn an_idle_duck_comes_last() {
    assert_eq!(places(party_game("duckies", 3), |_| IDLE), [4; 12]);
}

#[test]
fn a_golden_bug_is_worth_three_in_the_round_and_in_the_lifetime_total() {
    let (mut rig, game) = Rig::with_extras::<Duckies>(1, &[0, 0]);
    munch_when(&mut rig, &game, |state, bugs| is_only_one_of(state.golden, bugs));
    assert_eq!(rig.play_out(|_| vec![])[0].score, 3);
    assert_eq!(rig.0.room.show().members[0].statistics.get("bugs"), 3);
}

#[test]
fn a_stink_bug_dazes_and_is_worth_nothing() {
    let (mut rig, game) = Rig::with_extras::<Duckies>(1, &[0, 0]);
    munch_when(&mut rig, &game, |state, bugs| is_only_one_of(state.stinky, bugs));
    assert_eq!((state(&rig).munches[0].mouthful, state(&rig).scores[0]), (Mouthful::Stinky, 0));
    assert_eq!(recovery(&mut rig), duckies::DAZE);
}

#[test]
fn the_round_ends_when_only_stink_bugs_are_left() {
    let (mut rig, game) = Rig::by_rules::<Duckies>(1, party_game("duckies", 1), &[0]);
    rig.play_out(|rig| {
        let bugs = under_bill(rig, &game);
        vec![Input { jump: !bugs.is_empty() && bugs.shared_with(state(rig).stinky).is_empty(), ..IDLE }]
    });
    rig.hold(&[], 10);
    assert!(rig.0.client().history.rounds[0].ending.by_rule);
    assert!(state(&rig).tasty().is_empty() && state(&rig).waves == 5);
}

#[test]
fn classic_has_one_layout_and_plain_bugs_and_the_extras_bring_three() {
    let mut kinds = Vec::new();
    for seed in 0..20 {
        let (_, game, mut state) = build::<Duckies>(&setup(seed, 4));
        game.apply(&mut state, Fact { bean: 0, at: 0, event: duckies::Event::Wave });
        assert!(game.layout == Layout::Still && state.golden.is_empty() && state.stinky.is_empty());

        let kind = std::mem::discriminant(&build::<Duckies>(&Setup::of_cpus(seed, 4)).1.layout);
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_party_too_big_for_the_dish_gets_more_waves() {
    let (mut rig, _) = Rig::by_rules::<Duckies>(1, party_game("duckies", 31), &[0]);
    rig.play_out(|_| vec![]);
    assert_eq!(state(&rig).waves, 10);
}
