//! What must hold of every minigame. A new one is tested as soon as it is in the catalogue.

use crate::hilltop::Hilltop;
use crate::rig::*;
use beanfeast::app::party::Party;
use beanfeast::game::present::art::Mood;
use beanfeast::game::rules::base::{MAX_BEANS, Rng, ticks};
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::round::{Entry, RoundWorld};
use beanfeast::game::rules::show::{Difficulty, Outcome, Phase, Rules};
use beanfeast::minigames::CATALOGUE;
use beanfeast::phys::math::Vec3;

/// With the guide's example.
fn games() -> impl Iterator<Item = (&'static [Entry], &'static str)> {
    const EXAMPLE: &[Entry] = &[Entry::of::<Hilltop>()];
    [CATALOGUE, EXAMPLE].into_iter().flat_map(|list| list.iter().map(move |entry| (list, entry.info.id)))
}

fn mixed(id: &str, cpus: usize) -> Rules {
    Rules { difficulties: Difficulty::ALL.into(), ..one_game(id, cpus) }
}

/// Plays to the results, watching every bean that a machine moves.
fn play_out(party: &mut Party, id: &str) {
    let mut wedged = [0; MAX_BEANS];
    while party.machines.iter().any(|machine| !machine.client.show().is_decided()) {
        party.tick();
        assert!(party.now < ticks(200.0), "{id} never ends");
        for round in party.machines.iter().filter_map(|machine| machine.client.round()) {
            let RoundWorld { beans, level, world, now, holds, before, .. } = round.field();
            for bean in beans.ids() {
                let at = beans.position[bean];
                let context = format_args!("{id}, bean {bean} of {}, tick {now}", beans.count);
                assert!(at.is_finite() && beans.velocity[bean].is_finite() && beans.yaw[bean].is_finite(), "{context}");
                if !beans.own[bean] {
                    continue;
                }
                if *now <= 0 {
                    assert!(
                        level.start_area.confine(beans.spot(bean)).distance(beans.spot(bean)) < 0.01,
                        "left the start: {context}"
                    );
                    assert!(beans.feet(bean).y > level.starts[bean].0.y - 0.2, "fell before GO: {context}");
                }
                let free = holds[bean].is_none() && round.standings()[bean] == Outcome::Standing && *now > 0;
                let buried = world.cast(at, Vec3::Y, 0.01).is_some();
                let hanging = beans.ground[bean].is_none() && at.distance(before[bean].0) < 0.003;
                wedged[bean] =
                    if free && (buried || hanging) && round.field().present[bean] { wedged[bean] + 1 } else { 0 };
                assert!(wedged[bean] < ticks(1.0), "stuck at {at}: {context}");
            }
        }
    }
}

fn cpus_only(list: &'static [Entry], id: &str, seed: u64, beans: usize) -> Party {
    let mut party = Party::new(list, seed, mixed(id, beans), &[0]);
    party.room.starts_with = Some(0);
    play_out(&mut party, list.iter().find(|entry| entry.info.id == id).unwrap().info.id);
    party
}

#[test]
fn each_is_described_and_has_a_mood() {
    for (list, id) in games() {
        let info = list.iter().find(|entry| entry.info.id == id).unwrap().info;
        assert!(!id.is_empty() && !info.title.is_empty() && !info.goal.is_empty() && !info.controls.is_empty());
        assert_eq!(games().filter(|other| other.1 == id).count(), 1);
        assert!(Mood::named(info.mood).is_some_and(|mood| mood.light().visibility > 0.0), "{id}");
    }
}

#[test]
fn each_ends_soundly_with_2_3_12_and_32_beans() {
    for (list, id) in games() {
        for (seed, beans) in [2, 3, 12, 32].into_iter().enumerate() {
            let party = cpus_only(list, id, seed as u64, beans);
            let round = &party.client().history.rounds[0];
            assert_eq!(round.placings.len(), beans, "{id}");
            assert!(round.placings.iter().any(|placing| placing.place == 1), "{id}");
            assert!(
                (ticks(1.0)..=list.iter().find(|entry| entry.info.id == id).unwrap().info.time_limit)
                    .contains(&round.ending.length),
                "{id}"
            );
        }
    }
}

#[test]
fn each_repeats_by_seed() {
    for (list, id) in games() {
        let hash = |seed| cpus_only(list, id, seed, 5).client().history.hash;
        assert_eq!(hash(7), hash(7), "{id}");
        assert_ne!(hash(7), hash(8), "{id}");
    }
}

#[test]
fn three_clients_100_ms_from_the_room_agree_on_each() {
    for (list, id) in games() {
        let mut party = party_of(list, 3, mixed(id, 5), &[6, 6, 6]);
        party.machines.iter_mut().for_each(|machine| machine.client.autopilot = Some(Difficulty::Hard));
        play_out(&mut party, id);
        let judged: Vec<_> = party.room.show().members.iter().map(|member| member.last.unwrap()).collect();
        let status = |peer: usize, bean| {
            let mut line = String::new();
            party.machines[peer].client.round().unwrap().status(bean, &mut line);
            line
        };
        for (peer, machine) in party.machines.iter().enumerate() {
            assert_eq!(machine.client.history.rounds[0].placings, judged, "{id}");
            // Each built its standings from the facts alone.
            let standings = machine.client.round().unwrap().standings();
            assert!(judged.iter().zip(standings).all(|(judged, seen)| judged.outcome == *seen), "{id} on {peer}");
            if list.iter().find(|entry| entry.info.id == id).unwrap().info.shared_view {
                assert!((0..judged.len()).all(|bean| status(peer, bean) == status(0, bean)), "{id} on {peer}");
            }
        }
    }
}

#[test]
fn nobody_can_leave_the_start_or_stick_however_they_thrash() {
    for (list, id) in games() {
        let mut party = party_of(list, 5, mixed(id, 9), &[0, 0, 0]);
        let mut rng = Rng::new(5);
        let ways = [(); 3].map(|()| rng.direction());
        while party.client().phase() != Phase::Play {
            for (machine, way) in party.machines.iter_mut().zip(ways) {
                machine.inputs[0] =
                    Input { stick: way, jump: rng.chance(0.05), push: rng.chance(0.2), dive: rng.chance(0.3) };
            }
            party.tick();
            for field in party.machines.iter().map(|machine| machine.client.round().unwrap().field()) {
                let mut spots =
                    field.beans.ids().filter(|&bean| field.beans.own[bean]).map(|bean| field.beans.spot(bean));
                assert!(spots.all(|spot| field.level.start_area.confine(spot).distance(spot) < 0.01), "{id}");
            }
        }
        play_out(&mut party, id);
    }
}
