//! One talker's packets, turned into an unbroken stream with as little in hand as their arrival allows.
//!
//! When it stays dry it waits, which adds to what is in hand. When there is always some to spare it plays a little fast,
//! and when there is barely enough a little slow. That also takes up the difference between two sound cards' clocks.

use super::mixer::RATE;
use crate::game::rules::messages::speech::Speech;

pub const SPEECH_RATE: u32 = 16_000;
/// Samples in a packet.
pub const FRAME: usize = SPEECH_RATE as usize / 50;
const MILLISECOND: f32 = SPEECH_RATE as f32 / 1000.0;
const SLOTS: usize = 32;
/// Packets in hand, past which the oldest are dropped rather than played fast.
const LONGEST_QUEUE: i16 = 14;
/// Frames of waiting that mean the talker has stopped.
const PATIENCE: u32 = 8;
/// Packets come on ticks, so a sentence must start this late for its second to be in time.
const LEAD: f32 = 17.0 * MILLISECOND;
const LEAST_SPARE: f32 = 4.0 * MILLISECOND;
/// Each packet that is lost or late makes it keep more, so that the next can mend it. The first few are forgiven, and
/// all fade in ten seconds.
const CAUTION: f32 = 5.0 * MILLISECOND;
const FORGIVEN: f32 = 6.0 * CAUTION;
const MOST_CAUTION: f32 = 100.0 * MILLISECOND;
const FADING: f32 = 0.998;
/// The least that has been in hand is taken over this many samples, and worked off over so many.
const WINDOW: f32 = 500.0 * MILLISECOND;
const CATCHING_UP: f32 = 1200.0 * MILLISECOND;
const MOST_HURRY: f32 = 0.03;

/// What to make the next frame from.
pub enum FrameSource<'a> {
    Packet(&'a [u8]),
    /// The packet after it, which carries a rough copy.
    Successor(&'a [u8]),
    Nothing,
}

pub struct Jitter {
    packets: [Option<Speech>; SLOTS],
    /// The number of the next frame to decode while it is playing, and of the latest to have come.
    next: Option<u16>,
    latest: u16,
    waited: u32,
    /// The last sample of the frame before, then this frame.
    samples: [f32; FRAME + 1],
    position: f32,
    caution: f32,
    /// In samples: the least that has been in hand in this window, and how much of the window has gone.
    least_spare: f32,
    window_gone: f32,
    /// The share by which it plays fast.
    hurry: f32,
}

impl Default for Jitter {
    fn default() -> Self {
        Self {
            packets: [None; SLOTS],
            next: None,
            latest: 0,
            waited: 0,
            samples: [0.0; FRAME + 1],
            position: 0.0,
            caution: 0.0,
            least_spare: f32::MAX,
            window_gone: 0.0,
            hurry: 0.0,
        }
    }
}

impl Jitter {
    pub fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    pub fn push(&mut self, speech: Speech) {
        let ahead = self.next.map(|next| speech.number.wrapping_sub(next) as i16);
        match ahead {
            Some(late) if (-(SLOTS as i16)..0).contains(&late) => return,
            // A wait ends as soon as it can, so that it adds no more delay than was needed.
            Some(0) if (2..PATIENCE / 2).contains(&self.waited) => self.position = FRAME as f32,
            Some(ahead) if (0..SLOTS as i16).contains(&ahead) && self.waited < PATIENCE / 2 => {}
            _ => self.start_sentence(speech.number),
        }
        if speech.number.wrapping_sub(self.latest) as i16 > 0 {
            self.latest = speech.number;
        }
        self.packets[usize::from(speech.number) % SLOTS] = Some(speech);
    }

    fn start_sentence(&mut self, first: u16) {
        let position = FRAME as f32 - LEAD - self.margin();
        *self = Self { next: Some(first), latest: first, position, caution: self.caution, ..Self::default() };
    }

    /// Fills `out` at the mixer's rate.
    pub fn play(&mut self, out: &mut [f32], mut decode: impl FnMut(FrameSource, &mut [f32])) {
        let step = SPEECH_RATE as f32 / RATE as f32 * (1.0 + self.hurry);
        for value in out.iter_mut() {
            if self.position >= FRAME as f32 {
                self.position -= FRAME as f32;
                self.samples[0] = self.samples[FRAME];
                self.advance(&mut decode);
            }
            let before = self.position.max(0.0) as usize;
            let share = self.position.max(0.0).fract();
            *value = self.samples[before] + (self.samples[before + 1] - self.samples[before]) * share;
            self.position += step;
        }
        let spare = f32::from(self.queued()) * FRAME as f32 + FRAME as f32 - self.position;
        self.least_spare = self.least_spare.min(spare);
        self.window_gone += out.len() as f32 * step;
        if self.window_gone >= WINDOW {
            self.end_window();
        }
    }

    /// Sets the pace that will bring what is in hand to what it should be.
    fn end_window(&mut self) {
        let excess = self.least_spare - LEAST_SPARE - self.margin();
        let span = if excess > 0.0 { CATCHING_UP } else { WINDOW };
        self.hurry = (excess / span).clamp(-MOST_HURRY, MOST_HURRY);
        self.least_spare = f32::MAX;
        self.window_gone = 0.0;
    }

    fn margin(&self) -> f32 {
        (self.caution - FORGIVEN).max(0.0)
    }

    /// Frames from the next to the latest.
    fn queued(&self) -> i16 {
        self.next.map_or(0, |next| (self.latest.wrapping_sub(next) as i16).saturating_add(1).max(0))
    }

    fn advance(&mut self, decode: &mut impl FnMut(FrameSource, &mut [f32])) {
        let queued = self.queued();
        let frame = &mut self.samples[1..];
        let Some(next) = self.next else { return frame.fill(0.0) };
        let next = if queued > LONGEST_QUEUE { self.latest.wrapping_sub(2) } else { next };
        let find =
            |number: u16| self.packets[usize::from(number) % SLOTS].as_ref().filter(|packet| packet.number == number);
        let source = match (find(next), find(next.wrapping_add(1))) {
            (Some(packet), _) => FrameSource::Packet(packet.bytes()),
            (None, Some(packet)) => FrameSource::Successor(packet.bytes()),
            (None, None) => FrameSource::Nothing,
        };
        let troubled = queued > 0 && (self.waited > 0 || !matches!(source, FrameSource::Packet(_)));
        decode(source, frame);

        self.caution *= FADING;
        if troubled {
            self.caution = (self.caution + CAUTION).min(MOST_CAUTION);
        }
        self.waited = if queued > 0 { 0 } else { self.waited + 1 };
        self.next = match self.waited {
            // One frame that is made up stands in for the real one. Only after that does it wait.
            0 | 1 => Some(next.wrapping_add(1)),
            2..PATIENCE => Some(next),
            _ => None,
        };
    }
}
