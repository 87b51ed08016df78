//! A bot picks a victim, flanks it, winds up and dives. Near the edge it drops all that and retreats.
//!
//! The floor's middle is the origin, so a spot's length is how far out it is.

use super::rules::{FALLING_HEIGHT, Sumo};
use crate::minigames::prelude::*;
use std::ops::Range;

// Picking a victim. Each is weighed against metres of distance.
const MUDDLE: BySkill = BySkill { easy: 5.0, expert: 1.0 };
/// For each metre that a rival is further out than the bot.
const LIKING_FOR_OUTSIDERS: BySkill = BySkill { easy: 0.2, expert: 0.8 };
const LOYALTY: f32 = 1.5;
/// A bean that moves slower than this, in metres a second, is an easy mark.
const DAWDLING_SPEED: f32 = 0.2;
const LIKING_FOR_DAWDLERS: f32 = 4.0;

// Sidestepping a rival who is winding up this near, and aiming this well, as a cosine.
const MENACE_RANGE: f32 = 5.0;
const MENACE_AIM: f32 = 0.85;
const SIDESTEP_CHANCE: BySkill = BySkill { easy: 0.19, expert: 0.75 };
const SIDESTEP_WEIGHT: f32 = 2.0;

// Retreating.
/// Seconds of sliding that it allows for: when it plans, on every tick, and in a dive.
const PLANNED_SLIDE: f32 = 0.3;
const RUNNING_SLIDE: f32 = 0.25;
const DIVING_SLIDE: f32 = 0.55;
/// How many times as far it expects to slide on ice.
const ICE_SLIDE: BySkill = BySkill { easy: 1.5, expert: 3.0 };
/// Metres that it plans to keep from the edge.
const PLANNED_MARGIN: BySkill = BySkill { easy: 0.8, expert: 1.1 };
/// An Expert adds up to this share of the floor's radius, as the number of beans standing goes through this range.
const CROWD_MARGIN: f32 = 0.5;
const CROWD: Range<f32> = 2.0..5.0;
/// Metres from the edge at which it turns back without stopping to think.
const REFLEX_MARGIN: BySkill = BySkill { easy: 0.0, expert: 1.1 };
/// Seconds that it takes to notice a ring shaking.
const NOTICING_TIME: BySkill = BySkill { easy: 1.6, expert: 0.3 };
const RETREAT_ROOM: f32 = 2.0;
const RETREAT_WARINESS: BySkill = BySkill { easy: 0.0, expert: 1.5 };
/// This far past the safe floor, it jumps for it.
const STRANDED: f32 = 0.5;
/// With its feet below this it stops trying, or it would haul itself up a ledge with no time to react.
const TOO_LOW_TO_JUMP: f32 = -0.1;

// Winding up.
/// Seconds before its first dive, and between dives.
const FIRST_REST: Range<f32> = 1.0..7.0;
const REST: Range<f32> = 2.0..5.5;
const WIND_UP_RANGE: f32 = 4.5;
/// Metres that its victim must be further out. This counts for more as the bot goes out through `OFF_CENTRE`.
const INSIDE_BY: BySkill = BySkill { easy: -6.0, expert: 0.8 };
const OFF_CENTRE: Range<f32> = 1.5..4.0;
const CHARGE: BySkill = BySkill { easy: 0.3, expert: 0.75 };
const CHARGE_SPREAD: f32 = 0.35;
const LEAST_CHARGE: f32 = 0.05;
/// Seconds by which it aims ahead of its victim.
const AIM_AHEAD: BySkill = BySkill { easy: 0.0, expert: 0.1 };
const DIVE_RANGE: f32 = 3.6;
/// Metres that a dive carries past its victim, and how far past the safe floor the bot lets that be.
const FOLLOW_THROUGH: f32 = 1.8;
const RECKLESSNESS: BySkill = BySkill { easy: 2.0, expert: 0.0 };
/// The chance, at each thought, of letting go of a full charge that has found no opening.
const IMPATIENCE: f32 = 0.3;

