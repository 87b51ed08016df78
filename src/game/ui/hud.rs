//! What is drawn over a round: each player's panel and hints, the clock, and the big words.
//!
//! What matters most is drawn first, and the rest only where it is still clear.

use super::Couch;
use super::tags::point_at_unseen;
use super::widgets::{SHADE, Ui, bold};
use crate::game::base::{BeanId, TICK_RATE, seconds};
use crate::game::bean::tuning::EMPTY;
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::prefs::Setting;
use crate::game::round::{Action, Banner, Playing};
use crate::game::show::{Mode, Outcome, Phase};
use crate::game::view::Viewer;
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Color, Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};

const PANEL: Vec2 = vec2(236.0, 68.0);
const CLOCK: Vec2 = vec2(116.0, 56.0);
/// Between what is in a pane and the line that divides it from the next.
const MARGIN: f32 = 10.0;

/// The part of a camera's pane that is safe to write in.
pub(super) fn usable(ui: &Ui, camera: &Camera) -> Rect {
    ui.in_units(camera.viewport).inset(MARGIN).within(&ui.safe)
}

impl Couch {
    pub(super) fn draw_hud(&self, ui: &mut Ui, client: &Client, scene: &Scene, line: &mut String) {
        let Some(round) = client.round() else { return };
        for pane in scene.cameras.iter().map(|camera| camera.viewport) {
            let pane = ui.in_units(pane);
            let edges = [
                Rect::new(pane.min.x - 2.0, pane.min.y, 4.0, pane.size.y),
                Rect::new(pane.min.x, pane.min.y - 2.0, pane.size.x, 4.0),
            ];
            (0..2).filter(|&axis| pane.min[axis] > 0.0).for_each(|axis| ui.fill(edges[axis], INK));
        }
        // Each player, with their camera. In a shared view they all have the one.
        let shared = round.field().info.shared_view;
        let views = client.players().filter_map(|(player, seat)| {
            let index =
                self.scene_view.viewers.iter().position(|&viewer| shared || viewer == Viewer::Player(player))?;
            Some((player, seat, &scene.cameras[index]))
        });
        for (index, (_, seat, camera)) in views.clone().enumerate() {
            // Panels keep to the outer corners, which leaves the middle to the clock.
            let corner = if shared {
                vec2((index % 2) as f32, (index / 2) as f32)
            } else {
                vec2(f32::from(camera.viewport.min.x > 0.0), 0.0)
            };
            let pane = usable(ui, camera);
            self.draw_panel(
                ui,
                client,
                (round, seat),
                Rect { min: pane.min + (pane.size - PANEL) * corner, size: PANEL },
                line,
            );
        }
        draw_clock(ui, client, round);
        draw_big_words(ui, client, round, scene.cameras.len() > 2);
        self.draw_caption(ui);
        self.draw_signal(ui, client, ui.safe.at(0.5, 0.0) + vec2(CLOCK.x / 2.0 + 58.0, 24.0));
        for (player, seat, camera) in views.clone().take(if shared { 1 } else { usize::MAX }) {
            let pane = usable(ui, camera);
            if !shared || client.players().count() == 1 {
                self.draw_banner(ui, client, (round, seat), pane);
            }
            let clear_of_panels = if shared && client.players().count() > 2 { PANEL.x + MARGIN } else { 0.0 };
            self.draw_hints(
                ui,
                client,
                round,
                (player, seat),
                Rect::centred(pane.centre(), pane.size - vec2(2.0 * clear_of_panels, 0.0)),
            );
        }
        for (camera, &viewer) in scene.cameras.iter().zip(&self.scene_view.viewers) {
            let player = if let Viewer::Player(player) = viewer { Some(player) } else { None };
            let from = player.and_then(|player| self.scene_view.drawn[self.scene_view.chase[player].subject]);
            for threat in round.field().beans.ids().filter(|&bean| round.is_threat(bean)) {
                from.zip(self.scene_view.drawn[threat])
                    .into_iter()
                    .for_each(|line| point_at_unseen(ui, camera, line, RED, '!'));
            }
            self.draw_tags(ui, client, camera, player.and_then(|player| client.seat(player)));
        }
    }

