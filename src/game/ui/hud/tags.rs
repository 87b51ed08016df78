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
use crate::text;

/// Metres above a bean's middle. It clears a hat.
const HEAD_ROOM: f32 = 0.98;
/// Metres. Nearer than this, the bean itself is not drawn.
const TOO_CLOSE: f32 = 3.0;
/// Metres under what a camera looks at. In an arena, a bean down there is on another floor, and out of sight.
const DOWNSTAIRS: f32 = 2.5;
const TAUNT_SECONDS: f32 = 2.0;
/// With more beans than this in the round, marking every CPU would bury the people's tags.
const MOST_BEANS_TO_MARK: usize = 12;

// Sizes are in interface units.
/// Between what is in a pane and the line that divides it from the next.
pub const PANE_MARGIN: f32 = 10.0;
/// A CPU is named only in a pane larger than this both ways, and while a metre at its distance covers this much.
const LARGE_PANE: f32 = 500.0;
const LEGIBLE_METRE: f32 = 62.0;
const PERSON_TYPE_SIZE: f32 = 23.0;
const CPU_TYPE_SIZE: f32 = 17.0;
const TAUNT_TYPE_SIZE: f32 = 24.0;
const TAUNT_PADDING: Vec2 = vec2(32.0, 16.0);
const TAUNT_RISE: f32 = 28.0;
/// In type sizes: a name's height, and how far its middle is above the head.
const NAME_HEIGHT: f32 = 0.85;
const NAME_RISE: f32 = 0.7;
/// The lines above its usual place, or below, that the name of someone at this screen tries in turn.
const NAME_LINES: [f32; 8] = [0.0, 1.0, 2.0, 3.0, -3.5, 4.0, -4.5, -5.5];

/// The part of a camera's pane that is safe to write in.
pub fn usable_pane(ui: &Ui, camera: &Camera) -> Rect {
    ui.in_units(camera.viewport).inset(PANE_MARGIN).within(&ui.safe)
}

/// Whose bean a tag is on. The first has first claim on the room.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Wearer {
    /// Someone who looks at this pane for their bean.
    Viewer,
    OtherPerson,
    NamedCpu,
    #[default]
    MarkedCpu,
}

#[derive(Clone, Copy, Default)]
struct Tag {
    wearer: Wearer,
    /// In whole metres, so that neighbours do not keep changing places.
    distance: u32,
    bean: BeanId,
    /// Just over its head.
    at: Vec2,
}

/// Tags never overlap. A viewer's own moves until it fits, and any other gives way.
pub fn draw_tags(ui: &mut Ui, hud: &HudContext, camera: &Camera, own_bean: Option<BeanId>) {
    let mut tags = [Tag::default(); MAX_BEANS];
    let mut count = 0;
    for tag in (0..hud.client.show().members.len()).filter_map(|bean| tag_of(ui, hud, camera, own_bean, bean)) {
        tags[count] = tag;
        count += 1;
    }
    tags[..count].sort_unstable_by_key(|tag| (tag.wearer, tag.distance, tag.bean));

    let pane = usable_pane(ui, camera);
    for &tag in &tags[..count] {
        let has_words = draw_taunt(ui, hud, pane, tag) || draw_name(ui, hud, pane, tag);
        if tag.wearer == Wearer::Viewer || (tag.wearer == Wearer::OtherPerson && has_words) {
            point_down(ui, tag.at, hud.scene_view.colors[tag.bean]);
        }
    }
}

fn tag_of(ui: &Ui, hud: &HudContext, camera: &Camera, own_bean: Option<BeanId>, bean: BeanId) -> Option<Tag> {
    let middle = hud.scene_view.cast.drawn[bean]?;
    let (pixel, depth) = camera.project(middle + Vec3::Y * HEAD_ROOM)?;
    let is_in_pane = camera.viewport.holds(&Rect::centred(pixel, Vec2::ZERO));
    if !is_in_pane || depth <= TOO_CLOSE || middle.y > camera.ceiling {
        return None;
    }
    let round = hud.client.round().map(|round| round.moment());
    let is_playing = round.is_some_and(|round| round.is_standing(bean));
    let is_here = hud.client.players().any(|(_, seat)| seat == bean);
    let is_legible = camera.magnification / ui.scale > LEGIBLE_METRE * depth;
    let is_large_pane = usable_pane(ui, camera).size.min_element() > LARGE_PANE;
    let is_small_field = round.is_some_and(|round| round.beans.count() <= MOST_BEANS_TO_MARK);
    let focus = camera.eye + camera.forward() * camera.focus;
    let is_arena = round.is_some_and(|round| round.level.route.is_none());
    let is_downstairs = is_arena && middle.y < focus.y - DOWNSTAIRS;
    let is_threat = hud.client.round().is_some_and(|round| hud.art(round).is_threat(&round.moment(), bean));

    let wearer = if own_bean == Some(bean) || (own_bean.is_none() && is_here && is_playing) {
        Wearer::Viewer
    } else if is_downstairs {
        return None;
    } else if hud.client.show().members[bean].is_person() {
        Wearer::OtherPerson
    } else if is_threat {
        // A tag would hide the bomb over its head.
        return None;
    } else if is_playing && own_bean.is_some() && is_large_pane && is_legible {
        Wearer::NamedCpu
    } else if is_playing && is_small_field && !hud.scene_view.framing.is_chased() {
        Wearer::MarkedCpu
    } else {
        return None;
    };
    // Viewers keep one order, so that each one's name stays where they last saw it.
    let distance = if wearer == Wearer::Viewer { 0 } else { depth as u32 };
    Some(Tag { wearer, distance, bean, at: pixel / ui.scale })
}

