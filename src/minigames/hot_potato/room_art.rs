//! The room is a tray on a giant's kitchen table, with jam jars, spilt honey or a cake stand on it.

use super::room::*;
use super::rules::HotPotato;
use crate::minigames::prelude::*;

/// Low enough for cameras to look over. The lolly in each shows that there is no standing on it.
const JAR_HEIGHT: f32 = 1.6;
const JAMS: [Color; 4] = [RED, ORANGE, VIOLET, GREEN];
const RAIL_HEIGHT: f32 = 0.8;
const HONEY: Color = Color::hex(0xf5a312);
const TABLE: f32 = -1.0;
/// From the middle to the kitchen's own walls.
const WALL: f32 = 44.0;

pub struct RoomProps {
    /// What is seen of one of the room's walls, at its length at GO.
    rail: ModelId,
    jars: [ModelId; 4],
    turntable: ModelId,
}

impl RoomProps {
    pub fn new(room: &Room, set: &mut Set) -> Self {
        let Set { scenery: mesh, rng, .. } = set;
        let cloth = Style { top: [RED.lighter(0.3), WHITE], trim: RED, pattern: Pattern::Checks(5.5) };
        cloth.draw_top(mesh, &Polygon::rectangle(Vec2::splat(WALL)), TABLE);
        dress_walls(mesh);
        dress_crockery(mesh, rng, room.first_half);
        for &pool in &room.pools {
            dress_pool(mesh, rng, pool);
        }

        let half_rail = vec3(room.first_half + WALL_THICKNESS, RAIL_HEIGHT, WALL_THICKNESS / 2.0);
        let rail = set.prop(|mesh| Style::plain(WHITE).draw(mesh, Shape::Box { half: half_rail }));
        let jars = JAMS.map(|jam| {
            set.prop(|mesh| {
                jar(mesh, Vec3::ZERO, JAR_RADIUS, JAR_HEIGHT, jam);
                props::pole(mesh, Vec3::Y * JAR_HEIGHT, 0.09, 0.5, PINK);
            })
        });
        Self { rail, jars, turntable: set.prop(|mesh| turntable(mesh, room.spin.signum())) }
    }

    pub fn draw(&self, room: &Room, view: &View<HotPotato>, scene: &mut Scene) {
        let half = view.state.walls.half(view.time);
        let color = if view.state.walls.are_closing(view.now) { YELLOW } else { PINK.lighter(0.15) };
        let shortened =
            Affine3A::from_scale(vec3((half + WALL_THICKNESS) / (room.first_half + WALL_THICKNESS), 1.0, 1.0));
        for yaw in around(4) {
            let middle = lift(heading(yaw) * (half + WALL_THICKNESS / 2.0), 0.0);
            scene.draw(self.rail, props::standing(middle, yaw, 1.0) * shortened, color);
        }
        for (spot, model) in room.jars(half).zip(self.jars) {
            scene.draw_at(model, lift(spot, 0.0), Quat::IDENTITY, 1.0, WHITE);
        }
        if room.layout == Layout::Turntable {
            scene.draw_at(self.turntable, Vec3::ZERO, room.turned(view.time), 1.0, WHITE);
        }
    }
}

/// A glossy puddle with a lumpy edge, and bubbles in it.
fn dress_pool(mesh: &mut Mesh, rng: &mut Rng, pool: Vec2) {
    let mut blob = |spot: Vec2, radius: f32, height: f32, color: Color| {
        mesh.pen(color).gloss(1.0).at(lift(spot, 0.0)).scaled(vec3(radius, height, radius)).dome(1.0);
    };
    blob(pool, POOL_RADIUS, 0.14, HONEY);
    for yaw in around(6) {
        let way = heading(yaw + rng.spread(0.3));
        blob(pool + way * POOL_RADIUS * 0.7, POOL_RADIUS * rng.range(0.35..0.45), 0.1, HONEY);
    }
    for _ in 0..3 {
        blob(pool + rng.direction() * rng.range(0.3..0.9), 0.16, 0.24, YELLOW);
    }
}

/// A plate in wedges, with arrowheads that point the way it turns.
fn turntable(mesh: &mut Mesh, way: f32) {
    let wedges = Style { top: [PINK.lighter(0.55), WHITE], trim: PINK, pattern: Pattern::Wedges(12) };
    wedges.draw_top(mesh, &Polygon::regular(36, TURNTABLE_RADIUS), MAT_HEIGHT);
    mesh.pen(VIOLET).sides(36).scaled(vec3(1.0, 0.6, 1.0)).ring(TURNTABLE_RADIUS, 0.13);
    for yaw in around(6) {
        let spot = lift(heading(yaw) * TURNTABLE_RADIUS * 0.72, MAT_HEIGHT + 0.01);
        let onward = Quat::from_rotation_y(yaw + way * FRAC_PI_2);
        mesh.pen(VIOLET).at(spot).turned(onward).scaled(vec3(0.7, 1.0, 1.0)).fill(&Polygon::regular(3, 0.75));
    }
}

