//! Entering a line of text, with a keyboard or with a pad on a grid of keys.

use crate::game::present::art::palette::*;
use crate::game::present::text::Text;
use crate::game::ui::input::{Controller, Controllers, Device, KEYBOARD, Signal, cycle};
use crate::game::ui::menus::context::MenuContext;
use crate::game::ui::widgets::{Slot, Ui, draw_footer, plain};
use crate::gfx::Rect;
use crate::phys::math::vec2;
use crate::text;

const LETTERS: [&str; 4] = ["1234567890.:", "qwertyuiop[]", "asdfghjkl-_@", "zxcvbnm!?#%&"];
const COLUMNS: usize = 12;
/// The row below the letters.
const COMMANDS: [GridKey; 4] = [GridKey::Capitals, GridKey::Space, GridKey::Delete, GridKey::Done];
const GRID_ROWS: usize = LETTERS.len() + 1;
/// Erase comes last, since a pad with two buttons has none for it.
const GRID_HINTS: [(Signal, Text); 4] = [
    (Signal::Confirm, text!("Type")),
    (Signal::Done, text!("Done")),
    (Signal::Back, text!("Back")),
    (Signal::Erase, text!("Delete")),
];
const TEXT_SIZE: f32 = 46.0;

#[derive(Clone, Copy)]
enum GridKey {
    Letter(char),
    Capitals,
    Space,
    Delete,
    Done,
}

pub struct Question {
    pub prompt: Text<'static>,
    /// The answer so far.
    pub text: String,
    pub most_letters: usize,
    pub most_bytes: usize,
}

impl Question {
    pub fn new(prompt: Text<'static>, text: &str, longest: usize) -> Self {
        Self { prompt, text: text.into(), most_letters: longest, most_bytes: longest }
    }

    fn add(&mut self, letter: char) {
        let has_room = self.text.chars().count() < self.most_letters;
        if has_room && self.text.len() + letter.len_utf8() <= self.most_bytes && !letter.is_control() {
            self.text.push(letter);
        }
    }

    fn erase(&mut self) {
        self.text.pop();
    }
}

type OnAnswer = Box<dyn Fn(&mut MenuContext, String)>;

pub struct Typing {
    question: Question,
    on_answer: OnAnswer,
    /// Whose question it is. The keyboard can type for a pad as well.
    pub device: Device,
    row: usize,
    column: usize,
    capitals: bool,
}

impl Typing {
    pub fn new(question: Question, device: Device, on_answer: impl Fn(&mut MenuContext, String) + 'static) -> Self {
        let device = if let Device::Keyboard(_) = device { KEYBOARD } else { device };
        Self { question, on_answer: Box::new(on_answer), device, row: 0, column: 0, capitals: false }
    }

