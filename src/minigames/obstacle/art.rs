//! A course over a sea of pink slime. Parts with a style draw themselves; this is everything else.

use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Balloons;

/// The x of the two stands at the finish.
const STANDS: [f32; 2] = [-7.2, 7.2];

pub struct Props {
    hammer_arm: ModelId,
    door: ModelId,
    fan: ModelId,
    balloons: Balloons,
}

impl Art for Obstacle {
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        set.backdrop("pink_slime", vec3(0.0, SLIME, FINISH / 2.0));
        let Set { scenery: mesh, rng, .. } = set;
        dress_slime(mesh, rng);
        dress_track(mesh);
        dress_trackside(mesh, rng);
        dress_islands(mesh, rng);

        let hammer_arm = set.prop(|mesh| mesh.pen(WHITE).striped(VIOLET).about(6).post(0.16, HAMMER_ARM, 5));
        let door = set.prop(|mesh| {
            mesh.pen(ORANGE).at(Vec3::Y * DOOR_HEIGHT / 2.0).rounded_box(vec3(0.9, DOOR_HEIGHT / 2.0, 0.15), 0.14);
            for (color, radius, z) in [(YELLOW, 0.62, -0.16), (WHITE, 0.32, -0.17)] {
                mesh.pen(color).at(vec3(0.0, 1.9, z)).toward(Vec3::NEG_Z).fill(&Polygon::regular(12, radius));
            }
        });
        Props { hammer_arm, door, fan: set.prop(props::onlooker), balloons: Balloons::new(set) }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        draw_hammers(self, view, props, scene);
        for door in 0..DOORS {
            draw_door(self, view, props, door, scene);
        }
        draw_balls(self, view, scene);
        draw_splashes(view, scene);
        props.balloons.draw_lifts(view, &view.state.lifts, scene);
        draw_finish(view, props, scene);
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for (door, at) in arena.state.tried.iter() {
            let sound = if self.solid[door] { sounds::THUD } else { sounds::CRUMBLE };
            ear.once(at, door, sound.at(vec3(door_x(door), 1.0, DOORWAY)).pitched(1.3));
        }
        // A whoosh starts a moment early, so that it peaks as the hammer crosses the track.
        let soon = arena.time() + 0.2;
        for hammer in &self.hammers {
            let crosses_middle = sin(hammer.angle(soon)) * sin(hammer.angle(soon + DT)) < 0.0;
            if crosses_middle {
                ear.play(sounds::WHOOSH.at(vec3(0.0, 1.0, hammer.z)).pitched(0.55));
            }
        }
        for index in 0..BALLS {
            let ball = self.ball(index, arena.time());
            for (age, sound) in [(BALL_DROP, sounds::THUD), (BALL_DROP + BALL_ROLL, sounds::POP)] {
                if (age..age + DT).contains(&ball.age) {
                    ear.play(sound.at(ball.centre).pitched(0.7));
                }
            }
        }
        for (bean, at, place) in splashes(arena) {
            ear.once(at, bean, sounds::SPLASH.at(place));
        }
        arena.state.lifts.sounds(ear);
    }
}

/// Each bean's latest: when it was, and where.
fn splashes(arena: &Arena<Obstacle>) -> impl Iterator<Item = (BeanId, Tick, Vec3)> {
    arena.beans.ids().filter_map(|bean| {
        let (at, spot) = arena.state.runners[bean].splash?;
        Some((bean, at, lift(spot, SLIME)))
    })
}

fn draw_splashes(view: &View<Obstacle>, scene: &mut Scene) {
    for (bean, at, place) in splashes(view) {
        Burst::SPLASH.draw(scene, (view.frame.kit.puff, PINK.lighter(0.3)), place, view.since(at), bean as u64);
    }
}

fn dress_slime(mesh: &mut Mesh, rng: &mut Rng) {
    for swirl in 0..26 {
        let at = vec3([-1.0, 1.0][swirl % 2] * rng.range(5.0..34.0), SLIME, swirl as f32 * 6.0 - 6.0);
        props::swirl(mesh, rng, at, PINK);
    }
}

/// Flags, arches, the frames of the hammers and the doors, and the stands.
fn dress_track(mesh: &mut Mesh) {
    for (index, z) in CHECKPOINTS.into_iter().enumerate().skip(1) {
        for x in [-HALF_WIDTH + 0.2, HALF_WIDTH - 0.2] {
            props::flag(mesh, vec3(x, floor_height(z), z), 2.8, sweet(index));
        }
    }
    props::arch(mesh, vec3(0.0, SLIME, 8.0), HALF_WIDTH + 3.0, 7.0 - SLIME, [YELLOW, WHITE]);
    props::arch(mesh, vec3(0.0, RISE, FINISH), HALF_WIDTH + 0.6, 6.0, [PINK, WHITE]);
    props::bunting(mesh, vec3(-4.8, RISE + 4.2, FINISH), vec3(4.8, RISE + 4.2, FINISH), 0.8);
    for z in HAMMERS {
        let span = HALF_WIDTH + 2.8;
        mesh.pen(BLUE).about(6).rod(vec3(-span, HAMMER_PIVOT, z), vec3(span, HAMMER_PIVOT, z), 0.3);
        for x in [-span, span] {
            props::pole(mesh, vec3(x, SLIME, z), 0.32, HAMMER_PIVOT - SLIME, BLUE);
        }
    }
    for post in 0..=DOORS {
        mesh.pen(WHITE).about(6).at(vec3(door_x(post) - 1.0, 0.0, DOORWAY)).post(0.14, DOOR_HEIGHT, 1);
    }
    mesh.pen(PINK).at(vec3(0.0, DOOR_HEIGHT + 0.35, DOORWAY)).rounded_box(vec3(HALF_WIDTH + 0.3, 0.38, 0.35), 0.3);
    for x in STANDS {
        mesh.pen(YELLOW).at(vec3(x, RISE - 0.4, FINISH + 0.5)).rounded_box(vec3(1.0, 0.4, 4.6), 0.4);
    }
}

