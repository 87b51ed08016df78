//! Getting in, being kept out, and the dedicated server.

use super::fake::*;
use beanfeast::app::online::version;
use beanfeast::game::present::connection::{Connection, Nearby, NetCommand};
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::messages::lobby::{Advert, DEFAULT_PORT, Intent};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::show::{Phase, Rules};

use beanfeast::net::Listener;
use beanfeast::platform::socket::Network;
use std::net::SocketAddr;

#[test]
fn no_socket_opens_until_a_player_asks() {
    let mut world = World::new(1, Rules::default());
    world.boot(0, 1);
    world.run(2.0);
    assert!(world.wires.borrow().queues.is_empty());
    world.command(0, NetCommand::Host { port: 7, password: String::new() });
    assert!(!world.wires.borrow().queues.is_empty());
    world.command(0, NetCommand::GoOffline);
    assert!(world.wires.borrow().queues.is_empty());
}

#[test]
fn each_way_of_failing_to_get_in_has_a_plain_message() {
    let mut world = World::new(1, Rules::default());
    world.host("sesame");
    let try_to_join = |world: &mut World, address: &str, intent, password: &str, people| {
        let guest = world.join(Line::default(), people, address, intent, password);
        world.outcome(guest).unwrap_or_default()
    };
    assert!(try_to_join(&mut world, HOST, Intent::Any, "", 1).contains("needs a password"));
    assert!(try_to_join(&mut world, HOST, Intent::Any, "sesamE", 1).contains("wrong password"));
    assert!(try_to_join(&mut world, HOST, Intent::Leaderboard, "", 1).contains("not a server"));
    assert!(try_to_join(&mut world, "10.0.0.99", Intent::Any, "", 1).contains("Nobody answered at 10.0.0.99"));
    for _ in 0..7 {
        assert_eq!(try_to_join(&mut world, HOST, Intent::Any, "sesame", 4), "");
    }
    assert!(try_to_join(&mut world, HOST, Intent::Any, "sesame", 4).contains("full"));
    assert_eq!((try_to_join(&mut world, HOST, Intent::Any, "sesame", 3).as_str(), world.totals(0).len()), ("", 32));

    let squatter = Plug(world.wires.clone(), ip(1)).open(None, 9).unwrap();
    world.command(1, NetCommand::Host { port: 9, password: String::new() });
    assert!(world.outcome(1).unwrap().contains("Port 9 is in use"));
    let mut other = Listener::new(squatter, "9.9.9");
    let guest = world.join(Line::default(), 1, "10.0.0.2:9", Intent::Any, "");
    world.run(0.1);
    other.receive(Default::default(), |_, _| {});
    let message = world.outcome(guest).unwrap();
    assert!(message.contains("9.9.9") && message.contains(&version()), "{message}");
    assert!(message.starts_with("Update Beanfeast on this machine"), "{message}");

    let mut older = Listener::new(other.socket, "0.1.0 (protocol 1)");
    let guest = world.join(Line::default(), 1, "10.0.0.2:9", Intent::Any, "");
    world.run(0.1);
    older.receive(Default::default(), |_, _| {});
    assert!(world.outcome(guest).unwrap().starts_with("Update Beanfeast on 10.0.0.2:9"));
}

#[test]
fn a_browser_lists_a_host_once_and_forgets_it_when_it_goes() {
    let mut world = World::new(1, Rules::default());
    world.host("x");
    world.boot(1, 1);
    world.command(1, NetCommand::Browse(true));
    world.run(3.0);
    let [Nearby { address, advert, age }] = world.node(1).net_status.nearby.clone().try_into().unwrap();
    assert_eq!(
        (address.as_str(), advert.leader.as_str(), advert.people, advert.locked),
        ("10.0.0.1:7326", "M0P0", 1, true)
    );
    assert!(age.is_eq());
    world.command(0, NetCommand::GoOffline);
    world.run(4.0);
    assert!(world.node(1).net_status.nearby.is_empty());
}

/// A whole join and a little play, as the wire saw it.
fn eavesdrop() -> (World, Vec<Datagram>) {
    let mut world = World::new(1, Rules::default());
    world.wires.borrow_mut().tap = Some(Vec::new());
    world.host("open sesame");
    world.node(0).room().unwrap().starts_with = Some(2);
    world.join(Line::default(), 1, HOST, Intent::Any, "open sesame");
    world.command(1, NetCommand::Browse(true));
    world.run(10.0);
    let tap = world.wires.borrow_mut().tap.take().unwrap();
    (world, tap)
}

