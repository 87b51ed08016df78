//! Late joins, drop-outs, returns and changes of host.

use super::fake::*;
use crate::rig::{classic, one_game};
use beanfeast::game::present::connection::{Connection, NetCommand};
use beanfeast::game::rules::messages::lobby::Intent;
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::round::Games;
use beanfeast::game::rules::show::{Driver, GameId, Phase, Rules};
use beanfeast::minigames::{catalogue, tiles};

const PHASES: [Phase; 7] =
    [Phase::Vote, Phase::Card, Phase::Countdown, Phase::Play, Phase::Over, Phase::Results, Phase::Podium];

/// Four machines, a moment into a phase that comes after the first round's points.
fn caught_in(phase: Phase) -> World {
    let rules = Rules { rounds: 3, vote: true, cpus: Some(2), ..Rules::default() };
    let mut world =
        World::hosted(phase as u64, rules, &[Line::wifi(0.1, 0.05), Line::wifi(0.15, 0.05), Line::wifi(0.05, 0.05)]);
    world.run_until(200.0, |world| world.client(0).phase() == Phase::Results);
    world.run(7.5);
    world.run_until(400.0, |world| world.client(0).phase() == phase);
    world.run(1.0);
    world
}

fn call(address: &str) -> NetCommand {
    NetCommand::Call { address: address.into(), intent: Intent::Any, password: String::new() }
}

#[test]
fn a_guest_killed_in_any_phase_is_minded_and_gets_its_bean_and_points_back() {
    for (index, phase) in PHASES.into_iter().enumerate() {
        let mut world = caught_in(phase);
        let (name, points) = world.totals(0)[2].clone();
        world.machines[2] = None;
        // Half come back before they are missed.
        if index % 2 == 0 {
            world.run(5.0);
            assert_eq!(world.client(1).show().members[2].driver, Driver::Away, "{phase:?}");
        }
        world.boot(2, 1);
        world.command(2, call(HOST));
        world.run_until(5.0, |world| world.client(2).seat(0) == Some(2));
        assert!(
            world.totals(2).len() == 6 && world.totals(2)[2].0 == name && world.totals(2)[2].1 >= points,
            "{phase:?}"
        );
        world.play_out(500.0);
        assert_eq!(world.totals(2), world.totals(0), "{phase:?}");
    }
}

#[test]
fn a_host_killed_in_any_phase_is_replaced_within_10_seconds_with_points_kept() {
    for phase in PHASES {
        let mut world = caught_in(phase);
        let before = world.totals(1);
        let round = world.client(1).show().round;
        world.machines[0] = None;
        world.run_until(10.0, |world| {
            (1..4).all(|machine| {
                world.client(machine).seat(0) == Some(machine)
                    && world.client(machine).show().members[0].driver == Driver::Away
            })
        });
        assert!(matches!(world.node(1).net_status.connection, Connection::Hosting(_)), "{phase:?}");
        assert_eq!(world.totals(3), before, "{phase:?}");
        if matches!(phase, Phase::Card | Phase::Countdown | Phase::Play) {
            assert_eq!(
                (world.client(3).phase(), world.client(3).show().round.unwrap().game),
                (Phase::Card, round.unwrap().game)
            );
        }
        world.play_out(500.0);
        assert!(world.totals(1) == world.totals(3) && world.client(2).history.rounds.len() == 3, "{phase:?}");
    }
}

#[test]
fn a_host_killed_in_the_menu_leaves_its_guests_together() {
    let mut world = World::new(1, Rules::default());
    world.host("sesame");
    for _ in 0..2 {
        world.join(Line::wifi(0.1, 0.05), 2, HOST, Intent::Any, "sesame");
    }
    world.run(3.0);
    world.machines[0] = None;
    world.run(10.0);
    assert!(world.totals(1).len() == 4 && world.totals(1) == world.totals(2) && world.client(1).phase() == Phase::Menu);
}

#[test]
fn when_the_first_heir_dies_too_the_next_takes_over() {
    let mut world = caught_in(Phase::Play);
    world.machines[0] = None;
    world.machines[1] = None;
    world.run(10.0);
    assert_eq!((world.client(3).phase(), world.client(3).seat(0)), (Phase::Card, Some(3)));
    assert_eq!(world.client(3).show().members[2].driver.peer(), Some(0));
}

