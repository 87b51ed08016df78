//! Flaming Jump Rope: a rope of fire circles a bridge that runs along x, faster and faster.

mod art;
mod bot;
mod rules;

pub use rules::*;

use super::prelude::*;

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
        let size = BRIDGE * vec2(level.growth(), 1.0);
        level.add(Part::slab(Vec3::ZERO, size).styled(Style::new(BLUE, VIOLET, Pattern::Checks(0.8))));
        level.start_in_rows(Vec3::ZERO, size / 2.0 - vec2(0.5, 0.6));
        level.overview =
            Shot { eye: vec3(-2.0, 6.5, -18.5) * level.growth(), target: vec3(0.0, 1.5, 0.0), follows: false };
        // From a little to one side, its distance is easier to judge.
        level.outlook = Some(0.45);
        (Self::new(size.x / 2.0, Self::INFO.time_limit, rng), ())
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let time = arena.time();
        if self.touches(arena.beans.position[me.id], time) {
            let swing = self.rope(time).x - self.rope(time - DT).x;
            me.knock(ROPE_HIT.toward(vec2(0.0, swing)));
            me.go_out();
        }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
