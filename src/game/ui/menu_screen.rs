//! How the start menu is laid out, and how it looks.

use super::Couch;
use super::controller::{KEYBOARD, Signal};
use super::menu::{CARD_ROWS, Row, cpu_limits, show_rows};
use super::seats::Seat;
use super::widgets::{FOOTER, SHADE, Slot, Ui, bold, plain, scroll};
use crate::game::base::MAX_PLAYERS;
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::prefs::Setting;
use crate::game::show::Mode;
use crate::game::view::Staging;
use crate::gfx::{Color, Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};

const PANEL_WIDTH: f32 = 290.0;
const GAP: f32 = 8.0;

pub(super) struct MenuLayout {
    header: Rect,
    cards: [Rect; MAX_PLAYERS],
    /// The show's rows stand beside the cards, or else over the last two if those are free. Failing both, the
    /// leader's card scrolls on into them.
    panel: Option<Rect>,
    pub staging: Staging,
}

impl Couch {
    pub(super) fn lay_out_menu(&self, ui: &Ui) -> MenuLayout {
        let page = Rect::centred(ui.safe.centre(), ui.safe.size.min(vec2(1400.0, f32::MAX)));
        let (roomy, bottom) = (page.size.cmpge(vec2(1200.0, 680.0)).all(), page.max().y - FOOTER);
        let (width, columns) = match roomy {
            true => (page.size.x - PANEL_WIDTH - GAP, 4),
            false => (page.size.x + GAP, if page.size.y >= 1000.0 { 2 } else { 4 }),
        };
        let row_height = (page.size.y / 18.0).clamp(27.0, if columns == 2 { 40.0 } else { 34.0 });
        let pitch = vec2(width / columns as f32, CARD_ROWS.len() as f32 * row_height + 32.0);
        let corner = vec2(page.min.x, bottom + GAP - pitch.y * (MAX_PLAYERS / columns) as f32);
        let cards: [Rect; MAX_PLAYERS] = std::array::from_fn(|player| Rect {
            min: corner + pitch * vec2((player % columns) as f32, (player / columns) as f32),
            size: pitch - GAP,
        });
        let panel = match roomy {
            true => Some(Rect::new(page.max().x - PANEL_WIDTH, bottom - 540.0, PANEL_WIDTH, 540.0)),
            false => self.seats[2..]
                .iter()
                .all(Option::is_none)
                .then(|| Rect { min: cards[2].min, size: cards[3].max() - cards[2].min }),
        };
        let header = Rect { min: page.min, size: vec2(width - GAP, ((corner.y - page.min.y) * 0.36).min(140.0)) };
        let spacing = width / MAX_PLAYERS as f32;
        let metre = ((corner.y - header.max().y) / 1.9).min(spacing / 1.5);
        let staging = Staging { front: corner + vec2((width - GAP) / 2.0, -GAP), metre, spacing: spacing / metre };
        MenuLayout { header, cards, panel, staging }
    }

    pub(super) fn draw_menu(&self, ui: &mut Ui, client: &Client, scene: &Scene, line: &mut String) {
        let MenuLayout { header, cards, panel, .. } = self.lay_out_menu(ui);
        let half = |side: f32| Rect { min: header.at(side / 2.0, 0.0), size: header.size * vec2(0.5, 1.0) };
        ui.logo("BEANFEAST", if self.is_online() { half(0.0) } else { header });
        self.draw_whereabouts(ui, half(1.0), line);
        for (player, card) in cards.into_iter().enumerate() {
            match &self.seats[player] {
                Some(seat) => self.draw_seat(ui, client, (card, panel.is_none()), (player, seat)),
                None if panel.is_some_and(|panel| panel.overlaps(&card)) => {}
                None => self.draw_vacancy(ui, card, player),
            }
        }
        panel.into_iter().for_each(|panel| self.draw_show_panel(ui, client, panel));
        if self.leader().is_some() {
            ui.mouse = Some(self.mouse_device());
            ui.footer(&self.leader_pad(), [(Signal::Up, "Choose"), (Signal::Confirm, "OK"), (Signal::Back, "Back")]);
        }
        self.draw_signal(ui, client, ui.safe.max() - vec2(52.0, 17.0));
        if self.is_online() {
            self.draw_tags(ui, client, &scene.cameras[0], None);
        }
    }

