//! A bot runs down a lane of its own. It jumps sweepers, dodges hammers and balls, and heads for a likely door.
//! At the gap it waits for a platform, leaps, and steers itself down.

use super::rules::*;
use crate::minigames::prelude::*;
use std::ops::Range;

// Running.
/// From the middle of the track to its lane, as a share of `WIDEST_LANE`.
const LANES: Range<f32> = 0.25..0.8;
const WIDEST_LANE: f32 = HALF_WIDTH - 1.0;
const AIM_AHEAD: f32 = 4.0;
const ROOM: f32 = 1.4;
const WARINESS: f32 = 0.7;
/// How much of a moving floor's sideways pull it steers against.
const DRIFT_CORRECTION: f32 = 0.8;
const PUSH_CHANCE: BySkill = BySkill { easy: 0.03, expert: 0.08 };
const FINISH_DIVE_RANGE: f32 = 5.0;

// Looking out for hazards.
/// Seconds by which it misjudges where they are.
const TIMING_ERROR: BySkill = BySkill { easy: 0.2, expert: 0.03 };
/// It looks along its path in steps of this many seconds: so many for a jump, and so many for a dodge.
const STEP_TIME: f32 = 0.1;
const JUMP_STEPS: usize = 5;
const DODGE_STEPS: usize = 8;
/// Metres that it wants to spare: past a sweeper's tip and to each side of its bar, then from the rest.
const SWEEPER_TIP_MARGIN: f32 = 0.6;
const SWEEPER_BAR_MARGIN: f32 = 0.75;
const HAMMER_MARGIN: f32 = 1.3;
const BALL_MARGIN: f32 = 0.8;
const EDGE_MARGIN: f32 = 0.2;
/// A hammer further up or down the track than this is no danger.
const HAMMER_BAND: f32 = 1.5;
/// The stick on each axis for a swerve, and for backing off.
const SWERVE: f32 = 0.7;
const BACK_OFF: f32 = 0.6;

// The gap.
/// It minds the gap from this far before it until this far after, or until it lands this near the far edge.
const GAP_APPROACH: f32 = 2.0;
const GAP_EXIT: f32 = 1.0;
const FAR_EDGE_SLACK: f32 = 0.3;
/// It counts as on a platform from this far before its near edge.
const PLATFORM_SLACK: f32 = 0.5;
/// How far from the middle it will stand: before the gap, on a platform, and on landing at the far side.
const NEAR_SIDE_ROAM: f32 = 4.0;
const PLATFORM_ROAM: f32 = 1.1;
const FAR_SIDE_ROAM: f32 = 3.5;
const FAR_SIDE_DEPTH: f32 = 1.6;
/// It waits this far from an edge, and may jump from this far.
const WAITING_SETBACK: f32 = 0.6;
const TAKE_OFF: f32 = 1.3;
/// Seconds.
const LEAP_TIME: f32 = 1.25;
/// Metres that it thinks it can leap, and what each metre a second of run-up adds.
const LEAP_RANGE: BySkill = BySkill { easy: 5.9, expert: 4.9 };
const RUN_UP_BONUS: f32 = 0.15;
const LEAP_CHANCE: BySkill = BySkill { easy: 0.12, expert: 0.6 };
const LEAP_ERROR: BySkill = BySkill { easy: 0.95, expert: 0.35 };
const RESCUE_DIVE_CHANCE: BySkill = BySkill { easy: 0.02, expert: 0.3 };

// The turntable. It only meets the track near its middle, so lanes narrow from a little before it.
const DISC_APPROACH: f32 = 2.0;
const DISC_LANE_SHARE: f32 = 0.3;
/// It jumps if the spot this far ahead is this far off the turntable.
const DISC_LOOK_AHEAD: f32 = 0.7;
const DISC_SLACK: f32 = 0.15;

