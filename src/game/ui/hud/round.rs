//! What is drawn over a round: each player's panel and hints, the clock, and the big words.
//!
//! What matters most is drawn first, and the rest only where it is still clear.

use super::context::HudContext;
use super::link_quality::draw_link_quality;
use super::tags::{PANE_MARGIN, draw_tags, point_at_unseen, usable_pane};
use crate::game::present::art::palette::*;
use crate::game::present::round::Banner;
use crate::game::present::text::{Text, minutes_and_seconds};
use crate::game::present::view::Viewer;
use crate::game::rules::base::{BeanId, TICK_RATE, seconds};
use crate::game::rules::bean::Motor;
use crate::game::rules::bean::tuning::EMPTY;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Action, Playing};
use crate::game::rules::show::{Mode, Outcome, Phase};
use crate::game::ui::gameplay::may_skip;
use crate::game::ui::widgets::{Glyph, Hint, SHADE, Ui, bold, draw_hints};
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Color, Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};
use crate::text;

const PANEL: Vec2 = vec2(236.0, 68.0);
const CLOCK: Vec2 = vec2(116.0, 56.0);
/// Seconds: how long "GO!" stays, when a game's own banner may follow it, and how long "Finished!" or "Out!" stays.
const GO_TIME: f32 = 0.7;
const FIRST_BANNER: f32 = 0.8;
const OUTCOME_TIME: f32 = 2.0;
/// Seconds left at which the clock turns red.
const HURRY: i32 = 10;

/// A player at this screen, with their camera.
#[derive(Clone, Copy)]
struct PlayerView<'a> {
    player: usize,
    seat: BeanId,
    camera: &'a Camera,
}

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene, caption: Option<Text>) {
    let Some(round) = hud.client.round() else { return };
    let is_shared = round.moment().level.info.shared_view;
    let views = hud.client.players().filter_map(|(player, seat)| {
        let index =
            hud.scene_view.framing.viewers.iter().position(|&viewer| is_shared || viewer == Viewer::Player(player))?;
        Some(PlayerView { player, seat, camera: &scene.cameras[index] })
    });

    draw_dividers(ui, scene);
    for (index, view) in views.clone().enumerate() {
        // Panels keep to the outer corners, which leaves the middle to the clock.
        let corner = if is_shared {
            vec2((index % 2) as f32, (index / 2) as f32)
        } else {
            vec2(f32::from(view.camera.viewport.min.x > 0.0), 0.0)
        };
        let pane = usable_pane(ui, view.camera);
        let panel = Rect { min: pane.min + (pane.size - PANEL) * corner, size: PANEL };
        draw_panel(ui, hud, round, view.seat, panel);
    }
    if hud.client.phase() == Phase::Practice {
        super::practice::draw(ui, hud);
    } else {
        draw_clock(ui, hud.client, round);
        draw_link_quality(ui, hud, ui.safe.at(0.5, 0.0) + vec2(CLOCK.x / 2.0 + 58.0, 24.0));
    }
    draw_big_words(ui, hud.client, round, scene.cameras.len() > 2);
    if let Some(caption) = caption
        && hud.settings.captions
    {
        draw_caption(ui, caption);
    }

    let players = hud.client.players().count();
    for view in views.take(if is_shared { 1 } else { players }) {
        let pane = usable_pane(ui, view.camera);
        if !is_shared || players == 1 {
            draw_banner(ui, hud, round, view.seat, pane);
        }
        let has_lower_panels = is_shared && players > 2;
        let side = if has_lower_panels { PANEL.x + PANE_MARGIN } else { 0.0 };
        draw_controls(ui, hud, round, view, Rect::centred(pane.centre(), pane.size - vec2(2.0 * side, 0.0)));
    }
    for (camera, &viewer) in scene.cameras.iter().zip(&hud.scene_view.framing.viewers) {
        point_at_threats(ui, hud, round, camera, viewer);
        let own_bean = if let Viewer::Player(player) = viewer { hud.client.seat(player) } else { None };
        draw_tags(ui, hud, camera, own_bean);
    }
}

