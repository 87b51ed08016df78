//! Pictures that repeat. A cell of the atlas cannot, so each triangle is moved onto its picture's first repeat, and
//! the cell holds as many repeats as one triangle covers.

use crate::formats::rigs::{Rig, RigCorner, RigPiece, Wrap};
use std::collections::BTreeMap;

/// Layouts often stray a little over their picture's edge by mistake. That is clamped.
const SLACK: f32 = 0.02;
const MOST_REPEATS: usize = 16;
/// One triangle in this many may cover more than the cell holds, so that a stray one does not blur all the rest.
const STRAYS: usize = 200;

/// How a picture fills its cell along one axis.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub repeats: usize,
    is_mirrored: bool,
}

impl Tiling {
    /// Across and down, for the picture at this place in the rig's.
    pub fn of(rig: &Rig, picture: usize) -> [Self; 2] {
        let parts = || rig.parts.iter().filter(|part| part.picture == Some(picture));
        [0, 1].map(|axis| {
            let mut covered = Vec::new();
            for part in parts() {
                covered.extend(part.triangles.iter().map(|&triangle| Span::of(part, triangle, axis).repeats));
            }
            covered.sort_unstable();
            let repeats = covered.iter().rev().nth(covered.len() / STRAYS).copied().unwrap_or(1);
            Self { repeats, is_mirrored: parts().any(|part| part.wrap[axis] == Wrap::Mirror) }
        })
    }

    /// Which of a picture's `pixels` each of a cell's `texels` shows.
    pub fn pixels(self, pixels: usize, texels: usize) -> Vec<usize> {
        let pixel = |texel: usize| {
            let along = (2 * texel + 1) * pixels * self.repeats / (2 * texels);
            let is_backward = self.is_mirrored && along / pixels % 2 == 1;
            if is_backward { pixels - 1 - along % pixels } else { along % pixels }
        };
        (0..texels).map(pixel).collect()
    }
}

/// The repeats of its picture that a triangle covers along one axis.
struct Span {
    first: i32,
    repeats: usize,
}

impl Span {
    fn of(part: &RigPiece, triangle: [u32; 3], axis: usize) -> Self {
        let [a, b, c] = triangle.map(|corner| part.corners[corner as usize].uv[axis]);
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        // A small triangle at the far edge belongs to the repeat that holds its middle, and one on the very edge to this.
        let start = (low + SLACK).min(low.midpoint(high));
        let first = match part.wrap[axis] {
            _ if low >= -SLACK && high <= 1.0 + SLACK && (0.0..=1.0).contains(&start) => 0.0,
            Wrap::Clamp => return Self { first: 0, repeats: 1 },
            Wrap::Repeat => start.floor(),
            Wrap::Mirror => (start / 2.0).floor() * 2.0,
        };
        let end = (high - SLACK).max(low.midpoint(high));
        Self { first: first as i32, repeats: ((end - first).ceil() as usize).clamp(1, MOST_REPEATS) }
    }
}

/// A part's corners and triangles, each on the first repeat. A corner that they share across repeats is copied.
pub(super) fn on_first_repeat(part: &RigPiece) -> (Vec<RigCorner>, Vec<[u32; 3]>) {
    let mut corners = part.corners.clone();
    let mut triangles = part.triangles.clone();
    if part.picture.is_none() {
        return (corners, triangles);
    }
    let mut shifts = vec![None; corners.len()];
    let mut copies = BTreeMap::new();
    for triangle in &mut triangles {
        let shift = [0, 1].map(|axis| Span::of(part, *triangle, axis).first);
        for index in triangle {
            let own = *index as usize;
            let mut moved = part.corners[own];
            moved.uv = [0, 1].map(|axis| match part.wrap[axis] {
                Wrap::Clamp => moved.uv[axis].clamp(0.0, 1.0),
                _ => moved.uv[axis] - shift[axis] as f32,
            });
            // The first triangle to use a corner decides its shift.
            if *shifts[own].get_or_insert(shift) == shift {
                corners[own] = moved;
            } else {
                *index = *copies.entry((own, shift)).or_insert_with(|| {
                    corners.push(moved);
                    corners.len() as u32 - 1
                });
            }
        }
    }
    (corners, triangles)
}
