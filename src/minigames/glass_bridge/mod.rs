//! Glass Bridge: eight rows of three panes along +z, of which at most one a row will hold.

mod art;
mod bot;
mod rules;

pub use art::shatter;
pub use rules::*;

use super::prelude::*;

impl Minigame for GlassBridge {
    const INFO: Info = Info {
        id: "glass_bridge",
        title: "Glass Bridge",
        goal: "One pane a row holds, or none. Jump, then dive, to clear a wide gap.",
        kind: Kind::Race,
        mood: "circus",
        time_limit: ticks(110.0),
        kill_height: -12.0,
        handling: Handling { bump: 1.2, push: 0.3, dive: 0.5, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Step;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let safe = deal_safe_columns(rng);
        let (rows, far_side) = space_rows(&safe);

        let platform = vec2(10.0, 6.0 * level.growth());
        let near_style = Style { top: [RED, CREAM], trim: YELLOW, pattern: Pattern::Chevrons(1.2) };
        level.add(Part::slab(vec3(0.0, 0.0, -platform.y / 2.0), platform).styled(near_style));
        let far_style = Style::new(YELLOW, RED, Pattern::Checks(1.25));
        level.add(Part::slab(vec3(0.0, 0.0, far_side + platform.y / 2.0), platform).styled(far_style));
        // The circus ring, for the fallen to land in.
        level.add(Part::slab(vec3(0.0, -DROP, far_side / 2.0), vec2(50.0, 90.0)));

        let game = Self { rows, safe, far_side, first_pane: level.parts.len() };
        for pane in 0..PANES {
            let size = 2.0 * vec3(HALF_PANE, HALF_THICKNESS, HALF_PANE);
            level.add(Part::block(lift(game.centre(pane), -HALF_THICKNESS), size).role(Role::Removable));
        }

        level.start_in_rows(vec3(0.0, 0.0, -platform.y / 2.0 - 0.3), platform / 2.0 - vec2(0.6, 0.9));
        level.route = Some(Route::through(&[Vec3::ZERO, Vec3::Z * far_side]));
        level.overview = Shot { eye: vec3(-10.0, 10.0, -11.0), target: vec3(0.0, -1.0, 3.5), follows: true };
        level.outlook = Some(0.0);
        level.pitch = 0.46;
        (game, State::default())
    }

    fn place_parts(&self, state: &State, _: f32, parts: &mut Parts) {
        for pane in 0..PANES {
            parts.present[self.first_pane + pane] = !self.is_broken(state, pane);
        }
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let spot = arena.beans.spot(me.id);
        if let Some(pane) = self.pane_under(me.motor) {
            if arena.state.tried.is_untouched(pane) {
                me.claim(Step { pane, footfall: (spot - self.centre(pane)).clamp_length_max(HALF_PANE) });
            }
            if !self.holds(pane) {
                me.lose_footing(SAVE_WINDOW, SAVE_LIFT);
            }
        } else if me.motor.is_grounded() && spot.y > self.far_side + FINISH_DEPTH {
            me.finish();
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { event, .. }: Fact<Step>) -> bool {
        let on_pane = event.footfall.length() < FURTHEST_FOOTFALL;
        arena.state.tried.is_untouched(event.pane) && on_pane
    }

    fn apply(&self, state: &mut State, fact: Fact<Step>) {
        state.tried.touch(fact.event.pane, fact.at);
        state.footfalls[fact.event.pane] = fact.event.footfall;
    }

    /// Rows reached, for those whom the clock finds on the bridge.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        if !arena.is_standing(bean) {
            return 0;
        }
        self.rows_reached(arena.beans.position[bean]) as i32
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
