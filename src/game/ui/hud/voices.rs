//! Voice chat on screen: who is talking, and where they are.

use super::context::HudContext;
use super::tags::point_at_unseen;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::base::BeanId;
use crate::game::ui::widgets::{Ui, bold};
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Rect, Scene};
use crate::phys::math::{Vec2, Vec3, around, heading, sin, vec2};
use crate::text;

const ROW: Vec2 = vec2(190.0, 32.0);
/// Metres.
const RING_RADIUS: f32 = 0.95;
const RING_BEADS: usize = 28;

pub fn draw_voices(ui: &mut Ui, hud: &HudContext, scene: &Scene, is_covered: bool) {
    let mut row = Rect { min: ui.safe.at(0.0, 0.27), size: ROW };
    // No setting hides this, and nothing covers it.
    if hud.chat.is_sending() {
        ui.lines.retain(|line| !line.rect.overlaps(&row));
        ui.rounded(row, 16.0, RED.darker(0.15));
        ui.disc(row.at(0.1, 0.5), 7.0, WHITE);
        ui.text(text!("You are heard"), row.at(0.56, 0.5), Type::new(24.0, WHITE));
    }
    if is_covered || !hud.settings.voice_markers {
        return;
    }
    for (seat, member) in hud.client.show().members.iter().enumerate() {
        if !hud.chat.is_listed(seat) {
            continue;
        }
        let number = hud.badge(seat).number.unwrap_or(0);
        let is_talking = hud.chat.is_talking(seat);
        if let Some(free) = free_row_below(ui, row) {
            row = free;
            ui.rounded(row, 16.0, INK);
            ui.disc(row.at(0.085, 0.5), 13.0, if is_talking { GREEN } else { PLUM });
            ui.text(Text::verbatim(number), row.at(0.085, 0.5), bold(22.0));
            ui.text(Text::verbatim(&member.name), row.at(0.19, 0.5), Type::new(23.0, WHITE).left().within(144.0));
        }
        if is_talking {
            mark_talker(ui, hud, scene, seat, number);
        }
    }
}

/// The list keeps off panels, and covers name tags, which would otherwise jostle it about.
fn free_row_below(ui: &Ui, row: Rect) -> Option<Rect> {
    let is_free = |row: &Rect| ui.lines.iter().all(|line| line.size.is_some() || !line.rect.overlaps(row));
    let below = (1..12).map(|step| row.shifted(vec2(0.0, step as f32 * (ROW.y + 3.0)))).find(is_free)?;
    ui.safe.holds(&below).then_some(below)
}

fn mark_talker(ui: &mut Ui, hud: &HudContext, scene: &Scene, seat: BeanId, number: usize) {
    let Some(talker) = hud.scene_view.cast.drawn[seat] else { return };
    for (camera, &viewer) in scene.cameras.iter().zip(&hud.scene_view.framing.viewers) {
        if let Some(from) = hud.followed_by(viewer) {
            point_at_unseen(ui, camera, from, talker, GREEN, Text::verbatim(number));
        }
        draw_ring(ui, camera, talker);
    }
}

fn draw_ring(ui: &mut Ui, camera: &Camera, talker: Vec3) {
    let Some((pixel, depth)) = camera.project(talker) else { return };
    let pane = ui.in_units(camera.viewport);
    let middle = pixel / ui.scale;
    let throb = 1.0 + 0.05 * sin(ui.time * 12.0);
    let radius = (RING_RADIUS * camera.magnification / depth / ui.scale).max(14.0) * throb;
    let bead_radius = (radius * 0.09).clamp(2.5, 5.0);
    for yaw in around(RING_BEADS) {
        let bead = middle + heading(yaw) * radius;
        if pane.holds(&Rect::centred(bead, Vec2::splat(10.0))) {
            ui.disc(bead, bead_radius, INK);
            ui.disc(bead, bead_radius - 1.2, GREEN.lighter(0.3));
        }
    }
}