#[test]
fn where_no_other_machine_can_be_reached_each_couch_finishes_with_cpus() {
    let mut world = caught_in(Phase::Play);
    for line in world.wires.borrow_mut().lines.values_mut() {
        line.loss = 1.0;
    }
    world.run(136.0);
    assert!((1..4).all(|machine| world.client(machine).phase() == Phase::Card));
    let mut finished = [false; 4];
    world.run_until(500.0, |world| {
        for (machine, finished) in finished.iter_mut().enumerate() {
            *finished |= world.client(machine).show().is_decided();
        }
        finished == [true; 4]
    });
}

#[test]
fn a_guest_that_was_cut_off_for_5_seconds_finds_its_way_back_by_itself() {
    let mut world = caught_in(Phase::Card);
    world.cut_off(ip(2), 5.0);
    world.run(4.8);
    assert!(matches!(world.node(2).net_status.connection, Connection::CutOff { .. }));
    world.run(3.0);
    assert!(
        world.client(0).show().members[2].driver.peer().is_some()
            && world.totals(2) == world.totals(0)
            && world.client(2).seat(0) == Some(2)
    );
}

#[test]
fn a_returning_guest_takes_its_bean_up_where_the_cpu_had_got_to() {
    let mut world = World::hosted(1, one_game("obstacle", 3), &[Line::wifi(0.1, 0.0)]);
    world.machines[1] = None;
    world.run(25.0);
    world.boot(1, 1);
    world.command(1, call(HOST));
    world.run_until(3.0, |world| world.client(1).round().is_some_and(|round| round.world().owns(1)));
    let [theirs, ours] = [0, 1].map(|machine| world.client(machine).round().unwrap().moment().bodies.beans.position[1]);
    assert!(ours.z > 10.0 && ours.distance(theirs) < 1.5, "{ours} and {theirs}");
}

#[test]
fn a_latecomer_watches_the_round_as_it_stands_and_plays_the_next() {
    let rules = Rules { game: one_game("tiles", 0).game, rounds: 2, ..classic() };
    let mut world = World::hosted(1, rules, &[]);
    world.run(20.0);
    let broken = |world: &mut World, machine: usize| {
        world.client(machine).round().unwrap().moment().state.downcast_ref::<tiles::State>().unwrap().clone()
    };
    let before = broken(&mut world, 0);
    let late = world.join(Line::wifi(0.1, 0.05), 1, HOST, Intent::Any, "");
    world.run(3.0);
    let after = broken(&mut world, late);
    assert!(before.iter().count() > 20 && before.iter().all(|(tile, _)| !after.is_untouched(tile)));
    assert_eq!((world.client(late).seat(0), world.client(late).show().round.unwrap().entrants.count()), (Some(6), 6));
    world.play_out(300.0);
    assert!(world.client(late).history.rounds.iter().map(|round| round.placings.len()).eq([6, 7]));
}

#[test]
fn two_machines_with_one_profile_both_get_a_seat() {
    let mut world = World::hosted(1, classic(), &[Line::default()]);
    let twin = world.join(Line::default(), 0, HOST, Intent::Any, "");
    world.client(twin).sit(0, &Profile::new(4, "M1P0".into(), Default::default()));
    world.run(3.0);
    assert_eq!(
        (world.client(1).seat(0), world.client(twin).seat(0), world.totals(0)[7].0.as_str()),
        (Some(1), Some(7), "M1P0 2")
    );
}

#[test]
fn only_the_leader_can_remove_a_player_who_then_stays_out() {
    let mut world = World::hosted(1, classic(), &[Line::default(), Line::default()]);
    world.run(0.5);
    world.remove(1, 2);
    assert_eq!(world.outcome(2), None);
    world.remove(0, 2);
    assert!(world.outcome(2).unwrap().contains("removed") && !world.client(1).show().members[2].is_person());
    assert_eq!((world.client(2).phase(), world.totals(2).len()), (Phase::Menu, 1));
    world.command(2, call(HOST));
    assert!(world.outcome(2).unwrap().contains("removed"));
}

