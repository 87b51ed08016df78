//! Whole parties of beginners, played through real seats by the Party rules.

use crate::party::Party;
use beanfeast::game::rules::base::{Tick, ticks};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::show::{Difficulty, Driver, Look, Phase, Rules, scoring};
use beanfeast::minigames::catalogue;

const PEOPLE: usize = 4;
/// `make parties` plays more.
const USUAL_SHOWS: u64 = 20;

#[derive(Clone, Copy)]
struct Guest {
    skill: Difficulty,
    is_helped: bool,
}

const NOVICE: Guest = Guest { skill: Difficulty::Novice, is_helped: false };
const KEEN: Guest = Guest { skill: Difficulty::Hard, is_helped: false };

fn shows() -> u64 {
    std::env::var("SHOWS").map_or(USUAL_SHOWS, |shows| shows.parse().expect("SHOWS is a number"))
}

/// Plays a show with a person at each machine. Returns it, and the longest that anyone had nothing to control.
fn play_show(seed: u64, guests: [Guest; PEOPLE]) -> (Party, Tick) {
    let mut party = Party::new(&catalogue().games, seed, Rules::default(), &[0; PEOPLE]);
    party.room.starts_with = Some(PEOPLE);
    for (id, (machine, guest)) in (0..).zip(party.machines.iter_mut().zip(guests)) {
        machine.client.autopilot = Some(guest.skill);
        let profile = Profile { helping_hand: guest.is_helped, ..Profile::new(id, format!("P{id}"), Look::default()) };
        machine.client.sit(0, &profile);
    }
    let mut waited = [0; PEOPLE];
    let mut longest_wait = 0;
    while !party.client().show().is_decided() {
        party.tick();
        for (seat, machine) in party.machines.iter().enumerate() {
            let round = machine.client.round().filter(|_| machine.client.phase() == Phase::Play);
            let is_waiting =
                round.is_some_and(|round| !round.moment().is_standing(seat) && round.world().hecklers[seat].is_none());
            waited[seat] = if is_waiting { waited[seat] + 1 } else { 0 };
            longest_wait = longest_wait.max(waited[seat]);
        }
    }
    (party, longest_wait)
}

#[test]
fn four_novices_always_have_something_to_control_and_one_of_them_wins_most_shows() {
    let mut won = 0;
    let mut longest_wait = 0;
    for seed in 0..shows() {
        let (party, wait) = play_show(seed, [NOVICE; PEOPLE]);
        let members = &party.room.show().members;
        assert_eq!(members.len(), PEOPLE + 2);
        won += u64::from((0..PEOPLE).any(|seat| scoring::standing(members, seat) == 1));
        longest_wait = longest_wait.max(wait);
    }
    println!("a person won {won} of {} shows; the longest wait was {longest_wait} ticks", shows());
    assert!(longest_wait <= ticks(10.0));
    assert!(2 * won > shows());
}

#[test]
fn a_helped_novice_among_keen_players_reaches_a_top_three_in_most_shows() {
    let mut reached = 0;
    for seed in 0..shows() {
        let (party, _) = play_show(seed, [Guest { is_helped: true, ..NOVICE }, KEEN, KEEN, KEEN]);
        // Being on the winning side is not counted.
        let mut own_placings = party.client().history.rounds.iter().map(|round| round.placings[0]);
        reached += u64::from(own_placings.any(|placing| placing.place <= 3 && placing.team.is_none()));
    }
    println!("the novice reached a top three in {reached} of {} shows", shows());
    assert!(2 * reached > shows());
}

#[test]
fn cpus_rise_to_experts_and_sink_to_those_who_do_nothing_and_only_between_rounds() {
    for (skill, levels) in [
        (Some(Difficulty::Expert), Difficulty::Normal..=Difficulty::Expert),
        (None, Difficulty::Novice..=Difficulty::Novice),
    ] {
        let mut party = Party::new(&catalogue().games, 2, Rules { rounds: 3, ..Rules::default() }, &[0]);
        party.room.starts_with = Some(1);
        party.client_mut().autopilot = skill;
        party.client_mut().sit(0, &Profile::new(1, "Pip".into(), Look::default()));
        let mut driver = Driver::Away;
        while !party.client().show().is_decided() {
            party.tick();
            let before = driver;
            driver = party.client().show().members[1].driver;
            assert!(driver == before || party.client().phase() != Phase::Play);
        }
        let level = party.client().show().cpu_level;
        assert!(levels.contains(&level) && driver == Driver::Cpu { difficulty: level }, "{level:?}");
    }
}
