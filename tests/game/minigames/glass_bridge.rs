//! Glass Bridge.

use crate::rig::*;
use beanfeast::game::rules::bean::bot::stick_to_glide;
use beanfeast::game::rules::show::{Difficulty, Rules};
use beanfeast::minigames::glass_bridge::{
    self, COLUMNS, CRUMBLE_WARNING, Footing, GlassBridge, HALF_PANE, ROWS, crumbles_at, is_in_the_way,
};
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::shared::hex_floor::{self, TILE_RADIUS};

#[test]
fn all_false_rows_are_a_quarter_and_never_first_last_or_running() {
    let mut false_rows = 0;
    for seed in 0..400 {
        let safe = build::<GlassBridge>(&setup(seed, 12)).1.safe;
        assert!(safe[0].is_some() && safe[ROWS - 1].is_some());
        for three in safe.windows(3).filter(|three| three[1].is_none()) {
            assert!(three[0].unwrap().abs_diff(three[2].unwrap()) <= 1);
            false_rows += 1;
        }
    }
    assert_near(false_rows as f32 / (400 * ROWS) as f32, 0.25, 0.03);
}

fn leap_to(rig: &mut Rig, target: Vec2) {
    rig.step(&[JUMP]);
    while !rig.is_grounded(0) && !is_out(rig, 0) {
        rig.step(&[Input::run(stick_to_glide(&rig.motor(0), target, 0.0))]);
    }
}

fn classic_bridge() -> Rules {
    one_game("glass_bridge", 0)
}

fn party_bridge() -> Rules {
    party_game("glass_bridge", 0)
}

/// Takes the first bean to the first row's true pane.
fn step_onto_the_bridge(rig: &mut Rig, game: &GlassBridge) {
    let pane = game.centre(game.safe[0].unwrap());
    rig.walk(&[vec2(pane.x, -0.6), vec2(0.0, -5.0)], 150);
    leap_to(rig, pane);
    rig.walk(&[pane - vec2(0.0, 0.7)], 100);
}

/// Stands on the first row's true pane, with an all-false row next and the pane after it this many columns over.
fn before_a_false_row(rules: &Rules, columns_over: usize) -> (Rig, GlassBridge) {
    let suits = |game: &GlassBridge| {
        game.safe[1].is_none() && game.safe[0].unwrap().abs_diff(game.safe[2].unwrap()) == columns_over
    };
    let rig_of = |seed| Rig::by_rules::<GlassBridge>(seed, rules.clone(), &[0, 0]);
    let (mut rig, game) = (0..).map(rig_of).find(|(_, game)| suits(game)).unwrap();
    step_onto_the_bridge(&mut rig, &game);
    (rig, game)
}

/// Runs at the false row, jumps after `run_up` ticks, and says whether it came down beyond it.
fn clears(rules: &Rules, columns_over: usize, run_up: Tick, dives: bool) -> bool {
    let (mut rig, game) = before_a_false_row(rules, columns_over);
    let target = game.centre(2 * COLUMNS + game.safe[2].unwrap());
    let onward = |rig: &Rig| Input::run((target - rig.spot(0)).normalize());
    (0..run_up).for_each(|_| rig.step(&[onward(&rig)]));
    rig.step(&[Input { jump: true, ..onward(&rig) }]);
    while rig.height(0) > -3.0 && !rig.is_grounded(0) {
        let input = if rig.beans(0).stance[0] == Stance::Diving {
            Input::run(stick_to_glide(&rig.motor(0), target, 0.0))
        } else {
            onward(&rig)
        };
        let jump = rig.beans(0).stance[0] == Stance::Hanging;
        rig.step(&[Input { jump, dive: dives && rig.beans(0).velocity[0].y <= 0.0, ..input }]);
    }
    rig.is_grounded(0) && rig.spot(0).y > target.y - HALF_PANE - 0.5
}

#[test]
fn an_all_false_row_beats_the_latest_running_jump_and_yields_to_jump_and_dive() {
    // The edge is 27 ticks off, and its grace lasts 7 more.
    for rules in &[classic_bridge(), party_bridge()] {
        assert!((22..40).all(|run_up| !clears(rules, 0, run_up, false)));
        assert!((23..32).all(|run_up| clears(rules, 0, run_up, true) && clears(rules, 1, run_up, true)));
    }
}

