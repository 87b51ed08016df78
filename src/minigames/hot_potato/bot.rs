//! A bot with a bomb chases and pounces. One without flees, and dodges when a holder is close.

use super::room::{JAR_RADIUS, POOL_RADIUS};
use super::rules::*;
use crate::minigames::prelude::*;

// Chasing.
/// A rival that it may not pass to yet seems this many metres further off.
const LOCKED_COST: f32 = 3.0;
/// It picks its prey by where rivals will be in this many seconds.
const PREY_FORESIGHT: BySkill = BySkill { easy: 0.15, expert: 0.55 };
/// It aims ahead of its prey by a share of the time to get there, which it counts up to this many seconds.
const ANTICIPATION: BySkill = BySkill { easy: 0.1, expert: 0.9 };
const LONGEST_LOOK_AHEAD: f32 = 0.8;
const POUNCE_RANGE: BySkill = BySkill { easy: 4.5, expert: 2.9 };
const POUNCE_TIME: Tick = ticks(0.15);
/// A dive ends on the floor, an easy mark for a pass back, so it saves one for a fuse with under this many seconds left.
const POUNCE_FUSE: BySkill = BySkill { easy: 14.0, expert: 2.0 };
const POUNCE_CHANCE: BySkill = BySkill { easy: 0.35, expert: 0.9 };

// Picking a way to flee. Costs are weighed against metres from a holder.
const WAYS: usize = 12;
/// A way is open if, this far along it, the bot is still this clear of the walls.
const STRIDE: f32 = 1.8;
const WALL_CLEARANCE: f32 = 0.3;
/// It judges a way by the spot this far along it.
const LOOK_AHEAD: f32 = 2.6;
/// Each metre into this band along a wall costs, and a corner is in two bands.
const WALL_BAND: f32 = 3.0;
const WALL_COST: f32 = 0.5;
const FORESIGHT: BySkill = BySkill { easy: 0.6, expert: 1.6 };
/// A way costs more if its first metre takes the bot within this of a holder.
const BRUSHING_DISTANCE: f32 = 2.5;
/// The liking for the way that it is already going.
const PERSISTENCE: f32 = 1.1;
const MUDDLE: BySkill = BySkill { easy: 2.8, expert: 0.4 };
/// Each second of fuse makes a holder seem this many metres further off: such a bomb can still be passed on.
const FUSE_COMFORT: BySkill = BySkill { easy: 0.0, expert: 0.6 };
/// A holder further off than this is no worry at all.
const OUT_OF_MIND: f32 = 12.0;

// Fleeing.
const ROOM: f32 = 1.6;
/// It slows to a stroll as the nearest holder's distance goes through this range.
const RELAXING: std::ops::Range<f32> = 6.0..10.0;
const STROLL: f32 = 0.45;
/// It dives away from a holder this near, if it has this much room ahead. Failing that, it jumps.
const DIVE_ALARM: f32 = 2.3;
const DIVE_LENGTH: f32 = 5.0;
const DIVE_CHANCE: BySkill = BySkill { easy: 0.1, expert: 1.0 };
const JUMP_ALARM: f32 = 2.2;
const JUMP_CHANCE: BySkill = BySkill { easy: 0.05, expert: 0.25 };
/// When a bomb this near sounds as if it will go off within a jump, it leaps out of reach until the bang.
const LEAP_ALARM: f32 = 5.0;
const LEAP_TIME: f32 = 1.0;
const LEAP_CHANCE: BySkill = BySkill { easy: 0.1, expert: 0.9 };
/// Seconds by which it misjudges a fuse.
const FUSE_ERROR: BySkill = BySkill { easy: 0.7, expert: 0.15 };
const PUSH_CHANCE: BySkill = BySkill { easy: 0.1, expert: 0.4 };

// Going round jars and honey.
const CLEARANCE: f32 = 0.1;
/// It begins to swerve this far from an edge, and swerves hardest this near.
const SWERVE_FROM: f32 = 2.25;
const SWERVE_FULLY: f32 = 0.45;
const SWERVE: f32 = 2.0;

#[derive(Default)]
pub struct Brain {
    prey: Option<BeanId>,
    /// The way that it last chose to flee.
    way: Vec2,
}

