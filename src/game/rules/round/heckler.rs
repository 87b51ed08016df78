//! A person who is out or home rides a cloud over the level, and drops water bombs on those still playing.

use super::ledger::{BOMB_RADIUS, WaterBomb};
use super::level::Level;
use super::minigame::{Arena, Minigame};
use super::requests::Standings;
use crate::game::rules::base::{BeanId, BeanSet, DT, Tick, ticks};
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::bean::{Force, Input};
use crate::phys::math::{FloatExt, Vec2, Vec3, flat, lift};

/// Time to see what has happened to one's bean, before the cloud comes.
const FAREWELL: Tick = ticks(2.0);
/// Of a rider's feet, above its target ring.
pub const CLOUD_HEIGHT: f32 = 3.4;
/// Metres a second: a little faster than a bean runs.
const RING_SPEED: f32 = 7.0;
/// The ring keeps within this many metres of the bean that it follows, so that it is always in someone's view.
const LEASH: f32 = 4.5;
/// The share of the way that the ring moves in a tick: toward that bean's height, and back within its leash.
const RING_EASING: f32 = 0.08;
pub(super) const SPLASH: Force = Force { speed: 3.2, lift: 2.2, stun: 0.0 };
/// A bean whose feet are further than this above or below a splash stays dry.
const SPLASH_HEIGHT: f32 = 1.5;
/// With this few left, bombs are only paint and confetti.
const LAST_FEW: usize = 2;

pub(super) fn is_heckling(level: &Level, standings: &Standings, bean: BeanId, now: Tick) -> bool {
    let is_done = standings[bean].decided_at().is_some_and(|at| now - at >= FAREWELL);
    is_done && level.setup.hecklers && level.setup.people.contains(bean)
}

/// Whether bombs do no more than look pretty by now.
pub fn are_bombs_confetti(standings: &Standings) -> bool {
    standings.iter().filter(|outcome| outcome.decided_at().is_none()).count() <= LAST_FEW
}

/// Stragglers in a race and anyone with a helping hand have trouble enough.
pub(super) fn is_splashed<G: Minigame>(arena: &Arena<G>, bean: BeanId, bomb: &WaterBomb) -> bool {
    let offset = arena.beans.feet(bean) - bomb.target;
    let is_under_it = flat(offset).length() < BOMB_RADIUS && offset.y.abs() < SPLASH_HEIGHT;
    let is_straggler = || arena.level.route.is_some() && 2 * arena.race_position(bean) > arena.beans.count();
    is_under_it && !arena.level.setup.helped.contains(bean) && !are_bombs_confetti(arena.standings) && !is_straggler()
}

/// What only a heckler's own machine knows.
#[derive(Clone, Copy)]
pub struct Heckler {
    /// The middle of its target ring.
    pub ring: Vec3,
    /// The bean that it keeps near.
    pub follows: BeanId,
    was_switching: bool,
}

impl Heckler {
    /// `in_view` has the beans that this machine's screen can show.
    pub(super) fn over<G: Minigame>(arena: &Arena<G>, in_view: BeanSet) -> Option<Self> {
        let follows = cheapest(in_view.iter(), |&bean| -arena.progress(bean))?;
        Some(Self { ring: arena.beans.feet(follows), follows, was_switching: false })
    }

    pub(super) fn steer<G: Minigame>(&mut self, arena: &Arena<G>, in_view: BeanSet, input: Input) {
        let is_switching = input.dive || input.push;
        if (is_switching && !self.was_switching) || !in_view.contains(self.follows) {
            let next = in_view.iter().find(|&bean| bean > self.follows).or(in_view.iter().next());
            self.follows = next.unwrap_or(self.follows);
        }
        self.was_switching = is_switching;

        let mut spot = flat(self.ring) + input.stick.clamp_length_max(1.0) * RING_SPEED * DT;
        if arena.level.route.is_some() {
            // It keeps up with a racer by itself, so the stick is all for aiming.
            spot += flat(arena.beans.velocity[self.follows]) * DT;
        } else {
            // In an arena it may roam from one bean to the next.
            let nearest = cheapest(in_view.iter(), |&bean| arena.beans.spot(bean).distance_squared(spot));
            self.follows = nearest.unwrap_or(self.follows);
        }
        let anchor = arena.beans.feet(self.follows);
        let on_leash = flat(anchor) + (spot - flat(anchor)).clamp_length_max(LEASH);
        let is_on_a_floor = arena.beans.velocity[self.follows].y == 0.0;
        let height = if is_on_a_floor { self.ring.y.lerp(anchor.y, RING_EASING) } else { self.ring.y };
        self.ring = lift(spot.lerp(on_leash, RING_EASING), height);
    }

    pub(super) fn velocity_since(&self, last_ring: Vec3) -> Vec2 {
        flat(self.ring - last_ring) / DT
    }
}
