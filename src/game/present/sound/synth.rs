//! The synthesiser's few parts: oscillators, noise, a filter and an envelope.

use crate::game::rules::base::Rng;
use crate::phys::math::{TAU, ramp};

/// Of everything that is synthesised.
const RATE: f32 = 22_050.0;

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
        let next = |index: usize| {
            synth.time = index as f32 / RATE;
            wave(&mut synth) * ramp(0.0, 0.003, synth.time) * ramp(length, length * 0.8, synth.time)
        };
        let mut values: Vec<_> = (0..(length * RATE) as usize).map(next).collect();
        let gain = peak / values.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
        values.iter_mut().for_each(|value| *value *= gain);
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

    /// What is below a frequency, and what is near it. A lower `damping` rings more.
    pub fn filter(&mut self, slot: usize, input: f32, hertz: f32, damping: f32) -> (f32, f32) {
        let [low, band] = &mut self.filters[slot];
        let step = (TAU * hertz / RATE).min(0.95);
        *low += step * *band;
        *band += step * (input - *low - damping * *band);
        (*low, *band)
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
