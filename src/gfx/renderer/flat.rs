//! The passes with no depth: the canvas over everything, and under it, a scene that was drawn small.

use super::device::{Attribute, GpuBuffers, link};
use super::shaders::Shader;
use super::target::SMALL_SCENE_UNIT;
use crate::gfx::Color;
use crate::gfx::canvas::{Canvas, Corner, MAX_QUADS};
use crate::gfx::font::ATLAS_SIZE;
use glow::{HasContext, LUMINANCE, PixelUnpackData, TEXTURE_2D, UNSIGNED_BYTE};

const ATTRIBUTES: [Attribute; 4] = [
    Attribute { name: "position", length: 2, kind: glow::FLOAT, normalised: false, offset: 0 },
    Attribute { name: "texel", length: 2, kind: glow::FLOAT, normalised: false, offset: 8 },
    Attribute { name: "edge", length: 2, kind: glow::FLOAT, normalised: false, offset: 16 },
    Attribute { name: "color", length: 4, kind: UNSIGNED_BYTE, normalised: true, offset: 24 },
];
const SIDE: i32 = ATLAS_SIZE as i32;

pub struct Enlarger(glow::Program);

impl Enlarger {
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let program = link(gl, Shader::Enlarger, &ATTRIBUTES)?;
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(program));
            gl.uniform_2_f32(gl.get_uniform_location(program, "screen").as_ref(), 1.0, 1.0);
            gl.uniform_1_i32(gl.get_uniform_location(program, "picture").as_ref(), SMALL_SCENE_UNIT);
        }
        Ok(Self(program))
    }
}

pub struct Flat {
    program: glow::Program,
    screen: Option<glow::UniformLocation>,
    buffers: GpuBuffers,
}

impl Flat {
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let program = link(gl, Shader::Canvas, &ATTRIBUTES)?;
        let quads = (0..MAX_QUADS).map(|quad| quad as u16 * 4);
        let triangles: Vec<_> = quads.flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]]).collect();
        let buffers = GpuBuffers::new::<Corner>(gl, &[], &triangles)?;
        // SAFETY: see the renderer's note.
        unsafe {
            // The atlas stays bound to its unit.
            gl.bind_texture(TEXTURE_2D, Some(gl.create_texture()?));
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
            let blank = PixelUnpackData::Slice(None);
            gl.tex_image_2d(TEXTURE_2D, 0, LUMINANCE as i32, SIDE, SIDE, 0, LUMINANCE, UNSIGNED_BYTE, blank);
            Ok(Self { program, screen: gl.get_uniform_location(program, "screen"), buffers })
        }
    }

    /// Fills the screen with the scene that was drawn small.
    pub fn enlarge(&self, gl: &glow::Context, enlarger: &Enlarger, size: [u32; 2]) {
        let corner =
            |[x, y]: [f32; 2]| Corner { position: [x, y], texel: [x, 1.0 - y], edge: [0.0; 2], color: Color::WHITE };
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(enlarger.0));
            gl.disable(glow::BLEND);
        }
        self.quads(gl, &[[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner)], size);
    }

    fn quads(&self, gl: &glow::Context, quads: &[[Corner; 4]], [width, height]: [u32; 2]) {
        self.buffers.refill(gl, quads, glow::STREAM_DRAW);
        self.buffers.bind::<Corner>(gl, &ATTRIBUTES);
        // SAFETY: see the renderer's note.
        unsafe {
            gl.viewport(0, 0, width as i32, height as i32);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::CULL_FACE);
            gl.draw_elements(glow::TRIANGLES, quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
        }
    }

    pub fn draw(&self, gl: &glow::Context, canvas: &mut Canvas, size: [u32; 2]) {
        let rows = std::mem::take(&mut canvas.font.fresh_rows);
        // SAFETY: see the renderer's note.
        unsafe {
            if !rows.is_empty() {
                let texels = PixelUnpackData::Slice(Some(&canvas.font.texels[rows.start * ATLAS_SIZE..]));
                let top = rows.start as i32;
                let count = rows.len() as i32;
                gl.tex_sub_image_2d(TEXTURE_2D, 0, 0, top, SIDE, count, LUMINANCE, UNSIGNED_BYTE, texels);
            }
            gl.use_program(Some(self.program));
            gl.enable(glow::BLEND);
            gl.uniform_2_f32_slice(self.screen.as_ref(), &canvas.screen.size.to_array());
        }
        self.quads(gl, &canvas.quads[..canvas.quads.len().min(MAX_QUADS)], size);
    }
}
