//! Gaps in the Wi-Fi, and parties that come apart and together again.

use super::fake::*;
use crate::rig::one_game;
use beanfeast::app::report;
use beanfeast::game::present::connection::{Connection, NetCommand};
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::messages::lobby::Intent;
use beanfeast::game::rules::show::{Phase, Practice, Rules};

const PHASES: [Phase; 8] =
    [Phase::Menu, Phase::Vote, Phase::Card, Phase::Countdown, Phase::Play, Phase::Over, Phase::Results, Phase::Podium];
const ROUNDS: u32 = 2;
const LONGEST_GAP: f32 = 120.0;

fn gather(seed: u64, machines: usize, on_a_server: bool) -> World {
    let mut world = World::new(seed, Rules { rounds: ROUNDS, vote: true, cpus: Some(1), ..Rules::default() });
    if on_a_server {
        world.serve();
    } else {
        world.host("sesame");
    }
    while world.machines.len() < machines {
        let address = if on_a_server { SERVER } else { HOST };
        let guest = world.join(Line::wifi(0.06, 0.03), 1, address, Intent::Any, "sesame");
        assert_eq!(world.outcome(guest), None);
    }
    world.run_until(10.0, is_one_party);
    world
}

fn make_ready(world: &mut World) {
    for machine in world.living() {
        world.client(machine).outbox.send(&ToRoom::Ready { player: 0, ready: true });
    }
}

fn hosts(world: &mut World) -> Vec<usize> {
    let mut living = world.living();
    living.retain(|&machine| matches!(world.node(machine).net_status.connection, Connection::Hosting(_)));
    living
}

fn is_one_party(world: &mut World) -> bool {
    let living = world.living();
    let sees_everyone = |&machine: &usize| {
        let is_linked =
            matches!(world.node(machine).net_status.connection, Connection::Hosting(_) | Connection::Joined { .. });
        let present = world.client(machine).show().members.iter().filter(|member| member.driver.peer().is_some());
        is_linked && present.count() == living.len()
    };
    living.iter().all(sees_everyone) && hosts(world).len() == usize::from(world.server.is_none())
}

fn is_show_over(world: &mut World) -> bool {
    world.living().into_iter().all(|machine| {
        let client = world.client(machine);
        matches!(client.phase(), Phase::Podium | Phase::Menu) && client.history.rounds.len() == ROUNDS as usize
    })
}

/// Every machine must report the same, and every record must hold what that report says.
#[track_caller]
fn check_results(world: &mut World, case: &str) {
    world.run_until(400.0, is_show_over);
    world.run(1.0);
    let report_of =
        |world: &mut World, machine| crate::rig::parse_report(report::write(world.client(machine), false, 0).into());
    let first = report_of(world, 0);
    let total = |seat: usize| first.rounds.iter().map(|round| u64::from(round.beans[seat].points)).sum::<u64>();
    let totals: Vec<_> = (0..first.rounds[0].beans.len()).map(total).collect();
    let best = *totals.iter().max().unwrap();
    let is_tied = totals.iter().filter(|&&total| total == best).count() > 1;
    for machine in world.living() {
        let report = report_of(world, machine);
        assert_eq!((&report.rounds, &report.standings), (&first.rounds, &first.standings), "{case}");
        let Machine { record, show_seat, .. } = world.machines[machine].as_ref().unwrap();
        let seat = show_seat.unwrap();
        let bugs =
            first.rounds.iter().filter(|round| round.game == "duckies").map(|round| round.beans[seat].score as u64);
        assert_eq!(
            (record.points, record.statistics.get("bugs")),
            (totals[seat], bugs.sum()),
            "{case}: machine {machine}"
        );
        let could_have_won = u64::from(totals[seat] == best);
        assert!(record.party_wins == could_have_won || (is_tied && record.party_wins == 0), "{case}");
        if let Some(server) = &world.server {
            let kept = server.records.list().iter().find(|kept| kept.name == record.name).unwrap();
            assert_eq!(
                (kept.points, kept.party_wins, kept.statistics.get("bugs")),
                (record.points, record.party_wins, record.statistics.get("bugs")),
                "{case}"
            );
        }
    }
}

