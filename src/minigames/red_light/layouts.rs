//! What lies between the start and the line: bands across the yard, each of five lanes.

use crate::minigames::prelude::*;
use Lane::*;

pub(super) const HALF_WIDTH: f32 = 12.0;
pub const LANES: usize = 5;
pub(super) const LANE_WIDTH: f32 = 2.0 * HALF_WIDTH / LANES as f32;
pub(super) const BALE_HEIGHT: f32 = 0.7;
pub(super) const BALE_DEPTH: f32 = 1.0;
/// Syrup and belts lie this far above the sand.
pub(super) const MAT_HEIGHT: f32 = 0.05;
/// Metres a second. A belt goes on carrying a bean through a red, and the doll does not mind.
pub(super) const BELT_SPEED: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Clear,
    /// To be jumped or gone round.
    Bales,
    Syrup,
    /// Belts, toward the line and away from it.
    Onward,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// The z of its near edge.
    pub from: f32,
    pub depth: f32,
    pub lanes: [Lane; LANES],
}

const fn band(from: f32, depth: f32, lanes: [Lane; LANES]) -> Band {
    Band { from, depth, lanes }
}

/// Jump, or weave through the gaps.
const HAYFIELD: &[Band] = &[
    band(13.0, BALE_DEPTH, [Bales, Clear, Bales, Clear, Bales]),
    band(25.0, BALE_DEPTH, [Clear, Bales, Bales, Bales, Clear]),
    band(37.0, BALE_DEPTH, [Bales, Bales, Clear, Bales, Bales]),
    band(51.0, BALE_DEPTH, [Bales; LANES]),
];
/// The clean way winds, and the straight way sticks.
const SPILLAGE: &[Band] = &[
    band(11.0, 6.0, [Syrup, Clear, Syrup, Clear, Syrup]),
    band(25.0, BALE_DEPTH, [Bales; LANES]),
    band(34.0, 6.0, [Clear, Syrup, Syrup, Syrup, Clear]),
    band(49.0, 6.0, [Syrup, Syrup, Clear, Syrup, Syrup]),
];
/// The place to be caught by a red is on a belt that goes the right way.
const BELTS: &[Band] = &[
    band(12.0, 9.0, [Onward, Clear, Back, Clear, Onward]),
    band(29.0, BALE_DEPTH, [Bales; LANES]),
    band(37.0, 9.0, [Back, Back, Onward, Back, Back]),
    band(54.0, BALE_DEPTH, [Bales, Clear, Bales, Clear, Bales]),
];
const LAYOUTS: [&[Band]; 3] = [HAYFIELD, SPILLAGE, BELTS];

impl Band {
    pub fn end(&self) -> f32 {
        self.from + self.depth
    }

    /// Each lane, and its middle.
    pub fn patches(&self) -> impl Iterator<Item = (Lane, Vec2)> {
        let z = self.from.midpoint(self.end());
        (0..LANES).map(move |lane| (self.lanes[lane], vec2(lane_x(lane), z)))
    }

    pub(super) fn lane_at(&self, x: f32) -> Lane {
        let lane = ((x + HALF_WIDTH) / LANE_WIDTH) as usize;
        self.lanes[lane.min(LANES - 1)]
    }
}

pub(super) fn lane_x(lane: usize) -> f32 {
    (lane as f32 + 0.5) * LANE_WIDTH - HALF_WIDTH
}

/// Without the extras, the yard is bare.
pub(super) fn lay_out(level: &mut Level) -> &'static [Band] {
    let bands = if level.setup.extras { LAYOUTS[level.layout(LAYOUTS.len())] } else { &[] };
    for band in bands {
        for (lane, middle) in band.patches() {
            let (height, surface) = match lane {
                Clear => continue,
                Bales => (BALE_HEIGHT, Surface::Plain),
                Syrup => (MAT_HEIGHT, Surface::Sticky),
                Onward => (MAT_HEIGHT, Surface::Conveyor(Vec2::Y * BELT_SPEED)),
                Back => (MAT_HEIGHT, Surface::Conveyor(Vec2::NEG_Y * BELT_SPEED)),
            };
            level.add(Part::slab(lift(middle, height), vec2(LANE_WIDTH, band.depth)).surfaced(surface));
        }
    }
    bands
}
