//! The sound device, fed from the main loop with no thread of ours.

use super::window::Window;
use sdl2::audio::{AudioQueue, AudioSpecDesired, AudioStatus};

/// Frames that the device takes at a time: a whole number of milliseconds, which some drivers count in. Each wakes a
/// thread, so the short one is kept for conversation.
pub const LONG_PERIOD: usize = 576;
pub const SHORT_PERIOD: usize = 192;
/// In frames: what is queued at first beside two periods, the most, and the least that should be left at any time.
const FIRST_CUSHION: usize = 1536;
const MOST_CUSHION: usize = 9216;
const SPARE: usize = 384;
/// Frames over which the least that was queued is taken.
const WINDOW: usize = 144_000;
/// Windows for which the cushion may not shrink, after it has run dry.
const WARY_WINDOWS: u32 = 100;

/// How much to keep queued: enough that the device never runs dry, and no more, since it delays every sound.
pub struct Cushion {
    period: usize,
    frames: usize,
    /// The least that was queued in this window.
    least_queued: usize,
    /// How much of the window has gone.
    window_frames: usize,
    /// Windows to leave it alone for, after running dry.
    wary: u32,
}

impl Cushion {
    pub fn new(period: usize) -> Self {
        Self { period, frames: FIRST_CUSHION + 2 * period, least_queued: usize::MAX, window_frames: 0, wary: 0 }
    }

    /// How many frames to add now. A stall says nothing about how fast the machine is.
    pub fn hunger(&mut self, queued: usize, after_a_stall: bool) -> usize {
        if queued == 0 && !after_a_stall {
            self.frames = (self.frames + SPARE).min(MOST_CUSHION);
            self.wary = WARY_WINDOWS;
        }
        let hunger = self.frames.saturating_sub(queued);
        self.least_queued = self.least_queued.min(queued);
        self.window_frames += hunger;
        if self.window_frames > WINDOW {
            self.end_window();
        }
        hunger
    }

    /// Gives up a period if that much was never needed.
    fn end_window(&mut self) {
        if self.wary == 0 && self.least_queued >= SPARE + self.period {
            self.frames -= self.period;
        }
        self.least_queued = usize::MAX;
        self.window_frames = 0;
        self.wary = self.wary.saturating_sub(1);
    }
}

pub struct Speaker {
    queue: AudioQueue<f32>,
    cushion: Cushion,
    started: bool,
}

impl Speaker {
    /// SDL converts to whatever the device really takes.
    pub fn open(window: &Window, rate: u32, period: usize) -> Result<Self, String> {
        let wanted = AudioSpecDesired { freq: Some(rate as i32), channels: Some(2), samples: Some(period as u16) };
        let queue = window.sdl.audio()?.open_queue(None, &wanted)?;
        Ok(Self { queue, cushion: Cushion::new(period), started: false })
    }

    pub fn driver(&self) -> &'static str {
        self.queue.subsystem().current_audio_driver()
    }

    pub fn period(&self) -> usize {
        self.cushion.period
    }

    pub fn is_lost(&self) -> bool {
        self.queue.status() == AudioStatus::Stopped
    }

    pub fn hunger(&mut self, after_a_stall: bool) -> usize {
        let queued = self.queue.size() as usize / size_of::<[f32; 2]>();
        self.cushion.hunger(queued, after_a_stall || !self.started)
    }

    pub fn feed(&mut self, frames: &[[f32; 2]]) {
        self.queue.queue_audio(frames.as_flattened()).ok();
        if !self.started {
            self.started = true;
            self.queue.resume();
        }
    }
}
