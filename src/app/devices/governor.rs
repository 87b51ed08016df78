//! Trades detail for speed when frames are slow, and keeps a trade only if it is measured to pay.
//!
//! The ways to draw form a ladder. A survey times one rung after another, from the top down, until one holds the frame
//! rate. If none does, it settles on the finest that is about as fast as the fastest.

use crate::gfx::Quality;
use std::time::Duration;

/// Shares of the screen's resolution. Stretching has its own cost, which a smaller first step would not earn back.
const SCALES: [f32; 4] = [1.0, 0.75, 0.6, 0.5];
/// A sample lasts about this long, within these numbers of frames.
const SAMPLE_TIME: Duration = Duration::from_millis(750);
const FEWEST_FRAMES: u32 = 6;
const MOST_FRAMES: u32 = 60;
/// Frames this far over their budget, on average, are slow.
const SLOW: f32 = 1.12;
/// So many slow samples in a row start a survey. Fewer may be a passing load.
const SLOW_SAMPLES: u32 = 3;
/// A coarser rung must take no more than this share of a finer one's time.
const PAYS: f32 = 0.9;
/// Samples between surveys. The rest doubles each time that a survey changes nothing.
const SHORTEST_REST: u32 = 8;
const LONGEST_REST: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureDetail {
    pub quality: Quality,
    /// Of the 3D view, as a share of the screen's resolution.
    pub scale: f32,
}

#[derive(Default)]
struct FrameSample {
    frames: u32,
    total: Duration,
    longest: Duration,
}

impl FrameSample {
    /// Once there is enough, returns the mean in seconds and starts again. The worst frame is left out, since that may
    /// have built a round.
    fn add(&mut self, taken: Duration) -> Option<f32> {
        self.frames += 1;
        self.total += taken;
        self.longest = self.longest.max(taken);
        if self.frames < FEWEST_FRAMES || (self.total < SAMPLE_TIME && self.frames < MOST_FRAMES) {
            return None;
        }
        let Self { frames, total, longest } = std::mem::take(self);
        Some((total - longest).as_secs_f32() / (frames - 1) as f32)
    }
}

pub struct Governor {
    /// From the finest down.
    ladder: Vec<PictureDetail>,
    settled_on: usize,
    /// The rung being timed, while there is a survey.
    trying: Option<usize>,
    /// Each rung's time in this survey, in budgets.
    times: Vec<f32>,
    sample: FrameSample,
    slow_samples: u32,
    /// Samples to wait between surveys, and how many have gone by since the last.
    rest: u32,
    rested: u32,
    /// Whether the last survey found that no rung holds the frame rate.
    nothing_holds: bool,
}

impl Governor {
    /// `may_drop_quality` is for a preset that the player did not choose. A `fixed_scale` is never changed.
    pub fn new(quality: Quality, may_drop_quality: bool, fixed_scale: Option<f32>) -> Self {
        let scales = fixed_scale.as_ref().map_or(&SCALES[..], std::slice::from_ref);
        let mut ladder = Vec::new();
        if quality == Quality::High {
            ladder.push(PictureDetail { quality, scale: scales[0] });
        }
        if quality == Quality::Low || may_drop_quality {
            ladder.extend(scales.iter().map(|&scale| PictureDetail { quality: Quality::Low, scale }));
        }
        Self {
            times: vec![f32::INFINITY; ladder.len()],
            ladder,
            settled_on: 0,
            trying: None,
            sample: FrameSample::default(),
            slow_samples: 0,
            rest: SHORTEST_REST,
            rested: 0,
            nothing_holds: false,
        }
    }

    /// How to draw the next frame.
    pub fn detail(&self) -> PictureDetail {
        self.ladder[self.trying.unwrap_or(self.settled_on)]
    }

    /// The preset that it is not merely trying.
    pub fn settled_quality(&self) -> Quality {
        self.ladder[self.settled_on].quality
    }

    /// Times from two scenes cannot be compared, so a survey that spans them is called off.
    pub fn change_scene(&mut self) {
        self.trying = None;
        self.sample = FrameSample::default();
    }

    /// Takes the time that a frame took, and what it should have.
    pub fn note(&mut self, taken: Duration, budget: Duration) {
        let Some(seconds) = self.sample.add(taken) else { return };
        let time = seconds / budget.as_secs_f32();
        if let Some(rung) = self.trying {
            return self.survey(rung, time);
        }
        self.slow_samples = if time > SLOW { self.slow_samples + 1 } else { 0 };
        self.rested += 1;
        let is_rested = self.rested >= self.rest;
        if is_rested && self.settled_on > self.finest_allowed() {
            self.times.fill(f32::INFINITY);
            // A rung that does not hold has to show again that it beats every one above it.
            self.trying = Some(if time > SLOW { self.finest_allowed() } else { self.settled_on - 1 });
        } else if self.slow_samples >= SLOW_SAMPLES && (is_rested || !self.nothing_holds) {
            self.times.fill(f32::INFINITY);
            self.survey(self.settled_on, time);
        }
    }

