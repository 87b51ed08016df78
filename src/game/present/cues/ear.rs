//! What a round sounds like. A minigame lists what has happened and when, and each thing is heard once.

use super::sound::Cue;
use crate::game::rules::base::{Tick, ticks};

/// News from another machine is still worth hearing this late.
const FRESH: Tick = ticks(0.4);
/// Enough for any tick, so that play does not allocate.
const USUAL_CUES: usize = 256;

#[derive(PartialEq)]
struct Heard {
    at: Tick,
    source: usize,
    name: &'static str,
}

pub struct Ear {
    /// Yet to be played.
    pub cues: Vec<Cue>,
    /// Whether the music should hold its breath.
    pub hush: bool,
    now: Tick,
    heard: Vec<Heard>,
}

impl Default for Ear {
    fn default() -> Self {
        Self { cues: Vec::with_capacity(USUAL_CUES), hush: false, now: 0, heard: Vec::with_capacity(2 * USUAL_CUES) }
    }
}

impl Ear {
    pub fn listen(&mut self, now: Tick) {
        self.now = now;
        self.hush = false;
        self.heard.retain(|heard| is_fresh(heard.at, now));
    }

    /// Plays a cue when its tick comes. `source` tells apart things that make the same sound on the same tick.
    pub fn once(&mut self, at: Tick, source: usize, cue: Cue) {
        let heard = Heard { at, source, name: cue.sound.name };
        if is_fresh(at, self.now) && !self.heard.contains(&heard) {
            self.heard.push(heard);
            self.cues.push(cue);
        }
    }

    pub fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }
}

fn is_fresh(at: Tick, now: Tick) -> bool {
    (0..=FRESH).contains(&(now - at))
}