    fn draw_panel(
        &self,
        ui: &mut Ui,
        client: &Client,
        (round, seat): (&dyn Playing, BeanId),
        panel: Rect,
        line: &mut String,
    ) {
        let (member, field) = (&client.show().members[seat], round.field());
        let at = |x: f32, y: f32| panel.min + vec2(x, y);
        ui.rounded(panel, 18.0, SHADE);
        ui.chip(at(27.0, 35.0), 42.0, self.badge(client, seat));
        ui.text(&member.name, at(51.0, 18.0), Type::new(25.0, WHITE).left().within(136.0));
        ui.text(member.points, at(PANEL.x - 11.0, 18.0), Type::new(27.0, YELLOW).right().within(35.0));
        match round.standings()[seat] {
            Outcome::Standing => round.status(seat, line),
            Outcome::Finished { .. } => "Finished!".clone_into(line),
            _ if seat >= field.beans.count => "In from the next round".clone_into(line),
            Outcome::Out { .. } => "Out".clone_into(line),
        }
        let moves = field.holds[seat].is_none() && round.standings()[seat] == Outcome::Standing;
        ui.text(&line, at(51.0, if moves { 54.0 } else { 48.0 }), Type::new(21.0, CREAM).left().within(174.0));
        if moves {
            let stamina = field.beans.stamina[seat];
            ui.meter(
                Rect { min: at(51.0, 33.0), size: vec2(174.0, 8.0) },
                stamina,
                if stamina < EMPTY { RED } else { MINT },
            );
        }
        ui.reserve(panel);
    }

    /// The big words in one player's pane.
    fn draw_banner(&self, ui: &mut Ui, client: &Client, (round, seat): (&dyn Playing, BeanId), pane: Rect) {
        let age = |at| seconds(round.field().now - at);
        let (Banner(words, color), size) = match (round.standings()[seat], round.banner(seat)) {
            _ if client.phase() != Phase::Play => return,
            (Outcome::Finished { at }, _) if age(at) < 2.0 => (Banner("Finished!", GREEN), 1.3 * ui.spring(age(at))),
            (Outcome::Out { at }, _) if age(at) < 2.0 => (Banner("Out!", RED), 1.3 * ui.spring(age(at))),
            (Outcome::Standing, Some(banner)) if age(0) > 0.8 => (banner, 1.0 + 0.04 * sin(ui.time * 12.0)),
            _ => return,
        };
        let style = Type { color, ..bold((pane.size.y * 0.14).clamp(34.0, 76.0) * size) };
        ui.text(words, pane.at(0.5, 0.76), style.within(pane.size.x * 0.9));
    }

