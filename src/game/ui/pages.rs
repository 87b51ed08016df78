//! Pages are lists that stack over the start menu or the show. Each topic's own file says what its rows are and do.

use super::Couch;
use super::controller::{Controller, Device, KEYBOARD, Signal};
use super::seats::NO_PAD;
use super::widgets::{FOOTER, Slot, Ui, bold, scroll};
use super::{online, options, party, pause, records};
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::prefs::Control;
use crate::gfx::Rect;
use crate::phys::math::vec2;
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum List {
    Pause,
    LeaveShow,
    Quit,
    Settings,
    Controls(Device),
    Online,
    Join,
    Party,
    Removal,
    /// Asks before removing someone.
    Remove(party::Target),
    Leaderboard,
    Credits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Open(List, &'static str),
    Close(&'static str),
    Pause(pause::Item),
    Options(options::Item),
    Online(online::Item),
    Party(party::Item),
    Record(records::Item),
}

pub(super) struct Page {
    pub list: List,
    pub cursor: usize,
    /// Whose buttons the hints show.
    device: Device,
    /// Only drawing knows how many rows fit.
    top: Cell<usize>,
}

impl Couch {
    pub(super) fn open(&mut self, list: List, device: Device) {
        self.pages.push(Page { list, cursor: 0, device, top: Cell::new(0) });
    }

    pub(super) fn list_items(&mut self, client: &Client) {
        let mut items = std::mem::take(&mut self.items);
        items.clear();
        match self.pages.last().map(|page| page.list) {
            Some(list @ (List::Pause | List::LeaveShow | List::Quit)) => {
                pause::items(list, self.is_cut_off(), &mut items)
            }
            Some(List::Settings) => self.setting_items(&mut items),
            Some(List::Controls(device)) => options::control_items(device, &mut items),
            Some(list @ (List::Online | List::Join)) => self.online_items(list, &mut items),
            Some(list @ (List::Party | List::Removal | List::Remove(_))) => self.party_items(client, list, &mut items),
            Some(list @ (List::Leaderboard | List::Credits)) => self.record_items(list, &mut items),
            None => {}
        }
        self.items = items;
    }

    /// Anyone seated may steer, and so may the keyboard unless a seat is waiting for it. With nobody seated, anyone may.
    pub(super) fn run_page(&mut self, client: &mut Client) {
        for index in 0..self.controls.all.len() {
            let pad = self.controls.all[index];
            let steers = self.player_of(pad.device).is_some()
                || self.leader().is_none()
                || pad.device == KEYBOARD && self.stranded().is_none();
            if steers && self.pages.last().is_some_and(|page| page.list == List::Party) {
                self.mute_by_number(client, pad);
            }
            if steers && (pad.is_touched() || pad.pointed.is_some()) && self.modal.is_none() {
                self.list_items(client);
                self.steer_page(client, pad);
                if self.player_of(pad.device).is_none() {
                    self.controls.swallow(pad.device);
                }
            }
        }
    }

    fn steer_page(&mut self, client: &mut Client, pad: Controller) {
        let Some(page) = self.pages.last_mut() else { return };
        page.cursor = pad.steer(page.cursor, self.items.len());
        match self.items.get(page.cursor).copied() {
            _ if pad.goes_back() || page.list == List::Party && pad.pressed(Control::Party) => _ = self.pages.pop(),
            _ if pad.pressed(Signal::Start) => self.pages.clear(),
            Some(Item::Options(item)) => self.use_option(item, pad),
            Some(Item::Party(item)) => self.use_party(client, item, pad),
            Some(Item::Record(_)) if !pad.confirms() => {
                page.cursor = page.cursor.saturating_add_signed(10 * pad.step_across()).min(self.items.len() - 1)
            }
            _ if !pad.confirms() => {}
            Some(Item::Open(List::Controls(_), _)) => self.open(List::Controls(pad.device), pad.device),
            Some(Item::Open(list, _)) => self.open(list, pad.device),
            Some(Item::Pause(item)) => self.use_pause(client, item),
            Some(Item::Online(item)) => self.use_online(item, pad.device),
            Some(Item::Close(_) | Item::Record(_)) | None => _ = self.pages.pop(),
        }
    }

    pub(super) fn draw_page(&self, ui: &mut Ui, client: &Client, page: &Page, note: &str) {
        let (title, width) = match page.list {
            List::Pause if self.is_cut_off() => ("Cut off", 440.0),
            List::Pause if self.is_online() => ("The show goes on", 440.0),
            List::Pause => ("Paused", 440.0),
            List::LeaveShow if client.leads() && !self.is_cut_off() => ("End this show?", 440.0),
            List::LeaveShow => ("Leave the party?", 440.0),
            List::Quit => ("Quit the game?", 440.0),
            List::Settings => ("Settings", 760.0),
            List::Controls(_) => ("Controls", 700.0),
            List::Online => ("Play online", 700.0),
            List::Join if self.net_status.nearby.is_empty() => ("Looking for games nearby…", 700.0),
            List::Join => ("Join a game", 700.0),
            List::Party => ("Party and voice", 760.0),
            List::Removal => ("Remove a player", 700.0),
            List::Remove(_) => ("Remove them and their couch?", 700.0),
            List::Leaderboard => ("Leaderboard", 860.0),
            List::Credits => ("Credits", 860.0),
        };
        let (pitch, aside) =
            (if ui.safe.size.y < 600.0 { 42.0 } else { 50.0 }, bold(24.0).within(ui.safe.size.x.min(1000.0)));
        let (note_height, heading) =
            (ui.paragraph(note, None, aside), if page.list == List::Leaderboard { 26.0 } else { 0.0 });
        let room = ui.safe.size.y - ui.title_size() - FOOTER - note_height - heading - 44.0;
        let shown = self.items.len().min((room / pitch) as usize);
        page.top.set(scroll(page.top.get(), page.cursor, shown, self.items.len()));

        // The note hangs below, so the card makes way for it.
        let safe = ui.safe;
        ui.safe.size.y -= note_height;
        let card = ui.dialog(title, vec2(width, 34.0 + heading + shown as f32 * pitch));
        ui.safe = safe;
        ui.paragraph(note, Some(card.at(0.5, 1.0) + vec2(0.0, 9.0)), aside);
        ui.more_rows(card, page.top.get() > 0, page.top.get() + shown < self.items.len());
        let row = |line: usize| {
            Rect::new(18.0, 19.0 + heading + line as f32 * pitch, card.size.x - 36.0, pitch - 4.0).shifted(card.min)
        };
        if page.list == List::Leaderboard {
            records::draw_headings(ui, row(0));
        }
        ui.mouse = Some(self.mouse_device());
        for (index, &item) in self.items.iter().enumerate().skip(page.top.get()).take(shown) {
            let slot =
                Slot { rect: row(index - page.top.get()), index, cursor: (index == page.cursor).then_some(PINK) };
            match item {
                Item::Open(_, label) | Item::Close(label) => ui.button(slot, label),
                Item::Pause(pause::Item::PlayAlone) => ui.button(slot, "Play on alone"),
                Item::Pause(_) => ui.button(slot, "Yes"),
                Item::Options(item) => self.draw_option(ui, slot, item),
                Item::Online(item) => self.draw_online(ui, slot, item),
                Item::Party(item) => self.draw_party(ui, client, slot, item),
                Item::Record(item) => self.draw_record(ui, slot, item),
            }
        }
        let pad = self.controls.of(page.device).unwrap_or_else(|| self.leader_pad());
        ui.footer(&pad, [(Signal::Up, "Choose"), (Signal::Confirm, "OK"), (Signal::Back, "Back")]);
    }

    /// A line or two that go under the page.
    pub(super) fn write_note(&self, client: &Client, page: &Page, note: &mut String) {
        use std::fmt::Write;
        let stranded = self.stranded().and_then(|player| client.seat(player)).filter(|_| client.autopilot.is_none());
        match (page.list, stranded) {
            (List::Pause, Some(seat)) => {
                let name = &client.show().members[seat].name;
                _ = write!(note, "{name} {NO_PAD}");
            }
            (List::Controls(_), _) => {
                note.push_str("To set up a muddled pad, hold any two of its buttons for 3 seconds.")
            }
            (List::Party, _) => self.write_whereabouts(note, ", "),
            _ => {}
        }
    }
}
