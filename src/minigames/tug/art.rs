//! A pit of mud at a fair, with a crowd looking on.

use super::rules::*;
use crate::minigames::prelude::*;

const ROPE_HEIGHT: f32 = 0.62;

pub struct Props {
    rope: ModelId,
    ribbon: ModelId,
    arrow: ModelId,
    fan: ModelId,
}

impl Art for Tug {
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        let Set { scenery: mesh, rng, .. } = set;
        dress_pit(mesh, rng);
        for team in Team::BOTH {
            dress_team_end(mesh, team, self.half_rope() + RUN_IN);
        }
        props::pole(mesh, vec3(0.0, -0.7, 9.5), 0.16, 7.0, YELLOW);
        big_wheel(mesh, vec3(-2.0, 10.0, 48.0), 9.5);
        dress_countryside(mesh, rng);

        let mut rope = Vec::new();
        for step in -24..=24 {
            let x = step as f32 / 24.0 * self.half_rope();
            let sag = 0.14 * ease(HALF_PIT + RUN_IN, 0.0, x.abs());
            rope.push(vec3(x, -sag, 0.0));
        }
        Props {
            rope: set.prop(|mesh| mesh.pen(CREAM).striped(ORANGE.lighter(0.3)).about(6).tube(&rope, Vec3::Y, 0.075)),
            ribbon: set.prop(|mesh| mesh.pen(PINK).glow(0.4).at(Vec3::Y * -0.08).toward(Vec3::NEG_Y).cone(0.2, 0.6)),
            arrow: set.prop(|mesh| {
                mesh.pen(YELLOW).gloss(1.0).glow(0.5).post(0.2, 1.0, 1);
                mesh.pen(YELLOW).joint(1).gloss(1.0).glow(0.5).cone(0.5, 0.85);
            }),
            fan: set.prop(props::onlooker),
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        let middle = vec3(self.shift(view.state, view.time), ROPE_HEIGHT, 0.0);
        scene.draw_at(props.rope, middle, Quat::IDENTITY, 1.0, WHITE);
        scene.draw_at(props.ribbon, middle, Quat::from_rotation_z(0.2 * sin(view.time * 9.0)), 1.0, WHITE);
        if let Some(defeat) = view.state.defeat {
            draw_splashes(self, view, defeat, scene);
        } else if view.time > 0.0 {
            draw_arrow(view, props, scene);
        }
        draw_fans(view, props, scene);
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for bean in arena.beans.ids() {
            let place = arena.beans.position[bean];
            let team = self.teams[bean];
            let loudness = if arena.level.setup.people.contains(bean) { 1.6 } else { 0.45 };
            let heave = sounds::STEP.at(place).pitched(0.8 + 0.3 * f32::from(team as u8)).scaled(loudness);
            ear.once(arena.state.presses.last_at[bean], bean, heave);
            if let Some(beaten_at) = arena.state.beaten_at(team) {
                let lands_at = beaten_at + ticks(self.splash_time(arena.level.slot(bean)));
                ear.once(lands_at, bean, sounds::SPLASH.at(place).pitched(0.7));
            }
        }
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        let team = self.teams[bean];
        let ours = arena.state.rate(team, arena.time());
        let theirs = arena.state.rate(team.other(), arena.time());
        match team {
            Team::Blue => text!("Blue {ours}/s · them {theirs}/s", ours = ours, theirs = theirs),
            Team::Red => text!("Red {ours}/s · them {theirs}/s", ours = ours, theirs = theirs),
        }
    }
}

/// The grass, the mud, and the flowers in front.
fn dress_pit(mesh: &mut Mesh, rng: &mut Rng) {
    props::plain(mesh, Vec3::Y * -0.7, [GREEN.darker(0.12), GREEN.lighter(0.25)], 0.0);
    for (radius, height, color) in [(1.12, MUD - 0.22, BROWN.lighter(0.2)), (1.0, MUD, BROWN.darker(0.2))] {
        let puddle =
            Polygon::regular(24, radius).map(|corner| corner * vec2(HALF_PIT + 1.3, 5.4 + 0.35 * sin(corner.x * 9.0)));
        mesh.pen(color).gloss(1.0).at(Vec3::Y * (height - 0.2)).prism(&puddle, 0.2, 0.18);
    }
    for flower in 0..26 {
        let at = vec3([-1.0, 1.0][flower % 2] * rng.range(3.6..11.0), -0.55, rng.range(-6.5..-3.8));
        let facing = vec3(0.0, 1.0, -0.7);
        mesh.pen(sweet(flower).lighter(0.3)).glow(0.5).at(at).toward(facing).fill(&Polygon::regular(6, 0.15));
        mesh.pen(WHITE).glow(0.5).at(at + vec3(0.0, 0.01, -0.01)).toward(facing).fill(&Polygon::regular(5, 0.06));
    }
    for _ in 0..7 {
        props::hill(mesh, vec3(rng.spread(HALF_PIT - 0.3), MUD, rng.spread(3.4)), rng.range(0.2..0.45), 0.1, BROWN);
    }
}

