//! A bot picks a whole tile, waits on its own for as long as it dares, hops, and steers itself down.

use super::rules::*;
use crate::game::rules::bean::tuning::{AIR_ACCELERATION, JUMP_SPEED};
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::TILE_PITCH;
use std::ops::Range;

// How far it looks for a tile.
/// Seconds that a jump adds to a flight, and that it keeps in hand.
const JUMP_TIME: f32 = 1.25;
const TOFFEE_JUMP_TIME: f32 = 0.75;
const SPARE_TIME: f32 = 0.2;
/// Metres from a tile's middle that still land on it.
const TILE_SLACK: f32 = 0.8;
/// With nothing in reach on any floor, it tries for a tile this far off.
const LONG_SHOT: f32 = 9.0;

// What a tile costs.
const BEST_HOP: f32 = 1.5 * TILE_PITCH;
const COST_PER_METRE_OFF_BEST_HOP: f32 = 0.3;
const COST_PER_METRE_OUT: f32 = 0.12;
/// What each whole neighbour takes off. A rival about to land near counts as so many neighbours lost.
const FORESIGHT: BySkill = BySkill { easy: 0.0, expert: 0.22 };
const RIVAL_COST: f32 = 8.0;
const RIVAL_RANGE: f32 = 2.0;
/// Toffee is worth so many whole neighbours, and so is a trampoline under a floor with this many tiles left.
const TOFFEE_WORTH: f32 = 5.0;
const SPRING_WORTH: f32 = 8.0;
const WORTH_GOING_UP: usize = 6;
/// In the air, so many neighbours are lost for each metre by which its momentum would make it miss.
const MISS_COST: f32 = 25.0;
const MUDDLE: BySkill = BySkill { easy: 5.0, expert: 0.5 };

// Getting there.
const AIM_ERROR: BySkill = BySkill { easy: 1.35, expert: 0.15 };
const HOP_CHANCE: BySkill = BySkill { easy: 0.75, expert: 1.0 };
/// The share of a tile's shaking for which it stays on it.
const NERVE: BySkill = BySkill { easy: 0.36, expert: 0.88 };
const SETTLING_PACE: f32 = 0.5;
const WALKING_PACE: f32 = 0.8;
/// It may dive, on any tick, if it is falling this far short of a tile in this range. A dive would overshoot a nearer one.
const SHORTFALL: f32 = 1.2;
const DIVE_RANGE: Range<f32> = 4.5..6.0;
const DIVE_CHANCE: BySkill = BySkill { easy: 0.02, expert: 0.25 };

#[derive(Default)]
pub struct Brain {
    target: Option<usize>,
    /// How far off its aim is.
    error: Vec2,
    /// Whether it will hop to its target rather than walk, which spares the tiles between.
    hops: bool,
}

impl Brain {
    pub fn play(&mut self, game: &Tiles, arena: &Arena<Tiles>, bot: &mut Bot) -> Input {
        // Steering on the way up from a trampoline would only take it under the floor above.
        let is_springing_up = bot.motor.velocity.y > JUMP_SPEED;
        if is_springing_up || arena.is_protected(bot.id) {
            self.target = None;
            return bide_time(arena, bot);
        }
        let storey = storey_below(arena, bot.id);
        let underfoot = bot.motor.floor();
        if self.needs_target(game, arena, bot) && (underfoot.is_some() || bot.thinks(arena.now)) {
            self.target = pick_target(game, arena, bot);
            self.error = bot.rng.direction() * bot.rng.unit() * AIM_ERROR.of(bot);
            self.hops = HOP_CHANCE.happens(bot);
        }
        let Some(target) = self.target else {
            let inward = -arena.beans.spot(bot.id).normalize_or_zero();
            return Input::run(inward);
        };
        let landing = game.centre(target) + self.error;
        match underfoot {
            Some(tile) => self.set_off(game, arena, bot, tile, landing),
            None => fly(arena, bot, landing, height_of(game.storey(target).max(storey))),
        }
    }

    fn needs_target(&self, game: &Tiles, arena: &Arena<Tiles>, bot: &Bot) -> bool {
        let Some(target) = self.target else { return true };
        let storey = storey_below(arena, bot.id);
        let taken = !game.is_whole(arena, target);
        let fell_past_it = game.storey(target) < storey;
        let just_landed = bot.motor.is_grounded() && arena.now == bot.motor.landed_at + 1;
        let landed_above_it = just_landed && game.storey(target) > storey;
        taken || fell_past_it || landed_above_it
    }

    /// Leaves the tile underfoot, at a walk or with a hop.
    fn set_off(&self, game: &Tiles, arena: &Arena<Tiles>, bot: &Bot, underfoot: usize, landing: Vec2) -> Input {
        let beans = arena.beans;
        let way = (landing - beans.spot(bot.id)).normalize_or_zero();
        let ahead = game.centre(underfoot) + way * TILE_PITCH;
        let can_walk = game.is_whole_at(arena, storey_below(arena, bot.id), ahead);
        if can_walk && !self.hops {
            return Input { push: beans.push_target(bot.id).is_some(), ..Input::run(way * WALKING_PACE) };
        }
        // It gets its breath back for as long as it dares.
        let stood_for = seconds(arena.now - game.cracks_at(arena.state, underfoot));
        if stood_for < NERVE.of(bot) * seconds(game.tiles[underfoot].shake()) {
            return Input::run(bot.arrive(game.centre(underfoot)) * SETTLING_PACE);
        }
        Input { jump: true, ..Input::run(way) }
    }
}

