//! Real time, and chance that does not come from a seed.
#![allow(clippy::disallowed_types)]

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant, SystemTime};

/// The calendar may be nudged by less than this without it counting as sleep.
const NAP: Duration = Duration::from_secs(5);

pub struct Clock {
    start: Instant,
    slept: Duration,
    /// What the steady clock and the calendar said when sleep was last counted.
    last_steady: Instant,
    last_calendar: SystemTime,
}

impl Clock {
    pub fn start() -> Self {
        let start = Instant::now();
        Self { start, slept: Duration::ZERO, last_steady: start, last_calendar: SystemTime::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed() + self.slept
    }

    /// The steady clock stands still while the machine sleeps and the calendar does not. This adds the difference.
    pub fn count_sleep(&mut self) {
        let missed = self.last_calendar.elapsed().unwrap_or_default().saturating_sub(self.last_steady.elapsed());
        if missed > NAP {
            self.slept += missed;
        }
        self.last_steady = Instant::now();
        self.last_calendar = SystemTime::now();
    }

    pub fn sleep_until(&self, moment: Duration) {
        std::thread::sleep(moment.saturating_sub(self.elapsed()));
    }
}

/// A different number at every call.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
