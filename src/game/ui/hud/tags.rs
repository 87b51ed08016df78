//! What marks a bean in a camera's pane: its name or its taunt, or an arrow toward it.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::base::{BeanId, MAX_BEANS, seconds};
use crate::game::rules::client::Taunt;
use crate::game::ui::widgets::{Ui, bold, plain};
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Color, Rect};
use crate::phys::math::{Vec2, Vec3, flat, vec2};

/// Clears a hat.
const HEAD_ROOM: f32 = 0.98;
/// A CPU's name shows while a metre at its distance covers this many interface units.
const LEGIBLE: f32 = 62.0;
/// Nearer than this, the bean itself is not drawn.
const TOO_CLOSE: f32 = 3.0;
const TAUNT_TIME: f32 = 2.0;
/// Between what is in a pane and the line that divides it from the next.
pub const PANE_MARGIN: f32 = 10.0;
/// Added to a CPU's rank, to put it after any person's.
const CPU_RANK: u32 = 1000;

/// The part of a camera's pane that is safe to write in.
pub fn usable_pane(ui: &Ui, camera: &Camera) -> Rect {
    ui.in_units(camera.viewport).inset(PANE_MARGIN).within(&ui.safe)
}

#[derive(Clone, Copy, Default)]
struct Tag {
    /// The lowest has first claim on the room.
    rank: u32,
    bean: BeanId,
    /// Just over its head.
    at: Vec2,
}

/// Tags never overlap: the viewer's own comes first, then other people's, then the nearest.
pub fn draw_tags(ui: &mut Ui, hud: &HudContext, camera: &Camera, own_bean: Option<BeanId>) {
    let pane = usable_pane(ui, camera);
    // A CPU's name is only worth the room in a view of one's own that fills the screen.
    let names_cpus = own_bean.is_some() && pane.size.min_element() > 500.0;
    let mut tags = [Tag::default(); MAX_BEANS];
    let mut count = 0;
    for (bean, member) in hud.client.show().members.iter().enumerate() {
        let Some(middle) = hud.scene_view.cast.drawn[bean] else { continue };
        let Some((pixel, depth)) = camera.project(middle + Vec3::Y * HEAD_ROOM) else { continue };
        let is_legible = camera.magnification / ui.scale > LEGIBLE * depth;
        let is_named = member.is_person() || (names_cpus && is_legible);
        if is_named && depth > TOO_CLOSE {
            let by_distance = 1 + (depth * 2.0) as u32;
            let rank = if Some(bean) == own_bean {
                0
            } else if member.is_person() {
                by_distance
            } else {
                CPU_RANK + by_distance
            };
            tags[count] = Tag { rank, bean, at: pixel / ui.scale };
            count += 1;
        }
    }
    tags[..count].sort_unstable_by_key(|tag| (tag.rank, tag.bean));

    for &tag in &tags[..count] {
        let Taunt { at: taunted_at, phrase } = hud.client.taunts[tag.bean];
        let age = seconds(hud.client.now() - taunted_at);
        match hud.content.taunts.get(phrase) {
            Some(phrase) if age < TAUNT_TIME => draw_taunt(ui, hud, pane, tag, Text::new(phrase), age),
            _ => draw_name(ui, hud, pane, tag),
        }
    }
}

fn draw_taunt(ui: &mut Ui, hud: &HudContext, pane: Rect, tag: Tag, phrase: Text, age: f32) {
    let half = vec2(ui.measure(phrase, 24.0) / 2.0 + 16.0, 20.0);
    let centre = (tag.at - vec2(0.0, 28.0)).min(pane.max() - half).max(pane.min + half);
    let bubble = Rect::centred(centre, 2.0 * half);
    if !pane.holds(&bubble) || !ui.is_clear(bubble) {
        return;
    }
    mark_person(ui, hud, tag);
    let grown = ui.spring(age + 0.05).min(1.0);
    let edge = hud.scene_view.colors[tag.bean].darker(0.15);
    ui.card(Rect::centred(bubble.centre(), bubble.size * grown), WHITE, edge);
    ui.text(phrase, bubble.centre(), plain(24.0 * grown));
}

fn draw_name(ui: &mut Ui, hud: &HudContext, pane: Rect, tag: Tag) {
    let member = &hud.client.show().members[tag.bean];
    let size = if member.is_person() { 23.0 } else { 19.0 };
    let has_chip = ui.marked && member.is_person();
    let width = ui.measure(Text::verbatim(&member.name), size) + if has_chip { size } else { 0.0 };
    let rect = Rect::centred(tag.at - vec2(0.0, size * 0.7), vec2(width, size * 0.85));
    if !pane.holds(&rect) || !ui.is_clear(rect) {
        return;
    }
    mark_person(ui, hud, tag);
    let badge = hud.badge(tag.bean);
    if has_chip {
        ui.chip(rect.at(0.0, 0.5) + vec2(size * 0.4, 0.0), size, badge);
    }
    let color = if member.is_person() { badge.color.lighter(0.7) } else { WHITE };
    ui.text(Text::verbatim(&member.name), rect.at(1.0, 0.5), Type { color, ..bold(size) }.right());
}

/// A person's tag points down at their bean.
fn mark_person(ui: &mut Ui, hud: &HudContext, tag: Tag) {
    if hud.client.show().members[tag.bean].is_person() {
        ui.arrow(tag.at - vec2(0.0, 6.0), tag.at + vec2(0.0, 8.0), INK);
        ui.arrow(tag.at - vec2(0.0, 4.0), tag.at + vec2(0.0, 4.5), hud.scene_view.colors[tag.bean]);
    }
}

/// An arrow on the pane's border toward a point that is out of view, as on a map with the camera facing up.
pub fn point_at_unseen(ui: &mut Ui, camera: &Camera, from: Vec3, to: Vec3, color: Color, sign: Text) {
    if let Some((pixel, depth)) = camera.project(to)
        && depth > TOO_CLOSE
        && camera.viewport.holds(&Rect::centred(pixel, Vec2::ZERO))
    {
        return;
    }
    let pane = usable_pane(ui, camera).inset(36.0);
    let forward = flat(from - camera.eye);
    let offset = flat(to - from);
    let way = vec2(offset.dot(forward.perp()), -offset.dot(forward)).normalize_or(Vec2::Y);
    let reach = (pane.size / 2.0 / way.abs()).min_element();
    // It moves in from the border until it covers nothing.
    let mut places = (0..4).map(|step| pane.centre() + way * (reach - 30.0 * step as f32));
    let Some(base) = places.find(|&base| ui.is_clear(Rect::centred(base, Vec2::splat(34.0)))) else { return };
    ui.arrow(base + way * 8.0, base + way * 34.0, INK);
    ui.disc(base, 19.0, INK);
    ui.disc(base, 15.0, color);
    ui.text(sign, base, bold(30.0));
}
