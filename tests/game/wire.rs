//! The wire form of messages.

use crate::rig::*;
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::base::wire::{Reader, Writer, encode};
use beanfeast::game::rules::bean::{BeanPose, Bounds, Knock, Stance};
use beanfeast::game::rules::messages::{Claim, Mailbox, ToClient, ToRoom, ToRound};
use beanfeast::game::rules::round::Route;
use beanfeast::game::rules::show::Outcome;
use beanfeast::minigames::catalogue;
use beanfeast::phys::math::{turn_between, vec3};

#[test]
fn bits_of_any_width_come_back_as_they_went() {
    let rng = &mut Rng::new(1);
    let fields: Vec<_> = (0..2000).map(|_| (rng.bits() as u32, rng.below(33) as u32)).collect();
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes);
    fields.iter().for_each(|&(value, width)| writer.bits(value, width));
    let mut reader = Reader::new(&bytes);
    assert!(
        fields.iter().all(|&(value, width)| reader.bits(width) == Ok((u64::from(value) & ((1 << width) - 1)) as u32))
    );
    for number in [0, 1, -1, 31, 32, -4000, i32::MAX, i32::MIN] {
        assert_eq!(Reader::new(&encode(&number)).take(), Ok(number));
    }
}

#[test]
fn a_show_comes_back_whole_and_any_cut_of_it_is_refused() {
    let party = party_of(&catalogue().games, u64::MAX, one_game("obstacle", 31), &[0]);
    let message = ToClient::Show { show: party.room.show().clone().into() };
    let bytes = encode(&message);
    assert_eq!(Reader::new(&bytes).take(), Ok(message));
    assert!((0..bytes.len()).all(|cut| Reader::new(&bytes[..cut]).take::<ToClient>().is_err()));
}

#[test]
fn a_running_bean_takes_eight_bytes_and_is_placed_to_16_mm() {
    let pose = BeanPose {
        position: vec3(-11.234, -20.5, 141.11),
        velocity: vec3(5.2, 0.0, -1.0),
        yaw: -2.0,
        ..BeanPose::default()
    };
    let bounds = Bounds::between(vec3(-20.0, -30.0, -10.0), vec3(20.0, 20.0, 160.0));
    let encode = |pose: &BeanPose| {
        let mut bytes = Vec::new();
        pose.write(&mut Writer::new(&mut bytes), &bounds);
        bytes
    };
    assert_eq!(encode(&pose).len(), 8);
    for pose in [pose, BeanPose { stance: Stance::Diving, charge: 0.4, pushing: true, ..pose }] {
        let back = BeanPose::read(&mut Reader::new(&encode(&pose)), &bounds).unwrap();
        assert!(back.position.abs_diff_eq(pose.position, 0.016) && back.velocity.abs_diff_eq(pose.velocity, 0.13));
        assert!(turn_between(back.yaw, pose.yaw).abs() < 0.05);
        assert_eq!((back.stance, back.charge, back.pushing), (pose.stance, pose.charge, pose.pushing));
    }
}

#[test]
fn a_machine_cannot_speak_for_another_s_bean_or_about_another_round() {
    let mut rig = Rig::new(&catalogue().games, 1, one_game("obstacle", 0), &[0, 0, 0]);
    let serial = rig.0.client().show().round.unwrap().serial;
    for (bean, serial, counts) in [(0, serial, false), (1, serial + 1, false), (1, serial, true)] {
        let message = ToRoom::Round { serial, message: ToRound::Claim { bean, at: rig.now() } };
        rig.0.machines[1].client.outbox.send_with(&message, |wire| wire.put(&Claim::<()>::Out { by: None }));
        rig.hold(&[], 5);
        assert_eq!(rig.round(2).moment().standings[bean] != Outcome::Standing, counts);
    }
}

#[test]
fn junk_from_a_client_never_stops_a_round() {
    for (game, entry) in catalogue().games.iter().enumerate() {
        let mut rig = Rig::new(&catalogue().games, 1, one_game(entry.info.id, 4), &[0, 0]);
        let serial = rig.0.client().show().round.unwrap().serial;
        let rng = &mut Rng::new(game as u64);
        while !rig.is_over() {
            let at = rig.now() + rng.below(20) as i32 - 10;
            let mut junk = Mailbox::<ToRoom>::default();
            for message in [ToRound::Claim { bean: 1, at }, ToRound::Poses { at }] {
                // Two bits say that it is one of the minigame's own events.
                junk.send_with(&ToRoom::Round { serial, message }, |wire| {
                    wire.bits(2, 2);
                    (0..rng.below(9)).for_each(|_| wire.bits(rng.bits() as u32, 32));
                });
            }
            junk.sure.extend([6, 0].into_iter().chain(rng.bits().to_le_bytes()));
            rig.0.room.receive(1, &junk, rig.0.now);
            rig.step(&[]);
        }
        assert_eq!(rig.0.client().history.rounds[0].placings.len(), 6);
    }
}

#[test]
#[should_panic = "`lift` is 40, but was declared within 32"]
fn a_number_outside_its_declared_range_is_named() {
    encode(&Knock { lift: 40.0, ..Knock::default() });
}

#[test]
fn progress_follows_a_route_round_its_turns_and_past_its_ends() {
    let route = Route::through(&[vec3(0.0, 0.0, 0.0), vec3(-10.0, 0.0, 0.0), vec3(-10.0, 0.0, -20.0)]);
    assert_eq!(route.length(), 30.0);
    for (position, progress) in
        [(vec3(2.0, 0.0, 0.0), -2.0), (vec3(-4.0, 1.0, 1.0), 4.0), (vec3(-11.0, 0.0, -25.0), 35.0)]
    {
        assert_eq!(route.progress(position), progress);
    }
    assert_eq!(route.point_at(15.0), vec3(-10.0, 0.0, -5.0));
}
