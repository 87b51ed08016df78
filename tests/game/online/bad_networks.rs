//! Loss, delay, jitter, blackouts and drifting clocks. `make net-figures` prints what these tests measure.

use super::fake::*;
use crate::rig::{JUMP, one_game};
use beanfeast::game::present::connection::{Connection, NetCommand};
use beanfeast::game::rules::base::{DT, Rng};
use beanfeast::game::rules::bean::Stance;
use beanfeast::game::rules::messages::lobby::Intent;
use beanfeast::game::rules::room::Room;
use beanfeast::game::rules::show::{Difficulty, GameId, Outcome, Phase, Rules, Show};
use beanfeast::minigames::{catalogue, duckies};
use beanfeast::net::{Dialer, Listener, Progress};
use beanfeast::phys::math::Vec2;
use beanfeast::platform::socket::Network;
use std::time::Duration;

/// The median, the 99th percentile and the worst.
fn spread(mut values: Vec<f32>) -> [f32; 3] {
    values.sort_by(f32::total_cmp);
    [0.5, 0.99, 1.0].map(|share| values[((values.len() - 1) as f32 * share) as usize])
}

#[test]
fn every_minigame_ends_alike_on_every_machine_at_0_5_and_20_percent_loss() {
    for entry in catalogue().games.iter() {
        for (seed, loss) in [0.0, 0.05, 0.2].into_iter().enumerate() {
            let lines =
                [Line { drift: 0.002, ..Line::wifi(0.3, loss) }, Line { drift: -0.002, ..Line::wifi(0.08, loss) }];
            let mut world = World::hosted(
                seed as u64,
                Rules { difficulties: Difficulty::ALL.into(), ..one_game(entry.info.id, 5) },
                &lines,
            );
            let dark = world.now() + 12.0;
            world.wires.borrow_mut().lines.get_mut(&ip(1 + seed % 2).into()).unwrap().blackout = dark..dark + 3.0;
            world.play_out(200.0);
            let truth = world.client(0).history.rounds.clone();
            for guest in 1..3 {
                let context = format!("{} at {loss} on {guest}", entry.info.id);
                assert_eq!(world.node(guest).net_status.connection, Connection::Joined { code: None }, "{context}");
                assert_eq!(world.client(guest).history.rounds, truth, "{context}");
                let seen = world.client(guest).round().unwrap().moment().standings;
                assert!(
                    truth[0].placings.iter().zip(seen).all(|(placing, seen)| placing.outcome == *seen),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn equal_bots_on_the_host_and_on_a_slow_guest_place_alike() {
    let seeds = std::env::var("SEEDS").map_or(30, |seeds| seeds.parse().unwrap());
    let mut all = Vec::new();
    for entry in catalogue().games.iter() {
        let guest_s_lag = |seed| {
            let mut world = World::new(seed, one_game(entry.info.id, 0));
            world.boot(0, 4);
            world.command(0, NetCommand::Host { port: 9, password: String::new() });
            world.node(0).room().unwrap().starts_with = Some(8);
            world.join(Line::wifi(0.3, 0.05), 4, "10.0.0.1:9", Intent::Any, "");
            world.play_out(200.0);
            let places: Vec<_> =
                world.client(0).history.rounds[0].placings.iter().map(|placing| placing.place as f32).collect();
            (places[4..].iter().sum::<f32>() - places[..4].iter().sum::<f32>()) / 4.0
        };
        let lags: Vec<_> = (0..seeds).map(guest_s_lag).collect();
        let (mean, error) = mean_and_error(&lags);
        println!("{}: the guest's mean place of 8 is {mean:+.2} ± {error:.2} from the host's", entry.info.id);
        assert!(mean.abs() < 4.0 * error, "{}: {mean} ± {error}", entry.info.id);
        all.extend(lags);
    }
    let (mean, error) = mean_and_error(&all);
    println!("all games: {mean:+.2} ± {error:.2}");
    assert!(mean.abs() < 3.0 * error, "{mean} ± {error}");
}

fn mean_and_error(values: &[f32]) -> (f32, f32) {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (mean, (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>() / (count - 1.0) / count).sqrt())
}

#[test]
fn a_two_hour_party_runs_through_the_wrap_of_every_counter() {
    // Laminar's and the seal's counters wrap every 36 minutes. The round's serial is given a head start.
    let rules = Rules { game: Some(GameId::of("tug")), rounds: 10_000, cpus: Some(0), ..Rules::default() };
    let mut world = World::new(1, rules);
    world.host("");
    let node = world.node(0);
    let show = Show { serial: 200, ..node.room().unwrap().show().clone() };
    let mut room = Room::resume(catalogue().games, &show, &[], 0);
    node.machine.join(&mut room);
    room.starts_with = Some(2);
    *node.room().unwrap() = room;
    world.join(Line { drift: 0.0005, ..Line::wifi(0.1, 0.05) }, 1, HOST, Intent::Any, "");
    for _ in 0..7200 {
        world.run(1.0);
        assert!(matches!(world.node(1).net_status.connection, Connection::Joined { .. }));
    }
    world.run_until(60.0, |world| world.client(1).phase() == Phase::Results);
    let rounds = world.client(0).history.rounds.clone();
    assert!(rounds.len() > 150 && rounds == world.client(1).history.rounds);
    assert!((world.client(0).now() - world.client(1).now()).abs() <= 2);
}

#[test]
fn a_local_press_shows_on_the_next_tick() {
    let mut world = World::hosted(1, one_game("obstacle", 0), &[Line::wifi(0.15, 0.05)]);
    world.client(1).autopilot = None;
    world.run(9.0);
    let pressed_at = world.client(1).now();
    world.node(1).machine.inputs[0] = JUMP;
    world.run_until(1.0, |world| world.client(1).now() > pressed_at);
    let beans = &world.client(1).round().unwrap().moment().bodies.beans;
    assert!(beans.stance[1] == Stance::Airborne && beans.feet(1).y > 0.05);
}

#[test]
fn urgent_messages_arrive_within_the_delay_plus_100_ms() {
    let wires = World::new(1, Rules::default()).wires;
    let line = Line::wifi(0.15, 0.05);
    wires.borrow_mut().lines.insert(ip(1).into(), line.clone());
    let open = |machine| Plug(wires.clone(), ip(machine)).open(None, 9).unwrap();
    let mut listener = Listener::new(open(0), "1");
    let mut socket = open(1);
    let mut dialer = Dialer::new((ip(0), 9).into(), "1", vec![]);
    let mut guest = None;
    let mut id = None;
    let mut rng = Rng::new(1);
    let mut queued = Vec::new();
    let mut lateness = Vec::new();
    let mut buffer = [0; 1200];
    for tick in 0..60_000 {
        let now = Duration::from_secs_f32(tick as f32 * DT);
        wires.borrow_mut().now = now;
        if let Some((from, _)) = listener.receive(now, |_, _| {}).pop() {
            id = listener.admit(from, vec![], now);
        }
        while let Some((length, _)) = socket.receive(&mut buffer) {
            match (&mut guest, dialer.receive(&buffer[..length], now)) {
                (None, Some(Progress::Admitted(link, _))) => guest = Some(link),
                (Some(link), _) => _ = link.receive(&buffer[..length], now),
                _ => {}
            }
        }
        dialer.send(&mut *socket, now);
        let (Some(guest), Some((host, host_socket))) = (&mut guest, id.and_then(|id| listener.link(id))) else {
            continue;
        };
        if rng.chance(0.3) {
            queued.extend(now.as_secs_f32().to_le_bytes());
        }
        if tick % 2 == 0 {
            guest.send(&mut *socket, &std::mem::take(&mut queued), &[], now);
            host.send(host_socket, &[], &[], now);
        }
        let stamps = std::mem::take(&mut host.sure);
        for stamp in stamps.chunks(4) {
            let sent_at = f32::from_le_bytes(stamp.try_into().unwrap());
            lateness.push((now.as_secs_f32() - sent_at - line.delay) * 1000.0);
        }
    }
    assert!(lateness.len() > 17_000);
    let [median, most, worst] = spread(lateness);
    println!("urgent messages, ms beyond the one-way delay: median {median:.0}, 99% {most:.0}, worst {worst:.0}");
    assert!(most <= 100.0);
}

/// Calls `look` after each of a slow guest's ticks in play.
fn watch_a_guest(id: &str, mut look: impl FnMut(&mut World)) {
    let mut world = World::hosted(1, one_game(id, 10), &[Line::wifi(0.15, 0.05)]);
    while world.client(1).phase() != Phase::Over {
        let before = world.client(1).now();
        world.run_until(1.0, |world| world.client(1).now() != before);
        if world.client(1).phase() == Phase::Play {
            look(&mut world);
        }
    }
}

#[test]
fn remote_beans_are_close_to_the_truth_and_never_jump() {
    let mut errors = Vec::new();
    let mut jerks = Vec::new();
    for id in ["obstacle", "sumo", "hot_potato"] {
        let mut steps = [None; 12];
        watch_a_guest(id, |world| {
            let truth = world.client(0).round().unwrap().moment().bodies.beans.position;
            let round = world.client(1).round().unwrap();
            let field = round.moment().bodies;
            for bean in field.beans.ids().filter(|&bean| bean != 1) {
                let at = field.beans.position[bean];
                let step = field.beans.position[bean] - field.last_position[bean];
                // A respawn is a jump on every machine.
                let playing = round.moment().standings[bean] == Outcome::Standing
                    && at.y > -1.0
                    && step != Default::default()
                    && field.holds[bean].is_none();
                if playing && let Some(last) = steps[bean] {
                    errors.push(at.distance(truth[bean]));
                    jerks.push(step.distance(last));
                }
                steps[bean] = playing.then_some(step);
            }
        });
    }
    let errors = spread(errors);
    let jerks = spread(jerks);
    println!(
        "remote beans, m (median, 99%, worst): from the truth {errors:.2?}; change of step in a frame {jerks:.3?}"
    );
    assert!(errors[0] < 0.25 && errors[1] < 2.0 && jerks[1] < 0.15 && jerks[2] < 0.5);
}

#[test]
fn the_bugs_that_a_guest_predicts_need_little_correcting() {
    let mut expected: [Option<Vec2>; 100] = [None; 100];
    let mut shown: [Option<Vec2>; 100] = [None; 100];
    let mut corrections = Vec::new();
    let mut lags = Vec::new();
    watch_a_guest("duckies", |world| {
        let swarm = &world.client(1).round().unwrap().moment().state.downcast_ref::<duckies::State>().unwrap().swarm;
        let was_expected = std::mem::replace(&mut expected, [None; 100]);
        let was_shown = std::mem::replace(&mut shown, [None; 100]);
        for bug in swarm.alive.iter() {
            let position = swarm.position[bug];
            let step = swarm.velocity[bug] * DT;
            corrections.extend(was_expected[bug].map(|expected| expected.distance(position)));
            expected[bug] = Some(position + step);
            let drawn = duckies::mend(was_shown[bug].map_or(position, |at| at + step), position, DT);
            lags.push(drawn.distance(position));
            shown[bug] = Some(drawn);
        }
    });
    let corrections = spread(corrections);
    let lags = spread(lags);
    println!("bugs, dish radii (median, 99%, worst): corrected in a frame {corrections:.3?}; drawn off by {lags:.3?}");
    assert!(corrections[0] < 0.01 && corrections[1] < 0.45 && lags[0] < 0.03 && lags[1] < 0.6);
}

#[test]
fn a_guest_s_download_keeps_to_its_budget() {
    let duckies = "duckies";
    let games = catalogue().games;
    let others = games.iter().map(|entry| entry.info.id).filter(|&game| game != duckies).map(|game| (game, 12, 5.5));
    for (game, beans, budget) in others.chain([(duckies, 4, 9.0), (duckies, 32, 25.0)]) {
        let mut world = World::hosted(1, one_game(game, beans - 2), &[Line::wifi(0.05, 0.0)]);
        world.run_until(10.0, |world| world.client(1).phase() == Phase::Play);
        world.wires.borrow_mut().downloaded.clear();
        // The opening, while nobody is out yet, is the busiest.
        world.run(10.0);
        let rate = world.wires.borrow().downloaded[&ip(1).into()] as f32 / 10_000.0;
        println!("{game} with {beans} beans: {rate:.1} kB/s");
        assert!(rate <= budget, "{game}: {rate}");
    }
}

#[test]
fn neither_a_host_nor_a_guest_allocates_in_play() {
    if !crate::rig::is_alone(&[]) {
        return;
    }
    let mut world = World::hosted(1, one_game("sumo", 10), &[Line::wifi(0.1, 0.0)]);
    world.run(12.0);
    let before = beanfeast::platform::heap::tally();
    world.run(5.0);
    assert_eq!((beanfeast::platform::heap::tally().ours - before.ours, world.client(1).phase()), (0, Phase::Play));
}
