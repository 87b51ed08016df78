//! What the interface has heard of the network, and what it asks of it.

use crate::game::present::connection::{Connection, Nearby, NetCommand, NetStatus};
use crate::game::rules::messages::lobby::Intent;

const ADDRESSES_SHOWN: usize = 3;

#[derive(Default)]
pub struct NetworkView {
    /// For the session to take and carry out.
    pub commands: Vec<NetCommand>,
    /// As last typed, for hosting and for joining. It is never saved.
    pub(super) password: String,
    pub(super) nearby: Vec<Nearby>,
    pub(super) round_trip_ms: u32,
    connection: Connection,
    is_browsing: bool,
}

impl NetworkView {
    /// Takes in the latest status, and says whether this machine has just come into a room.
    pub(super) fn follow(&mut self, status: &mut NetStatus) -> bool {
        self.round_trip_ms = status.round_trip_ms;
        std::mem::swap(&mut self.nearby, &mut status.nearby);
        if status.connection == self.connection {
            return false;
        }
        self.connection.clone_from(&status.connection);
        matches!(self.connection, Connection::Joined { .. } | Connection::Hosting(_))
    }

    pub(super) fn connection(&self) -> &Connection {
        &self.connection
    }

    pub fn is_online(&self) -> bool {
        !matches!(self.connection, Connection::Offline | Connection::Calling)
    }

    pub(super) fn is_cut_off(&self) -> bool {
        matches!(self.connection, Connection::CutOff { .. })
    }

    /// Starts or stops asking the local network for games.
    pub(super) fn browse(&mut self, wanted: bool) {
        if wanted != self.is_browsing {
            self.is_browsing = wanted;
            self.commands.push(NetCommand::Browse(wanted));
        }
    }

    pub(super) fn call(&mut self, address: &str, intent: Intent) {
        self.commands.push(NetCommand::Call { address: address.into(), intent, password: self.password.clone() });
    }

    /// What a friend needs to know to come too.
    pub(super) fn write_whereabouts(&self, text: &mut String, separator: &str) {
        match &self.connection {
            Connection::Hosting(addresses) => {
                let Some((first, others)) = addresses.split_first() else { return };
                text.extend(["Hosting at ", first]);
                let worth_typing = others.iter().filter(|address| !address.starts_with("127."));
                for address in worth_typing.take(ADDRESSES_SHOWN - 1) {
                    text.extend([separator, address]);
                }
            }
            Connection::Joined { code: Some(code) } => text.extend(["Room ", code]),
            _ => {}
        }
    }
}
