//! A recipe for every sound effect, instrument and background.

use super::synth::{Sample, Synth};
use crate::game::rules::round::Sound;
use crate::phys::math::ramp;
use nanoserde::DeRon;

/// Instruments are made at middle C.
const C: f32 = 261.63;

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

fn noise_near(synth: &mut Synth, slot: usize, hertz: f32, damping: f32) -> f32 {
    let noise = synth.noise();
    synth.filter(slot, noise, hertz, damping).1
}

fn noise_below(synth: &mut Synth, slot: usize, hertz: f32) -> f32 {
    let noise = synth.noise();
    synth.filter(slot, noise, hertz, 1.2).0
}

/// A saw through a resonant filter: anything with a throat.
fn buzz(synth: &mut Synth, hertz: f32, formant: f32, damping: f32) -> f32 {
    let saw = synth.saw(0, hertz);
    synth.filter(0, saw, formant, damping).1
}

fn applause(s: &mut Synth) -> f32 {
    let claps = s.crackle(260.0);
    let sway = s.sine(1, 0.7);
    noise_near(s, 0, 850.0 + 120.0 * sway, 0.7)
        + 0.5 * noise_near(s, 1, 1700.0, 0.9)
        + 0.5 * s.filter(2, claps, 1500.0, 0.8).1
}

/// None for the announcer, who is recorded.
pub fn effect(sound: Sound) -> Option<Sample> {
    let render = Synth::render;
    let make = |length, peak, wave: fn(&mut Synth) -> f32| Some(render(length, peak, wave));
    match sound {
        Sound::Step => make(0.07, 0.13, |s| {
            (s.sine(0, 150.0 + 220.0 * s.decay(0.01)) + noise_near(s, 0, 900.0, 0.8) * 0.5) * s.decay(0.018)
        }),
        Sound::Boing => make(0.3, 0.3, |s| {
            let wobble = s.sine(1, 26.0) * 40.0 * s.decay(0.12);
            s.sine(0, 190.0 + 1100.0 * s.time + wobble) * s.decay(0.11)
        }),
        Sound::Squelch => make(0.16, 0.28, |s| {
            (s.sine(0, 90.0 + 260.0 * s.decay(0.03)) + noise_near(s, 0, 400.0 + 5000.0 * s.time, 0.25) * 0.5)
                * s.decay(0.045)
        }),
        Sound::Whoosh => make(0.32, 0.26, |s| noise_near(s, 0, 350.0 + 1500.0 * s.swell(0.32), 0.6) * s.swell(0.32)),
        Sound::Thud => make(0.28, 0.55, |s| {
            s.sine(0, 70.0 + 300.0 * s.decay(0.025)) * s.decay(0.08) + noise_below(s, 0, 1400.0) * s.decay(0.02)
        }),
        Sound::Pop => make(0.12, 0.35, |s| s.sine(0, 350.0 + 7000.0 * s.time) * s.decay(0.03)),
        Sound::Glass => make(1.1, 0.6, |s| {
            let tinkle = s.crackle(110.0 * s.decay(0.3));
            let rings = s.filter(0, tinkle, 2300.0, 0.012).1 + s.filter(1, tinkle, 3250.0, 0.012).1;
            rings * 0.12 * s.decay(0.5) + (s.noise() + noise_near(s, 2, 3000.0, 0.4)) * s.decay(0.05)
        }),
        Sound::Chime => {
            make(0.6, 0.28, |s| (s.sine(0, 1047.0) + s.sine(1, 1568.0) * ramp(0.07, 0.075, s.time)) * s.decay(0.17))
        }
        Sound::Crack => make(0.14, 0.2, |s| {
            let clicks = s.crackle(300.0);
            s.filter(0, clicks, 1700.0, 0.35).1 * s.decay(0.05)
        }),
        Sound::Crumble => make(0.6, 0.3, |s| {
            let stones = s.crackle(220.0);
            (s.filter(0, stones, 520.0, 0.5).1 * 0.5 + noise_below(s, 1, 240.0)) * s.decay(0.2)
        }),
        Sound::Splash => make(0.7, 0.45, |s| {
            noise_near(s, 0, 500.0 + 2200.0 * s.decay(0.15), 0.8) * s.decay(0.18)
                + s.sine(0, 110.0 + 900.0 * s.time) * s.decay(0.08)
        }),
        Sound::Fuse => make(0.4, 0.12, |s| (noise_near(s, 0, 3200.0, 0.5) + s.crackle(70.0) * 0.15) * s.swell(0.4)),
        Sound::Beep => make(0.16, 0.25, |s| (s.sine(0, 660.0) + 0.25 * s.sine(1, 1980.0)) * s.decay(0.12)),
        Sound::Bang => make(1.2, 0.85, |s| {
            noise_below(s, 0, 120.0 + 1600.0 * s.decay(0.09)) * 2.0 * s.decay(0.3)
                + s.sine(0, 45.0 + 110.0 * s.decay(0.06)) * s.decay(0.22)
        }),
        Sound::Zap => make(0.35, 0.35, |s| buzz(s, 140.0 + 1500.0 * s.decay(0.06), 1800.0, 0.9) * s.decay(0.15)),
        Sound::Quack => make(0.19, 0.3, |s| {
            buzz(s, 290.0 - 420.0 * s.time, 800.0 + 900.0 * s.swell(0.19), 0.22) * s.swell(0.2).sqrt()
        }),
        Sound::Whistle => make(0.65, 0.25, |s| {
            let pea = s.sine(1, 34.0);
            s.sine(0, 2150.0 + 110.0 * pea) * (0.75 + 0.25 * pea) * ramp(0.0, 0.03, s.time)
                + noise_near(s, 0, 2200.0, 0.3) * 0.06
        }),
        Sound::Cheer => make(2.6, 0.4, |s| applause(s) * ramp(0.0, 0.25, s.time) * ramp(2.6, 0.8, s.time)),
        Sound::Fanfare => make(0.9, 0.35, |s| {
            let note = (s.time / 0.1).min(3.0);
            buzz(s, C * [1.5, 2.0, 2.52, 3.0][note as usize], 1500.0, 0.9)
                * if note < 3.0 {
                    ramp(0.0, 0.1, note.fract()) * ramp(1.0, 0.8, note.fract())
                } else {
                    ramp(0.3, 0.31, s.time) * s.decay(0.6)
                }
        }),
        Sound::Groan => make(0.8, 0.33, |s| {
            let wah = s.sine(1, 5.0);
            buzz(s, 290.0 - 150.0 * s.time, 700.0 + 300.0 * wah, 0.5)
        }),
        Sound::Blip => make(0.08, 0.2, |s| s.sine(0, 760.0 + 2000.0 * s.time) * s.decay(0.035)),
        Sound::Raspberry => make(0.45, 0.3, |s| {
            let flap = s.sine(1, 31.0);
            buzz(s, 125.0 + 90.0 * s.swell(0.45), 900.0, 0.5) * (0.6 + 0.4 * flap)
        }),
        Sound::Say(_) => None,
    }
}

