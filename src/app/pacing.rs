//! Turns a clock into ticks and frames.

use crate::game::rules::base::TICK_RATE;
use std::time::Duration;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// Time lost beyond this, to a stall or to sleep, is not caught up on.
pub const LONGEST_GAP: Duration = Duration::from_millis(250);
/// Others are keeping time by this machine, so it catches up even if its desktop allows it one frame a second.
pub const LONGEST_GAP_ONLINE: Duration = Duration::from_millis(1500);
/// Frames fall due this share of their time apart.
const EAGERNESS: f32 = 0.99;

#[derive(Default)]
pub struct Metronome {
    now: Duration,
    owed: Duration,
}

impl Metronome {
    /// Ticks come `pace` times as fast as the clock says.
    pub fn advance_to(&mut self, now: Duration, pace: f32, longest_gap: Duration) {
        let gap = (now - self.now).min(longest_gap);
        self.owed += gap.mul_f32(pace);
        self.now = now;
    }

    /// The moment at which the next tick fell due, if it has.
    pub fn beat(&mut self) -> Option<Duration> {
        self.owed = self.owed.checked_sub(TICK)?;
        Some(self.now.saturating_sub(self.owed))
    }

    pub fn next_beat(&self) -> Duration {
        self.now + TICK.saturating_sub(self.owed)
    }

    /// How far time has got toward the next tick.
    pub fn blend(&self) -> f32 {
        self.owed.div_duration_f32(TICK).min(1.0)
    }
}

/// Keeps frames to a rate where vsync does not.
#[derive(Default)]
pub struct FramePacer {
    due: Duration,
}

impl FramePacer {
    /// When to begin the next frame. Where vsync works it is always a little overdue, so vsync sets the pace.
    pub fn next_frame(&mut self, now: Duration, frame_time: Duration) -> Duration {
        let on_schedule = self.due + frame_time.mul_f32(EAGERNESS);
        // No more than half a frame is made up for after a slow one.
        self.due = on_schedule.max(now.saturating_sub(frame_time / 2));
        self.due
    }
}
