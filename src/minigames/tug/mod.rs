//! Mash Tug of War: two teams along x, a rope, and a pit of mud between them.

mod art;
mod bot;
mod heave_art;
pub mod heaves;
mod layouts;
mod rules;
mod scenery;

pub use layouts::Layout;
pub use rules::*;

use super::prelude::*;

/// Each team's bank, along the rope and across it.
const BANK: Vec2 = vec2(18.0, 7.0);

/// The camera stands this many times as far back as the rope's end can get from the middle.
const CAMERA_DISTANCE: f32 = 1.12;
/// It is at head height, and rises this much for each metre back.
const HEAD_HEIGHT: f32 = 1.2;
const CAMERA_RISE: f32 = 0.36;
/// It looks above the rope, to take in the arrow and the gong.
const CAMERA_TARGET: Vec3 = vec3(0.0, 1.9, 0.0);

/// Seconds for which a bean leans back after a press, and after a mighty heave.
const LEAN_TIME: f32 = 0.22;
const MIGHTY_LEAN_TIME: f32 = 0.7;
/// Metres: how high a beaten bean flies, and how deep it then sits in the mud.
const FLIGHT_HEIGHT: f32 = 1.1;
const SUNK: f32 = 0.5;

impl Minigame for Tug {
    const INFO: Info = Info {
        id: "tug",
        title: "Mash Tug of War",
        goal: "Mash to drag them in! If a gong counts, wait for it, then heave.",
        controls: &[(Action::Jump, "Mash to pull")],
        kind: Kind::Teams,
        mood: "fairground",
        time_limit: TIME_LIMIT,
        shared_view: true,
        handling: Handling { bump: 0.0, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let game = Self::new(level, rng);
        for team in Team::BOTH {
            let bank = Part::slab(vec3(side(team) * (HALF_PIT + BANK.x / 2.0), 0.0, 0.0), BANK);
            level.add(bank.styled(game.layout.bank_style()));
        }
        for bean in level.setup.entrants.iter() {
            let feet = lift(game.place(level.slot(bean)), 0.0);
            let facing_the_pit = -side(game.teams[bean]) * FRAC_PI_2;
            level.starts[bean] = Placement { feet, yaw: facing_the_pit };
        }
        level.start_area = StartArea { centre: Vec2::ZERO, half: vec2(game.half_rope(), 1.0), radius: 0.0 };
        let distance = (game.half_rope() + RUN_IN) * CAMERA_DISTANCE;
        let eye = vec3(0.0, HEAD_HEIGHT + distance * CAMERA_RISE, -distance);
        level.overview = Shot { eye, target: CAMERA_TARGET, follows: false };
        (game, State::new())
    }

    /// Beans haul on the rope, until those who are beaten fly off it into the mud.
    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        let Placement { feet: start, yaw } = arena.level.starts[bean];
        let on_rope = start + Vec3::X * self.shift(arena.state, arena.time());
        let Some(beaten_at) = arena.state.beaten_at(self.teams[bean]) else {
            let lean = ramp(LEAN_TIME, 0.0, seconds(arena.now - arena.state.presses.last_at[bean]));
            let mighty_lean = ramp(MIGHTY_LEAN_TIME, 0.0, seconds(arena.now - arena.state.mighty_at[bean]));
            return Some(Hold { feet: on_rope, yaw, posture: Posture::Hauling(lean.max(mighty_lean)) });
        };

        let slot = arena.level.slot(bean);
        let in_mud = lift(splash_spot(slot), MUD - SUNK);
        let time_flown = ramp(0.0, self.splash_time(slot), seconds(arena.now - beaten_at));
        // Squared, so that it is dragged off slowly and then gathers speed.
        let way_flown = time_flown * time_flown;
        let arc = Vec3::Y * sin(way_flown * PI) * FLIGHT_HEIGHT;
        let feet = on_rope.lerp(in_mud, way_flown) + arc;
        if time_flown < 1.0 {
            Some(Hold { feet, yaw, posture: Posture::Tumbling })
        } else {
            Some(Hold { feet, yaw: PI, posture: Posture::Riding })
        }
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if me.input.jump && arena.state.presses.allows(me.id, arena.now) {
            me.claim(Event::Pull);
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { bean, at, event }: Fact<Event>) -> bool {
        match event {
            Event::Pull => arena.state.presses.allows(bean, at) && arena.state.defeat.is_none(),
            Event::Beaten { .. } => false,
        }
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Pull => self.count_press(state, bean, at),
            Event::Beaten { team } => state.defeat = Some(Defeat { team, at }),
        }
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        let Some(losers) = self.losers(arena.state, arena.now) else { return };
        referee.announce(Event::Beaten { team: losers });
        for bean in arena.standing() {
            if self.teams[bean] == losers {
                referee.put_out(bean, None);
            }
        }
    }

    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        arena.state.defeat.map(|defeat| defeat.at)
    }

    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        arena.state.worth(bean)
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        Input { jump: brain.presses(self, arena.now, bot), ..Input::default() }
    }
}