/// A mat, flags and tents in a team's colour.
fn dress_team_end(mesh: &mut Mesh, team: Team, mat_length: f32) {
    let color = team_color(team);
    let side = side(team);
    let mat = Polygon::rounded(vec2(mat_length / 2.0, 1.1), 0.5, 3);
    mesh.pen(color).gloss(0.0).at(vec3(side * (HALF_PIT + 0.3 + mat_length / 2.0), 0.01, 0.0)).fill(&mat);
    for along in [0.45, 0.7, 0.95] {
        props::flag(mesh, vec3(side * mat_length * along, 0.0, 3.0), 4.0, color);
    }
    props::pole(mesh, vec3(side * 15.0, -0.7, 9.5), 0.16, 7.0, color);
    props::bunting(mesh, vec3(side * 15.0, 6.1, 9.5), vec3(0.0, 6.1, 9.5), 0.75);
    props::tent(mesh, vec3(side * 15.0, -0.7, 24.0), 5.0, color);
    props::tent(mesh, vec3(side * 31.0, -0.7, 30.0), 4.4, if side > 0.0 { ORANGE } else { VIOLET });
}

fn big_wheel(mesh: &mut Mesh, hub: Vec3, radius: f32) {
    mesh.pen(WHITE).sides(20).at(hub).toward(Vec3::Z).ring(radius, 0.25);
    for (index, angle) in around(10).enumerate() {
        let end = hub + heading(angle).extend(0.0) * radius;
        mesh.pen(WHITE).sides(3).tube(&[hub, end], Vec3::Z, 0.14);
        mesh.pen(sweet(index)).about(7).at(end - Vec3::Y * 0.6).ball(1.1);
    }
    for side in [-1.0, 1.0] {
        mesh.pen(PINK).about(5).tube(&[hub, hub + vec3(side * 4.5, -radius - 1.5, 0.0)], Vec3::Z, 0.35);
    }
}

fn dress_countryside(mesh: &mut Mesh, rng: &mut Rng) {
    for index in 0..12 {
        let x = (index as f32 - 5.5) * 11.0 + rng.spread(3.0);
        let leaves = [GREEN.darker(0.2), MINT.darker(0.1)][index % 2];
        props::tree(mesh, vec3(x, -0.7, rng.range(38.0..60.0)), rng.range(2.8..4.2), leaves);
        if index % 2 == 0 {
            props::hill(mesh, vec3(x * 2.4, -0.7, rng.range(110.0..150.0)), 42.0, rng.range(10.0..22.0), MINT);
            let at = vec3(x * 2.0, rng.range(24.0..40.0), 130.0);
            props::cloud(mesh, rng, at, 8.0, WHITE);
        }
    }
}

/// It points at the team that is pressing faster, and is longer the wider the gap.
fn draw_arrow(view: &View<Tug>, props: &Props, scene: &mut Scene) {
    let gap = (view.state.rate(Team::Blue, view.time) - view.state.rate(Team::Red, view.time)) * side(Team::Blue);
    let size = ramp(0.0, 0.25, gap.abs()).max(0.01);
    let tail = vec3(0.0, 2.7, 0.0);
    let neck = tail + Vec3::X * (gap * 1.3).clamp(-3.0, 3.0);
    let head = props::spanning(neck, neck + Vec3::X * gap.signum() * size, size);
    scene.draw_jointed(props.arrow, [(props::spanning(tail, neck, size), WHITE), (head, WHITE)]);
}

fn draw_splashes(game: &Tug, view: &View<Tug>, defeat: Defeat, scene: &mut Scene) {
    for slot in (defeat.team as usize..view.beans.count()).step_by(2) {
        let age = view.since(defeat.at) - game.splash_time(slot);
        Burst::SPLASH.draw(scene, (view.frame.kit.puff, BROWN), lift(splash_spot(slot), MUD), age, slot as u64);
    }
}

fn draw_fans(view: &View<Tug>, props: &Props, scene: &mut Scene) {
    for fan in 0..26 {
        let at = vec3((fan as f32 - 12.5) * 1.35, -0.7, 10.5 + (fan % 2) as f32 * 1.1);
        let team = if at.x * side(Team::Blue) < 0.0 { Team::Red } else { Team::Blue };
        let color = team_color(team).lighter((fan % 3) as f32 * 0.2);
        scene.draw_jointed(props.fan, props::cheering(at, vec2(0.0, -9.0), 1.5, color, view.time));
    }
}
