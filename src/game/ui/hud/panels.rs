//! Each player's panel in a round, and where it goes, pane or no pane.

use super::context::HudContext;
use super::tags::{PANE_MARGIN, usable_pane};
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::present::view::Viewer;
use crate::game::rules::base::{BeanId, MAX_PLAYERS};
use crate::game::rules::bean::tuning::EMPTY;
use crate::game::rules::round::Playing;
use crate::game::rules::show::Outcome;
use crate::game::ui::widgets::{SHADE, Ui};
use crate::gfx::canvas::Type;
use crate::gfx::{Color, Rect, Scene};
use crate::phys::math::{Vec2, vec2};
use crate::text;

// Sizes are in interface units, and points are from a panel's top left.
const PANEL_SIZE: Vec2 = vec2(236.0, 68.0);
const CORNER_RADIUS: f32 = 18.0;
const CHIP_AT: Vec2 = vec2(27.0, 35.0);
const CHIP_HEIGHT: f32 = 42.0;
const NAME_AT: Vec2 = vec2(51.0, 18.0);
const NAME_TYPE: Type = Type::new(25.0, WHITE).left().within(136.0);
const POINTS_AT: Vec2 = vec2(PANEL_SIZE.x - 11.0, 18.0);
const POINTS_TYPE: Type = Type::new(27.0, YELLOW).right().within(35.0);
const STAMINA_METER: Rect = Rect::new(51.0, 33.0, 174.0, 8.0);
const STATUS_AT: Vec2 = vec2(51.0, 48.0);
const STATUS_UNDER_METER_AT: Vec2 = vec2(51.0, 54.0);
const STATUS_TYPE: Type = Type::new(21.0, CREAM).left().within(174.0);
/// For a panel that has a player's bean behind it.
const THIN_SHADE: Color = INK.alpha(0.2);
/// Between a panel and the line that goes with it.
const LINE_GAP: f32 = 4.0;

// Shares of the way across and down.
const TOP_LEFT: Vec2 = vec2(0.0, 0.0);
const TOP_RIGHT: Vec2 = vec2(1.0, 0.0);
const BOTTOM_LEFT: Vec2 = vec2(0.0, 1.0);
const BOTTOM_RIGHT: Vec2 = vec2(1.0, 1.0);
const CORNERS: [Vec2; 4] = [TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT];

/// Where on the screen a player looks.
#[derive(Clone, Copy)]
pub struct Station {
    pub player: usize,
    pub seat: BeanId,
    /// The usable part of the pane that they look at.
    pub pane: Rect,
    /// Whether that pane is theirs, or nobody else is at the screen.
    pub owns_pane: bool,
    pub panel: Rect,
}

impl Station {
    /// Room for a line that is for this player alone: under a panel in the upper half, and otherwise over it.
    pub fn line_by_panel(&self, ui: &Ui, size: Vec2) -> Rect {
        let middle = ui.safe.centre();
        let is_left = self.panel.centre().x < middle.x;
        let is_upper = self.panel.min.y < middle.y + PANEL_SIZE.y / 2.0;
        let x = if is_left { self.panel.min.x } else { self.panel.max().x - size.x };
        let y = if is_upper { self.panel.max().y + LINE_GAP } else { self.panel.min.y - LINE_GAP - size.y };
        Rect { min: vec2(x, y), size }
    }
}

#[derive(Default)]
pub struct Stations([Option<Station>; MAX_PLAYERS]);

impl Stations {
    pub fn iter(&self) -> impl Iterator<Item = &Station> {
        self.0.iter().flatten()
    }
}

