//! What the interface has heard of the network, and what it asks of it.

use crate::game::present::connection::{Connection, Nearby, NetCommand, NetStatus};
use crate::game::present::text::Text;
use crate::game::rules::messages::lobby::Intent;
use crate::text;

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

    /// The first three addresses that a friend might type to reach this host.
    fn addresses(&self) -> [Option<&String>; 3] {
        let Connection::Hosting(addresses) = &self.connection else { return [None; 3] };
        let mut others = addresses.iter().skip(1).filter(|address| !address.starts_with("127."));
        [addresses.first(), others.next(), others.next()]
    }

    /// What a friend needs to know to come too, as one sentence.
    pub(super) fn whereabouts(&self) -> Option<Text<'_>> {
        match self.addresses() {
            [Some(first), Some(second), Some(third)] => {
                Some(text!("Hosting at {first}, {second}, {third}", first = first, second = second, third = third))
            }
            [Some(first), Some(second), None] => {
                Some(text!("Hosting at {first}, {second}", first = first, second = second))
            }
            _ => self.first_whereabouts(),
        }
    }

    /// The same, with a line for each address.
    pub(super) fn whereabouts_lines(&self) -> impl Iterator<Item = Text<'_>> {
        let [_, second, third] = self.addresses();
        [self.first_whereabouts(), second.map(Text::verbatim), third.map(Text::verbatim)].into_iter().flatten()
    }

    fn first_whereabouts(&self) -> Option<Text<'_>> {
        match &self.connection {
            Connection::Hosting(addresses) => Some(text!("Hosting at {address}", address = addresses.first()?)),
            Connection::Joined { code: Some(code) } => Some(text!("Room {code}", code = code)),
            _ => None,
        }
    }
}
