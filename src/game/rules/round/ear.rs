//! What a round sounds like. A minigame lists what has happened and when, and each thing is heard once.

use crate::game::rules::base::{Tick, ticks};
use crate::phys::math::Vec3;

/// News from another machine is still worth hearing this late.
const FRESH: Tick = ticks(0.4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Step,
    Boing,
    Squelch,
    Whoosh,
    Thud,
    Pop,
    Glass,
    Chime,
    Crack,
    Crumble,
    Splash,
    Fuse,
    Beep,
    Bang,
    Zap,
    Quack,
    Whistle,
    Cheer,
    Fanfare,
    Groan,
    Blip,
    Raspberry,
    Say(Line),
}

/// What the announcer can say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    One,
    Two,
    Three,
    Go,
    RedLight,
    GreenLight,
    Reverse,
    TenSeconds,
    RoundOver,
    Vote,
    FinalRound,
    Winner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Without one it is heard from everywhere.
    pub place: Option<Vec3>,
    pub pitch: f32,
    pub loudness: f32,
}

impl Sound {
    pub fn all() -> impl Iterator<Item = Self> {
        use {Line::*, Sound::*};
        let lines =
            [One, Two, Three, Go, RedLight, GreenLight, Reverse, TenSeconds, RoundOver, Vote, FinalRound, Winner];
        let effects =
            [Step, Boing, Squelch, Whoosh, Thud, Pop, Glass, Chime, Crack, Crumble, Splash, Fuse, Beep, Bang, Zap];
        effects.into_iter().chain([Quack, Whistle, Cheer, Fanfare, Groan, Blip, Raspberry]).chain(lines.map(Say))
    }

    /// None for what is not news, or is already written large.
    pub fn caption(self) -> Option<&'static str> {
        Some(match self {
            Self::Say(Line::RedLight) => "Red light!",
            Self::Say(Line::GreenLight) => "Green light!",
            Self::Say(Line::Reverse) => "Reverse!",
            Self::Say(Line::TenSeconds) => "Ten seconds!",
            Self::Glass => "[Glass shatters]",
            Self::Bang => "[Bang]",
            Self::Zap => "[Zap]",
            Self::Splash => "[Splash]",
            Self::Whistle => "[Whistle]",
            Self::Cheer => "[Cheering]",
            _ => return None,
        })
    }

    pub fn everywhere(self) -> Cue {
        Cue { sound: self, place: None, pitch: 1.0, loudness: 1.0 }
    }

    pub fn at(self, place: Vec3) -> Cue {
        Cue { place: Some(place), ..self.everywhere() }
    }
}

impl Cue {
    pub fn pitched(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    pub fn scaled(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }
}

pub struct Ear {
    /// Yet to be played.
    pub cues: Vec<Cue>,
    /// Whether the music should hold its breath.
    pub hush: bool,
    now: Tick,
    heard: Vec<(Tick, usize, Sound)>,
}

impl Default for Ear {
    fn default() -> Self {
        Self { cues: Vec::with_capacity(256), hush: false, now: 0, heard: Vec::with_capacity(512) }
    }
}

impl Ear {
    pub fn listen(&mut self, now: Tick) {
        self.now = now;
        self.hush = false;
        self.heard.retain(|&(at, ..)| (0..=FRESH).contains(&(now - at)));
    }

    /// Plays a cue when its tick comes. `source` tells apart things that make the same sound on the same tick.
    pub fn once(&mut self, at: Tick, source: usize, cue: Cue) {
        if (0..=FRESH).contains(&(self.now - at)) && !self.heard.contains(&(at, source, cue.sound)) {
            self.heard.push((at, source, cue.sound));
            self.cues.push(cue);
        }
    }

    pub fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }
}