// Flanking.
/// Metres inside its victim that it makes for.
const FLANK_DEPTH: BySkill = BySkill { easy: 0.6, expert: 2.2 };
/// It barges straight at a victim that is this near, and this directly outwards, as a cosine.
const BARGE_RANGE: f32 = 3.0;
const BARGE_AIM: f32 = 0.5;
const PUSH_CHANCE: BySkill = BySkill { easy: 0.23, expert: 0.9 };
/// The chance, on each tick between thoughts, that it is ready to push all the same.
const ALERTNESS: BySkill = BySkill { easy: 0.0, expert: 0.3 };
/// It shies from beans within this radius, and more so as it goes out through `EXPOSED`.
const FLANK_ROOM: f32 = 1.8;
const FLANK_WARINESS: BySkill = BySkill { easy: 0.0, expert: 3.0 };
const EXPOSED: Range<f32> = 1.0..4.0;

#[derive(Default)]
pub struct Brain {
    victim: Option<BeanId>,
    /// How far it means to wind this dive up.
    winding_to: Option<f32>,
    sidestep: Vec2,
    retreats: bool,
    rests_until: Option<Tick>,
}

/// Where a victim is about to be.
struct Victim {
    spot: Vec2,
    way: Vec2,
    distance: f32,
}

impl Victim {
    fn new(arena: &Arena<Sumo>, bot: &Bot, victim: BeanId) -> Self {
        let my_spot = arena.beans.spot(bot.id);
        let spot = arena.beans.spot(victim) + flat(arena.beans.velocity[victim]) * AIM_AHEAD.of(bot).max(0.0);
        Self { spot, way: (spot - my_spot).normalize_or_zero(), distance: spot.distance(my_spot) }
    }
}

impl Brain {
    pub fn play(&mut self, game: &Sumo, arena: &Arena<Sumo>, bot: &mut Bot) -> Input {
        let in_clash = arena.state.clashes[bot.id].is_some();
        if in_clash {
            return Input { jump: bot.mashes(), ..Input::default() };
        }
        let thinks = bot.thinks(arena.now);
        if thinks {
            self.plan(game, arena, bot);
        }

        let safe_radius = game.safe_radius(arena.time() - NOTICING_TIME.of(bot));
        let tumbling = arena.beans.stance[bot.id] == Stance::Tumbling;
        let is_startled = seconds(arena.now - bot.motor.knocked_at) < bot.reaction_time();
        if self.retreats || tumbling || (!is_startled && is_sliding_off(arena, bot, safe_radius)) {
            return self.retreat(arena, bot, safe_radius);
        }
        let Some(victim) = self.victim else {
            return self.retreat(arena, bot, safe_radius);
        };
        let target = Victim::new(arena, bot, victim);
        if self.winding_to.is_some() {
            self.wind_up(arena, bot, &target, safe_radius, thinks)
        } else {
            self.flank(arena, bot, &target, thinks)
        }
    }

    /// The choices that it makes once every reaction time.
    fn plan(&mut self, game: &Sumo, arena: &Arena<Sumo>, bot: &mut Bot) {
        self.victim = self.pick_victim(game, arena, bot);
        self.sidestep = sidestep(arena, bot);
        // A wind-up that has come to nothing is given up.
        if bot.motor.charge == 0.0 {
            self.winding_to = None;
        }
        let winding = self.winding_to.is_some();
        self.retreats = !winding && is_too_far_out(game, arena, bot);

        let rests_until = *self.rests_until.get_or_insert_with(|| ticks(bot.rng.range(FIRST_REST)));
        let ready = arena.now >= rests_until && bot.motor.can_dive(arena.now);
        if ready && !winding && !self.retreats && self.has_opening(arena, bot) {
            let charge = CHARGE.of(bot) + bot.rng.spread(CHARGE_SPREAD);
            self.winding_to = Some(charge.clamp(LEAST_CHARGE, 1.0));
        }
    }

