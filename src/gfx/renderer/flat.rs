//! The passes with no depth: the canvas over everything, and under it, a scene that was drawn small.

use super::device::{Attribute, GpuBuffers, link};
use super::prints::Prints;
use super::shaders::Shader;
use super::stock::TEXTURE_UNIT;
use super::target::SMALL_SCENE_UNIT;
use crate::gfx::Color;
use crate::gfx::canvas::{Canvas, Corner, MAX_QUADS, PlacedPhoto};
use crate::gfx::font::ATLAS_SIZE;
use glow::{HasContext, LUMINANCE, PixelUnpackData, TEXTURE_2D, UNSIGNED_BYTE};
use std::ops::Range;

const ATTRIBUTES: [Attribute; 4] = [
    Attribute { name: "position", length: 2, kind: glow::FLOAT, normalised: false, offset: 0 },
    Attribute { name: "texel", length: 2, kind: glow::FLOAT, normalised: false, offset: 8 },
    Attribute { name: "edge", length: 2, kind: glow::FLOAT, normalised: false, offset: 16 },
    Attribute { name: "color", length: 4, kind: UNSIGNED_BYTE, normalised: true, offset: 24 },
];
const SIDE: i32 = ATLAS_SIZE as i32;

pub struct Enlarger {
    program: glow::Program,
    picture: Option<glow::UniformLocation>,
}

impl Enlarger {
    pub fn new(gl: &glow::Context) -> Result<Self, String> {
        let program = link(gl, Shader::Enlarger, &ATTRIBUTES)?;
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(program));
            gl.uniform_2_f32(gl.get_uniform_location(program, "screen").as_ref(), 1.0, 1.0);
            Ok(Self { program, picture: gl.get_uniform_location(program, "picture") })
        }
    }

    /// Makes it current, reading the texture on this unit.
    fn begin(&self, gl: &glow::Context, unit: i32) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(self.program));
            gl.uniform_1_i32(self.picture.as_ref(), unit);
            gl.disable(glow::BLEND);
        }
    }
}

pub struct Flat {
    program: glow::Program,
    screen: Option<glow::UniformLocation>,
    buffers: GpuBuffers,
    prints: Prints,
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
            Ok(Self { program, screen: gl.get_uniform_location(program, "screen"), buffers, prints: Prints::default() })
        }
    }

    /// Fills the screen with the scene that was drawn small.
    pub fn enlarge(&self, gl: &glow::Context, enlarger: &Enlarger, size: [u32; 2]) {
        let corner =
            |[x, y]: [f32; 2]| Corner { position: [x, y], texel: [x, 1.0 - y], edge: [0.0; 2], color: Color::WHITE };
        enlarger.begin(gl, SMALL_SCENE_UNIT);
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

    /// Without an enlarger, photos are left out.
    pub fn draw(
        &mut self,
        gl: &glow::Context,
        canvas: &mut Canvas,
        enlarger: Option<&Enlarger>,
        size: [u32; 2],
    ) -> Result<(), String> {
        let rows = std::mem::take(&mut canvas.font.fresh_rows);
        // SAFETY: see the renderer's note.
        unsafe {
            if !rows.is_empty() {
                let texels = PixelUnpackData::Slice(Some(&canvas.font.texels[rows.start * ATLAS_SIZE..]));
                let top = rows.start as i32;
                let count = rows.len() as i32;
                gl.tex_sub_image_2d(TEXTURE_2D, 0, 0, top, SIDE, count, LUMINANCE, UNSIGNED_BYTE, texels);
            }
        }
        self.prints.tidy(gl);
        let mut drawn = 0;
        if let Some(enlarger) = enlarger {
            for placed in &canvas.photos {
                self.shapes(gl, canvas, drawn..placed.quads_below, size);
                drawn = placed.quads_below;
                self.prints.bind(gl, &placed.photo)?;
                enlarger.begin(gl, TEXTURE_UNIT);
                self.quads(gl, &[quad_of(placed, canvas)], size);
            }
        }
        self.shapes(gl, canvas, drawn..canvas.quads.len(), size);
        Ok(())
    }

    fn shapes(&self, gl: &glow::Context, canvas: &Canvas, range: Range<usize>, size: [u32; 2]) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(self.program));
            gl.enable(glow::BLEND);
            gl.uniform_2_f32_slice(self.screen.as_ref(), &canvas.screen.size.to_array());
        }
        let quads = &canvas.quads[range];
        self.quads(gl, &quads[..quads.len().min(MAX_QUADS)], size);
    }
}

/// The enlarger measures in shares of the screen.
fn quad_of(placed: &PlacedPhoto, canvas: &Canvas) -> [Corner; 4] {
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[across, down]| Corner {
        position: (placed.rect.at(across, down) / canvas.screen.size).into(),
        texel: placed.crop.at(across, down).into(),
        edge: [0.0; 2],
        color: Color::WHITE,
    })
}
