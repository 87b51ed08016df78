//! The synthesiser's few parts: oscillators, noise, a filter and an envelope.

use crate::game::rules::base::Rng;
use crate::phys::math::{TAU, ramp};

/// Of everything that is synthesised.
const RATE: f32 = 22_050.0;

pub const MIDDLE_C: f32 = 261.63;
/// Seconds of fading in, and the share of a sound after which it fades out.
const FADE_IN: f32 = 0.003;
const FADE_OUT_FROM: f32 = 0.8;

/// What a filter lets through.
pub struct Filtered {
    pub below: f32,
    pub near: f32,
}

/// Mono.
#[derive(Clone, Default)]
pub struct Sample {
    pub values: Vec<f32>,
    pub rate: f32,
}

/// The running state of one sound. Each slot is an oscillator's phase, or a filter's memory.
#[derive(Default)]
pub struct Synth {
    /// In seconds.
    pub time: f32,
    phases: [f32; 8],
    filters: [[f32; 2]; 3],
    rng: Rng,
}

impl Synth {
    /// Scales the sound to a peak, and fades both ends so that it cannot click.
    pub fn render(length: f32, peak: f32, mut wave: impl FnMut(&mut Self) -> f32) -> Sample {
        let mut synth = Self::default();
        let count = (length * RATE) as usize;
        let mut values = Vec::with_capacity(count);
        let mut loudest = f32::MIN_POSITIVE;
        for index in 0..count {
            synth.time = index as f32 / RATE;
            let value =
                wave(&mut synth) * ramp(0.0, FADE_IN, synth.time) * ramp(length, length * FADE_OUT_FROM, synth.time);
            loudest = loudest.max(value.abs());
            values.push(value);
        }
        let gain = peak / loudest;
        for value in &mut values {
            *value *= gain;
        }
        Sample { values, rate: RATE }
    }

    /// From -1 to 1.
    pub fn saw(&mut self, slot: usize, hertz: f32) -> f32 {
        self.phases[slot] += hertz / RATE;
        self.phases[slot] -= f32::from(self.phases[slot] >= 1.0);
        2.0 * self.phases[slot] - 1.0
    }

    /// Two parabolas, which the ear cannot tell from a sine.
    pub fn sine(&mut self, slot: usize, hertz: f32) -> f32 {
        let saw = self.saw(slot, hertz);
        let rough = 4.0 * saw * (saw.abs() - 1.0);
        rough * (0.775 + 0.225 * rough.abs())
    }

    pub fn noise(&mut self) -> f32 {
        self.rng.spread(1.0)
    }

    /// Clicks, at about this many a second.
    pub fn crackle(&mut self, rate: f32) -> f32 {
        if self.rng.chance(rate / RATE) { self.noise() * 8.0 } else { 0.0 }
    }

    /// A lower `damping` rings more.
    pub fn filter(&mut self, slot: usize, input: f32, hertz: f32, damping: f32) -> Filtered {
        let [low, band] = &mut self.filters[slot];
        let step = (TAU * hertz / RATE).min(0.95);
        *low += step * *band;
        *band += step * (input - *low - damping * *band);
        Filtered { below: *low, near: *band }
    }

    pub fn noise_near(&mut self, slot: usize, hertz: f32, damping: f32) -> f32 {
        let noise = self.noise();
        self.filter(slot, noise, hertz, damping).near
    }

    pub fn noise_below(&mut self, slot: usize, hertz: f32) -> f32 {
        let noise = self.noise();
        self.filter(slot, noise, hertz, 1.2).below
    }

    /// A saw through a resonant filter: anything with a throat.
    pub fn buzz(&mut self, hertz: f32, formant: f32, damping: f32) -> f32 {
        let saw = self.saw(0, hertz);
        self.filter(0, saw, formant, damping).near
    }

    pub fn applause(&mut self) -> f32 {
        let claps = self.crackle(260.0);
        let sway = self.sine(1, 0.7);
        let roar = self.noise_near(0, 850.0 + 120.0 * sway, 0.7) + 0.5 * self.noise_near(1, 1700.0, 0.9);
        roar + 0.5 * self.filter(2, claps, 1500.0, 0.8).near
    }

    /// Falls from 1 to about a third in `seconds`, and on toward nothing.
    pub fn decay(&self, seconds: f32) -> f32 {
        let fall = 1.0 + self.time / seconds / 4.0;
        1.0 / (fall * fall * fall * fall)
    }

    /// Rises and falls again over `seconds`.
    pub fn swell(&self, seconds: f32) -> f32 {
        let share = ramp(0.0, seconds, self.time);
        4.0 * share * (1.0 - share)
    }
}
