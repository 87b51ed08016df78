//! The card that introduces a round: its name, its goal and its controls.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::show::{Mode, Show};
use crate::game::ui::widgets::{Glyph, Hint, Ui, bold, draw_hints, plain};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::{Vec2, vec2};
use crate::text;

pub fn draw(ui: &mut Ui, hud: &HudContext) {
    let Some(game) = hud.client.present_game() else { return };
    let info = &game.info;

    // One line of controls for each set of glyphs in the room.
    let hints = |player: usize| {
        let pad = hud.hinted_pad(player);
        info.controls.iter().map(move |&(action, word)| Hint::new(Glyph::of_action(&pad, action), Text::new(word)))
    };
    let players = || hud.client.players().map(|(player, _)| player);
    let repeats_a_line = |player: usize| players().any(|other| other < player && hints(other).eq(hints(player)));
    let hinted_players = players().filter(|&player| !repeats_a_line(player));

    let width = ui.safe.size.x.min(900.0);
    let title_size = (ui.safe.size.y * 0.125).min(84.0);
    let goal_style = plain(title_size.max(70.0) * 0.37).within(width - 40.0);
    let hint_pitch = title_size.max(66.0) * 0.5;
    let heading_height = title_size + 8.0 + ui.paragraph(Text::new(&game.goal), None, goal_style);
    let height = heading_height + 20.0 + hinted_players.clone().count() as f32 * hint_pitch;
    let still_to_rise = 400.0 * (1.0 - ui.spring(ui.age - 0.15));
    let top = ui.safe.at(0.5, 1.0) - vec2(0.0, height + 6.0 - still_to_rise);

    ui.card(Rect { min: top - vec2(width / 2.0, 0.0), size: vec2(width, height) }, CREAM, PINK);
    let title_style = Type { color: YELLOW, ..bold(title_size) }.within(goal_style.room);
    ui.text(Text::new(&game.title), top + vec2(0.0, title_size * 0.56), title_style);
    ui.paragraph(Text::new(&game.goal), Some(top + vec2(0.0, title_size + 6.0)), goal_style);
    for (line, player) in hinted_players.enumerate() {
        let at = top + vec2(0.0, heading_height + 6.0 + (line as f32 + 0.5) * hint_pitch);
        draw_hints(ui, at, plain(hint_pitch * 0.66).within(goal_style.room), hints(player));
    }
    if hud.client.show().rules.mode == Mode::Party {
        draw_round_number(ui, hud.client.show(), top - vec2(0.0, 24.0));
    }
}

fn draw_round_number(ui: &mut Ui, show: &Show, centre: Vec2) {
    let tab = Rect::centred(centre, vec2(250.0, 44.0));
    let style = bold(34.0).within(226.0);
    ui.rounded(tab, 22.0, PLUM);
    if show.rounds_begun == show.rules.rounds {
        ui.text(text!("Final round!"), tab.centre(), style);
    } else {
        let progress = text!("Round {round} of {rounds}", round = show.rounds_begun, rounds = show.rules.rounds);
        ui.text(progress, tab.centre(), style);
    }
}
