//! The hint lines of a round: how to play, or once a player is done, how to heckle or to watch the others.

use super::context::HudContext;
use super::panels::{Station, Stations};
use super::tags::PANE_MARGIN;
use crate::game::present::text::Text;
use crate::game::rules::round::{Action, Playing};
use crate::game::rules::show::Phase;
use crate::game::ui::gameplay::may_skip;
use crate::game::ui::widgets::{Glyph, Hint, Ui, bold, draw_hints};
use crate::gfx::Rect;
use crate::phys::math::vec2;
use crate::text;

// Sizes are in interface units.
const TYPE_SIZE: f32 = 24.0;
/// In a pane that is less tall than this, and beside a panel.
const SMALL_TYPE_SIZE: f32 = 20.0;
const TALL_PANE_HEIGHT: f32 = 500.0;
/// In a line that is shorter than this, running needs no telling.
const ROOMY_LINE_WIDTH: f32 = 480.0;
/// Nothing would be legible in a line that is shorter than this.
const LEAST_LINE_WIDTH: f32 = 200.0;
/// In type sizes: the widest line of hints, how far its middle is above the pane's foot, and the step to the next line.
const WIDEST_LINE: f32 = 22.0;
const LINE_RISE: f32 = 0.7;
const LINE_SPACING: f32 = 1.4;
const WATCHED_NAME_SCALE: f32 = 1.2;

pub fn draw_play_hints(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, stations: &Stations) {
    if hud.client.phase() == Phase::Over {
        return;
    }
    let moment = round.moment();
    for station in stations.iter() {
        let host = host_of(station.pane, round, stations).unwrap_or(station);
        let is_heckling = moment.hecklers.contains(station.seat);
        if host.player == station.player {
            draw_line(ui, hud, round, station, foot_of_pane(station.pane, stations));
        } else if is_heckling && !moment.hecklers.contains(host.seat) {
            let line = station.line_by_panel(ui, vec2(station.panel.size.x, SMALL_TYPE_SIZE));
            draw_line(ui, hud, round, station, line);
        }
    }
}

/// Whose hints go along the foot of a pane: its owner's, or else those of the first who is still playing.
fn host_of<'a>(pane: Rect, round: &dyn Playing, stations: &'a Stations) -> Option<&'a Station> {
    let looking = || stations.iter().filter(|station| station.pane == pane);
    let owner = looking().find(|station| station.owns_pane);
    let playing = looking().find(|station| round.moment().is_standing(station.seat));
    owner.or(playing).or(looking().next())
}

/// As much of it as panels leave free.
fn foot_of_pane(pane: Rect, stations: &Stations) -> Rect {
    let size = if pane.size.y < TALL_PANE_HEIGHT { SMALL_TYPE_SIZE } else { TYPE_SIZE };
    let foot = Rect::centred(pane.at(0.5, 1.0) - vec2(0.0, size * LINE_RISE), vec2(pane.size.x, size));
    let mut left = foot.min.x;
    let mut right = foot.max().x;
    for panel in stations.iter().map(|station| station.panel).filter(|panel| panel.overlaps(&foot)) {
        if panel.centre().x < foot.centre().x {
            left = panel.max().x + PANE_MARGIN;
        } else {
            right = panel.min.x - PANE_MARGIN;
        }
    }
    Rect::new(left, foot.min.y, right - left, size)
}

/// Whether the middle of a line is free for as much as hints could take of it.
fn is_line_clear(ui: &Ui, line: Rect) -> bool {
    let width = line.size.x.min(WIDEST_LINE * line.size.y);
    line.size.x >= LEAST_LINE_WIDTH && ui.is_clear(Rect::centred(line.centre(), line.size.with_x(width)).inset(0.5))
}

fn draw_line(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, station: &Station, line: Rect) {
    if !is_line_clear(ui, line) {
        return;
    }
    let moment = round.moment();
    let pad = hud.hinted_pad(station.player);
    let style = bold(line.size.y).within(line.size.x);
    let hint = |action: Action, word: Text<'static>| Hint::new(Glyph::of_action(&pad, action), word);
    if moment.is_standing(station.seat) {
        let is_roomy = line.size.x > ROOMY_LINE_WIDTH;
        let controls = moment.level.info.controls.iter().filter(|&&(action, _)| is_roomy || action != Action::Run);
        return draw_hints(ui, line.centre(), style, controls.map(|&(action, word)| hint(action, Text::new(word))));
    }

    let skip = may_skip(hud.client, hud.network).then(|| hint(Action::Push, text!("Skip ahead")));
    let mut hints = [None, None, skip];
    if moment.hecklers.contains(station.seat) {
        hints[0] = Some(hint(Action::Run, text!("Aim")));
        hints[1] = Some(hint(Action::Jump, text!("Drop")));
    } else if let Some(name) = watched_name(hud, station) {
        draw_watched_name(ui, name, line);
        hints[0] = (!pad.has_two_buttons()).then(|| hint(Action::Dive, text!("Previous")));
        hints[1] = Some(hint(Action::Jump, text!("Next")));
    }
    draw_hints(ui, line.centre(), style, hints.into_iter().flatten());
}

/// Of the bean that a player's own chase camera has moved on to.
fn watched_name<'a>(hud: &HudContext<'a>, station: &Station) -> Option<&'a str> {
    let framing = &hud.scene_view.framing;
    let subject = framing.chase[station.player].subject;
    let member = hud.client.show().members.get(subject)?;
    (framing.is_chased() && station.owns_pane && subject != station.seat).then_some(member.name.as_str())
}

fn draw_watched_name(ui: &mut Ui, name: &str, hint_line: Rect) {
    let line = hint_line.shifted(vec2(0.0, -hint_line.size.y * LINE_SPACING));
    if is_line_clear(ui, line) {
        let style = bold(line.size.y * WATCHED_NAME_SCALE).within(line.size.x);
        ui.text(text!("Watching {name}", name = name), line.centre(), style);
    }
}