#[test]
fn a_leave_that_crosses_the_start_hands_the_bean_to_a_cpu() {
    let mut world = World::hosted(1, classic(), &[Line::wifi(0.1, 0.0)]);
    world.client(1).leave(0);
    world.run(1.0);
    assert_eq!(world.client(0).show().members[1].driver, Driver::Away);
}

#[test]
fn an_heir_with_the_host_s_profile_keeps_its_own_seat_and_the_bans() {
    let mut world = World::hosted(1, classic(), &[Line::default()]);
    world.remove(0, 1);
    let twin = world.join(Line::default(), 0, HOST, Intent::Any, "");
    world.client(twin).sit(0, &Profile::new(0, "M0P0".into(), Default::default()));
    world.run(3.0);
    world.command(0, NetCommand::GoOffline);
    world.run(7.0);
    assert!(matches!(world.node(twin).net_status.connection, Connection::Hosting(_)));
    assert_eq!((world.client(twin).seat(0), world.client(twin).show().banned.len()), (Some(7), 1));
}

#[test]
fn a_guest_or_a_host_that_sleeps_for_a_minute_rejoins_with_its_seat() {
    for sleeper in [1, 0] {
        let mut world = World::hosted(1, Rules { rounds: 50, ..Rules::default() }, &[Line::default(), Line::default()]);
        world.run(12.0);
        let asleep = world.machines[sleeper].take();
        world.run(60.0);
        world.machines[sleeper] = asleep;
        world.run(10.0);
        assert_eq!(world.node(sleeper).net_status.connection, Connection::Joined { code: None });
        assert_eq!((world.client(sleeper).seat(0), world.totals(sleeper)), (Some(sleeper), world.totals(2)));
    }
}

#[test]
fn a_game_that_a_guest_lacks_is_named_and_left_out() {
    let only = |ids: &[&str]| {
        Games::new(catalogue().games.iter().filter(|game| ids.contains(&game.info.id)).cloned().collect::<Vec<_>>())
    };
    let mut world = World::new(1, Rules { rounds: 3, cpus: Some(0), ..Rules::default() });
    world.games = only(&["glass_bridge", "sumo", "tug"]);
    world.host("");
    world.node(0).room().unwrap().starts_with = Some(2);
    world.games = only(&["sumo", "tug", "tiles"]);
    world.join(Line::default(), 1, HOST, Intent::Any, "");
    world.play_out(300.0);
    assert_eq!([0, 1].map(|machine| world.client(machine).lacking.clone()), [["Glass Bridge"]; 2]);
    let rounds = world.client(1).history.rounds.clone();
    assert!(
        rounds.len() == 3
            && rounds == world.client(0).history.rounds
            && rounds.iter().all(|round| round.game != GameId::of("glass_bridge"))
    );
}

#[test]
fn a_round_ends_though_the_bomb_s_holder_drops_out() {
    let mut world = World::hosted(1, one_game("hot_potato", 0), &[Line::default(), Line::default(), Line::default()]);
    let holder = |world: &mut World| {
        (1..4).find(|&bean| {
            world
                .client(0)
                .round()
                .is_some_and(|round| catalogue().gallery.art(&round.moment()).is_threat(&round.moment(), bean))
        })
    };
    world.run_until(60.0, |world| holder(world).is_some());
    let holder = holder(&mut world).unwrap();
    world.machines[holder] = None;
    world.play_out(200.0);
    assert!(world.client(0).history.rounds[0].ending.by_rule);
}

#[test]
fn removing_one_of_two_machines_with_one_profile_removes_that_one() {
    let mut world = World::hosted(1, classic(), &[Line::default()]);
    let twin = world.join(Line::default(), 0, HOST, Intent::Any, "");
    world.client(twin).sit(0, &Profile::new(4, "M1P0".into(), Default::default()));
    world.run(3.0);
    world.remove(0, 7);
    assert!(world.outcome(twin).unwrap().contains("removed"));
    assert_eq!((world.outcome(1), world.client(1).seat(0)), (None, Some(1)));
}
