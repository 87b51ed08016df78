//! Asking one or several machines to be let in.

use super::protocol::version;
use crate::game::rules::base::wire::{decode, encode};
use crate::game::rules::messages::lobby::{Admission, Request, Verdict};
use crate::net::{Dialer, Link, Progress};
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use std::net::SocketAddr;
use std::time::Duration;

/// In one tick, so that a flood cannot stall the game.
pub const MOST_DATAGRAMS: usize = 1024;

pub enum Answer {
    Admitted(Box<Link>, Admission),
    Declined(Verdict),
    OtherVersion(String),
}

/// The same request to several addresses at once.
#[derive(Default)]
pub struct Call(Vec<Dialer>);

impl Call {
    pub fn new(addresses: impl IntoIterator<Item = SocketAddr>, request: &Request) -> Self {
        let dial = |address| Dialer::new(address, &version(), encode(request));
        Self(addresses.into_iter().map(dial).collect())
    }

    /// For a socket that is used for nothing else.
    pub fn poll(&mut self, socket: &mut dyn Socket, clock: Duration) -> Option<Answer> {
        let mut buffer = [0; LARGEST_DATAGRAM];
        for _ in 0..MOST_DATAGRAMS {
            let Some((length, from)) = socket.receive(&mut buffer) else { break };
            if let Some((_, answer)) = self.hear(from, &buffer[..length], clock) {
                return Some(answer);
            }
        }
        self.send(socket, clock);
        None
    }

    pub fn send(&mut self, socket: &mut dyn Socket, clock: Duration) {
        for dialer in &mut self.0 {
            dialer.send(socket, clock);
        }
    }

    /// Returns an answer, with the address that was called to get it.
    pub fn hear(&mut self, from: SocketAddr, datagram: &[u8], clock: Duration) -> Option<(SocketAddr, Answer)> {
        let dialer = match &mut self.0[..] {
            // A host with several addresses may answer from another than the one that was called.
            [only] => only,
            several => several.iter_mut().find(|dialer| dialer.address == from)?,
        };
        let answer = match dialer.receive(datagram, clock)? {
            Progress::OtherVersion(version) => Answer::OtherVersion(version),
            Progress::Declined(reply) => Answer::Declined(decode(&reply).ok()?),
            Progress::Admitted(link, reply) => match decode(&reply).ok()? {
                Verdict::Admitted { admission } => Answer::Admitted(link, admission),
                _ => return None,
            },
        };
        Some((dialer.address, answer))
    }
}
