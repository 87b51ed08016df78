//! The pages for going online, and what the screen says about the connection.

use super::Couch;
use super::controller::Device;
use super::modal::{Field, Modal};
use super::pages::{self, List};
use super::typing::Typing;
use super::widgets::{Slot, Ui, bold};
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::net::lobby::{
    Connection, DEFAULT_PORT, Intent, LONGEST_CODE, LONGEST_PASSWORD, Nearby, NetCommand, NetStatus,
};
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};
use std::cmp::Ordering;

const LONGEST_ADDRESS: usize = 260;
/// Characters of an address that its row shows.
const ADDRESS_SHOWN: usize = 40;
const ADDRESSES_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Host,
    Password,
    Nearby(usize),
    Address,
    Join,
    NewRoom { public: bool },
    Code,
    Leaderboard,
}

impl Couch {
    pub fn hear_network(&mut self, net_status: &mut NetStatus) {
        if let Some(ranked) = net_status.leaderboard.take() {
            self.ranked = ranked;
            self.open(List::Leaderboard, self.leader_pad().device);
        }
        if net_status.connection != self.net_status.connection {
            if matches!(net_status.connection, Connection::Joined { .. } | Connection::Hosting(_)) {
                self.pages.clear();
            }
            self.net_status.connection.clone_from(&net_status.connection);
        }
        self.net_status.round_trip_ms = net_status.round_trip_ms;
        std::mem::swap(&mut self.net_status.nearby, &mut net_status.nearby);
    }

    pub fn is_online(&self) -> bool {
        !matches!(self.net_status.connection, Connection::Offline | Connection::Calling)
    }

    pub(super) fn is_cut_off(&self) -> bool {
        matches!(self.net_status.connection, Connection::CutOff { .. })
    }

    /// The local network is only asked while the Join page is open.
    pub(super) fn mind_browsing(&mut self) {
        let wanted = self.pages.iter().any(|page| page.list == List::Join);
        if std::mem::replace(&mut self.browsing, wanted) != wanted {
            self.net_commands.push(NetCommand::Browse(wanted));
        }
    }

    pub(super) fn online_items(&self, list: List, items: &mut Vec<pages::Item>) {
        use Item::*;
        if list == List::Online {
            return items.extend([
                pages::Item::Open(List::Join, "Join a game"),
                pages::Item::Online(Host),
                pages::Item::Online(Password),
            ]);
        }
        let server = [Join, Code, NewRoom { public: false }, NewRoom { public: true }, Leaderboard];
        let typed =
            [Address, Password].into_iter().chain(server.into_iter().filter(|_| !self.prefs.address.is_empty()));
        items.extend((0..self.net_status.nearby.len()).map(Nearby).chain(typed).map(pages::Item::Online));
    }

    pub(super) fn use_online(&mut self, item: Item, device: Device) {
        let mut ask = |field, prompt, text: &str, limit| {
            self.modal = Some(Modal::Typing(field, Typing::new(prompt, text, [limit; 2], device)))
        };
        match item {
            Item::Host => {
                self.net_commands.push(NetCommand::Host { port: DEFAULT_PORT, password: self.password.clone() })
            }
            Item::Password => ask(Field::Password, "Password, or nothing for none", &self.password, LONGEST_PASSWORD),
            Item::Address => {
                ask(Field::Address, "A host's or a server's address", &self.prefs.address, LONGEST_ADDRESS)
            }
            Item::Code => ask(Field::Code, "Room code", "", LONGEST_CODE),
            Item::Nearby(game)
                if self.net_status.nearby[game].advert.locked && self.net_status.nearby[game].age.is_eq() =>
            {
                ask(
                    Field::PasswordFor(self.net_status.nearby[game].advert.room),
                    "Password",
                    &self.password,
                    LONGEST_PASSWORD,
                )
            }
            Item::Nearby(game) => self.join_nearby(self.net_status.nearby[game].advert.room, String::new()),
            Item::Join => self.call(Intent::Any),
            Item::NewRoom { public } => self.call(Intent::New { public }),
            Item::Leaderboard => self.call(Intent::Leaderboard),
        }
    }

