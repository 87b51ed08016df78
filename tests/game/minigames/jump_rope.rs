//! Flaming Jump Rope.

use crate::rig::*;
use beanfeast::game::rules::bean::bot::stick_to_arrive;
use beanfeast::game::rules::round::Setup;
use beanfeast::game::rules::show::Rules;
use beanfeast::minigames::catalogue;
use beanfeast::minigames::jump_rope::JumpRope;
use beanfeast::minigames::jump_rope::bridge::{Layout, WARNING_TIME};
use beanfeast::minigames::prelude::*;

/// Four people, which is too many for all to have spare lives.
const FOUR: [usize; 4] = [0; 4];

fn rig_with(layout: Layout, rules: Rules, delays: &[usize]) -> (Rig, JumpRope) {
    let mut rigs = (0..).map(|seed| Rig::by_rules::<JumpRope>(seed, rules.clone(), delays));
    rigs.find(|(_, game)| game.bridge.layout == layout).unwrap()
}

fn party() -> Rules {
    party_game("jump_rope", 0)
}

/// Jumps in time, without moving.
fn skip(rig: &Rig, game: &JumpRope) -> Input {
    Input { jump: game.rope(seconds(rig.now()) + 0.5).y < 0.3, ..IDLE }
}

fn skip_at(rig: &Rig, game: &JumpRope, bean: BeanId, x: f32) -> Input {
    Input { stick: stick_to_arrive(&rig.motor(bean), vec2(x, 0.0)) * 0.5, ..skip(rig, game) }
}

fn comebacks(rig: &Rig, bean: BeanId) -> u8 {
    rig.round(bean).moment().ledger.comebacks[bean]
}

#[test]
fn one_touch_is_out_and_a_timed_jump_lasts_through_every_reversal() {
    let (mut rig, game) = Rig::of::<JumpRope>(4, &[0, 0, 0]);
    let side = (rig.spot(0).x - rig.spot(1).x).signum();
    let places = [side * 0.55, side * -0.55];
    let placings = rig.play_out(|rig| {
        let x = |bean: BeanId| if is_out(rig, 2) { places[bean] } else { rig.spot(bean).x };
        vec![skip_at(rig, &game, 0, x(0)), skip_at(rig, &game, 1, x(1))]
    });
    assert!(matches!(placings[2].outcome, Outcome::Out { at } if at < ticks(2.5)));
    assert_eq!([placings[0].place, placings[1].place], [1, 1], "survivors share first");
    assert_eq!(rig.0.client().history.rounds[0].ending.length, ticks(100.0));
}

#[test]
fn it_speeds_up_and_reverses_overhead_at_seeded_times() {
    for seed in 0..20 {
        let game = build::<JumpRope>(&setup(seed, 12)).1;
        let speed = |time: f32| (game.angle(time + 0.1) - game.angle(time)) * 10.0;
        assert!((2.1..2.6).contains(&speed(1.0).abs()));
        assert_near(speed(21.0).abs() - speed(1.0).abs(), 0.6, 0.01);
        assert!((22.0..36.0).contains(&seconds(game.reversals[0])));
        for at in game.reversals.iter().map(|&at| seconds(at)).filter(|&at| at < 100.0) {
            assert!(speed(at - 1.0) * speed(at + 1.0) < 0.0 && game.rope(at).y > 4.6);
        }
    }
}

#[test]
fn the_rope_only_trips_until_it_is_lit_and_then_burns() {
    let (mut rig, game) = rig_with(Layout::Plain, party(), &FOUR);
    let mut has_tripped = false;
    while !game.is_lit(rig.round(0).moment().level, rig.now()) {
        rig.step(&[]);
        has_tripped |= rig.motor(0).stance == Stance::Tumbling;
        assert!((0..4).all(|bean| rig.height(bean) > -0.3 && comebacks(&rig, bean) == 0));
    }
    assert!(has_tripped && rig.now() >= ticks(5.0));
    rig.hold(&[], ticks(3.0));
    assert!((0..4).all(|bean| is_out(&rig, bean)));
}

#[test]
fn a_helped_bean_comes_back_on_the_bridge_and_is_only_tripped_by_the_next_swing() {
    let (mut rig, game) = rig_with(Layout::Plain, Rules { all_helped: true, ..party() }, &FOUR);
    let all_but_one_skip = |rig: &mut Rig| rig.step(&[IDLE, skip(rig, &game), skip(rig, &game), skip(rig, &game)]);
    while comebacks(&rig, 0) == 0 {
        all_but_one_skip(&mut rig);
    }
    (0..ticks(4.0)).for_each(|_| all_but_one_skip(&mut rig));
    assert!(rig.is_grounded(0) && !is_out(&rig, 0) && comebacks(&rig, 0) == 1);
    (0..ticks(2.0)).for_each(|_| all_but_one_skip(&mut rig));
    assert!(is_out(&rig, 0));
}

#[test]
fn running_off_again_and_again_is_no_way_to_stay_in() {
    let (mut rig, game) = rig_with(Layout::Plain, party(), &[0, 0]);
    let placings = rig.play_out(|rig| vec![Input::run(Vec2::Y), skip(rig, &game)]);
    assert!(matches!(placings[0].outcome, Outcome::Out { at } if at < ticks(20.0)));
}

