//! The answering side of the handshake, and the links that it has let in.
//!
//! A hello costs no memory, and gets back fewer bytes than it brought. Only a caller that returns the cookie, and so
//! really is at its address, gets a key exchange; only one whose request is then admitted gets a link.

use super::link::{Link, Parting};
use super::packet::{COOKIE, HELLO_SIZE, LONGEST_VERSION, NONCE, inner, noise, outer};
use super::seal::Seal;
use crate::platform::clock::fresh_seed;
use crate::platform::socket::{LARGEST_DATAGRAM, Socket};
use blake2::{Blake2s256, Digest};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

/// A cookie is good for one to two of these.
const COOKIE_SECONDS: u64 = 15;
const CALLER_PATIENCE: Duration = Duration::from_secs(5);
const MOST_CALLERS: usize = 256;
/// From one IP address, which a whole household shares. It also paces the guessing of passwords and room codes.
const MOST_CALLERS_AN_ADDRESS: usize = 32;
/// In one call of `receive`, so that a flood cannot stall the game.
const MOST_DATAGRAMS: usize = 4096;
const MOST_KEY_EXCHANGES: usize = 8;

/// The serial tells a peer that has come back on the same port from the one that it replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkId {
    pub address: SocketAddr,
    serial: u64,
}

struct Caller {
    since: Duration,
    knock: Vec<u8>,
    answer: Vec<u8>,
    seal: Seal,
    /// Whether its request has been passed on.
    asked: bool,
    refusal: Option<Vec<u8>>,
}

struct Admitted {
    serial: u64,
    link: Link,
    reply: Vec<u8>,
}

pub struct Listener {
    pub socket: Box<dyn Socket>,
    version: String,
    secret: [u64; 2],
    callers: BTreeMap<SocketAddr, Caller>,
    admitted: BTreeMap<SocketAddr, Admitted>,
    serial: u64,
    exchanges_left: usize,
}

impl Listener {
    pub fn new(socket: Box<dyn Socket>, version: &str) -> Self {
        assert!(version.len() <= LONGEST_VERSION, "a version must fit in a hello");
        Self {
            socket,
            version: version.into(),
            secret: [fresh_seed(), fresh_seed()],
            callers: BTreeMap::new(),
            admitted: BTreeMap::new(),
            serial: 0,
            exchanges_left: 0,
        }
    }

    pub fn links(&self) -> usize {
        self.admitted.len()
    }

    /// Reads what has arrived into the links, and returns new requests for [`Self::admit`] or [`Self::decline`].
    /// `overhear` is shown whatever no link takes, which may answer a call that was made from this socket.
    pub fn receive(
        &mut self,
        now: Duration,
        mut overhear: impl FnMut(SocketAddr, &[u8]),
    ) -> Vec<(SocketAddr, Vec<u8>)> {
        self.callers.retain(|_, caller| now.saturating_sub(caller.since) < CALLER_PATIENCE);
        self.exchanges_left = MOST_KEY_EXCHANGES;
        let mut requests = Vec::new();
        let mut buffer = [0; LARGEST_DATAGRAM];
        for _ in 0..MOST_DATAGRAMS {
            let Some((length, from)) = self.socket.receive(&mut buffer) else { break };
            match &buffer[..length] {
                [outer::HELLO, hello @ ..] if length == HELLO_SIZE => self.greet(from, hello, now),
                [outer::KNOCK, knock @ ..] => self.answer(from, knock, now),
                other => {
                    if self.deliver(from, other, now) {
                        continue;
                    }
                    overhear(from, other);
                    if let Some(request) = self.open_request(from, other) {
                        requests.push((from, request));
                    }
                }
            }
        }
        requests
    }

    pub fn admit(&mut self, address: SocketAddr, reply: Vec<u8>, now: Duration) -> Option<LinkId> {
        let mut seal = self.callers.remove(&address)?.seal;
        seal.send(&mut *self.socket, inner::ADMITTED, &reply);
        self.serial += 1;
        self.admitted.insert(address, Admitted { serial: self.serial, link: Link::new(seal, now), reply });
        Some(LinkId { address, serial: self.serial })
    }

    pub fn decline(&mut self, address: SocketAddr, reply: Vec<u8>) {
        if let Some(caller) = self.callers.get_mut(&address) {
            caller.seal.send(&mut *self.socket, inner::DECLINED, &reply);
            caller.refusal = Some(reply);
        }
    }

    pub fn link(&mut self, id: LinkId) -> Option<(&mut Link, &mut dyn Socket)> {
        let admitted = self.admitted.get_mut(&id.address).filter(|admitted| admitted.serial == id.serial)?;
        Some((&mut admitted.link, &mut *self.socket))
    }

