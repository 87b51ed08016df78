//! One admitted peer: a stream of bytes that must arrive, and beside it bytes that need not.
//!
//! Every datagram is one of laminar's reliable, unordered packets, so acknowledgements flow both ways all the time and
//! laminar resends whatever is lost. It takes a second to, so each piece of the stream also rides in the next few
//! datagrams. Pieces carry their offset, which puts them in order and makes repeats harmless.
#![allow(clippy::disallowed_types)]

use super::packet::inner;
use super::seal::Seal;
use crate::platform::heap::by_library;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use laminar::{Config, Connection, ConnectionMessenger, Packet, SocketEvent, VirtualConnection};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// Longer than the blackouts of bad Wi-Fi, and short enough to find a new host within ten seconds.
pub const TIMEOUT: Duration = Duration::from_secs(4);
const ECHOES: usize = 3;
/// Under the size at which laminar would fragment.
const PAYLOAD: usize = 1000;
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
    post: Post,
    /// Laminar wants instants, and only ever subtracts them.
    epoch: Instant,

    /// The stream from `starts[0]` on; `starts` are where the last few datagrams' fresh bytes began.
    outgoing: Vec<u8>,
    starts: [u64; ECHOES],
    sent: u64,
    received: u64,
    early: BTreeMap<u64, Vec<u8>>,

    heard_at: Duration,
    allowance: f32,
    parting: Option<Parting>,
}

/// What laminar hands back.
struct Post {
    config: Config,
    header: [u8; CONSTANT_HEADER],
    /// Packets end to end, each after its length.
    to_send: Vec<u8>,
    arrived: Vec<Packet>,
}

impl ConnectionMessenger<SocketEvent> for Post {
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
        let mut post = Post { config, header: [0; CONSTANT_HEADER], to_send: vec![], arrived: vec![] };
        let epoch = Instant::now();
        let mut laminar = VirtualConnection::create_connection(&mut post, seal.address, epoch + now);
        // An empty first packet shows what the constant header is.
        laminar.process_event(&mut post, Packet::reliable_unordered(seal.address, vec![0; 2]), epoch + now);
        Self {
            sure: Vec::with_capacity(PAYLOAD),
            fleeting: Vec::with_capacity(4 * PAYLOAD),
            seal,
            laminar,
            post,
            epoch,
            outgoing: Vec::with_capacity(PAYLOAD),
            starts: [0; ECHOES],
            sent: 0,
            received: 0,
            early: BTreeMap::new(),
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
        let swamped = self.outgoing.len() > LONGEST_BACKLOG || self.laminar.packets_in_flight() > MOST_UNACKNOWLEDGED;
        let flooded = self.allowance < 0.0 || self.early.len() > MOST_EARLY_PIECES;
        self.parting
            .or((swamped || flooded).then_some(Parting::Overload))
            .or((self.silence(now) > TIMEOUT).then_some(Parting::Silence))
    }

    /// Sends one datagram, and any that laminar has found lost. Call it 30 times a second even with nothing to say.
    pub fn send(&mut self, socket: &mut dyn Socket, sure: &[u8], fleeting: &[u8], now: Duration) {
        self.outgoing.extend_from_slice(sure);
        let fleeting = if fleeting.len() <= PAYLOAD * 3 / 4 { fleeting } else { &[] };
        let base = self.starts[0];
        let room = (PAYLOAD - PIECE_HEADER - fleeting.len()) as u64;
        let end = (base + self.outgoing.len() as u64).min(self.sent + room);
        let start = base.max(end.saturating_sub(room));
        let piece = &self.outgoing[(start - base) as usize..(end - base) as usize];
        let offset = &(start as u32).to_le_bytes()[..if piece.is_empty() { 0 } else { 4 }];
        // Laminar must own what it sends.
        let payload = by_library(|| [&(piece.len() as u16).to_le_bytes(), offset, piece, fleeting].concat());
        self.starts.rotate_left(1);
        self.starts[ECHOES - 1] = std::mem::replace(&mut self.sent, end);
        self.outgoing.drain(..(self.starts[0] - base) as usize);

        by_library(|| {
            self.laminar.update(&mut self.post, self.epoch + now);
            self.laminar.process_event(
                &mut self.post,
                Packet::reliable_unordered(self.seal.address, payload),
                self.epoch + now,
            );
        });
        let mut rest = &self.post.to_send[..];
        while let Some((&length, after)) = rest.split_first_chunk() {
            let packet;
            (packet, rest) = after.split_at(u16::from_le_bytes(length).into());
            self.seal.send(socket, inner::DATA, packet);
        }
        self.post.to_send.clear();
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
        let (kind, body) = self.seal.open(datagram, &mut plain)?;
        self.allowance = (self.allowance + self.silence(now).as_secs_f32() * DATAGRAM_RATE).min(DATAGRAM_BURST) - 1.0;
        self.heard_at = now;
        match kind {
            _ if self.parting(now).is_some() => self.parting = self.parting(now),
            inner::GOODBYE => self.parting = Some(Parting::Goodbye),
            inner::EXPELLED => self.parting = Some(Parting::Expelled),
            inner::LOOSE => self.fleeting.extend_from_slice(body),
            inner::DATA => {
                let mut packet = [0; CONSTANT_HEADER + LARGEST_DATAGRAM];
                let packet = &mut packet[..CONSTANT_HEADER + body.len()];
                packet[..CONSTANT_HEADER].copy_from_slice(&self.post.header);
                packet[CONSTANT_HEADER..].copy_from_slice(body);
                by_library(|| self.laminar.process_packet(&mut self.post, packet, self.epoch + now));
                while let Some(packet) = self.post.arrived.pop() {
                    self.unpack(packet.payload());
                }
            }
            _ => {}
        }
        Some(kind)
    }

    fn unpack(&mut self, payload: &[u8]) -> Option<()> {
        let (&length, mut rest) = payload.split_first_chunk()?;
        if length != [0; 2] {
            let (&offset, after) = rest.split_first_chunk()?;
            let piece;
            (piece, rest) = after.split_at_checked(u16::from_le_bytes(length).into())?;
            let ahead = u32::from_le_bytes(offset).wrapping_sub(self.received as u32) as i32;
            let start = self.received.checked_add_signed(ahead.into())?;
            if ahead <= 0 {
                self.append(start, piece);
            } else if self.early.get(&start).is_none_or(|known| known.len() < piece.len()) {
                self.early.insert(start, piece.to_vec());
            }
            while let Some(next) = self.early.first_entry().filter(|next| *next.key() <= self.received) {
                let (start, piece) = next.remove_entry();
                self.append(start, &piece);
            }
        }
        self.fleeting.extend_from_slice(rest);
        Some(())
    }

    fn append(&mut self, start: u64, piece: &[u8]) {
        let fresh = piece.get((self.received - start) as usize..).unwrap_or_default();
        self.sure.extend_from_slice(fresh);
        self.received += fresh.len() as u64;
    }
}
