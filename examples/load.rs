//! A bounded load on a server on this machine: `load PORT ROOMS MACHINES SECONDS`.
//!
//! Every machine is a whole client with one person on autopilot and a socket of its own.

use beanfeast::app::online::Node;
use beanfeast::app::pacing::{LONGEST_GAP, Metronome};
use beanfeast::app::party::Party;
use beanfeast::game::rules::messages::lobby::{Connection, Intent, NetCommand};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::show::{Difficulty, Look, Phase, Rules};
use beanfeast::minigames::catalogue;
use beanfeast::platform::clock::Clock;

/// Machines that start calling in a tick. The server lets only so many from one address knock at once.
const RAMP: usize = 2;

fn main() -> Result<(), String> {
    let numbers: Result<Vec<usize>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[port, rooms, machines, seconds]) = numbers.as_deref() else {
        return Err("usage: load PORT ROOMS MACHINES SECONDS".into());
    };
    let clock = Clock::start();
    let mut metronome = Metronome::default();
    let mut nodes = Vec::<Node>::new();
    while clock.elapsed().as_secs() < seconds as u64 {
        metronome.advance_to(clock.elapsed(), 1.0, LONGEST_GAP);
        while let Some(now) = metronome.beat() {
            for index in nodes.len()..(nodes.len() + RAMP).min(rooms * machines) {
                let mut party =
                    Party::new(&catalogue().games, 0, Rules { cpus: 0, rounds: 100, ..Rules::default() }, &[0]);
                party.client_mut().autopilot = Some(Difficulty::Normal);
                party.client_mut().sit(0, &Profile::new(index as u64, format!("Load {index}"), Look::default()));
                let mut node = Node::real(party);
                node.plan.wait_for = Some(machines);
                let intent = Intent::Code { code: format!("LOAD{}", index / machines), make: true };
                node.execute(
                    NetCommand::Call { address: format!("127.0.0.1:{port}"), intent, password: String::new() },
                    now,
                )?;
                nodes.push(node);
            }
            nodes.iter_mut().try_for_each(|node| node.tick(now))?;
        }
        clock.sleep_until(metronome.next_beat());
    }
    let joined = |node: &&mut Node| matches!(node.net_status.connection, Connection::Joined { .. });
    let playing = nodes
        .iter_mut()
        .filter(joined)
        .map(|node| node.party().client().phase())
        .filter(|&phase| phase != Phase::Menu)
        .count();
    println!("{playing} of {} machines are in a show", rooms * machines);
    nodes.iter_mut().try_for_each(|node| node.execute(NetCommand::GoOffline, clock.elapsed()))
}
