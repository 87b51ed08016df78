//! Every number that says how a bean feels, in metres and seconds.

use super::force::Force;
use crate::game::rules::base::{Tick, ticks};
use crate::phys::Walker;
use crate::phys::math::PI;

pub const RADIUS: f32 = 0.42;
pub const HALF_HEIGHT: f32 = 0.65;
pub const BODY: Walker = Walker { radius: RADIUS, height: 2.0 * HALF_HEIGHT, step: 0.3 };
/// The cosine of 55°.
pub const STEEPEST_SLOPE: f32 = 0.573;
/// A bean stands as long as anything is under a foot this far from its middle.
pub const STANCE_WIDTH: f32 = 0.22;
/// It keeps to a floor that drops away by less than this.
pub const STEP_DOWN: f32 = 0.2;

pub const RUN_SPEED: f32 = 5.2;
pub const GROUND_ACCELERATION: f32 = 32.0;
pub const AIR_ACCELERATION: f32 = 11.0;
/// Radians a second.
pub const TURN_RATE: f32 = 5.0 * PI;

pub const GRAVITY: f32 = 9.81;
pub const FASTEST_FALL: f32 = 24.0;
pub const JUMP_SPEED: f32 = 6.3;
/// A press counts this long before landing, and this long after running off an edge.
pub const JUMP_BUFFER: Tick = ticks(0.15);
pub const LEDGE_GRACE: Tick = ticks(0.12);
/// Metres beyond its body at which it catches an edge.
pub const LEDGE_REACH: f32 = 0.25;
/// A jump this soon after landing keeps only `FATIGUE` of the last one's height.
pub const FATIGUE_WINDOW: Tick = ticks(0.15);
pub const FATIGUE: f32 = 0.85;
pub const LOWEST_TIRED_JUMP: f32 = 0.6;
/// Of the height, with no stamina.
pub const EXHAUSTED_JUMP: f32 = 0.75;

pub const DIVE_SPEED: f32 = 8.0;
pub const DIVE_TIME: Tick = ticks(0.7);
pub const DIVE_COOLDOWN: Tick = ticks(1.1);
/// A dive cannot be steered, but pulling back on the stick brakes it.
pub const DIVE_BRAKING: f32 = 6.0;
pub const DIVE_LIFT: f32 = 3.2;
/// Enough that a dive at the top of a jump clearly outreaches the jump.
pub const AIR_DIVE_LIFT: f32 = 1.6;
pub const DIVE_REACH: f32 = 2.0 * RADIUS + 0.2;
pub const WIND_UP_TIME: f32 = 1.0;
pub const WIND_UP_PACE: f32 = 0.35;

pub const PUSH: Force = Force { speed: 6.0, lift: 1.8, stun: 0.35 };
/// Being dived into. Its speed grows with a game's bump, and a gentle game still has this share of its lift.
pub const DIVE_HIT: Force = Force { speed: 2.0, lift: 3.5, stun: 0.9 };
pub const DIVE_HIT_BY_BUMP: f32 = 1.6;
pub const LEAST_DIVE_LIFT: f32 = 0.6;
pub const PUSH_REACH: f32 = 1.77;
/// The cosine of 63°.
pub const PUSH_CONE: f32 = 0.454;
pub const PUSH_COOLDOWN: Tick = ticks(0.7);

pub const JUMP_COST: f32 = 0.12;
pub const PUSH_COST: f32 = 0.15;
pub const DIVE_COST: f32 = 0.28;
/// Stamina a second.
pub const GROUND_REFILL: f32 = 0.32;
pub const AIR_REFILL: f32 = 0.05;
/// Stamina below this counts as empty; otherwise a tick's refill would buy a dive.
pub const EMPTY: f32 = 0.1;

/// The share of a knock that fades in a second.
pub const GROUND_DRAG: f32 = 3.5;
pub const AIR_DRAG: f32 = 0.5;

/// Beans that close faster than this knock each other.
pub const BUMP_SPEED: f32 = 2.5;
pub const HARDEST_BUMP: f32 = 1.2;
pub const BUMP_COOLDOWN: Tick = ticks(0.35);
/// How fast overlapping beans part, for each metre of overlap.
pub const CROWD_SPRING: f32 = 9.0;
/// The share of the speed that they press together with which parts them as well.
pub const CROWD_DAMPING: f32 = 0.35;
/// A diver keeps this share of its speed after a hit, and the victim takes the rest.
pub const DIVE_FOLLOW_THROUGH: f32 = 0.4;
/// Beans can touch if their middles are within this height of each other.
pub const LEVEL_WITHIN: f32 = 1.8 * HALF_HEIGHT;

// With a helping hand.
pub const HELPED_FRAGILITY: f32 = 0.55;
pub const HELPED_LEDGE_GRACE: Tick = ticks(0.3);
pub const HELPED_LEDGE_REACH: f32 = 0.6;

/// Whoever touched a bean this recently gets the credit if it goes out.
pub const BLAME_TIME: Tick = ticks(4.0);
