//! Voice chat on screen: who may talk, who is talking, and where they are.

use super::Couch;
use super::tags::point_at_unseen;
use super::widgets::{Ui, bold};
use crate::game::base::MAX_PLAYERS;
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::prefs::{Control, Setting};
use crate::game::view::Viewer;
use crate::gfx::canvas::Type;
use crate::gfx::{Rect, Scene};
use crate::phys::math::{Vec2, around, heading, sin, vec2};

const ROW: Vec2 = vec2(190.0, 32.0);
/// Metres.
const RING: f32 = 0.95;

/// Whether what the microphone hears may be sent, and as which player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Talk {
    /// The microphone must not even be open.
    Off,
    Waiting,
    Held(usize),
    WhenHeard(usize),
}

impl Couch {
    pub fn talk(&self) -> Talk {
        let holds = |&player: &usize| {
            self.modal.is_none() && self.controller(player).is_some_and(|pad| pad.down(Control::Talk))
        };
        match (self.prefs.settings.choice(Setting::Voice), (0..MAX_PLAYERS).find(holds), self.leader()) {
            _ if !self.is_online() => Talk::Off,
            (0, ..) => Talk::Off,
            (_, Some(player), _) => Talk::Held(player),
            (2, _, Some(leader)) => Talk::WhenHeard(leader),
            _ => Talk::Waiting,
        }
    }

    pub(super) fn draw_voices(&self, ui: &mut Ui, client: &Client, scene: &Scene) {
        let mut row = Rect { min: ui.safe.at(0.0, 0.27), size: ROW };
        // No setting hides this, and nothing covers it.
        if self.chat.is_sending() {
            ui.lines.retain(|line| !line.rect.overlaps(&row));
            ui.rounded(row, 16.0, RED.darker(0.15));
            ui.disc(row.at(0.1, 0.5), 7.0, WHITE);
            ui.text("You are heard", row.at(0.56, 0.5), Type::new(24.0, WHITE));
        }
        if !self.prefs.settings.is_on(Setting::VoiceMarkers) || self.is_covered() {
            return;
        }
        for seat in (0..client.show().members.len()).filter(|&seat| self.chat.is_listed(seat)) {
            let (number, talking) = (self.badge(client, seat).1.unwrap_or(0), self.chat.is_talking(seat));
            // It keeps off panels, and covers name tags, which would otherwise jostle it about.
            let is_free = |row: &Rect| ui.lines.iter().all(|line| line.size.is_some() || !line.rect.overlaps(row));
            let below = (1..12).map(|step| row.shifted(vec2(0.0, step as f32 * (ROW.y + 3.0)))).find(is_free);
            if let Some(free) = below.filter(|row| ui.safe.holds(row)) {
                row = free;
                ui.rounded(row, 16.0, INK);
                ui.disc(row.at(0.085, 0.5), 13.0, if talking { GREEN } else { PLUM });
                ui.text(number, row.at(0.085, 0.5), bold(22.0));
                ui.text(
                    &client.show().members[seat].name,
                    row.at(0.19, 0.5),
                    Type::new(23.0, WHITE).left().within(144.0),
                );
            }
            if talking {
                self.mark_talker(ui, scene, seat, number);
            }
        }
    }

    fn mark_talker(&self, ui: &mut Ui, scene: &Scene, seat: usize, number: usize) {
        let Some(talker) = self.scene_view.drawn[seat] else { return };
        for (camera, &viewer) in scene.cameras.iter().zip(&self.scene_view.viewers) {
            if let Viewer::Player(player) = viewer
                && let Some(from) = self.scene_view.drawn[self.scene_view.chase[player].subject]
            {
                point_at_unseen(ui, camera, (from, talker), GREEN, number);
            }
            let Some((pixel, depth)) = camera.project(talker) else { continue };
            let (pane, middle) = (ui.in_units(camera.viewport), pixel / ui.scale);
            let radius =
                (RING * camera.magnification / depth / ui.scale).max(14.0) * (1.0 + 0.05 * sin(ui.time * 12.0));
            for yaw in around(28) {
                let bead = middle + heading(yaw) * radius;
                if pane.holds(&Rect::centred(bead, Vec2::splat(10.0))) {
                    ui.disc(bead, (radius * 0.09).clamp(2.5, 5.0), INK);
                    ui.disc(bead, (radius * 0.09).clamp(2.5, 5.0) - 1.2, GREEN.lighter(0.3));
                }
            }
        }
    }
}
