//! What the engine gives every game beyond the Classic rules, tried in a level made for it.

use crate::party::Party;
use crate::rig::*;
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::round::ledger::{BOMB_FALL, BOMB_INTERVAL};
use beanfeast::game::rules::round::{Game, Games};
use beanfeast::game::rules::show::{Phase, Preset, Rules};
use beanfeast::minigames::prelude::*;

/// A square floor with a drop all round, a strip of each surface along its +z side, and an island off its -z side.
struct Yard<const IS_RACE: bool>;

const HALF: f32 = 10.0;
const SURFACES: [Surface; 5] =
    [Surface::Plain, Surface::Ice, Surface::Sticky, Surface::Bouncy(9.0), Surface::Conveyor(Vec2::Y)];
const WIND: Vec2 = vec2(-7.0, 0.0);
/// Of the island's near edge: a little further than a running jump carries.
const ISLAND: f32 = -HALF - 7.7;
const FINISH: f32 = 60.0;

fn strip_x(strip: usize) -> f32 {
    (strip as f32 - 2.0) * 4.0
}

impl<const IS_RACE: bool> Minigame for Yard<IS_RACE> {
    const INFO: Info = Info {
        id: "yard",
        kind: if IS_RACE { Kind::Race } else { Kind::Survival },
        time_limit: ticks(200.0),
        ..Info::USUAL
    };
    type State = ();
    type Event = ();
    type Brain = ();

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, ()) {
        level.add(Part::slab(Vec3::ZERO, Vec2::splat(2.0 * HALF)));
        level.add(Part::slab(vec3(0.0, 0.0, ISLAND - 2.0), vec2(20.0, 4.0)));
        for (strip, surface) in SURFACES.into_iter().enumerate() {
            level.add(Part::slab(vec3(strip_x(strip), 0.0, HALF + 30.0), vec2(4.0, 60.0)).surfaced(surface));
        }
        level.add(Part::block(lift(WIND, 1.0), Vec3::splat(3.0)).role(Role::Wind(Vec3::Z * 2.0)));
        level.start_in_rows(Vec3::ZERO, vec2(4.0, 1.0));
        for bean in level.setup.entrants.iter() {
            level.starts[bean].feet = vec3(2.0 * bean as f32 - 4.0, 0.0, 0.0);
        }
        if IS_RACE {
            level.route = Some(Route::through(&[Vec3::ZERO, Vec3::Z * FINISH]));
        }
        (Self, ())
    }

    fn play(&self, _: &Arena<Self>, me: &mut OwnBean<Self>) {
        if IS_RACE && me.motor.position.z > FINISH {
            me.finish();
        }
    }

    fn bot(&self, _: &Arena<Self>, _: &mut Bot, (): &mut ()) -> Input {
        IDLE
    }
}

/// Each bean is a person's, on a machine a tenth of a second from the room.
fn yard_by(rules: Rules, beans: usize) -> Rig {
    Rig::new(&Games::new([Game::of::<Yard<false>>()]), 1, rules, &vec![6; beans])
}

/// Past the gentle opening.
fn yard(beans: usize) -> Rig {
    let mut rig = yard_by(party_game("yard", 0), beans);
    rig.wait_until(ticks(5.0));
    rig
}

fn race(beans: usize) -> Rig {
    Rig::new(&Games::new([Game::of::<Yard<true>>()]), 1, party_game("yard", 0), &vec![0; beans])
}

/// Runs bean 0 off the edge, until it is out or has come back.
fn fall_off(rig: &mut Rig) {
    let comebacks = |rig: &Rig| rig.round(0).moment().ledger.comebacks[0];
    let before = comebacks(rig);
    while !is_out(rig, 0) && comebacks(rig) == before {
        rig.step(&[Input::run(Vec2::NEG_X)]);
    }
}

/// Has one bean do something, and the others nothing.
fn only(bean: BeanId, input: Input) -> Vec<Input> {
    let mut inputs = vec![IDLE; bean];
    inputs.push(input);
    inputs
}

#[test]
fn a_fall_in_the_first_five_seconds_costs_nothing_except_in_classic() {
    for (rules, is_spared) in [(party_game("yard", 0), true), (one_game("yard", 0), false)] {
        let mut rig = yard_by(rules, 3);
        fall_off(&mut rig);
        rig.hold(&[], ticks(1.0));
        assert_eq!(rig.round(2).moment().is_standing(0) && rig.is_grounded(0), is_spared);
    }
}