    /// Once `high` has been given up it stays so, since going back takes a new window.
    fn finest_allowed(&self) -> usize {
        self.ladder.iter().position(|detail| detail.quality == self.settled_quality()).unwrap_or(0)
    }

    fn survey(&mut self, rung: usize, time: f32) {
        self.times[rung] = time;
        if time > SLOW && rung + 1 < self.ladder.len() {
            self.trying = Some(rung + 1);
            return;
        }
        let fastest = self.times.iter().copied().fold(f32::INFINITY, f32::min);
        let will_do = |time: f32| time <= SLOW || fastest > time * PAYS;
        let best = self.times.iter().position(|&time| will_do(time)).unwrap_or(rung);
        self.rest = if best == self.settled_on { (self.rest * 2).min(LONGEST_REST) } else { SHORTEST_REST };
        self.nothing_holds = self.times[best] > SLOW;
        self.settled_on = best;
        self.trying = None;
        self.slow_samples = 0;
        self.rested = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: Duration = Duration::from_micros(16_667);
    const FRAMES: usize = 30_000;

    /// `cost` is a frame's, in budgets. Returns the detail of each frame.
    fn play(governor: &mut Governor, cost: impl Fn(PictureDetail) -> f32) -> Vec<PictureDetail> {
        let frame = |_| {
            let detail = governor.detail();
            governor.note(BUDGET.mul_f32(cost(detail)), BUDGET);
            detail
        };
        (0..FRAMES).map(frame).collect()
    }

    #[track_caller]
    fn assert_mostly(frames: &[PictureDetail], quality: Quality, scale: f32) {
        let count = frames.iter().filter(|&&detail| detail == PictureDetail { quality, scale }).count();
        assert!(count > FRAMES * 95 / 100, "{count} frames of {FRAMES}");
    }

    #[test]
    fn it_settles_at_the_sharpest_scale_that_holds_and_recovers_when_the_load_goes() {
        let mut governor = Governor::new(Quality::Low, true, None);
        // With vsync, a frame that is a little late is a whole one late.
        let frames = play(&mut governor, |detail| (2.5 * detail.scale * detail.scale).ceil());
        assert_mostly(&frames, Quality::Low, 0.6);
        play(&mut governor, |_| 1.0);
        assert_eq!(governor.detail().scale, 1.0);
    }

    #[test]
    fn a_step_that_does_not_pay_is_undone() {
        let stretching_is_slow =
            |detail: PictureDetail| if detail.scale < 1.0 { 2.4 * (0.5 + detail.scale) } else { 2.0 };
        assert_mostly(&play(&mut Governor::new(Quality::Low, true, None), stretching_is_slow), Quality::Low, 1.0);
        assert_mostly(&play(&mut Governor::new(Quality::High, true, None), |_| 2.0), Quality::High, 1.0);
    }

    #[test]
    fn a_step_that_has_stopped_paying_is_undone() {
        let mut governor = Governor::new(Quality::Low, true, None);
        assert_mostly(&play(&mut governor, |detail| 8.0 * detail.scale), Quality::Low, 0.5);
        // The next rung up is slower still, and only the top one is better.
        let cost = |detail: PictureDetail| if detail.scale < 1.0 { 4.0 * detail.scale } else { 2.0 };
        play(&mut governor, cost);
        assert_mostly(&play(&mut governor, cost), Quality::Low, 1.0);
    }

    #[test]
    fn auto_steps_down_from_high_and_a_player_s_choices_stand() {
        let cost = |detail: PictureDetail| if detail.quality == Quality::High { 3.0 } else { 1.0 };
        assert_mostly(&play(&mut Governor::new(Quality::High, true, None), cost), Quality::Low, 1.0);
        assert_mostly(&play(&mut Governor::new(Quality::High, false, None), cost), Quality::High, 1.0);
        assert_mostly(&play(&mut Governor::new(Quality::Low, true, Some(0.9)), |it| 9.0 * it.scale), Quality::Low, 0.9);
    }

    #[test]
    fn a_slow_second_costs_no_detail() {
        let mut governor = Governor::new(Quality::High, true, None);
        for _ in 0..20 {
            governor.note(BUDGET * 3, BUDGET);
        }
        assert!(play(&mut governor, |_| 1.0).iter().all(|detail| detail.quality == Quality::High));
    }

    #[test]
    fn a_lighter_scene_is_not_taken_for_a_step_that_paid() {
        let mut governor = Governor::new(Quality::High, true, None);
        while governor.detail().quality == Quality::High {
            governor.note(BUDGET * 2, BUDGET);
        }
        governor.change_scene();
        assert_mostly(&play(&mut governor, |_| 1.0), Quality::High, 1.0);
    }
}
