//! Bean Sumo.

use crate::rig::*;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::sumo::{Layout, Sumo};

/// Two people, by the Party rules.
fn playing_on(layout: Layout) -> Rig {
    let mut rounds = (1..30).map(|seed| Rig::with_extras::<Sumo>(seed, &[0, 0]));
    rounds.find(|(_, game)| game.layout == layout).expect("every layout comes up").0
}

fn comebacks(rig: &Rig, bean: BeanId) -> u8 {
    rig.round(bean).moment().ledger.comebacks[bean]
}

fn dive_at_each_other(rig: &mut Rig) {
    let way = (rig.spot(1) - rig.spot(0)).normalize();
    for dive in [true, false] {
        rig.step(&[way, -way].map(|stick| Input { dive, ..Input::run(stick) }));
    }
}

fn facing_off(delays: &[usize]) -> Rig {
    let (mut rig, _) = Rig::of::<Sumo>(1, delays);
    let way = rig.spot(0).normalize();
    rig.walk(&[way * 3.5, way * -3.5], 120);
    rig
}

/// Both let go together, after winding up for these many ticks.
fn dive(rig: &mut Rig, wind_ups: [Tick; 2]) {
    for left in (1..=60).rev() {
        rig.step(&wind_ups.map(|wind_up| Input { dive: left <= wind_up, ..IDLE }));
    }
    rig.hold(&[], 45);
}

#[test]
fn a_clash_across_two_clients_goes_to_the_faster_masher_and_doubles_the_hit() {
    let mut rig = facing_off(&[6, 6]);
    dive(&mut rig, [1, 1]);
    assert!((0..2).all(|bean| rig.banner(bean).starts_with("Clash")));
    let began = rig.now();
    while !rig.banner(0).is_empty() {
        rig.step(&[12, 8].map(|interval| Input { jump: rig.now() % interval == 0, ..IDLE }));
    }
    assert_near(seconds(rig.now() - began), 2.0, 0.3);
    assert_near(rig.motor(0).knock.length(), 2.0 * Sumo::INFO.handling.dive_force(1.0).speed, 0.4);
    assert_eq!(rig.motor(1).knock, Vec2::ZERO);
}

#[test]
fn dives_of_unlike_power_do_not_clash() {
    let mut rig = facing_off(&[0, 0]);
    dive(&mut rig, [1, 20]);
    assert!(rig.banner(0).is_empty() && rig.beans(0).stance[0] == Stance::Tumbling);
}

#[test]
fn a_full_wind_up_hits_twice_as_hard_and_an_ordinary_dive_from_the_centre_is_not_fatal() {
    let flight = |wind_up| {
        let mut rig = facing_off(&[0, 0]);
        // Toward a corner, where even a duel's floor is long enough.
        rig.walk(&[Vec2::X * -3.5, rig.spot(1)], 120);
        rig.walk(&[Vec2::X * -4.5, Vec2::ZERO], 120);
        rig.walk(&[Vec2::X * -3.5, Vec2::ZERO], 15);
        rig.hold(&[], 30);
        dive(&mut rig, [wind_up, 0]);
        rig.hold(&[], 120);
        (rig.spot(1).length(), rig.outcome(1))
    };
    let (light, outcome) = flight(1);
    let (heavy, _) = flight(60);
    assert_eq!(outcome, Outcome::Standing);
    assert_near(heavy / light, 2.0, 0.2);
}

#[test]
fn the_outer_ring_goes_at_25_seconds() {
    let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
    rig.walk(&[vec2(7.3, 0.0), vec2(-5.4, 0.0)], 600);
    rig.wait_until(ticks(24.9));
    assert!(rig.is_grounded(0));
    rig.wait_until(ticks(27.0));
    assert_eq!([is_out(&rig, 0), is_out(&rig, 1)], [true, false]);
}

#[test]
fn twelve_beans_get_127_tiles_smaller_fields_get_fewer_and_all_are_gone_before_the_clock() {
    for (beans, tiles) in [(2, 61), (6, 91), (12, 127), (32, 217)] {
        let (level, game, state) = build::<Sumo>(&setup(1, beans));
        assert_eq!((level.parts.len(), game.layout, level.spare_lives[0]), (tiles, Layout::Plain, 0));
        let mut parts = Parts::at_rest(&level.parts);
        game.place_parts(&state, 87.0, &mut parts);
        assert!(!parts.present.contains(&true));
    }
}

#[test]
fn two_beans_that_share_the_middle_do_not_reach_the_clock() {
    let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
    rig.walk(&[Vec2::X * 0.5, Vec2::X * -0.5], 600);
    rig.play_out(|_| Vec::new());
    assert!(rig.0.client().history.rounds[0].ending.by_rule);
}

