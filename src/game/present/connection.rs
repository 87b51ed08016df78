//! What the menu sees of the network, and what it asks of it.

use super::text::Notice;
use crate::game::rules::messages::lobby::{Advert, Intent, Record};

/// A game on the local network.
#[derive(Clone, Debug, PartialEq)]
pub struct Nearby {
    pub address: String,
    pub advert: Advert,
    /// Its version, against this machine's.
    pub age: std::cmp::Ordering,
}

/// What the menu asks of the network. No socket is open until the first.
#[derive(Clone, Debug, PartialEq)]
pub enum NetCommand {
    Host {
        port: u16,
        password: String,
    },
    /// Starts or stops looking for games on the local network.
    Browse(bool),
    Call {
        address: String,
        intent: Intent,
        password: String,
    },
    /// Stops waiting for a party that this machine is cut off from, and goes on with its show.
    PlayAlone,
    GoOffline,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Connection {
    #[default]
    Offline,
    Calling,
    /// With the addresses that a guest can type.
    Hosting(Vec<String>),
    Joined {
        code: Option<String>,
    },
    /// The party is being looked for.
    CutOff {
        seconds_left: u64,
    },
}

/// What the menu sees of the network.
#[derive(Clone, Debug, Default)]
pub struct NetStatus {
    pub connection: Connection,
    pub round_trip_ms: u32,
    pub nearby: Vec<Nearby>,
    /// For the menu to take: a server's leaderboard, and what went wrong or changed.
    pub leaderboard: Option<Vec<Record>>,
    pub news: Option<Notice>,
}
