//! A machine whose room is elsewhere.

use super::call::MOST_DATAGRAMS;
use super::protocol::SEND_INTERVAL;
use super::search::MOST_CONTACTS;
use crate::app::local::Machine;
use crate::game::rules::base::Tick;
use crate::game::rules::messages::lobby::Contact;
use crate::game::rules::messages::{ClockSync, Mailbox, ToClient, ToRoom};
use crate::game::rules::show::FULL_BARS;
use crate::net::Link;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use std::time::Duration;

/// A connection shows one bar, and one more for each of these that it is within.
const BAR_LIMITS: [BarLimit; FULL_BARS - 1] = [
    BarLimit { round_trip: Duration::from_millis(90), loss: 0.09 },
    BarLimit { round_trip: Duration::from_millis(180), loss: 0.2 },
    BarLimit { round_trip: Duration::from_millis(320), loss: 0.35 },
];
/// Bars are the worst of this long, since each change is sent to everyone.
const BAR_MEMORY: Duration = Duration::from_secs(15);

struct BarLimit {
    round_trip: Duration,
    loss: f32,
}

pub struct Guest {
    pub socket: Box<dyn Socket>,
    pub link: Box<Link>,
    pub host: Contact,
    /// The rest of the party, and this machine's place in line to host it. A server names nobody.
    pub others: Vec<Contact>,
    pub rank: usize,
    pub sync: ClockSync,
    /// How fast ticks should come, against this machine's own clock.
    pub pace: f32,
    inbox: Mailbox<ToClient>,
    welcomed: bool,
    sent_at: Tick,
    worst_bars: usize,
    worst_bars_at: Duration,
}

impl Guest {
    pub fn new(socket: Box<dyn Socket>, link: Box<Link>, host_machine: u64, others: Vec<Contact>) -> Self {
        Self {
            host: Contact { machine: host_machine, address: link.address(), own_port: link.address().port() },
            socket,
            link,
            others,
            rank: MOST_CONTACTS,
            sync: ClockSync::default(),
            pace: 1.0,
            inbox: Mailbox::default(),
            welcomed: false,
            sent_at: 0,
            worst_bars: FULL_BARS,
            worst_bars_at: Duration::ZERO,
        }
    }

    pub fn tick(&mut self, machine: &mut Machine, clock: Duration) {
        self.receive(clock);
        let last_tick = self.read_own_mail(clock).unwrap_or(machine.client.now());
        let (now, pace) = self.sync.steer(last_tick + 1, clock);
        self.pace = pace;
        machine.client.receive(&self.inbox);
        machine.client.tick(now, &machine.inputs);
        self.send(&mut machine.client.outbox, now, clock);
    }

    fn receive(&mut self, clock: Duration) {
        let mut buffer = [0; LARGEST_DATAGRAM];
        for _ in 0..MOST_DATAGRAMS {
            let Some((length, _)) = self.socket.receive(&mut buffer) else { break };
            self.link.receive(&buffer[..length], clock);
        }
        self.inbox.collect(&mut self.link.sure, &mut self.link.fleeting);
    }

    /// Acts on the messages that are about the link. Returns the room's tick, if one of them is a welcome.
    fn read_own_mail(&mut self, clock: Duration) -> Option<Tick> {
        let mut welcomed_at = None;
        for (message, _) in self.inbox.read() {
            match message {
                ToClient::Welcome { now, .. } => {
                    welcomed_at = Some(now);
                    self.welcomed = true;
                    self.sent_at = 0;
                }
                ToClient::Pong { stamp, now } => self.sync.pong(stamp, now, clock),
                ToClient::Contacts { rank, others } => {
                    self.rank = rank;
                    self.others = others;
                }
                _ => {}
            }
        }
        welcomed_at
    }

    fn send(&mut self, outbox: &mut Mailbox<ToRoom>, now: Tick, clock: Duration) {
        if !self.welcomed {
            // Whatever it has to say is about another room.
            outbox.clear();
        }
        self.link.send_once(&mut *self.socket, &outbox.once);
        outbox.once.clear();
        if outbox.pressing || now - self.sent_at >= SEND_INTERVAL {
            if let Some(stamp) = self.sync.ping(clock) {
                outbox.send(&ToRoom::Ping { stamp, bars: self.bars(clock) });
            }
            self.link.send(&mut *self.socket, &outbox.sure, &outbox.fleeting, clock);
            outbox.clear();
            self.sent_at = now;
        }
    }

    fn bars(&mut self, clock: Duration) -> usize {
        let round_trip = self.sync.round_trip().unwrap_or_default();
        let loss = self.link.loss();
        let bars = 1 + BAR_LIMITS.iter().filter(|limit| round_trip < limit.round_trip && loss < limit.loss).count();
        if bars <= self.worst_bars || clock > self.worst_bars_at + BAR_MEMORY {
            self.worst_bars = bars;
            self.worst_bars_at = clock;
        }
        self.worst_bars
    }
}
