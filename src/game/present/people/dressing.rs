//! The body that the built-in people share, and the shapes that costumes are made of. It is built whole, standing to
//! attention on the origin and facing +z.

use super::skeleton::{ARMS, BONES, CHEST, HEAD, HIPS, LEGS, SIDES, SPINE};
use crate::game::present::art::figure::Detail;
use crate::game::present::art::palette::{INK, PINK, WHITE};
use crate::gfx::{Color, Mesh, Pen};
use crate::phys::math::{Quat, TAU, Vec2, Vec3, cos, heading, lift, sin, vec2, vec3};

/// The joints that follow the skeleton's.
pub(super) const HAT: usize = BONES;
const EYES: usize = BONES + 1;

/// The head's middle, and its radius each way.
pub(super) const SKULL: Vec3 = vec3(0.0, 1.03, 0.0);
pub(super) const SKULL_SIZE: Vec3 = vec3(0.32, 0.28, 0.3);
pub(super) const ARM: LimbMeasures = LimbMeasures { heights: [0.7, 0.555, 0.43], across: 0.215 };
pub(super) const LEG: LimbMeasures = LimbMeasures { heights: [0.4, 0.245, 0.1], across: 0.105 };
/// The middle of the right hand.
pub(super) const GRIP: Vec3 = vec3(-ARM.across, 0.375, 0.0);
/// The trunk is flatter than it is wide.
const TRUNK: Vec3 = vec3(1.0, 1.0, 0.86);
/// Each with the height that it starts at.
pub(super) const TRUNK_BONES: [(usize, f32); 3] = [(HIPS, 0.42), (SPINE, 0.5), (CHEST, 0.6)];

pub(super) struct LimbMeasures {
    /// Of each joint, from the body outwards.
    pub heights: [f32; 3],
    /// How far the limb is from the middle.
    pub across: f32,
}

pub(super) struct SurfacePoint {
    pub at: Vec3,
    pub normal: Vec3,
}

pub(super) struct Clothes {
    pub skin: Color,
    pub hair: Color,
    pub top: Color,
    pub stripes: Option<Color>,
    pub sleeves: Color,
    pub forearms: Color,
    pub trousers: Color,
    pub shins: Color,
    pub shoes: Color,
}

pub(super) struct Tailor<'a> {
    pub mesh: &'a mut Mesh,
    pub detail: Detail,
    /// The seat's.
    pub color: Color,
    pub accent: Color,
}

/// A point of the face, raised off it a little. `at` is an angle round and an angle up.
pub(super) fn on_face(at: Vec2, raised: f32) -> SurfacePoint {
    let outward = lift(heading(at.x) * cos(at.y), sin(at.y));
    let normal = (outward / SKULL_SIZE).normalize();
    SurfacePoint { at: SKULL + outward * SKULL_SIZE + normal * raised, normal }
}

