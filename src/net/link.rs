//! One admitted peer: a stream of bytes that must arrive, and beside it bytes that need not.
//!
//! Every datagram is one of laminar's reliable, unordered packets, so acknowledgements flow both ways all the time and
//! laminar resends whatever is lost. It takes a second to, so each piece of the stream also rides in the next few
//! datagrams. Pieces carry their offset, which puts them in order and makes repeats harmless.
#![allow(clippy::disallowed_types)]

use super::packet::inner;
use super::seal::{Opened, Seal};
use super::stream::{Incoming, Outgoing};
use crate::platform::heap::by_library;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use laminar::{Config, Connection, ConnectionMessenger, Packet, SocketEvent, VirtualConnection};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// Longer than the blackouts of bad Wi-Fi, and short enough to find a new host within ten seconds.
pub const TIMEOUT: Duration = Duration::from_secs(4);
/// Under the size at which laminar would fragment.
const PAYLOAD: usize = 1000;
/// More than this is left out, so that the stream always has room.
const MOST_FLEETING: usize = PAYLOAD * 3 / 4;
/// A piece's length, then its offset unless it is empty.
const PIECE_HEADER: usize = 2 + 4;
/// Laminar's own header is the same on every packet, so it is left off the wire and put back on arrival. That also
/// makes it impossible to send us fragments or open other streams.
const CONSTANT_HEADER: usize = 5;

/// A peer that goes past any of these is cut off.
const LONGEST_BACKLOG: usize = 1 << 20;
const MOST_EARLY_PIECES: usize = 512;
const MOST_UNACKNOWLEDGED: u16 = 2048;
/// Datagrams a second, and in a burst, such as the resends after a blackout.
const DATAGRAM_RATE: f32 = 240.0;
const DATAGRAM_BURST: f32 = 1200.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parting {
    Silence,
    Goodbye,
    Expelled,
    /// It went past a limit.
    Overload,
}

pub struct Link {
    /// What has arrived, for the caller to take.
    pub sure: Vec<u8>,
    pub fleeting: Vec<u8>,
    seal: Seal,
    laminar: VirtualConnection,
    output: LaminarOutput,
    /// Laminar wants instants, and only ever subtracts them.
    epoch: Instant,

    outgoing: Outgoing,
    incoming: Incoming,

    heard_at: Duration,
    /// How many more datagrams it may send now.
    allowance: f32,
    parting: Option<Parting>,
}

/// What laminar hands back.
struct LaminarOutput {
    config: Config,
    header: [u8; CONSTANT_HEADER],
    /// Packets end to end, each after its length.
    to_send: Vec<u8>,
    arrived: Vec<Packet>,
}

impl ConnectionMessenger<SocketEvent> for LaminarOutput {
    fn config(&self) -> &Config {
        &self.config
    }

    fn send_event(&mut self, _: &SocketAddr, event: SocketEvent) {
        if let SocketEvent::Packet(packet) = event {
            self.arrived.push(packet);
        }
    }

    fn send_packet(&mut self, _: &SocketAddr, packet: &[u8]) {
        self.header.copy_from_slice(&packet[..CONSTANT_HEADER]);
        self.to_send.extend(((packet.len() - CONSTANT_HEADER) as u16).to_le_bytes());
        self.to_send.extend_from_slice(&packet[CONSTANT_HEADER..]);
    }
}