// The doors.
const DOOR_ZONE: Range<f32> = DOORWAY - 6.0..DOORWAY + 0.3;
/// An untried door seems this many metres further off than an open one.
const UNTRIED_DOOR_COST: f32 = 5.0;
/// It makes for a spot before its door until it is lined up this well, and then for one beyond.
const LINED_UP: f32 = 0.6;
const BEFORE_DOOR: f32 = DOORWAY - 1.2;
const BEYOND_DOOR: f32 = DOORWAY + 2.0;

#[derive(Default)]
pub struct Brain {
    /// From -1 to 1 across the course.
    lane: Option<f32>,
    /// The stick that it holds in place of running on, until its next thought.
    dodge: Option<Vec2>,
    door: Option<usize>,
    /// The platform that it means to come down on. Past the last is the far side.
    platform: usize,
    /// How far off its aim for that is.
    leap_error: Vec2,
}

impl Brain {
    pub fn play(&mut self, game: &Obstacle, arena: &Arena<Obstacle>, bot: &mut Bot) -> Input {
        let spot = arena.beans.spot(bot.id);
        let lane = *self.lane.get_or_insert_with(|| bot.rng.range(LANES) * spot.x.signum());
        let grounded = bot.motor.is_grounded();
        let near_gap = (GAP.start - GAP_APPROACH..GAP.end + GAP_EXIT).contains(&spot.y);
        let across_gap = grounded && spot.y > GAP.end - FAR_EDGE_SLACK;
        if !near_gap || across_gap {
            self.race(game, arena, bot, lane)
        } else if grounded {
            self.leap_when_ready(game, arena, bot, lane)
        } else {
            self.fly(game, arena, bot, lane)
        }
    }

    fn race(&mut self, game: &Obstacle, arena: &Arena<Obstacle>, bot: &mut Bot, lane: f32) -> Input {
        let spot = arena.beans.spot(bot.id);
        let thinks = bot.thinks(arena.now);
        let target = if DOOR_ZONE.contains(&spot.y) {
            self.head_for_door(game, arena, bot, thinks)
        } else {
            down_the_lane(spot, lane)
        };
        let stick = steer(arena, bot, target);

        let mut input = Input::default();
        if thinks {
            let lookout = Lookout { game, spot, time: arena.time() + bot.rng.bell(TIMING_ERROR.of(bot)) };
            input.jump = lookout.meets_sweeper(stick);
            self.dodge = lookout.dodge(stick, lane);
            input.push = PUSH_CHANCE.happens(bot) && arena.beans.push_target(bot.id).is_some();
            input.dive = spot.y > FINISH - FINISH_DIVE_RANGE;
        }
        input.jump |= is_at_turntable_gap(spot);
        input.stick = self.dodge.unwrap_or(stick);
        input
    }

    /// Keeps to one door until it sees somebody bounce off it.
    fn head_for_door(&mut self, game: &Obstacle, arena: &Arena<Obstacle>, bot: &mut Bot, thinks: bool) -> Vec2 {
        let spot = arena.beans.spot(bot.id);
        let needs_door = match self.door {
            Some(door) => thinks && is_known_solid(game, arena.state, door),
            None => true,
        };
        if needs_door {
            self.door = pick_door(game, arena.state, spot, bot);
        }
        let x = door_x(self.door.unwrap_or(0));
        let lined_up = (x - spot.x).abs() <= LINED_UP;
        vec2(x, if lined_up { BEYOND_DOOR } else { BEFORE_DOOR })
    }