#[test]
fn any_machines_cut_off_for_up_to_two_minutes_in_any_phase_end_in_one_party_with_every_result_counted_once() {
    let cases = std::env::var("SEEDS").map_or(32, |seeds| seeds.parse().unwrap());
    for seed in 0..cases {
        let mut rng = Rng::new(seed);
        let phase = PHASES.get(seed as usize % (PHASES.len() + 1)).copied().unwrap_or(Phase::Practice);
        let on_a_server = rng.chance(0.3);
        let machines = 2 + rng.below(4);
        let mut world = gather(seed, machines, on_a_server);
        // A practice takes the place of the card.
        if phase == Phase::Card {
            let leader = world.living().into_iter().find(|&machine| world.client(machine).leads()).unwrap();
            let rules = Rules { practice: Practice::Never, ..world.rules.clone() };
            world.client(leader).set_rules(rules);
        }
        if phase != Phase::Menu {
            make_ready(&mut world);
            world.run_until(400.0, |world| world.client(0).phase() == phase);
        }
        world.run(rng.range(0.0..2.5));

        let chosen = 1 + rng.below((1 << machines) - 1);
        let mut addresses: Vec<_> = (0..machines).filter(|machine| chosen >> machine & 1 == 1).map(ip).collect();
        if on_a_server && rng.chance(0.25) {
            addresses.push(SERVER.parse().unwrap());
        }
        let lengths = [rng.range(3.0..10.0), rng.range(0.0..LONGEST_GAP), LONGEST_GAP];
        let gaps: Vec<_> = addresses.into_iter().map(|address| (address, rng.pick(&lengths))).collect();
        let case = format!("seed {seed}, {machines} machines, {phase:?}, server {on_a_server}, gaps {gaps:?}");
        println!("{case}");
        for &(address, length) in &gaps {
            world.cut_off(address, length);
        }
        world.run(gaps.iter().map(|&(_, length)| length).fold(0.0, f32::max));
        // A gap just short of the timeout may still be noticed after it has ended.
        world.run(1.0);
        world.run_until(15.0, is_one_party);
        if phase == Phase::Menu {
            make_ready(&mut world);
        }
        check_results(&mut world, &case);
        assert!(is_one_party(&mut world), "{case}");
    }
}

#[test]
fn two_halves_that_both_played_on_end_with_one_half_s_results() {
    for seed in 0..3 {
        let mut world = gather(seed, 4, false);
        let rules = Rules { game: one_game("tug", 0).game, vote: false, ..world.rules.clone() };
        world.client(0).set_rules(rules);
        make_ready(&mut world);
        world.run_until(30.0, |world| world.client(0).phase() == Phase::Play);
        world.wires.borrow_mut().island = vec![ip(2).into(), ip(3).into()];
        world.run_until(LONGEST_GAP, |world| world.machines.iter().flatten().all(|machine| machine.record.points > 0));
        // Sometimes both halves have finished the show.
        world.run(30.0 * seed as f32);
        assert_eq!(hosts(&mut world), [0, 2]);
        world.wires.borrow_mut().island.clear();
        world.run_until(15.0, is_one_party);
        check_results(&mut world, &format!("seed {seed}"));
    }
}

#[test]
fn a_host_that_is_cut_off_says_so_and_plays_no_round_by_itself() {
    let mut world = World::hosted(1, Rules::default(), &[Line::default(), Line::default()]);
    world.cut_off(ip(0), 100.0);
    world.run(99.0);
    assert!(matches!(world.node(0).net_status.connection, Connection::CutOff { seconds_left: 30..40 }));
    assert!(world.client(0).history.rounds.is_empty() && !world.client(1).history.rounds.is_empty());
}

#[test]
fn when_the_host_and_its_first_guests_go_together_the_rest_stay_one_party() {
    let mut world = World::hosted(1, Rules::default(), &vec![Line::wifi(0.05, 0.03); 7]);
    world.run(10.0);
    for machine in 0..5 {
        world.machines[machine] = None;
    }
    world.run(10.0);
    assert!(is_one_party(&mut world) && hosts(&mut world) == [5]);
}

#[test]
fn a_guest_left_alone_keeps_calling_until_it_chooses_to_play_on_or_the_wait_ends() {
    for chooses in [true, false] {
        let mut world = World::hosted(1, one_game("obstacle", 1), &[Line::default()]);
        world.run(10.0);
        world.machines[0] = None;
        world.run(LONGEST_GAP);
        assert!(matches!(world.node(1).net_status.connection, Connection::CutOff { .. }));
        assert_eq!(world.node(1).net_status.news, None);
        if chooses {
            world.command(1, NetCommand::PlayAlone);
        }
        world.run_until(if chooses { 0.1 } else { 20.0 }, |world| world.client(1).phase() == Phase::Card);
        world.play_out(200.0);
    }
}

#[test]
fn a_host_s_goodbye_hands_over_at_once() {
    for guests in [1, 3] {
        let mut world = World::hosted(1, Rules::default(), &vec![Line::default(); guests]);
        world.run(10.0);
        world.command(0, NetCommand::GoOffline);
        world.machines[0] = None;
        world.run(4.0);
        assert!(is_one_party(&mut world) && hosts(&mut world) == [1]);
    }
}

#[test]
fn coming_back_to_the_podium_with_a_saved_record_counts_the_win_no_second_time() {
    let mut world = World::hosted(
        1,
        Rules { rounds: 1, cpus: Some(0), game: one_game("tug", 0).game, ..Rules::default() },
        &[Line::default()],
    );
    world.client(0).autopilot = None;
    world.play_out(100.0);
    world.run(1.0);
    let before = world.machines[1].as_ref().unwrap().record.clone();
    assert_eq!(before.party_wins, 1, "the host never pulled");
    for _ in 0..3 {
        let saved = crate::saves::saved_and_read(&world.machines[1].take().unwrap().record);
        world.boot(1, 1);
        world.machines[1].as_mut().unwrap().record = saved;
        world.command(1, NetCommand::Call { address: HOST.into(), intent: Intent::Any, password: String::new() });
        world.run_until(5.0, |world| world.client(1).seat(0) == Some(1));
        world.run(1.0);
        assert_eq!((world.client(1).phase(), &world.machines[1].as_ref().unwrap().record), (Phase::Podium, &before));
    }
}