/// From (radius, height) points.
fn profile(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

/// A profile that, if `round`, has its last corner cut.
fn rounded(points: &[(f32, f32)], round: bool) -> Vec<Vec2> {
    let mut points = profile(points);
    if round && let [.., before, corner, last] = points[..] {
        let at = points.len() - 2;
        points.splice(at..=at, [corner.move_towards(before, 0.03), corner.lerp(last, 0.45)]);
    }
    points
}

impl Tailor<'_> {
    pub fn pen(&mut self, joint: usize, color: Color) -> Pen<'_> {
        self.mesh.pen(color).joint(joint).gloss(0.5)
    }

    /// For limbs and props, which need fewer sides.
    pub fn small(&mut self, joint: usize, color: Color, at: Vec3) -> Pen<'_> {
        let sides = self.few_sides();
        self.pen(joint, color).sides(sides).at(at)
    }

    fn few_sides(&self) -> usize {
        if self.detail == Detail::Coarse { 5 } else { self.mesh.sides * 6 / 10 }
    }

    /// Whether it is to be seen from near enough for ears, eyebrows and round corners.
    fn is_close_up(&self) -> bool {
        self.mesh.sides > 12
    }

    /// Draws what would not show on a speck.
    pub fn coarse(&mut self, draw: impl FnOnce(&mut Self)) {
        if self.detail >= Detail::Coarse {
            draw(self);
        }
    }

    /// Draws what shows only from close by.
    pub fn fine(&mut self, draw: impl FnOnce(&mut Self)) {
        if self.detail == Detail::Fine {
            draw(self);
        }
    }

    pub fn pair(&mut self, draw: impl Fn(&mut Self, f32)) {
        for side in SIDES {
            draw(self, side);
        }
    }

    /// Spins a profile about the skull's middle, tipped back so that the face shows under it.
    pub fn hat(&mut self, color: Color, tip: Vec2, points: &[(f32, f32)]) {
        let tilt = Quat::from_rotation_x(-tip.y) * Quat::from_rotation_z(tip.x);
        self.pen(HAT, color).gloss(0.7).at(SKULL).turned(tilt).scaled(vec3(1.0, 1.0, 0.95)).lathe(&profile(points));
    }

    /// Spins a profile about the trunk.
    pub fn wrap(&mut self, color: Color, stripes: Option<Color>, points: &[(f32, f32)]) {
        let sides = self.mesh.sides * 8 / 10 + 1;
        self.bent(&TRUNK_BONES, |mesh| {
            let mut pen = mesh.pen(color).gloss(0.55).sides(sides).scaled(TRUNK);
            if let Some(stripes) = stripes {
                pen = pen.striped(stripes);
            }
            pen.lathe(&profile(points));
        });
    }

    /// A flattened ball, as for a bag or a bun.
    pub fn lump(&mut self, joint: usize, color: Color, at: Vec3, size: Vec3) {
        let sides = self.few_sides().max(5);
        self.pen(joint, color).sides(sides).at(at).scaled(size).ball(1.0);
    }

    /// A low, round bump that faces along a normal, as for a button or a badge.
    pub fn stud(&mut self, joint: usize, color: Color, SurfacePoint { at, normal }: SurfacePoint, size: Vec3) {
        let smooth = self.is_close_up();
        let facing = Quat::from_rotation_arc(Vec3::Z, normal.normalize());
        let pen = self.small(joint, color, at).turned(facing).scaled(size).toward(Vec3::Z);
        if smooth { pen.dome(1.0) } else { pen.lathe(&[Vec2::X, Vec2::Y]) }
    }

    /// A stud on the front of the trunk.
    pub fn badge(&mut self, color: Color, at: Vec2, size: Vec2) {
        let radius = 0.236 - 0.2 * (at.y - 0.52).abs();
        let point = at.extend((radius * radius - at.x * at.x).sqrt() * TRUNK.z - 0.004);
        let bone = if at.y < TRUNK_BONES[2].1 { SPINE } else { CHEST };
        let normal = vec3(at.x, (at.y - 0.52) * 0.4, 0.22);
        self.stud(bone, color, SurfacePoint { at: point, normal }, size.extend(0.03));
    }

    pub fn line(&mut self, joint: usize, color: Color, path: &[Vec3], radius: f32) {
        let sides = self.mesh.sides / 3;
        self.pen(joint, color).sides(sides).tube(path, vec3(0.01, 0.02, 1.0), radius);
    }

    /// Gives each vertex that `draw` makes to the highest of `bones` that it is above, or else to the first.
    fn bent(&mut self, bones: &[(usize, f32)], draw: impl FnOnce(&mut Mesh)) {
        let first = self.mesh.vertices.len();
        draw(self.mesh);
        for vertex in &mut self.mesh.vertices[first..] {
            let reached = bones.iter().rfind(|&&(_, height)| vertex.position[1] >= height);
            vertex.joint = reached.unwrap_or(&bones[0]).0 as u8;
        }
    }

    pub fn body(&mut self, clothes: &Clothes) {
        let sides = self.mesh.sides + 1;
        self.pen(HEAD, clothes.skin).gloss(0.35).glow(0.15).sides(sides).at(SKULL).scaled(SKULL_SIZE).ball(1.0);
        if self.detail == Detail::Speck {
            self.wrap(clothes.top, None, &[(0.26, 0.36), (0.33, 0.66), (0.1, 0.82)]);
            for (leg, side) in LEGS.into_iter().zip(SIDES) {
                self.small(leg[0], clothes.trousers, Vec3::X * side * LEG.across).post(0.11, 0.42, 1);
            }
            return;
        }
        self.wrap(clothes.trousers, None, &[(0.0, 0.32), (0.19, 0.36), (0.222, 0.46)]);
        if self.detail == Detail::Fine {
            let shirt = [(0.232, 0.44), (0.236, 0.52), (0.224, 0.61), (0.196, 0.71), (0.1, 0.79)];
            self.wrap(clothes.top, clothes.stripes, &shirt);
        } else {
            self.wrap(clothes.top, None, &[(0.24, 0.44), (0.23, 0.64), (0.13, 0.79)]);
        }
        self.hair(clothes.hair);
        self.face(clothes);
        for index in 0..SIDES.len() {
            self.limbs(index, clothes);
        }
    }

    /// A shell over the back of the head, from the nape to the hairline.
    fn hair(&mut self, color: Color) {
        let rows = self.mesh.sides / 4 + 2;
        let columns = self.mesh.sides + 1;
        let raised = 0.012 + 0.3 / self.mesh.sides as f32;
        self.pen(HEAD, color).surface((rows, columns), true, |row, column| {
            let yaw = TAU * column as f32 / columns as f32;
            let edge = (0.05 + 0.8 * cos(yaw)).min(0.6);
            let up = edge + (TAU / 4.0 - edge) * row as f32 / (rows - 1) as f32;
            let SurfacePoint { at: point, normal } = on_face(vec2(yaw, up), if row == 0 { 0.004 } else { raised });
            (if row == rows - 1 { point * Vec3::Y } else { point }, normal, color)
        });
    }

    fn face(&mut self, clothes: &Clothes) {
        self.pair(|tailor, side| {
            tailor.stud(EYES, INK, on_face(vec2(side * 0.36, 0.0), -0.002), vec3(0.042, 0.062, 0.018))
        });
        if self.detail < Detail::Fine {
            return;
        }
        let blush = clothes.skin.mix(PINK, 0.45);
        let close_up = self.is_close_up();
        self.pair(|tailor, side| {
            let SurfacePoint { at, normal } = on_face(vec2(side * 0.36 + 0.035, 0.085), 0.012);
            tailor.pen(EYES, WHITE).glow(1.0).sides(5).at(at).toward(normal).lathe(&[Vec2::X * 0.017, Vec2::Y * 0.008]);
            tailor.stud(HEAD, blush, on_face(vec2(side * 0.66, -0.27), -0.003), vec3(0.048, 0.032, 0.01));
            if close_up {
                tailor.lump(HEAD, clothes.skin, on_face(vec2(side * 1.5, -0.12), 0.0).at, vec3(0.05, 0.062, 0.04));
                let brow = [(0.23, 0.32), (0.36, 0.36), (0.5, 0.32)].map(|(x, y)| on_face(vec2(side * x, y), 0.0).at);
                tailor.line(HEAD, clothes.hair.darker(0.15), &brow, 0.012);
            }
        });
        self.stud(HEAD, clothes.skin.mix(blush, 0.6), on_face(vec2(0.0, -0.17), -0.006), vec3(0.042, 0.034, 0.045));
        let smile = [-1.0f32, -0.5, 0.0, 0.5, 1.0].map(|x| on_face(vec2(x * 0.25, -0.48 + 0.1 * x * x), -0.002).at);
        self.line(HEAD, INK, &smile, 0.013);
    }

    fn limbs(&mut self, index: usize, clothes: &Clothes) {
        let [upper_arm, forearm, hand] = ARMS[index];
        let [thigh, shin, foot] = LEGS[index];
        let fine = self.detail == Detail::Fine;
        let round = self.is_close_up();
        let sides = self.few_sides();
        let mut limb = |across: f32, bones: &[(usize, f32)], color: Color, points: &[(f32, f32)]| {
            let at = Vec3::X * SIDES[index] * across;
            self.bent(bones, |mesh| mesh.pen(color).gloss(0.5).sides(sides).at(at).lathe(&rounded(points, round)));
        };
        let arm = [(hand, 0.0), (forearm, ARM.heights[2]), (upper_arm, ARM.heights[1])];
        let leg = [(foot, 0.0), (shin, LEG.heights[2] - 0.02), (thigh, LEG.heights[1])];
        if fine {
            limb(ARM.across, &arm, clothes.sleeves, &[(0.05, 0.57), (0.074, 0.575), (0.078, 0.735), (0.0, 0.765)]);
            limb(ARM.across, &arm, clothes.forearms, &[(0.056, 0.425), (0.062, 0.53), (0.062, 0.59)]);
            limb(ARM.across, &arm, clothes.skin, &[(0.0, 0.31), (0.062, 0.335), (0.076, 0.385), (0.045, 0.44)]);
            limb(LEG.across, &leg, clothes.trousers, &[(0.06, 0.26), (0.094, 0.265), (0.1, 0.43)]);
            limb(LEG.across, &leg, clothes.shins, &[(0.066, 0.085), (0.078, 0.215), (0.08, 0.28)]);
        } else {
            limb(ARM.across, &arm, clothes.sleeves, &[(0.085, 0.5), (0.085, 0.72), (0.0, 0.77)]);
            limb(ARM.across, &arm, clothes.skin, &[(0.0, 0.31), (0.085, 0.38), (0.06, 0.51)]);
            limb(LEG.across, &leg, clothes.trousers, &[(0.08, 0.085), (0.11, 0.43)]);
        }
        let shoe: &[_] = if fine {
            &[(0.0, 0.0), (0.098, 0.008), (0.094, 0.075), (0.0, 0.135)]
        } else {
            &[(0.0, 0.0), (0.115, 0.02), (0.0, 0.15)]
        };
        let at = vec3(SIDES[index] * LEG.across, 0.0, 0.035);
        self.small(foot, clothes.shoes, at).gloss(0.8).scaled(vec3(1.0, 1.0, 1.4)).lathe(&rounded(shoe, round));
    }
}
