//! Bean Sumo.

use crate::rig::*;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::sumo::Sumo;

fn facing_off(delays: &[usize]) -> Rig {
    let (mut rig, _) = Rig::of::<Sumo>(1, delays);
    let way = rig.spot(0).normalize();
    rig.walk(&[way * 3.5, way * -3.5], 120);
    rig
}

/// Both let go together, after winding up for these many ticks.
fn dive(rig: &mut Rig, wind_ups: [Tick; 2]) {
    for left in (1..=60).rev() {
        rig.step(&wind_ups.map(|wind_up| Input { dive: left <= wind_up, ..IDLE }));
    }
    rig.hold(&[], 45);
}

#[test]
fn a_clash_across_two_clients_goes_to_the_faster_masher_and_doubles_the_hit() {
    let mut rig = facing_off(&[6, 6]);
    dive(&mut rig, [1, 1]);
    assert!((0..2).all(|bean| rig.banner(bean).starts_with("Clash")));
    let began = rig.now();
    while !rig.banner(0).is_empty() {
        rig.step(&[12, 8].map(|interval| Input { jump: rig.now() % interval == 0, ..IDLE }));
    }
    assert_near(seconds(rig.now() - began), 2.0, 0.3);
    assert_near(rig.motor(0).knock.length(), 2.0 * Sumo::INFO.handling.dive_force(1.0).speed, 0.4);
    assert_eq!(rig.motor(1).knock, Vec2::ZERO);
}

#[test]
fn dives_of_unlike_power_do_not_clash() {
    let mut rig = facing_off(&[0, 0]);
    dive(&mut rig, [1, 20]);
    assert!(rig.banner(0).is_empty() && rig.beans(0).stance[0] == Stance::Tumbling);
}

#[test]
fn a_full_wind_up_hits_twice_as_hard_and_an_ordinary_dive_from_the_centre_is_not_fatal() {
    let flight = |wind_up| {
        let mut rig = facing_off(&[0, 0]);
        rig.walk(&[rig.spot(0), Vec2::ZERO], 120);
        dive(&mut rig, [wind_up, 0]);
        rig.hold(&[], 120);
        (rig.spot(1).length(), rig.outcome(1))
    };
    let (light, outcome) = flight(1);
    let (heavy, _) = flight(60);
    assert_eq!(outcome, Outcome::Standing);
    assert_near(heavy / light, 2.0, 0.2);
}

#[test]
fn the_outer_ring_goes_at_25_seconds() {
    let (mut rig, _) = Rig::of::<Sumo>(1, &[0, 0]);
    rig.walk(&[vec2(rig.spot(0).x.signum() * 10.9, 0.0), vec2(rig.spot(1).x.signum() * 9.0, 0.0)], 600);
    rig.wait_until(ticks(24.9));
    assert!(rig.is_grounded(0));
    rig.wait_until(ticks(27.0));
    assert_eq!([is_out(&rig, 0), is_out(&rig, 1)], [true, false]);
}
