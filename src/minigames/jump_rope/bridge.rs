//! The bridge: a row of planks that sink at times fixed by the seed, from the ends in, until one is left.

use crate::minigames::prelude::*;
use std::ops::{Range, RangeInclusive};

/// Metres, and planks, for twelve beans.
const USUAL_LENGTH: f32 = 14.0;
const USUAL_PLANKS: f32 = 7.0;
const USUAL_BEANS: f32 = 12.0;
const SHORTEST: f32 = 6.6;
pub const WIDTH: f32 = 3.2;
pub(super) const THICKNESS: f32 = 1.0;
/// Beans start this far in from the ends and the sides.
const START_INSET: Vec2 = vec2(0.5, 0.6);

/// Planks sink only on a beat, and only for one reason, so that there is always one to step to.
const FIRST_BEAT: Tick = ticks(10.0);
const BEAT: Tick = ticks(6.0);
/// The two end planks go for good on this beat, and the next two this many beats later.
const FIRST_LOSS: i32 = 3;
const BEATS_BETWEEN_LOSSES: i32 = 2;
/// A plank shakes for this long before it sinks.
pub const WARNING_TIME: Tick = ticks(2.5);
/// Seconds to go down or to come up, and metres.
const SINKING_TIME: f32 = 1.0;
const SUNK_DEPTH: f32 = 6.5;

/// Of every so many planks one dips at a time, and it is back after this long.
const DIP_GROUPS: i32 = 3;
const DIP_TIME: Tick = ticks(3.5);
/// Dipping planks need neighbours, so the middle three are kept until this beat.
const LAST_DIP_BEAT: i32 = 9;

/// Metres a second.
const BELT_SPEED: f32 = 0.9;
/// The belt lies under a cover this thick until GO, so that it carries nobody from their start.
const COVER: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Plain,
    /// The deck runs toward one end, so beans must walk between jumps.
    Treadmill,
    /// Planks dip into the lava by turns, so beans must change places between jumps.
    Dippers,
}

const LAYOUTS: [Layout; 3] = [Layout::Plain, Layout::Treadmill, Layout::Dippers];

pub struct Plank {
    part: PartId,
    /// Of its middle.
    pub x: f32,
    /// From when it starts down until it is back, in order. The last may never end.
    pub absences: Vec<Range<Tick>>,
}

impl Plank {
    /// Whether it stays level from now until so much later.
    pub fn holds(&self, now: Tick, span: Tick) -> bool {
        self.absences.iter().all(|absence| absence.end <= now || absence.start > now + span)
    }

    pub fn is_shaking(&self, now: Tick) -> bool {
        self.holds(now, 0) && !self.holds(now, WARNING_TIME)
    }

    /// Metres below the deck.
    pub(super) fn depth(&self, time: f32) -> f32 {
        let depth_in = |absence: &Range<Tick>| {
            let from_either_end = (time - seconds(absence.start)).min(seconds(absence.end) - time);
            let share = ramp(0.0, SINKING_TIME, from_either_end);
            SUNK_DEPTH * share * share
        };
        self.absences.iter().map(depth_in).fold(0.0, f32::max)
    }
}

pub struct Bridge {
    pub layout: Layout,
    /// From -x to +x. The middle one is never lost.
    pub planks: Vec<Plank>,
    pub plank_length: f32,
    /// Metres a second along x.
    pub belt_speed: f32,
    belt_cover: Option<PartId>,
}

