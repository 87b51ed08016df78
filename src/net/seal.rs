//! Encrypts datagrams, and opens each at most once.

use super::packet::outer;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use snow::StatelessTransportState;
use std::net::SocketAddr;

/// The kind, and the low sixteen bits of the count.
const HEADER: usize = 3;

/// What a sealed datagram held.
pub struct Opened<'a> {
    pub kind: u8,
    pub body: &'a [u8],
}

pub struct Seal {
    pub address: SocketAddr,
    keys: StatelessTransportState,
    sent: u64,
    /// One past the highest count opened, and a bit for each below that, newest lowest.
    opened: u64,
    window: u128,
}

impl Seal {
    pub fn new(address: SocketAddr, keys: StatelessTransportState) -> Self {
        Self { address, keys, sent: 0, opened: 0, window: u128::MAX }
    }

    pub fn send(&mut self, socket: &mut dyn Socket, kind: u8, body: &[u8]) {
        let mut plain = [0; LARGEST_DATAGRAM];
        plain[0] = kind;
        plain[1..=body.len()].copy_from_slice(body);
        let mut datagram = [0; LARGEST_DATAGRAM];
        datagram[0] = outer::SEALED;
        datagram[1..HEADER].copy_from_slice(&(self.sent as u16).to_le_bytes());
        let length = self.keys.write_message(self.sent, &plain[..=body.len()], &mut datagram[HEADER..]);
        socket.send(self.address, &datagram[..HEADER + length.expect("every message fits a datagram")]);
        self.sent += 1;
    }

    /// None if it is forged, repeated or too old to tell.
    pub fn open<'a>(&mut self, datagram: &[u8], plain: &'a mut [u8]) -> Option<Opened<'a>> {
        let (&[outer::SEALED, low, high], sealed) = datagram.split_first_chunk()? else { return None };
        let ahead = u16::from_le_bytes([low, high]).wrapping_sub(self.opened as u16) as i16;
        let count = self.opened.checked_add_signed(ahead.into())?;
        let bit = if ahead < 0 {
            let behind_newest = -(ahead + 1) as u32;
            1u128.checked_shl(behind_newest).filter(|bit| self.window & bit == 0)?
        } else {
            1
        };
        let length = self.keys.read_message(count, sealed, plain).ok()?;
        if ahead >= 0 {
            self.window = self.window.checked_shl(ahead as u32 + 1).unwrap_or(0);
            self.opened = count + 1;
        }
        self.window |= bit;
        let (&kind, body) = plain[..length].split_first()?;
        Some(Opened { kind, body })
    }

    /// The share of the last 128 datagrams that never came.
    pub fn loss(&self) -> f32 {
        self.window.count_zeros() as f32 / u128::BITS as f32
    }
}
