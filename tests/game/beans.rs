//! The bean's figures, measured in a level made for it.

use crate::rig::*;
use beanfeast::game::rules::round::{Game, Games};
use beanfeast::minigames::prelude::*;

/// A floor with a step of 0.3 at x = -20, a drop at x = 20, slopes along -z, and a turntable and a slider beyond +z.
struct Gym([PartId; 2]);

const TURNTABLE: Vec2 = vec2(-8.0, 38.0);
const SLIDER: Vec2 = vec2(10.0, 33.0);

impl Minigame for Gym {
    const INFO: Info = Info { time_limit: ticks(600.0), kill_height: -20.0, ..Info::USUAL };
    type State = ();
    type Event = ();
    type Brain = ();

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, ()) {
        level.add(Part::slab(Vec3::ZERO, vec2(40.0, 60.0)));
        level.add(Part::slab(vec3(-24.0, 0.3, 0.0), vec2(8.0, 10.0)));
        level.add(Part::slab(vec3(-24.0, 0.6, 12.0), vec2(8.0, 10.0)));
        for (x, degrees) in [(-5.0, 54.0f32), (5.0, 60.0)] {
            level.add(
                Part::block(vec3(x, 0.0, -20.0), vec3(6.0, 0.2, 20.0))
                    .turned(Quat::from_rotation_x(degrees.to_radians())),
            );
        }
        let disc = Part::new(Shape::Disc { radius: 8.2, half_height: 0.5 }, lift(TURNTABLE, -0.5));
        let movers =
            [disc, Part::slab(lift(SLIDER, 0.0), vec2(14.0, 6.0))].map(|part| level.add(part.role(Role::Moving)));
        level.starts[1].feet = vec3(0.0, 0.0, -10.0);
        level.start_area = StartArea { half: Vec2::splat(30.0), ..StartArea::default() };
        (Self(movers), ())
    }

    fn place_parts(&self, (): &(), time: f32, parts: &mut Parts) {
        parts.pose[self.0[0]].rotation = Quat::from_rotation_y(0.5 * time);
        parts.pose[self.0[1]].translation.x = SLIDER.x + 3.0 * sin(time);
    }

    fn bot(&self, _: &Arena<Self>, _: &mut Bot, (): &mut ()) -> Input {
        IDLE
    }
}

fn gym() -> Rig {
    Rig::new(&Games::new([Game::of::<Gym>()]), 1, one_game(Gym::INFO.id, 0), &[0, 0])
}

const FULL_JUMP: f32 = 6.3 * 6.3 / (2.0 * 9.81);

/// Jumps, and returns the height reached once it is down again.
fn jump(rig: &mut Rig) -> f32 {
    rig.step(&[JUMP]);
    let mut height: f32 = 0.0;
    while !rig.is_grounded(0) {
        height = height.max(rig.height(0));
        rig.step(&[]);
    }
    height
}

#[test]
fn it_stands_with_its_middle_at_half_its_height() {
    assert_near(gym().beans(0).position[0].y, 0.65, 0.002);
}

#[test]
fn it_runs_at_5_2_whichever_way() {
    for stick in [Vec2::X, vec2(1.0, 1.0)] {
        let mut rig = gym();
        rig.hold(&[Input::run(stick)], 30);
        let from = rig.spot(0);
        rig.hold(&[Input::run(stick)], 60);
        assert_near(rig.spot(0).distance(from), 5.2, 0.01);
    }
}

#[test]
fn it_jumps_at_6_3() {
    assert_near(jump(&mut gym()), FULL_JUMP, 0.02);
}

#[test]
fn hops_in_a_row_tire_down_to_60_percent_and_a_rest_restores_them() {
    let mut rig = gym();
    for share in [1.0, 0.85, 0.72, 0.61, 0.6, 0.6] {
        assert_near(jump(&mut rig) / FULL_JUMP, share, 0.03);
    }
    rig.hold(&[], 11);
    assert_near(jump(&mut rig), FULL_JUMP, 0.02);
}

#[test]
fn hopping_is_never_faster_than_running() {
    let distance = |jump| {
        let mut rig = gym();
        rig.hold(&[Input { jump, ..Input::run(Vec2::Y) }], 300);
        rig.spot(0).y
    };
    assert!(distance(true) <= distance(false));
}

#[test]
fn a_press_counts_for_0_15_before_landing() {
    let mut rig = gym();
    let took_off = rig.now();
    jump(&mut rig);
    let flight = rig.now() - took_off;
    for (early, counts) in [(9, true), (10, false)] {
        let mut rig = gym();
        rig.step(&[JUMP]);
        rig.hold(&[], flight - early - 1);
        rig.step(&[JUMP]);
        rig.hold(&[], 25);
        assert_eq!(rig.height(0) > 0.5, counts, "{early} ticks early");
    }
}

#[test]
fn a_press_counts_for_0_12_after_an_edge() {
    for (late, counts) in [(7, true), (8, false)] {
        let mut rig = gym();
        while rig.is_grounded(0) {
            rig.step(&[Input::run(Vec2::X)]);
        }
        rig.hold(&[Input::run(Vec2::X)], late - 2);
        rig.step(&[JUMP]);
        assert_eq!(rig.beans(0).velocity[0].y > 5.0, counts, "{late} ticks late");
    }
}

