//! A bot runs for the line, and stops and starts a moment after the light changes. It picks a lane through each
//! band, jumps bales, and may fall for a feint.

use super::layouts::*;
use super::rules::*;
use crate::minigames::prelude::*;

/// Seconds to stop on red. The skilled know how long the doll takes, and use more of it.
const STOP_DELAY: BySkill = BySkill { easy: 0.46, expert: 0.5 };
const STOP_ERROR: BySkill = BySkill { easy: 0.13, expert: 0.055 };
/// Seconds to start on green.
const START_DELAY: BySkill = BySkill { easy: 0.55, expert: 0.25 };
const START_ERROR: f32 = 0.06;
const FALLS_FOR_FEINT: BySkill = BySkill { easy: 0.6, expert: 0.05 };

/// Seconds that it reckons to lose in each kind of lane, and for each metre sideways.
const BALES_COST: f32 = 0.5;
const SYRUP_COST: f32 = 1.1;
const BELT_COST: f32 = 0.9;
const SIDEWAYS_COST: f32 = 0.07;
const MISJUDGING: BySkill = BySkill { easy: 0.6, expert: 0.1 };
/// It keeps this far inside its lane, and never steers for a spot nearer ahead than this.
const LANE_MARGIN: f32 = 1.0;
const LEAST_AIM_AHEAD: f32 = 3.0;
/// It jumps this far before bales.
const TAKE_OFF: f32 = 1.6;

/// It shies from beans within this radius, and from a wall this near.
const ROOM: f32 = 1.5;
const WARINESS: f32 = 0.6;
const WALL_MARGIN: f32 = 2.0;
const PUSH_CHANCE: BySkill = BySkill { easy: 0.08, expert: 0.15 };
/// It may dive for the line from this far off.
const DIVE_RANGE: f32 = 5.0;
const DIVE_CHANCE: BySkill = BySkill { easy: 0.2, expert: 0.9 };

#[derive(Default)]
pub struct Brain {
    /// How many changes of light it has seen, and when it will react to the latest.
    changes_seen: usize,
    reacts_at: Tick,
    stopped: bool,
    /// The latest feint that it has seen, and whether it took that for a turn.
    feint_seen: Tick,
    fooled: bool,
    /// The band that it is making for, and its lane there.
    way: Option<(usize, usize)>,
}

impl Brain {
    pub fn play(&mut self, game: &RedLight, arena: &Arena<RedLight>, bot: &mut Bot) -> Input {
        let light = game.light(arena.now);
        self.watch(light, arena.now, bot);
        let flinches = self.flinches(game.last_feint(arena.now), arena.now, bot);
        if self.stopped || flinches {
            return Input::default();
        }
        let way = self.pick_way(game, arena, bot);
        let has_seen_red = light.is_red() && seconds(arena.now - light.changed_at) >= bot.reaction_time();
        let jump = !has_seen_red && is_at_bales(game, arena.beans.feet(bot.id));
        Input { jump, ..run(way, light, arena, bot) }
    }

    fn watch(&mut self, light: Signal, now: Tick, bot: &mut Bot) {
        if light.changes != self.changes_seen {
            let delay = if light.is_red() {
                STOP_DELAY.of(bot) + bot.rng.bell(STOP_ERROR.of(bot))
            } else {
                START_DELAY.of(bot) + bot.rng.bell(START_ERROR)
            };
            self.changes_seen = light.changes;
            self.reacts_at = light.changed_at + ticks(delay.max(bot.reaction_time()));
        }
        if now >= self.reacts_at {
            self.stopped = light.is_red();
        }
    }

    /// One that is fooled stops for as long as the feint lasts, a moment late.
    fn flinches(&mut self, feint_at: Tick, now: Tick, bot: &mut Bot) -> bool {
        if feint_at > self.feint_seen {
            self.feint_seen = feint_at;
            self.fooled = FALLS_FOR_FEINT.happens(bot);
        }
        self.fooled && (0..FEINT).contains(&(now - feint_at - ticks(bot.reaction_time())))
    }

    /// The direction of its lane through the next band, or past the last, of the line.
    fn pick_way(&mut self, game: &RedLight, arena: &Arena<RedLight>, bot: &mut Bot) -> Vec2 {
        let spot = arena.beans.spot(bot.id);
        let Some(next) = game.bands.iter().position(|band| band.end() > spot.y) else { return Vec2::Y };
        let band = &game.bands[next];
        let lane = match self.way {
            Some((chosen_for, lane)) if chosen_for == next => lane,
            _ => pick_lane(band, spot, bot),
        };
        self.way = Some((next, lane));
        let ahead = (band.from - spot.y).max(LEAST_AIM_AHEAD);
        vec2(way_into(lane, spot), ahead).normalize()
    }
}

/// Metres sideways.
fn way_into(lane: usize, spot: Vec2) -> f32 {
    let reach = LANE_WIDTH / 2.0 - LANE_MARGIN;
    spot.x.clamp(lane_x(lane) - reach, lane_x(lane) + reach) - spot.x
}

fn pick_lane(band: &Band, spot: Vec2, bot: &mut Bot) -> usize {
    let time_lost = |&lane: &usize| {
        let in_lane = match band.lanes[lane] {
            Lane::Clear => 0.0,
            Lane::Bales => BALES_COST,
            Lane::Syrup => SYRUP_COST,
            Lane::Onward => -BELT_COST,
            Lane::Back => BELT_COST,
        };
        in_lane + SIDEWAYS_COST * way_into(lane, spot).abs() + bot.rng.spread(MISJUDGING.of(bot))
    };
    cheapest(0..LANES, time_lost).unwrap_or(0)
}

fn is_at_bales(game: &RedLight, feet: Vec3) -> bool {
    let is_in_the_way = |band: &Band| {
        let is_near = (band.from - TAKE_OFF..band.from).contains(&feet.z);
        is_near && [-RADIUS, RADIUS].into_iter().any(|side| band.lane_at(feet.x + side) == Lane::Bales)
    };
    feet.y < BALE_HEIGHT / 2.0 && game.bands.iter().any(is_in_the_way)
}

fn run(way: Vec2, light: Signal, arena: &Arena<RedLight>, bot: &mut Bot) -> Input {
    let spot = arena.beans.spot(bot.id);
    let shy = elbow_room(arena.beans, bot.id, ROOM) * WARINESS;
    let toward_wall = Vec2::X * spot.x.signum() * ramp(HALF_WIDTH - WALL_MARGIN, HALF_WIDTH, spot.x.abs());
    let mut input = Input::run(bot.aim(way + shy - toward_wall, arena.now));
    // It starts nothing new once the doll is turning.
    if !light.is_red() && bot.thinks(arena.now) {
        input.push = arena.beans.push_target(bot.id).is_some() && PUSH_CHANCE.happens(bot);
        input.dive = spot.y > LINE - DIVE_RANGE && DIVE_CHANCE.happens(bot);
    }
    input
}
