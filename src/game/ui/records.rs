//! The pages that are only read: the leaderboard and the credits.

use super::Couch;
use super::pages::{self, List};
use super::widgets::{FAINT, Ordinal, Slot, Ui, plain};
use crate::game::decor::palette::*;
use crate::gfx::canvas::Type;
use crate::gfx::{Color, Rect};
use crate::phys::math::vec2;

const COLUMNS: [(&str, f32); 3] = [("Points", 0.64), ("Party wins", 0.82), ("Bugs", 0.98)];
const CREDITS: [(&str, &str); 9] = [
    ("Game and art", "The Beanfeast authors"),
    ("Type", "Nunito, by the Nunito Project Authors"),
    ("Announcer", "Synthetic: Piper's en_US-ljspeech-medium"),
    ("Physics", "Rapier"),
    ("Windows and pads", "SDL, gilrs, glow, ab_glyph and png"),
    ("List of pads", "SDL_GameControllerDB's contributors"),
    ("Sound", "Symphonia and Opus"),
    ("Online", "laminar, snow and RustCrypto"),
    ("Files and flags", "nanoserde, lexopt, ufbx and gltf"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    Rank(usize),
    Nobody,
    Credit(usize),
}

pub(super) fn draw_headings(ui: &mut Ui, first_row: Rect) {
    for (heading, across) in COLUMNS {
        ui.text(heading, first_row.at(across, 0.0) - vec2(0.0, 16.0), Type::new(24.0, FAINT).right());
    }
}

impl Couch {
    pub(super) fn record_items(&self, list: List, items: &mut Vec<pages::Item>) {
        if list == List::Credits {
            return items.extend((0..CREDITS.len()).map(Item::Credit).map(pages::Item::Record));
        }
        let nobody = self.ranked.iter().all(|record| record.totals == [0; 3]).then_some(Item::Nobody);
        items.extend((0..self.ranked.len()).map(Item::Rank).chain(nobody).map(pages::Item::Record));
    }

    pub(super) fn draw_record(&self, ui: &mut Ui, Slot { rect, cursor, .. }: Slot, item: Item) {
        let face = if item == Item::Rank(0) { YELLOW.lighter(0.3) } else { WHITE };
        cursor.into_iter().for_each(|color| ui.rounded(rect.inset(-2.0), 16.0, color));
        ui.rounded(rect, 14.0, face);
        let (left, width) = (rect.at(0.0, 0.5), rect.size.x);
        match item {
            Item::Nobody => _ = ui.text("Play a party to get on the board", rect.centre(), Type::new(28.0, FAINT)),
            Item::Credit(index) => {
                ui.text(CREDITS[index].0, left + vec2(14.0, 0.0), Type::new(24.0, FAINT).left().within(width * 0.27));
                ui.text(CREDITS[index].1, rect.at(0.32, 0.5), plain(30.0).left().within(width * 0.66));
            }
            Item::Rank(index) => {
                let record = &self.ranked[index];
                let color = Color::hex(self.content.color(record.look));
                ui.text(Ordinal(index + 1), left + vec2(42.0, 0.0), plain(28.0).within(72.0));
                ui.chip(left + vec2(98.0, 0.0), 30.0, (color, None));
                ui.text(&record.name, left + vec2(120.0, 0.0), plain(32.0).left().within(width * 0.48 - 124.0));
                for ((_, across), value) in COLUMNS.into_iter().zip(record.totals) {
                    ui.text(value, rect.at(across, 0.5), plain(32.0).right().within(width * 0.15));
                }
            }
        }
    }
}
