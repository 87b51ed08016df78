//! How the bugs move when they are left alone.

use crate::rig::assert_near;
use beanfeast::minigames::duckies::swarm::{BUG_RADIUS, Swarm};
use beanfeast::minigames::prelude::*;

#[test]
fn they_churn_at_about_a_radius_a_second_and_never_settle_or_spin() {
    for seed in 0..4 {
        let mut swarm = Swarm::new(seed);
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
fn a_lone_bug_keeps_crossing_a_bill() {
    for seed in 0..20 {
        let (ducks, ring) = if seed % 2 == 0 { (4, 0.18) } else { (12, 0.31) };
        let mut swarm = Swarm::new(seed);
        swarm.release(1, 1);
        let mut crossed_at = 0;
        for now in 0..ticks(40.0) {
            swarm.step(now);
            if around(ducks).any(|yaw| swarm.touching(heading(yaw) * ring, 0.066).count() > 0) {
                crossed_at = now;
            }
            assert!(now - crossed_at < ticks(6.0), "seed {seed}");
        }
    }
}
