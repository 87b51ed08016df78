//! A corner of a mesh, laid out as the shaders read it.

use super::color::Color;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    pub color: Color,
    /// Which of the draw's transforms moves it.
    pub joint: u8,
    pub gloss: u8,
    /// How much it ignores the light.
    pub glow: u8,
    /// How much it ignores the fog.
    pub clarity: u8,
}