#[test]
fn neither_the_password_nor_a_guest_s_name_travels_in_the_clear() {
    let (_, tap) = eavesdrop();
    // The wire is packed by the bit, so look at every shift.
    let shifted = |bytes: &[u8], shift: u32| {
        bytes.windows(2).map(|pair| (u16::from_le_bytes([pair[0], pair[1]]) >> shift) as u8).collect::<Vec<_>>()
    };
    let seen = |secret: &[u8]| {
        tap.iter()
            .any(|sent| (0..8).any(|shift| shifted(&sent.bytes, shift).windows(secret.len()).any(|run| run == secret)))
    };
    assert!(seen(b"M0P0"), "the host's name is in its advert");
    assert!(!seen(b"sesame") && !seen(b"M1P0"));
}

#[test]
fn an_unverified_address_never_gets_back_more_than_it_sent() {
    let (mut world, tap) = eavesdrop();
    let stranger = SocketAddr::from((ip(50), 5));
    let mut answered = 0;
    for Datagram { to, bytes: datagram, .. } in tap.iter().filter(|sent| sent.from.ip() == ip(1)).take(30) {
        for length in [1, datagram.len() / 2, datagram.len()] {
            world.wires.borrow_mut().downloaded.clear();
            world.wires.borrow_mut().carry(stranger, *to, &datagram[..length]);
            world.run(0.05);
            let back = world.wires.borrow().downloaded.get(&stranger.ip()).copied().unwrap_or(0);
            assert!(back <= length + HEADERS);
            answered += usize::from(back > 0);
        }
    }
    assert_eq!(answered, 2, "only the hello and the browser's question");
}

#[test]
fn junk_and_replays_sent_to_the_port_mid_round_change_nothing() {
    let play = |with_junk: bool| {
        let mut world = World::hosted(1, crate::rig::one_game("tiles", 4), &[Line::default()]);
        world.wires.borrow_mut().tap = Some(Vec::new());
        let mut rng = Rng::new(1);
        for _ in 0..1200 {
            world.run(0.02);
            let wires = &mut *world.wires.borrow_mut();
            let tap = wires.tap.take().unwrap();
            let count = if with_junk && !tap.is_empty() { 5 } else { 0 };
            let replays: Vec<_> = (0..count).map(|_| tap[rng.below(tap.len())].clone()).collect();
            for Datagram { from, to, bytes } in replays {
                let mut forged = bytes.clone();
                let place = rng.below(bytes.len());
                forged[place] ^= 1 << rng.below(8);
                let noise: Vec<_> = (0..rng.below(1400))
                    .map(|index| if index == 0 { 0xb0 + rng.below(8) as u8 } else { rng.bits() as u8 })
                    .collect();
                for junk in [bytes, forged, noise] {
                    wires.carry(from, to, &junk);
                }
            }
            wires.tap = Some(tap);
        }
        [0, 1].map(|machine| world.client(machine).history.hash)
    };
    assert_eq!(play(true), play(false));
}

fn code_of(world: &mut World, machine: usize) -> String {
    assert_eq!(world.outcome(machine), None);
    let Connection::Joined { code: Some(code) } = world.node(machine).net_status.connection.clone() else {
        panic!("not in a room")
    };
    code
}

#[test]
fn a_server_keeps_rooms_apart_by_code_and_quick_play_finds_only_public_ones() {
    let mut world = World::new(1, Rules::default());
    world.serve();
    let enter = |world: &mut World, intent| {
        let machine = world.join(Line::wifi(0.05, 0.05), 1, SERVER, intent, "");
        code_of(world, machine)
    };
    let private = enter(&mut world, Intent::New { public: false });
    let quick = enter(&mut world, Intent::Any);
    assert_ne!(private, quick);
    assert_eq!(enter(&mut world, Intent::Any), quick);
    assert_eq!(enter(&mut world, Intent::Code { code: private.to_lowercase(), make: false }), private);
    assert_eq!(
        [0, 1, 2, 3].map(|machine| (world.totals(machine).len(), world.client(machine).leads())),
        [(2, true), (2, true), (2, false), (2, false)]
    );
    let lost = world.join(Line::default(), 1, SERVER, Intent::Code { code: "NOPE".into(), make: false }, "");
    assert!(world.outcome(lost).unwrap().contains("no room with that code"));
    for machine in 0..4 {
        world.command(machine, NetCommand::GoOffline);
    }
    world.run(1.0);
    assert_eq!(world.server.as_ref().unwrap().rooms(), 0);
}

