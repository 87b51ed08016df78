//! The start menu. Every seat has a card with its own cursor; the leader's runs on into the show's rows.

mod bean_rows;
mod layout;
mod show_rows;

pub use layout::start_staging;

use super::context::MenuContext;
use super::page::{Next, Rows};
use super::party::PartyPage;
use crate::game::present::art::palette::{CREAM, PLUM};
use crate::game::present::text::Text;
use crate::game::rules::base::{MAX_PLAYERS, Tick, ticks};
use crate::game::rules::messages::ToRoom;
use crate::game::rules::show::Mode;
use crate::game::ui::hud::{HudContext, draw_link_quality, draw_tags};
use crate::game::ui::input::{Controller, KEYBOARD, Signal};
use crate::game::ui::prefs::Control;
use crate::game::ui::seats::Seat;
use crate::game::ui::widgets::{Glyph, Hint, MENU_HINTS, SHADE, Slot, Ui, bold, draw_hints, plain, scroll};
use crate::gfx::{Color, Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};
use crate::text;
use bean_rows::{BEAN_ROWS, READY_ROW, bean_rows, is_ready, toggle_ready};
use layout::StartLayout;
use show_rows::{GAME_ROW, show_rows};

const READY_INTERVAL: Tick = ticks(0.25);

#[derive(Clone, Copy, Default)]
struct Card {
    cursor: usize,
    first_shown: usize,
}

#[derive(Default)]
pub struct StartMenu {
    cards: [Card; MAX_PLAYERS],
}

impl StartMenu {
    /// Forgets whoever had a seat before.
    pub fn reset_seat(&mut self, player: usize) {
        self.cards[player] = Card::default();
    }

    pub(super) fn cursor(&self, player: usize) -> usize {
        self.cards[player].cursor
    }

    pub(super) fn reset_cursors(&mut self) {
        for card in &mut self.cards {
            card.cursor = 0;
        }
    }

    pub(super) fn run_card(&mut self, menu: &mut MenuContext, player: usize, pad: &Controller) -> Next {
        let card = &mut self.cards[player];
        card.cursor = pad.steer(card.cursor, count_card_rows(menu, player));
        if !pad.is_touched() {
            return Next::Stay;
        }
        if pad.pressed(Control::Party) {
            return Next::Open(Box::new(PartyPage));
        }
        if pad.goes_back() && !is_ready(menu.client, player) {
            menu.seats.leave(menu.client, player);
            return Next::Stay;
        }
        if pad.goes_back() || pad.pressed(Signal::Start) {
            card.cursor = READY_ROW;
            toggle_ready(menu, player);
            return Next::Stay;
        }
        let next = Rows::press(card.cursor, pad, |rows| card_rows(rows, menu, player));
        if let Next::MoveCursor(row) = next {
            card.cursor = row;
        }
        next
    }

    pub(super) fn draw(&mut self, ui: &mut Ui, menu: &mut MenuContext, scene: &Scene) {
        let layout = StartLayout::new(ui.safe, menu.seats);
        draw_header(ui, &menu.hud(), layout.header);
        for (player, rect) in layout.cards.into_iter().enumerate() {
            if menu.seats.get(player).is_some() {
                self.draw_card(ui, menu, player, rect, layout.show_panel.is_none());
            } else if !layout.show_panel.is_some_and(|panel| panel.overlaps(&rect)) {
                draw_vacancy(ui, &menu.hud(), player, rect);
            }
        }
        if let Some(panel) = layout.show_panel {
            self.draw_show_panel(ui, menu, panel);
        }

        let hud = &menu.hud();
        self.draw_chosen_game(ui, hud, layout.photo);
        if hud.seats.leader().is_some() {
            hud.draw_leader_footer(ui, &MENU_HINTS);
        }
        draw_link_quality(ui, hud, ui.safe.max() - vec2(52.0, 17.0));
        if hud.network.is_online() {
            draw_tags(ui, hud, &scene.cameras[0], None);
        }
    }

    /// It would hide the last seat's bean, so with that taken it shows only while the game is being chosen.
    fn draw_chosen_game(&self, ui: &mut Ui, hud: &HudContext, frame: Rect) {
        let rules = hud.client.rules();
        let Some(game) = rules.game.filter(|_| rules.mode == Mode::OneGame) else { return };
        let is_being_chosen = hud.seats.leader().is_some_and(|leader| self.cursor(leader) == BEAN_ROWS + GAME_ROW);
        if is_being_chosen || hud.seats.get(MAX_PLAYERS - 1).is_none() {
            ui.framed_photo(hud.scene_view.album.photo(game), frame);
            ui.reserve(frame);
        }
    }

    /// A card that `scrolls` goes on into the show's rows.
    fn draw_card(&mut self, ui: &mut Ui, menu: &mut MenuContext, player: usize, rect: Rect, scrolls: bool) {
        let count = if scrolls { count_card_rows(menu, player) } else { BEAN_ROWS };
        let card = &mut self.cards[player];
        card.first_shown = scroll(card.first_shown, card.cursor.min(count - 1), BEAN_ROWS, count);
        let visible = card.first_shown..card.first_shown + BEAN_ROWS;

        let Some(seat) = menu.seats.get(player) else { return };
        let color = color_of(menu, seat);
        ui.card(rect, CREAM, color.darker(0.15));
        ui.more_rows(rect, visible.start > 0, visible.end < count);
        ui.mouse = seat.device.filter(|&device| device == menu.hud().mouse_device());

        let pitch = (rect.size.y - 24.0) / BEAN_ROWS as f32;
        let slot_of = |index: usize| {
            if !visible.contains(&index) {
                return None;
            }
            let down = 13.0 + (index - visible.start) as f32 * pitch;
            let rect = Rect::new(10.0, down, rect.size.x - 20.0, pitch - 2.0).shifted(rect.min);
            Some(Slot { rect, index, cursor: (index == card.cursor).then_some(color) })
        };
        Rows::draw(ui, &slot_of, |rows| card_rows(rows, menu, player));
    }

