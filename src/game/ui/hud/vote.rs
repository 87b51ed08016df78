//! The vote on the next game.

use super::context::HudContext;
use super::tags::draw_tags;
use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::present::view::Staging;
use crate::game::rules::base::{MAX_PLAYERS, TICK_RATE};
use crate::game::rules::show::Vote;
use crate::game::ui::gameplay::Gameplay;
use crate::game::ui::input::Signal;
use crate::game::ui::widgets::{Badge, FOOTER, SHADE, Ui, bold, plain};
use crate::gfx::{Rect, Scene};
use crate::phys::math::{Vec2, sin, vec2};
use crate::text;

/// Below each card, for the arrows of those who point at it.
const POINTER_ROOM: f32 = 36.0;
const CARD_GAP: f32 = 14.0;

pub fn vote_staging(safe: Rect) -> Staging {
    let metre = (safe.size.x / 12.0).min(safe.size.y / 9.0);
    Staging { front: safe.at(0.5, 1.0) - vec2(0.0, FOOTER + 0.6 * metre), metre, spacing: 0.0 }
}

struct CardLayout {
    size: Vec2,
    /// From one card to the next.
    step: Vec2,
}

/// In a row, or on an upright screen in a column.
fn lay_out_cards(safe: Rect) -> CardLayout {
    if safe.size.y > safe.size.x * 1.3 {
        return CardLayout { size: vec2(safe.size.x, 200.0), step: vec2(0.0, 208.0 + POINTER_ROOM) };
    }
    let pitch = ((safe.size.x + CARD_GAP) / Vote::OFFERS as f32).min(400.0);
    CardLayout { size: vec2(pitch - CARD_GAP, if pitch > 340.0 { 212.0 } else { 240.0 }), step: vec2(pitch, 0.0) }
}

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene, gameplay: &Gameplay) {
    let Some(vote) = &hud.client.show().vote else { return };
    let style = bold(ui.title_size()).within(ui.safe.size.x);
    let top = ui.safe.at(0.5, 0.0) + vec2(0.0, style.size + 10.0);
    let title_at = top - vec2(0.0, style.size * 0.6);
    if vote.winner.is_some() {
        ui.text(text!("Up next!"), title_at, style);
    } else {
        let seconds_left = (vote.closes - hud.client.now() + TICK_RATE - 1) / TICK_RATE;
        ui.text(text!("Pick the next game · {seconds}", seconds = seconds_left), title_at, style);
    }

    let CardLayout { size, step } = lay_out_cards(ui.safe);
    ui.mouse = Some(hud.mouse_device());
    for offer in 0..vote.offers.len() {
        let bob = if vote.winner == Some(offer) { 8.0 * sin(ui.time * 9.0).abs() } else { 0.0 };
        let lift = bob + 900.0 * (1.0 - ui.spring(ui.age - 0.08 * offer as f32));
        let first = top - vec2((size.x + step.x * (vote.offers.len() - 1) as f32) / 2.0, lift);
        draw_offer(ui, hud, gameplay, vote, offer, Rect { min: first + step * offer as f32, size });
    }
    hud.draw_leader_footer(ui, &[(Signal::Up, text!("Point")), (Signal::Confirm, text!("Vote"))]);
    draw_tags(ui, hud, &scene.cameras[0], None);
}

fn draw_offer(ui: &mut Ui, hud: &HudContext, gameplay: &Gameplay, vote: &Vote, offer: usize, card: Rect) {
    let Some(entry) = hud.client.game(vote.offers[offer]) else { return };
    let color = sweet(entry.title.len());
    let banner = Rect { min: card.min + 10.0, size: vec2(card.size.x - 20.0, 56.0) };
    ui.card(card, CREAM, color.darker(0.1));
    ui.rounded(banner, 14.0, color);
    ui.text(Text::new(&entry.title), banner.centre(), bold(42.0).within(banner.size.x - 16.0));
    let goal_style = plain((card.size.x / 15.0).clamp(21.0, 30.0)).within(card.size.x - 28.0);
    ui.paragraph(Text::new(&entry.goal), Some(banner.at(0.5, 1.0) + vec2(0.0, 8.0)), goal_style);
    ui.offer(card, Some(offer), Signal::Confirm);
    draw_voters(ui, hud, vote, offer, card);
    ui.reserve(Rect { size: card.size + vec2(0.0, POINTER_ROOM), ..card });

    match vote.winner {
        None => draw_pointers(ui, hud, gameplay, offer, card),
        Some(winner) if winner != offer => ui.rounded(Rect { size: card.size + vec2(0.0, 5.0), ..card }, 22.0, SHADE),
        Some(_) => {}
    }
}

fn draw_voters(ui: &mut Ui, hud: &HudContext, vote: &Vote, offer: usize, card: Rect) {
    let room = card.size.x - 20.0;
    let voters = vote.voters(offer).count();
    let rows = if voters as f32 * 26.0 > room { 2 } else { 1 };
    let columns = voters.div_ceil(rows);
    let pitch = vec2((room / columns as f32).min(32.0), 28.0);
    let numbers_fit = pitch.x > 22.0;
    for (index, voter) in vote.voters(offer).enumerate() {
        let place = vec2((index % columns) as f32 - (columns - 1) as f32 / 2.0, -((index / columns) as f32));
        let badge = hud.badge(voter);
        let badge = if numbers_fit { badge } else { Badge::unnumbered(badge.color) };
        ui.chip(card.at(0.5, 1.0) + place * pitch - vec2(0.0, 30.0), (pitch.x * 1.2).min(36.0), badge);
    }
}

fn draw_pointers(ui: &mut Ui, hud: &HudContext, gameplay: &Gameplay, offer: usize, card: Rect) {
    for (player, seat) in hud.client.players() {
        if hud.seats.get(player).is_none() || gameplay.vote_cursor(player) != offer {
            continue;
        }
        let across = (player as f32 + 0.5) / MAX_PLAYERS as f32;
        let base = card.at(across, 1.0) + Vec2::Y * (14.0 + 2.0 * sin(ui.time * 8.0));
        let badge = hud.badge(seat);
        ui.arrow(base, base - vec2(0.0, 24.0), INK);
        ui.arrow(base - vec2(0.0, 3.0), base - vec2(0.0, 19.0), badge.color);
        ui.chip(base + vec2(0.0, 13.0), 26.0, badge);
    }
}
