//! How good a guest's connection is.

use super::context::HudContext;
use crate::game::present::connection::Connection;
use crate::game::ui::widgets::{Ui, bold};
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};
use crate::text;

/// Bars and the round trip, where there is room for them.
pub fn draw_link_quality(ui: &mut Ui, hud: &HudContext, at: Vec2) {
    let is_guest = matches!(hud.network.connection(), Connection::Joined { .. });
    if !is_guest || !ui.is_clear(Rect::centred(at, vec2(100.0, 22.0))) {
        return;
    }
    let bars = hud.client.players().next().map_or(0, |(_, seat)| hud.client.show().members[seat].bars);
    ui.bars(at - vec2(34.0, 0.0), bars);
    let round_trip = text!("{time} ms", time = hud.network.round_trip_ms);
    ui.text(round_trip, at - vec2(14.0, 0.0), bold(19.0).left().within(64.0));
}