#[test]
fn a_false_pane_gives_no_jump_and_only_a_prompt_dive_lifts() {
    for (delay, input, lifts) in [(1, JUMP, false), (18, DIVE, true), (20, DIVE, false)] {
        let (mut rig, game) = Rig::of::<GlassBridge>(1, &[0, 0]);
        let pane = game.centre((game.safe[0].unwrap() + 1) % COLUMNS);
        rig.walk(&[vec2(pane.x, -0.6), vec2(0.0, -5.0)], 150);
        leap_to(&mut rig, pane);
        rig.hold(&[], delay);
        rig.step(&[input]);
        assert_eq!(rig.beans(0).velocity[0].y > 5.3, lifts, "after {delay} ticks");
        rig.hold(&[], if lifts { 0 } else { 150 });
        assert_eq!(is_out(&rig, 0), !lifts);
    }
}

/// Runs the first bean off an edge, and waits until it is back on its feet or out.
fn fall(rig: &mut Rig, way: Vec2) {
    while rig.height(0) > -3.0 {
        rig.step(&[Input::run(way)]);
    }
    while !rig.is_grounded(0) && !is_out(rig, 0) {
        rig.step(&[]);
    }
}

/// Lets time pass with the second bean pacing the start, so that the round does not stall.
fn pace_until(rig: &mut Rig, tick: Tick) {
    while rig.now() < tick {
        let z = if rig.now() / ticks(2.0) % 2 == 0 { -5.6 } else { -0.6 };
        rig.walk(&[rig.spot(0), vec2(4.0, z)], 1);
    }
}

#[test]
fn the_start_and_then_the_first_row_crumble_after_a_warning() {
    let (mut rig, game) = Rig::of::<GlassBridge>(1, &[0, 0]);
    step_onto_the_bridge(&mut rig, &game);
    let start_goes = crumbles_at(&game, Footing::Start);
    pace_until(&mut rig, start_goes - CRUMBLE_WARNING - 1);
    assert_eq!(rig.banner(1), "");
    pace_until(&mut rig, start_goes - 1);
    assert_eq!([rig.banner(0), rig.banner(1)], ["", "Jump!"]);
    rig.hold(&[], ticks(2.5));
    assert_eq!([is_out(&rig, 0), is_out(&rig, 1)], [false, true]);
    rig.wait_until(crumbles_at(&game, Footing::Row(0)) - 1);
    assert_eq!(rig.banner(0), "Jump!");
    rig.hold(&[], ticks(2.0));
    assert!(is_out(&rig, 0));
}

#[test]
fn an_idle_bean_is_carried_nowhere_and_comes_last() {
    for all_helped in [false, true] {
        let (mut rig, _) = Rig::by_rules::<GlassBridge>(2, Rules { all_helped, ..party_game("glass_bridge", 1) }, &[0]);
        let placings = rig.play_out(|_| vec![]);
        assert_eq!((placings[0].place, placings[0].score), (2, 0));
        assert!(matches!(placings[0].outcome, Outcome::Out { .. }));
    }
}

#[test]
fn a_faller_returns_to_the_start_twice_with_the_extras() {
    let (mut rig, _) = Rig::with_extras::<GlassBridge>(1, &[6, 0]);
    rig.walk(&[vec2(4.0, -1.0), vec2(0.0, -5.0)], ticks(4.0));
    for _ in 0..2 {
        fall(&mut rig, Vec2::X);
        assert!(!is_out(&rig, 0) && rig.spot(0).y < 0.0);
        rig.walk(&[vec2(4.0, -1.0), vec2(0.0, -0.5)], 60);
    }
    fall(&mut rig, Vec2::X);
    assert!(is_out(&rig, 0));
}

