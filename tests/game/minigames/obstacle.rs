//! Obstacle Dash.

use crate::rig::*;
use beanfeast::game::rules::base::BeanSet;
use beanfeast::game::rules::show::{Difficulty, Rules};
use beanfeast::minigames::catalogue;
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
fn it_ends_at_60_percent_but_gives_a_person_15_seconds_or_with_the_extras_until_the_last_call() {
    let cases = [
        (false, false, Some(700)),
        (true, false, Some(700 + ticks(15.0))),
        (false, true, Some(700)),
        (true, true, None),
    ];
    for (person, extras, end) in cases {
        let mut setup = setup(1, 12);
        setup.extras = extras;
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
        assert_eq!([ends_with(7), ends_with(8), ends_with(9)], [None, end, end]);
    }
}

#[test]
fn those_who_do_not_finish_rank_by_distance() {
    let (mut rig, _) = Rig::of::<Obstacle>(1, &[0, 0]);
    rig.walk(&[vec2(0.0, 6.0), vec2(3.0, 9.0)], 200);
    let placings = rig.play_out(|_| vec![]);
    assert_eq!([placings[0].place, placings[1].place], [2, 1]);
}

fn at_the_gap(all_helped: bool, delays: &[usize]) -> Rig {
    Rig::by_rules::<Obstacle>(1, Rules { checkpoint: 1, all_helped, ..party_game("obstacle", 0) }, delays).0
}

fn is_carried(rig: &Rig, bean: BeanId, seen_by: BeanId) -> bool {
    rig.round(seen_by).moment().holds[bean].is_some()
}

/// Runs the first bean off the side, and says whether it was lifted. `each_tick` sees every tick until it has landed.
fn fall_off(rig: &mut Rig, mut each_tick: impl FnMut(&Rig)) -> bool {
    let mut was_lifted = false;
    while rig.height(0) > -2.0 {
        rig.step(&[Input::run(vec2(rig.spot(0).x.signum(), 0.0))]);
    }
    while !rig.is_grounded(0) {
        rig.step(&[]);
        each_tick(rig);
        was_lifted |= is_carried(rig, 0, 0) && is_carried(rig, 0, 1);
    }
    was_lifted
}

#[test]
fn only_a_helped_bean_is_lifted_past_a_section_on_its_third_fall_and_everyone_sees_it() {
    for (is_helped, checkpoint) in [(false, 1), (true, 2)] {
        let mut rig = at_the_gap(is_helped, &[6, 3]);
        let lifts = [(); 3].map(|()| fall_off(&mut rig, |_| {}));
        assert_eq!(lifts, [false, false, is_helped]);
        rig.hold(&[], 30);
        assert!(!rig.is_over());
        for machine in 0..2 {
            assert_near(rig.beans(machine).spot(0).y, obstacle::CHECKPOINTS[checkpoint], 0.2);
        }
    }
}

#[test]
fn a_helped_bean_that_is_left_alone_is_not_lifted() {
    let (mut rig, _) = Rig::by_rules::<Obstacle>(1, Rules { all_helped: true, ..party_game("obstacle", 1) }, &[0]);
    assert!(rig.play_out(|_| vec![])[0].score < 90);
}

#[test]
fn a_helped_novice_finishes() {
    let finishes = |&seed: &u64| {
        let rules = Rules { all_helped: true, ..party_game("obstacle", 3) };
        let (mut rig, _) = Rig::by_rules::<Obstacle>(seed, rules, &[0]);
        rig.0.machines[0].client.autopilot = Some(Difficulty::Novice);
        matches!(rig.play_out(|_| vec![])[0].outcome, Outcome::Finished { .. })
    };
    assert!((0..5).filter(finishes).count() >= 4);
}

#[test]
fn each_fall_is_one_splash_on_every_machine() {
    // Each wait puts the fall at another point of the clock.
    for wait in (0..30).step_by(5) {
        let mut rig = at_the_gap(false, &[0, 6]);
        let mut ears = [Ear::default(), Ear::default()];
        rig.hold(&[], wait);
        fall_off(&mut rig, |rig| {
            for (machine, ear) in ears.iter_mut().enumerate() {
                let round = rig.round(machine).moment();
                ear.listen(round.now);
                catalogue().gallery.art(&round).sounds(&round, ear);
            }
        });
        let splashes = ears.map(|ear| ear.cues.iter().filter(|cue| cue.sound.name == sounds::SPLASH.name).count());
        assert_eq!(splashes, [1, 1]);
    }
}
