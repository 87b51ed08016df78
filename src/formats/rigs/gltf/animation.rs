//! A glTF animation as evenly spaced poses.

use super::accessor::Buffers;
use crate::formats::rigs::limits::MOST_NODES;
use crate::formats::rigs::rig::{RigNode, Take, Transform};
use gltf::json::animation::{Animation, Interpolation, Property};
use gltf::json::validation::Checked::Valid;

/// One property of one node, through time.
struct Track {
    node: usize,
    property: Property,
    times: Vec<f32>,
    values: Vec<[f32; 4]>,
    /// Whether it jumps from one value to the next.
    steps: bool,
}

impl Track {
    fn apply(&self, time: f32, to: &mut Transform) {
        let after = self.times.partition_point(|&key| key <= time).min(self.times.len() - 1);
        let before = after.saturating_sub(1);
        let share = ((time - self.times[before]) / (self.times[after] - self.times[before]).max(1e-6)).clamp(0.0, 1.0);
        let share = if self.steps { share.floor() } else { share };
        let from = self.values[before];
        let until = self.values[after];
        // A rotation and its negative are the same, and the nearer one is the short way round.
        let opposed = matches!(self.property, Property::Rotation)
            && from.iter().zip(until).map(|(a, b)| a * b).sum::<f32>() < 0.0;
        let until_share = if opposed { -share } else { share };
        let [x, y, z, w] = std::array::from_fn(|i| from[i] * (1.0 - share) + until[i] * until_share);
        match self.property {
            Property::Translation => to.translation = [x, y, z],
            Property::Rotation => to.rotation = [x, y, z, w],
            Property::Scale => to.scale = [x, y, z],
            Property::MorphTargetWeights => {}
        }
    }
}

pub(super) fn take(buffers: &Buffers, name: &str, animation: &Animation, nodes: &[RigNode]) -> Option<Take> {
    /// Over all of a take's tracks, which may share their bytes.
    const MOST_KEYS: usize = 1_000_000;
    let mut tracks = Vec::new();
    let mut keys = 0usize;
    for channel in animation.channels.iter().take(4 * MOST_NODES) {
        let Valid(property @ (Property::Translation | Property::Rotation | Property::Scale)) = channel.target.path
        else {
            continue;
        };
        let sampler = animation.samplers.get(channel.sampler.value())?;
        keys = keys.saturating_add(buffers.count(sampler.input)?.max(buffers.count(sampler.output)?));
        if keys > MOST_KEYS {
            return None;
        }
        let times = buffers.read::<1>(sampler.input)?.into_flattened();
        let mut values = buffers.read(sampler.output)?;
        if sampler.interpolation == Valid(Interpolation::CubicSpline) {
            // Each value lies between its two tangents.
            values = values.into_iter().skip(1).step_by(3).collect();
        }
        let node = channel.target.node.value();
        let steps = sampler.interpolation == Valid(Interpolation::Step);
        if node >= nodes.len() || times.is_empty() || times.len() != values.len() {
            return None;
        }
        tracks.push(Track { node, property, times, values, steps });
    }
    let start = tracks.iter().map(|track| track.times[0]).fold(f32::MAX, f32::min);
    let end = tracks.iter().flat_map(|track| track.times.last().copied()).fold(0.0, f32::max);
    Some(Take::sample(name, end - start, nodes.len(), |time| {
        let mut pose: Vec<_> = nodes.iter().map(|node| node.local).collect();
        for track in &tracks {
            track.apply(start + time, &mut pose[track.node]);
        }
        pose
    }))
}
