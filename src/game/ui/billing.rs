//! The screens before a round: the vote and the round card.

use super::Couch;
use super::controller::Signal;
use super::widgets::{FOOTER, SHADE, Ui, bold, plain};
use crate::game::base::{MAX_PLAYERS, TICK_RATE};
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::show::{Mode, Vote};
use crate::game::view::Staging;
use crate::gfx::canvas::Type;
use crate::gfx::{Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};

/// Below each of the vote's cards, for the arrows of those who point at it.
const POINTERS: f32 = 36.0;

pub(super) fn vote_staging(ui: &Ui) -> Staging {
    let metre = (ui.safe.size.x / 12.0).min(ui.safe.size.y / 9.0);
    Staging { front: ui.safe.at(0.5, 1.0) - vec2(0.0, FOOTER + 0.6 * metre), metre, spacing: 0.0 }
}

impl Couch {
    pub(super) fn draw_card(&self, ui: &mut Ui, client: &Client) {
        let (show, Some(round)) = (client.show(), client.round()) else { return };
        let info = round.field().info;
        // One line of controls for each set of glyphs in the room.
        let hints = |player: usize| {
            let pad = self.hinted(player);
            info.controls.iter().map(move |&(action, word)| (pad.glyph_of(action), word, None))
        };
        let players = || client.players().map(|(player, _)| player);
        let kinds =
            players().filter(|&player| players().all(|other| other >= player || !hints(other).eq(hints(player))));
        let (width, title) = (ui.safe.size.x.min(900.0), (ui.safe.size.y * 0.125).min(84.0));
        let (goal, pitch) = (plain(title.max(70.0) * 0.37).within(width - 40.0), title.max(66.0) * 0.5);
        let heading = title + 8.0 + ui.paragraph(info.goal, None, goal);
        let height = heading + 20.0 + kinds.clone().count() as f32 * pitch;
        let top = ui.safe.at(0.5, 1.0) - vec2(0.0, height + 6.0 - 400.0 * (1.0 - ui.spring(ui.age - 0.15)));
        ui.card(Rect { min: top - vec2(width / 2.0, 0.0), size: vec2(width, height) }, CREAM, PINK);
        ui.text(info.title, top + vec2(0.0, title * 0.56), Type { color: YELLOW, ..bold(title) }.within(goal.room));
        ui.paragraph(info.goal, Some(top + vec2(0.0, title + 6.0)), goal);
        for (line, player) in kinds.enumerate() {
            let at = top + vec2(0.0, heading + 6.0 + (line as f32 + 0.5) * pitch);
            ui.hints(at, plain(pitch * 0.66).within(goal.room), hints(player));
        }
        if show.rules.mode == Mode::Party {
            let (tab, style) = (Rect::centred(top - vec2(0.0, 24.0), vec2(250.0, 44.0)), bold(34.0).within(226.0));
            ui.rounded(tab, 22.0, PLUM);
            match show.rounds_begun == show.rules.rounds {
                true => ui.text("Final round!", tab.centre(), style),
                false => {
                    ui.text(format_args!("Round {} of {}", show.rounds_begun, show.rules.rounds), tab.centre(), style)
                }
            };
        }
    }

    pub(super) fn draw_vote(&self, ui: &mut Ui, client: &Client, scene: &Scene) {
        let (Some(vote), safe) = (&client.show().vote, ui.safe) else { return };
        let style = bold(ui.title_size()).within(safe.size.x);
        let top = safe.at(0.5, 0.0) + vec2(0.0, style.size + 10.0);
        let left = (vote.closes - client.now() + TICK_RATE - 1) / TICK_RATE;
        match vote.winner {
            Some(_) => ui.text("Up next!", top - vec2(0.0, style.size * 0.6), style),
            None => ui.text(format_args!("Pick the next game · {left}"), top - vec2(0.0, style.size * 0.6), style),
        };
        let (size, step) = match safe.size.y > safe.size.x * 1.3 {
            true => (vec2(safe.size.x, 200.0), vec2(0.0, 208.0 + POINTERS)),
            false => {
                let pitch = ((safe.size.x + 14.0) / Vote::OFFERS as f32).min(400.0);
                (vec2(pitch - 14.0, if pitch > 340.0 { 212.0 } else { 240.0 }), vec2(pitch, 0.0))
            }
        };
        ui.mouse = Some(self.mouse_device());
        for offer in 0..vote.offers.len() {
            let bob = if vote.winner == Some(offer) { 8.0 * sin(ui.time * 9.0).abs() } else { 0.0 };
            let drop = bob + 900.0 * (1.0 - ui.spring(ui.age - 0.08 * offer as f32));
            let first = top - vec2((size.x + step.x * (vote.offers.len() - 1) as f32) / 2.0, drop);
            self.draw_offer(ui, client, (vote, offer), Rect { min: first + step * offer as f32, size });
        }
        ui.footer(&self.leader_pad(), [(Signal::Up, "Point"), (Signal::Confirm, "Vote")]);
        self.draw_tags(ui, client, &scene.cameras[0], None);
    }

    fn draw_offer(&self, ui: &mut Ui, client: &Client, (vote, offer): (&Vote, usize), card: Rect) {
        let Some(info) = client.game(vote.offers[offer]).map(|entry| entry.info) else { return };
        let (color, banner) =
            (sweet(info.title.len()), Rect { min: card.min + 10.0, size: vec2(card.size.x - 20.0, 56.0) });
        ui.card(card, CREAM, color.darker(0.1));
        ui.rounded(banner, 14.0, color);
        ui.text(info.title, banner.centre(), bold(42.0).within(banner.size.x - 16.0));
        let goal = plain((card.size.x / 15.0).clamp(21.0, 30.0)).within(card.size.x - 28.0);
        ui.paragraph(info.goal, Some(banner.at(0.5, 1.0) + vec2(0.0, 8.0)), goal);
        ui.offer(card, Some(offer), Signal::Confirm);

        let voters = vote.voters(offer).count();
        let rows = if voters as f32 * 26.0 > banner.size.x { 2 } else { 1 };
        let columns = voters.div_ceil(rows);
        let pitch = vec2((banner.size.x / columns as f32).min(32.0), 28.0);
        for (index, voter) in vote.voters(offer).enumerate() {
            let place = vec2((index % columns) as f32 - (columns - 1) as f32 / 2.0, -((index / columns) as f32));
            let (color, number) = self.badge(client, voter);
            ui.chip(
                card.at(0.5, 1.0) + place * pitch - vec2(0.0, 30.0),
                (pitch.x * 1.2).min(36.0),
                (color, number.filter(|_| pitch.x > 22.0)),
            );
        }
        ui.reserve(Rect { size: card.size + vec2(0.0, POINTERS), ..card });
        if vote.winner.is_some_and(|winner| winner != offer) {
            ui.rounded(Rect { size: card.size + vec2(0.0, 5.0), ..card }, 22.0, SHADE);
        }
        let pointing = |player: usize| {
            vote.winner.is_none() && self.seats[player].as_ref().is_some_and(|seat| seat.cursor == offer)
        };
        for (player, seat) in client.players().filter(|&(player, _)| pointing(player)) {
            let base =
                card.at((player as f32 + 0.5) / MAX_PLAYERS as f32, 1.0) + Vec2::Y * (14.0 + 2.0 * sin(ui.time * 8.0));
            ui.arrow(base, base - vec2(0.0, 24.0), INK);
            ui.arrow(base - vec2(0.0, 3.0), base - vec2(0.0, 19.0), self.scene_view.colors[seat]);
            ui.chip(base + vec2(0.0, 13.0), 26.0, self.badge(client, seat));
        }
    }
}
