//! The table after a round. Rows come in by the round's order, count their points up, then slide into the show's.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::text::{Text, ordinal};
use crate::game::rules::base::{BeanId, MAX_BEANS};
use crate::game::rules::client::Client;
use crate::game::rules::show::{HELPED_ROUNDS, Mode, scoring};
use crate::game::ui::input::Signal;
use crate::game::ui::widgets::{FAINT, FOOTER, Ui, bold, plain};
use crate::gfx::canvas::Type;
use crate::gfx::{Color, Rect};
use crate::phys::math::{Vec2, ramp, vec2};
use crate::text;

const SMALLEST_ROW: Vec2 = vec2(350.0, 36.0);
const LARGEST_ROW: Vec2 = vec2(660.0, 66.0);
const COMFORTABLE_HEIGHT: f32 = 44.0;
/// In the row's type size.
const CPU_TAG: Vec2 = vec2(1.25, 0.68);

/// Where the table's lines go: down each column in turn.
struct Table {
    corner: Vec2,
    pitch: Vec2,
    columns: usize,
    rows: usize,
}

impl Table {
    fn new(area: Rect, is_upright: bool, beans: usize) -> Self {
        let most = area.size / SMALLEST_ROW + 0.01;
        let columns = beans.div_ceil((area.size.y / COMFORTABLE_HEIGHT) as usize).min(most.x as usize);
        let rows = beans.div_ceil(columns).min(most.y as usize);
        let cells = vec2(columns as f32, rows as f32);
        let largest = if is_upright { LARGEST_ROW.with_x(f32::MAX) } else { LARGEST_ROW };
        let pitch = (area.size / cells).min(largest);
        Self { corner: area.centre() - pitch * cells / 2.0, pitch, columns, rows }
    }

    fn corner_of(&self, line: usize) -> Vec2 {
        self.corner + self.pitch * vec2((line / self.rows) as f32, (line % self.rows) as f32)
    }
}

/// One ordering of the table, by seat.
struct Ranking {
    places: [usize; MAX_BEANS],
    lines: [Option<usize>; MAX_BEANS],
}

impl Ranking {
    /// Where not all fit, those at this screen are sure of their lines.
    fn new(client: &Client, table: &Table, place_of: impl Fn(BeanId) -> usize) -> Self {
        let beans = client.show().members.len();
        let places: [usize; MAX_BEANS] = std::array::from_fn(|seat| if seat < beans { place_of(seat) } else { 0 });
        let mut order: [BeanId; MAX_BEANS] = std::array::from_fn(|seat| seat);
        order[..beans].sort_unstable_by_key(|&seat| (places[seat], seat));

        let mut lines = [None; MAX_BEANS];
        let mut used = 0;
        let mut reserved = client.players().count();
        for &seat in &order[..beans] {
            if client.players().any(|(_, own)| own == seat) {
                reserved -= 1;
            } else if used + reserved >= table.columns * table.rows {
                continue;
            }
            lines[seat] = Some(used);
            used += 1;
        }
        Self { places, lines }
    }
}

/// What one row tells: of the round, or of the show so far.
struct ResultLine {
    seat: BeanId,
    place: usize,
    was_helped: bool,
}

