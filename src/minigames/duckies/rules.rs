//! The dish, the waves of bugs, and what a munch does to them.

use super::layouts::Layout;
use super::swarm::{BugSet, MAX_BUGS, Swarm};
use crate::minigames::prelude::*;

/// Metres, for up to twelve ducks. Every other length is in dish radii.
const DISH: f32 = 6.0;
/// The dish grows with the party, but by no more than this.
const MOST_GROWTH: f32 = 1.4;
/// Where the ducks sit. They reach in from there, which leaves the swarm in plain view.
pub(super) const PERCH: f32 = 0.84;
/// With this many ducks or fewer. More stand in a wider ring and get more bugs.
const USUAL_DUCKS: f32 = 4.0;
const BILL_RING: f32 = 0.18;
const WAVE_SIZE: usize = 25;

/// A munch eats what touches the inner circle and scatters what touches the outer.
pub const BITE: f32 = 0.07;
pub const SPLASH: f32 = 0.18;
pub const SCATTER_SPEED: f32 = 3.0;
/// Until a duck can munch again: after a catch, after an empty munch, and after a stink bug.
pub const COOLDOWN: Tick = ticks(0.285);
pub const MISS_RECOVERY: Tick = ticks(1.4);
pub const DAZE: Tick = ticks(2.2);
/// A munch at a bug that another duck ate this recently is no miss: the news may not have arrived.
const PIPPED_WITHIN: Tick = ticks(0.5);
/// A player may have seen the bugs as they were 0.2 s before the room did; this is how far one flies in that time.
pub(super) const LAG_ALLOWANCE: f32 = 0.2 * SCATTER_SPEED;
pub(super) const BIGGEST_MOUTHFUL: usize = 8;

pub const GOLDEN_WORTH: i32 = 3;
/// With the extras, one bug in so many of a wave is golden, and the dish is stocked with a stink bug for so many.
const BUGS_TO_A_GOLDEN: usize = 8;
const BUGS_TO_A_STINKER: usize = 12;

/// The next wave comes when only this many tasty bugs are left, or when the last is overdue.
pub(super) const STRAGGLERS: usize = 3;
const CLASSIC_COURSES: Courses = Courses { waves: 3, longest_wave: ticks(15.0), has_special_bugs: false };
const COURSES_WITH_EXTRAS: Courses = Courses { waves: 5, longest_wave: ticks(8.0), has_special_bugs: true };

/// What is served in a round.
pub(super) struct Courses {
    pub waves: u8,
    pub longest_wave: Tick,
    has_special_bugs: bool,
}

impl Courses {
    /// The dish holds only so many bugs, so a party that is due bigger waves gets more of them.
    fn for_waves_of(self, wave_size: usize) -> Self {
        let dishfuls = (wave_size as f32 / MAX_BUGS as f32).max(1.0);
        Self { waves: (f32::from(self.waves) * dishfuls).round() as u8, ..self }
    }
}

