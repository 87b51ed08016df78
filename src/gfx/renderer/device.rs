//! Shaders and buffers, as both passes use them.

use super::shaders::{Shader, ShaderText};
use glow::HasContext;

/// One field of a vertex, as OpenGL is told of it.
pub struct Attribute {
    pub name: &'static str,
    /// How many numbers it has, and of what type.
    pub length: i32,
    pub kind: u32,
    pub normalised: bool,
    pub offset: i32,
}

pub fn link(gl: &glow::Context, shader: Shader, attributes: &[Attribute]) -> Result<glow::Program, String> {
    let ShaderText { vertex, fragment } = shader.source(gl.version().is_embedded);
    // SAFETY: see the renderer's note.
    unsafe {
        let program = gl.create_program()?;
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage)?;
            gl.shader_source(shader, &source);
            gl.compile_shader(shader);
            if !gl.get_shader_compile_status(shader) {
                return Err(format!("a shader does not compile: {}", gl.get_shader_info_log(shader)));
            }
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        for (index, attribute) in (0..).zip(attributes) {
            gl.bind_attrib_location(program, index, attribute.name);
        }
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(format!("a shader does not link: {}", gl.get_program_info_log(program)));
        }
        Ok(program)
    }
}

pub struct GpuBuffers {
    vertices: glow::Buffer,
    indices: glow::Buffer,
}

impl GpuBuffers {
    /// `V` must be `repr(C)` with no padding, here and in the other methods.
    pub fn new<V: Copy>(gl: &glow::Context, vertices: &[V], triangles: &[[u16; 3]]) -> Result<Self, String> {
        // SAFETY: see the renderer's note.
        unsafe {
            let buffers = Self { vertices: gl.create_buffer()?, indices: gl.create_buffer()? };
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers.indices));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes(triangles), glow::STATIC_DRAW);
            buffers.refill(gl, vertices, glow::STATIC_DRAW);
            Ok(buffers)
        }
    }

    /// Gives the vertices new storage, so the GPU never waits for a frame that still reads the old.
    pub fn refill<V: Copy>(&self, gl: &glow::Context, vertices: &[V], usage: u32) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes(vertices), usage);
        }
    }

    pub fn bind<V>(&self, gl: &glow::Context, attributes: &[Attribute]) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices));
            for (index, &Attribute { length, kind, normalised, offset, .. }) in (0..).zip(attributes) {
                gl.vertex_attrib_pointer_f32(index, length, kind, normalised, size_of::<V>() as i32, offset);
            }
        }
    }

    /// Leaves the vertices that are bound as they are.
    pub fn bind_triangles(&self, gl: &glow::Context) {
        // SAFETY: see the renderer's note.
        unsafe { gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices)) }
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.indices);
        }
    }
}

fn bytes<T: Copy>(items: &[T]) -> &[u8] {
    // SAFETY: vertices and indices have no padding, so every byte is initialised.
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) }
}
