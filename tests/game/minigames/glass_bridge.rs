//! Glass Bridge.

use crate::rig::*;
use beanfeast::game::rules::bean::bot::stick_to_glide;
use beanfeast::minigames::glass_bridge::{self, COLUMNS, GlassBridge, HALF_PANE, ROWS};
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

/// Stands on the first row's true pane, with an all-false row next and the pane after it this many columns over.
fn before_a_false_row(columns_over: usize) -> (Rig, GlassBridge) {
    let suits = |game: &GlassBridge| {
        game.safe[1].is_none() && game.safe[0].unwrap().abs_diff(game.safe[2].unwrap()) == columns_over
    };
    let (mut rig, game) =
        (0..).map(|seed| Rig::of::<GlassBridge>(seed, &[0, 0])).find(|(_, game)| suits(game)).unwrap();
    let pane = game.centre(game.safe[0].unwrap());
    rig.walk(&[vec2(pane.x, -0.6), vec2(0.0, -5.0)], 150);
    leap_to(&mut rig, pane);
    rig.walk(&[pane - vec2(0.0, 0.7)], 100);
    (rig, game)
}

/// Runs at the false row, jumps after `run_up` ticks, and says whether it came down beyond it.
fn clears(columns_over: usize, run_up: Tick, dives: bool) -> bool {
    let (mut rig, game) = before_a_false_row(columns_over);
    let target = game.centre(2 * COLUMNS + game.safe[2].unwrap());
    let onward = |rig: &Rig| Input::run((target - rig.spot(0)).normalize());
    (0..run_up).for_each(|_| rig.step(&[onward(&rig)]));
    rig.step(&[Input { jump: true, ..onward(&rig) }]);
    while !is_out(&rig, 0) && !rig.is_grounded(0) {
        let input = if rig.beans(0).stance[0] == Stance::Diving {
            Input::run(stick_to_glide(&rig.motor(0), target, 0.0))
        } else {
            onward(&rig)
        };
        rig.step(&[Input { dive: dives && rig.beans(0).velocity[0].y <= 0.0, ..input }]);
    }
    rig.is_grounded(0) && rig.spot(0).y > target.y - HALF_PANE - 0.5
}

#[test]
fn an_all_false_row_beats_the_latest_running_jump_and_yields_to_jump_and_dive() {
    // The edge is 27 ticks off, and its grace lasts 7 more.
    assert!((22..40).all(|run_up| !clears(0, run_up, false)));
    assert!((23..32).all(|run_up| clears(0, run_up, true) && clears(1, run_up, true)));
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
