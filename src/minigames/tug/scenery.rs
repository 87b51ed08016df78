//! The pit, the teams' ends and the country round them: at a fair, by the sea, or in the snow.

use super::layouts::Layout;
use super::rules::*;
use crate::minigames::prelude::*;

/// The height of the land round the banks.
pub(super) const GROUND: f32 = -0.7;
/// The z of the poles that carry the bunting, and how far from the middle the outer two stand.
const POLE_ROW: f32 = 9.5;
const OUTER_POLE: f32 = 15.0;
const SAND: Color = Color::hex(0xf7dc9a);
const SNOW: Color = Color::hex(0xf2f8ff);

/// Of whatever fills the pit.
pub(super) fn pit_color(layout: Layout) -> Color {
    match layout {
        Layout::Fair => BROWN,
        Layout::Seaside => MINT.mix(SKY, 0.5),
        Layout::Winter => BLUE.darker(0.25),
    }
}

pub(super) fn dress(game: &Tug, mesh: &mut Mesh, rng: &mut Rng) {
    dress_pit(mesh, rng, pit_color(game.layout));
    for team in Team::BOTH {
        dress_team_end(mesh, team, game.half_rope() + RUN_IN);
    }
    props::pole(mesh, vec3(0.0, GROUND, POLE_ROW), 0.16, 7.0, YELLOW);
    match game.layout {
        Layout::Fair => dress_fair(mesh, rng),
        Layout::Seaside => dress_seaside(mesh, rng),
        Layout::Winter => dress_winter(mesh, rng),
    }
    for index in 0..6 {
        let at = vec3((index as f32 - 2.75) * 44.0 + rng.spread(6.0), rng.range(24.0..40.0), 130.0);
        props::cloud(mesh, rng, at, 8.0, WHITE);
    }
}

