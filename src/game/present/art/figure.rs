//! A bean's figure. It stands on the origin facing +z, and each limb is built round the joint that swings it.

use super::hats;
use super::palette::{INK, PINK, WHITE};
use super::props::standing;
use crate::game::rules::show::Look;
use crate::gfx::{Color, Mesh};
use crate::phys::math::{Affine3A, FloatExt, Quat, TAU, Vec2, Vec3, cos, heading, lift, sin, vec2, vec3};

/// Coarse figures have only the first of these, and carry the rest on it.
pub const BODY: usize = 0;
pub const HAT: usize = 1;
pub const EYES: usize = 2;
pub const ARMS: [usize; 2] = [3, 4];
pub const FEET: [usize; 2] = [5, 6];
pub const JOINTS: usize = 7;

/// Where each joint is on the body.
pub const PIVOTS: [Vec3; JOINTS] = [
    Vec3::ZERO,
    vec3(0.0, 1.24, 0.0),
    vec3(0.0, 0.94, 0.0),
    vec3(-0.37, 0.7, 0.0),
    vec3(0.37, 0.7, 0.0),
    vec3(-0.17, 0.2, 0.0),
    vec3(0.17, 0.2, 0.0),
];

const BOTTOM: f32 = 0.13;
const TOP: f32 = 1.3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    /// A few pixels tall: a shape and a colour.
    Speck,
    Coarse,
    Fine,
}

/// In the order of `data/looks.ron`, as are the faces.
#[derive(Clone, Copy, PartialEq)]
enum BodyPattern {
    Plain,
    Stripes,
    Spots,
    Dipped,
    Tummy,
    Zigzag,
}

impl BodyPattern {
    const ALL: [Self; 6] = [Self::Plain, Self::Stripes, Self::Spots, Self::Dipped, Self::Tummy, Self::Zigzag];
}

#[derive(Clone, Copy, PartialEq)]
enum Expression {
    Happy,
    WideEyed,
    Sleepy,
    Fierce,
    Shades,
    Cheeky,
}

impl Expression {
    const ALL: [Self; 6] = [Self::Happy, Self::WideEyed, Self::Sleepy, Self::Fierce, Self::Shades, Self::Cheeky];
}

/// A patch on the skin. Its middle and its size are each in yaw, and then along the body.
struct Oval {
    middle: Vec2,
    size: Vec2,
    color: Color,
    glow: f32,
    raised: f32,
}

const FACE_PLATE: Oval =
    Oval { middle: vec2(0.0, 0.6), size: vec2(0.78, 0.115), color: WHITE, glow: 0.55, raised: 0.011 };

/// The pear's radius and height, from 0 at its bottom to 1 at its top.
fn pear(along: f32) -> Vec2 {
    let on = heading(along * TAU / 2.0);
    let height = BOTTOM.lerp(TOP, 0.5 - 0.5 * on.y);
    // Squarer than an egg, and wider below than above.
    let girth = (1.0 - (on.y * on.y * on.y).abs()).max(0.0).sqrt();
    vec2(girth * (0.405 + 0.055 * on.y), height)
}

/// A point on the skin, raised off it a little, and the normal there.
fn skin(along: f32, yaw: f32, raised: f32) -> (Vec3, Vec3) {
    let slope = -(pear((along + 0.02).min(1.0)) - pear((along - 0.02).max(0.0))).normalize().perp();
    let point = pear(along);
    let round = heading(yaw);
    let normal = lift(round * slope.x, slope.y);
    (lift(round * point.x, point.y) + normal * raised, normal)
}

pub fn build(mesh: &mut Mesh, look: Look, [color, accent]: [Color; 2], detail: Detail) {
    let mut figure = Figure { mesh, detail, color, accent };
    figure.body(BodyPattern::ALL.get(look.pattern).copied().unwrap_or(BodyPattern::Plain));
    figure.patch(FACE_PLATE);
    if detail > Detail::Speck {
        figure.face(Expression::ALL.get(look.face).copied().unwrap_or(Expression::Happy));
        figure.limbs();
    }
    figure.on_joint(HAT, |mesh, joint| hats::build(mesh, look.hat, joint, accent));
}

