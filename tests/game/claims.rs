//! What the room does with claims, poses and shoves that no honest machine would send.

use crate::hilltop::Hilltop;
use crate::rig::{Rig, one_game};
use beanfeast::game::rules::bean::{BeanPose, Knock};
use beanfeast::game::rules::messages::{Claim, FromRound, Mailbox, ToClient, ToRoom, ToRound};
use beanfeast::game::rules::round::{Game, Games};
use beanfeast::game::rules::show::Difficulty;
use beanfeast::minigames::catalogue;
use beanfeast::minigames::prelude::*;

/// Two beans, each on a machine of its own, six seconds into a round.
fn under_way(game: &str) -> Rig {
    let mut rig = Rig::new(&catalogue().games, 1, one_game(game, 0), &[0, 0]);
    rig.wait_until(ticks(6.0));
    rig
}

fn envelope(rig: &Rig, message: ToRound) -> ToRoom {
    ToRoom::Round { serial: rig.0.room.show().serial, message }
}

/// Hands the room claims from a bean's machine, and returns how many it refuses on the spot.
fn claim(rig: &mut Rig, bean: BeanId, at: Tick, claim: Claim<()>, times: usize) -> usize {
    let mut mail = Mailbox::default();
    for _ in 0..times {
        mail.send_with(&envelope(rig, ToRound::Claim { bean, at }), |wire| wire.put(&claim));
    }
    rig.0.room.receive(bean, &mail, rig.0.now);
    let is_refusal = |message: &ToClient| matches!(message, ToClient::Round { message: FromRound::Refused { .. }, .. });
    rig.0.room.outboxes.to(bean).read().filter(|(message, _)| is_refusal(message)).count()
}

#[test]
fn a_claim_more_than_five_seconds_old_is_refused() {
    for (age, is_taken) in [(4.9, true), (5.1, false)] {
        let mut rig = under_way("red_light");
        let at = rig.now() - ticks(age);
        assert_eq!(claim(&mut rig, 1, at, Claim::Out { by: None }, 1), usize::from(!is_taken));
        rig.hold(&[], 5);
        assert_eq!(rig.round(0).moment().standings[1] == Outcome::Out { at }, is_taken);
    }
}

#[test]
fn a_flood_of_claims_is_answered_and_crowds_out_nobody_else_s() {
    let mut rig = under_way("red_light");
    let now = rig.now();
    assert_eq!(claim(&mut rig, 1, now + 20, Claim::Finish, 2000), 2000 - 128);
    assert_eq!(claim(&mut rig, 0, now, Claim::Out { by: None }, 1), 0);
    rig.hold(&[], 5);
    assert_eq!(rig.round(1).moment().standings[0], Outcome::Out { at: now });
}

#[test]
fn a_finish_far_from_the_line_is_refused() {
    let mut rig = under_way("obstacle");
    let now = rig.now();
    claim(&mut rig, 1, now, Claim::Finish, 1);
    rig.hold(&[], 30);
    assert_eq!(rig.round(0).moment().standings[1], Outcome::Standing);
}

#[test]
fn of_two_who_grab_one_star_at_once_the_refused_one_sees_it_given_back() {
    let mut rig = Rig::new(&Games::new([Game::of::<Hilltop>()]), 1, one_game("hilltop", 0), &[12, 12]);
    let stars = |rig: &Rig, machine: BeanId, bean: BeanId| {
        let (game, arena) = rig.round(machine).moment().of::<Hilltop>();
        game.score(&arena, bean)
    };
    for machine in &mut rig.0.machines {
        machine.client.autopilot = Some(Difficulty::Expert);
    }
    // Each machine shows its own grab before the room has spoken, so a count that falls is one taken back.
    let mut has_rolled_back = false;
    while !rig.is_over() && !has_rolled_back {
        let before = [0, 1].map(|bean| stars(&rig, bean, bean));
        rig.step(&[]);
        has_rolled_back = (0..2).any(|bean| stars(&rig, bean, bean) < before[bean]);
    }
    assert!(has_rolled_back);
    for machine in &mut rig.0.machines {
        machine.client.autopilot = None;
    }
    rig.hold(&[], ticks(2.0));
    assert!((0..2).all(|bean| stars(&rig, 0, bean) == stars(&rig, 1, bean)));
}

/// Hands the room shoves of bean 0 that machine 1 says `by` has made, and returns how many it passes on.
fn shove(rig: &mut Rig, by: BeanId, speed: f32, times: usize) -> usize {
    let knock = Knock { velocity: Vec2::X * speed, lift: 0.0, stun: 0 };
    let mut mail = Mailbox::default();
    for _ in 0..times {
        mail.send(&envelope(rig, ToRound::Shove { by, victim: 0, knock }));
    }
    rig.0.room.receive(1, &mail, rig.0.now);
    let is_shove = |message: &ToClient| matches!(message, ToClient::Round { message: FromRound::Shove { .. }, .. });
    rig.0.room.outboxes.to(0).read().filter(|(message, _)| is_shove(message)).count()
}

