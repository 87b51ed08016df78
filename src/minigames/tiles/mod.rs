//! Hex-a-Gone: three floors of tiles that crumble once they are stood on.

mod art;
mod bot;
mod rules;

pub use rules::*;

use super::prelude::*;
use super::shared::hex_floor::{HexFloor, TILE_PITCH};

impl Minigame for Tiles {
    const INFO: Info = Info {
        id: "tiles",
        title: "Hex-a-Gone",
        goal: "Every tile you touch crumbles. Hop to save floor, and be the last one up.",
        mood: "cartoon",
        time_limit: ticks(120.0),
        kill_height: SLIME,
        handling: Handling { bump: 3.0, push: 0.6, dive: 0.7, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Step;
    type Brain = bot::Brain;

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let floor = HexFloor::for_party(RINGS, level.beans());
        for storey in 0..FLOORS {
            floor.lay(level, height_of(storey));
        }
        let radius = floor.rings as f32 * TILE_PITCH;
        level.start_in_ring(Vec3::ZERO, radius * 0.68);
        level.pitch = 0.56;
        level.overview = Shot { eye: vec3(0.0, 0.75, -2.3) * radius, target: vec3(0.0, -2.5, 0.0), follows: true };
        (Self { floor }, State::default())
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        for (tile, present) in parts.present.iter_mut().enumerate() {
            *present = state[tile].is_none_or(|at| time < seconds(at + SHAKE));
        }
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let Some(tile) = me.motor.floor() else { return };
        if arena.state.is_untouched(tile) {
            me.claim(Step { tile });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { event, .. }: Fact<Step>) -> bool {
        event.tile < self.count() && arena.state.is_untouched(event.tile)
    }

    fn apply(&self, state: &mut State, fact: Fact<Step>) {
        state.touch(fact.event.tile, fact.at);
    }

    /// Floors still below, for those who outlast the clock.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        if !arena.is_standing(bean) {
            return 0;
        }
        // The half metre keeps a bean that stands on a floor from being rounded down to the next.
        let height = arena.beans.feet(bean).y - SLIME + 0.5;
        (height / FLOOR_GAP) as i32
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
