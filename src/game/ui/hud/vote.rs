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
const PADDING: f32 = 10.0;
const BANNER_HEIGHT: f32 = 56.0;
const BELOW_BANNER: f32 = PADDING + BANNER_HEIGHT + 6.0;
const TALL_ENOUGH_FOR_GOALS: f32 = 680.0;

pub fn vote_staging(safe: Rect) -> Staging {
    let metre = (safe.size.x / 12.0).min(safe.size.y / 9.0);
    Staging { front: safe.at(0.5, 1.0) - vec2(0.0, FOOTER + 0.6 * metre), metre, spacing: 0.0 }
}

/// The parts of a card are measured from its corner.
struct CardLayout {
    size: Vec2,
    /// From one card to the next.
    step: Vec2,
    photo: Rect,
    /// The goal goes at the top of it, and the voters at the bottom.
    words: Rect,
    /// None where there is room only for the photo.
    goal_size: Option<f32>,
}

impl CardLayout {
    fn new(safe: Rect) -> Self {
        let is_upright = safe.size.y > safe.size.x * 1.3;
        if is_upright { Self::in_a_column(safe) } else { Self::in_a_row(safe) }
    }

    /// With each photo beside its words.
    fn in_a_column(safe: Rect) -> Self {
        let size = vec2(safe.size.x, 208.0);
        let photo = Rect::new(PADDING, BELOW_BANNER, 220.0, size.y - BELOW_BANNER - PADDING);
        let corner = photo.at(1.0, 0.0);
        let words = Rect { min: corner, size: size - corner };
        Self { size, step: vec2(0.0, size.y + POINTER_ROOM), photo, words, goal_size: Some(24.0) }
    }

    /// With each photo above its words.
    fn in_a_row(safe: Rect) -> Self {
        let pitch = ((safe.size.x + CARD_GAP) / Vote::OFFERS as f32).min(400.0);
        let width = pitch - CARD_GAP;
        let photo = Rect::new(PADDING, BELOW_BANNER, width - 2.0 * PADDING, (width / 2.0).min(safe.size.y / 4.0));
        let has_goal = safe.size.y >= TALL_ENOUGH_FOR_GOALS;
        let words_height = match has_goal {
            false => 56.0,
            true if pitch > 340.0 => 134.0,
            true => 166.0,
        };
        let words = Rect::new(0.0, photo.max().y + 4.0, width, words_height);
        let goal_size = has_goal.then_some((width / 16.0).max(21.0));
        Self { size: words.max(), step: vec2(pitch, 0.0), photo, words, goal_size }
    }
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

    let CardLayout { size, step, .. } = CardLayout::new(ui.safe);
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
    let banner = Rect { min: card.min + PADDING, size: vec2(card.size.x - 2.0 * PADDING, BANNER_HEIGHT) };
    ui.card(card, CREAM, color.darker(0.1));
    ui.rounded(banner, 14.0, color);
    ui.text(Text::new(&entry.title), banner.centre(), bold(42.0).within(banner.size.x - 16.0));

    let layout = CardLayout::new(ui.safe);
    let words = layout.words.shifted(card.min);
    ui.framed_photo(hud.scene_view.album.photo(entry.id()), layout.photo.shifted(card.min));
    if let Some(size) = layout.goal_size {
        ui.paragraph(Text::new(&entry.goal), Some(words.at(0.5, 0.0)), plain(size).within(words.size.x - 28.0));
    }
    ui.offer(card, Some(offer), Signal::Confirm);
    draw_voters(ui, hud, vote, offer, words);
    ui.reserve(Rect { size: card.size + vec2(0.0, POINTER_ROOM), ..card });

    match vote.winner {
        None => draw_pointers(ui, hud, gameplay, offer, card),
        Some(winner) if winner != offer => ui.rounded(Rect { size: card.size + vec2(0.0, 5.0), ..card }, 22.0, SHADE),
        Some(_) => {}
    }
}

fn draw_voters(ui: &mut Ui, hud: &HudContext, vote: &Vote, offer: usize, area: Rect) {
    let room = area.size.x - 20.0;
    let voters = vote.voters(offer).count();
    let rows = if voters as f32 * 26.0 > room { 2 } else { 1 };
    let columns = voters.div_ceil(rows);
    let pitch = vec2((room / columns as f32).min(32.0), 28.0);
    let numbers_fit = pitch.x > 22.0;
    for (index, voter) in vote.voters(offer).enumerate() {
        let place = vec2((index % columns) as f32 - (columns - 1) as f32 / 2.0, -((index / columns) as f32));
        let badge = hud.badge(voter);
        let badge = if numbers_fit { badge } else { Badge::unnumbered(badge.color) };
        ui.chip(area.at(0.5, 1.0) + place * pitch - vec2(0.0, 30.0), (pitch.x * 1.2).min(36.0), badge);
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
