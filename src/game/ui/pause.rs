//! The pause menu.

use super::Couch;
use super::controller::KEYBOARD;
use super::pages::{self, List};
use crate::game::client::Client;
use crate::game::net::ToRoom;
use crate::game::net::lobby::NetCommand;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    PlayAlone,
    LeaveShow,
    Quit,
}

pub(super) fn items(list: List, is_cut_off: bool, items: &mut Vec<pages::Item>) {
    use pages::Item::{Close, Open, Pause};
    match list {
        List::LeaveShow => items.extend([Close("No"), Pause(Item::LeaveShow)]),
        List::Quit => items.extend([Close("No"), Pause(Item::Quit)]),
        _ if is_cut_off => items.extend([
            Close("Keep calling"),
            Pause(Item::PlayAlone),
            Open(List::LeaveShow, "Start menu"),
            Open(List::Quit, "Quit"),
        ]),
        _ => items.extend([
            Close("Resume"),
            Open(List::Party, "Party and voice"),
            Open(List::Settings, "Settings"),
            Open(List::Controls(KEYBOARD), "Controls"),
            Open(List::LeaveShow, "Start menu"),
            Open(List::Quit, "Quit"),
        ]),
    }
}

impl Couch {
    pub(super) fn use_pause(&mut self, client: &mut Client, item: Item) {
        match item {
            Item::PlayAlone => self.net_commands.push(NetCommand::PlayAlone),
            Item::LeaveShow => self.leave_show(client),
            Item::Quit => self.wants_to_quit = true,
        }
        self.pages.clear();
    }

    /// The leader ends it for everyone; anyone else goes offline.
    pub(super) fn leave_show(&mut self, client: &mut Client) {
        self.always_ready = false;
        if client.leads() && !self.is_cut_off() {
            client.outbox.send(&ToRoom::ToMenu)
        } else {
            self.net_commands.push(NetCommand::GoOffline)
        }
    }

    /// For when nobody can have been watching, or someone cannot play. Online it would stop nothing.
    pub fn pause_by_itself(&mut self) {
        if self.is_in_show() && !self.is_online() && self.pages.is_empty() {
            self.open(List::Pause, self.leader_pad().device);
        }
    }
}
