//! The course from start to finish, and the formulas that move it. Places are given by their z.

use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Lifts;
use std::ops::Range;

pub const FINISH: f32 = 140.0;
pub const CHECKPOINTS: [f32; 6] = [4.0, 35.0, 57.0, 77.0, 101.0, 109.0];
pub(super) const HALF_WIDTH: f32 = 5.0;
pub(super) const SLIME: f32 = -3.2;
/// A bean that falls comes back this high over its checkpoint, and at this share of its start's x.
pub(super) const RESPAWN_HEIGHT: f32 = 1.2;
pub(super) const RESPAWN_SPREAD: f32 = 0.7;
/// A lift sets a bean down within this far of the track's middle.
pub(super) const SET_DOWN_SPREAD: f32 = 2.0;
/// No bean can fall in twice within this long.
pub(super) const SPLASH_INTERVAL: Tick = ticks(0.8);
/// Metres from the start, on any axis, that a claim may name.
const FURTHEST_CLAIM: f32 = FINISH + 40.0;
/// The round ends when this many in ten have finished. A person who is still racing gets this long more, or with the
/// extras, until the last call that every race has.
pub(super) const QUOTA: usize = 6;
pub const LAST_CHANCE: Tick = ticks(15.0);

// Bars that spin at shin height. Every rate is in radians a second.
pub(super) const SWEEPERS: [f32; 3] = [16.0, 23.0, 30.0];
pub(super) const SWEEPER_REACH: f32 = 4.8;
pub(super) const SWEEPER_HEIGHT: f32 = 0.42;
pub(super) const SWEEPER_RATE: Range<f32> = 1.6..2.3;
pub(super) const SWEEPER: Role = Role::Hazard { force: Force { speed: 0.0, lift: 4.5, stun: 0.7 }, by_speed: 0.9 };

// A gap, crossed on platforms that slide from side to side.
pub(super) const GAP: Range<f32> = 36.0..55.0;
pub(super) const PLATFORMS: [f32; 3] = [39.9, 45.5, 51.1];
pub(super) const PLATFORM: Vec2 = vec2(3.6, 3.8);
pub(super) const PLATFORM_RATE: Range<f32> = 0.8..1.15;
const SLIDE: f32 = 3.0;

// Hammers that swing across the track.
pub(super) const HAMMERS: [f32; 3] = [60.0, 66.0, 72.0];
pub(super) const HAMMER_ARM: f32 = 6.4;
pub(super) const HAMMER_PIVOT: f32 = 7.45;
const HAMMER_SWING: f32 = 1.152;
pub(super) const HAMMER_RADIUS: f32 = 0.9;
pub(super) const HAMMER_RATE: Range<f32> = 1.5..2.1;
pub(super) const HAMMER: Role = Role::Hazard { force: Force { speed: 9.0, lift: 5.0, stun: 1.0 }, by_speed: 0.0 };

// The turntable.
pub const DISC: f32 = 88.0;
pub(super) const DISC_RADIUS: f32 = 8.0;
pub(super) const DISC_RATE: Range<f32> = 0.35..0.5;

// A wall of doors, of which some burst and some are solid.
pub const DOORWAY: f32 = 104.0;
pub(super) const DOORS: usize = 5;
pub(super) const SOLID_DOORS: usize = 2;
pub(super) const DOOR_WIDTH: f32 = 2.0;
pub(super) const DOOR_HEIGHT: f32 = 3.4;
pub(super) const DOOR_KNOCK: Force = Force { speed: 3.0, lift: 1.5, stun: 0.3 };
/// A bean tries a door when it is this near, and coming at this many metres a second.
const DOOR_REACH: f32 = 0.3;
const DOOR_CHARGE_SPEED: f32 = 0.5;

// A slope, down which balls roll.
pub(super) const SLOPE: Range<f32> = 108.0..134.0;
pub(super) const RISE: f32 = 5.0;
pub(super) const BALLS: usize = 4;
pub(super) const BALL_RADIUS: f32 = 1.3;
const BALL_SPEED: f32 = 6.5;
const BALL_DROP_HEIGHT: f32 = 7.0;
/// Seconds that a ball takes to drop in, to roll down, and to come round again. It pops short of the checkpoint.
pub(super) const BALL_DROP: f32 = 0.7;
pub(super) const BALL_ROLL: f32 = 3.2;
const BALL_CYCLE: f32 = 4.6;
pub(super) const BALL: Role = Role::Hazard { force: Force { speed: 8.0, lift: 5.0, stun: 0.9 }, by_speed: 0.0 };

