//! Changing the sample rate of a stereo stream, with no false tones from what the new rate cannot hold.

use crate::platform::heap::by_library;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType, WindowFunction};

/// The frames that one step makes.
pub const CHUNK: usize = 256;
/// The filter's length, in frames at the slower rate. A Pi has little time to spare for more.
const TAPS: usize = 64;
const CHANNELS: usize = 2;
/// Places between two frames at which the filter is worked out in advance.
const OVERSAMPLING: usize = 64;
/// The factor by which the ratio of the rates may later change: not at all.
const RATIO_LEEWAY: f64 = 1.0;

pub struct Resampler {
    /// None when the two rates are the same.
    filter: Option<Async<f32>>,
}

impl Resampler {
    /// Neither rate may be zero.
    pub fn new(from: u32, to: u32) -> Self {
        if from == to {
            return Self { filter: None };
        }
        let taps = TAPS * from.div_ceil(to) as usize;
        let parameters = SincInterpolationParameters::new(taps, WindowFunction::Blackman)
            .oversampling_factor(OVERSAMPLING)
            .interpolation(SincInterpolationType::Linear);
        let ratio = f64::from(to) / f64::from(from);
        let filter =
            by_library(|| Async::new_sinc(ratio, RATIO_LEEWAY, &parameters, CHUNK, CHANNELS, FixedAsync::Output));
        Self { filter: Some(filter.expect("the ratio is above zero")) }
    }

    /// How many frames the next step takes.
    pub fn frames_wanted(&self) -> usize {
        self.filter.as_ref().map_or(CHUNK, |filter| filter.input_frames_next())
    }

    /// `input` is as long as [`Self::frames_wanted`] asked.
    pub fn step(&mut self, input: &[[f32; 2]], output: &mut [[f32; 2]; CHUNK]) {
        let Some(filter) = &mut self.filter else {
            output.copy_from_slice(input);
            return;
        };
        let input = InterleavedSlice::new(input.as_flattened(), CHANNELS, input.len()).expect("frames are whole");
        let mut output =
            InterleavedSlice::new_mut(output.as_flattened_mut(), CHANNELS, CHUNK).expect("frames are whole");
        filter.process_into_buffer(&input, &mut output, None).expect("both are as long as it asked");
    }
}
