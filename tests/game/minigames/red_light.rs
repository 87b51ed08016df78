//! Red Light, Green Light.

use crate::rig::*;
use beanfeast::game::rules::show::{Difficulty, Rules};
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::red_light::{self, GRACE, Lane, RedLight, TURN};

#[test]
fn a_speed_of_0_59_survives_a_red_and_0_61_does_not() {
    let (mut rig, game) = Rig::of::<RedLight>(1, &[0, 0]);
    rig.hold(&[0.59, 0.61].map(|speed| Input::run(Vec2::Y * speed / RUN_SPEED)), game.changes[1]);
    assert_eq!(rig.outcome(0), Outcome::Standing);
    assert_eq!(rig.outcome(1), Outcome::Out { at: game.changes[0] + ticks(0.45) + ticks(0.3) });
}

#[test]
fn a_push_or_a_jump_during_a_red_costs_only_the_one_who_made_it() {
    let (mut rig, game) = Rig::of::<RedLight>(1, &[0, 0, 0]);
    let ahead = rig.spot(1) + vec2(0.0, 3.0);
    rig.walk(&[rig.spot(0), ahead], 45);
    rig.walk(&[ahead - vec2(0.0, 1.3), ahead], 70);
    rig.hold(&[Input::run(Vec2::Y * 0.01)], game.changes[0] + TURN + GRACE + 5 - rig.now());
    rig.step(&[PUSH, IDLE, JUMP]);
    rig.hold(&[], 50);
    assert!(rig.spot(1).distance(ahead) > 0.7, "the push landed");
    assert_eq!([0, 1, 2].map(|bean| is_out(&rig, bean)), [true, false, true]);
}

const ONWARD: Input = Input { stick: Vec2::Y, ..IDLE };

/// The first seed whose game suits.
fn party_where(rules: Rules, suits: impl Fn(&RedLight) -> bool) -> (Rig, RedLight) {
    (0..).map(|seed| Rig::by_rules(seed, rules.clone(), &[0, 0])).find(|(_, game)| suits(game)).unwrap()
}

fn party() -> Rules {
    party_game("red_light", 0)
}

/// Soon enough to wait for without the round stalling.
fn has_an_early_second_red(game: &RedLight) -> bool {
    game.changes[2] < ticks(8.5)
}

fn comebacks(rig: &Rig, bean: BeanId) -> u8 {
    rig.round(bean).moment().ledger.comebacks[bean]
}

/// Runs the first bean at a spot on green only, until it is there.
fn sneak_to(rig: &mut Rig, game: &RedLight, spot: Vec2) {
    while rig.spot(0).distance(spot) > 0.3 {
        let is_green = game.changes.partition_point(|&at| at <= rig.now()) % 2 == 0;
        rig.walk(&[if is_green { spot } else { rig.spot(0) }], 1);
    }
}

#[test]
fn the_opening_only_knocks_and_running_through_it_gains_nothing() {
    let (mut rig, game) = party_where(party(), |game| game.changes[0] < ticks(2.5));
    rig.wait_until(game.changes[0] + TURN + GRACE);
    let before = rig.spot(0).y;
    rig.hold(&[ONWARD], ticks(1.5));
    assert!(rig.spot(0).y < before - 1.0);
    assert_eq!((rig.outcome(0), comebacks(&rig, 0)), (Outcome::Standing, 0));
}

#[test]
fn the_caught_are_sent_back_15_metres_twice_and_then_are_out() {
    let (mut rig, _) = party_where(party(), |game| game.bands[0].lanes[0] == Lane::Onward);
    let mut caught_at = 0.0;
    let mut furthest_sent = 0.0_f32;
    let mut was_carried = false;
    while !is_out(&rig, 0) {
        let before = comebacks(&rig, 0);
        rig.step(&[Input { jump: rig.beans(0).velocity[0].z < 1.0 && rig.spot(0).y > 28.0, ..ONWARD }]);
        if comebacks(&rig, 0) > before {
            caught_at = rig.spot(0).y;
        }
        let is_carried = rig.round(0).moment().holds[0].is_some();
        if was_carried && !is_carried {
            assert_near(rig.spot(0).y, (caught_at - red_light::SEND_BACK).max(-1.0), 1.0);
            furthest_sent = furthest_sent.max(caught_at - rig.spot(0).y);
        }
        was_carried = is_carried;
    }
    assert_eq!(comebacks(&rig, 0), 2);
    assert_near(furthest_sent, red_light::SEND_BACK, 1.0);
}

