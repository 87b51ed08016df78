//! The announcer's recordings, as samples.

use crate::formats::decoder::Decoder;
use crate::game::present::cues::synth::Sample;

pub fn decode(ogg: &'static [u8]) -> Result<Sample, String> {
    let mut decoder = Decoder::of(ogg)?;
    let mut frames = Vec::new();
    let mut rate = 0;
    while let Some(found) = decoder.read(&mut frames)? {
        rate = found;
    }
    Ok(Sample { values: frames.iter().map(|[left, _]| *left).collect(), rate: rate as f32 })
}