pub fn draw(ui: &mut Ui, hud: &HudContext) {
    let members = &hud.client.show().members;
    let is_party = hud.client.show().rules.mode == Mode::Party;
    let counted = ramp(1.4, 2.8, ui.age);
    let sorted = if is_party { ui.glide(3.2, 4.0) } else { 0.0 };
    let shows_standings = sorted > 0.5;

    let safe = ui.safe;
    let style = bold(ui.title_size()).within(safe.size.x);
    let game_title = hud.client.present_game().map_or(Text::EMPTY, |game| Text::new(&game.title));
    let title = if shows_standings { text!("Standings") } else { game_title };
    ui.dim(0.45);
    ui.text(title, safe.at(0.5, 0.0) + vec2(0.0, style.size * 0.45), style);

    let area = Rect { min: safe.min + vec2(0.0, style.size), size: safe.size - vec2(0.0, style.size + FOOTER) };
    let table = Table::new(area, safe.size.y > safe.size.x, members.len());
    let by_round = Ranking::new(hud.client, &table, |seat| members[seat].last.map_or(members.len(), |last| last.place));
    let by_show = Ranking::new(hud.client, &table, |seat| scoring::standing(members, seat));
    let shown = if shows_standings { &by_show } else { &by_round };
    for seat in 0..members.len() {
        let Some(line) = shown.lines[seat] else { continue };
        let from = table.corner_of(by_round.lines[seat].unwrap_or(line));
        let to = table.corner_of(by_show.lines[seat].unwrap_or(line));
        let due = line as f32 * 0.5 / members.len() as f32;
        let still_to_come = vec2(ui.screen.size.x * (1.0 - ui.glide(due, due + 0.3)), 0.0);
        let row = Rect { min: from.lerp(to, sorted) + still_to_come, size: table.pitch }.inset(3.0);
        let was_helped = if shows_standings {
            members[seat].statistics.get(HELPED_ROUNDS) > 0
        } else {
            members[seat].last.is_some_and(|last| last.was_helped)
        };
        draw_row(ui, hud, row, ResultLine { seat, place: shown.places[seat], was_helped }, is_party.then_some(counted));
    }
    if !is_party && hud.client.leads() {
        hud.draw_leader_footer(ui, &[(Signal::Confirm, text!("Play again")), (Signal::Back, text!("Start menu"))]);
    }
}

fn medal(place: usize) -> Option<Color> {
    match place {
        1 => Some(YELLOW),
        2 => Some(SKY.lighter(0.5)),
        3 => Some(ORANGE.lighter(0.3)),
        _ => None,
    }
}

/// `counted` is how much of the round's points has gone into the total, if there is a total.
fn draw_row(ui: &mut Ui, hud: &HudContext, row: Rect, line: ResultLine, counted: Option<f32>) {
    let ResultLine { seat, place, was_helped } = line;
    let member = &hud.client.show().members[seat];
    let badge = hud.badge(seat);
    let size = (row.size.y * 0.82).min(36.0);
    // Measured in the type's own size.
    let from_left = |x: f32| row.at(0.0, 0.5) + vec2(x * size, 0.0);
    let from_right = |x: f32| row.at(1.0, 0.5) - vec2(x * size, 0.0);
    let total_width = if counted.is_some() { 1.7 } else { 0.4 };

    if member.is_person() {
        ui.rounded(row.inset(-3.0), 17.0, badge.color);
        ui.rounded(row, 14.0, badge.color.lighter(0.7));
    } else {
        ui.rounded(row, 14.0, CREAM);
    }
    if let Some(color) = medal(place) {
        ui.rounded(Rect { size: vec2(2.0 * size, row.size.y), ..row }.inset(4.0), 11.0, color);
    }
    ui.text(ordinal(place), from_left(1.0), plain(size * 0.85).within(1.7 * size));
    ui.chip(from_left(2.55), size * 0.95, badge);
    if was_helped {
        ui.armbands(from_left(2.55), size * 0.95);
    }
    let tag_width = if member.is_person() { 0.0 } else { CPU_TAG.x };
    let name_room = row.size.x - (4.65 + total_width + tag_width) * size;
    let name_width = ui.text(Text::verbatim(&member.name), from_left(3.25), plain(size).left().within(name_room));
    if !member.is_person() {
        let tag = Rect::centred(from_left(3.4 + CPU_TAG.x / 2.0) + vec2(name_width, 0.0), CPU_TAG * size);
        ui.rounded(tag, size * 0.2, FAINT);
        ui.text(text!("CPU"), tag.centre(), Type::new(tag.size.y, WHITE).within(tag.size.x - 4.0));
    }

    let gained = member.last.map_or(0, |last| last.points);
    let color = if gained > 0 { GREEN.darker(0.35) } else { FAINT };
    let style = Type::new(size * 0.9, color).right().within(1.3 * size);
    ui.text(text!("+{points}", points = gained), from_right(total_width), style);
    if let Some(counted) = counted {
        let total = member.points.saturating_sub(gained) + (gained as f32 * counted) as u32;
        ui.text(Text::verbatim(total), from_right(0.35), plain(size).right().within(1.2 * size));
    }
}