pub struct Obstacle {
    pub(super) sweepers: [Mover; 3],
    pub(super) platforms: [Mover; 3],
    pub(super) hammers: [Mover; 3],
    pub(super) disc: Mover,
    pub(super) doors: [PartId; DOORS],
    pub solid: [bool; DOORS],
    pub(super) balls: [PartId; BALLS],
    /// Gives each roll of each ball its x.
    pub(super) ball_seed: u64,
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub(super) runners: [Runner; MAX_BEANS],
    pub(super) lifts: Lifts,
    /// When each door first burst or thudded.
    pub(super) tried: Touches<DOORS>,
}

/// How one bean's race is going.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Runner {
    /// The last checkpoint that it passed, when it did, and how often it has fallen since.
    pub checkpoint: usize,
    pub entered_at: Tick,
    pub falls: u8,
    /// When and where it last hit the slime.
    pub splash: Option<(Tick, Vec2)>,
}

impl Runner {
    pub fn enter(&mut self, checkpoint: usize, now: Tick) {
        *self = Self { checkpoint, entered_at: now, falls: 0, splash: self.splash };
    }

    pub fn can_splash(&self, now: Tick) -> bool {
        self.splash.is_none_or(|(at, _)| now - at >= SPLASH_INTERVAL)
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Checkpoint { index: usize },
    Door { door: usize },
    Splash { spot: Vec2 },
    Lift { from: Vec3 },
}
wire!(enum Event {
    Checkpoint { index < CHECKPOINTS.len() },
    Door { door < DOORS },
    Splash { spot within FURTHEST_CLAIM },
    Lift { from within FURTHEST_CLAIM },
});

/// A part that turns or swings at a steady rate.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub(super) part: PartId,
    pub(super) z: f32,
    pub(super) rate: f32,
    pub(super) phase: f32,
}

impl Mover {
    pub(super) fn angle(&self, time: f32) -> f32 {
        self.phase + self.rate * time
    }

    pub(super) fn spun(&self, height: f32, time: f32) -> Pose {
        Pose::from_parts(vec3(0.0, height, self.z), Quat::from_rotation_y(self.angle(time)))
    }

    pub(super) fn slid(&self, time: f32) -> Vec2 {
        vec2(SLIDE * sin(self.angle(time)), self.z)
    }

    pub(super) fn swung(&self, time: f32) -> Pose {
        let turn = Quat::from_rotation_z(HAMMER_SWING * sin(self.angle(time)));
        Pose::from_parts(vec3(0.0, HAMMER_PIVOT, self.z) + turn * Vec3::NEG_Y * HAMMER_ARM, turn)
    }
}

pub(super) struct Ball {
    /// Seconds since it began to drop.
    pub age: f32,
    pub centre: Vec3,
}

impl Ball {
    pub fn is_present(&self) -> bool {
        self.age < BALL_DROP + BALL_ROLL
    }
}

impl Obstacle {
    pub(super) fn ball(&self, ball: usize, time: f32) -> Ball {
        // The balls are evenly staggered. The hundred keeps the count positive before GO.
        let cycles = time / BALL_CYCLE + ball as f32 / BALLS as f32 + 100.0;
        let age = cycles.fract() * BALL_CYCLE;
        let roll = cycles as u64 * BALLS as u64 + ball as u64;
        let x = Rng::stream(self.ball_seed, roll).spread(HALF_WIDTH - BALL_RADIUS);
        let z = SLOPE.end - 1.0 - BALL_SPEED * (age - BALL_DROP).clamp(0.0, BALL_ROLL);
        let dropping = ramp(0.0, BALL_DROP, age);
        let y = floor_height(z) + BALL_RADIUS + BALL_DROP_HEIGHT * (1.0 - dropping * dropping);
        Ball { age, centre: vec3(x, y, z) }
    }
}

pub(super) fn floor_height(z: f32) -> f32 {
    RISE * ramp(SLOPE.start, SLOPE.end, z)
}

pub fn door_x(door: usize) -> f32 {
    (door as f32 + 0.5) * 2.0 * HALF_WIDTH / DOORS as f32 - HALF_WIDTH
}

/// The door that a bean is running into.
pub(super) fn door_charged(position: Vec3, velocity: Vec3) -> Option<usize> {
    let at_doors = (DOORWAY - RADIUS - DOOR_REACH..DOORWAY).contains(&position.z);
    if !at_doors || velocity.z <= DOOR_CHARGE_SPEED {
        return None;
    }
    (0..DOORS).find(|&door| (position.x - door_x(door)).abs() <= DOOR_WIDTH / 2.0)
}
