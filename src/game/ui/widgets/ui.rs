//! One frame of the interface, and what it is drawn with: cards, titles, rows and paragraphs.

use crate::game::present::art::palette::*;
use crate::game::present::settings::Settings;
use crate::game::present::text::{Text, first_letters};
use crate::game::rules::show::FULL_BARS;
use crate::game::ui::input::{Device, KeyCaps, Signal, Spot};
use crate::gfx::canvas::{Canvas, TextLine, Type};
use crate::gfx::{Color, Photo, Rect};
use crate::phys::math::{Vec2, cos, ease, exp, sin, vec2};
use crate::text;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// In interface units: the safe area that screens look best in, on its side or upright, and the least that it can be.
const USUAL: Vec2 = vec2(1280.0, 720.0);
const LEAST: Vec2 = vec2(720.0, 480.0);
/// Pixels to a unit that a small screen keeps to, as far as `LEAST` allows, by having fewer units.
const LEGIBLE: f32 = 0.75;
/// Widths past which a row has larger type, and short of which it has no column for its label.
const WIDE_ROW: f32 = 400.0;
const NARROW_ROW: f32 = 200.0;
const GENTLE_SQUEEZE: f32 = 0.85;
/// Characters, past which only the log has the rest.
const LONGEST_NOTICE: usize = 300;
/// Kept clear for the hint line.
pub const FOOTER: f32 = 44.0;
pub const SHADE: Color = INK.alpha(0.86);
pub const FAINT: Color = Color::hex(0x6b58a6);

/// White, and outlined so that it reads over anything.
pub const fn bold(size: f32) -> Type {
    Type::new(size, WHITE).outlined(INK)
}

/// For use on a card.
pub const fn plain(size: f32) -> Type {
    Type::new(size, INK)
}

/// A place in a list of rows.
#[derive(Clone, Copy)]
pub struct Slot {
    pub rect: Rect,
    pub index: usize,
    /// The colour of the cursor, if it is here.
    pub cursor: Option<Color>,
}

impl Slot {
    /// For a row whose own words must read over the cursor.
    pub fn with_paler_cursor(self, amount: f32) -> Self {
        Self { cursor: self.cursor.map(|color| color.lighter(amount)), ..self }
    }

    fn style(&self, size: f32) -> Type {
        if self.cursor.is_some() { bold(size) } else { plain(size) }
    }
}

/// How a seat is told from the others.
#[derive(Clone, Copy)]
pub struct Badge {
    pub color: Color,
    /// A person's, for those who cannot go by colour.
    pub number: Option<usize>,
}

impl Badge {
    pub fn unnumbered(color: Color) -> Self {
        Self { color, number: None }
    }
}

/// How the interface's units lie on a screen.
pub struct Units {
    /// Pixels to a unit.
    pub scale: f32,
    pub safe: Rect,
}

impl Units {
    pub fn new(pixels: Vec2, settings: &Settings) -> Self {
        let safe_pixels = pixels * (1.0 - 2.0 * settings.safe_area.share());
        let on_its_side = vec2(safe_pixels.max_element(), safe_pixels.min_element());
        let natural_scale = (on_its_side / USUAL).min_element().max(LEGIBLE);
        let largest_scale = (safe_pixels / LEAST).min_element();
        let scale = (natural_scale * settings.interface_size.share()).min(largest_scale);
        Self { scale, safe: Rect::centred(pixels / scale / 2.0, safe_pixels / scale) }
    }
}

pub struct FrameSpec<'a> {
    pub pixels: Vec2,
    pub settings: &'a Settings,
    /// As in `Ui`.
    pub time: f32,
    pub age: f32,
}

