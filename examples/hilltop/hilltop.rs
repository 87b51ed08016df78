//! Hilltop: grab the star that hops round a small hill. The first to five wins.

use beanfeast::minigames::prelude::*;

const HILL_RADIUS: f32 = 7.0;
/// How far in from the edge beans start, and stars appear.
const START_INSET: f32 = 2.0;
const STAR_INSET: f32 = 1.5;
/// After this many stars, their places repeat.
const STAR_SPOTS: usize = 32;
const REACH: f32 = 0.9;
const STARS_TO_WIN: i32 = 5;

/// What the seed fixes: where each star in turn appears.
pub struct Hilltop {
    spots: Vec<Vec2>,
}

/// What players change.
#[derive(Clone, Default)]
pub struct State {
    /// By everyone, which is also the number of the star that is out.
    taken: usize,
    stars: [i32; MAX_BEANS],
}

/// It names the star, so when two machines grab the same one the room takes only the earlier.
#[derive(Clone, Copy)]
pub struct Grab {
    star: usize,
}
wire!(struct Grab { star });

/// One bot's memory.
#[derive(Default)]
pub struct Brain {
    star_last_seen: Vec2,
}

impl Hilltop {
    fn star_spot(&self, state: &State) -> Vec2 {
        self.spots[state.taken % self.spots.len()]
    }
}

impl Minigame for Hilltop {
    const INFO: Info = Info {
        id: "hilltop",
        title: "Hilltop",
        goal: "Grab five stars, and don't fall off.",
        time_limit: ticks(45.0),
        ..Info::USUAL
    };
    type State = State;
    type Event = Grab;
    type Brain = Brain;
    type Props = ();

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let radius = HILL_RADIUS * level.growth();
        let top = Part::new(Shape::Disc { radius, half_height: 0.5 }, vec3(0.0, -0.5, 0.0));
        level.add(top.styled(Style::new(GREEN, BROWN, Pattern::Wedges(12))));
        level.start_in_ring(Vec3::ZERO, radius - START_INSET);
        level.overview = Shot { eye: vec3(0.0, 1.2, -2.0) * radius, target: Vec3::ZERO, follows: false };

        let mut spots = Vec::new();
        for _ in 0..STAR_SPOTS {
            spots.push(rng.direction() * (radius - STAR_INSET));
        }
        // The first star is in the middle, where it is equally far from everyone.
        spots[0] = Vec2::ZERO;
        (Self { spots }, State::default())
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.beans.spot(me.id).distance(self.star_spot(arena.state)) < REACH {
            me.claim(Grab { star: arena.state.taken });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Grab>) -> bool {
        claim.event.star == arena.state.taken
    }

    fn apply(&self, state: &mut State, fact: Fact<Grab>) {
        state.taken += 1;
        state.stars[fact.bean] += 1;
    }

    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        let someone_won = arena.state.stars.contains(&STARS_TO_WIN);
        let no_rivals_left = arena.standing().count() <= 1;
        if someone_won || no_rivals_left { Some(arena.now) } else { None }
    }

    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        arena.state.stars[bean]
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Brain) -> Input {
        // It only notices that the star has moved when it next thinks.
        if bot.thinks(arena.now) {
            brain.star_last_seen = self.star_spot(arena.state);
        }
        Input::run(arrive(arena.beans, bot.id, brain.star_last_seen))
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId, line: &mut String) -> fmt::Result {
        write!(line, "{} of {STARS_TO_WIN} stars", arena.state.stars[bean])
    }

    fn dress(&self, set: &mut Set) {
        props::plain(&mut set.scenery, Vec3::Y * -6.0, [BLUE, SKY], 0.5);
        props::clouds(&mut set.scenery, &mut set.rng, 10, 50.0..90.0, 2.0..20.0, WHITE);
    }

    fn draw(&self, view: &View<Self>, (): &mut (), scene: &mut Scene) {
        let spin = Quat::from_rotation_y(view.time * 3.0);
        scene.draw_at(view.frame.kit.star, lift(self.star_spot(view.state), 0.9), spin, 0.6, YELLOW);
    }
}
