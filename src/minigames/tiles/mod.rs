//! Hex-a-Gone: three floors of tiles that crumble once they are stood on.

mod art;
mod bot;
mod comeback;
mod layouts;
mod rules;

pub use layouts::Layout;
pub use rules::*;

use super::prelude::*;
use super::shared::hex_floor::TILE_PITCH;

/// A practice gets its floors back once this share of their tiles has gone.
const WORN_OUT: f32 = 0.6;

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
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let game = Self::lay(level);
        let [top_radius, radius, _] = game.floors.each_ref().map(|floor| floor.rings as f32 * TILE_PITCH);
        level.start_in_ring(Vec3::ZERO, top_radius * 0.68);
        level.pitch = 0.56;
        level.overview = Shot { eye: vec3(0.0, 0.75, -2.3) * radius, target: vec3(0.0, -2.5, 0.0), follows: true };
        (game, State::default())
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        for (tile, present) in parts.present.iter_mut().enumerate() {
            *present = time < seconds(self.falls_at(state, tile));
        }
    }

    /// A bean that is protected, in the opening or after a comeback, cracks nothing.
    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let Some(tile) = me.motor.floor() else { return };
        if arena.state.is_untouched(tile) && !arena.is_protected(me.id) {
            me.claim(Event::Step { tile });
        }
    }

    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let landing = comeback::landing(self, arena, me.id);
        me.respawn(landing + Vec3::Y, yaw_of(-flat(landing)));
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { bean, at, event }: Fact<Event>) -> bool {
        let Event::Step { tile } = event else { return false };
        let is_near = |tile: &Tile| tile.top().distance(arena.beans.feet(bean)) < FURTHEST_STEP;
        self.tiles.get(tile).is_some_and(is_near) && arena.state.is_untouched(tile) && !arena.level.is_gentle(at)
    }

    fn apply(&self, state: &mut State, fact: Fact<Event>) {
        match fact.event {
            Event::Step { tile } => state.touch(tile, fact.at),
            Event::Mended => *state = State::default(),
        }
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        if arena.level.setup.is_practice && arena.state.iter().count() as f32 > WORN_OUT * self.tiles.len() as f32 {
            referee.announce(Event::Mended);
        }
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
