//! The interface's building blocks. They know nothing of seats, menus or the show.

mod glyphs;
mod hints;
mod ui;

pub use glyphs::Glyph;
pub use hints::{Hint, MENU_HINTS, draw_footer, draw_hints};
pub use ui::{Badge, FAINT, FOOTER, FrameSpec, SHADE, Slot, Ui, Units, bold, plain, scroll};