#[test]
fn the_extras_bring_three_layouts_and_feints_and_classic_has_neither() {
    let mut layouts = Vec::new();
    for seed in 0..20 {
        let classic = build::<RedLight>(&setup(seed, 4)).1;
        assert!(classic.bands.is_empty() && classic.feints.is_empty());
        let mut with_extras = setup(seed, 4);
        with_extras.extras = true;
        let bands = build::<RedLight>(&with_extras).1.bands;
        assert!(bands.iter().any(|band| band.lanes == [Lane::Bales; 5]));
        if !layouts.contains(&bands) {
            layouts.push(bands);
        }
    }
    assert_eq!(layouts.len(), 3);
}

#[test]
fn bales_stop_a_run_and_yield_to_a_jump() {
    let (mut rig, game) = party_where(party(), |game| game.bands[0].lanes[2] == Lane::Bales);
    let bales = game.bands[0];
    sneak_to(&mut rig, &game, vec2(0.0, bales.from - 1.0));
    let green = game.changes.iter().skip(1).step_by(2).find(|&&at| at > rig.now()).unwrap();
    rig.wait_until(*green);
    rig.hold(&[ONWARD], 30);
    assert!(rig.spot(0).y < bales.from);
    rig.step(&[JUMP]);
    rig.hold(&[ONWARD], 60);
    assert!(rig.spot(0).y > bales.end());
}

#[test]
fn a_belt_carries_a_bean_through_a_red_unpunished() {
    let (mut rig, game) = party_where(party(), |game| game.bands[0].lanes[0] == Lane::Onward);
    let belt = game.bands[0];
    let (_, middle) = belt.patches().next().unwrap();
    sneak_to(&mut rig, &game, vec2(middle.x, belt.from));
    rig.hold(&[Input::run(Vec2::Y * 0.1)], 40);
    rig.hold(&[], ticks(6.0));
    assert!(rig.spot(0).y > belt.end() - 0.5 && comebacks(&rig, 0) == 0);
}

#[test]
fn a_jump_begun_on_green_is_pardoned_and_one_on_red_is_not() {
    let (mut rig, game) = party_where(party(), has_an_early_second_red);
    rig.hold(&[ONWARD, ONWARD], 30);
    rig.wait_until(game.changes[2] - 5);
    rig.step(&[JUMP]);
    rig.hold(&[], 10);
    rig.step(&[IDLE, JUMP]);
    rig.hold(&[], ticks(1.5));
    assert_eq!([comebacks(&rig, 0), comebacks(&rig, 1)], [0, 1]);
}

#[test]
fn a_feint_is_never_called_red_and_catches_nobody() {
    let (mut rig, game) = party_where(party(), |game| game.feints.first().is_some_and(|&at| at < game.changes[0]));
    rig.wait_until(game.feints[0]);
    for _ in 0..red_light::FEINT + ticks(0.5) {
        rig.step(&[ONWARD]);
        assert_eq!((rig.banner(0).as_str(), rig.beans(0).stance[0]), ("", Stance::Grounded));
    }
}

#[test]
fn a_helping_hand_gives_longer_to_stop() {
    for (all_helped, caught) in [(false, 1), (true, 0)] {
        let (mut rig, game) = party_where(Rules { all_helped, ..party() }, has_an_early_second_red);
        rig.hold(&[ONWARD], 30);
        rig.wait_until(game.changes[2]);
        rig.hold(&[ONWARD], ticks(0.8));
        rig.hold(&[], 30);
        assert_eq!(comebacks(&rig, 0), caught);
    }
}

#[test]
fn holding_the_stick_up_loses_to_a_cpu_and_a_helped_novice_finishes() {
    for seed in 0..3 {
        let rules = party_game("red_light", 1);
        let (mut rig, _) = Rig::by_rules::<RedLight>(seed, rules.clone(), &[0]);
        assert_eq!(rig.play_out(|_| vec![ONWARD])[0].place, 2);

        let (mut rig, _) = Rig::by_rules::<RedLight>(seed, Rules { all_helped: true, ..rules }, &[0]);
        rig.0.machines[0].client.autopilot = Some(Difficulty::Novice);
        assert!(matches!(rig.play_out(|_| vec![])[0].outcome, Outcome::Finished { .. }));
    }
}
