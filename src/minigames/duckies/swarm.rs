//! The bugs: discs in a dish, measured in dish radii.

pub use super::bug_set::{BugSet, MAX_BUGS};

use super::bug_set::ID_BITS;
use super::layouts::Layout;
use crate::game::rules::base::wire::{Parsed, Reader, Scale, Writer};
use crate::minigames::prelude::*;

pub const BUG_RADIUS: f32 = 0.044;
/// How far apart a new wave's bugs are, in bug radii.
const RELEASE_SPACING: f32 = 1.5;
/// Toward the layout's lure, and the same at any distance.
const PULL: f32 = 5.5;
/// A bug fancies a new speed in this range now and then, and closes this share of the gap to it in a second.
const CRUISE: std::ops::Range<f32> = 0.75..1.55;
const CRUISE_INTERVAL: Tick = 3 * TURN_INTERVAL;
const URGE: f32 = 2.0;
/// With no crowd to jostle them outwards, the last few must run faster to keep crossing the bills.
const PANIC: f32 = 1.35;
const CROWD: f32 = 12.0;
/// A bug picks a new rate of turn, up to this many radians a second, every so often.
const WANDER: f32 = 4.0;
const TURN_INTERVAL: Tick = ticks(0.3);
/// From one bug's picks to the next bug's, so that they do not all turn at once.
const STAGGER: Tick = 7;
/// The share of the swarm's net spin, beyond the layout's own, that is taken out in a second.
const SPIN_DAMPING: f32 = 4.0;
/// Bugs are sorted along x by columns, of which this many make a dish radius.
const COLUMNS_PER_RADIUS: f32 = 4096.0;

// On the wire.
const POSITION: Scale = Scale::new(1.0, 9);
const VELOCITY: Scale = Scale::new(4.0, 7);

#[derive(Clone)]
pub struct Swarm {
    pub alive: BugSet,
    pub position: [Vec2; MAX_BUGS],
    pub velocity: [Vec2; MAX_BUGS],
    layout: Layout,
    seed: u64,
}

/// Machines agree on which bugs live, but only nearly on where they are.
impl PartialEq for Swarm {
    fn eq(&self, other: &Self) -> bool {
        self.alive == other.alive
    }
}

/// A bug's column above its number, so that sorting bugs along x is sorting plain integers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u32);

impl SortKey {
    fn new(bug: usize, position: Vec2) -> Self {
        let column = ((position.x + 1.0) * COLUMNS_PER_RADIUS) as u32;
        Self(column << 8 | bug as u32)
    }

    fn column(self) -> u32 {
        self.0 >> 8
    }

    fn bug(self) -> usize {
        (self.0 & 0xff) as usize
    }
}

impl Swarm {
    pub fn new(seed: u64, layout: Layout) -> Self {
        Self {
            alive: BugSet::default(),
            position: [Vec2::ZERO; MAX_BUGS],
            velocity: [Vec2::ZERO; MAX_BUGS],
            layout,
            seed,
        }
    }

    /// Adds up to `count` bugs in a sunflower round the centre, and returns them.
    pub fn release(&mut self, count: usize, wave: u64) -> BugSet {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let fresh: BugSet = (0..MAX_BUGS).filter(|&bug| !self.alive.contains(bug)).take(count).collect();
        let mut rng = Rng::stream(self.seed, wave);
        let turn = rng.angle();
        for (index, bug) in fresh.iter().enumerate() {
            let outward = heading(turn + GOLDEN_ANGLE * index as f32);
            self.position[bug] = outward * BUG_RADIUS * RELEASE_SPACING * (index as f32 + 0.5).sqrt();
            self.velocity[bug] = rng.direction() * rng.range(CRUISE);
        }
        self.alive = self.alive.with(fresh);
        fresh
    }

    /// The living bugs that touch a circle.
    pub fn touching(&self, centre: Vec2, radius: f32) -> BugSet {
        let reach = radius + BUG_RADIUS;
        self.alive.iter().filter(|&bug| self.position[bug].distance_squared(centre) <= reach * reach).collect()
    }

    /// Radians a second, about the centre.
    pub fn spin(&self) -> f32 {
        let mut momentum = 0.0;
        let mut inertia: f32 = 0.0;
        for bug in self.alive.iter() {
            momentum += self.position[bug].perp_dot(self.velocity[bug]);
            inertia += self.position[bug].length_squared();
        }
        momentum / inertia.max(0.01)
    }

