//! Triangles with vertex colours, drawn into by a [`Pen`].

use super::color::Color;
use super::pen::Pen;
use super::vertex::Vertex;
use crate::phys::math::{Affine3A, Vec3};

#[derive(Clone, Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Sixteen bits are all that OpenGL ES 2.0 promises.
    pub triangles: Vec<[u16; 3]>,
    /// How many sides a round shape gets unless its pen says otherwise.
    pub sides: usize,
    pub(super) origin: Affine3A,
}

impl Mesh {
    pub fn new(sides: usize) -> Self {
        Self { vertices: Vec::new(), triangles: Vec::new(), sides, origin: Affine3A::IDENTITY }
    }

    pub fn build(sides: usize, draw: impl FnOnce(&mut Self)) -> Self {
        let mut mesh = Self::new(sides);
        draw(&mut mesh);
        mesh
    }

    /// Starts a shape.
    pub fn pen(&mut self, color: Color) -> Pen<'_> {
        Pen::new(&mut self.vertices, &mut self.triangles, self.origin, self.sides, color)
    }

    /// Draws a group of shapes in a frame of its own.
    pub fn within(&mut self, frame: Affine3A, draw: impl FnOnce(&mut Self)) {
        let outer = self.origin;
        self.origin = outer * frame;
        draw(self);
        self.origin = outer;
    }

    pub fn corners(&self, triangle: [u16; 3]) -> [Vec3; 3] {
        triangle.map(|index| Vec3::from(self.vertices[index as usize].position))
    }
}
