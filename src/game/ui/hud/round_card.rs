//! The card that introduces a round: its name, its goal, and its controls, which light up as a CPU uses them.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::base::BeanId;
use crate::game::rules::show::{Mode, Show};
use crate::game::ui::widgets::{Hint, Ui, bold, draw_hints, plain};
use crate::gfx::canvas::Type;
use crate::gfx::{Rect, Scene};
use crate::phys::math::{Vec2, Vec3, vec2};
use crate::text;

/// Metres from a bean's middle to just over its hat.
const OVERHEAD: f32 = 1.1;
const POINTER_LENGTH: f32 = 26.0;

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene) {
    // A card that is too short to read has none.
    let Some(demonstration) = &hud.scene_view.demonstration else { return };
    let Some(game) = hud.client.present_game() else { return };
    if !demonstration.is_fast_forwarding() {
        point_at(ui, hud, scene, demonstration.star);
    } else if hud.settings.reduced_motion {
        // There is no wipe to hide the rush.
        ui.dim(1.0);
    }

    // One line of controls for each set of glyphs in the room.
    let hints = |player: usize| {
        let pad = hud.hinted_pad(player);
        let controls = game.info.controls.iter().enumerate();
        controls.map(move |(index, &control)| Hint::of_action(&pad, control).lit(demonstration.glow(index)))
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

/// An arrow in the colour of the buttons' lights.
fn point_at(ui: &mut Ui, hud: &HudContext, scene: &Scene, bean: BeanId) {
    let Some(middle) = hud.scene_view.cast.drawn[bean] else { return };
    let Some((pixel, _)) = scene.cameras[0].project(middle + Vec3::Y * OVERHEAD) else { return };
    let tip = pixel / ui.scale;
    let base = tip - vec2(0.0, POINTER_LENGTH);
    ui.arrow(base, tip, INK);
    ui.arrow(base + vec2(0.0, 3.0), tip - vec2(0.0, 5.0), YELLOW);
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