#[test]
fn a_helping_hand_is_one_more_life_and_softer_knocks_and_marks_the_result() {
    let mut rig = yard_by(Rules { all_helped: true, ..party_game("yard", 0) }, 2);
    rig.wait_until(ticks(5.0));
    rig.walk(&[rig.spot(0), rig.spot(0) + Vec2::X * 1.3], 60);
    rig.hold(&[Input::run(Vec2::X * 0.01)], 20);
    rig.step(&[PUSH]);
    rig.hold(&[], 14);
    assert!((2.0..3.5).contains(&rig.motor(1).knock.length()), "an ordinary push gives 6");

    fall_off(&mut rig);
    rig.hold(&[], ticks(3.0));
    assert!(rig.round(1).moment().is_standing(0));
    fall_off(&mut rig);
    let placings = rig.play_out(|_| vec![]);
    assert!(placings[0].place == 2 && placings[0].was_helped);
}

#[test]
fn whoever_pushed_a_bean_off_gets_the_credit_on_every_machine() {
    let mut rig = yard(3);
    rig.walk(&[vec2(-9.6, 4.0), vec2(-8.3, 4.0)], 200);
    rig.hold(&only(1, Input::run(Vec2::NEG_X * 0.01)), 20);
    rig.step(&only(1, PUSH));
    rig.hold(&[], ticks(2.5));
    for machine in 0..3 {
        assert_eq!(rig.round(machine).moment().ledger.knocked_out_by[..3], [Some(1), None, None]);
    }
    let placings = rig.play_out(|_| only(2, Input::run(Vec2::X)));
    assert_eq!([0, 1, 2].map(|bean| placings[bean].knockouts), [0, 1, 0]);
}

/// Steers bean 0's ring over another bean, drops a bomb, and returns how far that bean is moved.
fn bomb(rig: &mut Rig, victim: BeanId) -> f32 {
    let was = rig.spot(victim);
    rig.hold(&[], ticks(2.1));
    for _ in 0..BOMB_INTERVAL {
        let ring = rig.round(0).world().hecklers[0].unwrap().ring;
        rig.step(&[Input::run(was + vec2(0.3, 0.0) - flat(ring))]);
    }
    rig.step(&[JUMP]);
    rig.hold(&[], BOMB_FALL - 1);
    assert_eq!(rig.spot(victim), was, "it has yet to land");
    rig.hold(&[], ticks(1.0));
    rig.spot(victim).distance(was)
}

#[test]
fn a_heckler_s_bomb_gives_a_small_knock_that_counts_until_two_are_left() {
    for (beans, hits) in [(4, 1), (3, 0)] {
        let mut rig = yard(beans);
        fall_off(&mut rig);
        let moved = bomb(&mut rig, 1);
        assert!(if hits > 0 { (0.5..2.5).contains(&moved) } else { moved == 0.0 }, "{moved}");
        let seen = rig.round(2).moment();
        assert_eq!(seen.ledger.bomb_hits[0], hits);
        assert!(seen.hecklers.contains(0) && seen.beans.position[0].distance(rig.beans(0).position[0]) < 0.1);
    }
}

#[test]
fn bombs_pass_through_the_helped_and_come_only_every_three_seconds() {
    let mut rig = yard_by(Rules { all_helped: true, ..party_game("yard", 0) }, 4);
    while !is_out(&rig, 0) {
        fall_off(&mut rig);
    }
    assert_eq!(bomb(&mut rig, 1), 0.0);
    let mut drops = Vec::new();
    for _ in 0..ticks(10.0) {
        rig.step(&[JUMP]);
        drops.extend(rig.round(1).moment().ledger.bombs[0].map(|bomb| bomb.dropped_at));
    }
    drops.dedup();
    assert!(drops.len() >= 3 && drops.windows(2).all(|pair| pair[1] - pair[0] == BOMB_INTERVAL), "{drops:?}");
}

#[test]
fn in_a_race_bombs_hit_the_leaders_and_pass_through_stragglers() {
    for (victim, is_hit) in [(1, true), (4, false)] {
        let mut rig = race(5);
        rig.wait_until(ticks(5.0));
        rig.walk(&[rig.spot(0), vec2(0.0, 3.0), vec2(3.0, 2.0), vec2(-3.0, 1.5), vec2(1.0, 0.5)], 120);
        fall_off(&mut rig);
        // Somebody must keep getting somewhere, or the race would end.
        rig.hold(&only(2, Input::run(Vec2::Y * 0.3)), 30);
        assert_eq!(bomb(&mut rig, victim) > 0.0, is_hit);
    }
}

