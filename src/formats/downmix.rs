//! Folding any set of channels into left and right.

use std::f32::consts::FRAC_1_SQRT_2;
use symphonia::core::audio::{Channels, Position};

const LEFT: Position = Position::FRONT_LEFT_CENTER
    .union(Position::REAR_LEFT)
    .union(Position::SIDE_LEFT)
    .union(Position::TOP_FRONT_LEFT)
    .union(Position::TOP_REAR_LEFT);
const RIGHT: Position = Position::FRONT_RIGHT_CENTER
    .union(Position::REAR_RIGHT)
    .union(Position::SIDE_RIGHT)
    .union(Position::TOP_FRONT_RIGHT)
    .union(Position::TOP_REAR_RIGHT);
/// The subwoofer's channel only adds to what the others hold, and a stereo mix leaves it out.
const RUMBLE: Position = Position::LFE1.union(Position::LFE2);

/// How much of a channel goes to the left and to the right. The front pair lead the rest by 3 dB.
fn shares(channels: &Channels, channel: usize) -> [f32; 2] {
    let position = match channels {
        Channels::Positioned(positions) if channels.count() > 2 => positions.iter().nth(channel),
        _ if channels.count() == 1 => Some(Position::FRONT_CENTER),
        _ => [Position::FRONT_LEFT, Position::FRONT_RIGHT].get(channel).copied(),
    };
    match position {
        Some(Position::FRONT_LEFT) => [1.0, 0.0],
        Some(Position::FRONT_RIGHT) => [0.0, 1.0],
        Some(position) if LEFT.contains(position) => [FRAC_1_SQRT_2, 0.0],
        Some(position) if RIGHT.contains(position) => [0.0, FRAC_1_SQRT_2],
        Some(position) if RUMBLE.contains(position) => [0.0; 2],
        _ => [FRAC_1_SQRT_2; 2],
    }
}

/// Appends interleaved `samples` to `frames`, at a level that cannot pass full scale.
pub(super) fn append(samples: &[f32], channels: &Channels, frames: &mut Vec<[f32; 2]>) {
    let count = channels.count().max(1);
    let total = |side: usize| (0..count).map(|channel| shares(channels, channel)[side]).sum::<f32>();
    let loudest = total(0).max(total(1));
    let start = frames.len();
    frames.resize(start + samples.len() / count, [0.0; 2]);
    for channel in 0..count {
        let [left, right] = shares(channels, channel).map(|share| share / loudest);
        for (frame, &sample) in frames[start..].iter_mut().zip(samples.iter().skip(channel).step_by(count)) {
            // A file of floats can hold anything.
            let sample = if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
            frame[0] += sample * left;
            frame[1] += sample * right;
        }
    }
}
