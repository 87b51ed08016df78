//! A machine whose room is elsewhere.

use super::SEND_INTERVAL;
use super::call::MOST_DATAGRAMS;
use super::search::MOST_CONTACTS;
use crate::app::party::Party;
use crate::game::rules::base::Tick;
use crate::game::rules::messages::lobby::Contact;
use crate::game::rules::messages::{ClockSync, Mailbox, ToClient, ToRoom};
use crate::game::rules::show::FULL_BARS;
use crate::net::Link;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use std::time::Duration;

/// The round trip and the loss at which the connection drops each bar.
const BAR_LIMITS: [(u64, f32); FULL_BARS - 1] = [(90, 0.09), (180, 0.2), (320, 0.35)];
/// Bars are the worst of this long, since each change is sent to everyone.
const BAR_MEMORY: Duration = Duration::from_secs(15);

pub struct Guest {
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
    bars: (usize, Duration),
}

impl Guest {
    pub fn new(link: Box<Link>, host_machine: u64, others: Vec<Contact>) -> Self {
        Self {
            host: Contact { machine: host_machine, address: link.address(), own_port: link.address().port() },
            link,
            others,
            rank: MOST_CONTACTS,
            sync: ClockSync::default(),
            pace: 1.0,
            inbox: Mailbox::default(),
            welcomed: false,
            sent_at: 0,
            bars: (FULL_BARS, Duration::ZERO),
        }
    }

    /// Runs the party's first machine. Its own room lies idle.
    pub fn tick(&mut self, party: &mut Party, socket: &mut dyn Socket, clock: Duration) {
        let mut buffer = [0; LARGEST_DATAGRAM];
        for _ in 0..MOST_DATAGRAMS {
            let Some((length, _)) = socket.receive(&mut buffer) else { break };
            self.link.receive(&buffer[..length], clock);
        }
        self.inbox.collect(&mut self.link.sure, &mut self.link.fleeting);
        for (message, _) in self.inbox.read() {
            match message {
                ToClient::Welcome { now, .. } => (party.now, self.sent_at, self.welcomed) = (now, 0, true),
                ToClient::Pong { stamp, now } => self.sync.pong(stamp, now, clock),
                ToClient::Contacts { rank, others } => {
                    self.rank = rank;
                    self.others = others;
                }
                _ => {}
            }
        }
        (party.now, self.pace) = self.sync.steer(party.now + 1, clock);
        let machine = &mut party.machines[0];
        machine.client.receive(&self.inbox);
        machine.client.tick(party.now, &machine.inputs);

        let outbox = &mut machine.client.outbox;
        if !self.welcomed {
            // Whatever it has to say is about another room.
            outbox.clear();
        }
        self.link.send_once(socket, &outbox.once);
        outbox.once.clear();
        if outbox.pressing || party.now - self.sent_at >= SEND_INTERVAL {
            if let Some(stamp) = self.sync.ping(clock) {
                outbox.send(&ToRoom::Ping { stamp, bars: self.bars(clock) });
            }
            self.link.send(socket, &outbox.sure, &outbox.fleeting, clock);
            outbox.clear();
            self.sent_at = party.now;
        }
    }

    fn bars(&mut self, clock: Duration) -> usize {
        let round_trip = self.sync.round_trip().unwrap_or_default();
        let loss = self.link.loss();
        let bars = 1 + BAR_LIMITS
            .iter()
            .filter(|&&(slow, lossy)| round_trip < Duration::from_millis(slow) && loss < lossy)
            .count();
        if bars <= self.bars.0 || clock > self.bars.1 + BAR_MEMORY {
            self.bars = (bars, clock);
        }
        self.bars.0
    }
}
