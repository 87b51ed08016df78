//! How the screen is shared.

use crate::gfx::Rect;
use crate::phys::math::vec2;

/// One pane for up to one player, two along the screen's longer side for two, and quarters for more.
pub fn panes(screen: Rect, players: usize) -> impl Iterator<Item = Rect> {
    let (columns, rows) = match players {
        0 | 1 => (1, 1),
        2 if screen.size.x >= screen.size.y => (2, 1),
        2 => (1, 2),
        _ => (2, 2),
    };
    let corner = move |column: usize, row: usize| {
        (screen.size * vec2(column as f32 / columns as f32, row as f32 / rows as f32)).round()
    };
    (0..columns * rows).map(move |pane| {
        let column = pane % columns;
        let row = pane / columns;
        Rect { min: screen.min + corner(column, row), size: corner(column + 1, row + 1) - corner(column, row) }
    })
}
