//! The pages that are open: steering the top one, and drawing its card.

use super::context::MenuContext;
use super::dialogs::Dialog;
use super::page::{Next, Page, Rows};
use crate::game::present::art::palette::PINK;
use crate::game::present::text::Text;
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::{Controller, Device, KEYBOARD, Signal};
use crate::game::ui::seats::Seats;
use crate::game::ui::widgets::{FAINT, FOOTER, Hint, MENU_HINTS, Slot, Ui, bold, draw_footer, draw_hints, scroll};
use crate::gfx::Rect;
use crate::gfx::canvas::Type;
use crate::phys::math::vec2;
use std::any::Any;

const COLUMN_TITLES_HEIGHT: f32 = 26.0;
const CONTROLS_HEIGHT: f32 = 44.0;

struct OpenPage {
    page: Box<dyn Page>,
    cursor: usize,
    /// Drawing moves it, since only drawing knows how many rows fit.
    first_shown: usize,
    /// Whose buttons the hints show.
    opened_by: Device,
}

impl OpenPage {
    fn is<P: Page>(&self) -> bool {
        (self.page.as_ref() as &dyn Any).is::<P>()
    }
}

#[derive(Default)]
pub struct PageStack {
    open: Vec<OpenPage>,
}

impl PageStack {
    pub fn open(&mut self, page: Box<dyn Page>, opened_by: Device) {
        self.open.push(OpenPage { page, cursor: 0, first_shown: 0, opened_by });
    }

    pub fn clear(&mut self) {
        self.open.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn top_is<P: Page>(&self) -> bool {
        self.open.last().is_some_and(OpenPage::is::<P>)
    }

    pub fn contains<P: Page>(&self) -> bool {
        self.open.iter().any(OpenPage::is::<P>)
    }

    pub fn top_title(&self, hud: &HudContext) -> Option<Text<'static>> {
        Some(self.open.last()?.page.heading(hud).title)
    }

    /// Gives each device's presses to the top page, and returns any dialog that it asks for.
    pub fn run(&mut self, menu: &mut MenuContext) -> Option<Dialog> {
        for index in 0..menu.controllers.all.len() {
            let pad = menu.controllers.all[index];
            if !may_steer(menu.seats, pad.device) {
                continue;
            }
            if let Some(top) = self.open.last_mut() {
                top.page.hear_shortcut(&pad, menu);
            }
            if !pad.is_touched() && pad.pointed.is_none() {
                continue;
            }
            let dialog = self.steer(&pad, menu);
            // Or the same press would go on to ask for a seat.
            if !menu.seats.is_seated(pad.device) {
                menu.controllers.swallow(pad.device);
            }
            if dialog.is_some() {
                return dialog;
            }
        }
        None
    }

    fn steer(&mut self, pad: &Controller, menu: &mut MenuContext) -> Option<Dialog> {
        let top = self.open.last_mut()?;
        let count = Rows::count(|rows| top.page.rows(rows, menu));
        top.cursor = pad.steer(top.cursor, count);
        let next = if top.page.is_closed_by(pad) {
            Next::Close
        } else if pad.pressed(Signal::Start) {
            Next::CloseAll
        } else if count == 0 && pad.confirms() {
            Next::Close
        } else {
            Rows::press(top.cursor, pad, |rows| top.page.rows(rows, menu))
        };
        match next {
            Next::Stay => {}
            Next::MoveCursor(row) => top.cursor = row.min(count - 1),
            Next::Open(page) => self.open(page, pad.device),
            Next::Replace(page) => {
                self.open.pop();
                self.open(page, pad.device);
            }
            Next::Ask(dialog) => return Some(*dialog),
            Next::Close => drop(self.open.pop()),
            Next::CloseAll => self.clear(),
        }
        None
    }

    pub fn draw(&mut self, ui: &mut Ui, menu: &mut MenuContext) {
        let Some(top) = self.open.last_mut() else { return };
        let heading = top.page.heading(&menu.hud());
        let count = Rows::count(|rows| top.page.rows(rows, menu));
        let note = top.page.note(&menu.hud()).unwrap_or(Text::EMPTY);
        let note_style = bold(24.0).within(ui.safe.size.x.min(1000.0));
        let note_height = ui.paragraph(note, None, note_style);
        let controls = top.page.controls(&menu.hud());
        let controls_height = if controls.is_empty() { 0.0 } else { CONTROLS_HEIGHT };
        let height_below = note_height + controls_height;
        let titles_height = if top.page.columns().is_empty() { 0.0 } else { COLUMN_TITLES_HEIGHT };

        let pitch = if ui.safe.size.y < 600.0 { 42.0 } else { 50.0 };
        let room = ui.safe.size.y - ui.title_size() - FOOTER - height_below - titles_height - 44.0;
        let shown = count.min((room / pitch) as usize);
        top.first_shown = scroll(top.first_shown, top.cursor, shown, count);
        let visible = top.first_shown..top.first_shown + shown;

        // The card makes way for what hangs below it.
        let safe = ui.safe;
        ui.safe.size.y -= height_below;
        let card = ui.titled_card(heading.title, vec2(heading.width, 34.0 + titles_height + shown as f32 * pitch));
        ui.safe = safe;
        ui.paragraph(note, Some(card.at(0.5, 1.0) + vec2(0.0, 9.0)), note_style);
        ui.more_rows(card, visible.start > 0, visible.end < count);

        let line_rect = |line: usize| {
            let down = 19.0 + titles_height + line as f32 * pitch;
            Rect::new(18.0, down, card.size.x - 36.0, pitch - 4.0).shifted(card.min)
        };
        for column in top.page.columns() {
            let at = line_rect(0).at(column.right_edge, 0.0) - vec2(0.0, 16.0);
            ui.text(column.title, at, Type::new(24.0, FAINT).right());
        }
        let cursor = top.cursor;
        let slot_of = |index: usize| {
            let cursor = (index == cursor).then_some(PINK);
            visible.contains(&index).then(|| Slot { rect: line_rect(index - visible.start), index, cursor })
        };
        ui.mouse = Some(menu.hud().mouse_device());
        Rows::draw(ui, &slot_of, |rows| top.page.rows(rows, menu));

        let pad = menu.controllers.of(top.opened_by).unwrap_or_else(|| menu.hud().leader_pad());
        let controls_at = card.at(0.5, 1.0) + vec2(0.0, note_height + 0.6 * controls_height);
        draw_hints(ui, controls_at, note_style, controls.iter().map(|&control| Hint::of_action(&pad, control)));
        draw_footer(ui, &pad, &MENU_HINTS);
    }
}

/// Anyone seated may, and so may the keyboard unless a seat is waiting for it. With nobody seated, anyone may.
fn may_steer(seats: &Seats, device: Device) -> bool {
    seats.is_seated(device) || seats.leader().is_none() || (device == KEYBOARD && seats.stranded().is_none())
}