pub struct Duckies {
    pub layout: Layout,
    pub(super) courses: Courses,
    /// The dish's radius in metres.
    pub(super) dish: f32,
    bill_ring: f32,
    wave_size: usize,
    /// From the centre toward each bean's duck.
    pub(super) bearings: [Vec2; MAX_BEANS],
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub swarm: Swarm,
    /// Of the living bugs.
    pub golden: BugSet,
    pub stinky: BugSet,
    /// By bug.
    eaten_at: [Tick; MAX_BUGS],
    pub scores: [i32; MAX_BEANS],
    /// Each bean's latest.
    pub munches: [Munch; MAX_BEANS],
    pub waves: u8,
    pub(super) last_wave_at: Tick,
    pub(super) last_wave: BugSet,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Munch {
    pub at: Tick,
    pub mouthful: Mouthful,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouthful {
    Empty,
    /// Another bill got there just before.
    Pipped,
    Tasty,
    Golden,
    Stinky,
}

impl Munch {
    pub fn ready_at(self) -> Tick {
        let recovery = match self.mouthful {
            Mouthful::Pipped | Mouthful::Tasty | Mouthful::Golden => COOLDOWN,
            Mouthful::Empty => MISS_RECOVERY,
            Mouthful::Stinky => DAZE,
        };
        self.at + recovery
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    /// With the bugs that the player saw under the bill.
    Munch {
        bugs: BugSet,
    },
    Wave,
}
wire!(enum Event { Munch { bugs }, Wave });

impl State {
    pub(super) fn new(seed: u64, layout: Layout) -> Self {
        Self {
            swarm: Swarm::new(seed, layout),
            golden: BugSet::default(),
            stinky: BugSet::default(),
            eaten_at: [LONG_AGO; MAX_BUGS],
            scores: [0; MAX_BEANS],
            munches: [Munch { at: LONG_AGO, mouthful: Mouthful::Tasty }; MAX_BEANS],
            waves: 0,
            last_wave_at: LONG_AGO,
            last_wave: BugSet::default(),
        }
    }

    /// The living bugs that are worth eating.
    pub fn tasty(&self) -> BugSet {
        self.swarm.alive.without(self.stinky)
    }

    pub fn can_munch(&self, bean: BeanId, at: Tick) -> bool {
        at >= self.munches[bean].ready_at()
    }

    /// What comes of munching at these bugs.
    fn mouthful(&self, bugs: BugSet, at: Tick) -> Mouthful {
        let has_any = |kind: BugSet| !bugs.shared_with(kind).is_empty();
        if has_any(self.stinky) {
            Mouthful::Stinky
        } else if has_any(self.golden) {
            Mouthful::Golden
        } else if has_any(self.swarm.alive) {
            Mouthful::Tasty
        } else if bugs.iter().any(|bug| at - self.eaten_at[bug] <= PIPPED_WITHIN) {
            Mouthful::Pipped
        } else {
            Mouthful::Empty
        }
    }

    /// Takes the bugs that still live out of the dish, and returns what they are worth.
    fn eat(&mut self, bugs: BugSet, at: Tick) -> i32 {
        let golden = bugs.shared_with(self.golden);
        let plain = bugs.shared_with(self.tasty()).without(golden);
        for bug in bugs.shared_with(self.swarm.alive).iter() {
            self.eaten_at[bug] = at;
        }
        self.swarm.alive = self.swarm.alive.without(bugs);
        self.golden = self.golden.without(bugs);
        self.stinky = self.stinky.without(bugs);
        plain.count() as i32 + golden.count() as i32 * GOLDEN_WORTH
    }

    /// Makes some of the last wave golden, and replaces the stink bugs that have been eaten.
    fn pick_special_bugs(&mut self) {
        let fresh = self.last_wave;
        // A wave lands from the middle outwards, so every so-manyth bug is spread through it.
        let golden: BugSet = fresh.iter().skip(BUGS_TO_A_GOLDEN / 2).step_by(BUGS_TO_A_GOLDEN).collect();
        let lacking = (self.swarm.alive.count() / BUGS_TO_A_STINKER).saturating_sub(self.stinky.count());
        // Stink bugs land in the very middle, which is no nearer to one duck than another.
        let stinky: BugSet = fresh.without(golden).iter().take(lacking).collect();
        self.golden = self.golden.with(golden);
        self.stinky = self.stinky.with(stinky);
    }
}

impl Duckies {
    /// Sizes the dish for a level's party, and seats the beans round it.
    pub(super) fn seated_in(level: &mut Level, rng: &mut Rng) -> Self {
        let dish = DISH * level.growth().min(MOST_GROWTH);
        let crowd = (level.beans() as f32 / USUAL_DUCKS).max(1.0);
        level.start_in_ring(Vec3::ZERO, dish * PERCH);
        let wave_size = (WAVE_SIZE as f32 * crowd) as usize;
        let bill_ring = BILL_RING * crowd.sqrt();
        Self {
            layout: Layout::numbered(level.layout(Layout::COUNT), bill_ring, rng),
            courses: if level.setup.extras { COURSES_WITH_EXTRAS.for_waves_of(wave_size) } else { CLASSIC_COURSES },
            dish,
            bill_ring,
            wave_size,
            bearings: level.starts.map(|start| flat(start.feet).normalize_or_zero()),
        }
    }

    /// Where a bean's duck bites.
    pub fn bill(&self, bean: BeanId) -> Vec2 {
        self.bearings[bean] * self.bill_ring
    }

    /// From dish radii to metres.
    pub(super) fn in_dish(&self, point: Vec2, height: f32) -> Vec3 {
        lift(point * self.dish, height)
    }

    pub(super) fn release_wave(&self, state: &mut State, at: Tick) {
        state.waves = state.waves.saturating_add(1);
        state.last_wave = state.swarm.release(self.wave_size, state.waves.into());
        state.last_wave_at = at;
        if self.courses.has_special_bugs {
            state.pick_special_bugs();
        }
    }

    /// Eats those of the bugs that nobody has had first, and scatters the others that are near.
    pub(super) fn munch(&self, state: &mut State, bean: BeanId, bugs: BugSet, at: Tick) {
        state.munches[bean] = Munch { at, mouthful: state.mouthful(bugs, at) };
        state.scores[bean] += state.eat(bugs, at);
        let swarm = &mut state.swarm;
        for bug in swarm.touching(self.bill(bean), SPLASH).iter() {
            swarm.velocity[bug] = (swarm.position[bug] - self.bill(bean)).normalize_or(Vec2::X) * SCATTER_SPEED;
        }
    }
}
