//! Where the start menu's parts go, on a screen of any shape.

use super::bean_rows::BEAN_ROWS;
use crate::game::present::view::Staging;
use crate::game::rules::base::MAX_PLAYERS;
use crate::game::ui::seats::Seats;
use crate::game::ui::widgets::FOOTER;
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};

const WIDEST_PAGE: f32 = 1400.0;
/// The least that has room for the show's panel beside four cards.
const ROOMY_PAGE: Vec2 = vec2(1200.0, 680.0);
/// From this height up, a page with no such room has its cards two by two.
const TALL_PAGE: f32 = 1000.0;
const PANEL: Vec2 = vec2(290.0, 540.0);
const GAP: f32 = 8.0;
const LARGEST_PHOTO: Vec2 = vec2(288.0, 162.0);

pub struct StartLayout {
    pub header: Rect,
    pub cards: [Rect; MAX_PLAYERS],
    /// The show's rows stand beside the cards, or else over the last two if those are free. Failing both, the
    /// leader's card scrolls on into them.
    pub show_panel: Option<Rect>,
    /// For the chosen game, where the last seat's bean stands.
    pub photo: Rect,
    staging: Staging,
}

impl StartLayout {
    pub fn new(safe: Rect, seats: &Seats) -> Self {
        let page = Rect::centred(safe.centre(), safe.size.min(vec2(WIDEST_PAGE, f32::MAX)));
        let is_roomy = page.size.cmpge(ROOMY_PAGE).all();
        let bottom = page.max().y - FOOTER;

        let width = if is_roomy { page.size.x - PANEL.x - GAP } else { page.size.x + GAP };
        let columns = if !is_roomy && page.size.y >= TALL_PAGE { 2 } else { 4 };
        let row_height = (page.size.y / 18.0).clamp(27.0, if columns == 2 { 40.0 } else { 34.0 });
        let pitch = vec2(width / columns as f32, BEAN_ROWS as f32 * row_height + 32.0);
        let corner = vec2(page.min.x, bottom + GAP - pitch.y * (MAX_PLAYERS / columns) as f32);
        let cards: [Rect; MAX_PLAYERS] = std::array::from_fn(|player| Rect {
            min: corner + pitch * vec2((player % columns) as f32, (player / columns) as f32),
            size: pitch - GAP,
        });

        let show_panel = if is_roomy {
            Some(Rect { min: vec2(page.max().x, bottom) - PANEL, size: PANEL })
        } else if seats.get(2).is_none() && seats.get(3).is_none() {
            Some(Rect { min: cards[2].min, size: cards[3].max() - cards[2].min })
        } else {
            None
        };

        // The beans stand between the header and the cards.
        let header = Rect { min: page.min, size: vec2(width - GAP, ((corner.y - page.min.y) * 0.36).min(140.0)) };
        let spacing = width / MAX_PLAYERS as f32;
        let metre = ((corner.y - header.max().y) / 1.9).min(spacing / 1.5);
        let staging = Staging { front: corner + vec2((width - GAP) / 2.0, -GAP), metre, spacing: spacing / metre };

        let photo_corner = vec2(header.max().x, corner.y - GAP);
        let photo_size = LARGEST_PHOTO * ((photo_corner.y - header.max().y) / LARGEST_PHOTO.y).min(1.0);
        let photo = Rect { min: photo_corner - photo_size, size: photo_size };
        Self { header, cards, show_panel, photo, staging }
    }
}

pub fn start_staging(safe: Rect, seats: &Seats) -> Staging {
    StartLayout::new(safe, seats).staging
}
