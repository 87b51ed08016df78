//! Names and taunts over the beans' heads.

use super::Couch;
use super::hud::usable;
use super::widgets::{Ui, bold, plain};
use crate::game::base::{BeanId, MAX_BEANS, seconds};
use crate::game::client::Client;
use crate::game::decor::palette::*;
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

impl Couch {
    /// Tags never overlap: the viewer's own comes first, then other people's, then the nearest.
    pub(super) fn draw_tags(&self, ui: &mut Ui, client: &Client, camera: &Camera, viewer: Option<BeanId>) {
        let pane = usable(ui, camera);
        // A CPU's name is only worth the room in a view of one's own that fills the screen.
        let names_cpus = viewer.is_some() && pane.size.min_element() > 500.0;
        let members = &client.show().members;
        let (mut tags, mut count) = ([(0, 0, Vec2::ZERO); MAX_BEANS], 0);
        for (bean, member) in members.iter().enumerate() {
            let Some((pixel, depth)) =
                self.scene_view.drawn[bean].and_then(|at| camera.project(at + Vec3::Y * HEAD_ROOM))
            else {
                continue;
            };
            if depth > TOO_CLOSE
                && (member.is_person() || names_cpus && camera.magnification / ui.scale > LEGIBLE * depth)
            {
                let rank = if Some(bean) == viewer {
                    0
                } else {
                    1 + u32::from(!member.is_person()) * 1000 + (depth * 2.0) as u32
                };
                (tags[count], count) = ((rank, bean, pixel / ui.scale), count + 1);
            }
        }
        tags[..count].sort_unstable_by_key(|&(rank, bean, _)| (rank, bean));

        for &(_, bean, at) in &tags[..count] {
            let (member, (color, number)) = (&members[bean], self.badge(client, bean));
            let (taunted_at, phrase) = client.taunts[bean];
            let age = seconds(client.now() - taunted_at);
            let taunt = self.content.taunts.get(phrase).filter(|_| age < TAUNT_TIME);
            let (number, size) = (number.filter(|_| ui.marked), if member.is_person() { 23.0 } else { 19.0 });
            let chip = if number.is_some() { size } else { 0.0 };
            let rect = match taunt {
                Some(phrase) => {
                    let half = vec2(ui.measure(phrase, 24.0) / 2.0 + 16.0, 20.0);
                    Rect::centred((at - vec2(0.0, 28.0)).min(pane.max() - half).max(pane.min + half), 2.0 * half)
                }
                None => {
                    Rect::centred(at - vec2(0.0, size * 0.7), vec2(ui.measure(&member.name, size) + chip, size * 0.85))
                }
            };
            if !pane.holds(&rect) || !ui.is_clear(rect) {
                continue;
            }
            if member.is_person() {
                ui.arrow(at - vec2(0.0, 6.0), at + vec2(0.0, 8.0), INK);
                ui.arrow(at - vec2(0.0, 4.0), at + vec2(0.0, 4.5), color);
            }
            if let Some(phrase) = taunt {
                let grown = ui.spring(age + 0.05).min(1.0);
                ui.card(Rect::centred(rect.centre(), rect.size * grown), WHITE, color.darker(0.15));
                ui.text(phrase, rect.centre(), plain(24.0 * grown));
            } else {
                number
                    .into_iter()
                    .for_each(|_| ui.chip(rect.at(0.0, 0.5) + vec2(chip * 0.4, 0.0), size, (color, number)));
                let ink = if member.is_person() { color.lighter(0.7) } else { WHITE };
                ui.text(&member.name, rect.at(1.0, 0.5), Type { color: ink, ..bold(size) }.right());
            }
        }
    }
}

/// An arrow on the pane's border toward a point that is out of view, as on a map with the camera facing up.
pub(super) fn point_at_unseen(
    ui: &mut Ui,
    camera: &Camera,
    (from, to): (Vec3, Vec3),
    color: Color,
    sign: impl std::fmt::Display,
) {
    let seen = camera
        .project(to)
        .is_some_and(|(pixel, depth)| depth > TOO_CLOSE && camera.viewport.holds(&Rect::centred(pixel, Vec2::ZERO)));
    if seen {
        return;
    }
    let (pane, forward, offset) = (usable(ui, camera).inset(36.0), flat(from - camera.eye), flat(to - from));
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
