//! The credits.

use super::context::MenuContext;
use super::page::{Heading, Page, Rows, WIDEST};
use crate::game::present::art::palette::WHITE;
use crate::game::ui::hud::HudContext;
use crate::game::ui::widgets::{FAINT, Ui, plain};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::vec2;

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

pub struct CreditsPage;

impl Page for CreditsPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: "Credits", width: WIDEST }
    }

    fn rows(&mut self, rows: &mut Rows, _: &mut MenuContext) {
        for (work, authors) in CREDITS {
            rows.plate(WHITE, |ui, slot| draw_credit(ui, slot.rect, work, authors));
        }
    }
}

fn draw_credit(ui: &mut Ui, rect: Rect, work: &str, authors: &str) {
    ui.text(work, rect.at(0.0, 0.5) + vec2(14.0, 0.0), Type::new(24.0, FAINT).left().within(rect.size.x * 0.27));
    ui.text(authors, rect.at(0.32, 0.5), plain(30.0).left().within(rect.size.x * 0.66));
}