#[test]
fn in_classic_nobody_heckles() {
    let mut rig = yard_by(one_game("yard", 0), 3);
    fall_off(&mut rig);
    rig.hold(&[JUMP], ticks(4.0));
    assert_eq!(rig.round(1).moment().ledger.bombs[0], None);
}

/// Bean 0 holds grab behind bean 1, which runs away. Returns how long bean 1 is held.
fn held_for(rules: Rules, jumps_after: Tick) -> Tick {
    let mut rig = yard_by(rules, 2);
    rig.walk(&[vec2(0.0, -6.0), vec2(0.0, -4.9)], 120);
    rig.hold(&[Input::run(Vec2::Y * 0.01)], 20);
    let grab = Input { grab: true, ..Input::run(Vec2::Y) };
    rig.hold(&[Input { grab: true, ..IDLE }], 16);
    let mut held = 0;
    while rig.motor(1).grip.held_by.is_some() {
        assert!(rig.motor(1).run.length() < RUN_SPEED / 3.0);
        rig.step(&[grab, Input { jump: held == jumps_after, ..Input::run(Vec2::Y) }]);
        held += 1;
    }
    assert_eq!(rig.motor(0).stamina < 0.95, held > 0);
    held
}

#[test]
fn a_grab_holds_a_bean_on_another_machine_back_for_1_5_seconds_or_until_it_jumps() {
    assert_near(seconds(held_for(party_game("yard", 0), Tick::MAX)), 1.45, 0.1);
    assert_eq!(held_for(party_game("yard", 0), 10), 11);
    assert_eq!(held_for(one_game("yard", 0), Tick::MAX), 0);
}

/// Jumps from the very edge for the island, and waits until it is plain how that went.
fn jump_for_the_island(rules: Rules) -> Rig {
    let mut rig = yard_by(rules, 3);
    rig.wait_until(ticks(5.0));
    let onward = Input::run(Vec2::NEG_Y);
    while rig.spot(0).y > -HALF {
        rig.step(&[onward]);
    }
    rig.step(&[Input { jump: true, ..onward }]);
    rig.hold(&[onward], ticks(2.0));
    rig
}

#[test]
fn a_bean_that_just_misses_an_edge_hangs_on_and_a_jump_hauls_it_up() {
    let mut rig = jump_for_the_island(party_game("yard", 0));
    assert_eq!([rig.beans(0).stance[0], rig.beans(1).stance[0]], [Stance::Hanging; 2]);
    rig.step(&[JUMP]);
    rig.hold(&[], ticks(1.5));
    assert!(rig.is_grounded(0) && rig.spot(0).y < ISLAND);

    let mut lazy = jump_for_the_island(party_game("yard", 0));
    lazy.hold(&[], ticks(4.0));
    assert!(is_out(&lazy, 0));
    assert!(jump_for_the_island(one_game("yard", 0)).height(0) < -3.0);
}

/// At rest on a strip, or bouncing on it.
fn on_strip(strip: usize) -> Rig {
    let mut rig = yard(2);
    rig.walk(&[vec2(-4.0, 6.0)], 90);
    rig.walk(&[vec2(strip_x(strip), 8.0)], 240);
    rig.hold(&[Input::run(Vec2::Y)], 90);
    rig
}

#[test]
fn each_surface_does_what_it_looks_like() {
    let slide = |strip: usize| {
        let mut rig = on_strip(strip);
        let from = rig.spot(0);
        rig.hold(&[], 120);
        rig.spot(0).distance(from)
    };
    assert!(slide(0) < 0.5 && slide(1) > 2.0, "ice");
    assert_near(on_strip(2).motor(0).run.length(), RUN_SPEED / 2.0, 0.01);
    assert_near(slide(4) - slide(0), 2.0, 0.05);

    let mut bouncing = on_strip(3);
    let mut highest: f32 = 0.0;
    for _ in 0..240 {
        bouncing.step(&[]);
        highest = highest.max(bouncing.height(0));
    }
    assert_near(highest, 9.0 * 9.0 / (2.0 * 9.81), 0.15);

    let mut blown = yard(2);
    blown.walk(&[WIND - Vec2::Y], 90);
    blown.hold(&[], 180);
    assert!(blown.spot(0).y > WIND.y + 1.5);
}

