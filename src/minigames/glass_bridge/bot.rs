//! A bot waits for another to try the next row, and gambles when it loses hope. Then it runs up, leaps and steers.
//! If the pane breaks, it scrambles for another.

use super::footing::{footing_at, is_doomed, returns_left};
use super::rules::*;
use crate::game::rules::bean::Beans;
use crate::minigames::prelude::*;
use std::ops::Range;

// Choosing a landing.
/// A row is behind it once it is this near the row's front edge.
const ROW_REACHED: f32 = 0.5;
const NOTICES_FALSE_ROW: BySkill = BySkill { easy: 0.55, expert: 1.0 };
/// A pane further off than this is a last resort.
const LONGEST_LEAP: f32 = 11.0;
const LAST_RESORT_COST: f32 = 9.0;
/// Metres onto a platform that it aims.
const PLATFORM_DEPTH: f32 = 1.5;
const AIM_ERROR: BySkill = BySkill { easy: 0.42, expert: 0.1 };

// Choosing when to go.
/// Seconds that it takes to find its balance after a landing.
const STEADYING: BySkill = BySkill { easy: 0.35, expert: 0.0 };
/// It sets off only if it will be able to dive by then.
const DIVE_NEEDED_IN: Tick = ticks(0.6);
/// Seconds that it waits for another to go first, and what that is multiplied by. All told, it stays well short of the
/// ten seconds without progress that end a round.
const PATIENCE: BySkill = BySkill { easy: 1.2, expert: 3.5 };
const PATIENCE_SPREAD: Range<f32> = 0.5..1.3;
const PATIENCE_ON_PLATFORM: f32 = 1.2;
const PATIENCE_ON_PANE: f32 = 0.7;
/// While a fall would only send it back, the skilled know that it pays to lead.
const PATIENCE_WITH_A_RETURN: BySkill = BySkill { easy: 2.0, expert: 0.6 };
/// It goes even without room once the same bean has stood in its way this long.
const BARGES_AFTER: Tick = ticks(5.0);
/// The chance, at each thought, that it leaves the near platform on its last life while it has patience.
const KEENNESS: BySkill = BySkill { easy: 0.6, expert: 0.1 };
const SETTLING_PACE: f32 = 0.7;
/// It waits this far behind a pane's middle, which lengthens its run-up.
const WAITING_SETBACK: f32 = 0.15;

// Who is in the way of a landing, in metres.
const ROW_MARGIN: f32 = 0.3;
/// A bean in the air counts from this far behind the bot if it is rising, and from this far ahead if it is falling.
const RISING_BEHIND: f32 = 1.5;
const FALLING_AHEAD: f32 = 1.2;
/// A bean whose feet are lower than this has fallen.
const FALLEN_HEIGHT: f32 = -1.0;
/// In a party bigger than this, so many may share a pane that is known to hold.
const BIG_PARTY: usize = 16;
const BIG_PARTY_PANE_LIMIT: usize = 3;

// Leaping.
/// A leap of more than this needs a dive, this many seconds into it.
const LONG_LEAP: f32 = 6.3;
const DIVE_DELAY: f32 = 0.62;
const DIVE_ERROR: BySkill = BySkill { easy: 0.14, expert: 0.03 };
/// Metres before the front edge at which it jumps.
const LONG_TAKE_OFF: f32 = 0.15;
const SHORT_TAKE_OFF: f32 = 0.8;
/// This far to the side of a pane's middle, it jumps before it runs out of glass.
const SIDE_TAKE_OFF: f32 = 0.85;
/// This near the far platform, it just runs for the line.
const HOME_STRAIGHT: f32 = 0.5;

// Scrambling.
const SCRAMBLE_RANGE: Range<f32> = 3.9..7.8;
/// More than any luck of the draw, so that a proven pane always wins.
const PROVEN_BONUS: f32 = 2.0;
/// Seconds.
const SCRAMBLE_DELAY: BySkill = BySkill { easy: 0.42, expert: 0.25 };
const SCRAMBLE_ERROR: f32 = 0.07;

#[derive(Default)]
pub struct Brain {
    /// Where it means to land.
    target: Option<Vec2>,
    /// When it runs out of hope that another will go first.
    gambles_at: Option<Tick>,
    dives_at: Option<Tick>,
    airborne: bool,
    /// Whether its target is known to hold.
    sure: bool,
    /// Who stands where it means to land, and since when.
    blocker: Option<(BeanId, Tick)>,
    /// When it has found its balance after a landing.
    steady_at: Tick,
    /// Whether it will leap without room.
    barging: bool,
}

struct Landing {
    spot: Vec2,
    /// Whether anyone who had been watching would know that it holds.
    sure: bool,
}

