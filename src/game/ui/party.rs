//! The party and voice panel: who is here, how good their connections are, and muting or removing them.

use super::Couch;
use super::controller::Controller;
use super::options;
use super::pages::{self, List};
use super::widgets::{FAINT, Slot, Ui, plain};
use crate::game::base::BeanId;
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::net::ToRoom;
use crate::game::net::lobby::NetCommand;
use crate::game::prefs::{Setting, Trigger};
use crate::game::show::{Driver, Member, PeerId, Phase};
use crate::gfx::canvas::Type;
use crate::platform::input::Key;

/// Someone to remove. Their seat may shift while the question is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Target {
    peer: PeerId,
    seal: u64,
}

impl Target {
    fn of(member: &Member) -> Option<Self> {
        Some(Self { peer: member.driver.peer()?, seal: member.seal })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Person(BeanId),
    MuteEveryone,
    /// In the list of those who can be removed, and then in the question.
    Pick(BeanId),
    Remove(BeanId),
    Leave,
}

impl Couch {
    pub(super) fn party_items(&self, client: &Client, list: List, items: &mut Vec<pages::Item>) {
        let members = &client.show().members;
        if let List::Remove(target) = list {
            items.push(pages::Item::Close("No, keep them"));
            return items.extend(
                members
                    .iter()
                    .position(|member| Target::of(member) == Some(target))
                    .map(Item::Remove)
                    .map(pages::Item::Party),
            );
        }
        let removable = (0..members.len()).filter(|&seat| can_remove(client, seat));
        if list == List::Removal {
            return items.extend(removable.map(Item::Pick).map(pages::Item::Party));
        }
        items.extend(
            (0..members.len()).filter(|&seat| members[seat].is_person()).map(Item::Person).map(pages::Item::Party),
        );
        if Setting::Voice.applies() {
            let set = |setting| pages::Item::Options(options::Item::Set(setting));
            items.extend([set(Setting::Voice), pages::Item::Party(Item::MuteEveryone), set(Setting::VoiceMarkers)]);
        }
        items.extend(removable.take(1).map(|_| pages::Item::Open(List::Removal, "Remove a player")));
        items.extend(self.is_online().then_some(pages::Item::Party(Item::Leave)));
    }

    /// A digit mutes whoever has that number in the list of voices.
    pub(super) fn mute_by_number(&mut self, client: &Client, pad: Controller) {
        let Some(Trigger::Key(key)) = pad.trigger else { return };
        let mut people = (0..client.show().members.len()).filter(|&seat| client.show().members[seat].is_person());
        if let Some(seat) =
            key.0.checked_sub(Key::ONE.0).filter(|&digit| digit < 10).and_then(|digit| people.nth(digit.into()))
        {
            self.toggle_mute(client, seat);
        }
    }

    fn toggle_mute(&mut self, client: &Client, seat: BeanId) {
        if can_mute(client, seat) {
            self.chat.toggle_mute(client, seat);
        }
    }

    pub(super) fn use_party(&mut self, client: &mut Client, item: Item, pad: Controller) {
        match item {
            Item::MuteEveryone => self.chat.mutes_everyone ^= pad.change() != 0,
            _ if !pad.confirms() => {}
            Item::Person(seat) => self.toggle_mute(client, seat),
            Item::Pick(seat) => {
                self.pages.pop();
                if let Some(target) = Target::of(&client.show().members[seat]) {
                    self.open(List::Remove(target), pad.device);
                }
            }
            Item::Remove(seat) => {
                if let Some(Target { peer, seal }) = Target::of(&client.show().members[seat]) {
                    client.outbox.send(&ToRoom::Remove { peer, seal });
                }
                self.pages.pop();
            }
            Item::Leave => {
                self.net_commands.push(NetCommand::GoOffline);
                self.pages.clear();
            }
        }
    }

    pub(super) fn draw_party(&self, ui: &mut Ui, client: &Client, slot: Slot, item: Item) {
        let (members, rect) = (&client.show().members, slot.rect);
        match item {
            Item::Leave => ui.button(slot, "Leave and go offline"),
            Item::MuteEveryone => {
                ui.chooser(slot, "Mute everyone", if self.chat.mutes_everyone { "On" } else { "Off" })
            }
            Item::Pick(seat) | Item::Remove(seat) => ui.button(slot, format_args!("Remove {}", members[seat].name)),
            Item::Person(seat) => {
                let member = &members[seat];
                let state = match (member.driver, client.phase()) {
                    (Driver::Away, _) => "away",
                    _ if can_mute(client, seat) && self.chat.is_muted(client, seat) => "muted",
                    _ if can_mute(client, seat) && slot.cursor.is_some() => "mute?",
                    _ if self.chat.is_talking(seat) => "talking",
                    (_, Phase::Menu) if member.ready => "ready",
                    (_, Phase::Menu) => "choosing",
                    _ => "playing",
                };
                let leads = client.show().leading_seat() == Some(seat);
                ui.rounded(rect, 14.0, WHITE);
                ui.button(Slot { cursor: slot.cursor.map(|color| color.lighter(0.55)), ..slot }, "");
                let (color, number) = self.badge(client, seat);
                ui.text(number.unwrap_or(0), rect.at(0.04, 0.5), plain(26.0));
                ui.chip(rect.at(0.1, 0.5), 30.0, (color, None));
                ui.text(&member.name, rect.at(0.14, 0.5), plain(32.0).left().within(rect.size.x * 0.4));
                let style = Type::new(24.0, FAINT).right().within(rect.size.x * 0.34);
                ui.text(format_args!("{}{state}", if leads { "leader · " } else { "" }), rect.at(0.89, 0.5), style);
                ui.bars(rect.at(0.95, 0.5), if member.driver == Driver::Away { 0 } else { member.bars });
            }
        }
    }
}

fn can_mute(client: &Client, seat: BeanId) -> bool {
    Setting::Voice.applies() && client.players().all(|(_, own)| own != seat)
}

fn can_remove(client: &Client, seat: BeanId) -> bool {
    // The room's own machine is peer 0.
    let guest = client.show().members[seat].driver.peer().is_some_and(|peer| peer != 0);
    client.leads() && guest && client.players().all(|(_, own)| own != seat)
}