/// It shuffles about its start in the opening, and otherwise keeps still.
fn bide_time(arena: &Arena<Tiles>, bot: &mut Bot) -> Input {
    if arena.level.is_gentle(arena.now) {
        bot.fidget(flat(arena.level.starts[bot.id].feet), arena.now)
    } else {
        Input::default()
    }
}

/// Steers for a landing, and may dive to stretch a jump that is falling short.
fn fly(arena: &Arena<Tiles>, bot: &mut Bot, landing: Vec2, height: f32) -> Input {
    let beans = arena.beans;
    let distance = beans.spot(bot.id).distance(landing);
    let flight = time_to_land(beans, bot.id, height).unwrap_or(0.0);
    let short = distance > RUN_SPEED * flight + SHORTFALL;
    let falling = beans.velocity[bot.id].y < 0.0;
    let dive = short && falling && DIVE_RANGE.contains(&distance) && DIVE_CHANCE.happens(bot);
    Input { dive, ..Input::run(bot.glide(landing, height)) }
}

/// The best tile of the highest floor that has one in reach.
fn pick_target(game: &Tiles, arena: &Arena<Tiles>, bot: &mut Bot) -> Option<usize> {
    let highest = storey_below(arena, bot.id);
    let jump_time = match bot.motor.floor() {
        Some(_) if bot.motor.surface == Surface::Sticky => TOFFEE_JUMP_TIME,
        Some(_) => JUMP_TIME,
        None => 0.0,
    };
    for storey in highest..FLOORS {
        let flight = time_to_land(arena.beans, bot.id, height_of(storey)).unwrap_or(0.0) + jump_time;
        let range = (flight - SPARE_TIME) * RUN_SPEED + TILE_SLACK;
        if let Some(tile) = best_tile(game, arena, bot, storey, range) {
            return Some(tile);
        }
    }
    best_tile(game, arena, bot, highest, LONG_SHOT)
}

/// The best whole tile of a floor within `range`: a few tiles off, central, and with more whole floor round it.
fn best_tile(game: &Tiles, arena: &Arena<Tiles>, bot: &mut Bot, storey: usize, range: f32) -> Option<usize> {
    let spot = arena.beans.spot(bot.id);
    let landings = rival_landings(arena, bot.id, storey);
    let landings = &landings[..arena.beans.entrants.span()];
    let foresight = FORESIGHT.of(bot).max(0.0);
    let is_worth_going_up =
        storey > 0 && game.tiles_of(storey - 1).filter(|&tile| game.is_whole(arena, tile)).count() >= WORTH_GOING_UP;
    let in_reach =
        |&tile: &usize| game.is_whole(arena, tile) && game.centre(tile).distance_squared(spot) < range * range;
    cheapest(game.tiles_of(storey).filter(in_reach), |&tile| {
        let centre = game.centre(tile);
        let awkward = (centre.distance(spot) - BEST_HOP).abs() * COST_PER_METRE_OFF_BEST_HOP;
        let outlying = centre.length() * COST_PER_METRE_OUT;
        let worth = match game.tiles[tile].surface {
            Surface::Sticky => TOFFEE_WORTH,
            Surface::Bouncy(_) if is_worth_going_up => SPRING_WORTH,
            _ => 0.0,
        };
        let roomy = (game.whole_neighbours(arena, tile) as f32 + worth) * foresight;
        let rivals = landings.iter().filter(|landing| landing.distance_squared(centre) < RIVAL_RANGE * RIVAL_RANGE);
        let contested = rivals.count() as f32 * RIVAL_COST * foresight;
        let missed = miss(arena, bot, centre, storey) * MISS_COST * foresight;
        let muddle = bot.rng.unit() * MUDDLE.of(bot);
        awkward + outlying - roomy + contested + missed + muddle
    })
}

/// Metres by which a bot in the air would miss a spot, however hard it steered.
fn miss(arena: &Arena<Tiles>, bot: &Bot, spot: Vec2, storey: usize) -> f32 {
    if bot.motor.floor().is_some() {
        return 0.0;
    }
    let flight = time_to_land(arena.beans, bot.id, height_of(storey)).unwrap_or(0.0);
    let unsteered = bot.motor.spot() + flat(bot.motor.velocity) * flight;
    let steering = AIR_ACCELERATION * flight * flight / 2.0;
    (unsteered.distance(spot) - steering).max(0.0)
}

/// Where each rival will come down on a floor. Every other bean's entry is far away.
fn rival_landings(arena: &Arena<Tiles>, me: BeanId, storey: usize) -> [Vec2; MAX_BEANS] {
    let mut landings = [Vec2::MAX; MAX_BEANS];
    for rival in arena.rivals(me) {
        if storey_below(arena, rival) == storey {
            let flight = time_to_land(arena.beans, rival, height_of(storey)).unwrap_or(0.0);
            landings[rival] = arena.beans.spot(rival) + flat(arena.beans.velocity[rival]) * flight;
        }
    }
    landings
}
