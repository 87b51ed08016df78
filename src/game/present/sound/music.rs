//! Reads the themes in `data/music.ron`, and steps through one an eighth note at a time.

use super::instruments::{Ambience, Instrument};
use crate::phys::math::exp;
use nanoserde::DeRon;

const STEPS_A_BAR: usize = 8;
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
/// Degrees of the scale.
const OCTAVE: i32 = 7;
const TRIAD: [i32; 3] = [0, 2, 4];
/// Lifted music is so much faster, and so many semitones higher.
const LIFTED_PACE: f32 = 1.18;
const LIFTED_KEY: i32 = 2;
/// Of every four times round, the tune rests on the third, and another instrument takes it on the fourth.
const LAPS: usize = 4;
const RESTING_LAP: usize = 2;
const BELL_LAP: usize = 3;

pub struct Note {
    pub instrument: Instrument,
    /// As a ratio.
    pub pitch: f32,
    /// How far right it is.
    pub pan: f32,
}

#[derive(DeRon)]
pub struct Theme {
    pub mood: String,
    pub ambience: Ambience,
    /// Beats a minute.
    tempo: u32,
    /// Semitones from C.
    key: i32,
    minor: bool,
    lead: Instrument,
    chords: String,
    drums: String,
    bass: String,
    keys: String,
    tune: String,
}

impl Theme {
    pub fn all() -> Vec<Self> {
        let mut themes =
            Vec::<Self>::deserialize_ron(include_str!("../../../../data/music.ron")).expect("data/music.ron is sound");
        for theme in &mut themes {
            theme.tune.retain(|note| !note.is_whitespace());
        }
        themes
    }

    /// Seconds.
    pub fn step_length(&self, lifted: bool) -> f32 {
        let half_a_beat = 30.0 / self.tempo as f32;
        if lifted { half_a_beat / LIFTED_PACE } else { half_a_beat }
    }

    /// Adds the notes of one step to `notes`.
    pub fn play(&self, step: usize, lifted: bool, notes: &mut Vec<Note>) {
        let drum = |instrument, pan| Note { instrument, pitch: 1.0, pan };
        match symbol_at(&self.drums, step) {
            b'k' => notes.push(drum(Instrument::Kick, 0.0)),
            b's' => notes.push(drum(Instrument::Snare, 0.1)),
            symbol if symbol == b'h' || lifted => notes.push(drum(Instrument::Hat, 0.4)),
            _ => {}
        }

        let root = degree_at(&self.chords, step / STEPS_A_BAR).unwrap_or(0);
        if let Some(above) = degree_at(&self.bass, step) {
            notes.push(Note { instrument: Instrument::Bass, pitch: self.pitch(root + above, lifted), pan: 0.0 });
        }
        if symbol_at(&self.keys, step) == b'x' {
            for above in TRIAD {
                let pitch = self.pitch((root + above) % OCTAVE, lifted);
                notes.push(Note { instrument: Instrument::Keys, pitch, pan: -0.45 });
            }
        }

        let lap = step / self.tune.len() % LAPS;
        let is_resting = lap == RESTING_LAP && !lifted;
        if !is_resting && let Some(degree) = degree_at(&self.tune, step) {
            let instrument = if lap == BELL_LAP { Instrument::Bell } else { self.lead };
            notes.push(Note { instrument, pitch: self.pitch(degree + OCTAVE, lifted), pan: 0.2 });
        }
    }

    fn pitch(&self, degree: i32, lifted: bool) -> f32 {
        let scale = if self.minor { MINOR } else { MAJOR };
        let key = if lifted { self.key + LIFTED_KEY } else { self.key };
        let semitones = key + scale[degree.rem_euclid(OCTAVE) as usize] + 12 * degree.div_euclid(OCTAVE);
        exp(semitones as f32 * std::f32::consts::LN_2 / 12.0)
    }
}

/// Patterns go round.
fn symbol_at(pattern: &str, index: usize) -> u8 {
    pattern.as_bytes()[index % pattern.len()]
}

/// 1 to 9 count up the scale from its root, and a to c carry on from there. Anything else is a rest.
fn degree_at(pattern: &str, index: usize) -> Option<i32> {
    let digit = char::from(symbol_at(pattern, index)).to_digit(13)?;
    Some(digit as i32 - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tune_fills_its_chords_bars_with_notes_and_rests() {
        for theme in Theme::all() {
            assert_eq!(theme.tune.len(), theme.chords.len() * STEPS_A_BAR, "{}", theme.mood);
            assert!(theme.tune.chars().all(|note| note == '.' || note.is_digit(13)), "{}", theme.mood);
            assert!(
                [&theme.drums, &theme.bass, &theme.keys].iter().all(|pattern| pattern.len() % STEPS_A_BAR == 0),
                "{}",
                theme.mood
            );
        }
    }
}
