//! The procedural mesh builder: say where and in what finish, then name a shape.

use super::color::Color;
use super::vertex::Vertex;
use crate::phys::math::{Affine3A, FRAC_PI_2, PI, Quat, Vec2, Vec3, around, flat, heading, lift, vec2, vec3};
use crate::phys::polygon::Polygon;

/// One of the outlines that a prism's side runs through.
#[derive(Clone, Copy)]
struct RimLevel {
    inset: f32,
    height: f32,
    /// How far its normals lean up.
    tilt: f32,
}

pub struct Pen<'a> {
    /// Those of the mesh that it draws into.
    vertices: &'a mut Vec<Vertex>,
    triangles: &'a mut Vec<[u16; 3]>,
    mesh_sides: usize,
    frame: Affine3A,
    ink: Vertex,
    /// Alternates with the ink from one band of a shape to the next.
    stripe: Option<Color>,
    /// What the ink turns to on faces that look down.
    underside: Color,
    sides: usize,
}

impl<'a> Pen<'a> {
    pub(super) fn new(
        vertices: &'a mut Vec<Vertex>,
        triangles: &'a mut Vec<[u16; 3]>,
        frame: Affine3A,
        sides: usize,
        color: Color,
    ) -> Self {
        let ink = Vertex { position: [0.0; 3], normal: [0; 4], color, joint: 0, gloss: 50, glow: 0, clarity: 0 };
        Self { vertices, triangles, mesh_sides: sides, frame, ink, stripe: None, underside: color, sides }
    }

    /// Moves the pen. Like `turned` and `scaled`, it acts in the frame that earlier calls left.
    pub fn at(mut self, position: Vec3) -> Self {
        self.frame *= Affine3A::from_translation(position);
        self
    }

    pub fn turned(mut self, rotation: Quat) -> Self {
        self.frame *= Affine3A::from_quat(rotation);
        self
    }

    /// Points the shape's y axis along `direction`.
    pub fn toward(self, direction: Vec3) -> Self {
        self.turned(Quat::from_rotation_arc(Vec3::Y, direction.normalize()))
    }

    pub fn scaled(mut self, scale: Vec3) -> Self {
        self.frame *= Affine3A::from_scale(scale);
        self
    }

    pub fn sides(mut self, sides: usize) -> Self {
        self.sides = sides.max(3);
        self
    }

    /// This many sides on a mesh of ten, and more on a finer one.
    pub fn about(self, sides: usize) -> Self {
        let scaled = sides * self.mesh_sides.max(10) / 10;
        self.sides(scaled)
    }

    pub fn joint(mut self, joint: usize) -> Self {
        self.ink.joint = joint as u8;
        self
    }

    pub fn gloss(mut self, gloss: f32) -> Self {
        self.ink.gloss = (gloss * 255.0) as u8;
        self
    }

    pub fn glow(mut self, glow: f32) -> Self {
        self.ink.glow = (glow * 255.0) as u8;
        self
    }

    /// Unlit and beyond the fog, as the sky is.
    pub fn radiant(mut self) -> Self {
        self.ink.glow = 255;
        self.ink.clarity = 255;
        self
    }

    pub fn striped(mut self, color: Color) -> Self {
        self.stripe = Some(color);
        self
    }

    pub fn underside(mut self, color: Color) -> Self {
        self.underside = color;
        self
    }

    /// A grid of `rows` by `columns` points, each given as position, normal and colour. It faces outwards when rows
    /// climb and columns follow growing yaw; its last column joins its first if `closed`.
    pub fn surface(
        &mut self,
        (rows, columns): (usize, usize),
        closed: bool,
        point: impl Fn(usize, usize) -> (Vec3, Vec3, Color),
    ) {
        let first = self.next_index() as usize;
        self.plot((0..rows * columns).map(|index| point(index / columns, index % columns)));
        for row in 0..rows - 1 {
            for column in 0..columns - usize::from(!closed) {
                let index =
                    |up: usize, along: usize| (first + (row + up) * columns + (column + along) % columns) as u16;
                self.triangle([index(0, 0), index(0, 1), index(1, 1)]);
                self.triangle([index(0, 0), index(1, 1), index(1, 0)]);
            }
        }
    }

