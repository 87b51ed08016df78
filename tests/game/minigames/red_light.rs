//! Red Light, Green Light.

use crate::rig::*;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::red_light::{self, RedLight};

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
    rig.hold(&[Input::run(Vec2::Y * 0.01)], game.changes[0] + red_light::TURN + red_light::GRACE + 5 - rig.now());
    rig.step(&[PUSH, IDLE, JUMP]);
    rig.hold(&[], 50);
    assert!(rig.spot(1).distance(ahead) > 0.7, "the push landed");
    assert_eq!([0, 1, 2].map(|bean| is_out(&rig, bean)), [true, false, true]);
}
