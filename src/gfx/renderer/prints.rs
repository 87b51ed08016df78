//! The canvas's photos as the GPU has them.

use super::stock::TEXTURE_UNIT;
use crate::gfx::Photo;
use glow::{HasContext, RGB, TEXTURE_2D, UNSIGNED_BYTE};
use std::rc::{Rc, Weak};

struct Print {
    of: Weak<Photo>,
    texture: glow::Texture,
}

#[derive(Default)]
pub struct Prints(Vec<Print>);

impl Prints {
    /// Binds a photo to the unit that skins use, uploading it if it is new.
    pub fn bind(&mut self, gl: &glow::Context, photo: &Rc<Photo>) -> Result<(), String> {
        let known = self.0.iter().find(|print| print.of.as_ptr() == Rc::as_ptr(photo)).map(|print| print.texture);
        // SAFETY: see the renderer's note.
        unsafe {
            let texture = if let Some(texture) = known { texture } else { gl.create_texture()? };
            gl.active_texture(glow::TEXTURE0 + TEXTURE_UNIT as u32);
            gl.bind_texture(TEXTURE_2D, Some(texture));
            if known.is_none() {
                upload(gl, photo);
                self.0.push(Print { of: Rc::downgrade(photo), texture });
            }
            gl.active_texture(glow::TEXTURE0);
        }
        Ok(())
    }

    /// Frees those whose photos have been dropped.
    pub fn tidy(&mut self, gl: &glow::Context) {
        for print in self.0.extract_if(.., |print| print.of.strong_count() == 0) {
            // SAFETY: see the renderer's note.
            unsafe { gl.delete_texture(print.texture) }
        }
    }
}

/// Its sides are not powers of two, which OpenGL ES 2.0 allows only with no mipmaps and no wrapping.
fn upload(gl: &glow::Context, photo: &Photo) {
    assert_eq!(photo.texels.len(), Photo::WIDTH * Photo::HEIGHT, "a photo is whole");
    let texels = glow::PixelUnpackData::Slice(Some(photo.texels.as_flattened()));
    let [width, height] = [Photo::WIDTH, Photo::HEIGHT].map(|side| side as i32);
    // SAFETY: see the renderer's note.
    unsafe {
        gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR as i32);
        gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE as i32);
        gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
        gl.tex_image_2d(TEXTURE_2D, 0, RGB as i32, width, height, 0, RGB, UNSIGNED_BYTE, texels);
    }
}