impl Brain {
    pub fn play(&mut self, game: &GlassBridge, arena: &Arena<GlassBridge>, bot: &mut Bot) -> Input {
        if !bot.motor.is_grounded() {
            self.airborne = true;
            return self.fly(arena, bot);
        }
        if self.airborne {
            // It has just landed, and plans afresh.
            *self = Self { steady_at: arena.now + ticks(STEADYING.of(bot)), ..Self::default() };
        }
        let underfoot = game.pane_under(&bot.motor);
        if underfoot.is_some_and(|pane| !game.holds(pane)) {
            self.scramble(game, arena, bot);
            return Input::default();
        }
        if arena.beans.spot(bot.id).y > game.far_side - HOME_STRAIGHT {
            return Input::run(Vec2::Y);
        }
        let is_undecided = self.target.is_none() && arena.now >= self.steady_at;
        if is_undecided && bot.thinks(arena.now) && bot.motor.can_dive(arena.now + DIVE_NEEDED_IN) {
            self.consider_leaping(game, arena, bot, underfoot.is_some());
        }
        let pane_centre = underfoot.map(|pane| game.centre(pane));
        match self.target {
            Some(target) => self.run_up(game, arena, bot, pane_centre, target),
            None => wait(arena, bot, pane_centre),
        }
    }

    /// Sets a target if the next landing has room, and is either sure or worth the gamble by now.
    fn consider_leaping(&mut self, game: &GlassBridge, arena: &Arena<GlassBridge>, bot: &mut Bot, on_pane: bool) {
        let landing = next_landing(game, arena, bot);
        let can_return = returns_left(game, arena.state, bot.id) > 0;
        let gambles_at = *self.gambles_at.get_or_insert_with(|| arena.now + patience(bot, on_pane, can_return));
        let is_crumbling = is_doomed(game, footing_at(game, arena.beans.spot(bot.id).y), arena.now);
        let keen = on_pane || can_return || KEENNESS.happens(bot);
        let dares = (keen && landing.sure) || is_crumbling || arena.now >= gambles_at;
        self.barging = is_crumbling || self.time_blocked(arena, bot.id, &landing) >= BARGES_AFTER;
        if dares && (self.barging || has_room(game, arena, bot.id, &landing)) {
            let error = AIM_ERROR.of(bot);
            self.sure = landing.sure;
            self.target = Some(landing.spot + vec2(bot.rng.bell(error), bot.rng.bell(error)));
        }
    }

    /// How long one and the same bean has been in the way of a landing.
    fn time_blocked(&mut self, arena: &Arena<GlassBridge>, me: BeanId, landing: &Landing) -> Tick {
        let blocks = |&rival: &BeanId| is_in_the_way(arena.beans, me, rival, landing.spot.y);
        let still_there = self.blocker.filter(|(rival, _)| blocks(rival));
        self.blocker = still_there.or_else(|| Some((arena.rivals(me).find(blocks)?, arena.now)));
        self.blocker.map_or(0, |(_, since)| arena.now - since)
    }

    /// Runs at its target, and jumps at the edge of the pane or the platform.
    fn run_up(
        &mut self,
        game: &GlassBridge,
        arena: &Arena<GlassBridge>,
        bot: &mut Bot,
        pane_centre: Option<Vec2>,
        target: Vec2,
    ) -> Input {
        let spot = arena.beans.spot(bot.id);
        let onward = Input::run((target - spot).normalize_or_zero());
        let needs_dive = spot.distance(target) > LONG_LEAP;
        let take_off = if needs_dive { LONG_TAKE_OFF } else { SHORT_TAKE_OFF };
        let front_edge = pane_centre.map_or(0.0, |centre| centre.y + HALF_PANE);
        let at_front = spot.y > front_edge - take_off;
        let at_side = pane_centre.is_some_and(|centre| (spot.x - centre.x).abs() > SIDE_TAKE_OFF);
        if !at_front && !at_side {
            return onward;
        }
        // Someone else may have leapt since it set off.
        if !self.barging && !has_room(game, arena, bot.id, &Landing { spot: target, sure: self.sure }) {
            self.target = None;
            return Input::run(Vec2::NEG_Y);
        }
        if needs_dive {
            let mistiming = bot.rng.bell(DIVE_ERROR.of(bot));
            self.dives_at = Some(arena.now + ticks(DIVE_DELAY + mistiming));
        }
        Input { jump: true, ..onward }
    }

    /// Goes flat out until its dive, if it has planned one, and then steers down onto its target.
    fn fly(&mut self, arena: &Arena<GlassBridge>, bot: &Bot) -> Input {
        let Some(target) = self.target else { return Input::default() };
        let Some(dives_at) = self.dives_at else {
            return Input::run(bot.glide(target, 0.0));
        };
        let dive = arena.now >= dives_at;
        if dive {
            self.dives_at = None;
        }
        Input { dive, ..Input::run((target - arena.beans.spot(bot.id)).normalize_or_zero()) }
    }