    /// Shadows the next platform from the edge of this one, and leaps when it comes in range.
    fn leap_when_ready(&mut self, game: &Obstacle, arena: &Arena<Obstacle>, bot: &mut Bot, lane: f32) -> Input {
        let beans = arena.beans;
        let spot = beans.spot(bot.id);
        let reached = |platform: &&Mover| platform.z - PLATFORM.y / 2.0 - PLATFORM_SLACK < spot.y;
        let next = game.platforms.iter().take_while(reached).count();
        let footing = Footing::before(next, game, arena.time());
        let target = landing(game, next, spot, lane, arena.time() + LEAP_TIME);

        let carried_to = spot + drift(&bot.motor) * LEAP_TIME;
        let in_range = carried_to.distance(target) < LEAP_RANGE.of(bot) + RUN_UP_BONUS * bot.motor.run.y;
        let at_edge = spot.y > footing.edge - TAKE_OFF;
        if in_range && at_edge && LEAP_CHANCE.happens(bot) {
            let error = LEAP_ERROR.of(bot);
            self.platform = next;
            self.leap_error = vec2(bot.rng.bell(error), bot.rng.bell(error));
            return Input { jump: true, ..Input::run((target - spot).normalize()) };
        }

        // If it is knocked into the air, it will steer back to where it is.
        self.platform = next.saturating_sub(1);
        let x = target.x.clamp(footing.middle - footing.roam, footing.middle + footing.roam);
        Input::run(bot.arrive(vec2(x, footing.edge - WAITING_SETBACK)))
    }

    /// Steers for where its platform will be, and may dive to stretch a jump that is falling short.
    fn fly(&self, game: &Obstacle, arena: &Arena<Obstacle>, bot: &mut Bot, lane: f32) -> Input {
        let beans = arena.beans;
        let spot = beans.spot(bot.id);
        let flight = time_to_land(beans, bot.id, 0.0).unwrap_or(0.0);
        let target = landing(game, self.platform, spot, lane, arena.time() + flight) + self.leap_error;
        let short = spot.distance(target) - PLATFORM.y / 2.0 > RUN_SPEED * flight;
        let falling = beans.velocity[bot.id].y < 0.0;
        let dive = short && falling && RESCUE_DIVE_CHANCE.happens(bot);
        Input { dive, ..Input::run(bot.glide(target, 0.0)) }
    }
}

/// What a bot stands on while it waits to leap.
struct Footing {
    middle: f32,
    /// How far it will go to each side of the middle.
    roam: f32,
    /// The z of the edge ahead.
    edge: f32,
}

impl Footing {
    fn before(next_platform: usize, game: &Obstacle, time: f32) -> Self {
        if next_platform == 0 {
            return Self { middle: 0.0, roam: NEAR_SIDE_ROAM, edge: GAP.start };
        }
        let platform = game.platforms[next_platform - 1];
        Self { middle: platform.slid(time).x, roam: PLATFORM_ROAM, edge: platform.z + PLATFORM.y / 2.0 }
    }
}

/// Where to come down at a time: on a platform, or past the last on the far side.
fn landing(game: &Obstacle, platform: usize, spot: Vec2, lane: f32, time: f32) -> Vec2 {
    match game.platforms.get(platform) {
        Some(platform) => platform.slid(time) + vec2(lane, 0.0),
        None => vec2(spot.x.clamp(-FAR_SIDE_ROAM, FAR_SIDE_ROAM), GAP.end + FAR_SIDE_DEPTH),
    }
}

fn down_the_lane(spot: Vec2, lane: f32) -> Vec2 {
    let mut x = lane * WIDEST_LANE;
    if (spot.y - DISC).abs() < DISC_RADIUS + DISC_APPROACH {
        x *= DISC_LANE_SHARE;
    }
    vec2(x, spot.y + AIM_AHEAD)
}

fn steer(arena: &Arena<Obstacle>, bot: &Bot, target: Vec2) -> Vec2 {
    let way = (target - arena.beans.spot(bot.id)).normalize_or_zero();
    let shy = elbow_room(arena.beans, bot.id, ROOM) * WARINESS;
    let sideways_drift = drift(&bot.motor) / RUN_SPEED * vec2(DRIFT_CORRECTION, 0.0);
    bot.aim(way + shy - sideways_drift, arena.now)
}

/// The part of a bean's velocity that is not its own running.
fn drift(motor: &Motor) -> Vec2 {
    flat(motor.velocity) - motor.run
}

