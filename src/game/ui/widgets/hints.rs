//! Lines that say which button does what.

use super::glyphs::Glyph;
use super::ui::{Ui, bold};
use crate::game::present::art::palette::YELLOW;
use crate::game::present::text::Text;
use crate::game::rules::round::Action;
use crate::game::ui::input::{Controller, Signal};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::{Vec2, vec2};
use crate::text;

pub const MENU_HINTS: [(Signal, Text); 3] =
    [(Signal::Up, text!("Choose")), (Signal::Confirm, text!("OK")), (Signal::Back, text!("Back"))];

#[derive(Clone, Copy, PartialEq)]
pub struct Hint {
    glyph: Glyph,
    word: Text<'static>,
    /// What a click on it sends.
    click: Option<Signal>,
    /// How brightly it is lit, from 0 to 1.
    glow: f32,
}

impl Hint {
    pub fn new(glyph: Glyph, word: Text<'static>) -> Self {
        Self { glyph, word, click: None, glow: 0.0 }
    }

    /// For one of a game's controls.
    pub fn of_action(pad: &Controller, (action, word): (Action, &'static str)) -> Self {
        Self::new(Glyph::of_action(pad, action), Text::new(word))
    }

    pub fn lit(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}

/// A centred line of hints, shrunk to fit the style's room.
pub fn draw_hints(ui: &mut Ui, centre: Vec2, style: Type, hints: impl Iterator<Item = Hint> + Clone) {
    let height = style.size * 1.05;
    // One gap parts a glyph from its word, and three part that from the next glyph.
    let gap = style.size * 0.27;
    let mut width = 0.0;
    for hint in hints.clone() {
        width += hint.glyph.width(ui, height) + ui.measure(hint.word, style.size) + 4.0 * gap;
    }
    width -= 3.0 * gap;

    let fit = (style.room / width).min(1.0);
    let mut at = centre - vec2(width * fit / 2.0, 0.0);
    for hint in hints {
        let start = at.x;
        if hint.glow > 0.0 {
            let length = hint.glyph.width(ui, height) + gap + ui.measure(hint.word, style.size);
            let halo = Rect { min: at - vec2(0.0, height * fit / 2.0), size: vec2(length, height) * fit };
            ui.rounded(halo.inset(-gap * fit), height, YELLOW.alpha(hint.glow));
        }
        at.x += hint.glyph.draw(ui, at, height * fit) + gap * fit;
        at.x += ui.text(hint.word, at, Type { size: style.size * fit, ..style }.left());
        if let Some(signal) = hint.click {
            ui.offer(Rect::new(start, at.y - height / 2.0, at.x - start, height), None, signal);
        }
        at.x += 3.0 * gap * fit;
    }
}

/// The hint line along the bottom of a menu. `Signal::Up` stands for all four ways, so it cannot be clicked.
pub fn draw_footer(ui: &mut Ui, pad: &Controller, hints: &[(Signal, Text<'static>)]) {
    let hints = hints.iter().map(|&(signal, word)| Hint {
        click: (signal != Signal::Up).then_some(signal),
        ..Hint::new(Glyph::of_signal(pad, signal), word)
    });
    draw_hints(ui, ui.safe.at(0.5, 1.0) - vec2(0.0, 17.0), bold(26.0).within(ui.safe.size.x), hints);
}