impl Brain {
    pub fn play(&mut self, game: &HotPotato, arena: &Arena<HotPotato>, bot: &mut Bot) -> Input {
        match arena.state.held_by(bot.id) {
            Some(bomb) => self.chase(game, arena, bot, bomb),
            None => self.flee(game, arena, bot),
        }
    }

    fn chase(&mut self, game: &HotPotato, arena: &Arena<HotPotato>, bot: &mut Bot, bomb: &Bomb) -> Input {
        let thinks = bot.thinks(arena.now);
        if thinks {
            self.prey = pick_prey(arena, bot, bomb);
        }
        let Some(prey) = self.prey else { return Input::run(self.way) };
        let way = head_off(game, arena, bot, prey);
        let dive = thinks && pounces(arena, bot, bomb, prey);
        Input { dive, ..Input::run(bot.aim(way, arena.now)) }
    }

    fn flee(&mut self, game: &HotPotato, arena: &Arena<HotPotato>, bot: &mut Bot) -> Input {
        let spot = arena.beans.spot(bot.id);
        let mut buttons = Input::default();
        if bot.thinks(arena.now) {
            self.way = self.pick_escape(arena, bot);
            buttons = self.dodge(arena, bot);
        }
        let way = (self.way + elbow_room(arena.beans, bot.id, ROOM)).normalize_or_zero();
        let calm = ramp(RELAXING.start, RELAXING.end, distance_to_holder(arena, spot));
        let pace = 1.0f32.lerp(STROLL, calm);
        Input { stick: steer_clear(game, arena, spot, spot + way * DIVE_LENGTH) * pace, ..buttons }
    }

    /// The open way that leads furthest from holders without ending in a corner.
    fn pick_escape(&self, arena: &Arena<HotPotato>, bot: &mut Bot) -> Vec2 {
        let spot = arena.beans.spot(bot.id);
        let is_open = |&way: &Vec2| (spot + way * STRIDE).abs().max_element() < half_room(arena) - WALL_CLEARANCE;
        let best = cheapest(around(WAYS).map(heading).filter(is_open), |&way| {
            let there = spot + way * LOOK_AHEAD;
            let into_wall_bands = (there.abs() - (half_room(arena) - WALL_BAND)).max(Vec2::ZERO).element_sum();
            let cornered = into_wall_bands * FORESIGHT.of(bot) * WALL_COST;
            let safety_there = safety_at(arena, bot, there);
            let safety_on_the_way = distance_to_holder(arena, spot + way).min(BRUSHING_DISTANCE);
            let persistence = way.dot(self.way) * PERSISTENCE;
            let muddle = bot.rng.unit() * MUDDLE.of(bot);
            cornered - safety_there - safety_on_the_way - persistence + muddle
        });
        let inward = -spot.normalize_or_zero();
        best.unwrap_or(inward)
    }

    /// The buttons that it presses to get away.
    fn dodge(&self, arena: &Arena<HotPotato>, bot: &mut Bot) -> Input {
        let spot = arena.beans.spot(bot.id);
        if leaps_the_bang(arena, bot) {
            return Input { jump: true, ..Input::default() };
        }
        let distance = distance_to_holder(arena, spot);
        let room_to_dive = (spot + self.way * DIVE_LENGTH).abs().max_element() < half_room(arena);
        let dive = distance < DIVE_ALARM && room_to_dive && DIVE_CHANCE.happens(bot);
        let jump = !dive && distance < JUMP_ALARM && JUMP_CHANCE.happens(bot);
        let push = arena.beans.push_target(bot.id).is_some() && PUSH_CHANCE.happens(bot);
        Input { dive, jump, push, ..Input::default() }
    }
}

fn leaps_the_bang(arena: &Arena<HotPotato>, bot: &mut Bot) -> bool {
    let spot = arena.beans.spot(bot.id);
    let is_near = |bomb: &&Bomb| arena.beans.spot(bomb.holder).distance(spot) < LEAP_ALARM;
    let Some(bang_at) = arena.state.bombs.iter().flatten().filter(is_near).map(|bomb| bomb.bang_at).min() else {
        return false;
    };
    let guess = seconds(bang_at - arena.now) + bot.rng.bell(FUSE_ERROR.of(bot));
    guess < LEAP_TIME && LEAP_CHANCE.happens(bot)
}