/// Off the middle, there is a gap between the turntable and the track.
fn is_at_turntable_gap(spot: Vec2) -> bool {
    let ahead = spot + vec2(0.0, DISC_LOOK_AHEAD);
    (ahead.y - DISC).abs() < DISC_RADIUS && ahead.distance(vec2(0.0, DISC)) > DISC_RADIUS + DISC_SLACK
}

fn is_known_solid(game: &Obstacle, state: &State, door: usize) -> bool {
    state.tried[door].is_some() && game.solid[door]
}

/// An open door if there is one near, or else one that nobody has bounced off.
fn pick_door(game: &Obstacle, state: &State, spot: Vec2, bot: &mut Bot) -> Option<usize> {
    let hopeful = (0..DOORS).filter(|&door| !is_known_solid(game, state, door));
    cheapest(hopeful, |&door| {
        let is_open = state.tried[door].is_some();
        let doubt = if is_open { 0.0 } else { UNTRIED_DOOR_COST + bot.rng.unit() };
        (door_x(door) - spot.x).abs() + doubt
    })
}

/// What a bot foresees from a spot, if it holds the stick one way or another.
struct Lookout<'a> {
    game: &'a Obstacle,
    spot: Vec2,
    /// What it takes the time to be.
    time: f32,
}

impl Lookout<'_> {
    /// Where it will be and when, step by step.
    fn path(&self, stick: Vec2, steps: usize) -> impl Iterator<Item = (Vec2, f32)> {
        (1..=steps).map(move |step| {
            let after = step as f32 * STEP_TIME;
            (self.spot + stick * RUN_SPEED * after, self.time + after)
        })
    }

    fn meets_sweeper(&self, stick: Vec2) -> bool {
        self.path(stick, JUMP_STEPS).any(|(spot, time)| self.is_swept(spot, time))
    }

    /// If running on would get it hit, the first other stick that would not.
    fn dodge(&self, stick: Vec2, lane: f32) -> Option<Vec2> {
        let threatened = self.path(stick, DODGE_STEPS).any(|(spot, time)| self.is_struck(spot, time));
        if !threatened {
            return None;
        }
        let swerve_in = vec2(-SWERVE * lane.signum(), SWERVE);
        let swerve_out = vec2(SWERVE * lane.signum(), SWERVE);
        let escapes = [swerve_in, swerve_out, Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y * BACK_OFF];
        escapes.into_iter().find(|&escape| self.is_clear(escape))
    }

    fn is_clear(&self, stick: Vec2) -> bool {
        let mut path = self.path(stick, DODGE_STEPS);
        path.all(|(spot, time)| spot.x.abs() < HALF_WIDTH - EDGE_MARGIN && !self.is_struck(spot, time))
    }

    fn is_swept(&self, spot: Vec2, time: f32) -> bool {
        self.game.sweepers.iter().any(|sweeper| {
            let offset = spot - vec2(0.0, sweeper.z);
            let from_bar = offset.dot(heading(sweeper.angle(time))).abs();
            offset.length() < SWEEPER_REACH + SWEEPER_TIP_MARGIN && from_bar < SWEEPER_BAR_MARGIN
        })
    }

    /// By a hammer or a ball.
    fn is_struck(&self, spot: Vec2, time: f32) -> bool {
        let body = lift(spot, floor_height(spot.y) + HALF_HEIGHT);
        let hammered = |hammer: &Mover| {
            (hammer.z - spot.y).abs() < HAMMER_BAND
                && hammer.swung(time).translation.distance(body) < HAMMER_RADIUS + HAMMER_MARGIN
        };
        let bowled = |index: usize| {
            let ball = self.game.ball(index, time);
            ball.is_present() && ball.centre.distance(body) < BALL_RADIUS + BALL_MARGIN
        };
        self.game.hammers.iter().any(hammered) || (spot.y > SLOPE.start && (0..BALLS).any(bowled))
    }
}