pub struct Ui<'a> {
    canvas: &'a mut Canvas,
    /// The text that was last spelled.
    letters: &'a mut String,
    spots: &'a mut Vec<Spot>,
    pub key_caps: &'a KeyCaps,
    /// All that a television is sure to show.
    pub safe: Rect,
    /// Seconds since launch, and since the room announced this phase.
    pub time: f32,
    pub age: f32,
    /// Whom the mouse speaks for on what is being drawn, if anyone.
    pub mouse: Option<Device>,
    calm: bool,
    /// Whether people wear their numbers.
    pub marked: bool,
}

impl Deref for Ui<'_> {
    type Target = Canvas;
    fn deref(&self) -> &Canvas {
        self.canvas
    }
}

impl DerefMut for Ui<'_> {
    fn deref_mut(&mut self) -> &mut Canvas {
        self.canvas
    }
}

impl<'a> Ui<'a> {
    pub fn begin(
        canvas: &'a mut Canvas,
        letters: &'a mut String,
        spots: &'a mut Vec<Spot>,
        key_caps: &'a KeyCaps,
        frame: FrameSpec,
    ) -> Self {
        let FrameSpec { pixels, settings, time, age } = frame;
        let Units { scale, safe } = Units::new(pixels, settings);
        canvas.begin_frame(pixels, scale);
        spots.clear();

        let calm = settings.reduced_motion;
        Self {
            canvas,
            letters,
            spots,
            key_caps,
            safe,
            time: if calm { 0.0 } else { time },
            age,
            mouse: None,
            calm,
            marked: settings.colour_blind_markers,
        }
    }

    /// Rises from 0, overshoots, and settles at 1 within half a second.
    pub fn spring(&self, age: f32) -> f32 {
        match age {
            ..=0.0 => 0.0,
            _ if self.calm => 1.0,
            _ => 1.0 - exp(-9.0 * age) * cos(13.0 * age),
        }
    }

    /// From 0 to 1 between two ages of the phase.
    pub fn glide(&self, from: f32, to: f32) -> f32 {
        if self.calm { f32::from(self.age > from) } else { ease(from, to, self.age) }
    }

    /// A rectangle of the screen's pixels, in interface units.
    pub fn in_units(&self, rect: Rect) -> Rect {
        Rect { min: rect.min / self.scale, size: rect.size / self.scale }
    }

    /// All that the interface writes comes through here.
    fn spell(&mut self, text: Text) {
        self.letters.clear();
        text.spell(self.letters).expect("a String takes any text");
    }

    /// Sets one line with its middle at the anchor's height, and returns its width.
    pub fn text(&mut self, text: Text, anchor: Vec2, style: Type) -> f32 {
        self.spell(text);
        self.canvas.text(self.letters, anchor, style)
    }

    pub fn measure(&mut self, text: Text, size: f32) -> f32 {
        self.spell(text);
        self.canvas.measure(self.letters, size)
    }

    /// Whether words here would be seen, and would cover no others.
    pub fn is_clear(&self, rect: Rect) -> bool {
        self.safe.holds(&rect) && self.lines.iter().all(|line| !line.rect.overlaps(&rect))
    }

    /// Keeps later words off something that is not itself words.
    pub fn reserve(&mut self, rect: Rect) {
        self.lines.push(TextLine { rect, size: None });
    }

    /// Lets the mouse pick a row here, and click for a signal.
    pub fn offer(&mut self, rect: Rect, row: Option<usize>, click: Signal) {
        let rect = Rect { min: rect.min * self.scale, size: rect.size * self.scale };
        if let Some(device) = self.mouse {
            self.spots.push(Spot { rect, row, click, device });
        }
    }

    /// Sets it down from the middle of its top edge, or with none only measures it. Returns its height.
    pub fn paragraph(&mut self, text: Text, top: Option<Vec2>, style: Type) -> f32 {
        self.spell(text);
        set_paragraph(self.canvas, self.letters, top, style)
    }

    pub fn dim(&mut self, strength: f32) {
        let screen = self.screen;
        self.fill(screen, PLUM.darker(0.2).alpha(strength));
    }

