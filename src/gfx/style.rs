//! How a level's parts look: thick, rounded and trimmed, with a pattern that shows speed and distance.

use super::color::Color;
use super::mesh::Mesh;
use crate::phys::Shape;
use crate::phys::math::{TAU, Vec2, Vec3, flat, heading, vec2, vec3};
use crate::phys::polygon::Polygon;

/// Sizes are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Plain,
    /// Across z.
    Stripes(f32),
    /// Pointing along +z.
    Chevrons(f32),
    Checks(f32),
    Wedges(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub top: [Color; 2],
    pub trim: Color,
    pub pattern: Pattern,
}

impl Style {
    pub fn new(top: Color, trim: Color, pattern: Pattern) -> Self {
        Self { top: [top, top.lighter(0.3)], trim, pattern }
    }

    pub fn plain(color: Color) -> Self {
        Self::new(color, color, Pattern::Plain)
    }

    pub fn draw(&self, mesh: &mut Mesh, shape: Shape) {
        let sides = mesh.sides;
        let (outline, half_height) = match shape {
            Shape::Box { half } => {
                (Polygon::rounded(flat(half), (flat(half).min_element() * 0.8).min(0.5), sides / 4), half.y)
            }
            Shape::Disc { radius, half_height } => {
                (Polygon::regular(sides + (radius * 3.0) as usize, radius), half_height)
            }
            Shape::Hexagon { radius, half_height } => (Polygon::regular(6, radius), half_height),
            Shape::Ball { radius } => return self.draw_ball(mesh, radius),
            Shape::Bar { radius, half_length } => return self.draw_bar(mesh, radius, half_length),
        };
        let narrowest = outline.0.iter().fold(Vec2::ZERO, |size, corner| size.max(corner.abs())).min_element();
        let bevel = (half_height * 0.6).min(narrowest * 0.5).min(0.22);
        let top = mesh.pen(self.trim).underside(self.trim.darker(0.45)).gloss(0.35).rim(&outline, half_height, bevel);
        self.draw_top(mesh, &top, half_height);
    }

    fn draw_ball(&self, mesh: &mut Mesh, radius: f32) {
        let sides = mesh.sides + 4;
        mesh.pen(self.top[0]).striped(self.top[1]).gloss(0.7).sides(sides).toward(Vec3::X).ball(radius);
    }

    fn draw_bar(&self, mesh: &mut Mesh, radius: f32, half_length: f32) {
        let bands = (half_length * 1.2) as usize * 2 + 1;
        let start = Vec3::X * -half_length;
        let pen = mesh.pen(self.top[0]).striped(self.top[1]).gloss(0.7);
        pen.at(start).toward(Vec3::X).post(radius, 2.0 * half_length, bands);
        for end in [start, -start] {
            mesh.pen(Color::WHITE).gloss(0.7).at(end).toward(end).dome(radius);
        }
    }

    /// Cuts a flat outline into the pattern's patches.
    pub fn draw_top(&self, mesh: &mut Mesh, outline: &Polygon, height: f32) {
        let mut patch = |patch: &Polygon, index: i32| {
            mesh.pen(self.top[index.rem_euclid(2) as usize]).gloss(0.08).at(vec3(0.0, height, 0.0)).fill(patch);
        };
        match self.pattern {
            Pattern::Plain => patch(outline, 0),
            Pattern::Stripes(width) => {
                for (index, slice) in slices(outline, Vec2::Y, width) {
                    patch(&slice, index);
                }
            }
            Pattern::Chevrons(width) => {
                for side in [-1.0, 1.0] {
                    let half = outline.clip(vec2(-side, 0.0), 0.0);
                    for (index, slice) in slices(&half, vec2(side * 0.45, 1.0), width) {
                        patch(&slice, index);
                    }
                }
            }
            Pattern::Checks(width) => {
                for (row, strip) in slices(outline, Vec2::Y, width) {
                    for (column, square) in slices(&strip, Vec2::X, width) {
                        patch(&square, row + column);
                    }
                }
            }
            Pattern::Wedges(count) => {
                let edge = |wedge: usize| heading(TAU * wedge as f32 / count as f32).perp();
                for wedge in 0..count {
                    patch(&outline.clip(edge(wedge), 0.0).clip(-edge(wedge + 1), 0.0), wedge as i32);
                }
            }
        }
    }
}

/// Cuts an outline into strips, numbered from the origin.
fn slices(outline: &Polygon, across: Vec2, width: f32) -> impl Iterator<Item = (i32, Polygon)> {
    let indices = outline.0.iter().map(move |corner| (corner.dot(across) / width).floor() as i32);
    let span = indices.clone().min().unwrap_or(0)..=indices.max().unwrap_or(-1);
    span.map(move |index| {
        (index, outline.clip(across, (index + 1) as f32 * width).clip(-across, -index as f32 * width))
    })
}
