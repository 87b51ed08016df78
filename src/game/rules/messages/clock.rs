//! A guest's estimate of the room's clock, from the fastest of its recent pings.

use crate::game::rules::base::{TICK_RATE, Tick};
use std::collections::VecDeque;
use std::time::Duration;

const SAMPLES: usize = 12;
/// Pings come faster until there are enough to choose from.
const FIRST_INTERVAL: Duration = Duration::from_millis(100);
const INTERVAL: Duration = Duration::from_millis(500);
/// An answer slower than this was held up in a blackout, and says nothing.
const SLOWEST_PING: f64 = 1.5;
/// Seconds by which two pings may disagree, beyond what their delays explain.
const JITTER: f64 = 0.05;
/// An error is worked off over this many ticks, at no more than this much faster or slower than real time.
const SLEW_TIME: f64 = 90.0;
const GENTLE_SLEW: f64 = 0.04;
/// Further behind than this, after a stall, it jumps. Further ahead, it crawls: time never runs backwards.
const FAR_OFF: f64 = 12.0;
const CRAWL: f32 = 0.25;

#[derive(Clone, Copy)]
struct Ping {
    /// In seconds; the offset is the room's clock less ours.
    round_trip: f64,
    offset: f64,
}

#[derive(Default)]
pub struct ClockSync {
    samples: VecDeque<Ping>,
    next_ping: Duration,
}

impl ClockSync {
    /// The stamp for a ping, if one is due.
    pub fn ping(&mut self, clock: Duration) -> Option<u32> {
        if clock < self.next_ping {
            return None;
        }
        self.next_ping = clock + if self.samples.len() < SAMPLES { FIRST_INTERVAL } else { INTERVAL };
        Some(clock.as_millis() as u32)
    }

    pub fn pong(&mut self, stamp: u32, room: Tick, clock: Duration) {
        let round_trip = f64::from((clock.as_millis() as u32).wrapping_sub(stamp)) / 1000.0;
        if round_trip > SLOWEST_PING {
            return;
        }
        let offset = f64::from(room) / f64::from(TICK_RATE) + round_trip / 2.0 - clock.as_secs_f64();
        // No delay can explain a disagreement this large: the room's clock has stalled, and older samples are wrong.
        self.samples.retain(|old| (old.offset - offset).abs() < (old.round_trip + round_trip) / 2.0 + JITTER);
        if self.samples.len() == SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Ping { round_trip, offset });
    }

    fn fastest(&self) -> Option<Ping> {
        self.samples.iter().copied().min_by(|a, b| a.round_trip.total_cmp(&b.round_trip))
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.fastest().map(|sample| Duration::from_secs_f64(sample.round_trip))
    }

    /// Given the tick that would come next, returns the one to run and how fast to run toward the one after.
    pub fn steer(&self, next: Tick, clock: Duration) -> (Tick, f32) {
        let Some(Ping { offset, .. }) = self.fastest() else { return (next, 1.0) };
        let room = (clock.as_secs_f64() + offset) * f64::from(TICK_RATE);
        match room - f64::from(next) {
            behind if behind > FAR_OFF => (room as Tick, 1.0),
            behind if behind < -FAR_OFF => (next, CRAWL),
            behind => (next, 1.0 + (behind / SLEW_TIME).clamp(-GENTLE_SLEW, GENTLE_SLEW) as f32),
        }
    }
}
