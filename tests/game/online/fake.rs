//! A seeded network with a fake clock, and machines on it.

use beanfeast::app::local::LocalPlay;
use beanfeast::app::online::{Node, Server};
use beanfeast::app::pacing::{LONGEST_GAP, Metronome, TICK};
use beanfeast::game::present::connection::{Connection, NetCommand};
use beanfeast::game::present::text::Notice;
use beanfeast::game::rules::base::Rng;
use beanfeast::game::rules::client::Client;
use beanfeast::game::rules::messages::ToRoom;
use beanfeast::game::rules::messages::lobby::{DEFAULT_PORT, Intent};
use beanfeast::game::rules::records::profiles::Profile;
use beanfeast::game::rules::round::Games;
use beanfeast::game::rules::show::{Difficulty, Look, Phase, Rules};
use beanfeast::minigames::catalogue;
use beanfeast::platform::heap::by_library;
use beanfeast::platform::socket::{Lookup, NetInterface, Network, Socket};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

/// Bytes of IP and UDP in a datagram.
pub const HEADERS: usize = 28;
const EVERYONE: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 255);

/// One machine's connection, each way. Times are seconds.
#[derive(Clone, Default)]
pub struct Line {
    pub delay: f32,
    pub jitter: f32,
    pub loss: f32,
    pub duplicates: f32,
    pub blackout: Range<f32>,
    /// How much faster its clock runs.
    pub drift: f32,
}

impl Line {
    pub fn wifi(round_trip: f32, loss: f32) -> Self {
        Self { delay: round_trip / 2.0, jitter: round_trip / 10.0, loss, duplicates: loss / 2.0, ..Self::default() }
    }
}

#[derive(Clone)]
pub struct Datagram {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrival {
    at: Duration,
    /// Of sending, for those that arrive together.
    order: u64,
}

type Queue = BTreeMap<Arrival, Datagram>;

#[derive(Default)]
pub struct Wires {
    pub now: Duration,
    pub lines: BTreeMap<IpAddr, Line>,
    /// Bytes toward each machine, with IP and UDP headers.
    pub downloaded: BTreeMap<IpAddr, usize>,
    /// Every datagram, while it is some.
    pub tap: Option<Vec<Datagram>>,
    pub queues: BTreeMap<SocketAddr, Queue>,
    /// These reach each other and nobody else.
    pub island: Vec<IpAddr>,
    /// For look-ups of `slow.example`, which the test answers or leaves.
    pub name_server: Vec<mpsc::Sender<io::Result<Vec<SocketAddr>>>>,
    rng: Rng,
    sent: u64,
}

impl Wires {
    pub fn carry(&mut self, from: SocketAddr, to: SocketAddr, datagram: &[u8]) {
        *self.downloaded.entry(to.ip()).or_default() += datagram.len() + HEADERS;
        if let Some(tap) = &mut self.tap {
            tap.push(Datagram { from, to, bytes: datagram.into() });
        }
        if self.island.contains(&from.ip()) != self.island.contains(&to.ip()) {
            return;
        }
        let lines = [from, to].map(|end| self.lines.get(&end.ip()).cloned().unwrap_or_default());
        let seconds = self.now.as_secs_f32();
        for (listener, queue) in &mut self.queues {
            let hears = *listener == to || (to.ip() == EVERYONE && listener.port() == to.port());
            if !hears {
                continue;
            }
            let copies = if lines.iter().any(|line| self.rng.chance(line.duplicates)) { 2 } else { 1 };
            for _ in 0..copies {
                let is_lost = lines.iter().any(|line| self.rng.chance(line.loss) || line.blackout.contains(&seconds));
                if is_lost {
                    continue;
                }
                let delay: f32 = lines.iter().map(|line| line.delay + self.rng.spread(line.jitter)).sum();
                self.sent += 1;
                let arrival = Arrival { at: self.now + Duration::from_secs_f32(delay), order: self.sent };
                queue.insert(arrival, Datagram { from, to, bytes: datagram.into() });
            }
        }
    }
}

#[derive(Clone)]
pub struct Plug(pub Rc<RefCell<Wires>>, pub Ipv4Addr);

struct FakeSocket {
    wires: Rc<RefCell<Wires>>,
    address: SocketAddr,
}

impl Network for Plug {
    fn open(&self, _: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>> {
        let queues = &mut self.0.borrow_mut().queues;
        let ports = if port == 0 { 50_000..=60_000 } else { port..=port };
        let free = ports.map(|port| SocketAddr::from((self.1, port))).find(|address| !queues.contains_key(address));
        let address = free.ok_or(io::ErrorKind::AddrInUse)?;
        queues.insert(address, Queue::new());
        Ok(Box::new(FakeSocket { wires: self.0.clone(), address }))
    }

    fn look_up(&self, address: &str, port: u16) -> Lookup {
        let (sender, lookup) = mpsc::channel();
        if address == "slow.example" {
            self.0.borrow_mut().name_server.push(sender);
        } else {
            let found = address.parse().or_else(|_| format!("{address}:{port}").parse());
            sender.send(found.map(|found| vec![found]).map_err(|_| io::ErrorKind::NotFound.into())).unwrap();
        }
        lookup
    }

    fn interfaces(&self) -> Vec<NetInterface> {
        vec![NetInterface { name: "wlan0".into(), address: self.1, broadcast: EVERYONE }]
    }
}

impl Socket for FakeSocket {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        by_library(|| self.wires.borrow_mut().carry(self.address, to, datagram));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let wires = &mut *self.wires.borrow_mut();
        let next = wires.queues.get_mut(&self.address)?.first_entry()?;
        if next.key().at > wires.now {
            return None;
        }
        let Datagram { from, bytes, .. } = next.remove();
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&bytes[..length]);
        Some((length, from))
    }