fn draw_dividers(ui: &mut Ui, scene: &Scene) {
    for camera in &scene.cameras {
        let pane = ui.in_units(camera.viewport);
        if pane.min.x > 0.0 {
            ui.fill(Rect::new(pane.min.x - 2.0, pane.min.y, 4.0, pane.size.y), INK);
        }
        if pane.min.y > 0.0 {
            ui.fill(Rect::new(pane.min.x, pane.min.y - 2.0, pane.size.x, 4.0), INK);
        }
    }
}

fn draw_panel(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, seat: BeanId, panel: Rect) {
    let member = &hud.client.show().members[seat];
    let at = |x: f32, y: f32| panel.min + vec2(x, y);
    ui.rounded(panel, 18.0, SHADE);
    ui.chip(at(27.0, 35.0), 42.0, hud.badge(seat));
    ui.text(Text::verbatim(&member.name), at(51.0, 18.0), Type::new(25.0, WHITE).left().within(136.0));
    ui.text(Text::verbatim(member.points), at(PANEL.x - 11.0, 18.0), Type::new(27.0, YELLOW).right().within(35.0));

    let moment = round.moment();
    let status = match moment.standings[seat] {
        Outcome::Standing => hud.art(round).status(&moment, seat),
        Outcome::Finished { .. } => text!("Finished!"),
        _ if !moment.beans.entrants.contains(seat) => text!("In from the next round"),
        Outcome::Out { .. } => text!("Out"),
    };
    let can_move = moment.holds[seat].is_none() && moment.is_standing(seat);
    ui.text(status, at(51.0, if can_move { 54.0 } else { 48.0 }), Type::new(21.0, CREAM).left().within(174.0));
    if can_move && let Some(Motor { stamina, .. }) = round.world().motors[seat] {
        let color = if stamina < EMPTY { RED } else { MINT };
        ui.meter(Rect { min: at(51.0, 33.0), size: vec2(174.0, 8.0) }, stamina, color);
    }
    ui.reserve(panel);
}

fn draw_clock(ui: &mut Ui, client: &Client, round: &dyn Playing) {
    let show = client.show();
    let now = round.moment().now;
    let ticks_left = match show.round.and_then(|round| round.ending) {
        Some(ending) => round.moment().level.info.time_limit - ending.length,
        None => round.deadline().max(now + 1) - now.max(0),
    };
    let seconds_left = (ticks_left.max(0) + TICK_RATE - 1) / TICK_RATE;
    let color = if seconds_left <= HURRY { RED.lighter(0.3) } else { WHITE };
    let is_party = show.rules.mode == Mode::Party;

    let pill = Rect::centred(vec2(ui.safe.centre().x, ui.safe.min.y.max(PANE_MARGIN) + CLOCK.y / 2.0), CLOCK);
    ui.rounded(pill, 18.0, SHADE);
    let at = pill.at(0.5, if is_party { 0.35 } else { 0.5 });
    ui.text(minutes_and_seconds(seconds_left as u64), at, Type::new(38.0, color));
    if is_party {
        let style = Type::new(19.0, CREAM).within(104.0);
        let progress = text!("Round {round}/{rounds}", round = show.rounds_begun, rounds = show.rules.rounds);
        ui.text(progress, pill.at(0.5, 0.79), style);
    }
    ui.reserve(pill);
}

/// With the screen in quarters they sit on the line between the upper panes and the lower.
fn draw_big_words(ui: &mut Ui, client: &Client, round: &dyn Playing, is_quartered: bool) {
    let now = round.moment().now;
    let size = (ui.safe.size.y * 0.3).min(220.0);
    let centre = if is_quartered { ui.safe.centre() - vec2(0.0, size * 0.3) } else { ui.safe.at(0.5, 0.3) };
    let room = ui.safe.size.x - 30.0;
    let style = |color: Color, grown: f32| Type { color, ..bold(size * grown) }.within(room);
    match client.phase() {
        Phase::Countdown => {
            let count = (TICK_RATE - 1 - now) / TICK_RATE;
            let (digit, color) = [(1, YELLOW), (2, ORANGE), (3, PINK)][(count - 1).clamp(0, 2) as usize];
            ui.text(Text::verbatim(digit), centre, style(color, ui.spring(seconds(now + count * TICK_RATE))));
        }
        Phase::Play if seconds(now) < GO_TIME => {
            ui.text(text!("GO!"), centre, style(GREEN, ui.spring(seconds(now) + 0.03)));
        }
        Phase::Over => {
            ui.text(text!("Round over!"), centre, style(YELLOW, 0.62 * ui.spring(ui.age)));
        }
        _ => {}
    }
}