fn dress_pit(mesh: &mut Mesh, rng: &mut Rng, color: Color) {
    for (radius, height, color) in [(1.12, MUD - 0.22, color.lighter(0.2)), (1.0, MUD, color.darker(0.2))] {
        let puddle =
            Polygon::regular(24, radius).map(|corner| corner * vec2(HALF_PIT + 1.3, 5.4 + 0.35 * sin(corner.x * 9.0)));
        mesh.pen(color).gloss(1.0).at(Vec3::Y * (height - 0.2)).prism(&puddle, 0.2, 0.18);
    }
    for _ in 0..7 {
        props::hill(mesh, vec3(rng.spread(HALF_PIT - 0.3), MUD, rng.spread(3.4)), rng.range(0.2..0.45), 0.1, color);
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
    props::pole(mesh, vec3(side * OUTER_POLE, GROUND, POLE_ROW), 0.16, 7.0, color);
    props::bunting(mesh, vec3(side * OUTER_POLE, 6.1, POLE_ROW), vec3(0.0, 6.1, POLE_ROW), 0.75);
    props::tent(mesh, vec3(side * 15.0, GROUND, 24.0), 5.0, color);
    props::tent(mesh, vec3(side * 31.0, GROUND, 30.0), 4.4, if side > 0.0 { ORANGE } else { VIOLET });
}

fn dress_fair(mesh: &mut Mesh, rng: &mut Rng) {
    props::plain(mesh, Vec3::Y * GROUND, [GREEN.darker(0.12), GREEN.lighter(0.25)], 0.0);
    big_wheel(mesh, vec3(-2.0, 10.0, 48.0), 9.5);
    trees(mesh, rng, [GREEN.darker(0.2), MINT.darker(0.1)]);
    for index in 0..6 {
        props::hill(mesh, on_horizon(rng, index), 42.0, rng.range(10.0..22.0), MINT);
    }
    let toward_camera = vec3(0.0, 1.0, -0.7);
    for flower in 0..26 {
        let at = in_foreground(rng, flower) + Vec3::Y * 0.15;
        let heart = at + vec3(0.0, 0.01, -0.01);
        mesh.pen(sweet(flower).lighter(0.3)).glow(0.5).at(at).toward(toward_camera).fill(&Polygon::regular(6, 0.15));
        mesh.pen(WHITE).glow(0.5).at(heart).toward(toward_camera).fill(&Polygon::regular(5, 0.06));
    }
}

fn dress_seaside(mesh: &mut Mesh, rng: &mut Rng) {
    props::plain(mesh, Vec3::Y * GROUND, [SAND.darker(0.08), SAND.lighter(0.2)], 0.0);
    let sea = Polygon::rectangle(vec2(300.0, 130.0));
    mesh.pen(BLUE.mix(SKY, 0.4)).gloss(0.0).glow(0.4).at(vec3(0.0, GROUND + 0.3, 166.0)).fill(&sea);
    lighthouse(mesh, vec3(-7.0, GROUND, 52.0));
    for index in [0, 3, 5] {
        props::hill(mesh, on_horizon(rng, index), 20.0, rng.range(4.0..8.0), MINT);
    }
    for shell in 0..14 {
        mesh.pen(sweet(shell).lighter(0.4)).about(6).at(in_foreground(rng, shell)).dome(0.18);
    }
}

fn dress_winter(mesh: &mut Mesh, rng: &mut Rng) {
    props::plain(mesh, Vec3::Y * GROUND, [SNOW.mix(SKY, 0.15), SNOW], 0.2);
    snowman(mesh, vec3(-8.0, GROUND, 36.0), 3.0);
    trees(mesh, rng, [SNOW, MINT.lighter(0.5)]);
    for index in 0..6 {
        props::mountain(mesh, on_horizon(rng, index), 36.0, rng.range(22.0..38.0), [VIOLET.lighter(0.3), SNOW]);
    }
    for snowball in 0..14 {
        mesh.pen(SNOW).about(6).at(in_foreground(rng, snowball)).dome(rng.range(0.15..0.35));
    }
}

/// On the ground between the camera and the banks, to left and right in turn.
fn in_foreground(rng: &mut Rng, index: usize) -> Vec3 {
    vec3([-1.0, 1.0][index % 2] * rng.range(3.6..11.0), GROUND, rng.range(-6.5..-3.8))
}

/// One of six places across the far distance.
fn on_horizon(rng: &mut Rng, index: usize) -> Vec3 {
    vec3((index as f32 - 2.75) * 53.0 + rng.spread(7.0), GROUND, rng.range(110.0..150.0))
}

fn trees(mesh: &mut Mesh, rng: &mut Rng, leaves: [Color; 2]) {
    for index in 0..12 {
        let x = (index as f32 - 5.5) * 11.0 + rng.spread(3.0);
        props::tree(mesh, vec3(x, GROUND, rng.range(38.0..60.0)), rng.range(2.8..4.2), leaves[index % 2]);
    }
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

fn lighthouse(mesh: &mut Mesh, foot: Vec3) {
    const HEIGHT: f32 = 8.0;
    props::hill(mesh, foot, 4.5, 1.4, VIOLET.lighter(0.3));
    mesh.pen(WHITE).striped(RED).at(foot).post(1.4, HEIGHT, 5);
    mesh.pen(YELLOW).glow(1.0).at(foot + Vec3::Y * (HEIGHT + 0.5)).ball(1.1);
    mesh.pen(RED).at(foot + Vec3::Y * (HEIGHT + 1.1)).cone(1.7, 1.4);
}

fn snowman(mesh: &mut Mesh, foot: Vec3, size: f32) {
    mesh.within(props::standing(foot, PI, size), |mesh| {
        mesh.pen(SNOW).at(Vec3::Y * 0.8).ball(1.0);
        mesh.pen(SNOW).at(Vec3::Y * 2.1).ball(0.65);
        mesh.pen(RED).at(Vec3::Y * 1.65).ring(0.55, 0.14);
        mesh.pen(ORANGE).at(vec3(0.0, 2.1, 0.6)).toward(Vec3::Z).cone(0.13, 0.5);
        for side in [-1.0, 1.0] {
            mesh.pen(INK).about(5).at(vec3(side * 0.24, 2.3, 0.56)).ball(0.08);
        }
    });
}
