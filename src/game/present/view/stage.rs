//! The stage, where the menu, the vote and the podium take place.

use super::motion::{Act, Motion};
use crate::game::present::art::palette::*;
use crate::game::present::art::{Kit, props, round_sides};
use crate::game::rules::base::{BeanId, MAX_BEANS, Rng};
use crate::game::rules::bean::Stance;
use crate::game::rules::client::Client;
use crate::game::rules::round::Floor;
use crate::game::rules::show::{Member, Phase, scoring};
use crate::gfx::{Camera, Color, Mesh, Model, ModelId, Pattern, Rect, Scene, Style};
use crate::phys::Shape;
use crate::phys::math::{Affine3A, Quat, Vec2, Vec3, heading, lift, sin, vec2, vec3, yaw_of};

const FANS: usize = 42;

struct PodiumStep {
    x: f32,
    height: f32,
    color: Color,
}

/// For first, second and third.
const STEPS: [PodiumStep; 3] = [
    PodiumStep { x: 0.0, height: 1.7, color: YELLOW },
    PodiumStep { x: -2.3, height: 1.3, color: Color::hex(0xcfd8ff) },
    PodiumStep { x: 2.3, height: 1.05, color: ORANGE },
];
const STEP_Z: f32 = 2.6;
/// Where each step's number goes.
pub const PODIUM_FRONTS: [Vec3; 3] = [step_front(0), step_front(1), step_front(2)];

const fn step_front(step: usize) -> Vec3 {
    vec3(STEPS[step].x * 0.93, STEPS[step].height * 0.45 + 0.26, STEP_Z + 1.1)
}

/// Where the interface leaves room for the stage.
#[derive(Clone, Copy)]
pub struct Staging {
    /// Where on screen the front row's feet go, and how long a metre is there.
    pub front: Vec2,
    pub metre: f32,
    /// Metres between the menu's beans, so that each stands above its card.
    pub spacing: f32,
}

impl Staging {
    pub fn in_pixels(self, scale: f32) -> Self {
        Self { front: self.front * scale, metre: self.metre * scale, ..self }
    }
}

pub fn camera(phase: Phase, screen: Rect, staging: Staging) -> Camera {
    let (eye, target, front) = match phase {
        Phase::Menu => (vec3(0.0, 1.9, 9.5), vec3(0.0, 0.1, 0.0), 0.0),
        Phase::Podium => (vec3(0.0, 3.0, 12.6), vec3(0.0, 1.3, 0.0), STEP_Z + 1.0),
        _ => (vec3(0.0, 3.4, 14.5), vec3(0.0, 3.4, 0.0), 1.6),
    };
    let field_of_view = 2.0 * yaw_of(vec2(screen.size.y / 2.0, staging.metre * (eye.z - front)));
    Camera::new(screen, eye, target, field_of_view).pinning(Vec3::Z * front, staging.front)
}

pub struct Stage {
    scenery: ModelId,
    podium: ModelId,
    fan: ModelId,
}

impl Stage {
    pub fn new(scene: &mut Scene) -> Self {
        let sides = round_sides(scene.quality) + 4;
        let podium = Mesh::build(sides, |mesh| {
            for PodiumStep { x, height, color } in STEPS {
                let shape = Shape::Disc { radius: 1.15, half_height: height / 2.0 };
                let style = Style::new(color.lighter(0.4), color, Pattern::Plain);
                mesh.within(props::standing(vec3(x, height / 2.0, STEP_Z), 0.0, 1.0), |mesh| style.draw(mesh, shape));
            }
        });

        let models = &mut scene.models;
        Self {
            scenery: models.add(Model::scenery(Mesh::build(sides, scenery))),
            podium: models.add(Model::new(podium)),
            fan: models.add(Model::new(Mesh::build(sides, props::onlooker)).batched()),
        }
    }

    pub fn draw(&self, phase: Phase, kit: &Kit, time: f32, scene: &mut Scene) {
        scene.draw(self.scenery, Affine3A::IDENTITY, WHITE);
        for fan in 0..FANS {
            let row = (fan % 2) as f32;
            let along = fan as f32 / FANS as f32 - 0.5;
            let at = lift(-heading(along * 2.7) * (12.0 + row * 1.6), -0.5 + row * 0.7);
            scene.draw_jointed(self.fan, props::cheering(at, vec2(0.0, 6.0), 1.15, sweet(fan * 3).lighter(0.1), time));
        }
        for (index, x) in [-9.0, -4.5, 4.5, 9.0].into_iter().enumerate() {
            let sweep = Quat::from_rotation_z(0.45 * sin(time * 0.7 + index as f32 * 1.9));
            scene.draw_at(kit.beam, vec3(x, -1.0, -15.0), sweep, 1.0, sweet(index).lighter(0.6));
        }
        if phase == Phase::Podium {
            scene.draw(self.podium, Affine3A::IDENTITY, WHITE);
            kit.confetti(scene, Vec3::Z, vec3(14.0, 7.0, 7.0), 140, time);
        }
    }
}

/// Where each bean is on the stage, and what it is doing.
pub fn motions(client: &Client, spacing: f32, time: f32) -> [Option<Motion>; MAX_BEANS] {
    let members = &client.show().members;
    let mut motions = [None; MAX_BEANS];
    for (seat, member) in members.iter().enumerate() {
        let (feet, act) = match client.phase() {
            Phase::Menu => (in_menu(client, seat, spacing), if member.ready { Act::Cheering } else { Act::Free }),
            Phase::Podium => {
                let has_won = scoring::standing(members, seat) == 1;
                (on_podium(members, seat), if has_won { Act::Cheering } else { Act::Waving })
            }
            _ => (in_rows(seat, members.len()), Act::Free),
        };
        motions[seat] = Some(standing(seat, feet, act, time));
    }
    motions
}