    /// Spins a profile of (radius, height) points, listed from the bottom, round the y axis.
    pub fn lathe(self, profile: &[Vec2]) {
        self.revolve(profile, |row| {
            let before = profile[row.saturating_sub(1)];
            let after = profile[(row + 1).min(profile.len() - 1)];
            let along = (profile[row] - before).normalize_or_zero() + (after - profile[row]).normalize_or_zero();
            if profile[row].x == 0.0 { vec2(0.0, along.y.signum() * 1e-3 - along.x) } else { -along.perp() }
        });
    }

    pub fn ball(self, radius: f32) {
        self.arc(radius, 0.0, PI);
    }

    /// The top half of a ball.
    pub fn dome(self, radius: f32) {
        self.arc(radius, FRAC_PI_2, PI);
    }

    /// A capsule between two points.
    pub fn rod(self, from: Vec3, to: Vec3, radius: f32) {
        let steps = (self.sides / 4).max(1);
        let cap = |start: f32, height: f32| {
            (0..=steps).map(move |step| {
                Self::on_ball(start + FRAC_PI_2 * step as f32 / steps as f32) * radius + vec2(0.0, height)
            })
        };
        let profile: Vec<_> = cap(0.0, 0.0).chain(cap(FRAC_PI_2, from.distance(to))).collect();
        self.at(from).toward(to - from).lathe(&profile);
    }

    /// An upright cylinder with no ends, in `bands` for the stripe to alternate over.
    pub fn post(self, radius: f32, height: f32, bands: usize) {
        let profile: Vec<_> = (0..=bands).map(|band| vec2(radius, height * band as f32 / bands as f32)).collect();
        self.lathe(&profile);
    }

    pub fn cone(self, radius: f32, height: f32) {
        let side = |share: f32| vec2(radius * (1.0 - share), height * share);
        self.lathe(&[Vec2::ZERO, side(0.0), side(0.1), side(0.5), side(0.88), vec2(0.0, height * 0.94)]);
    }

    /// A doughnut lying flat.
    pub fn ring(self, radius: f32, thickness: f32) {
        let steps = (self.sides / 2).clamp(3, 6);
        let outward = |step: usize| Self::on_ball(2.0 * PI * step as f32 / steps as f32);
        let profile: Vec<_> = (0..=steps).map(|step| vec2(radius, 0.0) + outward(step) * thickness).collect();
        self.revolve(&profile, outward);
    }

    /// A hose through `path`, which must not run straight along `across`.
    pub fn tube(mut self, path: &[Vec3], across: Vec3, radius: f32) {
        let spokes: Vec<_> = around(self.sides).map(heading).collect();
        self.bands(path.len(), spokes.len(), |row, column| {
            let along = (path[(row + 1).min(path.len() - 1)] - path[row.saturating_sub(1)]).normalize();
            let side = along.cross(across).normalize();
            let normal = side * spokes[column].x + side.cross(along) * spokes[column].y;
            (path[row] + normal * radius, normal)
        });
    }

    /// A flat polygon facing up.
    pub fn fill(mut self, outline: &Polygon) {
        self.cap(outline, 0.0, 1.0);
    }

    /// A flat polygon seen from both sides.
    pub fn sheet(mut self, outline: &Polygon) {
        self.cap(outline, 0.0, 1.0);
        self.cap(outline, 0.0, -1.0);
    }

    /// The bevelled sides and the bottom of a prism centred on the pen. Returns the outline of its open top.
    pub fn rim(&mut self, outline: &Polygon, half_height: f32, bevel: f32) -> Polygon {
        let count = outline.0.len();
        let edge_normal = |edge: usize| (outline.0[(edge + 1) % count] - outline.0[edge]).normalize_or_zero().perp();
        // Each is as long as it takes to move both of the corner's edges by one.
        let mitres: Vec<_> = (0..count)
            .map(|corner| {
                let before = edge_normal((corner + count - 1) % count);
                let after = edge_normal(corner);
                (before + after) / (1.0 + before.dot(after)).max(0.3)
            })
            .collect();
        let wall = half_height - bevel;
        let levels = [
            RimLevel { inset: bevel, height: -half_height, tilt: -1.0 },
            RimLevel { inset: 0.0, height: -wall, tilt: -0.2 },
            RimLevel { inset: 0.0, height: wall, tilt: 0.2 },
            RimLevel { inset: bevel, height: half_height, tilt: 1.0 },
        ];
        let levels = if bevel > 0.0 { &levels[..] } else { &levels[1..3] };
        self.bands(levels.len(), count, |row, corner| {
            let RimLevel { inset, height, tilt } = levels[row];
            let normal = lift(mitres[corner].normalize_or_zero() * (1.0 - tilt.abs()), tilt);
            (lift(outline.0[corner] - mitres[corner] * inset, height), normal)
        });
        let top = Polygon(outline.0.iter().zip(&mitres).map(|(&corner, &mitre)| corner - mitre * bevel).collect());
        self.cap(&top, -half_height, -1.0);
        top
    }