    fn draw_show_panel(&self, ui: &mut Ui, menu: &mut MenuContext, panel: Rect) {
        ui.card(panel, CREAM, PLUM);
        let title_height = (panel.size.y * 0.19).min(62.0);
        let title_at = panel.at(0.5, 0.0) + vec2(0.0, title_height * 0.56);
        let title_style = plain(title_height * 0.6).within(panel.size.x - 30.0);
        match menu.client.show().members.first() {
            Some(leader) if !menu.client.leads() => {
                ui.text(text!("{name}'s show", name = &leader.name), title_at, title_style)
            }
            _ => ui.text(text!("Tonight's show"), title_at, title_style),
        };

        let leader = menu.seats.leader();
        let leader_seat = leader.and_then(|leader| menu.seats.get(leader));
        let cursor = leader.map(|leader| self.cursor(leader));
        let color = leader_seat.map(|seat| color_of(menu, seat));
        ui.mouse = leader_seat.and_then(|seat| seat.device);

        let columns = if panel.size.x > panel.size.y { 2 } else { 1 };
        let lines = Rows::count(|rows| show_rows(rows, menu)).div_ceil(columns);
        let pitch = (panel.size - vec2(20.0, title_height + 10.0)) / vec2(columns as f32, lines as f32);
        let slot_of = |row: usize| {
            let min = panel.min + vec2(10.0, title_height) + pitch * vec2((row / lines) as f32, (row % lines) as f32);
            let rect = Rect { min, size: pitch.min(Vec2::MAX.with_y(42.0)) }.inset(2.0);
            let index = BEAN_ROWS + row;
            Some(Slot { rect, index, cursor: color.filter(|_| cursor == Some(index)) })
        };
        Rows::draw(ui, &slot_of, |rows| show_rows(rows, menu));
    }
}

/// Seats that were filled with no menu ready themselves in whatever room they come to.
pub fn keep_ready(menu: &mut MenuContext) {
    if !menu.seats.always_ready || !menu.network.is_online() || menu.clock % READY_INTERVAL != 0 {
        return;
    }
    for player in 0..MAX_PLAYERS {
        if menu.client.seat(player).is_some() && !is_ready(menu.client, player) {
            menu.client.outbox.send(&ToRoom::Ready { player, ready: true });
        }
    }
}

/// All that a player's cursor can reach.
fn card_rows(rows: &mut Rows, menu: &mut MenuContext, player: usize) {
    bean_rows(rows, menu, player);
    if menu.seats.leader() == Some(player) {
        show_rows(rows, menu);
    }
}

fn count_card_rows(menu: &mut MenuContext, player: usize) -> usize {
    if menu.seats.leader() != Some(player) {
        return BEAN_ROWS;
    }
    BEAN_ROWS + Rows::count(|rows| show_rows(rows, menu))
}

fn color_of(menu: &MenuContext, seat: &Seat) -> Color {
    Color::hex(menu.content.color(seat.profile.look))
}

/// Online, the logo makes room for what a friend needs to know to come too.
fn draw_header(ui: &mut Ui, hud: &HudContext, header: Rect) {
    let left = Rect { size: header.size * vec2(0.5, 1.0), ..header };
    let right = Rect { min: header.at(0.5, 0.0), ..left };
    ui.logo(Text::verbatim("BEANFEAST"), if hud.network.is_online() { left } else { header });

    let size = (right.size.y / hud.network.whereabouts_lines().count().max(1) as f32).min(36.0);
    for (index, line) in hud.network.whereabouts_lines().enumerate() {
        ui.text(line, right.at(0.5, 0.0) + vec2(0.0, (index as f32 + 0.5) * size), bold(size).within(right.size.x));
    }
}

fn draw_vacancy(ui: &mut Ui, hud: &HudContext, player: usize, rect: Rect) {
    ui.rounded(rect, 22.0, SHADE.alpha(0.5));
    ui.text(text!("Player {number}", number = player + 1), rect.at(0.5, 0.28), bold(34.0));

    let free = || hud.controllers.all.iter().filter(|pad| !hud.seats.is_seated(pad.device));
    let pad = free().find(|pad| pad.model.is_some_and(|model| model.known)).unwrap_or(&hud.controllers.any_pad);
    let keyboard = free().find(|pad| pad.model.is_none());
    ui.mouse = (!hud.seats.is_seated(KEYBOARD)).then_some(KEYBOARD);
    ui.offer(rect, None, Signal::Confirm);

    let style = bold(27.0 + sin(ui.time * 4.0)).within(rect.size.x - 16.0);
    let join_with = |pad| [Hint::new(Glyph::of_signal(pad, Signal::Confirm), text!("Join"))].into_iter();
    draw_hints(ui, rect.at(0.5, 0.52), style, join_with(pad));
    if let Some(keyboard) = keyboard {
        draw_hints(ui, rect.at(0.5, 0.7), style, join_with(keyboard));
    }
}
