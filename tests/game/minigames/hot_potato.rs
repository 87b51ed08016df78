//! Hot Potato.

use crate::rig::*;
use beanfeast::minigames::hot_potato::HotPotato;
use beanfeast::minigames::prelude::*;

fn holder(rig: &Rig, beans: usize) -> Option<BeanId> {
    (0..beans).find(|&bean| !rig.banner(bean).is_empty())
}

#[test]
fn a_touch_passes_it_between_machines_but_never_straight_back() {
    let (mut rig, _) = Rig::of::<HotPotato>(1, &[6, 6]);
    let way = rig.spot(0).normalize();
    rig.walk(&[way * 0.4, way * -0.4], ticks(2.0));
    let mut held = vec![];
    for _ in 0..ticks(8.0) {
        rig.walk(&[way * 0.4, way * -0.4], 1);
        held.push(!rig.banner(0).is_empty());
    }
    let spells: Vec<_> = held.chunk_by(|a, b| a == b).map(|spell| spell.len() as Tick).collect();
    let whole_turns: Vec<_> = spells[1..spells.len() - 1].chunks_exact(2).map(|turn| turn[0] + turn[1]).collect();
    assert!(
        whole_turns.len() >= 2 && whole_turns.iter().all(|&turn| turn == 2 * (ticks(0.35) + ticks(0.8))),
        "{spells:?}"
    );
}

#[test]
fn the_holder_is_faster_and_goes_out_at_the_bang_which_throws_those_near() {
    let (mut rig, _) = Rig::of::<HotPotato>(1, &[0, 0, 0]);
    rig.wait_until(ticks(1.2));
    let holder = holder(&rig, 3).unwrap();
    let [near, far] = [1, 2].map(|step| (holder + step) % 3);
    let starts = [0, 1, 2].map(|bean| rig.spot(bean));
    rig.hold(&starts.map(|start| Input::run(-start.normalize())), 15);
    assert_near(rig.motor(holder).run.length(), 5.2, 0.01);
    assert_near(rig.motor(near).run.length(), 5.2 * 0.9, 0.01);
    let mut spots = starts;
    spots[near] = starts[holder].move_towards(starts[near], 2.5);
    while !is_out(&rig, holder) {
        rig.walk(&spots, 1);
    }
    assert!((13.0..19.1).contains(&seconds(rig.now())));
    rig.hold(&[], 3);
    assert_eq!([near, far].map(|bean| rig.beans(bean).stance[bean]), [Stance::Tumbling, Stance::Grounded]);
}
