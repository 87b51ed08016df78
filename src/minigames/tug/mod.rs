//! Mash Tug of War: two teams along x, a rope, and a pit of mud between them.

mod art;
mod rules;

pub use rules::*;

use super::prelude::*;

/// Seconds for which a bean leans back after a press.
const HEAVE_TIME: f32 = 0.22;

impl Minigame for Tug {
    const INFO: Info = Info {
        id: "tug",
        title: "Mash Tug of War",
        goal: "Mash as fast as you can, and drag the other team into the mud!",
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
    type Brain = ();

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let game = Self::new(level);
        for team in Team::BOTH {
            let bank = Part::slab(vec3(side(team) * (HALF_PIT + 9.0), 0.0, 0.0), vec2(18.0, 7.0));
            level.add(bank.styled(Style::new(GREEN, BROWN, Pattern::Checks(1.5))));
        }
        for bean in level.setup.entrants.iter() {
            let feet = lift(game.place(level.slot(bean)), 0.0);
            let facing_the_pit = -side(game.teams[bean]) * FRAC_PI_2;
            level.starts[bean] = Placement { feet, yaw: facing_the_pit };
        }
        level.start_area = StartArea { centre: Vec2::ZERO, half: vec2(game.half_rope(), 1.0), radius: 0.0 };
        let distance = (game.half_rope() + RUN_IN) * 1.12;
        level.overview =
            Shot { eye: vec3(0.0, 1.2 + distance * 0.36, -distance), target: vec3(0.0, 1.9, 0.0), follows: false };
        (game, State::new())
    }

    /// Beans haul on the rope, until those who are beaten fly off it into the mud.
    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        let Placement { feet: start, yaw } = arena.level.starts[bean];
        let on_rope = start + Vec3::X * self.shift(arena.state, arena.time());
        let Some(beaten_at) = arena.state.beaten_at(self.teams[bean]) else {
            let heave = ramp(HEAVE_TIME, 0.0, seconds(arena.now - arena.state.presses.last_at[bean]));
            return Some(Hold { feet: on_rope, yaw, posture: Posture::Hauling(heave) });
        };

        let slot = arena.level.slot(bean);
        let in_mud = lift(splash_spot(slot), MUD - 0.5);
        let flown = ramp(0.0, self.splash_time(slot), seconds(arena.now - beaten_at));
        let arc = Vec3::Y * sin(flown * flown * PI) * 1.1;
        let feet = on_rope.lerp(in_mud, flown * flown) + arc;
        if flown < 1.0 {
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
        let lead = self.lead(arena.state);
        let won_outright = lead.abs() >= winning_lead(arena.time());
        let won_on_time = arena.now >= TIME_LIMIT && lead != 0.0;
        if !won_outright && !won_on_time {
            return;
        }
        let losers = if lead > 0.0 { Team::Red } else { Team::Blue };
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
        arena.state.presses.count[bean]
    }

    fn bot(&self, _: &Arena<Self>, bot: &mut Bot, (): &mut ()) -> Input {
        Input { jump: bot.mashes(), ..Input::default() }
    }
}