    fn port(&self) -> u16 {
        self.address.port()
    }
}

impl Drop for FakeSocket {
    fn drop(&mut self) {
        self.wires.borrow_mut().queues.remove(&self.address);
    }
}

pub struct Machine {
    pub node: Node,
    /// What its player would have been told.
    pub trouble: Option<Notice>,
    /// Its first player's lifetime record, kept as a couch keeps it, and their seat in the last show.
    pub record: Profile,
    pub show_seat: Option<usize>,
    metronome: Metronome,
    born: Duration,
}

pub const HOST: &str = "10.0.0.1";
pub const SERVER: &str = "10.0.0.200";

pub fn ip(machine: usize) -> Ipv4Addr {
    Ipv4Addr::new(10, 0, 0, machine as u8 + 1)
}

pub struct World {
    pub wires: Rc<RefCell<Wires>>,
    /// None once killed.
    pub machines: Vec<Option<Machine>>,
    pub server: Option<Server>,
    pub rules: Rules,
    /// Of the next machine to boot.
    pub games: Games,
    seed: u64,
    steps: u32,
}

impl World {
    pub fn new(seed: u64, rules: Rules) -> Self {
        let wires = Rc::new(RefCell::new(Wires { rng: Rng::new(seed), ..Wires::default() }));
        Self { wires, machines: Vec::new(), server: None, rules, games: catalogue().games, seed, steps: 0 }
    }

    /// A host on a perfect line, and a guest on each of these, seated in that order with the show about to start.
    pub fn hosted(seed: u64, rules: Rules, guests: &[Line]) -> Self {
        let mut world = Self::new(seed, rules);
        world.host("");
        world.node(0).room().unwrap().starts_with = Some(1 + guests.len());
        for line in guests {
            let guest = world.join(line.clone(), 1, HOST, Intent::Any, "");
            world.run_until(10.0, |world| world.client(guest).seat(0) == Some(guest));
        }
        world
    }

    pub fn serve(&mut self) {
        let socket = Plug(self.wires.clone(), SERVER.parse().unwrap()).open(None, DEFAULT_PORT).unwrap();
        self.server = Some(Server::new(&catalogue().games, socket, Default::default()));
    }

    /// Starts a machine with people on autopilot. The same machine always has the same profiles.
    pub fn boot(&mut self, machine: usize, people: usize) {
        let mut local = LocalPlay::new(&self.games, self.seed, self.rules.clone());
        local.client_mut().autopilot = Some(Difficulty::Hard);
        for player in 0..people {
            local.client_mut().sit(
                player,
                &Profile::new((machine * 4 + player) as u64, format!("M{machine}P{player}"), Look::default()),
            );
        }
        let record = Profile::new(machine as u64 * 4, format!("M{machine}P0"), Look::default());
        let mut node = Node::new(local, Box::new(Plug(self.wires.clone(), ip(machine))));
        node.plan.seed = Some(self.seed);
        self.machines.resize_with(self.machines.len().max(machine + 1), || None);
        self.machines[machine] = Some(Machine {
            node,
            trouble: None,
            record,
            show_seat: None,
            metronome: Metronome::default(),
            born: self.wires.borrow().now,
        });
    }

