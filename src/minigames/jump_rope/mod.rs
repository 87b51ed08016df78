//! Flaming Jump Rope: a rope of fire circles a bridge that runs along x, faster and faster, while the
//! bridge sinks from its ends.

mod art;
mod bot;
pub mod bridge;
mod bridge_art;
mod rules;

pub use rules::*;

use super::prelude::*;
use bridge::Bridge;

/// With the extras, everyone in a field this small has a spare life, so that one slip does not settle it.
const TINY_FIELD: usize = 3;
/// A bean comes back this far in from an edge, on planks that will hold for this long.
const COMEBACK_MARGIN: f32 = 0.8;
const COMEBACK_FOOTING: Tick = ticks(2.5);

impl Minigame for JumpRope {
    const INFO: Info = Info {
        id: "jump_rope",
        title: "Flaming Jump Rope",
        goal: "Jump the burning rope. One touch and you're toast!",
        mood: "volcano",
        time_limit: ticks(100.0),
        kill_height: LAVA,
        handling: Handling { push: 0.3, dive: 0.5, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = ();
    type Event = ();
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, ()) {
        let bridge = Bridge::build(level, rng);
        if level.setup.extras && level.beans() <= TINY_FIELD {
            for bean in level.setup.entrants.iter() {
                level.spare_lives[bean] += 1;
            }
        }
        level.overview =
            Shot { eye: vec3(-2.0, 6.5, -18.5) * level.growth(), target: vec3(0.0, 1.5, 0.0), follows: false };
        // From a little to one side, its distance is easier to judge.
        level.outlook = Some(0.45);
        (Self::new(bridge, Self::INFO.time_limit, rng), ())
    }

    fn place_parts(&self, _: &(), time: f32, parts: &mut Parts) {
        self.bridge.place_parts(time, parts);
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let time = arena.time();
        if !self.touches(arena.beans.position[me.id], time) {
            return;
        }
        if self.burns(arena, me.id) {
            let swing = self.rope(time).x - self.rope(time - DT).x;
            me.knock(ROPE_HIT.toward(vec2(0.0, swing)));
            me.go_out();
        } else if me.motor.stance != Stance::Tumbling {
            let toward_middle = -me.motor.spot();
            me.knock(TRIP.toward(toward_middle));
        }
    }

    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let x = me.motor.position.x;
        let footing = self.bridge.footing_near(x, arena.now, COMEBACK_FOOTING);
        let safe_x = x.clamp(footing.start() + COMEBACK_MARGIN, footing.end() - COMEBACK_MARGIN);
        // The treadmill would take it straight off again from near its end.
        let x = if self.bridge.belt_speed == 0.0 { safe_x } else { 0.0 };
        me.respawn(vec3(x, 1.0, 0.0), 0.0);
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
