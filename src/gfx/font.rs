//! Glyphs as distance fields in one texture, so that one copy serves every size, with or without an outline.

use crate::phys::math::{Vec2, vec2};
use ab_glyph::{Font as _, FontRef, GlyphId, ScaleFont};
use std::collections::BTreeMap;
use std::iter::Chain;
use std::ops::{Range, RangeInclusive};
use std::str::Chars;

pub const ATLAS_SIZE: usize = 1024;
/// Texels to a line of text.
pub const LINE: f32 = 56.0;
/// How many texels the field reaches to each side of an edge.
pub const SPREAD: f32 = 6.0;
/// The atlas begins with a disc, from which every rounded shape is cut.
pub const DISC_RADIUS: f32 = 24.0;
const OVERSAMPLING: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct AtlasGlyph {
    /// Where it is in the atlas. This and the rest are in texels.
    pub corner: Vec2,
    pub size: Vec2,
    /// From the pen, which is at mid-height of the capitals, to its corner.
    pub offset: Vec2,
    pub advance: f32,
}

pub struct Font {
    face: FontRef<'static>,
    ascii: [Option<AtlasGlyph>; 128],
    others: BTreeMap<char, AtlasGlyph>,
    unmade: Chain<RangeInclusive<char>, Chars<'static>>,
    pub texels: Vec<u8>,
    /// The rows that the renderer has yet to upload.
    pub fresh_rows: Range<usize>,
    /// Where the next glyph goes. Glyphs stand side by side on shelves.
    next_left: usize,
    shelf_top: usize,
    shelf_bottom: usize,
}

impl Font {
    pub fn new() -> Self {
        let face = FontRef::try_from_slice(include_bytes!("../../data/fonts/Nunito-ExtraBold.ttf"));
        let mut font = Self {
            face: face.expect("the built-in font is sound"),
            ascii: [None; 128],
            others: BTreeMap::new(),
            unmade: (' '..='~').chain("·×…•".chars()),
            texels: vec![0; ATLAS_SIZE * ATLAS_SIZE],
            fresh_rows: 0..0,
            next_left: 0,
            shelf_top: 0,
            shelf_bottom: 0,
        };
        let middle = DISC_RADIUS + SPREAD;
        let side = 2 * middle as usize;
        font.store(side, side, |x, y| DISC_RADIUS - (vec2(x as f32, y as f32) + 0.5 - middle).length());
        font
    }

    /// Glyphs are made when first asked for. One that the font or the atlas has no room for shows as `?`.
    pub fn glyph(&mut self, letter: char) -> AtlasGlyph {
        let known = match self.ascii.get(letter as usize) {
            Some(&slot) => slot,
            None => self.others.get(&letter).copied(),
        };
        known.unwrap_or_else(|| self.learn(letter))
    }

    #[cold]
    fn learn(&mut self, letter: char) -> AtlasGlyph {
        let glyph = match self.make(letter) {
            Some(glyph) => glyph,
            None if letter == '?' => AtlasGlyph::default(),
            None => self.glyph('?'),
        };
        if let Some(slot) = self.ascii.get_mut(letter as usize) {
            *slot = Some(glyph);
        } else {
            self.others.insert(letter, glyph);
        }
        glyph
    }

    /// Makes one more of the usual glyphs, so that none is missing by the time that a round starts.
    pub fn prepare_one(&mut self) {
        if let Some(letter) = self.unmade.next() {
            self.glyph(letter);
        }
    }

    fn make(&mut self, letter: char) -> Option<AtlasGlyph> {
        const MISSING: GlyphId = GlyphId(0);
        let id = self.face.glyph_id(letter);
        if id == MISSING {
            return None;
        }
        let advance = self.face.as_scaled(LINE).h_advance(id);
        let Some(outline) = self.face.outline_glyph(id.with_scale(LINE * OVERSAMPLING as f32)) else {
            return Some(AtlasGlyph { advance, ..AtlasGlyph::default() });
        };
        let bounds = outline.px_bounds();
        let margin = SPREAD as usize * OVERSAMPLING;
        let [width, height] =
            [bounds.width(), bounds.height()].map(|side| (side as usize + 2 * margin).div_ceil(OVERSAMPLING));
        let stride = width * OVERSAMPLING;
        let mut cover = vec![0.0; stride * height * OVERSAMPLING];
        outline.draw(|x, y, share| cover[(y as usize + margin) * stride + x as usize + margin] = share.min(1.0));

        let nearest = squared_distances(&cover, width, height);
        let corner = self.store(width, height, |x, y| {
            let inside =
                cover[(y * OVERSAMPLING + OVERSAMPLING / 2) * stride + x * OVERSAMPLING + OVERSAMPLING / 2] > 0.5;
            nearest[y * width + x].sqrt() * if inside { 1.0 } else { -1.0 }
        })?;
        let half_capital = LINE * 0.26;
        let offset = vec2(bounds.min.x, bounds.min.y) / OVERSAMPLING as f32 - SPREAD + vec2(0.0, half_capital);
        Some(AtlasGlyph { corner, size: vec2(width as f32, height as f32), offset, advance })
    }

    /// Finds room for a field of distances, positive inside, and returns its corner.
    fn store(&mut self, width: usize, height: usize, distance: impl Fn(usize, usize) -> f32) -> Option<Vec2> {
        let fits_on_shelf = self.next_left + width <= ATLAS_SIZE;
        let left = if fits_on_shelf { self.next_left } else { 0 };
        let top = if fits_on_shelf { self.shelf_top } else { self.shelf_bottom };
        if top + height > ATLAS_SIZE {
            return None;
        }
        for y in 0..height {
            for x in 0..width {
                self.texels[(top + y) * ATLAS_SIZE + left + x] = (127.5 + distance(x, y) / SPREAD * 127.5) as u8;
            }
        }
        self.next_left = left + width + 1;
        self.shelf_top = top;
        self.shelf_bottom = self.shelf_bottom.max(top + height + 1);
        let first_fresh = if self.fresh_rows.is_empty() { top } else { self.fresh_rows.start };
        self.fresh_rows = first_fresh..self.shelf_bottom.min(ATLAS_SIZE);
        Some(vec2(left as f32, top as f32))
    }
}

/// From each texel to the nearest place where the oversampled coverage crosses one half.
fn squared_distances(cover: &[f32], width: usize, height: usize) -> Vec<f32> {
    let stride = width * OVERSAMPLING;
    let mut nearest = vec![SPREAD * SPREAD; width * height];
    for index in 0..cover.len() - stride {
        for (next, along) in [(index + 1, Vec2::X), (index + stride, Vec2::Y)] {
            if (cover[index] > 0.5) == (cover[next] > 0.5) {
                continue;
            }
            let sample = vec2((index % stride) as f32, (index / stride) as f32) + 0.5;
            let edge = (sample + along * (0.5 - cover[index]) / (cover[next] - cover[index])) / OVERSAMPLING as f32;
            let near =
                |centre: f32, limit: usize| (centre - SPREAD) as usize..((centre + SPREAD) as usize + 1).min(limit);
            for y in near(edge.y, height) {
                for x in near(edge.x, width) {
                    let slot = &mut nearest[y * width + x];
                    *slot = slot.min((vec2(x as f32, y as f32) + 0.5).distance_squared(edge));
                }
            }
        }
    }
    nearest
}