    fn color_of(&self, seat: &Seat) -> Color {
        Color::hex(self.content.color(seat.profile.look))
    }

    fn draw_vacancy(&self, ui: &mut Ui, card: Rect, player: usize) {
        ui.rounded(card, 22.0, SHADE.alpha(0.5));
        ui.text(format_args!("Player {}", player + 1), card.at(0.5, 0.28), bold(34.0));
        let free = || self.controls.all.iter().filter(|pad| self.player_of(pad.device).is_none());

        let pad = free().find(|pad| pad.model.is_some_and(|model| model.known)).unwrap_or(&self.controls.any_pad);
        let keyboard = free().find(|pad| pad.model.is_none());
        ui.mouse = keyboard.map(|keyboard| keyboard.device).filter(|&device| device == KEYBOARD);
        ui.offer(card, None, Signal::Confirm);
        for (down, pad) in [0.52, 0.7].into_iter().zip([pad].into_iter().chain(keyboard)) {
            let style = bold(27.0 + sin(ui.time * 4.0)).within(card.size.x - 16.0);
            ui.hints(card.at(0.5, down), style, [(pad.glyph_to(Signal::Confirm), "Join", None)].into_iter());
        }
    }

    fn draw_seat(&self, ui: &mut Ui, client: &Client, (card, scrolls): (Rect, bool), (player, seat): (usize, &Seat)) {
        let (rows, shown) = (self.rows(client, player), CARD_ROWS.len());
        let count = if scrolls { rows.clone().count() } else { shown };
        seat.top.set(scroll(seat.top.get(), seat.cursor.min(count - 1), shown, count));
        ui.card(card, CREAM, self.color_of(seat).darker(0.15));
        ui.more_rows(card, seat.top.get() > 0, seat.top.get() + shown < count);
        ui.mouse = seat.device.filter(|&device| device == self.mouse_device());
        let pitch = (card.size.y - 24.0) / shown as f32;
        for (line, (index, row)) in rows.enumerate().skip(seat.top.get()).take(shown).enumerate() {
            let rect = Rect::new(10.0, 13.0 + line as f32 * pitch, card.size.x - 20.0, pitch - 2.0).shifted(card.min);
            let slot = Slot { rect, index, cursor: (index == seat.cursor).then(|| self.color_of(seat)) };
            if index < shown {
                self.draw_bean_row(ui, client, slot, row, (player, seat))
            } else {
                self.draw_show_row(ui, client, slot, row)
            }
        }
    }

    fn draw_bean_row(&self, ui: &mut Ui, client: &Client, slot: Slot, row: Row, (player, seat): (usize, &Seat)) {
        let (content, look) = (&self.content, seat.profile.look);
        match row {
            Row::Profile if seat.profile.points > 0 => {
                ui.chooser(slot, "Profile", format_args!("{} pts", seat.profile.points))
            }
            Row::Profile => ui.chooser(slot, "Profile", "New"),
            Row::Name => ui.chooser(slot, "Name", &seat.profile.name),
            Row::Look(0) => ui.chooser(slot, "Colour", &content.colors[look.color].name),
            Row::Look(part @ 1..) if !seat.profile.body.is_empty() => {
                ui.chooser(slot, ["Pattern", "Face", "Hat"][part - 1], "Beans only")
            }
            Row::Look(1) => ui.chooser(slot, "Pattern", &content.patterns[look.pattern]),
            Row::Look(2) => ui.chooser(slot, "Face", &content.faces[look.face]),
            Row::Body if seat.profile.body.is_empty() => ui.chooser(slot, "Body", "Bean"),
            Row::Body => {
                let mut letters = seat.profile.body.chars();
                let first = letters.next().unwrap_or_default().to_uppercase();
                ui.chooser(slot, "Body", format_args!("{first}{:.15}", letters.as_str()))
            }
            Row::Look(_) => ui.chooser(slot, "Hat", &content.hats[look.hat]),
            _ if client.seat(player).is_some_and(|seat| client.show().members[seat].ready) => {
                ui.button(Slot { cursor: Some(GREEN), ..slot }, "Ready!")
            }
            _ => {
                ui.rounded(slot.rect, 14.0, GREEN.lighter(0.55));
                ui.button(slot, "Ready?");
            }
        }
    }

