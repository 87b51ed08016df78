//! Hungry Hungry Duckies: munch the bugs that swarm under your duck's bill.

mod art;
mod backdrop;
mod bot;
mod bug_art;
mod bug_set;
mod layouts;
mod rules;
pub mod swarm;

pub use bug_art::mend;
pub use layouts::Layout;
pub use rules::*;

use super::prelude::*;
use crate::game::rules::base::wire::{Parsed, Reader, Writer};

impl Minigame for Duckies {
    const INFO: Info = Info {
        id: "duckies",
        title: "Hungry Hungry Duckies",
        goal: "Munch when a bug is in your ring. A miss slows you down!",
        controls: &[(Action::Jump, "Munch")],
        kind: Kind::Score,
        mood: "candyfloss",
        time_limit: ticks(60.0),
        shared_view: true,
        streams: true,
        statistic: Some(Statistic { key: "bugs", title: "Bugs" }),
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let game = Self::seated_in(level, rng);
        level.overview = Shot { eye: vec3(0.0, 2.2, -1.35) * game.dish, target: Vec3::ZERO, follows: false };
        let state = State::new(rng.bits(), game.layout);
        (game, state)
    }

    /// Each bean rides its duck, and is jolted by each munch.
    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        let Placement { feet: perch, yaw } = arena.level.starts[bean];
        let jolt = ramp(seconds(COOLDOWN), 0.0, seconds(arena.now - arena.state.munches[bean].at));
        let feet = perch + lift(self.bearings[bean] * 0.2, 0.62 + 0.18 * sin(jolt * PI));
        Some(Hold { feet, yaw, posture: Posture::Riding })
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if me.input.jump && arena.state.can_munch(me.id, arena.now) {
            let under_bill = arena.state.swarm.touching(self.bill(me.id), BITE);
            let bugs = under_bill.iter().take(BIGGEST_MOUTHFUL).collect();
            me.claim(Event::Munch { bugs });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Event>) -> bool {
        let Event::Munch { bugs } = claim.event else { return false };
        let swarm = &arena.state.swarm;
        // A bug that is already eaten is no fault in a claim: another bill got there first.
        let living = bugs.shared_with(swarm.alive);
        let in_reach = swarm.touching(self.bill(claim.bean), BITE + LAG_ALLOWANCE);
        let all_in_reach = living.without(in_reach).is_empty();
        arena.state.can_munch(claim.bean, claim.at) && all_in_reach && bugs.count() <= BIGGEST_MOUTHFUL
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Wave => self.release_wave(state, at),
            Event::Munch { bugs } => self.munch(state, bean, bugs, at),
        }
    }

    fn advance(&self, state: &mut State, now: Tick) {
        state.swarm.step(now);
    }

    fn write_stream(&self, state: &State, wire: &mut Writer) {
        state.swarm.write(wire);
    }

    fn read_stream(&self, state: &mut State, wire: &mut Reader) -> Parsed<()> {
        state.swarm.read(wire)
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        let state = arena.state;
        let nearly_eaten = state.tasty().count() <= STRAGGLERS;
        let overdue = arena.now - state.last_wave_at >= self.courses.longest_wave;
        if state.waves < self.courses.waves && (nearly_eaten || overdue) {
            referee.announce(Event::Wave);
        }
    }

    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        (arena.state.waves == self.courses.waves && arena.state.tasty().is_empty()).then_some(arena.now)
    }

    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        arena.state.scores[bean]
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