    /// A rival that is near, further out or standing still, and for choice the one that it is already after.
    fn pick_victim(&self, game: &Sumo, arena: &Arena<Sumo>, bot: &mut Bot) -> Option<BeanId> {
        let beans = arena.beans;
        let spot = beans.spot(bot.id);
        let on_floor = arena.rivals(bot.id).filter(|&rival| beans.solid[rival] && beans.feet(rival).y > FALLING_HEIGHT);
        cheapest(on_floor, |&rival| {
            let distance = beans.spot(rival).distance(spot);
            let further_out = beans.spot(rival).length() - spot.length();
            let loyalty = if self.victim == Some(rival) { LOYALTY } else { 0.0 };
            let easy_mark = if is_dawdling(game, arena, rival) { LIKING_FOR_DAWDLERS } else { 0.0 };
            let muddle = bot.rng.unit() * MUDDLE.of(bot);
            distance - further_out * LIKING_FOR_OUTSIDERS.of(bot) - loyalty - easy_mark + muddle
        })
    }

    /// The skilled only wind up with the drop behind their victim, not behind them.
    fn has_opening(&self, arena: &Arena<Sumo>, bot: &Bot) -> bool {
        let Some(victim) = self.victim else { return false };
        let spot = arena.beans.spot(bot.id);
        let theirs = arena.beans.spot(victim);
        let inside_by = INSIDE_BY.of(bot) * ramp(OFF_CENTRE.start, OFF_CENTRE.end, spot.length());
        theirs.distance(spot) < WIND_UP_RANGE && theirs.length() - spot.length() >= inside_by
    }

    /// Runs for the middle. Letting go of a wind-up dives, and inwards is the safe way to.
    fn retreat(&mut self, arena: &Arena<Sumo>, bot: &Bot, safe_radius: f32) -> Input {
        self.winding_to = None;
        let spot = arena.beans.spot(bot.id);
        let inward = -spot.normalize_or_zero();
        let shy = elbow_room(arena.beans, bot.id, RETREAT_ROOM) * RETREAT_WARINESS.of(bot).max(0.0);
        let way = (inward + self.sidestep + shy).normalize_or_zero();
        let is_falling = arena.beans.feet(bot.id).y < TOO_LOW_TO_JUMP;
        Input { jump: !is_falling && spot.length() > safe_radius + STRANDED, ..Input::run(way) }
    }

    /// Closes in with dive held, and lets go when it is charged and has a clean shot.
    fn wind_up(
        &mut self,
        arena: &Arena<Sumo>,
        bot: &mut Bot,
        target: &Victim,
        safe_radius: f32,
        thinks: bool,
    ) -> Input {
        let spot = arena.beans.spot(bot.id);
        let charge = arena.beans.charge[bot.id];
        let landing = spot + target.way * (target.distance + FOLLOW_THROUGH);
        let overshoots = landing.length() > safe_radius + RECKLESSNESS.of(bot);

        let charged = self.winding_to.is_some_and(|goal| charge >= goal);
        let clean_shot = !overshoots && target.distance < DIVE_RANGE;
        let tired_of_waiting = charge >= 1.0 && thinks;
        let lets_go = charged && (clean_shot || (tired_of_waiting && bot.rng.chance(IMPATIENCE)));
        let aim = bot.aim(target.way, arena.now);
        if !lets_go {
            return Input { dive: true, ..Input::run(aim) };
        }

        self.winding_to = None;
        self.rests_until = Some(arena.now + ticks(bot.rng.range(REST)));
        let inward = -spot.normalize_or_zero();
        Input::run(if overshoots { inward } else { aim })
    }

