//! The podium at the end of a party.

use super::context::HudContext;
use super::tags::draw_tags;
use crate::game::present::art::palette::*;
use crate::game::present::text::{Text, ordinal};
use crate::game::present::view::{PODIUM_FRONTS, Staging};
use crate::game::rules::show::{Member, scoring};
use crate::game::ui::input::Signal;
use crate::game::ui::widgets::{FAINT, FOOTER, Ui, bold, plain};
use crate::gfx::canvas::Type;
use crate::gfx::{Rect, Scene};
use crate::phys::math::vec2;
use crate::text;

const PLAQUE_HEIGHT: f32 = 66.0;
/// Metres of the stage that must be in view.
const STAGE_WIDTH: f32 = 9.5;
const STAGE_HEIGHT: f32 = 5.2;

pub fn podium_staging(safe: Rect) -> Staging {
    let room = safe.size.y - FOOTER - PLAQUE_HEIGHT;
    let metre = (safe.size.x / STAGE_WIDTH).min(room / STAGE_HEIGHT);
    let spare = (room - STAGE_HEIGHT * metre) / 3.0;
    let front = safe.at(0.5, 1.0) - vec2(0.0, FOOTER + PLAQUE_HEIGHT + 0.4 * metre + spare);
    Staging { front, metre, spacing: 0.0 }
}

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene) {
    let members = &hud.client.show().members;
    let metre = podium_staging(ui.safe).metre;
    for (place, front) in (1..).zip(PODIUM_FRONTS) {
        let Some((pixel, _)) = scene.cameras[0].project(front) else { continue };
        let at = pixel / ui.scale;
        ui.text(Text::verbatim(place), at, bold(metre * 0.62));
        if let Some(member) = alone_in(members, place) {
            ui.text(Text::verbatim(&member.name), at + vec2(0.0, metre * 0.4), bold(metre * 0.3).within(metre * 2.1));
        }
    }

    let safe = ui.safe;
    let at = safe.at(0.5, 0.0) + vec2(0.0, metre * 0.5 + (safe.size.y - safe.size.x).max(0.0) * 0.4);
    let style = Type { color: YELLOW, ..bold(metre * ui.spring(ui.age - 0.3)) }.within(safe.size.x - 20.0);
    match alone_in(members, 1) {
        Some(winner) => ui.text(text!("{name} wins!", name = &winner.name), at, style),
        None => ui.text(text!("It's a tie!"), at, style),
    };

    draw_plaques(ui, hud);
    if hud.client.leads() {
        hud.draw_leader_footer(ui, &[(Signal::Confirm, text!("Continue"))]);
    }
    draw_tags(ui, hud, &scene.cameras[0], None);
}

/// Whoever has a place, unless it is shared.
fn alone_in(members: &[Member], place: usize) -> Option<&Member> {
    let mut holders = (0..members.len()).filter(|&seat| scoring::standing(members, seat) == place);
    let first = holders.next()?;
    holders.next().is_none().then(|| &members[first])
}

/// How each player at this screen did.
fn draw_plaques(ui: &mut Ui, hud: &HudContext) {
    let members = &hud.client.show().members;
    let count = hud.client.players().count() as f32;
    let pitch = (ui.safe.size.x / count).min(260.0);
    for (index, (_, seat)) in hud.client.players().enumerate() {
        let across = (index as f32 - (count - 1.0) / 2.0) * pitch;
        let middle = ui.safe.at(0.5, 1.0) + vec2(across, -FOOTER - PLAQUE_HEIGHT / 2.0 - 3.0);
        let member = &members[seat];
        let place = ordinal(scoring::standing(members, seat));
        ui.card(Rect::centred(middle, vec2(pitch - 8.0, PLAQUE_HEIGHT)), CREAM, hud.scene_view.colors[seat]);
        ui.text(Text::verbatim(&member.name), middle - vec2(0.0, 12.0), plain(28.0).within(pitch - 30.0));
        let style = Type::new(24.0, FAINT).within(pitch - 30.0);
        let result = text!("{place} · {points} pts", place = &place, points = member.points);
        ui.text(result, middle + vec2(0.0, 14.0), style);
    }
}
