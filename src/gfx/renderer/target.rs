//! A texture to draw into: the shadow map, or the scene at less than the screen's size.

use glow::{FRAMEBUFFER, HasContext, RENDERBUFFER, RGBA, TEXTURE_2D};
use std::ffi::c_void;

/// The texture units of the two targets. The glyph atlas keeps unit 0.
pub const SHADOW_UNIT: i32 = 1;
pub const SMALL_SCENE_UNIT: i32 = 2;
/// Its side, in texels.
pub const SHADOW_MAP: u32 = 2048;

pub struct RenderTarget {
    pub size: [u32; 2],
    framebuffer: glow::Framebuffer,
    texture: glow::Texture,
    depth: glow::Renderbuffer,
}

impl RenderTarget {
    pub fn new(gl: &glow::Context, size: [u32; 2], unit: i32, filter: u32) -> Result<Self, String> {
        let [width, height] = size.map(|side| side as i32);
        let deep = !gl.version().is_embedded || gl.supported_extensions().contains("GL_OES_depth24");
        let depth_format = if deep { glow::DEPTH_COMPONENT24 } else { glow::DEPTH_COMPONENT16 };
        // SAFETY: see the renderer's note.
        unsafe {
            let target = Self {
                size,
                framebuffer: gl.create_framebuffer()?,
                texture: gl.create_texture()?,
                depth: gl.create_renderbuffer()?,
            };
            gl.active_texture(glow::TEXTURE0 + unit as u32);
            gl.bind_texture(TEXTURE_2D, Some(target.texture));
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MAG_FILTER, filter as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE as i32);
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
            let blank = glow::PixelUnpackData::Slice(None);
            gl.tex_image_2d(TEXTURE_2D, 0, RGBA as i32, width, height, 0, RGBA, glow::UNSIGNED_BYTE, blank);
            gl.active_texture(glow::TEXTURE0);
            gl.bind_renderbuffer(RENDERBUFFER, Some(target.depth));
            gl.renderbuffer_storage(RENDERBUFFER, depth_format, width, height);
            gl.bind_framebuffer(FRAMEBUFFER, Some(target.framebuffer));
            gl.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, TEXTURE_2D, Some(target.texture), 0);
            gl.framebuffer_renderbuffer(FRAMEBUFFER, glow::DEPTH_ATTACHMENT, RENDERBUFFER, Some(target.depth));
            let complete = gl.check_framebuffer_status(FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE;
            gl.bind_framebuffer(FRAMEBUFFER, None);
            if !complete {
                target.delete(gl);
                return Err(format!("this GPU cannot draw into a texture of {width}x{height}"));
            }
            Ok(target)
        }
    }

    /// Starts drawing into a target, or with none, the screen. Tiled GPUs reload the old picture unless it is cleared.
    pub fn begin(target: Option<&Self>, gl: &glow::Context, [red, green, blue]: [f32; 3]) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, target.map(|target| target.framebuffer));
            gl.depth_mask(true);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: see the renderer's note.
        unsafe {
            gl.delete_framebuffer(self.framebuffer);
            gl.delete_texture(self.texture);
            gl.delete_renderbuffer(self.depth);
        }
    }
}

type Discard = unsafe extern "system" fn(target: u32, count: i32, attachments: *const u32);

/// Spares a tiled GPU from writing a target's depth out to memory, where the driver has a way to say so.
pub struct DepthDropper(Option<Discard>);

impl DepthDropper {
    pub fn new(gl: &glow::Context, mut loader: impl FnMut(&str) -> *const c_void) -> Self {
        if !gl.supported_extensions().contains("GL_EXT_discard_framebuffer") {
            return Self(None);
        }
        // SAFETY: the extension gives the function this signature, and a null pointer becomes `None`.
        Self(unsafe { std::mem::transmute::<*const c_void, Option<Discard>>(loader("glDiscardFramebufferEXT")) })
    }

    /// Call when a target has been drawn, while it is still bound.
    pub fn drop_depth(&self) {
        if let Some(discard) = self.0 {
            // SAFETY: see the renderer's note.
            unsafe { discard(FRAMEBUFFER, 1, &glow::DEPTH_ATTACHMENT) }
        }
    }
}
