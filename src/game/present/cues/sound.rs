//! A sound, which the engine or a minigame declares, and one playing of it.

use super::synth::Synth;
use crate::game::present::text::Text;
use crate::phys::math::Vec3;

#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    /// So many seconds of a wave, scaled to a peak.
    Synthesised { length: f32, peak: f32, wave: fn(&mut Synth) -> f32 },
    /// A line of the announcer's, as an Ogg file.
    Spoken(&'static [u8]),
}

#[derive(Clone, Copy, Debug)]
pub struct Sound {
    /// No two have the same.
    pub name: &'static str,
    pub recipe: Recipe,
    /// None for what is not news, or is already written large.
    pub caption: Option<&'static Text<'static>>,
}

impl Sound {
    pub const fn synthesised(name: &'static str, length: f32, peak: f32, wave: fn(&mut Synth) -> f32) -> Self {
        Self { name, recipe: Recipe::Synthesised { length, peak, wave }, caption: None }
    }

    pub const fn spoken(name: &'static str, ogg: &'static [u8]) -> Self {
        Self { name, recipe: Recipe::Spoken(ogg), caption: None }
    }

    pub const fn captioned(self, caption: &'static Text<'static>) -> Self {
        Self { caption: Some(caption), ..self }
    }

    pub fn is_spoken(&self) -> bool {
        matches!(self.recipe, Recipe::Spoken(_))
    }

    pub fn everywhere(self) -> Cue {
        Cue { sound: self, place: None, pitch: 1.0, loudness: 1.0 }
    }

    pub fn at(self, place: Vec3) -> Cue {
        Cue { place: Some(place), ..self.everywhere() }
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// Without one it is heard from everywhere.
    pub place: Option<Vec3>,
    pub pitch: f32,
    pub loudness: f32,
}

impl Cue {
    pub fn pitched(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    pub fn scaled(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }
}