impl Link {
    pub(super) fn new(seal: Seal, now: Duration) -> Self {
        let config = Config { fragment_reassembly_buffer_size: 1, ..Config::default() };
        let mut output = LaminarOutput { config, header: [0; CONSTANT_HEADER], to_send: vec![], arrived: vec![] };
        let epoch = Instant::now();
        let mut laminar = VirtualConnection::create_connection(&mut output, seal.address, epoch + now);
        // An empty first packet shows what the constant header is.
        laminar.process_event(&mut output, Packet::reliable_unordered(seal.address, vec![0; 2]), epoch + now);
        Self {
            sure: Vec::with_capacity(PAYLOAD),
            fleeting: Vec::with_capacity(4 * PAYLOAD),
            seal,
            laminar,
            output,
            epoch,
            outgoing: Outgoing::with_capacity(PAYLOAD),
            incoming: Incoming::default(),
            heard_at: now,
            allowance: DATAGRAM_BURST,
            parting: None,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.seal.address
    }

    pub fn loss(&self) -> f32 {
        self.seal.loss()
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    /// Why it is over, if it is.
    pub fn parting(&self, now: Duration) -> Option<Parting> {
        if self.parting.is_some() {
            return self.parting;
        }
        let swamped =
            self.outgoing.backlog() > LONGEST_BACKLOG || self.laminar.packets_in_flight() > MOST_UNACKNOWLEDGED;
        let flooded = self.allowance < 0.0 || self.incoming.early_pieces() > MOST_EARLY_PIECES;
        if swamped || flooded {
            Some(Parting::Overload)
        } else if self.silence(now) > TIMEOUT {
            Some(Parting::Silence)
        } else {
            None
        }
    }

    /// Sends one datagram, and any that laminar has found lost. Call it 30 times a second even with nothing to say.
    pub fn send(&mut self, socket: &mut dyn Socket, sure: &[u8], fleeting: &[u8], now: Duration) {
        self.outgoing.push(sure);
        let fleeting = if fleeting.len() <= MOST_FLEETING { fleeting } else { &[] };
        let room = PAYLOAD - PIECE_HEADER - fleeting.len();
        // Laminar must own what it sends.
        let payload = self.outgoing.send_piece(room, |offset, piece| by_library(|| pack(offset, piece, fleeting)));
        by_library(|| {
            self.laminar.update(&mut self.output, self.epoch + now);
            let packet = Packet::reliable_unordered(self.seal.address, payload);
            self.laminar.process_event(&mut self.output, packet, self.epoch + now);
        });
        self.flush(socket);
    }

    /// Seals and sends all that laminar has handed back.
    fn flush(&mut self, socket: &mut dyn Socket) {
        let mut rest = &self.output.to_send[..];
        while let Some((&length, after)) = rest.split_first_chunk() {
            let (packet, later) = after.split_at(u16::from_le_bytes(length).into());
            self.seal.send(socket, inner::DATA, packet);
            rest = later;
        }
        self.output.to_send.clear();
    }

    /// Sends bytes that are worthless late. They arrive among the fleeting ones.
    pub fn send_once(&mut self, socket: &mut dyn Socket, bytes: &[u8]) {
        if (1..=PAYLOAD).contains(&bytes.len()) {
            self.seal.send(socket, inner::LOOSE, bytes);
        }
    }

    /// A goodbye or an expulsion is told at once, which saves the other end waiting. After anything else it is left to
    /// find the silence, and so to call back.
    pub fn hang_up(mut self, socket: &mut dyn Socket, why: Parting) {
        const REPEATS: usize = 4;
        let kind = match why {
            Parting::Goodbye => inner::GOODBYE,
            Parting::Expelled => inner::EXPELLED,
            Parting::Silence | Parting::Overload => return,
        };
        for _ in 0..REPEATS {
            self.seal.send(socket, kind, &[]);
        }
    }

    pub(super) fn seal(&mut self) -> &mut Seal {
        &mut self.seal
    }

    /// Returns the datagram's kind, if it was really this peer's.
    pub fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<u8> {
        let mut plain = [0; LARGEST_DATAGRAM];
        let Opened { kind, body } = self.seal.open(datagram, &mut plain)?;
        let earned = self.silence(now).as_secs_f32() * DATAGRAM_RATE;
        self.allowance = (self.allowance + earned).min(DATAGRAM_BURST) - 1.0;
        self.heard_at = now;
        self.parting = self.parting(now);
        if self.parting.is_some() {
            return Some(kind);
        }
        match kind {
            inner::GOODBYE => self.parting = Some(Parting::Goodbye),
            inner::EXPELLED => self.parting = Some(Parting::Expelled),
            inner::LOOSE => self.fleeting.extend_from_slice(body),
            inner::DATA => self.receive_data(body, now),
            _ => {}
        }
        Some(kind)
    }

    fn receive_data(&mut self, body: &[u8], now: Duration) {
        let mut packet = [0; CONSTANT_HEADER + LARGEST_DATAGRAM];
        let packet = &mut packet[..CONSTANT_HEADER + body.len()];
        packet[..CONSTANT_HEADER].copy_from_slice(&self.output.header);
        packet[CONSTANT_HEADER..].copy_from_slice(body);
        by_library(|| self.laminar.process_packet(&mut self.output, packet, self.epoch + now));
        while let Some(packet) = self.output.arrived.pop() {
            self.unpack(packet.payload());
        }
    }

    /// Undoes [`pack`]. It gives up on a payload that makes no sense.
    fn unpack(&mut self, payload: &[u8]) -> Option<()> {
        let (&length, rest) = payload.split_first_chunk()?;
        let length = usize::from(u16::from_le_bytes(length));
        if length == 0 {
            self.fleeting.extend_from_slice(rest);
            return Some(());
        }
        let (&offset, rest) = rest.split_first_chunk()?;
        let (piece, fleeting) = rest.split_at_checked(length)?;
        self.incoming.receive(u32::from_le_bytes(offset), piece, &mut self.sure)?;
        self.fleeting.extend_from_slice(fleeting);
        Some(())
    }
}

/// A piece of the stream after its header, and then the fleeting bytes.
fn pack(offset: u32, piece: &[u8], fleeting: &[u8]) -> Vec<u8> {
    let length = (piece.len() as u16).to_le_bytes();
    let offset: &[u8] = if piece.is_empty() { &[] } else { &offset.to_le_bytes() };
    [&length, offset, piece, fleeting].concat()
}