    /// Between dives it works round to the inside, so that its next hit is outwards.
    fn flank(&self, arena: &Arena<Sumo>, bot: &mut Bot, target: &Victim, thinks: bool) -> Input {
        let spot = arena.beans.spot(bot.id);
        let outward = spot.normalize_or_zero();
        let lined_up = target.way.dot(outward) > BARGE_AIM && target.distance < BARGE_RANGE;
        let inside = target.spot - target.spot.normalize_or_zero() * FLANK_DEPTH.of(bot);
        let way = if lined_up { target.way } else { (inside - spot).normalize_or_zero() };

        // A bump throws both, so it is only worth it for the one further in.
        let exposure = ramp(EXPOSED.start, EXPOSED.end, spot.length());
        let shy = elbow_room(arena.beans, bot.id, FLANK_ROOM) * FLANK_WARINESS.of(bot).max(0.0) * exposure;
        let stick = bot.aim(way + self.sidestep * SIDESTEP_WEIGHT + shy, arena.now);
        let is_ready = thinks || bot.rng.chance(ALERTNESS.of(bot).max(0.0));
        let push = is_ready && arena.beans.push_target(bot.id).is_some() && PUSH_CHANCE.happens(bot);
        Input { push, ..Input::run(stick) }
    }
}

/// Whether a bean is only standing there, even if a belt is carrying it.
fn is_dawdling(game: &Sumo, arena: &Arena<Sumo>, bean: BeanId) -> bool {
    let beans = arena.beans;
    let belt = match game.surface_at(arena.level, beans.spot(bean)) {
        Surface::Conveyor(belt) => belt,
        _ => Vec2::ZERO,
    };
    beans.stance[bean] == Stance::Grounded && flat(beans.velocity[bean]).distance(belt) < DAWDLING_SPEED
}

/// The way out of the line of a rival's wind-up, if there is one and the bot notices it.
fn sidestep(arena: &Arena<Sumo>, bot: &mut Bot) -> Vec2 {
    let beans = arena.beans;
    let spot = beans.spot(bot.id);
    let is_menace = |&rival: &BeanId| {
        let toward_me = spot - beans.spot(rival);
        let aims_at_me = toward_me.normalize_or_zero().dot(beans.facing(rival)) > MENACE_AIM;
        beans.charge[rival] > 0.0 && toward_me.length() < MENACE_RANGE && aims_at_me
    };
    let Some(menace) = arena.rivals(bot.id).find(is_menace) else { return Vec2::ZERO };
    if !SIDESTEP_CHANCE.happens(bot) {
        return Vec2::ZERO;
    }
    // Of the two sides, it takes the one toward the middle.
    let aside = beans.facing(menace).perp();
    aside * -aside.dot(spot).signum()
}

/// The skilled know that the edge is worst while there is a crowd to hit them from behind.
fn is_too_far_out(game: &Sumo, arena: &Arena<Sumo>, bot: &Bot) -> bool {
    let safe_radius = game.safe_radius(arena.time());
    let crowd = ramp(CROWD.start, CROWD.end, arena.standing().count() as f32);
    let margin = bot.by_skill(PLANNED_MARGIN.easy, PLANNED_MARGIN.expert + safe_radius * CROWD_MARGIN * crowd);
    spot_after(bot, PLANNED_SLIDE).length() > safe_radius - margin
}

fn is_sliding_off(arena: &Arena<Sumo>, bot: &Bot, safe_radius: f32) -> bool {
    let slide = if arena.beans.stance[bot.id] == Stance::Diving { DIVING_SLIDE } else { RUNNING_SLIDE };
    spot_after(bot, slide).length() > safe_radius - REFLEX_MARGIN.of(bot).max(0.0)
}

/// Where it expects to be after sliding for so many seconds.
fn spot_after(bot: &Bot, time: f32) -> Vec2 {
    let slipperiness = if bot.motor.surface == Surface::Ice { ICE_SLIDE.of(bot) } else { 1.0 };
    bot.motor.spot() + flat(bot.motor.velocity) * time * slipperiness
}
