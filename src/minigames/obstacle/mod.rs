//! Obstacle Dash: a race along +z, past sweepers, sliding platforms, hammers, a turntable, doors and rolling balls.

mod art;
mod bot;
mod helping;
mod layout;
mod rules;

pub use rules::*;

use super::prelude::*;
use super::shared::lift::Lifts;

impl Minigame for Obstacle {
    const INFO: Info = Info {
        id: "obstacle",
        title: "Obstacle Dash",
        goal: "Race to the finish arch. A fall sends you back to the last flags.",
        kind: Kind::Race,
        checkpoints: CHECKPOINTS.len(),
        time_limit: ticks(150.0),
        kill_height: SLIME - 0.6,
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let game = layout::lay_course(level, rng);
        let start = level.setup.checkpoint.min(CHECKPOINTS.len() - 1);
        layout::line_up(level, start);
        level.route = Some(Route::through(&[Vec3::ZERO, Vec3::Z * FINISH]));
        level.overview = Shot { eye: vec3(-9.5, 8.5, -13.0), target: vec3(0.0, 2.0, 5.0), follows: true };
        level.outlook = Some(0.0);
        let runners = [Runner { checkpoint: start, ..Runner::default() }; MAX_BEANS];
        (game, State { runners, lifts: Lifts::default(), tried: Touches::default() })
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        for sweeper in &self.sweepers {
            parts.pose[sweeper.part] = sweeper.spun(SWEEPER_HEIGHT, time);
        }
        for platform in &self.platforms {
            parts.pose[platform.part].translation = lift(platform.slid(time), -0.5);
        }
        for hammer in &self.hammers {
            parts.pose[hammer.part] = hammer.swung(time);
        }
        parts.pose[self.disc.part] = self.disc.spun(-0.5, time);
        for (door, &part) in self.doors.iter().enumerate() {
            parts.present[part] = self.solid[door] || state.tried.is_untouched(door);
        }
        for (index, &part) in self.balls.iter().enumerate() {
            let ball = self.ball(index, time);
            let rolled = Quat::from_rotation_x(ball.centre.z / BALL_RADIUS) * Quat::from_rotation_z(0.9);
            parts.pose[part] = Pose::from_parts(ball.centre, rolled);
            parts.present[part] = ball.is_present();
        }
    }

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        arena.state.lifts.hold(bean, arena.now)
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.state.lifts.carries(me.id, arena.now) {
            return;
        }
        let beans = arena.beans;
        let at = beans.position[me.id];
        let runner = &arena.state.runners[me.id];
        if beans.feet(me.id).y < SLIME && runner.can_splash(arena.now) {
            return me.claim(Event::Splash { spot: flat(at) });
        }
        if helping::is_due_a_lift(arena, me.id, me.input.stick != Vec2::ZERO) {
            return me.claim(Event::Lift { from: beans.feet(me.id) });
        }
        let next = runner.checkpoint + 1;
        let reached_next = CHECKPOINTS.get(next).is_some_and(|&z| at.z >= z);
        if reached_next && me.motor.is_grounded() {
            me.claim(Event::Checkpoint { index: next });
        }
        if at.z >= FINISH && at.y > RISE {
            me.finish();
        }
        if let Some(door) = door_charged(at, beans.velocity[me.id]) {
            if arena.state.tried.is_untouched(door) {
                me.claim(Event::Door { door });
            }
            if self.solid[door] && beans.stance[me.id] != Stance::Tumbling {
                me.knock(DOOR_KNOCK.toward(Vec2::NEG_Y));
            }
        }
    }

    fn fell(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.state.lifts.carries(me.id, arena.now) {
            return;
        }
        let z = CHECKPOINTS[arena.state.runners[me.id].checkpoint];
        let start = arena.level.starts[me.id].feet;
        me.respawn(vec3(start.x * RESPAWN_SPREAD, floor_height(z) + RESPAWN_HEIGHT, z), 0.0);
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Event>) -> bool {
        let runner = &arena.state.runners[claim.bean];
        match claim.event {
            Event::Checkpoint { index } => index == runner.checkpoint + 1,
            Event::Door { door } => arena.state.tried.is_untouched(door),
            Event::Splash { .. } => runner.can_splash(claim.at),
            Event::Lift { from } => {
                helping::may_be_lifted(arena, claim.bean, claim.at) && arena.state.lifts.can_pick_up(arena, claim, from)
            }
        }
    }

    fn apply(&self, state: &mut State, fact: Fact<Event>) {
        let runner = &mut state.runners[fact.bean];
        match fact.event {
            Event::Checkpoint { index } => runner.enter(index, fact.at),
            Event::Door { door } => state.tried.touch(door, fact.at),
            Event::Splash { spot } => {
                runner.falls = runner.falls.saturating_add(1);
                runner.splash = Some((fact.at, spot));
            }
            Event::Lift { from } => {
                let z = helping::end_of_section(runner.checkpoint);
                let x = from.x.clamp(-SET_DOWN_SPREAD, SET_DOWN_SPREAD);
                let to = vec3(x, floor_height(z), z);
                let lands_at = state.lifts.begin(fact.bean, from, to, helping::LIFT_SPEED, fact.at);
                runner.enter((runner.checkpoint + 1).min(CHECKPOINTS.len() - 1), lands_at);
            }
        }
    }

    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        let quota = (arena.beans.count() * QUOTA).div_ceil(10);
        let finished_by = |time: Tick| arena.finishes().filter(|&at| at <= time).count();
        let filled_at = arena.finishes().filter(|&at| finished_by(at) >= quota).min()?;
        let person_racing = arena.standing().any(|bean| arena.level.setup.people.contains(bean));
        if !person_racing {
            return Some(filled_at);
        }
        (!arena.level.setup.extras).then_some(filled_at + LAST_CHANCE)
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
