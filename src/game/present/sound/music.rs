//! Reads the themes in `data/music.ron`, and steps through one an eighth note at a time.

use super::instruments::{Ambience, Instrument};
use crate::phys::math::exp;
use nanoserde::DeRon;

const STEPS_A_BAR: usize = 8;
const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];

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
        themes.iter_mut().for_each(|theme| theme.tune.retain(|note| !note.is_whitespace()));
        themes
    }

    /// Seconds.
    pub fn step_length(&self, lifted: bool) -> f32 {
        30.0 / self.tempo as f32 / if lifted { 1.18 } else { 1.0 }
    }

    /// Hands over each note of a step as its instrument, its pitch as a ratio, and how far right it is.
    pub fn play(&self, step: usize, lifted: bool, mut note: impl FnMut(Instrument, f32, f32)) {
        let at = |pattern: &str, index: usize| pattern.as_bytes()[index % pattern.len()];
        // 1 to 9 count up the scale from its root, and a to c carry on from there.
        let degree = |symbol: u8| char::from(symbol).to_digit(13).map(|digit| digit as i32 - 1);
        let pitch = |degree: i32| {
            let semitones =
                if self.minor { MINOR } else { MAJOR }[degree.rem_euclid(7) as usize] + 12 * degree.div_euclid(7);
            exp((semitones + self.key + if lifted { 2 } else { 0 }) as f32 * std::f32::consts::LN_2 / 12.0)
        };
        let root = degree(at(&self.chords, step / STEPS_A_BAR)).unwrap_or(0);
        match at(&self.drums, step) {
            b'k' => note(Instrument::Kick, 1.0, 0.0),
            b's' => note(Instrument::Snare, 1.0, 0.1),
            symbol if symbol == b'h' || lifted => note(Instrument::Hat, 1.0, 0.4),
            _ => {}
        }
        degree(at(&self.bass, step)).into_iter().for_each(|above| note(Instrument::Bass, pitch(root + above), 0.0));
        if at(&self.keys, step) == b'x' {
            [0, 2, 4].into_iter().for_each(|above| note(Instrument::Keys, pitch((root + above) % 7), -0.45));
        }
        // Every third time round the tune rests, and the time after that another instrument takes it.
        let lap = step / self.tune.len() % 4;
        let lead = if lap == 3 { Instrument::Bell } else { self.lead };
        degree(at(&self.tune, step))
            .filter(|_| lap != 2 || lifted)
            .into_iter()
            .for_each(|degree| note(lead, pitch(degree + 7), 0.2));
    }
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
