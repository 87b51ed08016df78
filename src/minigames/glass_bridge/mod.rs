//! Glass Bridge: eight rows of three panes along +z, of which at most one a row will hold.

mod art;
mod bot;
mod footing;
mod rules;

pub use art::shatter;
pub use bot::is_in_the_way;
pub use footing::{CRUMBLE_WARNING, crumbles_at};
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
        // Glass gives no grip: a catch at its edge would let a plain jump clear an all-false row.
        handling: Handling { bump: 1.2, push: 0.3, dive: 0.5, ledge_reach: None, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let safe = deal_safe_columns(rng);
        let (rows, far_side) = space_rows(&safe);

        let platform = vec2(10.0, 6.0 * level.growth());
        let start = level.add(Part::slab(vec3(0.0, 0.0, -platform.y / 2.0), platform).role(Role::Removable));
        let far_style = Style::new(YELLOW, RED, Pattern::Checks(1.25));
        level.add(Part::slab(vec3(0.0, 0.0, far_side + platform.y / 2.0), platform).styled(far_style));
        // The circus ring, for the fallen to land in.
        level.add(Part::slab(vec3(0.0, -DROP, far_side / 2.0), vec2(50.0, 90.0)));

        level.start_in_rows(vec3(0.0, 0.0, -platform.y / 2.0 - 0.3), platform / 2.0 - vec2(0.6, 0.9));
        let returns = if level.setup.extras { footing::RETURNS } else { 0 };
        let lives_each = usize::from(1 + returns);
        let game = Self {
            rows,
            safe,
            given: give_rows_away(&safe, level.beans(), lives_each, rng),
            far_side,
            first_pane: level.parts.len(),
            start,
            start_half: lift(platform, 1.0) / 2.0,
            start_crumbles_at: ticks(footing::START_LASTS * level.growth()),
            returns,
            helped: level.setup.helped,
            starts: level.starts.map(|start| flat(start.feet)),
        };
        for pane in 0..PANES {
            let size = 2.0 * vec3(HALF_PANE, HALF_THICKNESS, HALF_PANE);
            level.add(Part::block(lift(game.centre(pane), -HALF_THICKNESS), size).role(Role::Removable));
        }

        level.route = Some(Route::through(&[Vec3::ZERO, Vec3::Z * far_side]));
        level.overview = Shot { eye: vec3(-10.0, 10.0, -11.0), target: vec3(0.0, -1.0, 3.5), follows: true };
        level.outlook = Some(0.0);
        level.pitch = 0.46;
        (game, State::default())
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        let lasts = |footing: Footing| time < seconds(crumbles_at(self, footing));
        parts.present[self.start] = lasts(Footing::Start);
        for pane in 0..PANES {
            parts.present[self.first_pane + pane] = lasts(Footing::of_pane(pane)) && !self.is_broken(state, pane);
        }
    }

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        arena.state.lifts.hold(bean, arena.now)
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let spot = arena.beans.spot(me.id);
        if let Some(pane) = self.pane_under(me.motor) {
            if arena.state.tried.is_untouched(pane) {
                me.claim(Event::Step { pane, footfall: (spot - self.centre(pane)).clamp_length_max(HALF_PANE) });
            }
            if !self.holds(pane) {
                me.lose_footing(SAVE_WINDOW, SAVE_LIFT);
            } else if Footing::of_pane(pane) > arena.state.crossings[me.id].reached {
                me.claim(Event::Reach { pane });
            }
        } else if me.motor.is_grounded() && spot.y > self.far_side + FINISH_DEPTH {
            me.finish();
        }
    }

    /// The returns are counted here and not as spare lives, since a bean may be out with some in hand.
    fn fell(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.state.lifts.carries(me.id, arena.now) {
            return;
        }
        let from = arena.beans.feet(me.id);
        let is_free = arena.level.is_gentle(arena.now) || arena.level.setup.is_practice;
        if is_free || footing::way_back(self, arena.state, me.id, from.z, arena.now).is_none() {
            me.go_out();
        } else {
            me.claim(Event::Fall { from });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Event>) -> bool {
        match claim.event {
            Event::Step { pane, footfall } => {
                arena.state.tried.is_untouched(pane) && footfall.length() < FURTHEST_FOOTFALL
            }
            Event::Reach { pane } => {
                self.holds(pane) && self.centre(pane).distance(arena.beans.spot(claim.bean)) < REACH_SLACK
            }
            Event::Fall { from } => {
                let has_fallen = arena.beans.feet(claim.bean).y < FALLEN_BELOW;
                let has_way_back = footing::way_back(self, arena.state, claim.bean, from.z, claim.at).is_some();
                has_fallen && has_way_back && arena.state.lifts.can_pick_up(arena, claim, from)
            }
        }
    }

    fn apply(&self, state: &mut State, fact: Fact<Event>) {
        match fact.event {
            Event::Step { pane, footfall } => {
                state.tried.touch(pane, fact.at);
                state.footfalls[pane] = footfall;
            }
            Event::Reach { pane } => state.crossings[fact.bean].reach(Footing::of_pane(pane)),
            Event::Fall { from } => footing::bring_back(self, state, fact.bean, from, fact.at),
        }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
