//! Beans: their state as a struct of arrays, and the rules that move them.

pub mod bot;
mod contacts;
mod movement;
mod pose;
pub mod tuning;

pub use contacts::{Hit, HitKind, Hits};
pub use pose::BeanPose;

use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Tick, ticks};
use crate::phys::Ground;
use crate::phys::math::{Vec2, Vec3, flat, heading};
use crate::wire;

/// What a person or a bot asks of a bean for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// On the ground plane, at most 1 long.
    pub stick: Vec2,
    /// Pressed this tick.
    pub jump: bool,
    pub push: bool,
    /// Held.
    pub dive: bool,
}

impl Input {
    pub fn run(stick: Vec2) -> Self {
        Self { stick, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    #[default]
    Grounded,
    Airborne,
    Diving,
    Tumbling,
}
wire!(
    enum Stance {
        Grounded,
        Airborne,
        Diving,
        Tumbling,
    }
);

/// How hard something hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Force {
    /// Metres a second, along the ground and upwards.
    pub speed: f32,
    pub lift: f32,
    /// Seconds.
    pub stun: f32,
}

impl Force {
    pub fn toward(self, direction: Vec2) -> Knock {
        Knock { velocity: direction.normalize_or_zero() * self.speed, lift: self.lift, stun: ticks(self.stun) }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { speed: self.speed * scale, lift: self.lift * scale, stun: self.stun * scale.min(1.0) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knock {
    pub velocity: Vec2,
    pub lift: f32,
    pub stun: Tick,
}
wire!(struct Knock { velocity, lift, stun < ticks(3.0) });

/// How rough a minigame is.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    /// The speed that a bump at a full run gives.
    pub bump: f32,
    /// Scales on the knocks of a push and of a dive.
    pub push: f32,
    pub dive: f32,
    /// Whether holding dive winds it up.
    pub charged_dive: bool,
}

impl Handling {
    pub const USUAL: Self = Self { bump: 2.5, push: 1.0, dive: 1.0, charged_dive: false };

    pub fn dive_force(&self, power: f32) -> Force {
        let dive_speed = tuning::DIVE_HIT_BY_BUMP * self.bump + tuning::DIVE_HIT.speed;
        let lift_scale = self.dive.max(tuning::LEAST_DIVE_LIFT);
        Force { speed: dive_speed * power * self.dive, lift: tuning::DIVE_HIT.lift * lift_scale, ..tuning::DIVE_HIT }
    }
}

/// Declares the arrays with the value that each starts a round at.
macro_rules! arrays {
    ($($(#[$doc:meta])* $visibility:vis $name:ident: $type:ty = $start:expr,)*) => {
        /// Indexed by [`BeanId`]. For a bean of another machine only what a [`BeanPose`] carries is kept up.
        #[derive(Clone)]
        pub struct Beans {
            pub count: usize,
            $($(#[$doc])* $visibility $name: [$type; MAX_BEANS],)*
        }

        impl Beans {
            pub fn new(count: usize) -> Self {
                Self { count, $($name: [$start; MAX_BEANS],)* }
            }
        }
    };
}

arrays! {
    /// Of its middle.
    pub position: Vec3 = Vec3::ZERO,
    pub velocity: Vec3 = Vec3::ZERO,
    pub yaw: f32 = 0.0,
    pub stance: Stance = Stance::Grounded,
    /// The wind-up of a dive, held or under way, from 0 to 1.
    pub charge: f32 = 0.0,
    pub pushed_at: Tick = LONG_AGO,
    /// Whether this machine moves it.
    pub own: bool = false,
    /// Whether other beans can bump, push and dive into it.
    pub solid: bool = true,

    pub ground: Option<Ground> = None,
    pub stamina: f32 = 1.0,
    /// Its top speed, as a share of the usual.
    pub pace: f32 = 1.0,
    /// The horizontal velocity is the sum of these: its own legs, knocks, the floor's motion, and other beans.
    pub run: Vec2 = Vec2::ZERO,
    pub knock: Vec2 = Vec2::ZERO,
    carried: Vec2 = Vec2::ZERO,
    crowded: Vec2 = Vec2::ZERO,

    pub knocked_at: Tick = LONG_AGO,
    pub jumped_at: Tick = LONG_AGO,
    pub dived_at: Tick = LONG_AGO,
    pub landed_at: Tick = LONG_AGO,
    stunned_until: Tick = LONG_AGO,
    dive_ends: Tick = LONG_AGO,
    bumped_at: Tick = LONG_AGO,
    /// The last tick with something underfoot to jump from.
    footing_at: Tick = LONG_AGO,
    jump_pressed_at: Tick = LONG_AGO,
    /// Jumps in a row, each straight after landing.
    hops: u8 = 0,
    dive_held: bool = false,
    /// Until when a dive gets this much lift, even in the air.
    rescue: (Tick, f32) = (LONG_AGO, 0.0),
    /// Whom the present dive has already hit, a bit for each.
    struck: u32 = 0,
}

impl Beans {
    pub fn ids(&self) -> std::ops::Range<BeanId> {
        0..self.count
    }

    /// Where it is on the ground plane.
    pub fn spot(&self, bean: BeanId) -> Vec2 {
        flat(self.position[bean])
    }

    pub fn feet(&self, bean: BeanId) -> Vec3 {
        self.position[bean] - Vec3::Y * tuning::HALF_HEIGHT
    }

    pub fn facing(&self, bean: BeanId) -> Vec2 {
        heading(self.yaw[bean])
    }

    /// The level's part that it stands on.
    pub fn floor(&self, bean: BeanId) -> Option<usize> {
        self.ground[bean].map(|ground| ground.solid)
    }

    /// From 1 to 2.
    pub fn dive_power(&self, bean: BeanId) -> f32 {
        1.0 + self.charge[bean]
    }
}
