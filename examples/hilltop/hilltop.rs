//! Hilltop: grab the star that hops round a small hill. The first to five wins.

use beanfeast::minigames::prelude::*;

const REACH: f32 = 0.9;
const STARS_TO_WIN: i32 = 5;

/// What the seed fixes.
pub struct Hilltop {
    star_spots: [Vec2; 32],
}

/// What players change.
#[derive(Clone, Default, PartialEq)]
pub struct State {
    stars_taken: usize,
    stars: [i32; MAX_BEANS],
}

/// It names the star, so of two grabs at one the room takes only the earlier.
#[derive(Clone, Copy)]
pub struct Grab {
    star: usize,
}
wire!(struct Grab { star });

impl Hilltop {
    fn star_spot(&self, state: &State) -> Vec2 {
        self.star_spots[state.stars_taken % self.star_spots.len()]
    }
}

impl Minigame for Hilltop {
    const INFO: Info = Info { id: "hilltop", title: "Hilltop", goal: "Grab five stars.", ..Info::USUAL };
    type State = State;
    type Event = Grab;
    /// Where a bot last saw the star.
    type Brain = Vec2;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let radius = level.add_round_arena(7.0, Style::new(GREEN, BROWN, Pattern::Wedges(12)));
        let mut star_spots = std::array::from_fn(|_| rng.direction() * (radius - REACH));
        // The first is equally far from everyone.
        star_spots[0] = Vec2::ZERO;
        (Self { star_spots }, State::default())
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if me.motor.spot().distance(self.star_spot(arena.state)) < REACH {
            me.claim(Grab { star: arena.state.stars_taken });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Grab>) -> bool {
        claim.event.star == arena.state.stars_taken
    }

    fn apply(&self, state: &mut State, fact: Fact<Grab>) {
        state.stars_taken += 1;
        state.stars[fact.bean] += 1;
    }

    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        let is_decided = arena.state.stars.contains(&STARS_TO_WIN) || arena.standing().count() <= 1;
        is_decided.then_some(arena.now)
    }

    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        arena.state.stars[bean]
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, star_seen_at: &mut Vec2) -> Input {
        if bot.thinks(arena.now) {
            *star_seen_at = self.star_spot(arena.state);
        }
        Input::run(bot.arrive(*star_seen_at))
    }
}

impl Art for Hilltop {
    type Props = ();

    fn dress(&self, set: &mut Set) {
        set.backdrop("open_sea", Vec3::Y * Self::INFO.kill_height);
    }

    fn draw(&self, view: &View<Self>, (): &mut (), scene: &mut Scene) {
        let spin = Quat::from_rotation_y(view.time * 3.0);
        scene.draw_at(view.frame.kit.star, lift(self.star_spot(view.state), 0.9), spin, 0.6, YELLOW);
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        text!("{stars} of 5 stars", stars = arena.state.stars[bean])
    }
}