    pub fn step(&mut self, now: Tick) {
        let stray_spin = self.spin() - self.layout.spin();
        let lure = self.layout.lure(seconds(now));
        let panic = PANIC.lerp(1.0, ramp(1.0, CROWD, self.alive.count() as f32));
        for bug in self.alive.iter() {
            self.steer(bug, now, lure, stray_spin, panic);
            self.crawl(bug);
        }
        self.bounce_all();
    }

    fn steer(&mut self, bug: usize, now: Tick, lure: Vec2, stray_spin: f32, panic: f32) {
        let position = self.position[bug];
        let velocity = self.velocity[bug];
        let cruise = self.lots(bug, now, CRUISE_INTERVAL).range(CRUISE);
        let turn_rate = self.lots(bug, now, TURN_INTERVAL).spread(WANDER);

        let urge = (velocity.normalize_or(Vec2::X) * cruise * panic - velocity) * URGE;
        let turn = velocity.perp() * turn_rate;
        let is_in_eye = position.distance(lure) < self.layout.eye();
        let pull = (position - lure).normalize_or_zero() * if is_in_eye { -PULL } else { PULL };
        let damping = position.perp() * stray_spin * SPIN_DAMPING;
        self.velocity[bug] += (urge + turn - pull - damping) * DT;
    }

    /// Random numbers that stay the same for a bug throughout an interval, and so need no state to be sent.
    fn lots(&self, bug: usize, now: Tick, interval: Tick) -> Rng {
        let intervals_passed = ((now + STAGGER * bug as Tick) / interval) as u64;
        Rng::new(self.seed ^ (intervals_passed << 8 | bug as u64))
    }

    /// Moves a bug, and turns it back at the rim.
    fn crawl(&mut self, bug: usize) {
        let velocity = self.velocity[bug];
        let next = self.position[bug] + velocity * DT;
        self.position[bug] = next.clamp_length_max(1.0 - BUG_RADIUS);
        let hit_rim = self.position[bug] != next;
        if hit_rim && velocity.dot(next) > 0.0 {
            self.velocity[bug] = velocity.reflect(next.normalize());
        }
    }

    /// Sorted along x, a bug need only be tried against the next few.
    fn bounce_all(&mut self) {
        let mut keys = [SortKey::default(); MAX_BUGS];
        for (index, bug) in self.alive.iter().enumerate() {
            keys[index] = SortKey::new(bug, self.position[bug]);
        }
        let keys = &mut keys[..self.alive.count()];
        keys.sort_unstable();

        let bug_width = (2.0 * BUG_RADIUS * COLUMNS_PER_RADIUS) as u32;
        for (index, left) in keys.iter().enumerate() {
            for right in &keys[index + 1..] {
                if right.column() - left.column() > bug_width {
                    break;
                }
                self.bounce(left.bug(), right.bug());
            }
        }
    }

    fn bounce(&mut self, a: usize, b: usize) {
        let offset = self.position[b] - self.position[a];
        if offset.length_squared() >= 4.0 * BUG_RADIUS * BUG_RADIUS {
            return;
        }
        let normal = offset.normalize_or(Vec2::X);
        let apart = normal * (BUG_RADIUS - offset.length() / 2.0);
        let exchange = normal * (self.velocity[a] - self.velocity[b]).dot(normal).max(0.0);
        self.position[a] -= apart;
        self.position[b] += apart;
        self.velocity[a] -= exchange;
        self.velocity[b] += exchange;
    }

    /// Which bugs live, with their motion. Their heading is the way they go.
    pub fn write(&self, wire: &mut Writer) {
        let span = self.alive.span();
        wire.bits(span, ID_BITS);
        for bug in 0..span as usize {
            let alive = self.alive.contains(bug);
            wire.put(&alive);
            if alive {
                for axis in 0..2 {
                    wire.fixed(self.position[bug][axis], POSITION);
                    wire.fixed(self.velocity[bug][axis], VELOCITY);
                }
            }
        }
    }

    /// Takes only the motion: which bugs count as eaten follows from facts, so that every score agrees.
    pub fn read(&mut self, wire: &mut Reader) -> Parsed<()> {
        let span = wire.bits(ID_BITS)? as usize;
        for bug in 0..span.min(MAX_BUGS) {
            let alive: bool = wire.take()?;
            if alive {
                for axis in 0..2 {
                    // Both are read before either is kept, so a stream that is cut short leaves them in step.
                    let position = wire.fixed(POSITION)?;
                    let velocity = wire.fixed(VELOCITY)?;
                    self.position[bug][axis] = position;
                    self.velocity[bug][axis] = velocity;
                }
            }
        }
        Ok(())
    }
}