/// Four tiled walls, with a window and a cupboard by turns.
fn dress_walls(mesh: &mut Mesh) {
    for (side, yaw) in around(4).enumerate() {
        let upright = Affine3A::from_translation(vec3(0.0, 21.0, -WALL)) * Affine3A::from_rotation_x(FRAC_PI_2);
        mesh.within(Affine3A::from_rotation_y(yaw) * upright, |mesh| {
            let tiles = Style::new(MINT.lighter(0.25), WHITE, Pattern::Checks(7.4));
            tiles.draw_top(mesh, &Polygon::rectangle(vec2(WALL, 22.0)), 0.0);
            let is_window = side % 2 == 0;
            let frame_color = if is_window { WHITE } else { YELLOW };
            mesh.pen(frame_color).at(vec3(0.0, 0.3, 1.0)).rounded_box(vec3(15.0, 0.8, 9.0), 0.7);
            for x in [-7.2, 7.2] {
                let leaf = if is_window { mesh.pen(SKY).glow(1.0) } else { mesh.pen(ORANGE).glow(0.0) };
                leaf.at(vec3(x, 1.3, 1.0)).fill(&Polygon::rounded(vec2(6.4, 7.6), 1.2, 2));
            }
        });
    }
}

fn dress_crockery(mesh: &mut Mesh, rng: &mut Rng, half_room: f32) {
    let places = props::ring_of(rng, Vec2::ZERO, 12, half_room + 12.0..half_room + 19.0, TABLE..TABLE);
    for (index, at) in places.into_iter().enumerate() {
        let color = sweet(index);
        mesh.within(props::standing(at, rng.angle(), rng.range(2.4..3.2)), |mesh| match index % 4 {
            0 => jar(mesh, Vec3::ZERO, 1.0, 2.8, color),
            1 => teapot(mesh, color),
            2 => cupcake(mesh, color),
            _ => mug(mesh, color),
        });
    }
}

fn jar(mesh: &mut Mesh, at: Vec3, radius: f32, height: f32, jam: Color) {
    let scale = vec3(radius, height, radius);
    let mut band = |color: Color, profile: &[(f32, f32)]| {
        mesh.pen(color)
            .gloss(0.9)
            .at(at)
            .scaled(scale)
            .lathe(&profile.iter().copied().map(Vec2::from).collect::<Vec<_>>());
    };
    band(jam, &[(0.9, 0.0), (1.0, 0.06), (1.0, 0.25)]);
    band(CREAM, &[(1.0, 0.25), (1.0, 0.55)]);
    band(jam, &[(1.0, 0.55), (1.0, 0.76), (0.8, 0.86)]);
    band(WHITE, &[(0.8, 0.86), (0.92, 0.87), (0.92, 0.98), (0.8, 1.0), (0.0, 1.0)]);
}

fn teapot(mesh: &mut Mesh, color: Color) {
    mesh.pen(color).gloss(1.0).at(Vec3::Y * 1.1).scaled(vec3(1.0, 0.85, 1.0)).ball(1.4);
    mesh.pen(WHITE).about(6).at(Vec3::Y * 2.4).ball(0.25);
    mesh.pen(color).about(6).rod(vec3(1.1, 0.9, 0.0), vec3(2.0, 1.9, 0.0), 0.22);
    mesh.pen(WHITE).about(8).at(vec3(-1.45, 1.2, 0.0)).toward(Vec3::Z).ring(0.55, 0.13);
}

fn cupcake(mesh: &mut Mesh, color: Color) {
    mesh.pen(color).striped(WHITE).lathe(&[(0.7, 0.0), (0.85, 0.45), (1.0, 0.9)].map(Vec2::from));
    mesh.pen(PINK.lighter(0.55))
        .lathe(&[(1.0, 0.85), (1.15, 1.1), (0.75, 1.5), (0.5, 1.8), (0.0, 2.05)].map(Vec2::from));
    mesh.pen(RED).gloss(1.0).about(6).at(Vec3::Y * 2.2).ball(0.26);
}

fn mug(mesh: &mut Mesh, color: Color) {
    let profile = [(0.8, 0.0), (1.0, 0.3), (1.0, 1.9), (0.85, 1.9), (0.0, 1.2)].map(Vec2::from);
    mesh.pen(color).gloss(0.9).lathe(&profile);
    mesh.pen(color).about(8).at(vec3(1.1, 1.0, 0.0)).toward(Vec3::Z).ring(0.5, 0.14);
}