#[test]
fn a_shove_must_be_one_s_own_near_no_harder_than_the_game_s_and_not_too_often() {
    assert_eq!(shove(&mut under_way("red_light"), 1, 3.0, 20), 8);
    assert_eq!(shove(&mut under_way("red_light"), 1, 25.0, 1), 0);
    assert_eq!(shove(&mut under_way("red_light"), 0, 3.0, 1), 0);

    // An ordinary push, where pushes are gentle.
    assert_eq!(shove(&mut under_way("glass_bridge"), 1, 5.0, 1), 0);

    let mut apart = Rig::new(&catalogue().games, 1, one_game("obstacle", 0), &[0, 0]);
    apart.0.machines[1].client.autopilot = Some(Difficulty::Expert);
    apart.wait_until(ticks(10.0));
    assert_eq!(shove(&mut apart, 1, 3.0, 1), 0);
}

/// Has bean 1's machine report these places a pose apart, and returns where the room then has it.
fn report_places(game: &str, places: &[Vec3]) -> Vec3 {
    let mut rig = under_way(game);
    // Its own reports stop, so that these are the latest and it has had time to get to the first.
    for _ in 0..ticks(2.5) {
        rig.0.now += 1;
        rig.0.room.tick(rig.0.now);
    }
    let mut mail = Mailbox::default();
    for (step, &position) in (0..).zip(places) {
        let at = rig.now() + ticks(2.5) + 2 * step;
        mail.send_with(&envelope(&rig, ToRound::Poses { at }), |wire| {
            wire.put(&false);
            wire.put(&true);
            BeanPose { position, ..BeanPose::default() }.write(wire, &rig.round(1).moment().level.bounds);
        });
    }
    rig.0.room.receive(1, &mail, rig.0.now);
    rig.0.room.position(1).unwrap()
}

#[test]
fn only_a_bean_that_has_fallen_may_turn_up_far_off_and_only_further_back() {
    let [low, fallen] = [-0.5, -30.0].map(|height| vec3(0.0, height, 50.0));
    let [behind, ahead] = [20.0, 90.0].map(|along| vec3(0.0, 1.0, along));
    let ends_at = |places: &[Vec3], place: Vec3| report_places("glass_bridge", places).distance(place) < 0.1;
    assert!(ends_at(&[low, behind], low));
    assert!(ends_at(&[fallen, ahead], fallen));
    assert!(ends_at(&[fallen, behind], behind));
}

/// A bean claims to be at the far end of a strip when it gets there. The room checks that.
struct Strip;

const FAR_END: f32 = 30.0;

impl Minigame for Strip {
    const INFO: Info = Info { id: "strip", ..Info::USUAL };
    type State = bool;
    type Event = ();
    type Brain = ();

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, bool) {
        // Far from the origin, and along -x, as no built-in level is.
        level.add(Part::slab(vec3(-500.0, 0.0, 300.0), vec2(100.0, 10.0)));
        level.start_in_rows(vec3(-500.0, 0.0, 300.0), vec2(1.0, 1.0));
        (Self, false)
    }

    fn bot(&self, _: &Arena<Self>, _: &mut Bot, (): &mut ()) -> Input {
        Input::default()
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if self.accepts(arena, Fact { bean: me.id, at: arena.now, event: () }) {
            me.claim(());
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<()>) -> bool {
        !*arena.state && (arena.beans.spot(claim.bean).x + 500.0 + FAR_END).abs() < 0.4
    }

    fn apply(&self, has_been_passed: &mut bool, _: Fact<()>) {
        *has_been_passed = true;
    }
}

#[test]
fn a_claim_is_judged_by_where_its_bean_was_at_the_time_wherever_the_level_lies() {
    // The room waits for the far machine, by when the near one's bean has run on by a metre and a half.
    let mut rig = Rig::new(&Games::new([Game::of::<Strip>()]), 1, one_game("strip", 0), &[0, 17]);
    while !rig.round(0).moment().of::<Strip>().1.state {
        rig.step(&[Input::run(Vec2::NEG_X)]);
    }
    rig.hold(&[Input::run(Vec2::NEG_X)], ticks(1.0));
    assert!(rig.round(1).moment().of::<Strip>().1.state);
    rig.hold(&[], ticks(2.0));
    assert!(rig.beans(1).position[0].distance(rig.beans(0).position[0]) < 0.03);
}
