//! Choosing a person's clip from how they move, and fading from one to the next.

use super::motion::{Act, Motion};
use crate::game::present::people::{Clips, Move, Pose};
use crate::game::rules::base::{BeanId, seconds};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::tuning::DIVE_TIME;
use crate::game::rules::round::Posture;
use crate::phys::math::{FloatExt, ease, ramp};

const FADE: f32 = 0.14;
/// Seconds that the clips which play once are fitted to, whatever their own length.
const TAKE_OFF: f32 = 0.4;
const LANDING: f32 = 0.35;
const REELING: f32 = 0.5;
/// Each gait, and the share of a full run at which it plays alone.
const GAITS: [(Move, f32); 4] = [(Move::Idle, 0.0), (Move::Walk, 0.22), (Move::Jog, 0.55), (Move::Sprint, 0.95)];

#[derive(Clone, Copy, Default)]
pub struct Actor {
    pub pose: Pose,
    /// The pose that it is fading from.
    faded: Pose,
    /// `Idle` stands for the blend of gaits.
    playing: Option<Move>,
    age: f32,
    /// Shared by the gaits, so that their feet keep in step.
    stride: f32,
}

impl Actor {
    pub fn act(&mut self, motion: &Motion, clips: &Clips, bean: BeanId, passed: f32) {
        self.age += passed;
        let wanted = self.choose(motion);
        match self.playing.replace(wanted) {
            Some(before) if before == wanted => {}
            Some(_) => {
                self.faded = self.pose;
                self.age = 0.0;
            }
            None => self.age = FADE,
        }
        let clip = clips.get(wanted);
        // Each is out of step with its neighbours.
        let looped = (self.age / clip.seconds + bean as f32 * 0.37).fract();
        let pose = match (wanted, motion.act) {
            (Move::Idle, _) => self.gait(motion.pace(), clips, looped, passed),
            (Move::TakeOff, _) => clip.at(self.age / TAKE_OFF),
            (Move::Land, _) => clip.at(self.age / LANDING),
            (Move::Reel, _) => clip.at(self.age / REELING),
            (Move::Roll, _) => clip.at(self.age / seconds(DIVE_TIME)),
            (_, Act::Held(Posture::Hauling(effort))) => clip.at(effort),
            _ => clip.at(looped),
        };
        self.pose = if self.age < FADE { self.faded.mix(&pose, ease(-0.02, FADE, self.age)) } else { pose };
    }

    fn choose(&self, motion: &Motion) -> Move {
        let still_in = |playing: Move, length: f32| self.playing == Some(playing) && self.age < length;
        let was_aloft = matches!(self.playing, Some(Move::TakeOff | Move::Fall));
        match (motion.act, motion.stance) {
            (Act::Held(Posture::Tumbling), _) | (_, Stance::Tumbling) => Move::Reel,
            (Act::Held(Posture::Riding), _) => Move::Ride,
            (Act::Held(Posture::Hauling(_)), _) => Move::Haul,
            (Act::Held(Posture::Shoving), _) => Move::Shove,
            (_, Stance::Hanging) => Move::Fall,
            (Act::Heckling, _) => Move::Wave,
            (_, Stance::Diving) => Move::Roll,
            (Act::Cheering, _) => Move::Dance,
            _ if motion.shove() > 0.0 => Move::Shove,
            (_, Stance::Airborne) if still_in(Move::TakeOff, TAKE_OFF) => Move::TakeOff,
            (_, Stance::Airborne) if !was_aloft && motion.velocity.y > 1.0 => Move::TakeOff,
            (_, Stance::Airborne) => Move::Fall,
            // Whoever is running runs on.
            _ if motion.pace() > 0.4 => Move::Idle,
            (Act::Waving, _) => Move::Wave,
            _ if was_aloft || still_in(Move::Land, LANDING) => Move::Land,
            _ => Move::Idle,
        }
    }

    fn gait(&mut self, pace: f32, clips: &Clips, idling: f32, passed: f32) -> Pose {
        let faster = GAITS.iter().position(|&(_, own)| pace < own).unwrap_or(GAITS.len() - 1);
        let (slow, from) = GAITS[faster - 1];
        let (fast, to) = GAITS[faster];
        let share = ramp(from, to, pace);
        let stepping = if slow == Move::Idle { fast } else { slow };
        self.stride = (self.stride + passed / clips.get(stepping).seconds.lerp(clips.get(fast).seconds, share)).fract();
        let sample = |gait: Move| clips.get(gait).at(if gait == Move::Idle { idling } else { self.stride });
        match share {
            0.0 => sample(slow),
            1.0 => sample(fast),
            _ => sample(slow).mix(&sample(fast), share),
        }
    }
}
