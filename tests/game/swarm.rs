//! How the bugs move when they are left alone.

use crate::rig::assert_near;
use beanfeast::minigames::duckies::Layout;
use beanfeast::minigames::duckies::swarm::{BUG_RADIUS, Swarm};
use beanfeast::minigames::prelude::*;

#[test]
fn they_churn_at_about_a_radius_a_second_and_never_settle_or_spin() {
    for seed in 0..4 {
        let mut swarm = Swarm::new(seed, Layout::Still);
        swarm.release(25, 1);
        let mut speeds = vec![];
        let mut distances = vec![];
        let mut spins = vec![];
        for now in 0..ticks(60.0) {
            swarm.step(now);
            // Only the second half, by when a swarm that was going to settle would have.
            if now > ticks(30.0) {
                let spin = swarm.spin();
                spins.push(spin);
                for bug in swarm.alive.iter() {
                    let without_spin = swarm.velocity[bug] - swarm.position[bug].perp() * spin;
                    speeds.push(without_spin.length());
                    distances.push(swarm.position[bug].length());
                }
            }
        }
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        assert_near(mean(&speeds), 1.0, 0.12);
        assert_near(mean(&distances), 0.3, 0.04);
        assert_near(mean(&spins), 0.0, 0.2);
        assert!(speeds.iter().filter(|speed| (0.4..1.7).contains(*speed)).count() * 10 >= speeds.len() * 8);
        assert!(distances.iter().all(|&distance| distance <= 1.0 - BUG_RADIUS + 0.05));
    }
}

#[test]
fn a_lone_bug_keeps_crossing_a_bill_in_every_layout() {
    for number in 0..Layout::COUNT {
        for seed in 0..20 {
            let (ducks, ring) = if seed % 2 == 0 { (4, 0.18) } else { (12, 0.31) };
            let layout = Layout::numbered(number, ring, &mut Rng::new(seed));
            let mut swarm = Swarm::new(seed, layout);
            swarm.release(1, 1);
            let mut crossed_at = 0;
            for now in 0..ticks(40.0) {
                swarm.step(now);
                if around(ducks).any(|yaw| swarm.touching(heading(yaw) * ring, 0.066).count() > 0) {
                    crossed_at = now;
                }
                assert!(now - crossed_at < ticks(6.0), "{layout:?}, seed {seed}");
            }
        }
    }
}

/// The mean of something about a wave over twenty seconds.
fn mean_in(layout: Layout, measure: impl Fn(&Swarm, Tick) -> f32) -> f32 {
    const LENGTH: Tick = ticks(20.0);
    let mut swarm = Swarm::new(1, layout);
    swarm.release(25, 1);
    let mut total = 0.0;
    for now in 0..LENGTH {
        swarm.step(now);
        total += measure(&swarm, now);
    }
    total / LENGTH as f32
}

#[test]
fn a_whirlpool_sweeps_them_round_either_way() {
    for spin in [-2.0, 2.0] {
        assert_near(mean_in(Layout::Whirlpool { spin, eye: 0.11 }, |swarm, _| swarm.spin()), spin, 0.4);
    }
}

#[test]
fn they_follow_the_bait() {
    let layout = Layout::Bait { radius: 0.2, start: 0.0 };
    let toward_bait = mean_in(layout, |swarm, now| {
        let middle = swarm.alive.iter().map(|bug| swarm.position[bug]).sum::<Vec2>() / swarm.alive.count() as f32;
        middle.dot(layout.lure(seconds(now)).normalize())
    });
    assert!(toward_bait > 0.15, "{toward_bait}");
}