    fn draw_hints(
        &self,
        ui: &mut Ui,
        client: &Client,
        round: &dyn Playing,
        (player, seat): (usize, BeanId),
        pane: Rect,
    ) {
        let (size, pad) = (if pane.size.y < 500.0 { 20.0 } else { 24.0 }, self.hinted(player));
        let (at, style) = (pane.at(0.5, 1.0) - vec2(0.0, size * 0.7), bold(size).within(pane.size.x));
        let is_clear =
            |ui: &Ui, at: Vec2| ui.is_clear(Rect::centred(at, vec2(pane.size.x.min(22.0 * size) - 1.0, size)));
        let hint = |&(action, word): &(Action, &'static str)| (pad.glyph_of(action), word, None);
        if client.phase() == Phase::Over || !is_clear(ui, at) {
            return;
        }
        if round.standings()[seat] == Outcome::Standing {
            // Running needs no telling where room is short.
            let controls =
                round.field().info.controls.iter().filter(|hint| hint.0 != Action::Run || pane.size.x > 480.0);
            return ui.hints(at, style, controls.map(hint));
        }
        let (subject, above) = (self.scene_view.chase[player].subject, at - vec2(0.0, size * 1.4));
        if let Some(watched) = client.show().members.get(subject).filter(|_| subject != seat && is_clear(ui, above)) {
            ui.text(format_args!("Watching {}", watched.name), above, bold(size * 1.2).within(pane.size.x));
        }
        let hints = [(Action::Dive, "Previous"), (Action::Jump, "Next"), (Action::Push, "Skip ahead")];
        ui.hints(
            at,
            style,
            hints[usize::from(pad.has_two_buttons())..2 + usize::from(self.may_skip(client))].iter().map(hint),
        );
    }

    fn draw_caption(&self, ui: &mut Ui) {
        let Some(caption) = self.director.caption().filter(|_| self.prefs.settings.is_on(Setting::Captions)) else {
            return;
        };
        let rect = Rect::centred(
            ui.safe.at(0.5, 0.0) + vec2(0.0, CLOCK.y + 30.0),
            vec2(ui.measure(caption, 26.0) + 24.0, 32.0),
        );
        if ui.is_clear(rect) {
            ui.rounded(rect, 8.0, SHADE);
            ui.text(caption, rect.centre(), Type::new(26.0, WHITE));
        }
    }
}

fn draw_clock(ui: &mut Ui, client: &Client, round: &dyn Playing) {
    let (show, now) = (client.show(), round.field().now);
    let left = match show.round.and_then(|round| round.ending) {
        Some(ending) => round.field().info.time_limit - ending.length,
        None => round.deadline().max(now + 1) - now.max(0),
    };
    let left = (left.max(0) + TICK_RATE - 1) / TICK_RATE;
    let pill = Rect::centred(vec2(ui.safe.centre().x, ui.safe.min.y.max(MARGIN) + CLOCK.y / 2.0), CLOCK);
    let (party, color) = (show.rules.mode == Mode::Party, if left <= 10 { RED.lighter(0.3) } else { WHITE });
    ui.rounded(pill, 18.0, SHADE);
    ui.text(
        format_args!("{}:{:02}", left / 60, left % 60),
        pill.at(0.5, if party { 0.35 } else { 0.5 }),
        Type::new(38.0, color),
    );
    if party {
        let style = Type::new(19.0, CREAM).within(104.0);
        ui.text(format_args!("Round {}/{}", show.rounds_begun, show.rules.rounds), pill.at(0.5, 0.79), style);
    }
    ui.reserve(pill);
}

/// With the screen in quarters they sit on the line between the upper panes and the lower.
fn draw_big_words(ui: &mut Ui, client: &Client, round: &dyn Playing, quartered: bool) {
    let (now, size) = (round.field().now, (ui.safe.size.y * 0.3).min(220.0));
    let centre = if quartered { ui.safe.centre() - vec2(0.0, size * 0.3) } else { ui.safe.at(0.5, 0.3) };
    let huge = |color: Color, grown: f32| Type { color, ..bold(size * grown) }.within(ui.safe.size.x - 30.0);
    let count = (TICK_RATE - 1 - now) / TICK_RATE;
    let (words, style) = match client.phase() {
        Phase::Countdown => {
            let (digit, color) = [("1", YELLOW), ("2", ORANGE), ("3", PINK)][(count - 1).clamp(0, 2) as usize];
            (digit, huge(color, ui.spring(seconds(now + count * TICK_RATE))))
        }
        Phase::Play if seconds(now) < 0.7 => ("GO!", huge(GREEN, ui.spring(seconds(now) + 0.03))),
        Phase::Over => ("Round over!", huge(YELLOW, 0.62 * ui.spring(ui.age))),
        _ => return,
    };
    ui.text(words, centre, style);
}
