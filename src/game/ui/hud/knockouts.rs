//! Says who knocked whom out.

use super::context::HudContext;
use crate::game::present::art::palette::WHITE;
use crate::game::rules::base::{Tick, ticks};
use crate::game::rules::show::Outcome;
use crate::game::ui::widgets::{SHADE, Ui};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::vec2;
use crate::text;

const SHOWN_FOR: Tick = ticks(2.5);
const LETTER_SIZE: f32 = 24.0;
const LINE_HEIGHT: f32 = 32.0;
/// Room for a badge at each end.
const MARGIN: f32 = 38.0;
/// From the top of the safe area: under the clock, or failing that under a caption.
const PLACES: [f32; 2] = [88.0, 124.0];

/// Only the latest, and only where it hides nothing.
pub fn draw(ui: &mut Ui, hud: &HudContext) {
    let Some(round) = hud.client.round() else { return };
    let round = round.moment();
    let is_news = |&bean: &usize| {
        let is_recent = matches!(round.standings[bean], Outcome::Out { at } if round.now - at < SHOWN_FOR);
        is_recent && round.ledger.knocked_out_by[bean].is_some()
    };
    let Some(victim) = round.beans.ids().filter(is_news).max_by_key(|&bean| round.standings[bean].decided_at()) else {
        return;
    };
    let Some(victor) = round.ledger.knocked_out_by[victim] else { return };

    let members = &hud.client.show().members;
    let news = text!("{victor} knocked {victim} out!", victor = &members[victor].name, victim = &members[victim].name);
    let size = vec2(ui.measure(news, LETTER_SIZE) + 2.0 * MARGIN, LINE_HEIGHT);
    let places = PLACES.map(|down| Rect::centred(ui.safe.at(0.5, 0.0) + vec2(0.0, down), size));
    let Some(strip) = places.into_iter().find(|&strip| ui.is_clear(strip)) else { return };
    ui.rounded(strip, LINE_HEIGHT / 2.0, SHADE);
    ui.chip(strip.at(0.0, 0.5) + vec2(MARGIN / 2.0, 0.0), LETTER_SIZE, hud.badge(victor));
    ui.chip(strip.at(1.0, 0.5) - vec2(MARGIN / 2.0, 0.0), LETTER_SIZE, hud.badge(victim));
    ui.text(news, strip.centre(), Type::new(LETTER_SIZE, WHITE));
}
