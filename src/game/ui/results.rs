//! The screens after a round: the results and the podium.

use super::Couch;
use super::controller::Signal;
use super::widgets::{FAINT, FOOTER, Ordinal, Ui, bold, plain};
use crate::game::base::{BeanId, MAX_BEANS};
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::show::{Mode, scoring};
use crate::game::view::{PODIUM_FRONTS, Staging};
use crate::gfx::canvas::Type;
use crate::gfx::{Rect, Scene};
use crate::phys::math::{Vec2, ramp, vec2};

/// The least and the most room for a row of the results.
const ROW: [Vec2; 2] = [vec2(350.0, 36.0), vec2(660.0, 66.0)];
const COMFORTABLE_ROW: f32 = 44.0;
const PLAQUE: f32 = 66.0;

pub(super) fn podium_staging(ui: &Ui) -> Staging {
    let metre = (ui.safe.size.x / 9.5).min((ui.safe.size.y - FOOTER - PLAQUE) / 5.2);
    let spare = (ui.safe.size.y - FOOTER - PLAQUE - 5.2 * metre) / 3.0;
    Staging { front: ui.safe.at(0.5, 1.0) - vec2(0.0, FOOTER + PLAQUE + 0.4 * metre + spare), metre, spacing: 0.0 }
}

impl Couch {
    /// Rows come in by the round's order, count their points up, then slide into the show's order.
    pub(super) fn draw_results(&self, ui: &mut Ui, client: &Client) {
        let (show, Some(round), safe) = (client.show(), client.round(), ui.safe) else { return };
        let (members, party) = (&show.members, show.rules.mode == Mode::Party);
        let (counted, sorted) = (ramp(1.4, 2.8, ui.age), if party { ui.glide(3.2, 4.0) } else { 0.0 });
        let title = bold(ui.title_size()).within(safe.size.x);
        ui.dim(0.45);
        ui.text(
            if sorted > 0.5 { "Standings" } else { round.field().info.title },
            safe.at(0.5, 0.0) + vec2(0.0, title.size * 0.45),
            title,
        );

        let table = Rect { min: safe.min + vec2(0.0, title.size), size: safe.size - vec2(0.0, title.size + FOOTER) };
        let most = (table.size / ROW[0] + 0.01).to_array().map(|count| count as usize);
        let columns = members.len().div_ceil((table.size.y / COMFORTABLE_ROW) as usize).min(most[0]);
        let rows = members.len().div_ceil(columns).min(most[1]);
        let widest = if safe.size.y > safe.size.x { ROW[1].with_x(f32::MAX) } else { ROW[1] };
        let pitch = (table.size / vec2(columns as f32, rows as f32)).min(widest);
        let corner = table.centre() - pitch * vec2(columns as f32, rows as f32) / 2.0;

        let mut places = [[0; MAX_BEANS]; 2];
        for (seat, member) in members.iter().enumerate() {
            (places[0][seat], places[1][seat]) =
                (member.last.map_or(members.len(), |last| last.place), scoring::standing(members, seat));
        }
        let lines = places.map(|places| line_up(client, &places[..members.len()], columns * rows));
        let now = usize::from(sorted > 0.5);
        for seat in 0..members.len() {
            let Some(line) = lines[now][seat] else { continue };
            let [from, to] = lines
                .map(|lines| lines[seat].unwrap_or(line))
                .map(|line| corner + pitch * vec2((line / rows) as f32, (line % rows) as f32));
            let due = line as f32 * 0.5 / members.len() as f32;
            let arrival = vec2(ui.screen.size.x * (1.0 - ui.glide(due, due + 0.3)), 0.0);
            let row = Rect { min: from.lerp(to, sorted) + arrival, size: pitch }.inset(3.0);
            self.draw_result(ui, client, (row, seat), places[now][seat], party.then_some(counted));
        }
        if !party && client.leads() {
            ui.mouse = Some(self.mouse_device());
            ui.footer(&self.leader_pad(), [(Signal::Confirm, "Play again"), (Signal::Back, "Start menu")]);
        }
    }

