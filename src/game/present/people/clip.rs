//! Clips: the things that a person does, each as evenly spaced poses.

use super::skeleton::Pose;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Idle,
    Walk,
    Jog,
    Sprint,
    TakeOff,
    Fall,
    Land,
    Roll,
    Reel,
    Dance,
    Wave,
    Shove,
    Ride,
    /// It runs from slack to full effort, and not through time.
    Haul,
}

impl Move {
    pub const ALL: [Self; 14] = {
        use Move::*;
        [Idle, Walk, Jog, Sprint, TakeOff, Fall, Land, Roll, Reel, Dance, Wave, Shove, Ride, Haul]
    };
}

#[derive(Clone)]
pub struct Clip {
    pub seconds: f32,
    /// Two or more. A loop ends as it begins, and a gait begins with the left foot forward.
    pub poses: Rc<[Pose]>,
}

impl Clip {
    /// `phase` runs from 0 to 1, and the last pose holds after that.
    pub fn at(&self, phase: f32) -> Pose {
        let place = phase.clamp(0.0, 1.0) * (self.poses.len() - 1) as f32;
        let before = (place as usize).min(self.poses.len() - 2);
        self.poses[before].mix(&self.poses[before + 1], place - before as f32)
    }
}