    fn draw_show_panel(&self, ui: &mut Ui, client: &Client, panel: Rect) {
        let rows = show_rows(client.rules());
        let columns = if panel.size.x > panel.size.y { 2 } else { 1 };
        let (lines, heading) = (rows.clone().count().div_ceil(columns), (panel.size.y * 0.19).min(62.0));
        let pitch = (panel.size - vec2(20.0, heading + 10.0)) / vec2(columns as f32, lines as f32);
        ui.card(panel, CREAM, PLUM);
        let (at, style) =
            (panel.at(0.5, 0.0) + vec2(0.0, heading * 0.56), plain(heading * 0.6).within(panel.size.x - 30.0));
        match client.show().members.first().filter(|_| !client.leads()) {
            Some(leader) => ui.text(format_args!("{}'s show", leader.name), at, style),
            None => ui.text("Tonight's show", at, style),
        };
        let leader = self.leader().and_then(|leader| self.seats[leader].as_ref());
        ui.mouse = leader.and_then(|leader| leader.device);
        for (line, row) in rows.enumerate() {
            let min = panel.min + vec2(10.0, heading) + pitch * vec2((line / lines) as f32, (line % lines) as f32);
            let index = CARD_ROWS.len() + line;
            let cursor = leader.filter(|leader| leader.cursor == index).map(|leader| self.color_of(leader));
            self.draw_show_row(
                ui,
                client,
                Slot { rect: Rect { min, size: pitch.min(Vec2::MAX.with_y(42.0)) }.inset(2.0), index, cursor },
                row,
            );
        }
    }

    fn draw_show_row(&self, ui: &mut Ui, client: &Client, slot: Slot, row: Row) {
        let (rules, (fewest, most)) = (client.rules(), cpu_limits(client));
        match row {
            Row::Mode => ui.chooser(slot, "Mode", if rules.mode == Mode::Party { "Party" } else { "One game" }),
            Row::Game => ui.chooser(
                slot,
                "Game",
                rules.game.and_then(|game| client.game(game)).map_or("Any", |entry| entry.info.title),
            ),
            Row::Rounds => ui.chooser(slot, "Rounds", rules.rounds),
            Row::NextGame => ui.chooser(slot, "Next game", if rules.vote { "Vote" } else { "Random" }),
            Row::Cpus => ui.chooser(slot, "CPUs", rules.cpus.clamp(fewest, most)),
            Row::Difficulty => {
                ui.chooser(slot, "Difficulty", if let [only] = rules.difficulties[..] { only.title() } else { "Mixed" })
            }
            Row::Voice => ui.chooser(slot, "Voice", Setting::Voice.shown(self.prefs.settings.get(Setting::Voice))),
            Row::Online if self.is_online() => {
                ui.chooser(slot, "Online", format_args!("{} here", client.show().members.len()))
            }
            Row::Online => ui.chooser(slot, "Online", "Off"),
            Row::Leaderboard => ui.button(slot, "Leaderboard"),
            Row::Settings => ui.button(slot, "Settings"),
            Row::Credits => ui.button(slot, "Credits"),
            _ => ui.button(slot, "Quit"),
        }
    }
}