#[test]
fn a_dive_goes_at_8_for_0_7_and_cannot_be_steered() {
    let mut rig = gym();
    rig.step(&[DIVE]);
    let mut lasted = 0;
    while rig.beans(0).stance[0] == Stance::Diving {
        assert!(rig.spot(0).x.abs() < 1e-3);
        rig.step(&[Input::run(Vec2::X)]);
        lasted += 1;
    }
    assert_eq!(lasted, ticks(0.7));
    assert_near(rig.spot(0).y, 8.0 * 0.7, 0.15);
}

#[test]
fn dives_are_1_1_apart() {
    for (wait, dives) in [(ticks(1.8) - 1, false), (ticks(1.8), true)] {
        let mut rig = gym();
        rig.step(&[DIVE]);
        rig.hold(&[], wait - 1);
        rig.step(&[DIVE]);
        assert_eq!(rig.beans(0).stance[0] == Stance::Diving, dives);
    }
}

#[test]
fn pushes_are_0_7_apart() {
    let mut rig = gym();
    rig.step(&[PUSH]);
    let first = rig.now();
    while rig.beans(0).pushed_at[0] == first {
        rig.step(&[PUSH]);
    }
    assert_eq!(rig.now() - first, ticks(0.7));
}

#[test]
fn with_no_stamina_it_jumps_lower_and_neither_dives_nor_pushes() {
    let drained = || {
        let mut rig = gym();
        while rig.motor(0).stamina >= 0.1 {
            rig.step(&[PUSH]);
        }
        rig
    };
    assert_near(jump(&mut drained()) / FULL_JUMP, 0.75, 0.02);
    let mut rig = drained();
    let pushed_at = rig.beans(0).pushed_at[0];
    rig.step(&[DIVE]);
    assert_eq!(rig.beans(0).stance[0], Stance::Grounded);
    rig.hold(&[PUSH], ticks(0.75));
    assert_eq!(rig.beans(0).pushed_at[0], pushed_at);
}

#[test]
fn a_push_reaches_a_bean_in_front_on_another_machine_and_none_behind() {
    for (z, moves) in [(1.6, true), (2.1, false), (-1.4, false)] {
        let mut rig = gym();
        rig.walk(&[Vec2::ZERO, vec2(3.0, z)], 200);
        rig.walk(&[Vec2::ZERO, vec2(0.0, z)], 150);
        rig.step(&[PUSH]);
        rig.hold(&[], 60);
        assert_eq!(rig.spot(1).distance(vec2(0.0, z)) > 1.5, moves, "at {z}");
    }
}

#[test]
fn a_head_on_bump_throws_both_alike_and_leaves_them_apart() {
    let mut rig = gym();
    rig.hold(&[Input::run(Vec2::NEG_Y), Input::run(Vec2::Y)], 62);
    assert!(rig.motor(0).knock.y > 1.5 && rig.motor(1).knock.y < -1.5);
    rig.hold(&[], 90);
    assert!(rig.spot(0).distance(rig.spot(1)) >= 2.0 * 0.42 - 0.03);
    assert_near(rig.spot(0).midpoint(rig.spot(1)).y, -5.0, 0.1);
}

#[test]
fn it_steps_up_0_3_but_not_0_6() {
    for (z, height) in [(0.0, 0.3), (12.0, 0.0)] {
        let mut rig = gym();
        rig.walk(&[vec2(-15.0, z)], 300);
        rig.walk(&[vec2(-23.0, z)], 200);
        assert_near(rig.height(0), height, 0.01);
    }
}

#[test]
fn it_climbs_54_degrees_but_not_60() {
    for (x, climbs) in [(-5.0, true), (5.0, false)] {
        let mut rig = gym();
        rig.walk(&[vec2(x, -16.0)], 300);
        rig.hold(&[Input::run(Vec2::NEG_Y)], 90);
        assert_eq!(rig.height(0) > 2.5, climbs, "reached {}", rig.height(0));
    }
}

#[test]
fn it_rides_a_spinning_disc_without_drift() {
    let mut rig = gym();
    rig.walk(&[vec2(TURNTABLE.x, 28.0)], 420);
    rig.hold(&[Input::run(Vec2::Y)], 50);
    rig.hold(&[], 60);
    let start = rig.spot(0) - TURNTABLE;
    rig.hold(&[], 600);
    assert!(start.length() > 4.0);
    assert_near((rig.spot(0) - TURNTABLE).distance(heading(yaw_of(start) + 5.0) * start.length()), 0.0, 0.005);
}

#[test]
fn it_rides_a_sliding_floor_without_drift() {
    let mut rig = gym();
    rig.walk(&[SLIDER], 500);
    rig.hold(&[], 60);
    let offset = |rig: &Rig| rig.spot(0).x - 3.0 * sin(seconds(rig.now()));
    let start = offset(&rig);
    rig.hold(&[], 700);
    assert_near(offset(&rig), start, 0.005);
}