    pub fn command(&mut self, machine: usize, command: NetCommand) {
        let clock = self.clock(machine);
        let machine = self.machines[machine].as_mut().unwrap();
        machine.trouble = machine.node.execute(command, clock).err();
    }

    pub fn host(&mut self, password: &str) {
        self.boot(0, 1);
        self.command(0, NetCommand::Host { port: DEFAULT_PORT, password: password.into() });
    }

    pub fn join(&mut self, line: Line, people: usize, address: &str, intent: Intent, password: &str) -> usize {
        let machine = self.machines.len();
        self.wires.borrow_mut().lines.insert(ip(machine).into(), line);
        self.boot(machine, people);
        self.command(machine, NetCommand::Call { address: address.into(), intent, password: password.into() });
        machine
    }

    /// Waits for a call to end, and returns what went wrong.
    pub fn outcome(&mut self, machine: usize) -> Option<String> {
        self.run_until(10.0, |world| world.node(machine).net_status.connection != Connection::Calling);
        self.run(0.5);
        self.machines[machine].as_mut().unwrap().trouble.take().map(|trouble| trouble.to_string())
    }

    pub fn node(&mut self, machine: usize) -> &mut Node {
        &mut self.machines[machine].as_mut().unwrap().node
    }

    pub fn client(&mut self, machine: usize) -> &mut Client {
        &mut self.node(machine).machine.client
    }

    pub fn cut_off(&mut self, address: Ipv4Addr, seconds: f32) {
        let now = self.now();
        self.wires.borrow_mut().lines.entry(address.into()).or_default().blackout = now..now + seconds;
    }

    /// Has one machine ask for a seat's player to be removed.
    pub fn remove(&mut self, by: usize, seat: usize) {
        let member = &self.client(by).show().members[seat];
        let message = ToRoom::Remove { peer: member.driver.peer().unwrap(), seal: member.seal };
        self.client(by).outbox.send(&message);
    }

    pub fn living(&self) -> Vec<usize> {
        (0..self.machines.len()).filter(|&machine| self.machines[machine].is_some()).collect()
    }

    pub fn now(&self) -> f32 {
        self.wires.borrow().now.as_secs_f32()
    }

    fn clock(&self, machine: usize) -> Duration {
        let wires = self.wires.borrow();
        let drift = wires.lines.get(&ip(machine).into()).map_or(0.0, |line| line.drift);
        (wires.now - self.machines[machine].as_ref().unwrap().born).mul_f64(1.0 + f64::from(drift))
    }

    /// A quarter of a tick, so that machines tick out of step as real ones do.
    pub fn step(&mut self) {
        self.wires.borrow_mut().now += TICK / 4;
        self.steps += 1;
        if let Some(server) = &mut self.server {
            let now = self.wires.borrow().now;
            if self.steps.is_multiple_of(4) { server.tick(now) } else { _ = server.relay(now) }
        }
        for index in 0..self.machines.len() {
            if self.machines[index].is_none() {
                continue;
            }
            let clock = self.clock(index);
            let Machine { node, trouble, record, show_seat, metronome, .. } = self.machines[index].as_mut().unwrap();
            metronome.advance_to(clock, node.pace(), LONGEST_GAP);
            while let Some(moment) = metronome.beat() {
                if let Err(notice) = node.tick(moment) {
                    *trouble = Some(notice);
                }
                let client = &node.machine.client;
                for earnings in client.earnings_due(0) {
                    record.count(earnings);
                }
                if client.phase() != Phase::Menu {
                    *show_seat = client.seat(0).or(*show_seat);
                }
            }
        }
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds * 240.0) as u32 {
            self.step();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, patience: f32, mut done: impl FnMut(&mut Self) -> bool) {
        let deadline = self.now() + patience;
        while !done(self) {
            assert!(self.now() < deadline, "still waiting after {patience} s");
            self.step();
        }
    }

    #[track_caller]
    pub fn play_out(&mut self, patience: f32) {
        self.run_until(patience, |world| {
            world.living().into_iter().all(|machine| world.client(machine).show().is_decided())
        });
    }

    /// Each seat's name and points, as a machine has them.
    pub fn totals(&mut self, machine: usize) -> Vec<(String, u32)> {
        self.client(machine).show().members.iter().map(|member| (member.name.clone(), member.points)).collect()
    }
}