#[test]
fn dives_that_meet_in_mid_fall_lift_nobody_back() {
    let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
    rig.walk(&[0, 1].map(|bean| vec2(5.0, rig.spot(bean).y.signum() * 2.5)), 180);
    while rig.height(0) > -0.5 {
        rig.step(&[Input::run(Vec2::X); 2]);
    }
    dive_at_each_other(&mut rig);
    let mut have_met = false;
    while !is_out(&rig, 0) {
        rig.step(&[]);
        have_met |= rig.motor(0).stance == Stance::Tumbling;
        assert!(rig.banner(0).is_empty() && rig.height(0) < -0.3);
    }
    assert!(have_met);
}

#[test]
fn a_clash_falls_with_its_floor() {
    let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
    rig.walk(&[vec2(3.0, 6.3), vec2(-3.0, 6.3)], 600);
    rig.wait_until(ticks(23.8));
    dive_at_each_other(&mut rig);
    rig.wait_until(ticks(24.9));
    assert!(rig.banner(0).starts_with("Clash"));
    rig.wait_until(ticks(25.6));
    assert!(rig.banner(0).is_empty() && rig.height(0) < -0.5);
}

#[test]
fn a_bean_slides_further_on_the_pinwheels_ice() {
    let slide = |layout| {
        let mut rig = playing_on(layout);
        let down_a_wedge = vec2(1.0, 0.35).normalize();
        rig.walk(&[Vec2::ZERO], 120);
        while rig.spot(0).length() < 3.4 {
            rig.step(&[Input::run(down_a_wedge)]);
        }
        rig.hold(&[], 90);
        rig.spot(0).length() - 3.4
    };
    assert!(slide(Layout::Pinwheel) > 3.0 * slide(Layout::Plain));
}

#[test]
fn the_carousel_carries_an_idle_bean_out_of_the_middle() {
    let mut rig = playing_on(Layout::Carousel);
    rig.walk(&[Vec2::ZERO], 120);
    rig.hold(&[], 180);
    assert!(rig.is_grounded(0) && rig.spot(0).length() > 2.0);
}

#[test]
fn a_small_field_has_a_second_life_which_starts_on_floor_that_is_left() {
    let mut rig = playing_on(Layout::Plain);
    rig.walk(&[vec2(5.4, 0.0), Vec2::ZERO], 600);
    rig.wait_until(ticks(45.0));
    assert_eq!((comebacks(&rig, 0), rig.outcome(0)), (1, Outcome::Standing));
    assert!(rig.is_grounded(0) && rig.spot(0).distance(rig.spot(1)) > 0.8);
}

#[test]
fn running_off_again_and_again_does_not_keep_a_bean_in() {
    let mut rig = playing_on(Layout::Plain);
    while rig.now() < ticks(20.0) && !is_out(&rig, 0) {
        rig.step(&[Input::run(rig.spot(0).normalize_or(Vec2::X))]);
    }
    assert!(is_out(&rig, 0));
}

/// Bean 1 stands so far out, is hit outwards, and does all that it can to get back. Says whether a ledge saved it.
fn is_saved_by_the_ledge(out: f32, blow: Input) -> bool {
    let mut rig = playing_on(Layout::Plain);
    rig.walk(&[rig.spot(0), Vec2::X * out], 180);
    rig.walk(&[Vec2::X * (out - 3.0), Vec2::X * out], 120);
    while rig.spot(0).x < out - 1.6 {
        rig.step(&[Input { dive: blow.dive, ..Input::run(Vec2::X * 0.4) }]);
    }
    rig.step(&[Input { push: blow.push, ..Input::run(Vec2::X * 0.1) }]);
    while rig.motor(1).stance != Stance::Tumbling {
        rig.step(&[]);
        assert!(rig.now() < ticks(10.0), "the blow missed");
    }
    let mut has_hung = false;
    for _ in 0..ticks(3.0) {
        let hangs = rig.motor(1).stance == Stance::Hanging;
        has_hung |= hangs;
        let stick = if rig.spot(1).x > out { Vec2::NEG_X } else { Vec2::ZERO };
        rig.step(&[IDLE, Input { jump: hangs, ..Input::run(stick) }]);
    }
    has_hung && rig.is_grounded(1) && comebacks(&rig, 1) == 0
}

#[test]
fn a_ledge_can_save_a_bean_from_a_push_but_not_from_a_dive() {
    let places = [7.3, 7.5, 7.7];
    assert!(places.into_iter().all(|out| is_saved_by_the_ledge(out, PUSH)));
    assert!(!places.into_iter().any(|out| is_saved_by_the_ledge(out, DIVE)));
}

#[test]
fn a_bean_that_idles_in_the_middle_does_badly() {
    let place = |seed| {
        let (mut rig, _) = Rig::by_rules::<Sumo>(seed, party_game("sumo", 3), &[0]);
        rig.walk(&[Vec2::ZERO], 90);
        rig.play_out(|_| Vec::new())[0].place
    };
    let places: Vec<_> = (0..16).map(place).collect();
    assert!(places.iter().filter(|&&place| place == 1).count() <= 1, "{places:?}");
    assert!(places.iter().sum::<usize>() >= 3 * places.len(), "{places:?}");
}
