//! Mash Tug of War.

use crate::rig::*;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::tug::Tug;

/// Each bean presses once in so many ticks.
fn play(intervals: impl Fn(Team, BeanId) -> Tick) -> (Rig, Tug, Vec<beanfeast::game::rules::show::Placing>) {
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
