//! When a helping hand lifts a bean past a section, which is the stretch from one checkpoint to the next.

use super::rules::*;
use crate::minigames::prelude::*;

const FALLS_FOR_A_LIFT: u8 = 3;
/// Metres a second. With its take-off, a lift never beats a clean run.
pub(super) const LIFT_SPEED: f32 = RUN_SPEED;
/// The last section ends at the top of the slope, so that everyone crosses the line on foot.
const LAST_SET_DOWN: f32 = SLOPE.end + 1.5;
/// A bean is far behind when half its rivals are this many metres ahead.
const FAR_BEHIND: f32 = 12.0;
/// It is stuck once a section has taken this much longer than a clean run.
const STUCK_AFTER: Tick = ticks(15.0);
const STUCK_AFTER_FAR_BEHIND: Tick = ticks(4.0);
/// This near a section's end, it is left to finish what it began.
const NEARLY_PAST: f32 = 2.0;

/// The z at which a lift out of a section sets a bean down.
pub(super) fn end_of_section(section: usize) -> f32 {
    CHECKPOINTS.get(section + 1).copied().unwrap_or(LAST_SET_DOWN)
}

/// Whether a bean has done enough to be lifted, were it far behind. Machines differ on whether it is.
pub(super) fn may_be_lifted(arena: &Arena<Obstacle>, bean: BeanId, now: Tick) -> bool {
    let runner = &arena.state.runners[bean];
    let has_struggled = runner.falls > 0 || time_lost(runner, now) >= STUCK_AFTER_FAR_BEHIND;
    arena.level.setup.helped.contains(bean) && has_struggled
}

/// `is_trying` keeps a pad that has been put down from being carried round the course.
pub(super) fn is_due_a_lift(arena: &Arena<Obstacle>, bean: BeanId, is_trying: bool) -> bool {
    if !may_be_lifted(arena, bean, arena.now) {
        return false;
    }
    let runner = &arena.state.runners[bean];
    let feet = arena.beans.feet(bean);
    let is_far_behind = is_far_behind(arena, bean);
    if feet.y < SLIME {
        return runner.falls >= FALLS_FOR_A_LIFT || is_far_behind;
    }
    let patience = if is_far_behind { STUCK_AFTER_FAR_BEHIND } else { STUCK_AFTER };
    let is_nearly_past = feet.z > end_of_section(runner.checkpoint) - NEARLY_PAST;
    is_trying && !is_nearly_past && time_lost(runner, arena.now) >= patience
}

/// In its present section, against a clean run.
fn time_lost(runner: &Runner, now: Tick) -> Tick {
    let length = end_of_section(runner.checkpoint) - CHECKPOINTS[runner.checkpoint];
    now - runner.entered_at - ticks(length / RUN_SPEED)
}

fn is_far_behind(arena: &Arena<Obstacle>, bean: BeanId) -> bool {
    let mark = arena.progress(bean) + FAR_BEHIND;
    let ahead = arena.beans.ids().filter(|&other| arena.progress(other) > mark).count();
    let rivals = arena.beans.count() - 1;
    2 * ahead >= rivals
}
