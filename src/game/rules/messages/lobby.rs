//! Getting into a room: what a machine asks for, and what it is told.

use crate::game::rules::base::MAX_PLAYERS;
use crate::game::rules::base::wire::{Malformed, Parsed, Reader, Wire, Writer};
use crate::game::rules::records::profiles::Profile;
use crate::game::rules::show::{Look, Rules, Statistics};
use crate::wire;
use std::cmp::Reverse;
use std::net::SocketAddr;

pub const DEFAULT_PORT: u16 = 7326;
/// In bytes.
pub const LONGEST_PASSWORD: usize = 64;
pub const LONGEST_CODE: usize = 12;

/// A room code as it is compared, if it can be one.
pub fn tidy_code(typed: &str) -> Option<String> {
    let code = typed.trim().to_ascii_uppercase();
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let is_code = (1..=LONGEST_CODE).contains(&code.len()) && code.chars().all(is_allowed);
    is_code.then_some(code)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// The host's room, or on a server, Quick play.
    Any,
    /// If `make`, a private room of this code is made when there is none.
    Code {
        code: String,
        make: bool,
    },
    New {
        public: bool,
    },
    /// The room that this machine was in, wherever it now is.
    Return {
        room: u64,
        standing: HostRank,
    },
    Leaderboard,
}
wire!(enum Intent { Any, Code { code, make }, New { public }, Return { room, standing }, Leaderboard });

/// How good a claim a machine has to be its party's host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HostRank {
    /// Of its copy of the show.
    pub progress: u32,
    /// It has a room, and the show there is going on.
    pub is_running: bool,
    /// 0 for the first host, and then in the order that guests came.
    pub rank: usize,
    pub machine: u64,
}
wire!(struct HostRank { progress, is_running, rank, machine });

impl HostRank {
    pub fn is_above(self, other: Self) -> bool {
        let order = |claim: Self| (claim.progress, claim.is_running, Reverse(claim.rank), claim.machine);
        order(self) > order(other)
    }
}

/// Where another machine of the party can be called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub machine: u64,
    pub address: SocketAddr,
    /// Its own idea of its port, which differs from the address's behind a router.
    pub own_port: u16,
}

impl Contact {
    pub fn of(from: SocketAddr, request: &Request) -> Self {
        Self { machine: request.machine, address: from, own_port: request.port as u16 }
    }

    /// Where it was seen, and where its router may forward its own port.
    pub fn addresses(self) -> impl Iterator<Item = SocketAddr> {
        let forwarded = SocketAddr::new(self.address.ip(), self.own_port);
        let second = if forwarded == self.address { None } else { Some(forwarded) };
        std::iter::once(self.address).chain(second)
    }
}

impl Wire for Contact {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.machine);
        wire.put(&self.address.to_string());
        wire.bits(self.own_port.into(), u16::BITS);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        Ok(Self {
            machine: wire.take()?,
            address: wire.take::<String>()?.parse().map_err(|_| Malformed)?,
            own_port: wire.bits(u16::BITS)? as u16,
        })
    }
}

/// How a room that has to be made is set up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub rules: Rules,
    pub seed: Option<u64>,
    pub wait_for: Option<usize>,
}
wire!(struct Plan { rules, seed, wait_for });

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub intent: Intent,
    pub password: String,
    pub people: usize,
    /// Random, and the same for as long as the program runs.
    pub machine: u64,
    /// Where this machine would listen if it had to take over as host.
    pub port: usize,
    pub plan: Plan,
}
wire!(struct Request { intent, password, people < MAX_PLAYERS + 1, machine, port < 65_536, plan });

#[derive(Clone, Debug, PartialEq)]
pub struct Admission {
    /// Known only to those who have been let in.
    pub room: u64,
    /// Only a server's rooms have one.
    pub code: Option<String>,
    /// The host's.
    pub machine: u64,
}
wire!(struct Admission { room, code, machine });

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Admitted { admission: Admission },
    Leaderboard { best: Vec<Record> },
    WrongPassword,
    Full,
    NoSuchRoom,
    NotAServer,
}
wire!(enum Verdict { Admitted { admission }, Leaderboard { best }, WrongPassword, Full, NoSuchRoom, NotAServer });

/// A line of a server's leaderboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: String,
    pub look: Look,
    pub points: u64,
    pub party_wins: u64,
    pub statistics: Statistics,
}
wire!(struct Record { name, look, points, party_wins, statistics });

impl Record {
    pub fn of(profile: &Profile) -> Self {
        Self {
            name: profile.name.clone(),
            look: profile.look,
            points: profile.points,
            party_wins: profile.party_wins,
            statistics: profile.statistics.clone(),
        }
    }
}

/// What a host tells the local network. Every version must be able to read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Advert {
    /// A hash of the room's id.
    pub room: u64,
    pub port: usize,
    pub leader: String,
    pub people: usize,
    pub locked: bool,
}
wire!(struct Advert { room, port < 65_536, leader, people, locked });
