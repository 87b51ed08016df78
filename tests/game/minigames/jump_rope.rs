//! Flaming Jump Rope.

use crate::rig::*;
use beanfeast::minigames::jump_rope::JumpRope;
use beanfeast::minigames::prelude::*;

#[test]
fn one_touch_is_out_and_a_timed_jump_lasts_through_every_reversal() {
    let (mut rig, game) = Rig::of::<JumpRope>(4, &[0, 0, 0]);
    let placings = rig.play_out(|rig| {
        let soon = game.rope(seconds(rig.now()) + 0.5);
        vec![Input { jump: soon.y < 0.3, ..IDLE }; 2]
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
