//! Where the panes are, which of them hold, and which have been tried.

use crate::game::rules::base::BeanSet;
use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Lifts;

pub const ROWS: usize = 8;
pub const COLUMNS: usize = 3;
const MIDDLE_COLUMN: usize = 1;
/// Panes are numbered row by row, from the near side.
pub(super) const PANES: usize = ROWS * COLUMNS;
pub const HALF_PANE: f32 = 1.0;
/// From a pane's middle. The tenth extra allows for rounding on the wire.
pub(super) const FURTHEST_FOOTFALL: f32 = 1.1 * HALF_PANE;
pub(super) const HALF_THICKNESS: f32 = 0.07;
const COLUMN_PITCH: f32 = 2.5;
const ROW_PITCH: f32 = 3.4;
/// To each side of an all-false row: too far for any jump, and within reach of a jump and a dive.
const FALSE_PITCH: f32 = 5.1;
/// Of each row that may be one. With the rule against two running, that makes about a quarter of all rows.
const FALSE_CHANCE: f32 = 0.45;
/// To the circus ring below.
pub(super) const DROP: f32 = 22.0;
/// A bean finishes this far onto the far platform.
pub(super) const FINISH_DEPTH: f32 = 0.6;
/// A bean that says it is on a pane was last seen within this far of it, and one that says it has fallen, this low.
pub(super) const REACH_SLACK: f32 = 6.0;
pub(super) const FALLEN_BELOW: f32 = -2.0;
/// Metres from the start, on any axis, that a claim may name.
const FURTHEST_CLAIM: f32 = 80.0;
/// A row that must be guessed costs one fall on average, so a field is left one for each so many lives. The rest go on
/// missed leaps, and on getting across.
const LIVES_FOR_A_GUESS: usize = 3;
/// A field of this many is shown nothing.
const FULL_FIELD: usize = 12;

/// A dive this soon after a pane breaks rises this fast.
pub const SAVE_WINDOW: Tick = ticks(0.3);
pub const SAVE_LIFT: f32 = 5.5;

pub struct GlassBridge {
    /// The z of each row's middle.
    pub rows: [f32; ROWS],
    /// The column that holds in each row.
    pub safe: [Option<usize>; ROWS],
    /// Rows whose true pane is shown from the start.
    pub given: [bool; ROWS],
    /// The near edge of the far platform; the near platform ends at 0.
    pub(super) far_side: f32,
    pub(super) first_pane: PartId,
    pub(super) start: PartId,
    /// Half the start's size.
    pub(super) start_half: Vec3,
    pub(super) start_crumbles_at: Tick,
    /// How often a faller is brought back. Those with a helping hand always are.
    pub(super) returns: u8,
    pub(super) helped: BeanSet,
    pub(super) starts: [Vec2; MAX_BEANS],
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub(super) tried: Touches<PANES>,
    /// Where each pane was first stood on, from its middle.
    pub(super) footfalls: [Vec2; PANES],
    pub(super) crossings: [Crossing; MAX_BEANS],
    pub(super) lifts: Lifts,
}

/// In order along the bridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    #[default]
    Start,
    Row(usize),
    FarSide,
}

impl Footing {
    pub(super) fn of_pane(pane: usize) -> Self {
        Self::Row(pane / COLUMNS)
    }
}

/// How one bean's crossing has gone.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Crossing {
    /// The furthest that it has stood.
    pub reached: Footing,
    pub falls: u8,
    pub falls_since_reaching: u8,
}

impl Crossing {
    pub fn reach(&mut self, footing: Footing) {
        if footing > self.reached {
            self.reached = footing;
            self.falls_since_reaching = 0;
        }
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    /// The first onto a pane.
    Step { pane: usize, footfall: Vec2 },
    /// A bean stands further on than it has before.
    Reach { pane: usize },
    /// A faller asks to be brought back.
    Fall { from: Vec3 },
}
wire!(enum Event {
    Step { pane < PANES, footfall within FURTHEST_FOOTFALL },
    Reach { pane < PANES },
    Fall { from within FURTHEST_CLAIM },
});

/// Picks the column that holds in each row. The first and last rows always have one.
pub(super) fn deal_safe_columns(rng: &mut Rng) -> [Option<usize>; ROWS] {
    let mut safe = [None; ROWS];
    let mut column = rng.below(COLUMNS);
    safe[0] = Some(column);
    for row in 1..ROWS {
        let after_false_row = safe[row - 1].is_none();
        let may_be_false = !after_false_row && row < ROWS - 1;
        if may_be_false && rng.chance(FALSE_CHANCE) {
            continue;
        }
        column = if after_false_row && column != MIDDLE_COLUMN {
            // The long leap over an all-false row never has to cross two columns as well.
            rng.pick(&[column, MIDDLE_COLUMN])
        } else {
            rng.below(COLUMNS)
        };
        safe[row] = Some(column);
    }
    safe
}

/// Shows a small field so many of the true panes that it has the lives to find the rest.
pub(super) fn give_rows_away(
    safe: &[Option<usize>; ROWS],
    beans: usize,
    lives_each: usize,
    rng: &mut Rng,
) -> [bool; ROWS] {
    let mut true_rows: Vec<_> = (0..ROWS).filter(|&row| safe[row].is_some()).collect();
    rng.shuffle(&mut true_rows);
    let guesses = if beans >= FULL_FIELD { ROWS } else { (beans * lives_each / LIVES_FOR_A_GUESS).max(1) };
    let mut given = [false; ROWS];
    for row in true_rows.into_iter().skip(guesses) {
        given[row] = true;
    }
    given
}

/// The z of each row's middle, and of the far platform's edge.
pub(super) fn space_rows(safe: &[Option<usize>; ROWS]) -> ([f32; ROWS], f32) {
    let mut rows = [0.0; ROWS];
    rows[0] = ROW_PITCH - HALF_PANE;
    for row in 1..ROWS {
        let beside_false_row = safe[row].is_none() || safe[row - 1].is_none();
        let pitch = if beside_false_row { FALSE_PITCH } else { ROW_PITCH };
        rows[row] = rows[row - 1] + pitch;
    }
    let far_side = rows[ROWS - 1] + ROW_PITCH - HALF_PANE;
    (rows, far_side)
}

impl GlassBridge {
    pub fn centre(&self, pane: usize) -> Vec2 {
        let columns_from_middle = (pane % COLUMNS) as f32 - MIDDLE_COLUMN as f32;
        vec2(columns_from_middle * COLUMN_PITCH, self.rows[pane / COLUMNS])
    }

    pub fn holds(&self, pane: usize) -> bool {
        self.safe[pane / COLUMNS] == Some(pane % COLUMNS)
    }

    pub(super) fn is_broken(&self, state: &State, pane: usize) -> bool {
        !state.tried.is_untouched(pane) && !self.holds(pane)
    }

    pub(super) fn is_proven(&self, state: &State, pane: usize) -> bool {
        let is_known = self.given[pane / COLUMNS] || !state.tried.is_untouched(pane);
        is_known && self.holds(pane)
    }

    pub(super) fn rows_reached(&self, position: Vec3) -> usize {
        self.rows.iter().filter(|&&row_z| position.z > row_z - HALF_PANE).count()
    }

    pub(super) fn pane_under(&self, motor: &Motor) -> Option<usize> {
        let part = motor.floor()?;
        let panes = self.first_pane..self.first_pane + PANES;
        panes.contains(&part).then(|| part - self.first_pane)
    }
}