    /// A chunky rounded card with a lip below.
    pub fn card(&mut self, rect: Rect, face: Color, edge: Color) {
        self.rounded(Rect { size: rect.size + vec2(0.0, 5.0), ..rect }, 22.0, edge);
        self.rounded(rect.inset(4.0), 18.0, face);
    }

    /// The frame is empty until the photo has been taken.
    pub fn framed_photo(&mut self, photo: Option<&Rc<Photo>>, frame: Rect) {
        self.rounded(frame, 6.0, INK);
        if let Some(photo) = photo {
            self.photo(photo, frame.inset(3.0));
        }
    }

    pub fn title_size(&self) -> f32 {
        (self.safe.size.y * 0.11).min(68.0)
    }

    /// Dims the screen, and returns a card in its middle under a title. Upright, the card takes the whole width.
    pub fn titled_card(&mut self, title: Text, size: Vec2) -> Rect {
        let width = if self.safe.size.y > self.safe.size.x { self.safe.size.x } else { size.x.min(self.safe.size.x) };
        let card =
            Rect::centred(self.safe.centre() + vec2(0.0, (self.title_size() - FOOTER) / 2.0), size.with_x(width));
        self.dim(0.74);
        self.card(card, CREAM, PLUM);
        let style = bold(self.title_size()).within(self.safe.size.x);
        self.text(title, card.at(0.5, 0.0) - vec2(0.0, style.size * 0.52), style);
        card
    }

    /// A bean the size of a letter. With markers on, one that has a number wears it in place of a face.
    pub fn chip(&mut self, centre: Vec2, height: f32, badge: Badge) {
        let body = Rect::centred(centre, vec2(0.74, 1.0) * height);
        self.rounded(body.inset(-1.5), height, INK);
        self.rounded(body, height, badge.color);
        if self.marked
            && let Some(number) = badge.number
        {
            self.text(Text::verbatim(number), centre, bold(height * 0.85).within(height * 0.7));
            return;
        }
        self.rounded(Rect::centred(body.at(0.5, 0.36), vec2(0.52, 0.28) * height), height, WHITE);
        for across in [0.36, 0.64] {
            self.disc(body.at(across, 0.36), height * 0.06, INK);
        }
    }

    /// The mark of a helping hand, worn by the chip with this centre and height.
    pub fn armbands(&mut self, centre: Vec2, height: f32) {
        for side in [-1.0, 1.0] {
            let band = Rect::centred(centre + vec2(side * 0.42, 0.14) * height, vec2(0.3, 0.44) * height);
            self.rounded(band.inset(-1.5), height, INK);
            self.rounded(band, height, ORANGE);
            self.fill(Rect::centred(band.centre(), band.size * vec2(1.0, 0.22)), WHITE);
        }
    }

    pub fn meter(&mut self, bar: Rect, share: f32, color: Color) {
        self.rounded(bar, bar.size.y, FAINT.alpha(0.5));
        self.rounded(Rect { size: bar.size * vec2(share.clamp(0.05, 1.0), 1.0), ..bar }, bar.size.y, color);
    }

    /// A connection's strength.
    pub fn bars(&mut self, centre: Vec2, lit: usize) {
        for bar in 0..FULL_BARS {
            let height = 7.0 + 5.0 * bar as f32;
            let rect = Rect::new(bar as f32 * 7.5 - 14.0, 11.0 - height, 5.5, height).shifted(centre);
            self.rounded(rect.inset(-1.5), 3.0, INK);
            let color = if bar < lit { [RED, ORANGE, YELLOW, GREEN][lit.min(FULL_BARS) - 1] } else { FAINT };
            self.rounded(rect, 2.0, color);
        }
    }