#[test]
fn small_fields_get_a_short_bridge_and_tiny_ones_a_spare_life_with_the_extras() {
    let length = |beans| 2.0 * build::<JumpRope>(&setup(0, beans)).1.bridge.half_length();
    assert_near(length(12), 14.0, 0.01);
    assert!(length(2) < length(4) && length(4) < 9.0 && length(32) > 20.0);
    let spares = |setup: Setup| build::<JumpRope>(&setup).0.spare_lives[0];
    assert_eq!([Setup::of_cpus(0, 3), Setup::of_cpus(0, 4), setup(0, 2)].map(spares), [1, 0, 0]);
    assert!((0..20).all(|seed| build::<JumpRope>(&setup(seed, 4)).1.bridge.layout == Layout::Plain));
}

#[test]
fn the_bridge_ends_as_one_plank_and_a_shaking_plank_always_has_a_sound_neighbour() {
    for (seed, beans) in (0..24).zip([2, 4, 12, 32].into_iter().cycle()) {
        let planks = build::<JumpRope>(&Setup::of_cpus(seed, beans)).1.bridge.planks;
        assert_eq!(planks.iter().filter(|plank| plank.holds(ticks(80.0), 0)).count(), 1);
        for (index, plank) in planks.iter().enumerate() {
            let neighbours = &planks[index.saturating_sub(1)..planks.len().min(index + 2)];
            for absence in &plank.absences {
                let warned_at = absence.start - WARNING_TIME;
                assert!(plank.is_shaking(warned_at));
                assert!(neighbours.iter().any(|other| other.holds(warned_at, 2 * WARNING_TIME)));
            }
        }
    }
}

#[test]
fn whoever_stays_at_an_end_goes_down_with_it() {
    let (mut rig, game) = Rig::of::<JumpRope>(1, &[0, 0]);
    let end = game.bridge.planks[0].x;
    let at_end = usize::from(rig.spot(1).x < rig.spot(0).x);
    let x = |bean| if bean == at_end { end } else { 0.0 };
    let placings = rig.play_out(|rig| (0..2).map(|bean| skip_at(rig, &game, bean, x(bean))).collect());
    assert!(matches!(placings[at_end].outcome, Outcome::Out { at } if (28.0..31.0).contains(&seconds(at))));
}

#[test]
fn the_treadmill_waits_for_go_and_carries_off_whoever_only_jumps() {
    let (mut rig, game) = rig_with(Layout::Treadmill, party(), &[0, 0]);
    let starts = [0, 1].map(|bean| rig.round(0).moment().level.starts[bean].feet.x);
    assert_near(rig.spot(0).x, starts[0], 0.05);
    let walker = usize::from(starts[1] * game.bridge.belt_speed < 0.0);
    let placings = rig.play_out(|rig| {
        let mut inputs = vec![skip(rig, &game); 2];
        inputs[walker] = skip_at(rig, &game, walker, starts[walker]);
        inputs
    });
    assert_eq!((placings[walker].place, comebacks(&rig, walker)), (1, 0));
    assert!(rig.now() < ticks(25.0));
}

#[test]
fn a_dipping_plank_takes_whoever_stays_on_it_who_comes_back_on_another() {
    let (mut rig, game) = rig_with(Layout::Dippers, party(), &[0, 0]);
    let planks = &game.bridge.planks;
    let first = planks.iter().find(|plank| plank.is_shaking(ticks(9.0))).unwrap();
    let other = planks.iter().find(|plank| plank.holds(0, ticks(15.0))).unwrap();
    let stayer = usize::from((rig.spot(1).x < rig.spot(0).x) == (first.x < other.x));
    while comebacks(&rig, stayer) == 0 {
        let x = |bean| if bean == stayer { first.x } else { other.x };
        rig.step(&[0, 1].map(|bean| skip_at(&rig, &game, bean, x(bean))));
    }
    assert!((10.0..13.0).contains(&seconds(rig.now())), "{}", rig.now());
    (0..ticks(2.0)).for_each(|_| rig.step(&[skip(&rig, &game); 2]));
    assert_eq!([comebacks(&rig, stayer), comebacks(&rig, 1 - stayer)], [1, 0]);
    assert!(rig.height(stayer) > -0.3 && first.holds(ticks(13.5), 0));
}

#[test]
fn mashing_jump_loses_to_normal_cpus() {
    let mut places = 0;
    for seed in 0..6 {
        let (mut rig, _) = Rig::by_rules::<JumpRope>(seed, party_game("jump_rope", 3), &[0]);
        places += rig.play_out(|rig| vec![Input { jump: rig.now() % 7 == 0, ..IDLE }])[0].place;
    }
    assert!(places > 6 * 5 / 2, "{places}");
}

#[test]
fn its_dangers_take_in_the_whole_swing_beside_every_bean() {
    let (rig, game) = Rig::with_extras::<JumpRope>(0, &FOUR);
    let round = rig.round(0).moment();
    let mut points = Vec::new();
    catalogue().gallery.art(&round).dangers(&round, &mut points);
    let least = points.iter().copied().fold(Vec3::INFINITY, Vec3::min) - 0.01;
    let most = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max) + 0.01;
    for (tick, bean) in (0..ticks(4.0)).zip((0..4).cycle()) {
        let rope = game.rope(seconds(tick));
        let point = vec3(round.beans.spot(bean).x, rope.y, rope.x);
        assert_eq!(point.clamp(least, most), point);
    }
}
