//! How poses follow a message: up from their owners, and down from the room with their ages.

use super::pose_history::TimedPose;
use crate::game::rules::base::Tick;
use crate::game::rules::base::wire::{Parsed, Reader, Writer};
use crate::game::rules::bean::{BeanPose, Bounds};

/// Ticks between poses.
pub(super) const POSE_INTERVAL: Tick = 2;
/// A pose's age travels in intervals, and one too old for that is no longer relayed.
const AGE_BITS: u32 = 4;
pub(super) const STALE: Tick = POSE_INTERVAL << AGE_BITS;

pub(super) fn write_reported(wire: &mut Writer, pose: Option<BeanPose>, bounds: &Bounds) {
    wire.put(&pose.is_some());
    if let Some(pose) = pose {
        pose.write(wire, bounds);
    }
}

pub(super) fn read_reported(wire: &mut Reader, bounds: &Bounds) -> Parsed<Option<BeanPose>> {
    let is_there: bool = wire.take()?;
    if is_there { BeanPose::read(wire, bounds).map(Some) } else { Ok(None) }
}

pub(super) fn write_relayed(wire: &mut Writer, timed: Option<&TimedPose>, now: Tick, bounds: &Bounds) {
    wire.put(&timed.is_some());
    if let Some(TimedPose { at, pose }) = timed {
        let age = (now - at).max(0) / POSE_INTERVAL;
        wire.bits(age as u32, AGE_BITS);
        pose.write(wire, bounds);
    }
}

pub(super) fn read_relayed(wire: &mut Reader, sent_at: Tick, bounds: &Bounds) -> Parsed<Option<TimedPose>> {
    let is_there: bool = wire.take()?;
    if !is_there {
        return Ok(None);
    }
    let age = wire.bits(AGE_BITS)? as Tick * POSE_INTERVAL;
    Ok(Some(TimedPose { at: sent_at - age, pose: BeanPose::read(wire, bounds)? }))
}