#[test]
fn once_the_start_has_gone_a_faller_returns_to_the_rearmost_pane() {
    let (mut rig, game) = Rig::with_extras::<GlassBridge>(1, &[0, 0]);
    step_onto_the_bridge(&mut rig, &game);
    pace_until(&mut rig, crumbles_at(&game, Footing::Start) - ticks(1.0));
    fall(&mut rig, Vec2::X);
    assert!(!is_out(&rig, 0));
    assert_near(rig.spot(0).distance(game.centre(game.safe[0].unwrap())), 0.0, 0.3);
}

#[test]
fn a_helped_bean_is_lifted_past_an_all_false_row_after_three_falls() {
    let (mut rig, game) = before_a_false_row(&Rules { all_helped: true, ..party_bridge() }, 0);
    for row in [0, 0, 2] {
        fall(&mut rig, Vec2::Y);
        assert_near(rig.spot(0).y, game.rows[row], 0.3);
    }
}

#[test]
fn small_fields_are_shown_some_rows_and_get_across() {
    let guesses = |beans: usize| {
        let game = build::<GlassBridge>(&setup(1, beans)).1;
        (0..ROWS).filter(|&row| game.safe[row].is_some() && !game.given[row]).count()
    };
    assert_eq!([guesses(2), guesses(4), guesses(6)], [1, 1, 2]);
    assert_eq!(build::<GlassBridge>(&setup(1, 12)).1.given, [false; ROWS]);

    for (rules, cpus) in [(classic_bridge(), 3), (party_bridge(), 1), (party_bridge(), 3)] {
        let gets_across = |&seed: &u64| {
            let (mut rig, _) = Rig::by_rules::<GlassBridge>(seed, Rules { cpus: Some(cpus), ..rules.clone() }, &[0]);
            rig.0.machines[0].client.autopilot = Some(Difficulty::Normal);
            rig.play_out(|_| vec![]).iter().any(|placing| matches!(placing.outcome, Outcome::Finished { .. }))
        };
        let crossings = (0..30).filter(gets_across).count();
        assert!(crossings >= 21, "{crossings} of 30 with {cpus} CPUs, extras {}", rules.extras);
    }
}

#[test]
fn a_bot_neither_dawdles_nor_waits_behind_an_idle_bean_until_the_round_stalls() {
    for seed in 0..4 {
        let (mut rig, game) = Rig::of::<GlassBridge>(seed, &[0, 0]);
        step_onto_the_bridge(&mut rig, &game);
        rig.0.machines[1].client.autopilot = Some(Difficulty::Expert);
        assert_ne!(rig.play_out(|_| vec![])[1].outcome, Outcome::Standing);
    }
}

#[test]
fn bots_see_a_remote_bean_on_a_pane_as_standing_there() {
    let (mut rig, game) = Rig::of::<GlassBridge>(1, &[6, 0]);
    step_onto_the_bridge(&mut rig, &game);
    let seen_from_afar = rig.beans(1);
    assert!(is_in_the_way(seen_from_afar, 1, 0, game.rows[0]));
    // Were it in the air, it might be on its way to the next row.
    assert!(!is_in_the_way(seen_from_afar, 1, 0, game.rows[1]));
}

fn assert_tiles_exactly(whole: &Polygon, pieces: &[Polygon], rng: &mut Rng) {
    assert_near(pieces.iter().map(Polygon::area).sum(), whole.area(), 1e-4);
    for _ in 0..200 {
        let point = vec2(rng.spread(1.2), rng.spread(1.2));
        assert_eq!(pieces.iter().filter(|piece| piece.contains(point)).count(), usize::from(whole.contains(point)));
    }
}

#[test]
fn shards_tile_their_pane_and_pieces_their_hexagon_exactly() {
    let rng = &mut Rng::new(1);
    for seed in 0..50 {
        let footfall = rng.direction() * rng.unit();
        let shards = glass_bridge::shatter(footfall, seed);
        assert!((6..=16).contains(&shards.len()) && shards == glass_bridge::shatter(footfall, seed));
        assert_tiles_exactly(&Polygon::rectangle(Vec2::splat(HALF_PANE)), &shards, rng);
        let pieces = hex_floor::crack(rng);
        assert_eq!(pieces.len(), 9);
        assert_tiles_exactly(&Polygon::regular(6, TILE_RADIUS), &pieces, rng);
    }
}
