//! The sweet shop's colours, for levels and interface alike.

use crate::game::rules::show::Team;
use crate::gfx::{Color, Pattern, Style};

pub const WHITE: Color = Color::WHITE;
pub const CREAM: Color = Color::hex(0xfff4dc);
pub const INK: Color = Color::hex(0x2c1a5a);
pub const PLUM: Color = Color::hex(0x5636a8);
pub const VIOLET: Color = Color::hex(0x9468f2);
pub const BLUE: Color = Color::hex(0x3f8cff);
pub const SKY: Color = Color::hex(0x5fd2ff);
pub const MINT: Color = Color::hex(0x45e3bd);
pub const GREEN: Color = Color::hex(0x5fd850);
pub const YELLOW: Color = Color::hex(0xffd83a);
pub const ORANGE: Color = Color::hex(0xff9633);
pub const RED: Color = Color::hex(0xff4757);
pub const PINK: Color = Color::hex(0xff63b4);
pub const BROWN: Color = Color::hex(0x9a5f3c);

pub const SWEETS: [Color; 7] = [PINK, YELLOW, SKY, ORANGE, MINT, VIOLET, RED];
/// Whatever wears these two hurts.
pub const WARNING: [Color; 2] = [Color::hex(0xff3d6e), Color::hex(0xffe14d)];

pub fn sweet(index: usize) -> Color {
    SWEETS[index % SWEETS.len()]
}

/// For whatever knocks beans over.
pub const HAZARD: Style = Style { top: WARNING, trim: WARNING[0], pattern: Pattern::Plain };

pub fn team_color(team: Team) -> Color {
    match team {
        Team::Blue => BLUE,
        Team::Red => RED,
    }
}
