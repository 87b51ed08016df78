//! Hungry Hungry Duckies.

use crate::rig::*;
use beanfeast::minigames::duckies::{self, Duckies};
use beanfeast::minigames::prelude::*;

#[test]
fn a_munch_eats_the_inner_circle_once_and_scatters_the_outer() {
    let (_, game, mut state) = build::<Duckies>(&setup(1, 4));
    game.apply(&mut state, Fact { bean: 0, at: 0, event: duckies::Event::Wave });
    assert_eq!(state.swarm.alive.count(), 25);
    let bill = game.bill(0);
    state.swarm.position.fill(-bill * 4.0);
    state.swarm.velocity.fill(Vec2::ZERO);
    state.swarm.position[..3].copy_from_slice(&[0.1, 0.12, 0.26].map(|distance| bill + Vec2::X * distance));
    let munch = duckies::Event::Munch { bugs: state.swarm.touching(bill, duckies::BITE) };
    game.apply(&mut state, Fact { bean: 0, at: 1, event: munch });
    assert_eq!(state.swarm.velocity[1..3], [Vec2::X * 3.0, Vec2::ZERO]);
    game.apply(&mut state, Fact { bean: 1, at: 1, event: munch });
    assert_eq!((state.eaten[0], state.eaten[1], state.swarm.alive.count()), (1, 0, 24));
}

#[test]
fn four_mashers_eat_three_waves_of_25_in_4_to_14_seconds_each() {
    for seed in 0..20 {
        let (mut rig, _) = Rig::of::<Duckies>(seed, &[0, 0, 3, 6]);
        let mut rng = Rng::new(seed);
        let placings = rig.play_out(|_| (0..4).map(|_| Input { jump: rng.chance(7.0 * DT), ..IDLE }).collect());
        assert_eq!(placings.iter().map(|placing| placing.score).sum::<i32>(), 75);
        let wave = seconds(rig.0.client().history.rounds[0].ending.length) / 3.0;
        assert!((4.0..14.0).contains(&wave), "{wave}");
    }
}