/// Balloons on one side and rubber rings on the other, by turns.
fn dress_trackside(mesh: &mut Mesh, rng: &mut Rng) {
    for step in 0..12 {
        let z = step as f32 * 14.0 - 2.0;
        let side = [-1.0, 1.0][step % 2];
        let aloft = vec3(side * rng.range(9.5..14.0), floor_height(z) + rng.range(2.0..7.0), z);
        props::balloon(mesh, aloft, 1.1, sweet(step));
        let afloat = vec3(-side * rng.range(11.0..17.0), SLIME + 0.2, z);
        mesh.pen(sweet(step + 2)).gloss(0.8).about(9).at(afloat).ring(1.5, 0.55);
    }
}

fn dress_islands(mesh: &mut Mesh, rng: &mut Rng) {
    for step in 0..6 {
        let at = vec3([-1.0, 1.0][step % 2] * rng.range(28.0..44.0), rng.range(3.0..10.0), 25.0 + step as f32 * 28.0);
        props::island(mesh, at, rng.range(5.0..7.5), [GREEN, PINK, ORANGE][step % 3]);
    }
}

/// Their arms and shadows.
fn draw_hammers(game: &Obstacle, view: &View<Obstacle>, props: &Props, scene: &mut Scene) {
    for hammer in &game.hammers {
        let Pose { translation, rotation, .. } = view.parts.pose[hammer.part];
        scene.draw_at(props.hammer_arm, translation, rotation, 1.0, WHITE);
        if translation.x.abs() < HALF_WIDTH - 0.6 {
            view.frame.kit.shadow(scene, translation.with_y(0.0), Vec3::Y, 1.3, translation.y);
        }
    }
}

/// Once it is tried, a solid door shudders and changes colour, and any other flies off.
fn draw_door(game: &Obstacle, view: &View<Obstacle>, props: &Props, door: usize, scene: &mut Scene) {
    let sill = vec3(door_x(door), 0.0, DOORWAY);
    let age = view.state.tried[door].map_or(-1.0, |at| view.since(at));
    if game.solid[door] || age < 0.0 {
        let shudder = if age > 0.0 { sin(age * 40.0) * 0.04 * ramp(0.5, 0.0, age) } else { 0.0 };
        let tint = if age > 0.0 { VIOLET.lighter(0.5) } else { WHITE };
        scene.draw_at(props.door, sill, Quat::from_rotation_x(shudder), 1.0, tint);
    } else if age < 0.6 {
        let at = sill + vec3(0.0, 2.0, 7.0) * age;
        scene.draw_at(props.door, at, Quat::from_rotation_x(age * 5.0), ramp(0.6, 0.3, age), WHITE);
        Burst::POOF.draw(scene, (view.frame.kit.star, YELLOW), sill + Vec3::Y, age, door as u64);
    }
}

/// Their shadows, and the puff as each pops.
fn draw_balls(game: &Obstacle, view: &View<Obstacle>, scene: &mut Scene) {
    let kit = view.frame.kit;
    let incline = vec3(0.0, SLOPE.end - SLOPE.start, -RISE).normalize();
    for ball in 0..BALLS {
        let Ball { age, centre } = game.ball(ball, view.time);
        let floor = floor_height(centre.z);
        if view.parts.present[game.balls[ball]] {
            kit.shadow(scene, centre.with_y(floor), incline, BALL_RADIUS, centre.y - floor);
        }
        let pop = Burst { reach: 2.0, ..Burst::POOF };
        pop.draw(scene, (kit.puff, WARNING[ball % 2]), centre, age - BALL_DROP - BALL_ROLL, 0);
    }
}

fn draw_finish(view: &View<Obstacle>, props: &Props, scene: &mut Scene) {
    for fan in 0..12 {
        let at = vec3(STANDS[fan % 2], RISE, FINISH - 3.0 + (fan / 2) as f32 * 1.4);
        scene.draw_jointed(props.fan, props::cheering(at, vec2(0.0, FINISH - 6.0), 1.3, sweet(fan), view.time));
    }
    if view.finishes().next().is_some() {
        view.frame.kit.confetti(scene, vec3(0.0, RISE, FINISH + 1.0), vec3(10.0, 6.0, 5.0), 56, view.time);
    }
}