/// Moves a rectangle as little as puts it inside a pane.
fn kept_in(pane: Rect, rect: Rect) -> Rect {
    let pane = pane.inset(1.0);
    Rect { min: rect.min.min(pane.max() - rect.size).max(pane.min), ..rect }
}

/// Says whether it drew one.
fn draw_taunt(ui: &mut Ui, hud: &HudContext, pane: Rect, tag: Tag) -> bool {
    let Taunt { at: taunted_at, phrase } = hud.client.taunts[tag.bean];
    let age = seconds(hud.client.now() - taunted_at);
    let Some(phrase) = hud.content.taunts.get(phrase).filter(|_| age < TAUNT_SECONDS) else { return false };
    let phrase = Text::new(phrase);
    let size = vec2(ui.measure(phrase, TAUNT_TYPE_SIZE), TAUNT_TYPE_SIZE) + TAUNT_PADDING;
    let bubble = kept_in(pane, Rect::centred(tag.at - vec2(0.0, TAUNT_RISE), size));
    if !pane.holds(&bubble) || !ui.is_clear(bubble) {
        return false;
    }
    let grown = ui.spring(age + 0.05).min(1.0);
    let edge = hud.scene_view.colors[tag.bean].darker(0.15);
    ui.card(Rect::centred(bubble.centre(), bubble.size * grown), WHITE, edge);
    ui.text(phrase, bubble.centre(), plain(TAUNT_TYPE_SIZE * grown));
    true
}

/// Says whether there was room.
fn draw_name(ui: &mut Ui, hud: &HudContext, pane: Rect, tag: Tag) -> bool {
    let member = &hud.client.show().members[tag.bean];
    let badge = hud.badge(tag.bean);
    let person_type = Type { color: badge.color.lighter(0.7), ..bold(PERSON_TYPE_SIZE) };
    let (words, style) = match tag.wearer {
        Wearer::Viewer | Wearer::OtherPerson => (Text::verbatim(&member.name), person_type),
        Wearer::NamedCpu => (text!("{name} (CPU)", name = &member.name), bold(CPU_TYPE_SIZE)),
        Wearer::MarkedCpu => (text!("CPU"), bold(CPU_TYPE_SIZE)),
    };
    let has_chip = ui.marked && member.is_person();
    let chip_width = if has_chip { style.size } else { 0.0 };
    let size = vec2(ui.measure(words, style.size) + chip_width, style.size * NAME_HEIGHT);
    let on_line = |line: f32| Rect::centred(tag.at - vec2(0.0, style.size * (NAME_RISE + line)), size);

    let fits = |rect: &Rect| pane.holds(rect) && ui.is_clear(*rect);
    let room = match tag.wearer {
        Wearer::Viewer => NAME_LINES.into_iter().map(|line| kept_in(pane, on_line(line))).find(fits),
        _ => Some(on_line(0.0)).filter(fits),
    };
    let Some(rect) = room else { return false };
    if has_chip {
        ui.chip(rect.at(0.0, 0.5) + vec2(style.size * 0.4, 0.0), style.size, badge);
    }
    ui.text(words, rect.at(1.0, 0.5), style.right());
    true
}

/// A person's tag points down at their bean.
fn point_down(ui: &mut Ui, at: Vec2, color: Color) {
    ui.arrow(at - vec2(0.0, 7.0), at + vec2(0.0, 10.0), INK);
    ui.arrow(at - vec2(0.0, 5.0), at + vec2(0.0, 6.5), color);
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
    let forward = flat(camera.forward());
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
