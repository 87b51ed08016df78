//! When the screen is split, and into what.

use super::crane::Crane;
use super::field::Field;
use crate::game::rules::base::{BeanSet, Tick, ticks};
use crate::gfx::Rect;
use crate::phys::math::vec2;

/// Shares of the screen's height. The view splits when a person's bean covers less than the first, and joins again
/// when all have covered more than the second for a while, so that it does not flicker.
const SPLITTING_SHARE: f32 = 0.0505;
const JOINING_SHARE: f32 = 0.056;
const JOINING_TIME: Tick = ticks(3.0);

/// Whether an arena's shared view has had to give way to a view each.
#[derive(Default)]
pub(super) struct Split {
    pub is_split: bool,
    /// How long the shared view would have done.
    needless_for: Tick,
}

impl Split {
    /// `shared` is the camera that would fill the screen, and `people` has the beans of those at this one.
    pub fn judge(&mut self, shared: &Crane, field: &Field, people: BeanSet) {
        let playing = || people.iter().filter(|&bean| field.in_play.contains(bean));
        let smallest_share = playing().map(|bean| shared.bean_share(field.marks[bean])).fold(1.0, f32::min);
        let is_anyone_downstairs = playing().any(|bean| field.is_downstairs(bean));

        if is_anyone_downstairs || smallest_share < SPLITTING_SHARE {
            self.is_split = true;
        }
        if is_anyone_downstairs || smallest_share < JOINING_SHARE {
            self.needless_for = 0;
        } else {
            self.needless_for += 1;
        }
        if self.needless_for > JOINING_TIME {
            self.is_split = false;
        }
    }
}

/// One of so many panes. Two lie along the screen's longer side, and more in rows of two, the last as wide as is left.
pub(super) fn pane(screen: Rect, index: usize, count: usize) -> Rect {
    let is_upright = screen.size.y > screen.size.x;
    let most_columns = if count == 2 && is_upright { 1 } else { 2 };
    let rows = count.div_ceil(most_columns);
    let row = index / most_columns;
    let columns = (count - row * most_columns).min(most_columns);
    let column = index % most_columns;

    let corner = |column: usize, row: usize| {
        (screen.size * vec2(column as f32 / columns as f32, row as f32 / rows as f32)).round()
    };
    Rect { min: screen.min + corner(column, row), size: corner(column + 1, row + 1) - corner(column, row) }
}
