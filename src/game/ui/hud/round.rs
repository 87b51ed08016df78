//! What is drawn over a round, in order. What matters most comes first, and the rest only where it is still clear.

use super::banners::{draw_banners, draw_big_words};
use super::context::HudContext;
use super::knockouts;
use super::link_quality::draw_link_quality;
use super::panels::draw_panels;
use super::play_hints::draw_play_hints;
use super::practice;
use super::tags::{PANE_MARGIN, draw_tags, point_at_unseen};
use crate::game::present::art::palette::*;
use crate::game::present::text::{Text, minutes_and_seconds};
use crate::game::present::view::Viewer;
use crate::game::rules::base::TICK_RATE;
use crate::game::rules::client::Client;
use crate::game::rules::round::Playing;
use crate::game::rules::show::{Mode, Phase};
use crate::game::ui::widgets::{SHADE, Ui};
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Rect, Scene};
use crate::phys::math::{Vec2, vec2};
use crate::text;

// Sizes are in interface units.
const DIVIDER_WIDTH: f32 = 4.0;
const CLOCK_SIZE: Vec2 = vec2(116.0, 56.0);
const CLOCK_CORNER_RADIUS: f32 = 18.0;
const TIME_TYPE: Type = Type::new(38.0, WHITE);
const ROUND_COUNT_TYPE: Type = Type::new(19.0, CREAM).within(104.0);
/// Shares of the way down the clock, when it has both.
const TIME_LINE: f32 = 0.35;
const ROUND_COUNT_LINE: f32 = 0.79;
/// With this many left, the clock turns red.
const HURRY_SECONDS: i32 = 10;
const CAPTION_TYPE: Type = Type::new(26.0, WHITE);
const CAPTION_PADDING: Vec2 = vec2(24.0, 6.0);
const CAPTION_CORNER_RADIUS: f32 = 8.0;
/// From the middle of the top of the safe area.
const CAPTION_OFFSET: Vec2 = vec2(0.0, CLOCK_SIZE.y + 30.0);
const LINK_QUALITY_OFFSET: Vec2 = vec2(CLOCK_SIZE.x / 2.0 + 58.0, 24.0);

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene, caption: Option<Text>) {
    let Some(round) = hud.client.round() else { return };
    draw_dividers(ui, scene);
    let stations = draw_panels(ui, hud, round, scene);
    if hud.client.phase() == Phase::Practice {
        practice::draw(ui, hud);
    } else {
        draw_clock(ui, hud.client, round);
        draw_link_quality(ui, hud, ui.safe.at(0.5, 0.0) + LINK_QUALITY_OFFSET);
    }
    draw_big_words(ui, hud.client, round, scene);
    if let Some(caption) = caption
        && hud.settings.captions
    {
        draw_caption(ui, caption);
    }
    draw_banners(ui, hud, round, &stations);
    draw_play_hints(ui, hud, round, &stations);
    knockouts::draw(ui, hud);

    for (camera, &viewer) in scene.cameras.iter().zip(&hud.scene_view.framing.viewers) {
        point_at_threats(ui, hud, round, camera, viewer);
        draw_tags(ui, hud, camera, hud.own_bean(viewer));
    }
}

fn draw_dividers(ui: &mut Ui, scene: &Scene) {
    for camera in &scene.cameras {
        let pane = ui.in_units(camera.viewport);
        if pane.min.x > 0.0 {
            ui.fill(Rect::centred(pane.at(0.0, 0.5), vec2(DIVIDER_WIDTH, pane.size.y)), INK);
        }
        if pane.min.y > 0.0 {
            ui.fill(Rect::centred(pane.at(0.5, 0.0), vec2(pane.size.x, DIVIDER_WIDTH)), INK);
        }
    }
}

fn draw_clock(ui: &mut Ui, client: &Client, round: &dyn Playing) {
    let show = client.show();
    let seconds_left = seconds_left(client, round);
    let time = minutes_and_seconds(seconds_left as u64);
    let color = if seconds_left <= HURRY_SECONDS { RED.lighter(0.3) } else { WHITE };
    let time_type = Type { color, ..TIME_TYPE };

    let top = ui.safe.min.y.max(PANE_MARGIN);
    let pill = Rect::centred(vec2(ui.safe.centre().x, top + CLOCK_SIZE.y / 2.0), CLOCK_SIZE);
    ui.rounded(pill, CLOCK_CORNER_RADIUS, SHADE);
    if show.rules.mode == Mode::Party {
        let count = text!("Round {round}/{rounds}", round = show.rounds_begun, rounds = show.rules.rounds);
        ui.text(time, pill.at(0.5, TIME_LINE), time_type);
        ui.text(count, pill.at(0.5, ROUND_COUNT_LINE), ROUND_COUNT_TYPE);
    } else {
        ui.text(time, pill.centre(), time_type);
    }
    ui.reserve(pill);
}

/// Rounded up. It stops when the round does.
fn seconds_left(client: &Client, round: &dyn Playing) -> i32 {
    let moment = round.moment();
    let ticks_left = match client.show().round.and_then(|spec| spec.ending) {
        Some(ending) => moment.level.info.time_limit - ending.length,
        None => round.deadline().max(moment.now + 1) - moment.now.max(0),
    };
    (ticks_left.max(0) + TICK_RATE - 1) / TICK_RATE
}

fn draw_caption(ui: &mut Ui, caption: Text) {
    let size = vec2(ui.measure(caption, CAPTION_TYPE.size), CAPTION_TYPE.size) + CAPTION_PADDING;
    let rect = Rect::centred(ui.safe.at(0.5, 0.0) + CAPTION_OFFSET, size);
    if ui.is_clear(rect) {
        ui.rounded(rect, CAPTION_CORNER_RADIUS, SHADE);
        ui.text(caption, rect.centre(), CAPTION_TYPE);
    }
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
