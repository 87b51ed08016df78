//! Red Light, Green Light: cross a yard along +z, but only while the doll looks away.

mod art;
mod bot;
mod layouts;
mod rules;

pub use layouts::{Band, Lane};
pub use rules::*;

use super::prelude::*;
use layouts::HALF_WIDTH;

impl Minigame for RedLight {
    const INFO: Info = Info {
        id: "red_light",
        title: "Red Light, Green Light",
        goal: "Run for the line on green. Freeze when the doll turns round!",
        kind: Kind::Race,
        mood: "golden",
        time_limit: ticks(75.0),
        handling: Handling { bump: 1.5, push: 0.6, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, State) {
        let middle = vec2(0.0, LINE / 2.0 + 3.0);
        let half = vec2(HALF_WIDTH, LINE / 2.0 + 13.0);
        let sand =
            Style { top: [Color::hex(0xf5c883), Color::hex(0xffdfa6)], trim: BROWN, pattern: Pattern::Stripes(3.0) };
        level.add(Part::slab(lift(middle, 0.0), 2.0 * half + 1.0).styled(sand));
        level.fence(middle, half, 4.5, Style::new(WHITE, SKY, Pattern::Plain));
        level.add(Part::new(Shape::Disc { radius: DOLL_SIZE * 0.4, half_height: 6.0 }, DOLL + Vec3::Y * 6.0));

        level.start_in_rows(vec3(0.0, 0.0, -1.6), vec2(HALF_WIDTH - 4.5, 1.2));
        level.route = Some(Route::through(&[Vec3::ZERO, Vec3::Z * LINE]));
        level.overview = Shot { eye: vec3(-5.0, 7.0, -13.0), target: vec3(0.0, 3.0, 5.0), follows: true };
        level.outlook = Some(0.0);
        if level.setup.extras {
            level.spare_lives = [SEND_BACKS; MAX_BEANS];
        }
        let bands = layouts::lay_out(level);
        (Self::new(level, bands, rng), State::default())
    }

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        arena.state.lifts.hold(bean, arena.now)
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.beans.position[me.id].z >= LINE {
            return me.finish();
        }
        let is_caught = self.is_watching(arena.level, me.id, me.motor, arena.now) && is_moving(me.motor, arena.now);
        if !is_caught || arena.now - arena.state.zapped_at[me.id] < ZAP_INTERVAL {
            return;
        }
        me.claim(Event::Zap { z: arena.beans.position[me.id].z });
        if arena.is_protected(me.id) {
            me.knock(SCOLDING.toward(Vec2::NEG_Y));
        } else {
            me.knock(ZAP.toward(Vec2::NEG_Y));
            me.go_out();
        }
    }

    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        me.claim(Event::SendBack { from: arena.beans.feet(me.id) });
    }

    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Event>) -> bool {
        let Fact { bean, at, event } = claim;
        match event {
            Event::Zap { z } => {
                let is_there = (z - arena.beans.position[bean].z).abs() < ZAP_SLACK;
                is_there && self.light(at).is_red() && at - arena.state.zapped_at[bean] >= ZAP_INTERVAL
            }
            Event::SendBack { from } => {
                let is_owed = arena.state.sent_back[bean] < arena.ledger.comebacks[bean];
                is_owed && arena.state.lifts.can_pick_up(arena, claim, from)
            }
        }
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Zap { z } => {
                state.zapped_at[bean] = at;
                state.caught_z[bean] = z;
            }
            Event::SendBack { from } => {
                let x = from.x.clamp(RADIUS - HALF_WIDTH, HALF_WIDTH - RADIUS);
                let z = (state.caught_z[bean] - SEND_BACK).max(BEHIND_THE_START);
                state.sent_back[bean] = state.sent_back[bean].saturating_add(1);
                state.lifts.begin(bean, from, vec3(x, 0.0, z), SEND_BACK_SPEED, at);
            }
        }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
