//! The calling side of the handshake: hello, knock, request. Each step is repeated until it is answered.

use super::link::Link;
use super::packet::{COOKIE, HELLO_SIZE, NONCE, inner, noise, outer};
use super::seal::{Opened, Seal};
use crate::platform::clock::fresh_seed;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use snow::HandshakeState;
use std::net::SocketAddr;
use std::time::Duration;

const REPEAT: Duration = Duration::from_millis(100);

pub enum Progress {
    OtherVersion(String),
    /// With the listener's reply.
    Admitted(Box<Link>, Vec<u8>),
    Declined(Vec<u8>),
}

enum Step {
    Hello([u8; NONCE]),
    Knock { handshake: Box<HandshakeState>, datagram: Vec<u8> },
    Request(Box<Seal>),
    Done,
}

pub struct Dialer {
    pub address: SocketAddr,
    version: String,
    request: Vec<u8>,
    step: Step,
    due: Duration,
}

impl Dialer {
    pub fn new(address: SocketAddr, version: &str, request: Vec<u8>) -> Self {
        Self {
            address,
            version: version.into(),
            request,
            step: Step::Hello(fresh_seed().to_le_bytes()),
            due: Duration::ZERO,
        }
    }

    pub fn send(&mut self, socket: &mut dyn Socket, now: Duration) {
        if now < self.due {
            return;
        }
        self.due = now + REPEAT;
        match &mut self.step {
            Step::Hello(nonce) => {
                let mut hello = [&[outer::HELLO], &nonce[..], self.version.as_bytes()].concat();
                hello.resize(HELLO_SIZE, 0);
                socket.send(self.address, &hello);
            }
            Step::Knock { datagram, .. } => socket.send(self.address, datagram),
            Step::Request(seal) => seal.send(socket, inner::REQUEST, &self.request),
            Step::Done => {}
        }
    }

    pub fn receive(&mut self, datagram: &[u8], now: Duration) -> Option<Progress> {
        let (&kind, body) = datagram.split_first()?;
        let mut buffer = [0; LARGEST_DATAGRAM];
        match (&mut self.step, kind) {
            (Step::Hello(nonce), outer::OTHER_VERSION) => {
                return Some(Progress::OtherVersion(String::from_utf8_lossy(body.strip_prefix(nonce)?).into()));
            }
            (Step::Hello(nonce), outer::COOKIE) => {
                let cookie = body.strip_prefix(nonce).filter(|cookie| cookie.len() == COOKIE)?;
                let mut handshake = noise(&self.version).build_initiator().ok()?;
                let length = handshake.write_message(&[], &mut buffer).ok()?;
                let datagram = [&[outer::KNOCK], cookie, &buffer[..length]].concat();
                self.step = Step::Knock { handshake: Box::new(handshake), datagram };
            }
            (Step::Knock { handshake, .. }, outer::ANSWER) => {
                handshake.read_message(body, &mut buffer).ok()?;
                let Step::Knock { handshake, .. } = self.take_step() else { return None };
                let keys = handshake.into_stateless_transport_mode().ok()?;
                self.step = Step::Request(Box::new(Seal::new(self.address, keys)));
            }
            (Step::Request(seal), outer::SEALED) => {
                let Opened { kind, body: reply } = seal.open(datagram, &mut buffer)?;
                if kind != inner::ADMITTED && kind != inner::DECLINED {
                    return None;
                }
                let Step::Request(seal) = self.take_step() else { return None };
                return Some(match kind {
                    inner::ADMITTED => Progress::Admitted(Box::new(Link::new(*seal, now)), reply.into()),
                    _ => Progress::Declined(reply.into()),
                });
            }
            _ => return None,
        }
        // The next step need not wait.
        self.due = now;
        None
    }

    /// Ends the present step, so that its keys can be moved on.
    fn take_step(&mut self) -> Step {
        std::mem::replace(&mut self.step, Step::Done)
    }
}
