//! The big words of a round: those for everyone, and each player's banner.

use super::context::HudContext;
use super::panels::{Station, Stations};
use crate::game::present::art::palette::*;
use crate::game::present::round::Banner;
use crate::game::present::text::Text;
use crate::game::rules::base::{BeanId, TICK_RATE, seconds};
use crate::game::rules::client::Client;
use crate::game::rules::round::Playing;
use crate::game::rules::show::{Outcome, Phase};
use crate::game::ui::widgets::{Ui, bold};
use crate::gfx::canvas::Type;
use crate::gfx::{Color, Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};
use crate::text;

/// How long "GO!" stays, when a game's own banner may follow it, and how long "Finished!" or "Out!" stays.
const GO_SECONDS: f32 = 0.7;
const FIRST_BANNER_SECONDS: f32 = 0.8;
const OUTCOME_SECONDS: f32 = 2.0;
/// "GO!" starts this far into its spring, so that it is seen on its first frame.
const GO_HEAD_START_SECONDS: f32 = 0.03;
/// For 1, 2 and 3.
const COUNTDOWN_COLORS: [Color; 3] = [YELLOW, ORANGE, PINK];

// Sizes are in interface units, and shares are of the safe area or of a pane.
const BIG_HEIGHT_SHARE: f32 = 0.3;
const BIG_LINE_SHARE: f32 = 0.3;
const LARGEST_BIG_SIZE: f32 = 220.0;
const BIG_MARGIN: f32 = 30.0;
const ROUND_OVER_SCALE: f32 = 0.62;
const BANNER_HEIGHT_SHARE: f32 = 0.14;
const BANNER_WIDTH_SHARE: f32 = 0.9;
const BANNER_LINE_SHARE: f32 = 0.76;
const SMALLEST_BANNER_SIZE: f32 = 34.0;
const LARGEST_BANNER_SIZE: f32 = 76.0;
const OUTCOME_SCALE: f32 = 1.3;
/// A game's banner swells by this share, at this many radians a second.
const THROB_SCALE: f32 = 0.04;
const THROB_SPEED: f32 = 12.0;
/// The room that a banner has beside a panel, and the size of its type there.
const PANEL_BANNER_ROOM: Vec2 = vec2(290.0, 56.0);
const PANEL_BANNER_SIZE: f32 = 42.0;

pub fn draw_big_words(ui: &mut Ui, client: &Client, round: &dyn Playing, scene: &Scene) {
    let now = round.moment().now;
    let size = (ui.safe.size.y * BIG_HEIGHT_SHARE).min(LARGEST_BIG_SIZE);
    // With the screen in quarters they sit on the line between the upper panes and the lower.
    let is_quartered = scene.cameras.len() > 2;
    let on_divider = ui.safe.centre() - vec2(0.0, size * BIG_LINE_SHARE);
    let centre = if is_quartered { on_divider } else { ui.safe.at(0.5, BIG_LINE_SHARE) };

    let count = (TICK_RATE - 1 - now) / TICK_RATE;
    let digit = count.clamp(1, COUNTDOWN_COLORS.len() as i32) as usize;
    let (words, color, scale) = match client.phase() {
        Phase::Countdown => {
            (Text::verbatim(digit), COUNTDOWN_COLORS[digit - 1], ui.spring(seconds(now + count * TICK_RATE)))
        }
        Phase::Play if seconds(now) < GO_SECONDS => {
            (text!("GO!"), GREEN, ui.spring(seconds(now) + GO_HEAD_START_SECONDS))
        }
        Phase::Over => (text!("Round over!"), YELLOW, ROUND_OVER_SCALE * ui.spring(ui.age)),
        _ => return,
    };
    let style = Type { color, ..bold(size * scale) }.within(ui.safe.size.x - BIG_MARGIN);
    ui.text(words, centre, style);
}

/// A banner, and how much larger than usual it is just now.
#[derive(Clone, Copy)]
struct Swelling {
    banner: Banner,
    scale: f32,
}

pub fn draw_banners(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, stations: &Stations) {
    if !matches!(hud.client.phase(), Phase::Play | Phase::Practice) {
        return;
    }
    let mut has_told_everyone = false;
    for station in stations.iter() {
        let Some(swelling) = banner_for(ui, hud, round, station.seat) else { continue };
        if station.owns_pane {
            draw_across_pane(ui, station.pane, swelling);
        } else if !is_for_everyone(hud, round, swelling.banner) {
            draw_by_panel(ui, station, swelling);
        } else if !has_told_everyone {
            has_told_everyone = true;
            draw_across_pane(ui, station.pane, swelling);
        }
    }
}

fn banner_for(ui: &Ui, hud: &HudContext, round: &dyn Playing, seat: BeanId) -> Option<Swelling> {
    let moment = round.moment();
    let outcome = |words, color, at| {
        let age = seconds(moment.now - at);
        let scale = OUTCOME_SCALE * ui.spring(age);
        (age < OUTCOME_SECONDS).then_some(Swelling { banner: Banner { words, color }, scale })
    };
    match moment.standings[seat] {
        Outcome::Finished { at } => outcome(text!("Finished!"), GREEN, at),
        Outcome::Out { at } => outcome(text!("Out!"), RED, at),
        Outcome::Standing if seconds(moment.now) <= FIRST_BANNER_SECONDS => None,
        Outcome::Standing => {
            let banner = hud.art(round).banner(&moment, seat)?;
            Some(Swelling { banner, scale: 1.0 + THROB_SCALE * sin(ui.time * THROB_SPEED) })
        }
    }
}

/// Whether the game has this same banner for every bean in play.
fn is_for_everyone(hud: &HudContext, round: &dyn Playing, banner: Banner) -> bool {
    let moment = round.moment();
    let mut playing = moment.beans.ids().filter(|&bean| moment.is_standing(bean)).peekable();
    playing.peek().is_some() && playing.all(|bean| hud.art(round).banner(&moment, bean) == Some(banner))
}

fn draw_across_pane(ui: &mut Ui, pane: Rect, Swelling { banner, scale }: Swelling) {
    let size = (pane.size.y * BANNER_HEIGHT_SHARE).clamp(SMALLEST_BANNER_SIZE, LARGEST_BANNER_SIZE) * scale;
    let room = pane.size.x * BANNER_WIDTH_SHARE;
    let line = vec2(ui.measure(banner.words, size).min(room), size);
    // It moves up off any panel at the foot of the pane.
    let lowest = Rect::centred(pane.at(0.5, BANNER_LINE_SHARE), line);
    let rect = if ui.is_clear(lowest) { lowest } else { lowest.shifted(vec2(0.0, -size)) };
    ui.text(banner.words, rect.centre(), Type { color: banner.color, ..bold(size) }.within(room));
}

fn draw_by_panel(ui: &mut Ui, station: &Station, Swelling { banner, scale }: Swelling) {
    let size = (PANEL_BANNER_SIZE * scale).min(PANEL_BANNER_ROOM.y);
    let width = ui.measure(banner.words, size).clamp(station.panel.size.x, PANEL_BANNER_ROOM.x);
    let line = station.line_by_panel(ui, PANEL_BANNER_ROOM.with_x(width));
    if ui.is_clear(line.inset(1.0)) {
        ui.text(banner.words, line.centre(), Type { color: banner.color, ..bold(size) }.within(width));
    }
}
