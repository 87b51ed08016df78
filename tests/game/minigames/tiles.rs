//! Hex-a-Gone.

use crate::rig::*;
use beanfeast::game::rules::round::{Driving, Game, Rehearsal, Setup};
use beanfeast::game::rules::show::{Difficulty, Rules};
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::shared::hex_floor::{HexFloor, TILE_PITCH};
use beanfeast::minigames::tiles::{Event, Layout, Tiles};

/// Two people, by the Party rules.
fn playing_on(layout: Layout) -> Rig {
    let mut rounds = (1..30).map(|seed| Rig::with_extras::<Tiles>(seed, &[0, 0]));
    rounds.find(|(_, game)| game.layout == layout).expect("every layout comes up").0
}

fn tiles_cracked(rig: &Rig) -> usize {
    rig.round(0).moment().of::<Tiles>().1.state.iter().count()
}

#[test]
fn every_point_of_a_tile_maps_back_to_it() {
    let floor = HexFloor::new(6);
    let rng = &mut Rng::new(1);
    assert_eq!(floor.centres.len(), 127);
    for (tile, &centre) in floor.centres.iter().enumerate() {
        assert_eq!(floor.tile_at(centre + rng.direction() * 0.9), Some(tile));
    }
    assert_eq!(floor.tile_at(vec2(12.5, 0.0)), None);
}

#[test]
fn twelve_beans_get_three_floors_of_91_and_smaller_fields_get_less() {
    let tiles = [2, 6, 12, 32].map(|beans| build::<Tiles>(&setup(1, beans)).0.parts.len());
    assert_eq!(tiles, [3 * 37, 3 * 61, 3 * 91, 3 * 169]);
    assert!((0..10).all(|seed| build::<Tiles>(&setup(seed, 12)).1.layout == Layout::Tower));
}

#[test]
fn a_tile_holds_for_0_55_on_every_machine() {
    let (mut rig, _) = Rig::of::<Tiles>(1, &[0, 6]);
    let tile = rig.motor(0).floor().unwrap();
    let above = rig.round(0).moment().level.parts[tile].pose.translation + Vec3::Y;
    let there = |rig: &Rig| [0, 1].map(|machine| rig.round(machine).world().physics.ground(above, 2.0).is_some());
    rig.wait_until(ticks(0.55) - 1);
    assert_eq!(there(&rig), [true; 2]);
    rig.step(&[]);
    assert_eq!(there(&rig), [false; 2]);
    let mut floors = vec![0];
    while !is_out(&rig, 0) {
        rig.step(&[]);
        floors.extend(rig.is_grounded(0).then(|| rig.height(0).round() as i32));
    }
    floors.dedup();
    assert_eq!(floors, [0, -6, -12]);
}

#[test]
fn with_extras_nothing_cracks_for_five_seconds_and_then_an_idle_bean_falls() {
    let mut rig = playing_on(Layout::Tower);
    rig.walk(&[Vec2::ZERO], ticks(4.9));
    assert_eq!(tiles_cracked(&rig), 0);
    rig.wait_until(ticks(5.2));
    assert_eq!(tiles_cracked(&rig), 2);
    rig.wait_until(ticks(6.3));
    assert!(rig.height(0) < -1.0);
}

#[test]
fn the_floors_unravel_from_the_top_and_from_the_rim_until_none_is_left() {
    let (level, game, state) = build::<Tiles>(&setup(1, 12));
    let left_at = |time| {
        let mut parts = Parts::at_rest(&level.parts);
        game.place_parts(&state, time, &mut parts);
        parts.present
    };
    assert!(left_at(30.0).iter().all(|&present| present));
    let [top_middle, top_rim, second_rim] = [0, 90, 181].map(|tile| left_at(44.0)[tile]);
    assert!(top_middle && !top_rim && second_rim);
    assert!(!left_at(100.0).contains(&true));
}

#[test]
fn two_experts_are_parted_before_the_clock() {
    for layout in Layout::ALL {
        let mut rig = playing_on(layout);
        for machine in &mut rig.0.machines {
            machine.client.autopilot = Some(Difficulty::Expert);
        }
        rig.play_out(|_| Vec::new());
        assert!(rig.0.client().history.rounds[0].ending.by_rule, "{layout:?}");
    }
}

#[test]
fn a_corner_of_the_cake_throws_a_bean_back_above_the_top_floor() {
    let mut rig = playing_on(Layout::Cake);
    let trampoline = Vec2::X * 3.0 * TILE_PITCH;
    rig.walk(&[Vec2::X * 2.0 * TILE_PITCH], ticks(2.0));
    while rig.height(0) > -5.5 {
        rig.walk(&[trampoline], 1);
    }
    rig.hold(&[], ticks(1.2));
    assert!(rig.height(0) > 1.0, "it rose to {}", rig.height(0));
}

#[test]
fn the_toffee_of_the_rink_holds_for_one_and_a_half_seconds() {
    let mut rig = playing_on(Layout::Rink);
    while rig.now() < ticks(6.4) {
        rig.walk(&[Vec2::ZERO], 1);
    }
    assert!(rig.is_grounded(0) && rig.motor(0).surface == Surface::Sticky);
    rig.wait_until(ticks(6.8));
    assert!(!rig.is_grounded(0));
}

#[test]
fn a_spare_life_comes_back_on_a_whole_tile_that_holds_for_a_while() {
    for seed in 1..5 {
        let (mut rig, _) = Rig::by_rules::<Tiles>(seed, Rules { all_helped: true, ..party_game("tiles", 4) }, &[0]);
        while rig.round(0).moment().ledger.comebacks[0] == 0 {
            rig.step(&[]);
        }
        rig.hold(&[], ticks(0.7));
        let tile = rig.motor(0).floor().expect("it has landed");
        assert!(rig.round(0).moment().of::<Tiles>().1.state.is_untouched(tile), "seed {seed}");
        rig.play_out(|_| Vec::new());
        assert!(is_out(&rig, 0), "seed {seed}");
    }
}

#[test]
fn a_practice_gets_its_floors_back_when_they_wear_out() {
    let mut practice = Rehearsal::new(&Game::of::<Tiles>(), &Setup { is_practice: true, ..Setup::of_cpus(1, 12) });
    let mut cracked = Vec::new();
    while practice.round.moment().now < ticks(28.0) {
        practice.tick(&[Driving::Bot(Difficulty::Easy); MAX_BEANS]);
        cracked.push(practice.round.moment().of::<Tiles>().1.state.iter().count());
    }
    assert!(cracked.windows(2).any(|pair| pair[1] < pair[0] / 2));
}

#[test]
fn the_room_refuses_a_step_far_away_or_in_the_opening_and_any_claim_to_mend() {
    let mut rig = playing_on(Layout::Tower);
    rig.wait_until(ticks(5.0));
    let (game, arena) = rig.round(0).moment().of::<Tiles>();
    let accepts = |at, event| game.accepts(&arena, Fact { bean: 0, at: ticks(at), event });
    assert!(accepts(5.0, Event::Step { tile: 0 }));
    assert!(!accepts(4.0, Event::Step { tile: 0 }));
    assert!(!accepts(5.0, Event::Step { tile: 2 * 37 }));
    assert!(!accepts(5.0, Event::Step { tile: 3 * 37 }));
    assert!(!accepts(5.0, Event::Mended));
}
