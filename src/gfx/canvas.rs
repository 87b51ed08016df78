//! The flat layer over the scene: text and rounded shapes, as one list of quads for one draw call.

use super::camera::Rect;
use super::color::Color;
use super::font::{ATLAS_SIZE, DISC_RADIUS, Font, LINE, SPREAD};
use super::photo::Photo;
use crate::phys::math::{Vec2, vec2};
use std::rc::Rc;

/// As many as sixteen-bit indices reach.
pub(super) const MAX_QUADS: usize = 16_384;
/// The least share of their width that letters are squeezed to.
const TIGHTEST: f32 = 0.7;
/// How far letters reach above and below the anchor, as shares of the line.
const ASCENT: f32 = 0.28;
const DESCENT: f32 = 0.38;
/// In texels: how far an outline reaches beyond its letters, and how far below them it is set.
const OUTLINE_WIDTH: f32 = SPREAD * 0.68;
const OUTLINE_DROP: f32 = 1.5;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Corner {
    pub position: [f32; 2],
    pub texel: [f32; 2],
    /// The field's value at the shape's edge, and pixels to a unit of the field.
    pub edge: [f32; 2],
    pub color: Color,
}

#[derive(Clone, Copy)]
pub struct Type {
    /// The height of a line.
    pub size: f32,
    pub color: Color,
    pub outline: Option<Color>,
    /// 0 starts the text at its anchor, 0.5 centres it and 1 ends it there.
    pub align: f32,
    /// Wider text is squeezed, and then set smaller, to fit.
    pub room: f32,
}

impl Type {
    pub const fn new(size: f32, color: Color) -> Self {
        Self { size, color, outline: None, align: 0.5, room: f32::MAX }
    }

    pub const fn outlined(self, color: Color) -> Self {
        Self { outline: Some(color), ..self }
    }

    pub const fn left(self) -> Self {
        Self { align: 0.0, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    pub const fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }
}

/// Something that has been written this frame.
#[derive(Clone, Copy, Debug)]
pub struct TextLine {
    pub rect: Rect,
    /// In pixels, as it was really set. None for a space that is only being kept clear.
    pub size: Option<f32>,
}

/// A photo among the quads. It costs two more draw calls.
pub struct PlacedPhoto {
    pub photo: Rc<Photo>,
    pub rect: Rect,
    /// The part of it that is shown, in shares of its sides.
    pub(super) crop: Rect,
    pub(super) quads_below: usize,
}

pub struct Canvas {
    /// The screen, in the units that shapes are given in.
    pub screen: Rect,
    /// Pixels to a unit.
    pub scale: f32,
    pub lines: Vec<TextLine>,
    pub photos: Vec<PlacedPhoto>,
    pub(super) font: Font,
    pub(super) quads: Vec<[Corner; 4]>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            screen: Rect::default(),
            scale: 1.0,
            lines: Vec::with_capacity(256),
            photos: Vec::new(),
            font: Font::new(),
            quads: Vec::with_capacity(4096),
        }
    }
}

impl Canvas {
    pub fn begin_frame(&mut self, pixels: Vec2, scale: f32) {
        self.scale = scale;
        self.lines.clear();
        self.font.prepare_one();
        self.screen = Rect { min: Vec2::ZERO, size: pixels / self.scale };
        self.quads.clear();
        self.photos.clear();
    }

    pub fn draw_calls(&self) -> usize {
        1 + 2 * self.photos.len()
    }

    pub fn triangles(&self) -> usize {
        2 * self.quads.len()
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        let radius = radius.min(rect.size.min_element() / 2.0).max(0.01);
        let zoom = radius / DISC_RADIUS;
        // A pixel to spare, for the soft edge.
        let fringe = (1.0 / self.scale).min(SPREAD * zoom);
        let stops = [rect.min - fringe, rect.min + radius, rect.max() - radius, rect.max() + fringe];
        let middle = DISC_RADIUS + SPREAD;
        let reach = DISC_RADIUS + fringe / zoom;
        let texels = [middle - reach, middle, middle, middle + reach];
        // However small the corners, the inside must come out solid.
        let edge = [0.5, self.edge(zoom, 0.0)[1].max(1.0)];
        // Nine patches: the disc's quarters at the corners, and its middle stretched between them.
        for y in 0..3 {
            for x in 0..3 {
                let min = vec2(stops[x].x, stops[y].y);
                let max = vec2(stops[x + 1].x, stops[y + 1].y);
                if (max - min).min_element() > 0.0 {
                    self.quad(
                        [min, max],
                        [vec2(texels[x], texels[y]), vec2(texels[x + 1], texels[y + 1])],
                        edge,
                        color,
                    );
                }
            }
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let zoom = radius / DISC_RADIUS;
        let side = DISC_RADIUS + SPREAD;
        let corners = [centre - side * zoom, centre + side * zoom];
        self.quad(corners, [Vec2::ZERO, Vec2::splat(2.0 * side)], self.edge(zoom, 0.0), color);
    }

    /// A rectangle with hard corners.
    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.quad([rect.min, rect.max()], [Vec2::splat(DISC_RADIUS + SPREAD); 2], [0.5, 1.0], color);
    }

