//! All of a character's pictures in one texture, so that it takes one draw call.

use super::tiling::Tiling;
use crate::formats::rigs::Rig;
use crate::formats::rigs::picture::Picture;
use crate::gfx::Texture;
use crate::phys::math::{Vec2, vec2};

/// A body is never much more than half this tall on screen.
const SIDE: usize = 1024;
/// A texel that is less opaque than this counts as clear.
const FAINT: u8 = 25;

/// A square cell for each picture, and then a white one if any part has none.
pub struct Atlas {
    pub(super) texture: Texture,
    /// For each texel. The texture itself is opaque throughout.
    is_clear: Vec<bool>,
    /// Cells in a row.
    across: usize,
    /// For each picture.
    tilings: Vec<[Tiling; 2]>,
    pasted: usize,
}

/// One picture's square of the atlas, in texels.
struct AtlasCell {
    left: usize,
    top: usize,
    size: usize,
}

impl Atlas {
    pub fn blank(rig: &Rig) -> Self {
        let pictures = rig.pictures.len();
        let cells = pictures + usize::from(rig.parts.iter().any(|part| part.picture.is_none()));
        let side = if pictures == 0 { 1 } else { SIDE };
        let texture = Texture { side, texels: vec![[255; 4]; side * side] };
        let tilings = (0..pictures).map(|picture| Tiling::of(rig, picture)).collect();
        Self {
            texture,
            is_clear: vec![false; side * side],
            across: cells.saturating_sub(1).isqrt() + 1,
            tilings,
            pasted: 0,
        }
    }

    /// Which of the rig's pictures is to be pasted next.
    pub fn awaited(&self) -> Option<usize> {
        if self.pasted < self.tilings.len() { Some(self.pasted) } else { None }
    }

    pub fn paste(&mut self, picture: &Picture) {
        let AtlasCell { left, top, size } = self.cell(self.pasted);
        let [columns, rows] = [0, 1].map(|axis| self.tilings[self.pasted][axis].pixels(picture.size[axis], size));
        for (line, &y) in (top..).zip(&rows) {
            for (place, &x) in (line * SIDE + left..).zip(&columns) {
                self.texture.texels[place][..3].copy_from_slice(&picture.rgb(x, y));
                self.is_clear[place] = picture.opacity(x, y) < FAINT;
            }
        }
        self.pasted += 1;
    }

    fn cell(&self, cell: usize) -> AtlasCell {
        let size = self.texture.side / self.across;
        AtlasCell { left: cell % self.across * size, top: cell / self.across * size, size }
    }

    /// Where a point of a picture is on the texture. It keeps half a texel clear of the next cell.
    pub(super) fn locate(&self, picture: Option<usize>, uv: Vec2) -> [u16; 2] {
        let AtlasCell { left, top, size } = self.cell(picture.unwrap_or(self.tilings.len()));
        let within = match picture {
            Some(picture) => {
                let repeats = Vec2::from(self.tilings[picture].map(|tiling| tiling.repeats as f32));
                (uv / repeats).clamp(Vec2::ZERO, Vec2::ONE)
            }
            None => Vec2::splat(0.5),
        };
        let texel = vec2(left as f32, top as f32) + 0.5 + within * (size - 1) as f32;
        (texel / self.texture.side as f32 * 65535.0).to_array().map(|share| share as u16)
    }

    fn place_of(&self, texel: [u16; 2]) -> usize {
        let [x, y] = texel.map(|share| (usize::from(share) * self.texture.side) >> 16);
        y * self.texture.side + x
    }

    pub(super) fn color_at(&self, texel: [u16; 2]) -> [u8; 4] {
        self.texture.texels[self.place_of(texel)]
    }

    /// Whether most of a triangle of a picture is transparent, going by its middle and a point toward each corner.
    pub(super) fn is_mostly_clear(&self, picture: Option<usize>, [a, b, c]: [Vec2; 3]) -> bool {
        let middle = (a + b + c) / 3.0;
        let samples = [middle, middle.midpoint(a), middle.midpoint(b), middle.midpoint(c)];
        let clear = samples.iter().filter(|&&uv| self.is_clear[self.place_of(self.locate(picture, uv))]);
        clear.count() > samples.len() / 2
    }
}