    pub(super) fn call(&mut self, intent: Intent) {
        self.net_commands.push(NetCommand::Call {
            address: self.prefs.address.clone(),
            intent,
            password: self.password.clone(),
        });
    }

    pub(super) fn join_nearby(&mut self, room: u64, password: String) {
        match self.net_status.nearby.iter().find(|game| game.advert.room == room) {
            Some(game) => self.net_commands.push(NetCommand::Call {
                address: game.address.clone(),
                intent: Intent::Any,
                password,
            }),
            None => self.notify("That game has closed".into()),
        }
    }

    pub(super) fn draw_online(&self, ui: &mut Ui, slot: Slot, item: Item) {
        match item {
            Item::Host => ui.button(slot, "Host a game"),
            Item::Password => {
                ui.button(slot, if self.password.is_empty() { "Password: none" } else { "Password: ••••••" })
            }
            Item::Address if self.prefs.address.is_empty() => ui.button(slot, "Type an address"),
            Item::Address => ui.button(slot, format_args!("Address: {:.ADDRESS_SHOWN$}", self.prefs.address)),
            Item::Nearby(game) => {
                let Nearby { advert, age, .. } = &self.net_status.nearby[game];
                let catch = match age {
                    Ordering::Less => " · they must update",
                    Ordering::Greater => " · you must update",
                    Ordering::Equal if advert.locked => " · password",
                    Ordering::Equal => "",
                };
                ui.rounded(slot.rect, 14.0, if age.is_eq() { MINT.lighter(0.5) } else { YELLOW.lighter(0.5) });
                ui.button(slot, format_args!("{}'s game · {} in{catch}", advert.leader, advert.people));
            }
            Item::Join => ui.button(slot, "Join, or Quick play on a server"),
            Item::Code => ui.button(slot, "Enter a room code"),
            Item::NewRoom { public } => ui.button(slot, if public { "New public room" } else { "New private room" }),
            Item::Leaderboard => ui.button(slot, "Server leaderboard"),
        }
    }

    /// What a friend needs to know to come too.
    pub(super) fn write_whereabouts(&self, text: &mut String, separator: &str) {
        match &self.net_status.connection {
            Connection::Hosting(addresses) => {
                let worth_typing =
                    addresses.iter().enumerate().filter(|(index, it)| *index == 0 || !it.starts_with("127."));
                for (index, address) in worth_typing.take(ADDRESSES_SHOWN) {
                    text.extend([if index == 0 { "Hosting at " } else { separator }, address]);
                }
            }
            Connection::Joined { code: Some(code) } => text.extend(["Room ", code]),
            _ => {}
        }
    }

    pub(super) fn draw_whereabouts(&self, ui: &mut Ui, area: Rect, text: &mut String) {
        self.write_whereabouts(text, "\n");
        let size = (area.size.y / text.lines().count().max(1) as f32).min(36.0);
        for (index, line) in text.lines().enumerate() {
            ui.text(line, area.at(0.5, 0.0) + vec2(0.0, (index as f32 + 0.5) * size), bold(size).within(area.size.x));
        }
    }

    /// Bars and the round trip, where there is room for them.
    pub(super) fn draw_signal(&self, ui: &mut Ui, client: &Client, at: Vec2) {
        if matches!(self.net_status.connection, Connection::Joined { .. })
            && ui.is_clear(Rect::centred(at, vec2(100.0, 22.0)))
        {
            ui.bars(
                at - vec2(34.0, 0.0),
                client.players().next().map_or(0, |(_, seat)| client.show().members[seat].bars),
            );
            ui.text(
                format_args!("{} ms", self.net_status.round_trip_ms),
                at - vec2(14.0, 0.0),
                bold(19.0).left().within(64.0),
            );
        }
    }
}