    /// The pane has gone from under it: it dives for the likeliest pane in range, if it is quick enough.
    fn scramble(&mut self, game: &GlassBridge, arena: &Arena<GlassBridge>, bot: &mut Bot) {
        let spot = arena.beans.spot(bot.id);
        let in_range = |&pane: &usize| {
            let is_sound = !game.is_broken(arena.state, pane) && !is_doomed(game, Footing::of_pane(pane), arena.now);
            is_sound && SCRAMBLE_RANGE.contains(&game.centre(pane).distance(spot))
        };
        let best = cheapest((0..PANES).filter(in_range), |&pane| {
            let bonus = if game.is_proven(arena.state, pane) { PROVEN_BONUS } else { 0.0 };
            bot.rng.unit() - bonus
        });
        let near_platform = vec2(spot.x, -PLATFORM_DEPTH);
        self.target = Some(best.map_or(near_platform, |pane| game.centre(pane)));
        self.dives_at = Some(arena.now + ticks(SCRAMBLE_DELAY.of(bot) + bot.rng.bell(SCRAMBLE_ERROR)));
    }
}

fn wait(arena: &Arena<GlassBridge>, bot: &mut Bot, pane_centre: Option<Vec2>) -> Input {
    match pane_centre {
        Some(centre) => Input::run(bot.arrive(centre - vec2(0.0, WAITING_SETBACK)) * SETTLING_PACE),
        None => bot.fidget(flat(arena.level.starts[bot.id].feet), arena.now),
    }
}

/// How long it will wait for another to try the next row.
fn patience(bot: &mut Bot, on_pane: bool, can_return: bool) -> Tick {
    let comfort = if on_pane { PATIENCE_ON_PANE } else { PATIENCE_ON_PLATFORM };
    let patience = if can_return { PATIENCE_WITH_A_RETURN } else { PATIENCE };
    ticks(comfort * patience.of(bot) * bot.rng.range(PATIENCE_SPREAD))
}

/// The proven pane of the next row if it has one, or else a guess among those that are left.
fn next_landing(game: &GlassBridge, arena: &Arena<GlassBridge>, bot: &mut Bot) -> Landing {
    let spot = arena.beans.spot(bot.id);
    let unbroken = |row: usize| (row * COLUMNS..(row + 1) * COLUMNS).filter(|&pane| !game.is_broken(arena.state, pane));
    let mut row = game.rows.iter().take_while(|&&z| z < spot.y + HALF_PANE + ROW_REACHED).count();
    // The wide gaps give an all-false row away, to those who notice.
    let all_false = row < ROWS && game.safe[row].is_none();
    if all_false && (unbroken(row).count() < COLUMNS || NOTICES_FALSE_ROW.happens(bot)) {
        row += 1;
    }
    if row == ROWS {
        return Landing { spot: vec2(spot.x, game.far_side + PLATFORM_DEPTH), sure: true };
    }

    let proven = unbroken(row).find(|&pane| game.is_proven(arena.state, pane));
    let guess = cheapest(unbroken(row), |&pane| {
        let too_far = game.centre(pane).distance(spot) > LONGEST_LEAP;
        let cost = if too_far { LAST_RESORT_COST } else { 0.0 };
        cost + bot.rng.unit()
    });
    let pane = proven.or(guess).unwrap_or(row * COLUMNS);
    Landing { spot: game.centre(pane), sure: proven.is_some() || unbroken(row).count() == 1 }
}

/// Whether a landing has room, counting those on their way to it.
fn has_room(game: &GlassBridge, arena: &Arena<GlassBridge>, me: BeanId, landing: &Landing) -> bool {
    if landing.spot.y > game.far_side {
        return true;
    }
    let limit = if landing.sure && arena.beans.count() > BIG_PARTY { BIG_PARTY_PANE_LIMIT } else { 1 };
    arena.rivals(me).filter(|&rival| is_in_the_way(arena.beans, me, rival, landing.spot.y)).count() < limit
}

/// Whether a rival is on the row at a z, or about to land there.
pub fn is_in_the_way(beans: &Beans, me: BeanId, rival: BeanId, landing_z: f32) -> bool {
    let my_z = beans.spot(me).y;
    let their_z = beans.spot(rival).y;
    let fallen = beans.feet(rival).y <= FALLEN_HEIGHT;
    let past_the_row = their_z >= landing_z + HALF_PANE + ROW_MARGIN;
    if fallen || past_the_row || !beans.solid[rival] {
        return false;
    }
    // A bean with a floor under it neither rises nor falls.
    if beans.velocity[rival].y == 0.0 {
        return their_z >= landing_z - HALF_PANE - ROW_MARGIN;
    }
    if beans.velocity[rival].y > 0.0 {
        let leaving_the_row = their_z > landing_z + ROW_MARGIN;
        return their_z >= my_z - RISING_BEHIND && !leaving_the_row;
    }
    their_z > my_z + FALLING_AHEAD
}