    /// Fills a rectangle with as much of a photo's middle as has that shape.
    pub fn photo(&mut self, photo: &Rc<Photo>, rect: Rect) {
        let stretch = rect.size / Photo::VIEWPORT.size;
        let crop = Rect::centred(Vec2::splat(0.5), stretch / stretch.max_element());
        self.photos.push(PlacedPhoto { photo: photo.clone(), rect, crop, quads_below: self.quads.len() });
    }

    pub fn stroke(&mut self, from: Vec2, to: Vec2, color: Color) {
        let side = (to - from).normalize_or_zero().perp();
        self.solid([from - side, from + side, to + side, to - side], color);
    }

    /// A triangle from the middle of its base to its tip.
    pub fn arrow(&mut self, base: Vec2, tip: Vec2, color: Color) {
        let side = (tip - base).perp() * 0.8;
        self.solid([base - side, base + side, tip, tip], color);
    }

    fn solid(&mut self, corners: [Vec2; 4], color: Color) {
        let texel = [(DISC_RADIUS + SPREAD) / ATLAS_SIZE as f32; 2];
        self.quads.push(corners.map(|at| Corner { position: at.into(), texel, edge: [0.5, 1.0], color }));
    }

    pub fn measure(&mut self, letters: &str, size: f32) -> f32 {
        letters.chars().map(|letter| self.font.glyph(letter).advance).sum::<f32>() * size / LINE
    }

    /// Sets one line with its middle at the anchor's height, and returns its width.
    pub fn text(&mut self, letters: &str, anchor: Vec2, style: Type) -> f32 {
        let natural = self.measure(letters, style.size);
        let width = natural.min(style.room);
        if width <= 0.0 {
            return 0.0;
        }
        let size = style.size * (width / natural / TIGHTEST).min(1.0);
        let zoom = vec2(style.size * width / natural, size) / LINE;
        let start = anchor - vec2(width * style.align, 0.0);
        if let Some(outline) = style.outline {
            self.set_letters(letters, start + vec2(0.0, zoom.y * OUTLINE_DROP), zoom, OUTLINE_WIDTH, outline);
        }
        self.set_letters(letters, start, zoom, 0.0, style.color);
        let rect = Rect::new(start.x, start.y - size * ASCENT, width, size * (ASCENT + DESCENT));
        self.lines.push(TextLine { rect, size: Some(size * self.scale) });
        width
    }

    fn set_letters(&mut self, letters: &str, mut pen: Vec2, zoom: Vec2, swell: f32, color: Color) {
        let edge = self.edge(zoom.y, swell);
        for letter in letters.chars() {
            let glyph = self.font.glyph(letter);
            if glyph.size.x > 0.0 {
                let min = pen + glyph.offset * zoom;
                self.quad([min, min + glyph.size * zoom], [glyph.corner, glyph.corner + glyph.size], edge, color);
            }
            pen.x += glyph.advance * zoom.x;
        }
    }

    /// For a shape at `zoom` units a texel, grown by `swell` texels. The far side of the field must stay clear.
    fn edge(&self, zoom: f32, swell: f32) -> [f32; 2] {
        let level = 0.5 - swell / SPREAD / 2.0;
        [level, (zoom * self.scale * SPREAD * 2.0).max(0.5 / level)]
    }

    fn quad(&mut self, corners: [Vec2; 2], texels: [Vec2; 2], edge: [f32; 2], color: Color) {
        let texels = texels.map(|texel| texel / ATLAS_SIZE as f32);
        let corner = |(x, y): (usize, usize)| Corner {
            position: [corners[x].x, corners[y].y],
            texel: [texels[x].x, texels[y].y],
            edge,
            color,
        };
        self.quads.push([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
    }
}