    pub fn hang_up(&mut self, id: LinkId, why: Parting) {
        if self.link(id).is_some()
            && let Some(admitted) = self.admitted.remove(&id.address)
        {
            admitted.link.hang_up(&mut *self.socket, why);
        }
    }

    fn cookie(&self, address: SocketAddr, period: u64) -> [u8; COOKIE] {
        let digest = Blake2s256::digest(format!("{:?} {period} {address}", self.secret));
        std::array::from_fn(|index| digest[index])
    }

    fn greet(&mut self, from: SocketAddr, hello: &[u8], now: Duration) {
        let (nonce, version) = hello.split_at(NONCE);
        let version = version.split(|&byte| byte == 0).next().unwrap_or_default();
        let reply = if version == self.version.as_bytes() {
            [&[outer::COOKIE], nonce, &self.cookie(from, now.as_secs() / COOKIE_SECONDS)].concat()
        } else {
            [&[outer::OTHER_VERSION], nonce, self.version.as_bytes()].concat()
        };
        self.socket.send(from, &reply);
    }

    fn answer(&mut self, from: SocketAddr, knock: &[u8], now: Duration) {
        let Some((cookie, message)) = knock.split_first_chunk() else { return };
        if !self.is_fresh(cookie, from, now) {
            return;
        }
        let is_repeat = self.callers.get(&from).is_some_and(|caller| caller.knock == knock);
        if !is_repeat {
            if !self.has_room_for(from) || self.exchanges_left == 0 {
                return;
            }
            self.exchanges_left -= 1;
            let Some((seal, answer)) = self.exchange_keys(from, message) else { return };
            let caller = Caller { since: now, knock: knock.into(), answer, seal, asked: false, refusal: None };
            self.callers.insert(from, caller);
        }
        self.socket.send(from, &self.callers[&from].answer);
    }

    fn is_fresh(&self, cookie: &[u8; COOKIE], from: SocketAddr, now: Duration) -> bool {
        let period = now.as_secs() / COOKIE_SECONDS;
        self.cookie(from, period) == *cookie || self.cookie(from, period.wrapping_sub(1)) == *cookie
    }

    fn has_room_for(&self, from: SocketAddr) -> bool {
        let neighbours = self.callers.keys().filter(|other| other.ip() == from.ip()).count();
        // A caller that was refused keeps its place until it runs out, so that it cannot guess again at once.
        let refused = self.callers.get(&from).is_some_and(|caller| caller.refusal.is_some());
        !refused && self.callers.len() < MOST_CALLERS && neighbours < MOST_CALLERS_AN_ADDRESS
    }

    /// Takes Noise's first message, and returns the keys and the datagram that answers it.
    fn exchange_keys(&self, from: SocketAddr, message: &[u8]) -> Option<(Seal, Vec<u8>)> {
        let mut handshake = noise(&self.version).build_responder().ok()?;
        let mut buffer = [0; LARGEST_DATAGRAM];
        handshake.read_message(message, &mut buffer).ok()?;
        let length = handshake.write_message(&[], &mut buffer).ok()?;
        let seal = Seal::new(from, handshake.into_stateless_transport_mode().ok()?);
        let answer = [&[outer::ANSWER], &buffer[..length]].concat();
        Some((seal, answer))
    }

    /// Says whether the datagram was a link's.
    fn deliver(&mut self, from: SocketAddr, datagram: &[u8], now: Duration) -> bool {
        let Some(Admitted { link, reply, .. }) = self.admitted.get_mut(&from) else { return false };
        let kind = link.receive(datagram, now);
        // It is still asking, so the reply was lost.
        if kind == Some(inner::REQUEST) {
            link.seal().send(&mut *self.socket, inner::ADMITTED, reply);
        }
        kind.is_some()
    }

    /// Returns a request the first time that it is heard. A repeat means that the reply was lost.
    fn open_request(&mut self, from: SocketAddr, datagram: &[u8]) -> Option<Vec<u8>> {
        let caller = self.callers.get_mut(&from)?;
        let mut plain = [0; LARGEST_DATAGRAM];
        let request = caller.seal.open(datagram, &mut plain).filter(|opened| opened.kind == inner::REQUEST)?;
        if let Some(refusal) = &caller.refusal {
            caller.seal.send(&mut *self.socket, inner::DECLINED, refusal);
        }
        if caller.asked {
            return None;
        }
        caller.asked = true;
        Some(request.body.into())
    }
}
