//! Bean Sumo: knock everyone else off a shrinking floor.

mod art;
mod bot;
mod layouts;
mod rules;
mod scramble;

pub use layouts::Layout;
pub use rules::*;

use super::prelude::*;
use super::shared::hex_floor::TILE_PITCH;
use crate::game::rules::bean::{Hit, HitKind, Knock};
use std::cmp::Ordering;

impl Minigame for Sumo {
    const INFO: Info = Info {
        id: "sumo",
        title: "Bean Sumo",
        goal: "Barge everyone off the floor. Hold dive to wind up a bigger hit.",
        controls: &[
            (Action::Run, "Run"),
            (Action::Jump, "Jump"),
            (Action::Dive, "Hold to charge"),
            (Action::Push, "Push"),
        ],
        mood: "summit",
        time_limit: ticks(90.0),
        handling: Handling {
            bump: 6.5,
            push: 0.8,
            dive: 0.45,
            charged_dive: true,
            ledge_reach: Some(LEDGE_REACH),
            ..Handling::USUAL
        },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let game = Self::lay(level);
        let radius = game.floor.rings as f32 * TILE_PITCH;
        level.start_in_ring(Vec3::ZERO, radius * 0.55);
        if level.setup.extras && level.beans() < ONE_FALL_FIELD {
            for bean in level.setup.entrants.iter() {
                level.spare_lives[bean] += 1;
            }
        }
        level.pitch = 0.4;
        level.overview = Shot { eye: vec3(0.0, 1.15, -1.75) * radius, target: vec3(0.0, -1.0, 0.0), follows: false };
        (game, State { clashes: [None; MAX_BEANS], presses: Presses::as_fast_as_a_thumb() })
    }

    fn place_parts(&self, _: &State, time: f32, parts: &mut Parts) {
        for (tile, present) in parts.present.iter_mut().enumerate() {
            *present = time < self.crumbles_at[tile];
        }
    }

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        let clash = arena.state.clashes[bean]?;
        let shove = (arena.state.lead(bean, &clash) as f32 * SHOVE_PER_PRESS).clamp(-LONGEST_SHOVE, LONGEST_SHOVE);
        let spot = clash.middle + clash.facing * (shove - CLASH_STANDOFF);
        Some(Hold { feet: lift(spot, 0.0), yaw: yaw_of(clash.facing), posture: Posture::Shoving })
    }

    /// Two like dives that meet head-on become a clash, if there is floor to hold it on.
    fn intercept(&self, arena: &Arena<Self>, &Hit { kind, by, victim, .. }: &Hit) -> Option<Event> {
        let beans = arena.beans;
        let both_diving = kind == HitKind::Dive && beans.stance[victim] == Stance::Diving;
        let head_on = beans.facing(by).dot(beans.facing(victim)) < HEAD_ON;
        let our_power = beans.dive_power(by);
        let their_power = beans.dive_power(victim);
        let alike = (our_power - their_power).abs() <= LIKE_POWER;
        let middle = beans.spot(by).midpoint(beans.spot(victim));
        let either_is_falling = beans.feet(by).y.min(beans.feet(victim).y) < FALLING_HEIGHT;
        let has_footing = !either_is_falling && self.has_floor_at(middle, arena.time());
        if !(both_diving && head_on && alike && has_footing) {
            return None;
        }
        Some(Event::Clash {
            other: victim,
            middle,
            facing: (beans.facing(by) - beans.facing(victim)).normalize(),
            power: our_power.midpoint(their_power),
        })
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let is_in_clash = arena.state.clashes[me.id].is_some();
        if is_in_clash && me.input.jump && arena.state.presses.allows(me.id, arena.now) {
            me.claim(Event::Mash);
        }
        if let Some(knock) = scramble::scramble(self, arena, me) {
            me.knock(knock);
        }
    }

    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let landing = self.landing(arena, me.id);
        me.respawn(lift(landing, 1.0), yaw_of(-landing));
    }

    fn hear(&self, _: &Arena<Self>, fact: Fact<Event>, me: &mut OwnBean<Self>) {
        let Event::Released { knock } = fact.event else { return };
        if fact.bean == me.id {
            me.knock(knock);
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { bean, at, event }: Fact<Event>) -> bool {
        match event {
            Event::Clash { other, middle, power, .. } => {
                let is_rival = other != bean && arena.is_standing(other);
                let both_free = arena.state.clashes[bean].is_none() && arena.state.clashes[other].is_none();
                let is_there = |bean| {
                    arena.beans.spot(bean).distance(middle) < FURTHEST_CLASH && arena.beans.feet(bean).y > LOWEST_CLASH
                };
                let has_floor = self.has_floor_at(middle, seconds(at));
                is_rival && both_free && is_there(bean) && is_there(other) && has_floor && CLASH_POWER.contains(&power)
            }
            Event::Mash => arena.state.clashes[bean].is_some() && arena.state.presses.allows(bean, at),
            Event::Released { .. } => false,
        }
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Clash { other, middle, facing, power } => {
                let facing = facing.normalize_or(Vec2::Y);
                let clash = Clash { other, since: at, middle, facing, power };
                state.clashes[bean] = Some(clash);
                state.clashes[other] = Some(Clash { other: bean, facing: -facing, ..clash });
                state.presses.count[bean] = 0;
                state.presses.count[other] = 0;
            }
            Event::Mash => state.presses.press(bean, at),
            Event::Released { .. } => state.clashes[bean] = None,
        }
    }

    /// Settles each clash whose time is up, and drops any whose floor has gone.
    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        for bean in arena.beans.ids() {
            let Some(clash) = arena.state.clashes[bean] else { continue };
            if !self.has_floor_at(clash.middle, arena.time()) {
                referee.raise(bean, Event::Released { knock: Knock::default() });
                continue;
            }
            if arena.now < clash.since + CLASH_TIME {
                continue;
            }
            let thrown_back = |power: f32| arena.level.handling[clash.other].dive_force(power).toward(-clash.facing);
            let knock = match arena.state.lead(bean, &clash).cmp(&0) {
                Ordering::Less => thrown_back(clash.power * LOSER_PENALTY),
                Ordering::Equal => thrown_back(clash.power),
                Ordering::Greater => Knock::default(),
            };
            referee.raise(bean, Event::Released { knock });
        }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
