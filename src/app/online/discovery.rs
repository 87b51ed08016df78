//! Finding games on the local network: a browser asks on every interface, and hosts answer.

use super::protocol::{compare_version, version};
use crate::game::present::connection::Nearby;
use crate::game::rules::base::wire::{Reader, Writer};
use crate::game::rules::messages::lobby::{Advert, DEFAULT_PORT};
use crate::game::rules::show::tidy_name;
use crate::platform::socket::{LARGEST_DATAGRAM, Network, Socket};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::time::Duration;

/// Several, so that one machine can host several games.
const PORTS: RangeInclusive<u16> = DEFAULT_PORT + 1..=DEFAULT_PORT + 4;
const QUESTION: &[u8] = b"Beanfeast?";
const ANSWER: &[u8] = b"Beanfeast!";
/// A question is padded to more than any answer, since its sender is unverified.
const QUESTION_SIZE: usize = 96;
const QUESTION_INTERVAL: Duration = Duration::from_secs(1);
/// A game is listed for this long after its last answer.
const MEMORY: Duration = Duration::from_millis(3500);
const MOST_GAMES: usize = 16;
const MOST_DATAGRAMS: usize = 32;

fn read_datagrams(socket: &mut dyn Socket, mut hear: impl FnMut(&mut dyn Socket, &[u8], SocketAddr)) {
    let mut buffer = [0; LARGEST_DATAGRAM];
    for _ in 0..MOST_DATAGRAMS {
        let Some((length, from)) = socket.receive(&mut buffer) else { break };
        hear(socket, &buffer[..length], from);
    }
}

pub struct Beacon(Box<dyn Socket>);

impl Beacon {
    pub fn open(network: &dyn Network) -> Option<Self> {
        let socket = PORTS.into_iter().find_map(|port| network.open(Some(Ipv4Addr::UNSPECIFIED.into()), port).ok())?;
        Some(Self(socket))
    }

    pub fn answer(&mut self, advert: impl Fn() -> Advert) {
        read_datagrams(&mut *self.0, |socket, question, from| {
            if question.len() == QUESTION_SIZE && question.starts_with(QUESTION) {
                let mut answer = Vec::new();
                let mut wire = Writer::new(&mut answer);
                wire.put(&advert());
                wire.put(&version());
                socket.send(from, &[ANSWER, &answer].concat());
            }
        });
    }
}

struct Listed {
    game: Nearby,
    heard_at: Duration,
}

pub struct Browser {
    socket: Box<dyn Socket>,
    next_question: Duration,
    found: Vec<Listed>,
}

impl Browser {
    pub fn open(network: &dyn Network) -> std::io::Result<Self> {
        Ok(Self {
            socket: network.open(Some(Ipv4Addr::UNSPECIFIED.into()), 0)?,
            next_question: Duration::ZERO,
            found: Vec::new(),
        })
    }

    pub fn poll(&mut self, network: &dyn Network, clock: Duration) -> Vec<Nearby> {
        if clock >= self.next_question {
            self.next_question = clock + QUESTION_INTERVAL;
            let mut question = QUESTION.to_vec();
            question.resize(QUESTION_SIZE, 0);
            for interface in network.interfaces() {
                for port in PORTS {
                    self.socket.send((interface.broadcast, port).into(), &question);
                }
            }
        }
        read_datagrams(&mut *self.socket, |_, answer, from| {
            let Some(game) = read_answer(answer, from) else { return };
            let known = self.found.iter().position(|known| known.game.advert.room == game.advert.room);
            let listed = Listed { game, heard_at: clock };
            match known {
                // A host on several networks answers on each, and is listed once.
                Some(known) if self.found[known].game.address == listed.game.address => self.found[known] = listed,
                None if self.found.len() < MOST_GAMES => self.found.push(listed),
                _ => {}
            }
        });
        self.found.retain(|listed| clock < listed.heard_at + MEMORY);
        self.found.iter().map(|listed| listed.game.clone()).collect()
    }
}

fn read_answer(answer: &[u8], from: SocketAddr) -> Option<Nearby> {
    let mut wire = Reader::new(answer.strip_prefix(ANSWER)?);
    let advert: Advert = wire.take().ok()?;
    // A host that gives no version is older than any that does.
    let version: String = wire.take().unwrap_or_default();
    Some(Nearby {
        address: SocketAddr::new(from.ip(), advert.port as u16).to_string(),
        advert: Advert { leader: tidy_name(&advert.leader), ..advert },
        age: compare_version(&version),
    })
}