#[test]
fn a_server_s_leaderboard_adds_up_what_it_judged_by_key_and_not_by_name() {
    let mut world = World::new(
        1,
        Rules { game: crate::rig::one_game("duckies", 0).game, rounds: 2, cpus: Some(1), ..Rules::default() },
    );
    world.serve();
    for machine in 0..2 {
        world.boot(machine, 0);
        world.client(machine).sit(0, &Profile::new(machine as u64, "Pip".into(), Default::default()));
        world.node(machine).plan.wait_for = Some(2);
        world.command(
            machine,
            NetCommand::Call {
                address: SERVER.into(),
                intent: Intent::Code { code: "ab".into(), make: true },
                password: String::new(),
            },
        );
        code_of(&mut world, machine);
    }
    world.play_out(200.0);
    let asker = world.join(Line::default(), 1, &format!("{SERVER}:{DEFAULT_PORT}"), Intent::Leaderboard, "");
    assert_eq!(world.outcome(asker), None);
    let board = world.node(asker).net_status.leaderboard.take().unwrap();
    assert_eq!(board.len(), 2);
    for (seat, (name, points)) in world.totals(0).into_iter().enumerate().take(2) {
        let bugs: i32 = world.client(0).history.rounds.iter().map(|round| round.placings[seat].score).sum();
        let saved = board.iter().find(|record| record.name == name).unwrap();
        assert_eq!((saved.points, saved.statistics.get("bugs")), (points.into(), bugs as u64));
    }
}

#[test]
fn when_a_server_stops_each_couch_plays_on() {
    let mut world = World::new(1, Rules::default());
    world.serve();
    world.boot(0, 1);
    world.node(0).plan.wait_for = Some(1);
    world.command(0, NetCommand::Call { address: SERVER.into(), intent: Intent::Any, password: String::new() });
    world.run(12.0);
    world.server.take().unwrap().close();
    world.run(4.0);
    assert_eq!((world.client(0).phase(), &world.node(0).net_status.connection), (Phase::Card, &Connection::Offline));
}

#[test]
fn a_host_of_the_first_release_is_listed_as_older() {
    let mut world = World::new(1, Rules::default());
    world.boot(1, 1);
    world.command(1, NetCommand::Browse(true));
    let browser = *world.wires.borrow().queues.keys().next().unwrap();
    let advert = Advert { room: 5, port: 7326, leader: "Gran".into(), people: 1, locked: false };
    let answer = [&b"Beanfeast!"[..], &beanfeast::game::rules::base::wire::encode(&advert)].concat();
    world.wires.borrow_mut().carry((ip(0), 7327).into(), browser, &answer);
    world.run(0.1);
    assert!(world.node(1).net_status.nearby[0].age.is_lt());
}

#[test]
fn the_longest_advert_is_no_longer_than_its_question() {
    let mut world = World::new(1, Rules::default());
    world.boot(0, 0);
    world.client(0).sit(0, &Profile::new(0, "🫘".repeat(12), Default::default()));
    world.command(0, NetCommand::Host { port: u16::MAX, password: String::new() });
    world.boot(1, 1);
    world.wires.borrow_mut().tap = Some(Vec::new());
    world.command(1, NetCommand::Browse(true));
    world.run(2.0);
    let tap = world.wires.borrow_mut().tap.take().unwrap();
    let longest = |machine| tap.iter().filter(|sent| sent.from.ip() == ip(machine)).map(|sent| sent.bytes.len()).max();
    assert!((Some(70)..=longest(1)).contains(&longest(0)), "{:?}", longest(0));
}

#[test]
fn the_game_goes_on_while_a_name_is_looked_up() {
    let mut world = World::new(1, Rules::default());
    world.host("");
    let [answered, ignored] = [(); 2].map(|()| world.join(Line::default(), 1, "slow.example", Intent::Any, ""));
    world.run(5.0);
    assert!(world.client(answered).now() > 290 && world.node(answered).net_status.connection == Connection::Calling);
    world.wires.borrow().name_server[0].send(Ok(vec![(ip(0), DEFAULT_PORT).into()])).unwrap();
    assert_eq!(world.outcome(answered), None);
    assert!(world.outcome(ignored).unwrap().contains("name server did not answer"));
}
