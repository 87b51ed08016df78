//! The credits.

use super::context::MenuContext;
use super::page::{Heading, Page, Rows, WIDEST};
use crate::game::present::art::palette::WHITE;
use crate::game::present::text::Text;
use crate::game::ui::hud::HudContext;
use crate::game::ui::widgets::{FAINT, Ui, plain};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::vec2;
use crate::text;

const CREDITS: [(Text, Text); 9] = [
    (text!("Game and art"), text!("The Beanfeast authors")),
    (text!("Type"), text!("Nunito, by the Nunito Project Authors")),
    (text!("Announcer"), text!("Synthetic: Piper's en_US-ljspeech-medium")),
    (text!("Physics"), text!("Rapier")),
    (text!("Windows and pads"), text!("SDL, gilrs, glow, ab_glyph and png")),
    (text!("List of pads"), text!("SDL_GameControllerDB's contributors")),
    (text!("Sound"), text!("Symphonia and Opus")),
    (text!("Online"), text!("laminar, snow and RustCrypto")),
    (text!("Files and flags"), text!("nanoserde, lexopt, ufbx and gltf")),
];

pub struct CreditsPage;

impl Page for CreditsPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Credits"), width: WIDEST }
    }

    fn rows(&mut self, rows: &mut Rows, _: &mut MenuContext) {
        for (work, authors) in CREDITS {
            rows.plate(WHITE, |ui, slot| draw_credit(ui, slot.rect, work, authors));
        }
    }
}

fn draw_credit(ui: &mut Ui, rect: Rect, work: Text, authors: Text) {
    ui.text(work, rect.at(0.0, 0.5) + vec2(14.0, 0.0), Type::new(24.0, FAINT).left().within(rect.size.x * 0.27));
    ui.text(authors, rect.at(0.32, 0.5), plain(30.0).left().within(rect.size.x * 0.66));
}