    pub fn prompt(&self) -> Text<'static> {
        self.question.prompt
    }

    /// Says whether it is over.
    pub fn run(&mut self, pad: &Controller, menu: &mut MenuContext) -> bool {
        for letter in menu.controllers.typed.chars() {
            self.question.add(letter);
        }
        let mut is_answered = pad.pressed(Signal::Done);
        match self.steer_grid(pad) {
            Some(GridKey::Letter(letter)) => self.question.add(letter),
            Some(GridKey::Capitals) => self.capitals = !self.capitals,
            Some(GridKey::Space) => self.question.add(' '),
            Some(GridKey::Delete) => self.question.erase(),
            Some(GridKey::Done) => is_answered = true,
            None => {}
        }
        if pad.pressed(Signal::Erase) {
            self.question.erase();
        }
        if is_answered {
            (self.on_answer)(menu, self.question.text.trim().into());
        }
        is_answered || pad.goes_back()
    }

    /// Moves a pad's cursor, and returns the key that it presses.
    fn steer_grid(&mut self, pad: &Controller) -> Option<GridKey> {
        if self.device == KEYBOARD {
            return None;
        }
        self.row = cycle(self.row, pad.step_down(), GRID_ROWS);
        self.column = cycle(self.column, pad.step_across() * key_span(self.row) as isize, COLUMNS);
        pad.confirms().then(|| self.key(self.row, self.column))
    }

    fn key(&self, row: usize, column: usize) -> GridKey {
        let Some(letters) = LETTERS.get(row) else { return COMMANDS[column / key_span(row)] };
        let letter = char::from(letters.as_bytes()[column]);
        GridKey::Letter(if self.capitals { letter.to_ascii_uppercase() } else { letter })
    }

    pub fn draw(&self, ui: &mut Ui, controllers: &Controllers) {
        let Some(pad) = controllers.of(self.device) else { return };
        let has_grid = self.device != KEYBOARD;
        let pitch = (ui.safe.size.y / 9.2).min(64.0);
        let grid_height = if has_grid { GRID_ROWS as f32 * pitch + 6.0 } else { 0.0 };
        let card = ui.titled_card(self.question.prompt, vec2(820.0, 104.0 + grid_height));
        let field = Rect::new(22.0, 20.0, card.size.x - 44.0, 64.0).shifted(card.min);
        self.draw_text(ui, field);
        if has_grid {
            self.draw_grid(ui, field, pitch);
            draw_footer(ui, &pad, if pad.has_two_buttons() { &GRID_HINTS[..3] } else { &GRID_HINTS });
        } else {
            ui.mouse = Some(KEYBOARD);
            draw_footer(ui, &pad, &[(Signal::Done, text!("Done")), (Signal::Back, text!("Back"))]);
        }
    }

    /// As much of its end as fits, and a blinking caret.
    fn draw_text(&self, ui: &mut Ui, field: Rect) {
        ui.rounded(field, 14.0, WHITE);
        let text = &self.question.text;
        let mut tails = text.char_indices().map(|(index, _)| &text[index..]);
        let tail =
            tails.find(|tail| ui.measure(Text::verbatim(*tail), TEXT_SIZE) < field.size.x - 40.0).unwrap_or_default();
        let width = ui.text(Text::verbatim(tail), field.centre(), plain(TEXT_SIZE));
        if ui.time.fract() < 0.6 {
            ui.fill(Rect::centred(field.centre() + vec2(width / 2.0 + 5.0, 0.0), vec2(4.0, 42.0)), PINK);
        }
    }

    fn draw_grid(&self, ui: &mut Ui, field: Rect, pitch: f32) {
        let cell = vec2(field.size.x / COLUMNS as f32, pitch);
        let corner = field.at(0.0, 1.0) + vec2(0.0, 8.0);
        for row in 0..GRID_ROWS {
            let span = key_span(row);
            for column in (0..COLUMNS).step_by(span) {
                let min = corner + cell * vec2(column as f32, row as f32);
                let rect = Rect { min, size: cell * vec2(span as f32, 1.0) }.inset(3.0);
                let has_cursor = row == self.row && column / span == self.column / span;
                draw_key(ui, Slot { rect, index: 0, cursor: has_cursor.then_some(PINK) }, self.key(row, column));
            }
        }
    }
}

/// How many columns each key of a row takes.
fn key_span(row: usize) -> usize {
    if row < LETTERS.len() { 1 } else { COLUMNS / COMMANDS.len() }
}

fn draw_key(ui: &mut Ui, slot: Slot, key: GridKey) {
    let face = if let GridKey::Letter(_) = key { WHITE } else { SKY.lighter(0.6) };
    ui.rounded(slot.rect, 14.0, face);
    match key {
        GridKey::Letter(letter) => ui.button(slot, Text::verbatim(letter)),
        GridKey::Capitals => ui.button(slot, text!("Capitals")),
        GridKey::Space => ui.button(slot, text!("Space")),
        GridKey::Delete => ui.button(slot, text!("Delete")),
        GridKey::Done => ui.button(slot, text!("Done")),
    }
}
