//! Calls of "heave", and what a press is worth. Neither is in Classic, where every press is worth one.

use super::layouts::Layout;
use crate::minigames::prelude::*;

/// Five presses a second pull with full strength. Quicker ones are weaker, down toward this share.
const UNHURRIED_GAP: Tick = ticks(0.2);
const WEAKEST_PULL: f32 = 0.12;

const FIRST_CALL: std::ops::Range<f32> = 2.8..3.6;
/// Drum beats count each call in, so that it can be met and not only reacted to.
pub(super) const BEAT: Tick = ticks(0.4);
pub(super) const COUNT_IN: Tick = 3;
pub const WARNING_TIME: Tick = COUNT_IN * BEAT;
/// A press this near a call, on either side, is dead on it.
const LEEWAY: Tick = ticks(0.1);
/// From a call until its window shuts.
pub const WINDOW: Tick = ticks(0.5);
/// Any press in the window counts this many times.
const HEAVE: f32 = 3.0;
/// A bean that has not pressed for this long has its breath. It spans a window, so one window has one mighty heave.
pub const BREATH: Tick = LEEWAY + WINDOW;
/// What a press with a breath behind it is worth: dead on the call, and as the window shuts.
const MIGHTIEST_HEAVE: f32 = 14.0;
const LATEST_MIGHTY_HEAVE: f32 = 6.0;

/// What one press does.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    /// In ordinary presses.
    pub worth: f32,
    pub is_mighty: bool,
}

impl Pull {
    pub const ORDINARY: Self = Self { worth: 1.0, is_mighty: false };
}

pub struct Heaves {
    /// In order.
    pub calls: Vec<Tick>,
}

impl Heaves {
    pub(super) fn new(layout: Layout, time_limit: Tick, rng: &mut Rng) -> Self {
        let mut calls = Vec::new();
        let mut call = ticks(rng.range(FIRST_CALL));
        while call + WINDOW < time_limit {
            calls.push(call);
            call += ticks(rng.range(layout.pause_after(calls.len())));
        }
        Self { calls }
    }

    /// The call that is being counted in, or whose window is open.
    pub fn current(&self, now: Tick) -> Option<Tick> {
        self.calls.iter().copied().find(|call| (call - WARNING_TIME..call + WINDOW).contains(&now))
    }

    /// The call whose window is open.
    pub(super) fn open(&self, now: Tick) -> Option<Tick> {
        self.current(now).filter(|call| now >= call - LEEWAY)
    }

    /// `rest` is the time since the same bean's last press.
    pub(super) fn pull(&self, at: Tick, rest: Tick) -> Pull {
        let strength = WEAKEST_PULL.lerp(1.0, ramp(0.0, seconds(UNHURRIED_GAP), seconds(rest)));
        match self.open(at) {
            None => Pull { worth: strength, is_mighty: false },
            Some(_) if rest < BREATH => Pull { worth: strength * HEAVE, is_mighty: false },
            Some(call) => {
                let lateness = ramp(seconds(LEEWAY), seconds(WINDOW), seconds(at - call));
                Pull { worth: MIGHTIEST_HEAVE.lerp(LATEST_MIGHTY_HEAVE, lateness), is_mighty: true }
            }
        }
    }
}