/// The rival that will be nearest in a moment.
fn pick_prey(arena: &Arena<HotPotato>, bot: &Bot, bomb: &Bomb) -> Option<BeanId> {
    let spot = arena.beans.spot(bot.id);
    let empty_handed = arena.rivals(bot.id).filter(|&rival| !arena.state.is_holder(rival));
    cheapest(empty_handed, |&rival| {
        let offset = arena.beans.spot(rival) - spot;
        let getting_away = flat(arena.beans.velocity[rival]).dot(offset.normalize_or_zero());
        let distance = offset.length() + getting_away * PREY_FORESIGHT.of(bot);
        if arena.state.may_receive(bomb, rival, arena.now + LOCK) { distance } else { distance + LOCKED_COST }
    })
}

/// The way to where its prey is going.
fn head_off(game: &HotPotato, arena: &Arena<HotPotato>, bot: &Bot, prey: BeanId) -> Vec2 {
    let spot = arena.beans.spot(bot.id);
    let theirs = arena.beans.spot(prey);
    let time_to_reach = (theirs.distance(spot) / RUN_SPEED).min(LONGEST_LOOK_AHEAD);
    let lead = flat(arena.beans.velocity[prey]) * time_to_reach * ANTICIPATION.of(bot);
    let meeting = (theirs + lead).clamp(Vec2::splat(-half_room(arena)), Vec2::splat(half_room(arena)));
    steer_clear(game, arena, spot, meeting)
}

fn pounces(arena: &Arena<HotPotato>, bot: &mut Bot, bomb: &Bomb, prey: BeanId) -> bool {
    let in_range = arena.beans.spot(prey).distance(arena.beans.spot(bot.id)) < POUNCE_RANGE.of(bot);
    let is_urgent = seconds(bomb.bang_at - arena.now) < POUNCE_FUSE.of(bot);
    in_range && is_urgent && arena.state.may_receive(bomb, prey, arena.now + POUNCE_TIME) && POUNCE_CHANCE.happens(bot)
}

fn safety_at(arena: &Arena<HotPotato>, bot: &Bot, spot: Vec2) -> f32 {
    let safety_from = |bomb: &Bomb| {
        let comfort = FUSE_COMFORT.of(bot) * seconds(bomb.bang_at - arena.now);
        arena.beans.spot(bomb.holder).distance(spot) + comfort
    };
    arena.state.bombs.iter().flatten().map(safety_from).fold(OUT_OF_MIND, f32::min)
}

fn distance_to_holder(arena: &Arena<HotPotato>, from: Vec2) -> f32 {
    let distances = arena.state.holders().map(|holder| arena.beans.spot(holder).distance(from));
    distances.fold(OUT_OF_MIND, f32::min)
}

fn half_room(arena: &Arena<HotPotato>) -> f32 {
    arena.state.walls.half(arena.time())
}

/// The way to a goal, bent round any jar or honey that lies between.
fn steer_clear(game: &HotPotato, arena: &Arena<HotPotato>, spot: Vec2, goal: Vec2) -> Vec2 {
    let jars = game.room.jars(half_room(arena)).map(|jar| (jar, JAR_RADIUS + RADIUS));
    let pools = game.room.pools.iter().map(|&pool| (pool, POOL_RADIUS));
    // There is no going round honey that it is in, or that its goal is in.
    let pools = pools.filter(|&(pool, radius)| pool.distance(spot).min(pool.distance(goal)) > radius);
    let mut way = (goal - spot).normalize_or_zero();
    for (middle, radius) in jars.chain(pools) {
        let offset = middle - spot;
        let is_between = (0.0..goal.distance(spot)).contains(&offset.dot(way));
        let misses_by = offset.perp_dot(way);
        if is_between && misses_by.abs() < radius + CLEARANCE {
            let aside = offset.perp().normalize_or_zero() * misses_by.signum();
            let urgency = ramp(SWERVE_FROM, SWERVE_FULLY, offset.length() - radius + RADIUS);
            way = (way + aside * SWERVE * urgency).normalize_or_zero();
        }
    }
    way
}
