//! Obstacle Dash.

use crate::rig::*;
use beanfeast::game::rules::base::BeanSet;
use beanfeast::minigames::obstacle::{self, Obstacle};
use beanfeast::minigames::prelude::*;

#[test]
fn a_fall_returns_to_the_last_checkpoint_passed() {
    let (mut rig, game) = Rig::from_checkpoint::<Obstacle>(1, 4, &[0, 0]);
    let open = obstacle::door_x(game.solid.iter().position(|solid| !solid).unwrap());
    let fall = |rig: &mut Rig| {
        while rig.height(0) > -1.0 {
            rig.step(&[Input::run(vec2(rig.spot(0).x.signum(), 0.0))]);
        }
        rig.hold(&[], 60);
        rig.spot(0).y
    };
    rig.walk(&[vec2(open, 102.0), vec2(0.0, 98.0)], 120);
    rig.walk(&[vec2(open, 106.5)], 120);
    assert_near(fall(&mut rig), 101.0, 0.1);
    rig.walk(&[vec2(open, 102.0)], 120);
    rig.walk(&[vec2(open, 109.5)], 130);
    assert_near(fall(&mut rig), 109.0, 0.1);
}

#[test]
fn three_doors_burst_and_two_do_not() {
    let through = (0..5).filter(|&door| {
        let (mut rig, _) = Rig::from_checkpoint::<Obstacle>(2, 4, &[0, 0]);
        rig.walk(&[vec2(obstacle::door_x(door), 102.5), vec2(0.0, 98.0)], 120);
        rig.hold(&[Input::run(Vec2::Y)], 70);
        rig.spot(0).y > obstacle::DOORWAY
    });
    assert_eq!(through.count(), 3);
}

#[test]
fn a_sweeper_knocks_a_bean_that_stands_in_its_way() {
    let (mut rig, _) = Rig::of::<Obstacle>(1, &[0, 0]);
    let knocked = (0..ticks(7.0)).any(|_| {
        rig.walk(&[vec2(2.0, 15.0)], 1);
        rig.beans(0).stance[0] == Stance::Tumbling
    });
    assert!(knocked);
}

#[test]
fn it_ends_at_60_percent_or_15_seconds_later_for_a_person() {
    for (person, end) in [(false, 700), (true, 700 + ticks(15.0))] {
        let mut setup = setup(1, 12);
        if person {
            setup.people.insert(11);
        }
        let (level, game, state) = build::<Obstacle>(&setup);
        let ends_with = |finishers: usize| {
            let standings = std::array::from_fn(|bean| {
                if bean < finishers { Outcome::Finished { at: 100 * bean as Tick } } else { Outcome::Standing }
            });
            game.ends_at(&Arena {
                now: 2000,
                level: &level,
                state: &state,
                beans: &beanfeast::game::rules::bean::Beans::new(BeanSet::first(12)),
                standings: &standings,
                ledger: &beanfeast::game::rules::round::ledger::Ledger::new(level.spare_lives),
            })
        };
        assert_eq!([ends_with(7), ends_with(8), ends_with(9)], [None, Some(end), Some(end)]);
    }
}

#[test]
fn those_who_do_not_finish_rank_by_distance() {
    let (mut rig, _) = Rig::of::<Obstacle>(1, &[0, 0]);
    rig.walk(&[vec2(0.0, 6.0), vec2(3.0, 9.0)], 200);
    let placings = rig.play_out(|_| vec![]);
    assert_eq!([placings[0].place, placings[1].place], [2, 1]);
}
