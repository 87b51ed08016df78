//! Asks before quitting.

use super::context::MenuContext;
use super::page::{Heading, NARROW, Next, Page, Rows};
use crate::game::ui::hud::HudContext;
use crate::text;

pub struct QuitPage;

impl Page for QuitPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Quit the game?"), width: NARROW }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        rows.way_back(text!("No"));
        if rows.button(text!("Yes")) {
            *menu.wants_to_quit = true;
            rows.go(Next::CloseAll);
        }
    }
}
