//! The dish, the waves of bugs, and what a munch does to them.

use super::swarm::{BugSet, Swarm};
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
pub const COOLDOWN: Tick = ticks(0.285);
/// A player may have seen the bugs as they were 0.2 s before the room did; this is how far one flies in that time.
pub(super) const LAG_ALLOWANCE: f32 = 0.2 * SCATTER_SPEED;
pub(super) const BIGGEST_MOUTHFUL: usize = 8;

pub(super) const WAVES: u8 = 3;
/// The next wave comes when only this many bugs are left, or after this long.
pub(super) const STRAGGLERS: usize = 3;
pub(super) const LONGEST_WAVE: Tick = ticks(15.0);

pub struct Duckies {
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
    pub eaten: [i32; MAX_BEANS],
    pub(super) munches: Presses,
    /// When each bean last munched and caught something.
    pub(super) swallowed_at: [Tick; MAX_BEANS],
    pub waves: u8,
    pub(super) last_wave_at: Tick,
    pub(super) last_wave: BugSet,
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
    pub(super) fn new(seed: u64) -> Self {
        Self {
            swarm: Swarm::new(seed),
            eaten: [0; MAX_BEANS],
            munches: Presses::at_most_every(COOLDOWN),
            swallowed_at: [LONG_AGO; MAX_BEANS],
            waves: 0,
            last_wave_at: LONG_AGO,
            last_wave: BugSet::default(),
        }
    }
}

impl Duckies {
    /// Sizes the dish for a level's party, and seats the beans round it.
    pub(super) fn seated_in(level: &mut Level) -> Self {
        let dish = DISH * level.growth().min(MOST_GROWTH);
        let crowd = (level.beans() as f32 / USUAL_DUCKS).max(1.0);
        level.start_in_ring(Vec3::ZERO, dish * PERCH);
        Self {
            dish,
            bill_ring: BILL_RING * crowd.sqrt(),
            wave_size: (WAVE_SIZE as f32 * crowd) as usize,
            bearings: level.starts.map(|start| flat(start.feet).normalize_or_zero()),
        }
    }

    /// Where a bean's duck bites.
    pub fn bill(&self, bean: BeanId) -> Vec2 {
        self.bearings[bean] * self.bill_ring
    }

    pub(super) fn release_wave(&self, state: &mut State, at: Tick) {
        state.waves = state.waves.saturating_add(1);
        state.last_wave = state.swarm.release(self.wave_size, state.waves.into());
        state.last_wave_at = at;
    }

    /// Eats those of the bugs that nobody has had first, and scatters the others that are near.
    pub(super) fn munch(&self, state: &mut State, bean: BeanId, bugs: BugSet, at: Tick) {
        let swarm = &mut state.swarm;
        let eaten = bugs.shared_with(swarm.alive);
        swarm.alive = swarm.alive.without(eaten);
        for bug in swarm.touching(self.bill(bean), SPLASH).iter() {
            swarm.velocity[bug] = (swarm.position[bug] - self.bill(bean)).normalize_or(Vec2::X) * SCATTER_SPEED;
        }
        state.eaten[bean] += eaten.count() as i32;
        state.munches.press(bean, at);
        if !eaten.is_empty() {
            state.swallowed_at[bean] = at;
        }
    }
}
