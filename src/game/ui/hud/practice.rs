//! The strip over a practice: what is being tried, for how long, and who has had enough.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::rules::base::TICK_RATE;
use crate::game::rules::show::PRACTICE;
use crate::game::ui::gameplay::is_practising;
use crate::game::ui::widgets::{FAINT, Glyph, Hint, Ui, bold, draw_hints, plain};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::{Vec2, vec2};
use crate::text;
use std::ops::Range;

/// It is kept low, since it covers the far end of a course.
const LARGEST: Vec2 = vec2(760.0, 68.0);
const NARROWEST: f32 = 560.0;
/// What a player's panel takes of a top corner.
const CORNER: Vec2 = vec2(252.0, 80.0);
/// Seconds. Where it has to go below the panels it hides beans, so it shrinks once it has been read.
const READING_TIME: f32 = 5.0;
const MARGIN: f32 = 16.0;
/// The middles of its two lines, from its top.
const TITLE_LINE: f32 = 22.0;
const GOAL_LINE: f32 = 50.0;
const CHIP_HEIGHT: f32 = 23.0;
/// From one chip to the next. People who would need more room than there is are only counted.
const CHIP_PITCH: f32 = 35.0;

pub fn draw(ui: &mut Ui, hud: &HudContext) {
    let safe = ui.safe;
    let between_panels = Rect { min: safe.min + vec2(CORNER.x, 0.0), size: safe.size - vec2(2.0 * CORNER.x, 0.0) };
    let beside_panel = Rect { size: safe.size - vec2(CORNER.x, 0.0), ..between_panels };
    if between_panels.size.x >= NARROWEST {
        draw_in_full(ui, hud, between_panels);
    } else if hud.client.players().count() == 1 && beside_panel.size.x >= NARROWEST {
        draw_in_full(ui, hud, beside_panel);
    } else if ui.age < READING_TIME {
        draw_in_full(ui, hud, safe.shifted(vec2(0.0, CORNER.y)));
    } else {
        draw_in_brief(ui, hud, between_panels);
    }
}

fn draw_in_full(ui: &mut Ui, hud: &HudContext, room: Rect) {
    let Some(game) = hud.client.present_game() else { return };
    let strip = draw_strip(ui, room);
    let title = Text::new(&game.title);
    draw_heading(ui, text!("Practice: {title}", title = &title), stretch_of(strip, TITLE_LINE, 0.0..0.55));
    draw_ready_buttons(ui, hud, stretch_of(strip, TITLE_LINE, 0.57..0.89));
    draw_time_left(ui, hud, stretch_of(strip, TITLE_LINE, 0.9..1.0));

    let goal = stretch_of(strip, GOAL_LINE, 0.0..0.72);
    ui.text(Text::new(&game.goal), goal.min, plain(23.0).left().within(goal.size.x));
    draw_people(ui, hud, stretch_of(strip, GOAL_LINE, 0.73..1.0));
}

fn draw_in_brief(ui: &mut Ui, hud: &HudContext, room: Rect) {
    let strip = draw_strip(ui, room);
    draw_heading(ui, text!("Practice"), stretch_of(strip, TITLE_LINE, 0.0..0.65));
    draw_time_left(ui, hud, stretch_of(strip, TITLE_LINE, 0.7..1.0));
    draw_ready_buttons(ui, hud, stretch_of(strip, GOAL_LINE, 0.0..1.0));
}

/// Draws its card along the top of the room that it has, and returns that.
fn draw_strip(ui: &mut Ui, room: Rect) -> Rect {
    let size = LARGEST.with_x(room.size.x.min(LARGEST.x));
    let strip = Rect { min: room.at(0.5, 0.0) - vec2(size.x / 2.0, 0.0), size };
    ui.card(strip, CREAM, MINT.darker(0.15));
    ui.reserve(strip);
    strip
}

/// The part of one of its lines between two shares of the way along.
fn stretch_of(strip: Rect, down: f32, shares: Range<f32>) -> Rect {
    let length = strip.size.x - 2.0 * MARGIN;
    Rect::new(MARGIN + shares.start * length, down, (shares.end - shares.start) * length, 0.0).shifted(strip.min)
}

fn draw_heading(ui: &mut Ui, heading: Text, line: Rect) {
    ui.text(heading, line.min, Type { color: YELLOW, ..bold(30.0) }.left().within(line.size.x));
}

fn draw_time_left(ui: &mut Ui, hud: &HudContext, line: Rect) {
    let ticks_left = (hud.client.show().since + PRACTICE - hud.client.now()).max(0);
    let seconds_left = (ticks_left + TICK_RATE - 1) / TICK_RATE;
    ui.text(text!("{seconds} s", seconds = seconds_left), line.max(), plain(30.0).right().within(line.size.x));
}

/// The button of each player here who is not ready, leaving out repeats.
fn draw_ready_buttons(ui: &mut Ui, hud: &HudContext, line: Rect) {
    let waiting = hud.client.players().map(|(player, _)| player).filter(|&player| is_practising(hud.client, player));
    let glyph_of = |player: usize| {
        let pad = hud.hinted_pad(player);
        Glyph::of_trigger(&pad, pad.ready_trigger())
    };
    let is_repeat = |player: usize| waiting.clone().any(|other| other < player && glyph_of(other) == glyph_of(player));
    let hinted = waiting.clone().filter(|&player| !is_repeat(player));
    let Some(last) = hinted.clone().last() else {
        ui.text(text!("Waiting for others"), line.centre(), Type::new(24.0, FAINT).within(line.size.x));
        return;
    };
    let hint = |player: usize| Hint::new(glyph_of(player), if player == last { text!("Ready") } else { Text::EMPTY });
    draw_hints(ui, line.centre(), plain(24.0).within(line.size.x), hinted.map(hint));
}

/// A chip for each person, with a tick once they are ready.
fn draw_people(ui: &mut Ui, hud: &HudContext, line: Rect) {
    let members = &hud.client.show().members;
    let people = (0..members.len()).filter(|&seat| members[seat].driver.peer().is_some());
    let count = people.clone().count();
    let width = count as f32 * CHIP_PITCH;
    if width > line.size.x {
        let ready = people.filter(|&seat| members[seat].ready).count();
        let tally = text!("{ready} of {count} ready", ready = ready, count = count);
        ui.text(tally, line.max(), Type::new(23.0, FAINT).right().within(line.size.x));
        return;
    }
    for (index, seat) in people.enumerate() {
        let left = line.max() + vec2(index as f32 * CHIP_PITCH - width, 0.0);
        ui.chip(left + vec2(CHIP_PITCH * 0.35, 0.0), CHIP_HEIGHT, hud.badge(seat));
        draw_tick_box(ui, left + vec2(CHIP_PITCH * 0.78, 3.0), CHIP_HEIGHT * 0.38, members[seat].ready);
    }
}

fn draw_tick_box(ui: &mut Ui, centre: Vec2, radius: f32, is_ticked: bool) {
    ui.disc(centre, radius, INK);
    ui.disc(centre, radius * 0.85, if is_ticked { GREEN } else { WHITE });
    if is_ticked {
        let elbow = centre + vec2(-0.12, 0.42) * radius;
        ui.stroke(centre + vec2(-0.5, 0.0) * radius, elbow, INK);
        ui.stroke(elbow, centre + vec2(0.5, -0.4) * radius, INK);
    }
}