pub fn draw_panels(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, scene: &Scene) -> Stations {
    let framing = &hud.scene_view.framing;
    let is_alone = hud.client.players().count() == 1;
    let has_pane = |player: usize| framing.viewers.contains(&Viewer::Player(player));
    let mut stations = Stations::default();
    // Those with panes go first, and the rest take the corners that are left.
    for is_turn_of_owners in [true, false] {
        for (order, (player, seat)) in hud.client.players().enumerate() {
            if has_pane(player) != is_turn_of_owners {
                continue;
            }
            let index = framing.pane_of(player);
            let pane = usable_pane(ui, &scene.cameras[index]);
            let is_spare_pane = scene.cameras.len() > 1 && framing.viewers[index] == Viewer::Everyone;
            let in_pane = outer_corner(ui, pane);
            let takes_pane = has_pane(player) || (is_spare_pane && is_free(ui, in_pane));
            let panel = if takes_pane { in_pane } else { free_corner(ui, order) };
            let shade = if hides_a_player(ui, hud, scene, panel) { THIN_SHADE } else { SHADE };
            ui.rounded(panel, CORNER_RADIUS, shade);
            draw_panel(ui, hud, round, seat, panel);
            stations.0[player] = Some(Station { player, seat, pane, owns_pane: has_pane(player) || is_alone, panel });
        }
    }
    stations
}

fn hides_a_player(ui: &Ui, hud: &HudContext, scene: &Scene, panel: Rect) -> bool {
    let is_playing = |seat: BeanId| hud.client.round().is_some_and(|round| round.moment().is_standing(seat));
    hud.client.players().filter(|&(_, seat)| is_playing(seat)).any(|(player, seat)| {
        let camera = &scene.cameras[hud.scene_view.framing.pane_of(player)];
        let seen = hud.scene_view.cast.drawn[seat].and_then(|middle| camera.project(middle));
        seen.is_some_and(|(pixel, _)| panel.holds(&Rect::centred(pixel / ui.scale, Vec2::ZERO)))
    })
}

fn panel_in(area: Rect, corner: Vec2) -> Rect {
    Rect { min: area.min + (area.size - PANEL_SIZE) * corner, size: PANEL_SIZE }
}

fn is_free(ui: &Ui, panel: Rect) -> bool {
    ui.is_clear(panel.inset(LINE_GAP))
}

/// Panels keep to the screen's sides, which leaves the middle to the clock.
fn outer_corner(ui: &Ui, pane: Rect) -> Rect {
    let is_right_pane = pane.min.x > ui.safe.centre().x;
    panel_in(pane, if is_right_pane { TOP_RIGHT } else { TOP_LEFT })
}

/// The corner of the screen that a player would have in quarters, or failing that, another.
fn free_corner(ui: &Ui, order: usize) -> Rect {
    let area = ui.screen.inset(PANE_MARGIN).within(&ui.safe);
    let usual = panel_in(area, CORNERS[order % CORNERS.len()]);
    let others = CORNERS.iter().rev().map(|&corner| panel_in(area, corner));
    [usual].into_iter().chain(others).find(|&panel| is_free(ui, panel)).unwrap_or(usual)
}

fn draw_panel(ui: &mut Ui, hud: &HudContext, round: &dyn Playing, seat: BeanId, panel: Rect) {
    let member = &hud.client.show().members[seat];
    ui.chip(panel.min + CHIP_AT, CHIP_HEIGHT, hud.badge(seat));
    ui.text(Text::verbatim(&member.name), panel.min + NAME_AT, NAME_TYPE);
    ui.text(Text::verbatim(member.points), panel.min + POINTS_AT, POINTS_TYPE);

    let moment = round.moment();
    let can_move = moment.holds[seat].is_none() && moment.is_standing(seat);
    let status_at = if can_move { STATUS_UNDER_METER_AT } else { STATUS_AT };
    ui.text(status(hud, round, seat), panel.min + status_at, STATUS_TYPE);
    if can_move && let Some(motor) = round.world().motors[seat] {
        let color = if motor.stamina < EMPTY { RED } else { MINT };
        ui.meter(STAMINA_METER.shifted(panel.min), motor.stamina, color);
    }
    ui.reserve(panel);
}

fn status(hud: &HudContext, round: &dyn Playing, seat: BeanId) -> Text<'static> {
    let moment = round.moment();
    match moment.standings[seat] {
        Outcome::Standing => hud.art(round).status(&moment, seat),
        Outcome::Finished { .. } => text!("Finished!"),
        _ if !moment.beans.entrants.contains(seat) => text!("In from the next round"),
        Outcome::Out { .. } if moment.hecklers.contains(seat) => text!("Out, and heckling"),
        Outcome::Out { .. } => text!("Out"),
    }
}
