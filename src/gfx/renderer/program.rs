//! A program that draws models, and the search for the finest that this GPU will really run.

use super::device::{GpuBuffers, link};
use super::shaders::{Shader, Shading};
use super::stock::{ATTRIBUTES, SkinnedVertex, TEXTURE_UNIT, read_skins};
use super::target::{SHADOW_MAP, SHADOW_UNIT};
use crate::gfx::{Camera, Color, Joint, Light, MAX_JOINTS, SkinPoint, Vertex};
use crate::phys::math::{Affine3A, Mat4, Vec4};
use glow::HasContext;

type Uniform = Option<glow::UniformLocation>;

/// A uniform that a program lacks is none, and setting it does nothing.
pub struct Program {
    pub shader: Shader,
    program: glow::Program,
    camera: Uniform,
    joints: Uniform,
    eye: Uniform,
    light: Uniform,
    sun: Uniform,
    shadow_pane: Uniform,
}

impl Program {
    pub fn new(gl: &glow::Context, shader: Shader) -> Result<Self, String> {
        let program = link(gl, shader, &ATTRIBUTES)?;
        // SAFETY: see the renderer's note.
        unsafe {
            let uniform = |name| gl.get_uniform_location(program, name);
            gl.use_program(Some(program));
            gl.uniform_1_i32(uniform("shadow_map").as_ref(), SHADOW_UNIT);
            gl.uniform_1_i32(uniform("picture").as_ref(), TEXTURE_UNIT);
            Ok(Self {
                shader,
                program,
                camera: uniform("camera"),
                joints: uniform("joints"),
                eye: uniform("eye"),
                light: uniform("light"),
                sun: uniform("sun"),
                shadow_pane: uniform("shadow_pane"),
            })
        }
    }

    /// The finest that works, from `shading` down. Why each finer one would not is added to `setbacks`.
    pub fn finest(gl: &glow::Context, shading: Shading, skinned: bool, setbacks: &mut Vec<String>) -> Option<Self> {
        let mut silent = None;
        for shading in std::iter::successors(Some(shading), |shading| shading.simpler()) {
            match Self::new(gl, Shader::Models { shading, skinned }) {
                Ok(program) if program.draws(gl) => {
                    if silent.is_some() {
                        setbacks.push("the driver takes a shader, and draws nothing with it".into());
                    }
                    return Some(program);
                }
                Ok(program) => silent = silent.or(Some(program)),
                Err(cause) => setbacks.push(cause),
            }
        }
        // If not even the plain one shows, the fault is in reading pixels back, and the driver must be believed.
        silent
    }

    /// Some drivers fail on a shader without telling GL. This draws one pixel of what is bound to find out.
    fn draws(&self, gl: &glow::Context) -> bool {
        const UNTOUCHED: [u8; 3] = [255, 0, 255];
        let corner = |x: f32, y: f32| {
            let position = [x, y, 0.0];
            let vertex = Vertex {
                position,
                normal: [0, 0, 127, 0],
                color: Color::WHITE,
                joint: 0,
                gloss: 0,
                glow: 255,
                clarity: 255,
            };
            SkinnedVertex { vertex, point: SkinPoint { texel: [0; 2], joints: [0; 4], weights: [255, 0, 0, 0] } }
        };
        let corners = [corner(-1.0, -1.0), corner(9.0, -1.0), corner(-1.0, 9.0)];
        let Ok(triangle) = GpuBuffers::new(gl, &corners, &[[0, 1, 2]]) else { return false };
        let mut pixel = [0; 4];
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(self.program));
            gl.uniform_matrix_4_f32_slice(self.camera.as_ref(), false, &Mat4::IDENTITY.to_cols_array());
            self.set_joints(gl, &[Joint::new(Affine3A::IDENTITY, Color::WHITE)]);
            read_skins(gl, self.shader.is_skinned());
            triangle.bind::<SkinnedVertex>(gl, &ATTRIBUTES);
            gl.viewport(0, 0, 1, 1);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::BLEND);
            gl.clear_color(1.0, 0.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.draw_elements(glow::TRIANGLES, 3, glow::UNSIGNED_SHORT, 0);
            gl.read_pixels(0, 0, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, glow::PixelPackData::Slice(Some(&mut pixel)));
            read_skins(gl, false);
        }
        triangle.delete(gl);
        pixel[..3] != UNTOUCHED
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: see the renderer's note.
        unsafe { gl.delete_program(self.program) }
    }

    pub fn shading(&self) -> Option<Shading> {
        if let Shader::Models { shading, .. } = self.shader { Some(shading) } else { None }
    }

    /// Makes it current, and tells it of the view and the light. `sun` is the view that the shadow map holds.
    pub fn begin(&self, gl: &glow::Context, camera: &Camera, light: &Light, sun: impl FnOnce() -> Camera) {
        let colors = [light.toward_sun, light.sun, light.sky, light.ground, light.fog].map(<[f32; 3]>::from);
        // SAFETY: see the renderer's note.
        unsafe {
            gl.use_program(Some(self.program));
            gl.uniform_matrix_4_f32_slice(self.camera.as_ref(), false, &camera.matrix.to_cols_array());
            gl.uniform_3_f32_slice(self.light.as_ref(), colors.as_flattened());
            gl.uniform_4_f32_slice(self.eye.as_ref(), &camera.eye.extend(1.0 / light.visibility).to_array());
            if self.sun.is_some() {
                let Camera { matrix, viewport, .. } = sun();
                let texel = 2.0 / (matrix.row(0).truncate().length() * viewport.size.x);
                let rows = [matrix.row(0), matrix.row(1), matrix.row(2), Vec4::splat(1.8 * texel)];
                gl.uniform_4_f32_slice(self.sun.as_ref(), rows.map(<[f32; 4]>::from).as_flattened());
                let pane = viewport.centre().extend(viewport.size.x / 2.0).extend(SHADOW_MAP as f32);
                gl.uniform_4_f32_slice(self.shadow_pane.as_ref(), &pane.to_array());
            }
        }
    }

    pub fn set_joints(&self, gl: &glow::Context, joints: &[Joint]) {
        let mut rows = [[[0.0; 4]; 4]; MAX_JOINTS];
        for (rows, joint) in rows.iter_mut().zip(joints) {
            *rows = joint.0;
        }
        // SAFETY: see the renderer's note.
        unsafe { gl.uniform_4_f32_slice(self.joints.as_ref(), rows[..joints.len()].as_flattened().as_flattened()) }
    }
}
