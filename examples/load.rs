//! A bounded load on a server on this machine: `load PORT ROOMS MACHINES SECONDS`.
//!
//! Every machine is a whole client with one person on autopilot and a socket of its own.

use beanfeast::app::local::LocalPlay;
use beanfeast::app::online::Node;
use beanfeast::app::pacing::{LONGEST_GAP, Metronome};
use beanfeast::game::present::connection::{Connection, NetCommand};
use beanfeast::game::rules::messages::lobby::Intent;
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::show::{Difficulty, Look, Phase, Rules};
use beanfeast::minigames::catalogue;
use beanfeast::platform::clock::Clock;

/// The server lets only so many from one address knock at once.
const NEW_CALLS_A_TICK: usize = 2;
/// Enough that no show ends during a run.
const ROUNDS: u32 = 100;
const REAL_TIME_PACE: f32 = 1.0;

fn main() -> Result<(), String> {
    let numbers: Result<Vec<usize>, _> = std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[port, rooms, machines_per_room, seconds]) = numbers.as_deref() else {
        return Err("usage: load PORT ROOMS MACHINES SECONDS".into());
    };
    let machines = rooms * machines_per_room;
    let clock = Clock::start();
    let mut metronome = Metronome::default();
    let mut nodes = Vec::<Node>::new();
    while clock.elapsed().as_secs() < seconds as u64 {
        metronome.advance_to(clock.elapsed(), REAL_TIME_PACE, LONGEST_GAP);
        while let Some(now) = metronome.beat() {
            let started = nodes.len();
            for index in started..(started + NEW_CALLS_A_TICK).min(machines) {
                let mut node = machine_on_autopilot(index);
                node.plan.wait_for = Some(machines_per_room);
                let call = call_to_room(port, index / machines_per_room);
                node.execute(call, now).map_err(|trouble| trouble.to_string())?;
                nodes.push(node);
            }
            for node in &mut nodes {
                node.tick(now).map_err(|trouble| trouble.to_string())?;
            }
        }
        clock.sleep_until(metronome.next_beat());
    }
    let playing = nodes.iter().filter(|node| is_in_a_show(node)).count();
    println!("{playing} of {machines} machines are in a show");
    for node in &mut nodes {
        node.execute(NetCommand::GoOffline, clock.elapsed()).map_err(|trouble| trouble.to_string())?;
    }
    Ok(())
}

/// The first machine to call makes the room.
fn call_to_room(port: usize, room: usize) -> NetCommand {
    let intent = Intent::Code { code: format!("LOAD{room}"), make: true };
    NetCommand::Call { address: format!("127.0.0.1:{port}"), intent, password: String::new() }
}

fn machine_on_autopilot(index: usize) -> Node {
    let mut local = LocalPlay::new(&catalogue().games, 0, Rules { cpus: Some(0), rounds: ROUNDS, ..Rules::default() });
    local.client_mut().autopilot = Some(Difficulty::Normal);
    local.client_mut().sit(0, &Profile::new(index as u64, format!("Load {index}"), Look::default()));
    Node::real(local)
}

fn is_in_a_show(node: &Node) -> bool {
    matches!(node.net_status.connection, Connection::Joined { .. }) && node.machine.client.phase() != Phase::Menu
}