    /// Letters in sweet colours that bob in a wave, as large as fit.
    pub fn logo(&mut self, text: Text, area: Rect) {
        self.spell(text);
        let size = (area.size.y * 1.15).min(area.size.x * 0.94 / self.canvas.measure(self.letters, 1.0));
        let start = area.centre() - vec2(self.canvas.measure(self.letters, size) / 2.0, 0.0);
        let lines_before = self.lines.len();
        for outline in [true, false] {
            // The outlines and the letters count as one line of words.
            self.lines.truncate(lines_before);
            let mut x = start.x;
            for (index, letter) in self.letters.chars().enumerate() {
                let at = vec2(x, start.y + sin(self.time * 2.6 - index as f32 * 0.7) * size * 0.035);
                let style =
                    if outline { plain(size).outlined(INK) } else { Type::new(size, sweet(index).lighter(0.15)) };
                x += self.canvas.text(letter.encode_utf8(&mut [0; 4]), at, style.left());
            }
        }
    }

    /// A row that is only pressed.
    pub fn button(&mut self, slot: Slot, label: Text) {
        let rect = slot.rect;
        if let Some(color) = slot.cursor {
            self.rounded(rect, 14.0, color);
        }
        self.text(label, rect.centre(), slot.style((rect.size.y * 0.8).min(36.0)).within(rect.size.x - 16.0));
        self.offer(rect, Some(slot.index), Signal::Confirm);
    }

    /// The ground of a row that is only read. The cursor is a rim round it.
    pub fn plate(&mut self, slot: Slot, face: Color) {
        if let Some(color) = slot.cursor {
            self.rounded(slot.rect.inset(-2.0), 16.0, color);
        }
        self.rounded(slot.rect, 14.0, face);
    }

    /// A row with a label on its left. Returns the field that is left for its value.
    pub fn labelled(&mut self, slot: Slot, label: Text) -> Rect {
        let rect = slot.rect;
        let is_wide = rect.size.x > WIDE_ROW;
        let size = (rect.size.y * 0.7).min(if is_wide { 32.0 } else { 24.0 });
        // A long label takes more than its share rather than be squeezed hard.
        let needed_share = (self.measure(label, size) * GENTLE_SQUEEZE + 8.0) / rect.size.x;
        let label_share = if is_wide { 0.5 } else { needed_share.clamp(0.35, 0.55) };
        let style = Type::new(size, FAINT).left().within(rect.size.x * label_share - 8.0);
        self.text(label, rect.at(0.0, 0.5) + vec2(4.0, 0.0), style);

        let field = Rect { min: rect.at(label_share, 0.0), size: rect.size * vec2(1.0 - label_share, 1.0) };
        if let Some(color) = slot.cursor {
            self.rounded(field, 12.0, color);
        }
        self.offer(rect, Some(slot.index), Signal::Confirm);
        field
    }

    /// A row with a value that left and right change.
    pub fn chooser(&mut self, slot: Slot, label: Text, value: Text) {
        let size = (slot.rect.size.y * 0.78).min(if slot.rect.size.x > WIDE_ROW { 34.0 } else { 26.0 });
        let style = slot.style(size);
        if slot.rect.size.x >= NARROW_ROW {
            let field = self.labelled(slot, label);
            self.text(value, field.centre(), style.within(field.size.x - 30.0));
            return self.step_arrows(slot, field);
        }
        // A narrow one has its label beside the value, or if that is long, not at all.
        let room = slot.rect.size.x - 28.0;
        self.button(slot, Text::EMPTY);
        let both = text!("{label}: {value}", label = &label, value = &value);
        if self.measure(both, size) < room * 1.25 {
            self.text(both, slot.rect.centre(), style.within(room));
        } else {
            self.text(value, slot.rect.centre(), style.within(room));
        }
        self.step_arrows(slot, slot.rect);
    }