/// One with nothing else to do hops now and then, out of step with its neighbours.
fn standing(seat: BeanId, feet: Vec3, act: Act, time: f32) -> Motion {
    let mut motion = Motion {
        feet,
        yaw: -feet.x * 0.05 + 0.15 * sin(time * 0.8 + seat as f32),
        since_push: f32::MAX,
        floor: Some(Floor { point: feet, normal: Vec3::Y }),
        act,
        ..Motion::default()
    };
    let hop = (time * 0.45 + seat as f32 * 0.37).rem_euclid(1.0) / 0.2;
    if act == Act::Free && hop < 1.0 {
        motion.feet.y += 1.4 * hop * (1.0 - hop);
        motion.velocity.y = 3.2 - 6.4 * hop;
        motion.stance = Stance::Airborne;
    }
    motion
}

/// This machine's people stand above their cards, and everyone else behind.
fn in_menu(client: &Client, seat: BeanId, spacing: f32) -> Vec3 {
    if let Some((player, _)) = client.players().find(|&(_, own)| own == seat) {
        return vec3((player as f32 - 1.5) * spacing, 0.0, 0.0);
    }
    let others = (0..client.show().members.len()).filter(|&other| client.players().all(|(_, own)| own != other));
    let index = others.clone().filter(|&other| other < seat).count();
    in_rows(index, others.count()) + vec3(-0.5, 0.0, -5.0)
}

/// Those who tie share a step.
fn on_podium(members: &[Member], seat: BeanId) -> Vec3 {
    let step_of = |seat: usize| (scoring::standing(members, seat) - 1).min(STEPS.len());
    let sharing = (0..members.len()).filter(|&other| step_of(other) == step_of(seat));
    let index = sharing.clone().filter(|&other| other < seat).count();
    let Some(step) = STEPS.get(step_of(seat)) else { return beside_podium(index) };
    let count = sharing.count();
    let across = (index as f32 - (count - 1) as f32 / 2.0) * (2.0 / count as f32).min(0.9);
    vec3(step.x + across, step.height, STEP_Z)
}

fn in_rows(index: usize, count: usize) -> Vec3 {
    let columns = count.div_ceil(count.div_ceil(11));
    let row = (index / columns) as f32;
    let column = (index % columns) as f32;
    vec3((column - (columns - 1) as f32 / 2.0 + row % 2.0 * 0.4) * 1.05, 0.0, 1.6 - row * 1.05)
}

/// To the left and the right in turn, two abreast and then further back.
fn beside_podium(index: usize) -> Vec3 {
    let side = [-1.0, 1.0][index % 2];
    let column = (index / 2 % 2) as f32;
    let row = (index / 4) as f32;
    vec3(side * (4.05 + column * 1.0 + 0.5 * (row % 2.0)) * if row > 4.0 { 0.7 } else { 1.0 }, 0.0, 2.4 - row * 1.05)
}

fn scenery(mesh: &mut Mesh) {
    let rng = &mut Rng::new(3);
    let boards = Style { top: [VIOLET.lighter(0.25), VIOLET.lighter(0.5)], trim: YELLOW, pattern: Pattern::Wedges(20) };
    mesh.within(props::standing(Vec3::Y * -0.5, 0.0, 1.0), |mesh| {
        boards.draw(mesh, Shape::Disc { radius: 7.2, half_height: 0.5 })
    });
    props::plain(mesh, Vec3::Y * -1.2, [PLUM, VIOLET], 0.2);
    for (radius, height, color) in [(12.0, -1.1, PINK), (13.6, -0.4, BLUE)] {
        let bench: Vec<_> =
            (0..=14).map(|step| lift(-heading((step as f32 / 14.0 - 0.5) * 2.9) * radius, height)).collect();
        mesh.pen(color).about(6).tube(&bench, Vec3::Y, 0.65);
    }
    let posts = [-1.15, -0.42, 0.42, 1.15].map(|yaw| lift(-heading(yaw) * 7.6, -1.2));
    for at in posts {
        props::pole(mesh, at, 0.13, 6.0, PINK);
    }
    for pair in posts.windows(2) {
        props::bunting(mesh, pair[0] + Vec3::Y * 5.8, pair[1] + Vec3::Y * 5.8, 0.5);
    }
    for (index, x) in [-8.6, -7.7, -9.3, 8.8, 7.9, 9.6].into_iter().enumerate() {
        props::balloon(mesh, vec3(x, 2.2 + (index % 3) as f32 * 0.7, -5.0 - (index % 2) as f32), 0.55, sweet(index));
    }
    mesh.pen(CREAM).radiant().sides(24).at(vec3(-40.0, 8.0, -260.0)).ball(26.0);
    for index in 0..7 {
        let x = (index as f32 - 3.0) * 36.0 + rng.spread(8.0);
        props::hill(
            mesh,
            vec3(x, -1.2, rng.range(-150.0..-110.0)),
            rng.range(24.0..36.0),
            rng.range(8.0..17.0),
            [PLUM, VIOLET][index % 2],
        );
        let at = vec3(x * 0.9, rng.range(20.0..36.0), -120.0);
        props::cloud(mesh, rng, at, 6.5, PINK.lighter(0.65));
    }
    for (index, spot) in [(-24.0, -42.0), (27.0, -46.0), (5.0, -64.0)].map(Vec2::from).into_iter().enumerate() {
        props::tent(mesh, lift(spot, -1.2), 5.5, [RED, BLUE, PINK][index]);
    }
}