    /// `counted` is how much of the round's points has gone into the total, if there is a total.
    fn draw_result(
        &self,
        ui: &mut Ui,
        client: &Client,
        (row, seat): (Rect, BeanId),
        place: usize,
        counted: Option<f32>,
    ) {
        let (member, badge, size) =
            (&client.show().members[seat], self.badge(client, seat), (row.size.y * 0.82).min(36.0));
        let gained = member.last.map_or(0, |last| last.points());
        // Measured in the type's own size.
        let from_left = |x: f32| row.at(0.0, 0.5) + vec2(x * size, 0.0);
        let from_right = |x: f32| row.at(1.0, 0.5) - vec2(x * size, 0.0);
        if member.is_person() {
            ui.rounded(row.inset(-3.0), 17.0, badge.0);
        }
        ui.rounded(row, 14.0, if member.is_person() { badge.0.lighter(0.7) } else { CREAM });
        if let Some(&medal) = [YELLOW, SKY.lighter(0.5), ORANGE.lighter(0.3)].get(place.wrapping_sub(1)) {
            ui.rounded(Rect { size: vec2(2.0 * size, row.size.y), ..row }.inset(4.0), 11.0, medal);
        }
        ui.text(Ordinal(place), from_left(1.0), plain(size * 0.85).within(1.7 * size));
        ui.chip(from_left(2.45), size * 0.95, badge);
        let scores = if counted.is_some() { 1.7 } else { 0.4 };
        ui.text(&member.name, from_left(3.05), plain(size).left().within(row.size.x - (4.45 + scores) * size));
        let gain =
            Type::new(size * 0.9, if gained > 0 { GREEN.darker(0.35) } else { FAINT }).right().within(1.3 * size);
        ui.text(format_args!("+{gained}"), from_right(scores), gain);
        if let Some(counted) = counted {
            let total = member.points.saturating_sub(gained) + (gained as f32 * counted) as u32;
            ui.text(total, from_right(0.35), plain(size).right().within(1.2 * size));
        }
    }

    pub(super) fn draw_podium(&self, ui: &mut Ui, client: &Client, scene: &Scene) {
        let (members, safe, metre) = (&client.show().members, ui.safe, podium_staging(ui).metre);
        let alone_in = |place: usize| {
            let mut level = (0..members.len()).filter(|&seat| scoring::standing(members, seat) == place);
            level.next().filter(|_| level.next().is_none()).map(|seat| &members[seat].name)
        };
        for (place, front) in (1..).zip(PODIUM_FRONTS) {
            let Some(at) = scene.cameras[0].project(front).map(|(pixel, _)| pixel / ui.scale) else { continue };
            ui.text(place, at, bold(metre * 0.62));
            alone_in(place)
                .into_iter()
                .for_each(|name| _ = ui.text(name, at + vec2(0.0, metre * 0.4), bold(metre * 0.3).within(metre * 2.1)));
        }
        let at = safe.at(0.5, 0.0) + vec2(0.0, metre * 0.5 + (safe.size.y - safe.size.x).max(0.0) * 0.4);
        let style = Type { color: YELLOW, ..bold(metre * ui.spring(ui.age - 0.3)) }.within(safe.size.x - 20.0);
        match alone_in(1) {
            Some(winner) => ui.text(format_args!("{winner} wins!"), at, style),
            None => ui.text("It's a tie!", at, style),
        };
        let count = client.players().count() as f32;
        let pitch = (safe.size.x / count).min(260.0);
        for (index, (_, seat)) in client.players().enumerate() {
            let middle =
                safe.at(0.5, 1.0) + vec2((index as f32 - (count - 1.0) / 2.0) * pitch, -FOOTER - PLAQUE / 2.0 - 3.0);
            let (member, place) = (&members[seat], Ordinal(scoring::standing(members, seat)));
            ui.card(Rect::centred(middle, vec2(pitch - 8.0, PLAQUE)), CREAM, self.scene_view.colors[seat]);
            ui.text(&member.name, middle - vec2(0.0, 12.0), plain(28.0).within(pitch - 30.0));
            ui.text(
                format_args!("{place} · {} pts", member.points),
                middle + vec2(0.0, 14.0),
                Type::new(24.0, FAINT).within(pitch - 30.0),
            );
        }
        if client.leads() {
            ui.mouse = Some(self.mouse_device());
            ui.footer(&self.leader_pad(), [(Signal::Confirm, "Continue")]);
        }
        self.draw_tags(ui, client, &scene.cameras[0], None);
    }
}

/// Each seat's line in a table of so many. Where not all fit, those at this screen are sure of theirs.
fn line_up(client: &Client, places: &[usize], room: usize) -> [Option<usize>; MAX_BEANS] {
    let mut order: [BeanId; MAX_BEANS] = std::array::from_fn(|seat| seat);
    order[..places.len()].sort_unstable_by_key(|&seat| (places[seat], seat));
    let (mut lines, mut used, mut owed) = ([None; MAX_BEANS], 0, client.players().count());
    for &seat in &order[..places.len()] {
        let local = client.players().any(|(_, own)| own == seat);
        if local || used + owed < room {
            (lines[seat], used, owed) = (Some(used), used + 1, owed - usize::from(local));
        }
    }
    lines
}
