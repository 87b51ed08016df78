//! A recipe for every instrument and background.

use crate::game::present::cues::synth::{MIDDLE_C as C, Sample, Synth};
use crate::phys::math::ramp;
use nanoserde::DeRon;

#[derive(Clone, Copy, PartialEq, DeRon)]
pub enum Instrument {
    Kick,
    Snare,
    Hat,
    Bass,
    Keys,
    Marimba,
    Bell,
    Reed,
    Pluck,
}

#[derive(Clone, Copy, PartialEq, DeRon)]
pub enum Ambience {
    Crowd,
    Wind,
    Lava,
    Simmer,
}

impl Instrument {
    pub const ALL: [Self; 9] = [
        Self::Kick,
        Self::Snare,
        Self::Hat,
        Self::Bass,
        Self::Keys,
        Self::Marimba,
        Self::Bell,
        Self::Reed,
        Self::Pluck,
    ];
}

impl Ambience {
    pub const ALL: [Self; 4] = [Self::Crowd, Self::Wind, Self::Lava, Self::Simmer];
}

/// Each is made at middle C.
pub fn instrument(instrument: Instrument) -> Sample {
    let make = |length, peak, wave: fn(&mut Synth) -> f32| Synth::render(length, peak, wave);
    match instrument {
        Instrument::Kick => make(0.22, 0.75, |s| s.sine(0, 52.0 + 130.0 * s.decay(0.022)) * s.decay(0.08)),
        Instrument::Snare => {
            make(0.18, 0.42, |s| s.noise_near(0, 2200.0, 1.0) * s.decay(0.05) + s.sine(0, 190.0) * 0.6 * s.decay(0.03))
        }
        Instrument::Hat => make(0.06, 0.15, |s| (s.noise() - s.noise_below(0, 3000.0) * 0.5) * s.decay(0.014)),
        // Two octaves down, with enough overtones for a television's speaker.
        Instrument::Bass => make(0.4, 0.55, |s| {
            let saw = s.saw(0, C / 4.0);
            (s.filter(0, saw, 220.0 + 900.0 * s.decay(0.05), 0.7).below + s.sine(1, C / 4.0) * -0.5) * s.decay(0.22)
        }),
        Instrument::Keys => make(0.45, 0.15, |s| {
            (s.sine(0, C) + 0.5 * s.sine(1, 2.0 * C) + 0.3 * s.sine(2, 3.0 * C) * s.decay(0.08)) * s.decay(0.14)
        }),
        Instrument::Marimba => {
            make(0.9, 0.5, |s| s.sine(0, C) * s.decay(0.28) + 0.5 * s.sine(1, 4.0 * C) * s.decay(0.05))
        }
        Instrument::Bell => make(1.4, 0.4, |s| {
            s.sine(0, C) * s.decay(0.55)
                + 0.4 * s.sine(1, 3.0 * C) * s.decay(0.25)
                + 0.2 * s.sine(2, 5.02 * C) * s.decay(0.1)
        }),
        Instrument::Reed => make(0.55, 0.33, |s| {
            let vibrato = s.sine(3, 3.2) * 2.0;
            (s.sine(0, C + vibrato) + 0.4 * s.sine(1, 3.0 * C) + 0.18 * s.sine(2, 5.0 * C))
                * ramp(0.0, 0.025, s.time)
                * s.decay(0.6)
        }),
        Instrument::Pluck => make(0.9, 0.48, |s| {
            let saw = s.saw(0, C);
            s.filter(0, saw, 300.0 + 1900.0 * s.decay(0.09), 0.6).below * s.decay(0.28)
        }),
    }
}

pub const AMBIENCE_LENGTH: f32 = 3.0;

/// One swell. Played again every half of its length, the swells add up to a steady sound.
pub fn ambience(ambience: Ambience) -> Sample {
    Synth::render(AMBIENCE_LENGTH, 0.06, |s| {
        let wave = match ambience {
            Ambience::Crowd => s.applause(),
            Ambience::Wind => s.noise_near(0, 380.0 + 220.0 * s.swell(AMBIENCE_LENGTH), 0.45),
            Ambience::Lava | Ambience::Simmer => {
                let bubbles = s.crackle(7.0);
                let pitch = if ambience == Ambience::Lava { 170.0 } else { 520.0 };
                s.noise_below(0, pitch) + s.filter(1, bubbles, pitch * 1.5, 0.03).near * 0.4
            }
        };
        wave * s.swell(AMBIENCE_LENGTH)
    })
}