pub fn instrument(instrument: Instrument) -> Sample {
    let make = |length, peak, wave: fn(&mut Synth) -> f32| Synth::render(length, peak, wave);
    match instrument {
        Instrument::Kick => make(0.22, 0.75, |s| s.sine(0, 52.0 + 130.0 * s.decay(0.022)) * s.decay(0.08)),
        Instrument::Snare => {
            make(0.18, 0.42, |s| noise_near(s, 0, 2200.0, 1.0) * s.decay(0.05) + s.sine(0, 190.0) * 0.6 * s.decay(0.03))
        }
        Instrument::Hat => make(0.06, 0.15, |s| (s.noise() - noise_below(s, 0, 3000.0) * 0.5) * s.decay(0.014)),
        // Two octaves down, with enough overtones for a television's speaker.
        Instrument::Bass => make(0.4, 0.55, |s| {
            let saw = s.saw(0, C / 4.0);
            (s.filter(0, saw, 220.0 + 900.0 * s.decay(0.05), 0.7).0 + s.sine(1, C / 4.0) * -0.5) * s.decay(0.22)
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
            s.filter(0, saw, 300.0 + 1900.0 * s.decay(0.09), 0.6).0 * s.decay(0.28)
        }),
    }
}

pub const AMBIENCE_LENGTH: f32 = 3.0;

/// One swell. Played again every half of its length, the swells add up to a steady sound.
pub fn ambience(ambience: Ambience) -> Sample {
    Synth::render(AMBIENCE_LENGTH, 0.06, |s| {
        let wave = match ambience {
            Ambience::Crowd => applause(s),
            Ambience::Wind => noise_near(s, 0, 380.0 + 220.0 * s.swell(AMBIENCE_LENGTH), 0.45),
            Ambience::Lava | Ambience::Simmer => {
                let bubbles = s.crackle(7.0);
                let pitch = if ambience == Ambience::Lava { 170.0 } else { 520.0 };
                noise_below(s, 0, pitch) + s.filter(1, bubbles, pitch * 1.5, 0.03).1 * 0.4
            }
        };
        wave * s.swell(AMBIENCE_LENGTH)
    })
}
