//! The yard, the light's timetable, and what counts as moving.

use crate::minigames::prelude::*;
use std::ops::Range;

pub const LINE: f32 = 62.0;
pub(super) const HALF_WIDTH: f32 = 12.0;
pub(super) const DOLL: Vec3 = vec3(0.0, 0.0, LINE + 9.0);
pub(super) const DOLL_SIZE: f32 = 9.0;

/// Seconds. Greens shrink to the shortest over `SHRINKING` greens.
const GREEN_TIME: Range<f32> = 2.0..4.5;
const SHORTEST_GREEN: f32 = 1.2;
const SHRINKING: f32 = 7.0;
const RED_TIME: Range<f32> = 1.6..3.2;
/// The doll turns, then gives a moment's grace, and only then watches.
pub const TURN: Tick = ticks(0.45);
pub const GRACE: Tick = ticks(0.3);
/// Metres a second.
pub const FASTEST_CREEP: f32 = 0.6;
/// What the doll does to a bean that she catches.
pub(super) const ZAP: Force = Force { speed: 4.0, lift: 6.0, stun: 2.0 };

pub struct RedLight {
    /// When the light changes, starting with the first red.
    pub changes: Vec<Tick>,
}

#[derive(Clone, Copy)]
pub(super) struct Signal {
    /// How many times it has changed.
    pub changes: usize,
    pub changed_at: Tick,
}

impl Signal {
    pub fn is_red(self) -> bool {
        self.changes % 2 == 1
    }
}

impl RedLight {
    pub(super) fn new(time_limit: Tick, rng: &mut Rng) -> Self {
        let mut changes = Vec::new();
        let mut now = 0;
        while now < time_limit {
            let shrunk = ramp(0.0, 2.0 * SHRINKING, changes.len() as f32);
            now += ticks(rng.range(GREEN_TIME).lerp(SHORTEST_GREEN, shrunk));
            changes.push(now);
            now += TURN + GRACE + ticks(rng.range(RED_TIME));
            changes.push(now);
        }
        Self { changes }
    }

    pub(super) fn light(&self, now: Tick) -> Signal {
        let changes = self.changes.partition_point(|&at| at <= now);
        let changed_at = self.changes[..changes].last().copied().unwrap_or(LONG_AGO);
        Signal { changes, changed_at }
    }

    pub fn is_watching(&self, now: Tick) -> bool {
        let light = self.light(now);
        light.is_red() && now - light.changed_at >= TURN + GRACE
    }
}

/// Only what a bean does itself counts, so a shove costs the one who gave it and never the victim.
pub(super) fn is_moving(motor: &Motor, now: Tick) -> bool {
    let running = motor.run.length() > FASTEST_CREEP;
    let by_own_jump = motor.jumped_at > motor.knocked_at.max(motor.landed_at);
    let just_pushed = motor.pushed_at == now - 1;
    running || (!motor.is_grounded() && by_own_jump) || just_pushed
}
