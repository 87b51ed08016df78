//! Red Light, Green Light: cross a yard along +z, but only while the doll looks away.

mod art;
mod bot;
mod rules;

pub use rules::*;

use super::prelude::*;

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
    type State = ();
    type Event = ();
    type Brain = bot::Brain;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, ()) {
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
        (Self::new(Self::INFO.time_limit, rng), ())
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if arena.beans.position[me.id].z >= LINE {
            me.finish();
        } else if self.is_watching(arena.now) && is_moving(me.motor, arena.now) {
            me.knock(ZAP.toward(Vec2::NEG_Y));
            me.go_out();
        }
    }

    /// Decimetres run, for those whom the clock finds short of the line.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        if arena.is_standing(bean) { (arena.progress(bean) * 10.0) as i32 } else { 0 }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut bot::Brain) -> Input {
        brain.play(self, arena, bot)
    }
}