impl Bridge {
    pub(super) fn build(level: &mut Level, rng: &mut Rng) -> Self {
        let layout = LAYOUTS[level.layout(LAYOUTS.len())];
        let length = (USUAL_LENGTH * (level.beans() as f32 / USUAL_BEANS).sqrt()).max(SHORTEST);
        let pairs = ((USUAL_PLANKS * length / USUAL_LENGTH - 1.0) / 2.0).round() as i32;
        let plank_length = length / (2 * pairs + 1) as f32;

        let mut belt_speed = 0.0;
        let mut belt_cover = None;
        let mut surface = Surface::Plain;
        if layout == Layout::Treadmill {
            belt_speed = BELT_SPEED * rng.sign();
            surface = Surface::Conveyor(Vec2::X * belt_speed);
            belt_cover = Some(level.add(Part::slab(Vec3::Y * COVER, vec2(length, WIDTH)).role(Role::Removable)));
        }

        let first_group = if layout == Layout::Dippers { rng.below(DIP_GROUPS as usize) as i32 } else { 0 };
        let schedule = Schedule { layout, pairs, first_group };
        let mut planks = Vec::new();
        for place in -pairs..=pairs {
            let x = place as f32 * plank_length;
            let slab = Part::slab(Vec3::X * x, vec2(plank_length, WIDTH));
            let part = level.add(slab.role(Role::Moving).surfaced(surface).opaque());
            planks.push(Plank { part, x, absences: schedule.absences(place) });
        }
        level.start_in_rows(Vec3::ZERO, vec2(length, WIDTH) / 2.0 - START_INSET);
        Self { layout, planks, plank_length, belt_speed, belt_cover }
    }

    /// With every plank in place.
    pub fn half_length(&self) -> f32 {
        self.plank_length * self.planks.len() as f32 / 2.0
    }

    pub(super) fn place_parts(&self, time: f32, parts: &mut Parts) {
        for plank in &self.planks {
            let depth = plank.depth(time);
            parts.pose[plank.part].translation.y = -THICKNESS / 2.0 - depth;
        }
        if let Some(cover) = self.belt_cover {
            parts.present[cover] = time < 0.0;
        }
    }

    /// The unbroken stretch of x, nearest to a place, that stays level from now until so much later.
    pub fn footing_near(&self, x: f32, now: Tick, span: Tick) -> RangeInclusive<f32> {
        let holds = |plank: &Plank| plank.holds(now, span);
        let half = self.plank_length / 2.0;
        let runs = self.planks.chunk_by(|a, b| holds(a) == holds(b)).filter(|run| holds(&run[0]));
        let stretches = runs.map(|run| run[0].x - half..=run[run.len() - 1].x + half);
        let nearest = cheapest(stretches, |stretch| (x.clamp(*stretch.start(), *stretch.end()) - x).abs());
        nearest.unwrap_or(-half..=half)
    }
}

/// When planks sink. A plank's place counts from the middle one, and is negative toward -x.
struct Schedule {
    layout: Layout,
    /// Planks on each side of the middle one.
    pairs: i32,
    first_group: i32,
}

impl Schedule {
    fn absences(&self, place: i32) -> Vec<Range<Tick>> {
        let tick_of = |beat: i32| FIRST_BEAT + beat * BEAT;
        let lost_on = (place != 0).then(|| self.loss_beat(place.abs()));
        let mut absences = Vec::new();
        if self.layout == Layout::Dippers {
            let dip_beats = (0..LAST_DIP_BEAT).filter(|&beat| !self.is_loss_beat(beat));
            for (turn, beat) in (self.first_group..).zip(dip_beats) {
                let is_its_turn = (place - turn) % DIP_GROUPS == 0;
                if is_its_turn && lost_on.is_none_or(|lost_on| beat < lost_on) {
                    absences.push(tick_of(beat)..tick_of(beat) + DIP_TIME);
                }
            }
        }
        absences.extend(lost_on.map(|beat| tick_of(beat)..Tick::MAX));
        absences
    }

    /// `pair` counts out from the middle, from 1.
    fn loss_beat(&self, pair: i32) -> i32 {
        let beat = FIRST_LOSS + (self.pairs - pair) * BEATS_BETWEEN_LOSSES;
        if self.layout == Layout::Dippers && pair == 1 { beat.max(LAST_DIP_BEAT) } else { beat }
    }

    fn is_loss_beat(&self, beat: i32) -> bool {
        (1..=self.pairs).any(|pair| self.loss_beat(pair) == beat)
    }
}
