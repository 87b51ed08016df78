//! What a page is, and how it declares its rows.
//!
//! One function names each row and says what it does. It is run to count the rows, to draw them, and to hand a press
//! to the one under the cursor, so the three cannot disagree:
//!
//! ```text
//! if rows.button(text!("Yes")) {
//!     *menu.wants_to_quit = true;
//! }
//! ```

use super::context::MenuContext;
use super::dialogs::Dialog;
use crate::game::present::settings::{Setting, Settings};
use crate::game::present::text::Text;
use crate::game::rules::round::Action;
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::{Controller, Device, KEYBOARD};
use crate::game::ui::widgets::{Slot, Ui};
use crate::gfx::Color;
use std::any::Any;

/// Widths of a page's card.
pub const NARROW: f32 = 440.0;
pub const MEDIUM: f32 = 700.0;
pub const WIDE: f32 = 760.0;
pub const WIDEST: f32 = 860.0;
/// How many rows left and right leap in a list that is only read.
const LEAP: isize = 10;

pub struct Heading {
    pub title: Text<'static>,
    pub width: f32,
}

/// A heading over one of a table's columns.
pub struct Column {
    pub title: Text<'static>,
    /// As a share of the row's width.
    pub right_edge: f32,
}

pub trait Page: Any {
    fn heading(&self, hud: &HudContext) -> Heading;

    /// Runs every frame, so it must change nothing and allocate nothing but in answer to a press.
    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext);

    /// A line or two that go under the page.
    fn note<'a>(&self, _hud: &HudContext<'a>) -> Option<Text<'a>> {
        None
    }

    /// A game's controls, which go under the note.
    fn controls(&self, _hud: &HudContext) -> &'static [(Action, &'static str)] {
        &[]
    }

    fn columns(&self) -> &[Column] {
        &[]
    }

    /// For presses that work wherever the cursor is.
    fn hear_shortcut(&mut self, _pad: &Controller, _menu: &mut MenuContext) {}

    fn is_closed_by(&self, pad: &Controller) -> bool {
        pad.goes_back()
    }
}

/// Where a press leads.
pub enum Next {
    Stay,
    MoveCursor(usize),
    Open(Box<dyn Page>),
    /// Opens a page in place of this one.
    Replace(Box<dyn Page>),
    Ask(Box<Dialog>),
    Close,
    CloseAll,
}

enum RowsPass<'a, 'frame> {
    Count,
    Press { cursor: usize, pad: &'a Controller },
    Draw { ui: &'a mut Ui<'frame>, slot_of: &'a dyn Fn(usize) -> Option<Slot> },
}

/// One run through a list's rows.
pub struct Rows<'a, 'frame> {
    pass: RowsPass<'a, 'frame>,
    /// How many rows have been declared so far.
    count: usize,
    next: Next,
}

impl<'a, 'frame> Rows<'a, 'frame> {
    fn run(pass: RowsPass<'a, 'frame>, declare: impl FnOnce(&mut Self)) -> Self {
        let mut rows = Self { pass, count: 0, next: Next::Stay };
        declare(&mut rows);
        rows
    }

    pub fn count(declare: impl FnOnce(&mut Self)) -> usize {
        Self::run(RowsPass::Count, declare).count
    }

    pub fn press(cursor: usize, pad: &'a Controller, declare: impl FnOnce(&mut Self)) -> Next {
        Self::run(RowsPass::Press { cursor, pad }, declare).next
    }

    /// `slot_of` places a row by its number, or gives nothing for one that is scrolled away.
    pub fn draw(ui: &'a mut Ui<'frame>, slot_of: &'a dyn Fn(usize) -> Option<Slot>, declare: impl FnOnce(&mut Self)) {
        Self::run(RowsPass::Draw { ui, slot_of }, declare);
    }

    /// A row that draws itself. Returns the pad, if one is being answered and its cursor is here.
    pub fn custom(&mut self, draw: impl FnOnce(&mut Ui, Slot)) -> Option<&'a Controller> {
        let row = self.count;
        self.count += 1;
        match &mut self.pass {
            RowsPass::Press { cursor, pad } if *cursor == row => return Some(pad),
            RowsPass::Draw { ui, slot_of } => {
                if let Some(slot) = slot_of(row) {
                    draw(ui, slot);
                }
            }
            _ => {}
        }
        None
    }

    /// A row that draws itself. Says whether it was pressed.
    pub fn custom_button(&mut self, draw: impl FnOnce(&mut Ui, Slot)) -> bool {
        self.custom(draw).is_some_and(Controller::confirms)
    }

    /// Says whether it was pressed.
    pub fn button(&mut self, label: Text) -> bool {
        self.custom_button(|ui, slot| ui.button(slot, label))
    }

    /// Returns the step that its value is asked to take, if any.
    pub fn chooser(&mut self, label: Text, value: Text) -> Option<isize> {
        let step = self.custom(|ui, slot| ui.chooser(slot, label, value))?.change();
        (step != 0).then_some(step)
    }

    pub fn setting(&mut self, label: Text, setting: Setting, settings: &mut Settings) {
        if let Some(step) = self.chooser(label, settings.get(setting).shown()) {
            settings.step(setting, step);
        }
    }

    /// A button that opens a page.
    pub fn link(&mut self, label: Text, page: impl Page) {
        if self.button(label) {
            self.open(page);
        }
    }

    /// A button that closes this page.
    pub fn way_back(&mut self, label: Text) {
        if self.button(label) {
            self.go(Next::Close);
        }
    }

    /// A row that is only read, on a plate of some colour. Confirm closes its page.
    pub fn plate(&mut self, face: Color, draw: impl FnOnce(&mut Ui, Slot)) {
        let row = self.count;
        let pad = self.custom(|ui, slot| {
            ui.plate(slot, face);
            draw(ui, slot);
        });
        match pad {
            Some(pad) if pad.confirms() => self.go(Next::Close),
            Some(pad) => self.go(Next::MoveCursor(row.saturating_add_signed(LEAP * pad.step_across()))),
            None => {}
        }
    }

    /// The device whose press is being answered.
    pub fn device(&self) -> Device {
        match self.pass {
            RowsPass::Press { pad, .. } => pad.device,
            _ => KEYBOARD,
        }
    }

    pub fn open(&mut self, page: impl Page) {
        self.go(Next::Open(Box::new(page)));
    }

    pub fn ask(&mut self, dialog: Dialog) {
        self.go(Next::Ask(Box::new(dialog)));
    }

    pub fn go(&mut self, next: Next) {
        self.next = next;
    }
}