#[test]
fn in_a_race_the_fallen_rank_by_how_far_they_got_and_it_ends_ten_seconds_after_anyone_got_anywhere() {
    let mut rig = race(3);
    rig.wait_until(ticks(3.0));
    rig.walk(&[vec2(-4.0, 8.0), vec2(0.0, 4.0)], 150);
    let stopped_at = rig.now();
    fall_off(&mut rig);
    let placings = rig.play_out(|_| vec![]);
    assert_eq!([0, 1, 2].map(|bean| placings[bean].place), [1, 2, 3]);
    assert_near(seconds(rig.now() - stopped_at), 9.2, 0.8);
}

#[test]
fn a_race_ends_twenty_seconds_after_half_the_people_are_home() {
    let mut rig = race(4);
    rig.walk(&[vec2(-8.7, 6.0), vec2(-7.3, 4.0)], 150);
    let dawdle = Input::run(Vec2::Y * 0.04);
    let placings = rig.play_out(|_| vec![Input::run(Vec2::Y), Input::run(Vec2::Y), dawdle, dawdle]);
    let Outcome::Finished { at } = placings[1].outcome else { panic!("{placings:?}") };
    assert_eq!(rig.0.client().history.rounds[0].ending.length, at + ticks(20.0));
}

/// Two people on two machines in the menu of a party that is all the yard. The second has never played it.
fn in_the_menu(rules: Rules) -> Party {
    let games = Games::new([Game::of::<Yard<false>>()]);
    let mut party = Party::new(&games, 1, rules, &[0, 6]);
    for (id, machine) in (0..).zip(&mut party.machines) {
        let mut profile = Profile::new(id, format!("P{id}"), Look::default());
        if id == 0 {
            profile.mark_as_played("yard");
        }
        machine.client.sit(0, &profile);
    }
    wait(&mut party, 20);
    party
}

fn wait(party: &mut Party, ticks: Tick) {
    for _ in 0..ticks {
        party.tick();
    }
}

fn press_ready(party: &mut Party, machine: usize) {
    party.machines[machine].client.outbox.send(&ToRoom::Ready { player: 0, ready: true });
    wait(party, 20);
}

fn begin(rules: Rules) -> Party {
    let mut party = in_the_menu(rules);
    press_ready(&mut party, 0);
    press_ready(&mut party, 1);
    party
}

#[test]
fn a_game_that_is_new_to_someone_is_practised_until_all_are_ready_and_nothing_counts() {
    let mut party = begin(Rules::default());
    assert_eq!(party.machines[1].client.phase(), Phase::Practice);
    party.machines[0].inputs[0] = Input::run(Vec2::NEG_X);
    wait(&mut party, ticks(15.0));
    let practice = party.client().round().unwrap().moment();
    assert!(practice.is_standing(0) && practice.ledger.comebacks[0] >= 3);

    press_ready(&mut party, 0);
    assert_eq!(party.client().phase(), Phase::Practice);
    press_ready(&mut party, 1);
    assert_eq!(party.client().phase(), Phase::Countdown);
    assert!(party.client().history.rounds.is_empty() && party.client().show().rounds_begun == 1);
    assert_eq!(party.client().round().unwrap().moment().ledger.comebacks[0], 0);
}

#[test]
fn a_practice_lasts_twenty_seconds_and_comes_again_only_for_a_family() {
    for (preset, practices) in [(Preset::Classic, 0), (Preset::Party, 1), (Preset::Family, 2)] {
        let mut party = begin(Rules { rounds: 2, cpus: Some(0), ..Rules::default().with_preset(preset) });
        party.machines[0].inputs[0] = Input::run(Vec2::NEG_X);
        let mut practised = 0;
        while !party.client().show().is_decided() {
            party.tick();
            practised += Tick::from(party.client().phase() == Phase::Practice);
        }
        assert_near(seconds(practised), 20.0 * practices as f32, 0.5);
    }
}

#[test]
fn cpus_make_up_six_and_give_a_seat_to_someone_who_comes_late() {
    let mut party = begin(Rules::default());
    let cpus = |party: &Party| party.room.show().members.iter().filter(|member| !member.is_person()).count();
    assert_eq!(cpus(&party), 4);
    party.machines[1].client.sit(1, &Profile::new(9, "Late".into(), Look::default()));
    wait(&mut party, 20);
    assert_eq!((cpus(&party), party.room.show().members.len()), (3, 6));
}