    /// Either end of a chooser's field takes a click, and under the cursor has an arrow.
    fn step_arrows(&mut self, slot: Slot, field: Rect) {
        for (across, way, signal) in [(0.0, -1.0, Signal::Left), (1.0, 1.0, Signal::Right)] {
            if slot.cursor.is_some() {
                let base = field.at(across, 0.5) + vec2(way * (sin(self.time * 7.0) - 12.0), 0.0);
                self.arrow(base, base + vec2(way * 8.0, 0.0), INK);
            }
            let end = Rect { min: field.at(across * 0.65, 0.0), size: field.size * vec2(0.35, 1.0) };
            self.offer(end, Some(slot.index), signal);
        }
    }

    /// Arrows on a card's edges, where it has more rows than it shows.
    pub fn more_rows(&mut self, card: Rect, above: bool, below: bool) {
        if above {
            let base = card.at(0.5, 0.0) + vec2(0.0, 12.0);
            self.arrow(base, base - vec2(0.0, 8.0), PLUM);
        }
        if below {
            let base = card.at(0.5, 1.0) - vec2(0.0, 12.0);
            self.arrow(base, base + vec2(0.0, 8.0), PLUM);
        }
    }

    /// Stripes that slide away to uncover a new place.
    pub fn wipe(&mut self) {
        const STRIPES: usize = 7;
        const SECONDS: f32 = 0.6;
        if self.calm || self.age >= SECONDS {
            return;
        }
        let size = self.screen.size / vec2(1.0, STRIPES as f32);
        for stripe in 0..STRIPES {
            let gone = ease(0.0, 0.35, self.age - stripe as f32 * 0.035) * (size.x + 2.0 * size.y);
            let rect = Rect::new(gone - size.y, stripe as f32 * size.y - 1.0, size.x + 2.0 * size.y, size.y + 2.0);
            self.canvas.rounded(rect, size.y, sweet(stripe));
        }
    }

    /// A message over the top of whatever is there.
    pub fn notice(&mut self, text: Text) {
        self.spell(text);
        let letters = first_letters(self.letters, LONGEST_NOTICE);
        let style = plain(24.0).within((self.safe.size.x - 40.0).min(1100.0));
        let width = self.canvas.measure(letters, style.size).min(style.room) + 40.0;
        let height = set_paragraph(self.canvas, letters, None, style) + 22.0;
        let card = Rect { min: self.safe.at(0.5, 0.0) - vec2(width / 2.0, 0.0), size: vec2(width, height) };
        self.letters.truncate(letters.len());

        self.lines.retain(|line| !line.rect.overlaps(&card));
        self.card(card, CREAM, RED);
        set_paragraph(self.canvas, self.letters, Some(card.at(0.5, 0.0) + vec2(0.0, 11.0)), style);
    }
}

fn set_paragraph(canvas: &mut Canvas, mut letters: &str, top: Option<Vec2>, style: Type) -> f32 {
    let mut height = 0.0;
    while !letters.is_empty() {
        let (line, rest) = first_line(canvas, letters, style);
        if let Some(top) = top {
            canvas.text(line, top + vec2(0.0, height + style.size / 2.0), style);
        }
        letters = rest;
        height += style.size;
    }
    height
}

/// The first line of a paragraph, and the rest of it. Only a word too long for any line is broken.
fn first_line<'t>(canvas: &mut Canvas, letters: &'t str, style: Type) -> (&'t str, &'t str) {
    let mut width = 0.0;
    for (index, letter) in letters.char_indices() {
        width += canvas.measure(letter.encode_utf8(&mut [0; 4]), style.size);
        if index > 0 && width > style.room {
            let last_space = letters[..index].rfind(' ').filter(|&space| space > 0);
            let (line, rest) = letters.split_at(last_space.unwrap_or(index));
            return (line, rest.trim_start());
        }
    }
    (letters, "")
}

/// The first of `shown` rows to draw, moved as little as keeps the cursor among them.
pub fn scroll(top: usize, cursor: usize, shown: usize, rows: usize) -> usize {
    top.min(cursor).max((cursor + 1).saturating_sub(shown)).min(rows.saturating_sub(shown))
}
