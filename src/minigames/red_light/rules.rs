//! The yard, the light's timetable, and what counts as moving.

use super::layouts::Band;
use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Lifts;
use std::ops::Range;

pub const LINE: f32 = 62.0;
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
/// And to one that she may not put out. Moving on through a red must lose it ground.
pub(super) const SCOLDING: Force = Force { speed: 3.0, lift: 2.5, stun: 0.7 };
/// She deals with one bean no more often than this.
pub(super) const ZAP_INTERVAL: Tick = ticks(0.3);
/// A bean may say that it was caught this many metres from where it was last seen.
pub(super) const ZAP_SLACK: f32 = 5.0;
/// A helping hand adds this to the grace.
pub const HELPED_GRACE: Tick = ticks(0.3);

// With the extras.
/// A jump that was begun on green is pardoned for this long: enough to land and stop.
pub const JUMP_PARDON: Tick = ticks(1.6);
/// The caught are sent back this often, this many metres, at this many metres a second.
pub(super) const SEND_BACKS: u8 = 2;
pub const SEND_BACK: f32 = 15.0;
pub(super) const SEND_BACK_SPEED: f32 = 25.0;
/// Nobody is sent further back than this z.
pub(super) const BEHIND_THE_START: f32 = -1.0;
/// Metres from the start, on any axis, that a claim may name.
const FURTHEST_CLAIM: f32 = LINE + 30.0;
/// In a feint she starts to turn but keeps her eyes covered, and the light never goes red.
pub const FEINT: Tick = ticks(0.7);
const FEINT_CHANCE: f32 = 0.7;
/// A feint keeps this clear of both ends of its green.
const FEINT_MARGIN: Tick = ticks(0.6);

pub struct RedLight {
    /// When the light changes, starting with the first red.
    pub changes: Vec<Tick>,
    /// When each feint begins.
    pub feints: Vec<Tick>,
    pub bands: &'static [Band],
}

#[derive(Clone, PartialEq)]
pub struct State {
    /// When the doll last caught each bean, and at what z.
    pub(super) zapped_at: [Tick; MAX_BEANS],
    pub(super) caught_z: [f32; MAX_BEANS],
    /// How often each has been sent back.
    pub(super) sent_back: [u8; MAX_BEANS],
    pub(super) lifts: Lifts,
}

impl Default for State {
    fn default() -> Self {
        Self {
            zapped_at: [LONG_AGO; MAX_BEANS],
            caught_z: [0.0; MAX_BEANS],
            sent_back: [0; MAX_BEANS],
            lifts: Lifts::default(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Zap { z: f32 },
    SendBack { from: Vec3 },
}
wire!(enum Event { Zap { z within FURTHEST_CLAIM }, SendBack { from within FURTHEST_CLAIM } });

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
    pub(super) fn new(level: &Level, bands: &'static [Band], rng: &mut Rng) -> Self {
        let mut changes = Vec::new();
        let mut now = 0;
        while now < level.info.time_limit {
            let shrunk = ramp(0.0, 2.0 * SHRINKING, changes.len() as f32);
            now += ticks(rng.range(GREEN_TIME).lerp(SHORTEST_GREEN, shrunk));
            changes.push(now);
            now += TURN + GRACE + ticks(rng.range(RED_TIME));
            changes.push(now);
        }
        let feints = if level.setup.extras { plan_feints(&changes, rng) } else { Vec::new() };
        Self { changes, feints, bands }
    }

    /// When the latest feint began.
    pub(super) fn last_feint(&self, now: Tick) -> Tick {
        self.feints.iter().copied().rfind(|&at| at <= now).unwrap_or(LONG_AGO)
    }

    pub(super) fn light(&self, now: Tick) -> Signal {
        let changes = self.changes.partition_point(|&at| at <= now);
        let changed_at = self.changes[..changes].last().copied().unwrap_or(LONG_AGO);
        Signal { changes, changed_at }
    }

    /// Whether the doll has her eye on a bean.
    pub(super) fn is_watching(&self, level: &Level, bean: BeanId, motor: &Motor, now: Tick) -> bool {
        let light = self.light(now);
        let leeway = if level.setup.helped.contains(bean) { HELPED_GRACE } else { 0 };
        let red_from = light.changed_at + leeway;
        let is_pardoned = level.setup.extras && motor.jumped_at < red_from && now - motor.jumped_at < JUMP_PARDON;
        light.is_red() && now - red_from >= TURN + GRACE && !is_pardoned
    }
}

/// At most one in each green that has room for it.
fn plan_feints(changes: &[Tick], rng: &mut Rng) -> Vec<Tick> {
    let mut feints = Vec::new();
    let mut green_at = 0;
    for red in changes.chunks_exact(2) {
        let earliest = green_at + FEINT_MARGIN;
        let latest = red[0] - FEINT_MARGIN - FEINT;
        if earliest < latest && rng.chance(FEINT_CHANCE) {
            feints.push(earliest + rng.below((latest - earliest) as usize) as Tick);
        }
        green_at = red[1];
    }
    feints
}

/// Only what a bean does itself counts, so a shove costs the one who gave it and never the victim.
pub(super) fn is_moving(motor: &Motor, now: Tick) -> bool {
    let running = motor.run.length() > FASTEST_CREEP;
    let by_own_jump = motor.jumped_at > motor.knocked_at.max(motor.landed_at);
    let just_pushed = motor.pushed_at == now - 1;
    running || (!motor.is_grounded() && by_own_jump) || just_pushed
}