/// The joints of a fine figure that stands still, with its arms turned from hanging down.
pub fn posed(body: Affine3A, arms: [Quat; 2]) -> [(Affine3A, Color); JOINTS] {
    std::array::from_fn(|joint| {
        let turn = ARMS.iter().position(|&arm| arm == joint).map_or(Quat::IDENTITY, |arm| arms[arm]);
        (body * Affine3A::from_rotation_translation(turn, PIVOTS[joint]), WHITE)
    })
}

struct Figure<'a> {
    mesh: &'a mut Mesh,
    detail: Detail,
    color: Color,
    accent: Color,
}

impl Figure<'_> {
    /// Draws round a joint, or where the joint rests on a figure that has none.
    fn on_joint(&mut self, joint: usize, draw: impl FnOnce(&mut Mesh, usize)) {
        if self.detail == Detail::Speck {
            self.mesh.within(standing(PIVOTS[joint], 0.0, 1.0), |mesh| draw(mesh, BODY));
        } else {
            draw(self.mesh, joint);
        }
    }

    fn body(&mut self, pattern: BodyPattern) {
        self.bands(pattern);
        match pattern {
            BodyPattern::Spots if self.detail > Detail::Speck => self.spots(),
            BodyPattern::Tummy => {
                let middle = vec2(0.0, 0.34);
                self.patch(Oval { middle, size: vec2(0.6, 0.115), color: self.accent, glow: 0.0, raised: 0.01 });
            }
            _ => {}
        }
    }

    /// The pear itself, in the colour and the accent by turns.
    fn bands(&mut self, pattern: BodyPattern) {
        // Where the colour changes, going up.
        let edges: &[f32] = match pattern {
            BodyPattern::Stripes => &[0.0, 0.22, 0.3, 0.38, 0.46, 0.76, 0.84, 1.0],
            BodyPattern::Dipped => &[0.0, 0.0, 0.42, 1.0],
            BodyPattern::Zigzag => &[0.0, 0.3, 0.41, 1.0],
            _ => &[0.0, 1.0],
        };
        // An even number, so that a zigzag meets itself.
        let columns = (self.mesh.sides * 3 / 2).next_multiple_of(2);
        for (band, span) in edges.windows(2).enumerate().filter(|(_, span)| span[1] > span[0]) {
            let rows = ((span[1] - span[0]) * self.mesh.sides as f32 * 1.2).ceil() as usize + 1;
            let color = [self.color, self.accent][band % 2];
            self.mesh.pen(color).gloss(0.85).surface((rows, columns), true, |row, column| {
                let mut along = span[0].lerp(span[1], row as f32 / (rows - 1) as f32);
                if pattern == BodyPattern::Zigzag && (0.29..0.42).contains(&along) {
                    along += [-0.03, 0.03][column % 2];
                }
                let (point, normal) = skin(along, TAU * column as f32 / columns as f32, 0.0);
                (point, normal, color.darker(((0.3 - along) * 0.9).max(0.0)))
            });
        }
    }

    fn spots(&mut self) {
        for spot in 0..9 {
            let along = [0.36, 0.55, 0.3, 0.7][spot % 4];
            let yaw = if spot == 8 { 0.25 } else { 1.15 + spot as f32 * 0.57 };
            let middle = vec2(yaw, along);
            self.patch(Oval { middle, size: vec2(0.23, 0.052), color: self.accent, glow: 0.0, raised: 0.008 });
        }
    }

    fn patch(&mut self, Oval { middle, size, color, glow, raised }: Oval) {
        let large = size.x > 0.4;
        let rings = if large { self.mesh.sides / 4 + 2 } else { 2 };
        let columns = if large { self.mesh.sides * 3 / 2 } else { self.mesh.sides * 7 / 10 + 2 };
        let raised = raised * if self.detail == Detail::Fine { 1.0 } else { 2.4 };
        self.mesh.pen(color).gloss(0.6).glow(glow).surface((rings, columns), true, |ring, column| {
            let reach = 1.0 - ring as f32 / (rings - 1) as f32;
            let angle = TAU * column as f32 / columns as f32;
            let along = middle.y + sin(angle) * size.y * reach;
            let yaw = middle.x + cos(angle) * size.x * reach;
            let (point, normal) = skin(along, yaw, raised);
            (point, normal, color)
        });
    }

    fn face(&mut self, face: Expression) {
        let fine = self.detail == Detail::Fine;
        let blushes = !matches!(face, Expression::Fierce | Expression::Shades);
        for side in [-1.0, 1.0] {
            self.eye(face, side);
            if fine && blushes {
                let middle = vec2(side * 0.53, 0.565);
                self.patch(Oval { middle, size: vec2(0.1, 0.018), color: PINK.lighter(0.4), glow: 0.5, raised: 0.016 });
            }
        }
        if fine {
            self.mouth(face);
        }
    }

    fn eye(&mut self, face: Expression, side: f32) {
        let fine = self.detail == Detail::Fine;
        let sides = (self.mesh.sides * 7 / 10).max(4);
        let (at, normal) = skin(0.62, side * 0.3, if fine { 0.01 } else { 0.02 });
        let (size, slant) = match face {
            Expression::WideEyed => (vec2(0.066, 0.082), 0.0),
            Expression::Sleepy => (vec2(0.06, 0.026), -0.15),
            Expression::Fierce => (vec2(0.056, 0.046), 0.55),
            Expression::Shades => (vec2(0.118, 0.07), 0.1),
            // A wink.
            Expression::Cheeky if side > 0.0 => (vec2(0.058, 0.018), 0.25),
            Expression::Happy | Expression::Cheeky => (vec2(0.043, 0.074), 0.0),
        };
        let tilt = Quat::from_rotation_arc(Vec3::Z, normal) * Quat::from_rotation_z(slant * side);
        let at = at - PIVOTS[EYES];
        let pen = self.mesh.pen(INK).joint(EYES).gloss(0.3).sides(sides + 1);
        pen.at(at).turned(tilt).scaled(size.extend(0.02)).toward(Vec3::Z).dome(1.0);
        if fine && size.y > 0.04 {
            let glint = at + normal * 0.014 + vec3(0.016, size.y * 0.4, 0.0);
            self.mesh.pen(WHITE).joint(EYES).glow(1.0).sides(5).at(glint).toward(normal).dome(0.017);
        }
    }

    fn mouth(&mut self, face: Expression) {
        let (width, curve) = match face {
            Expression::Happy => (0.13, 0.016),
            Expression::WideEyed => (0.04, 0.008),
            Expression::Sleepy => (0.07, 0.003),
            Expression::Fierce => (0.12, -0.012),
            Expression::Shades => (0.11, 0.008),
            Expression::Cheeky => (0.17, 0.022),
        };
        let mut lips = Vec::new();
        for step in -2..=2 {
            let along = 0.55 - curve * (1.0 - (step * step) as f32 / 4.0);
            let (point, _) = skin(along, width * step as f32 / 2.0, 0.01);
            lips.push(point);
        }
        self.mesh.pen(INK).sides(3).tube(&lips, Vec3::Z, 0.014);
    }

    fn limbs(&mut self) {
        let sides = (self.mesh.sides * 7 / 10).max(4);
        for limb in 0..2 {
            let arm = [(0.0, -0.39), (0.085, -0.35), (0.1, -0.26), (0.075, 0.0), (0.0, 0.06)].map(Vec2::from);
            self.mesh.pen(self.color).joint(ARMS[limb]).gloss(0.7).sides(sides).lathe(&arm);
            let foot = [(0.0, -0.2), (0.125, -0.18), (0.12, -0.09), (0.07, 0.04)].map(Vec2::from);
            let shoe = self.mesh.pen(self.color.darker(0.22)).joint(FEET[limb]).gloss(0.6).sides(sides);
            shoe.at(vec3(0.0, 0.0, 0.03)).scaled(vec3(1.0, 1.0, 1.35)).lathe(&foot);
        }
    }
}