fn draw_caption(ui: &mut Ui, caption: Text) {
    let size = vec2(ui.measure(caption, 26.0) + 24.0, 32.0);
    let rect = Rect::centred(ui.safe.at(0.5, 0.0) + vec2(0.0, CLOCK.y + 30.0), size);
    if ui.is_clear(rect) {
        ui.rounded(rect, 8.0, SHADE);
        ui.text(caption, rect.centre(), Type::new(26.0, WHITE));
    }
}

/// The big words in one player's pane.
fn draw_banner(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, seat: BeanId, pane: Rect) {
    if !matches!(hud.client.phase(), Phase::Practice | Phase::Play) {
        return;
    }
    let age = |at| seconds(round.moment().now - at);
    let write = |ui: &mut Ui, Banner { words, color }: Banner, grown: f32| {
        let style = Type { color, ..bold((pane.size.y * 0.14).clamp(34.0, 76.0) * grown) };
        ui.text(words, pane.at(0.5, 0.76), style.within(pane.size.x * 0.9));
    };
    match round.moment().standings[seat] {
        Outcome::Finished { at } if age(at) < OUTCOME_TIME => {
            write(ui, Banner { words: text!("Finished!"), color: GREEN }, 1.3 * ui.spring(age(at)))
        }
        Outcome::Out { at } if age(at) < OUTCOME_TIME => {
            write(ui, Banner { words: text!("Out!"), color: RED }, 1.3 * ui.spring(age(at)))
        }
        Outcome::Standing if age(0) > FIRST_BANNER => {
            if let Some(banner) = hud.art(round).banner(&round.moment(), seat) {
                write(ui, banner, 1.0 + 0.04 * sin(ui.time * 12.0));
            }
        }
        _ => {}
    }
}

/// The hint line: how to play, or once a player is done, how to watch the others.
fn draw_controls(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, view: PlayerView, pane: Rect) {
    let size = if pane.size.y < 500.0 { 20.0 } else { 24.0 };
    let at = pane.at(0.5, 1.0) - vec2(0.0, size * 0.7);
    let line_around = |at: Vec2| Rect::centred(at, vec2(pane.size.x.min(22.0 * size) - 1.0, size));
    if hud.client.phase() == Phase::Over || !ui.is_clear(line_around(at)) {
        return;
    }
    let pad = hud.hinted_pad(view.player);
    let style = bold(size).within(pane.size.x);
    let hint = |&(action, word): &(Action, &'static str)| Hint::new(Glyph::of_action(&pad, action), Text::new(word));
    if round.moment().standings[view.seat] == Outcome::Standing {
        // Running needs no telling where room is short.
        let has_room = pane.size.x > 480.0;
        let controls =
            round.moment().level.info.controls.iter().filter(|(action, _)| has_room || *action != Action::Run);
        return draw_hints(ui, at, style, controls.map(hint));
    }

    let subject = hud.scene_view.framing.chase[view.player].subject;
    let above = at - vec2(0.0, size * 1.4);
    if subject != view.seat
        && ui.is_clear(line_around(above))
        && let Some(watched) = hud.client.show().members.get(subject)
    {
        ui.text(text!("Watching {name}", name = &watched.name), above, bold(size * 1.2).within(pane.size.x));
    }
    let previous = Hint::new(Glyph::of_action(&pad, Action::Dive), text!("Previous"));
    let next = Hint::new(Glyph::of_action(&pad, Action::Jump), text!("Next"));
    let skip = Hint::new(Glyph::of_action(&pad, Action::Push), text!("Skip ahead"));
    let hints =
        [(!pad.has_two_buttons()).then_some(previous), Some(next), may_skip(hud.client, hud.network).then_some(skip)];
    draw_hints(ui, at, style, hints.into_iter().flatten());
}

fn point_at_threats(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, camera: &Camera, viewer: Viewer) {
    let Some(from) = hud.followed_by(viewer) else { return };
    for bean in round.moment().beans.ids() {
        if hud.art(round).is_threat(&round.moment(), bean)
            && let Some(threat) = hud.scene_view.cast.drawn[bean]
        {
            point_at_unseen(ui, camera, from, threat, RED, Text::verbatim('!'));
        }
    }
}
