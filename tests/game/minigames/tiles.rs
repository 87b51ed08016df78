//! Hex-a-Gone.

use crate::rig::*;
use beanfeast::minigames::prelude::*;
use beanfeast::minigames::shared::hex_floor::HexFloor;
use beanfeast::minigames::tiles::Tiles;

#[test]
fn every_point_of_a_tile_maps_back_to_it() {
    let floor = HexFloor::new(6);
    let rng = &mut Rng::new(1);
    assert_eq!(floor.centres.len(), 127);
    for (tile, &centre) in floor.centres.iter().enumerate() {
        assert_eq!(floor.tile_at(centre + rng.direction() * 0.9), Some(tile));
    }
    assert_eq!(floor.tile_at(vec2(12.5, 0.0)), None);
}

#[test]
fn a_tile_holds_for_0_55_on_every_machine_and_there_are_three_floors_of_91() {
    let (mut rig, _) = Rig::of::<Tiles>(1, &[0, 6]);
    assert_eq!(rig.round(0).moment().level.parts.len(), 3 * 91);
    let tile = rig.motor(0).floor().unwrap();
    let above = rig.round(0).moment().level.parts[tile].pose.translation + Vec3::Y;
    let there = |rig: &Rig| [0, 1].map(|machine| rig.round(machine).world().physics.ground(above, 2.0).is_some());
    rig.wait_until(ticks(0.55) - 1);
    assert_eq!(there(&rig), [true; 2]);
    rig.step(&[]);
    assert_eq!(there(&rig), [false; 2]);
    let mut floors = vec![0];
    while !is_out(&rig, 0) {
        rig.step(&[]);
        floors.extend(rig.is_grounded(0).then(|| rig.height(0).round() as i32));
    }
    floors.dedup();
    assert_eq!(floors, [0, -6, -12]);
}
