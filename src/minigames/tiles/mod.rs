//! Hex-a-Gone: three floors of tiles that crumble once they are stood on.

mod art;
mod bot;
mod rules;

pub use rules::*;

use super::hex_floor::{HexFloor, TILE_PITCH};
use super::prelude::*;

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
    type Props = art::Props;

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let floor = HexFloor::for_party(RINGS, level.beans());
        for storey in 0..FLOORS {
            floor.lay(level, height_of(storey));
        }
        let radius = floor.rings as f32 * TILE_PITCH;
        level.start_in_ring(Vec3::ZERO, radius * 0.68);
        level.pitch = 0.56;
        level.overview = Shot { eye: vec3(0.0, 0.75, -2.3) * radius, target: vec3(0.0, -2.5, 0.0), follows: true };
        (Self { floor }, [None; MOST_TILES])
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        for (present, stepped) in parts.present.iter_mut().zip(state) {
            *present = stepped.is_none_or(|at| time < seconds(at + SHAKE));
        }
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let Some(tile) = arena.beans.floor(me.id) else { return };
        if arena.state[tile].is_none() {
            me.claim(Step { tile });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { event, .. }: Fact<Step>) -> bool {
        event.tile < self.count() && arena.state[event.tile].is_none()
    }

    fn apply(&self, state: &mut State, fact: Fact<Step>) {
        state[fact.event.tile] = Some(fact.at);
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

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        art::sounds(self, arena, ear);
    }

    fn dress(&self, set: &mut Set) -> art::Props {
        art::dress(self, set)
    }

    fn draw(&self, view: &View<Self>, props: &mut art::Props, scene: &mut Scene) {
        art::draw(self, view, props, scene);
    }
}