    pub fn prism(mut self, outline: &Polygon, half_height: f32, bevel: f32) {
        let top = self.rim(outline, half_height, bevel);
        self.cap(&top, half_height, 1.0);
    }

    pub fn rounded_box(self, half: Vec3, radius: f32) {
        let radius = radius.min(half.min_element() * 0.95);
        let steps = (self.sides / 5).max(1);
        self.prism(&Polygon::rounded(flat(half), radius, steps), half.y, radius * 0.7);
    }

    /// The (radius, height) of a unit ball, `angle` up from its bottom.
    fn on_ball(angle: f32) -> Vec2 {
        let point = heading(angle) * vec2(1.0, -1.0);
        if point.x.abs() < 1e-5 { vec2(0.0, point.y) } else { point }
    }

    fn arc(self, radius: f32, from: f32, to: f32) {
        let steps = ((self.sides as f32 * 0.6 * (to - from) / PI) as usize).max(2);
        let outward = |step: usize| Self::on_ball(from + (to - from) * step as f32 / steps as f32);
        self.revolve(&(0..=steps).map(|step| outward(step) * radius).collect::<Vec<_>>(), outward);
    }

    fn revolve(mut self, profile: &[Vec2], normal: impl Fn(usize) -> Vec2) {
        let spokes: Vec<_> = around(self.sides).map(heading).collect();
        let normals: Vec<_> = (0..profile.len()).map(normal).collect();
        self.bands(profile.len(), spokes.len(), |row, column| {
            let spin = |point: Vec2| lift(spokes[column] * point.x, point.y);
            (spin(profile[row]), spin(normals[row]))
        });
    }

    /// A closed surface in the pen's ink. Stripes need their own vertices to have hard edges.
    fn bands(&mut self, rows: usize, columns: usize, point: impl Fn(usize, usize) -> (Vec3, Vec3)) {
        let ink = self.ink.color;
        let underside = self.underside;
        let Some(stripe) = self.stripe else {
            return self.surface((rows, columns), true, |row, column| {
                let (position, normal) = point(row, column);
                (position, normal, ink.mix(underside, (0.3 - normal.y).clamp(0.0, 1.0)))
            });
        };
        for band in 0..rows - 1 {
            self.surface((2, columns), true, |row, column| {
                let (position, normal) = point(band + row, column);
                (position, normal, [ink, stripe][band % 2])
            });
        }
    }

    /// `facing` is 1 for up and -1 for down.
    fn cap(&mut self, outline: &Polygon, height: f32, facing: f32) {
        let first = self.next_index();
        let color = if facing > 0.0 { self.ink.color } else { self.underside };
        self.plot(outline.0.iter().map(|&corner| (lift(corner, height), vec3(0.0, facing, 0.0), color)));
        for corner in first + 2..self.next_index() {
            self.triangle(if facing > 0.0 { [first, corner - 1, corner] } else { [first, corner, corner - 1] });
        }
    }

    fn next_index(&self) -> u16 {
        u16::try_from(self.vertices.len()).expect("a mesh holds at most 65,535 vertices")
    }

    fn plot(&mut self, points: impl Iterator<Item = (Vec3, Vec3, Color)>) {
        let normal_frame = Affine3A::from_mat3(self.frame.matrix3.inverse().transpose().into());
        self.vertices.extend(points.map(|(position, normal, color)| {
            let normal = normal_frame.transform_vector3(normal).normalize_or(Vec3::Y) * 127.0;
            let normal = [normal.x as i8, normal.y as i8, normal.z as i8, 0];
            Vertex { position: self.frame.transform_point3(position).into(), normal, color, ..self.ink }
        }));
    }

    /// Leaves out the slivers where a surface closes to a point.
    fn triangle(&mut self, triangle: [u16; 3]) {
        let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
        if a != b && b != c && c != a {
            self.triangles.push(triangle);
        }
    }
}
