//! A sound device that may come and go.

use std::time::Duration;

const RETRY: Duration = Duration::from_secs(3);

/// Why a device is missing.
pub enum Absence {
    Unplugged,
    /// It would not open, for a cause in the system's own words.
    Failed(String),
}

/// It is looked for again every so often while it is missing.
pub struct HotplugDevice<T> {
    pub device: Option<T>,
    next_try: Duration,
    complained: bool,
}

impl<T> Default for HotplugDevice<T> {
    fn default() -> Self {
        Self { device: None, next_try: Duration::ZERO, complained: false }
    }
}

impl<T> HotplugDevice<T> {
    /// The next call of [`Self::keep`] opens it afresh.
    pub fn close(&mut self) {
        self.device = None;
        self.next_try = Duration::ZERO;
    }

    /// Returns why it is missing, the first time that it is.
    pub fn keep(
        &mut self,
        clock: Duration,
        is_lost: fn(&T) -> bool,
        open: impl FnOnce() -> Result<T, String>,
    ) -> Option<Absence> {
        let mut cause = None;
        if self.device.as_ref().is_some_and(is_lost) {
            self.device = None;
            cause = Some(Absence::Unplugged);
        }
        if self.device.is_none() && clock >= self.next_try {
            self.next_try = clock + RETRY;
            match open() {
                Ok(device) => self.device = Some(device),
                Err(error) => cause = Some(Absence::Failed(error)),
            }
        }
        if cause.is_none() || self.complained {
            return None;
        }
        self.complained = true;
        cause
    }
}
