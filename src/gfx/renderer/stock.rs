//! The scene's models as the GPU has them.

use super::device::{Attribute, GpuBuffers};
use crate::gfx::{Model, ModelId, Models, SkinPoint, Texture, Vertex};
use glow::{HasContext, RGBA, TEXTURE_2D, UNSIGNED_BYTE};

/// For a skin's texture. The glyph atlas and the targets keep the units before it.
pub const TEXTURE_UNIT: i32 = 3;

/// A rigid model has only the first [`RIGID_ATTRIBUTES`].
pub const ATTRIBUTES: [Attribute; 7] = [
    Attribute { name: "position", length: 3, kind: glow::FLOAT, normalised: false, offset: 0 },
    Attribute { name: "normal", length: 3, kind: glow::BYTE, normalised: true, offset: 12 },
    Attribute { name: "color", length: 4, kind: UNSIGNED_BYTE, normalised: true, offset: 16 },
    Attribute { name: "finish", length: 4, kind: UNSIGNED_BYTE, normalised: true, offset: 20 },
    Attribute { name: "texel", length: 2, kind: glow::UNSIGNED_SHORT, normalised: true, offset: 24 },
    Attribute { name: "bones", length: 4, kind: UNSIGNED_BYTE, normalised: false, offset: 28 },
    Attribute { name: "weights", length: 4, kind: UNSIGNED_BYTE, normalised: true, offset: 32 },
];
pub const RIGID_ATTRIBUTES: usize = 4;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SkinnedVertex {
    pub vertex: Vertex,
    pub point: SkinPoint,
}

struct Uploaded {
    /// The edit of [`Models`] that put this model in its place.
    edit: u32,
    buffers: GpuBuffers,
    texture: Option<glow::Texture>,
}

#[derive(Default)]
pub struct Stock {
    uploaded: Vec<Uploaded>,
    /// How many edits of [`Models`] have been followed.
    edits: u32,
    pub has_skins: bool,
    /// For vertices that the CPU has posed.
    stream: Option<GpuBuffers>,
}

impl Stock {
    /// Uploads whatever is new, and frees what has gone.
    pub fn follow(&mut self, gl: &glow::Context, models: &Models) -> Result<(), String> {
        if self.edits == models.edits {
            return Ok(());
        }
        self.edits = models.edits;
        let kept = models.list.len().min(self.uploaded.len());
        for gone in self.uploaded.drain(kept..) {
            gone.delete(gl);
        }
        for (index, (model, &edit)) in models.list.iter().zip(&models.placed_by).enumerate() {
            match self.uploaded.get_mut(index) {
                Some(known) if known.edit == edit => {}
                Some(slot) => {
                    let fresh = Uploaded::new(gl, model, edit)?;
                    let stale = std::mem::replace(slot, fresh);
                    stale.delete(gl);
                }
                None => self.uploaded.push(Uploaded::new(gl, model, edit)?),
            }
        }
        self.has_skins = self.uploaded.iter().any(|model| model.texture.is_some());
        if self.stream.is_none() {
            self.stream = Some(GpuBuffers::new::<Vertex>(gl, &[], &[])?);
        }
        Ok(())
    }

    pub fn bind(&self, gl: &glow::Context, model: ModelId) {
        let uploaded = &self.uploaded[model.0 as usize];
        uploaded.bind(gl, &uploaded.buffers);
    }

    /// Binds a model with these vertices in place of its own.
    pub fn bind_posed<V: Copy>(&self, gl: &glow::Context, model: ModelId, vertices: &[V]) {
        let uploaded = &self.uploaded[model.0 as usize];
        let stream = self.stream.as_ref().expect("it is made with the first model");
        stream.refill(gl, vertices, glow::STREAM_DRAW);
        uploaded.bind(gl, stream);
        uploaded.buffers.bind_triangles(gl);
    }
}

/// Turns the attributes that only skinned models have on or off.
pub fn read_skins(gl: &glow::Context, on: bool) {
    for index in RIGID_ATTRIBUTES as u32..ATTRIBUTES.len() as u32 {
        // SAFETY: see the renderer's note.
        unsafe { if on { gl.enable_vertex_attrib_array(index) } else { gl.disable_vertex_attrib_array(index) } }
    }
}

impl Uploaded {
    fn new(gl: &glow::Context, model: &Model, edit: u32) -> Result<Self, String> {
        let mesh = &model.mesh;
        if let Some(skin) = &model.skin {
            let vertices: Vec<_> = mesh
                .vertices
                .iter()
                .zip(&skin.points)
                .map(|(&vertex, &point)| SkinnedVertex { vertex, point })
                .collect();
            let buffers = GpuBuffers::new(gl, &vertices, &mesh.triangles)?;
            let texture = upload_texture(gl, &skin.texture)?;
            return Ok(Self { edit, buffers, texture: Some(texture) });
        }
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for copy in 0..model.copies {
            let first_vertex = vertices.len() as u16;
            let first_joint = (copy * model.joints) as u8;
            vertices.extend(mesh.vertices.iter().map(|&vertex| Vertex { joint: vertex.joint + first_joint, ..vertex }));
            triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|index| index + first_vertex)));
        }
        Ok(Self { edit, buffers: GpuBuffers::new(gl, &vertices, &triangles)?, texture: None })
    }

    fn bind(&self, gl: &glow::Context, buffers: &GpuBuffers) {
        match self.texture {
            Some(texture) => {
                buffers.bind::<SkinnedVertex>(gl, &ATTRIBUTES);
                // The texture stays bound afterwards, which is all that drawing needs.
                with_texture(gl, texture, || {});
            }
            None => buffers.bind::<Vertex>(gl, &ATTRIBUTES[..RIGID_ATTRIBUTES]),
        }
    }

    fn delete(self, gl: &glow::Context) {
        self.buffers.delete(gl);
        if let Some(texture) = self.texture {
            // SAFETY: see the renderer's note.
            unsafe { gl.delete_texture(texture) };
        }
    }
}

fn upload_texture(gl: &glow::Context, Texture { side, texels }: &Texture) -> Result<glow::Texture, String> {
    assert_eq!(texels.len(), side * side, "a texture is square");
    let side = *side as i32;
    let texels = glow::PixelUnpackData::Slice(Some(texels.as_flattened()));
    // SAFETY: see the renderer's note.
    unsafe {
        let texture = gl.create_texture()?;
        with_texture(gl, texture, || {
            gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_NEAREST as i32);
            gl.tex_image_2d(TEXTURE_2D, 0, RGBA as i32, side, side, 0, RGBA, UNSIGNED_BYTE, texels);
            gl.generate_mipmap(TEXTURE_2D);
        });
        Ok(texture)
    }
}

/// Binds a texture to its unit, which is the active one only while `edit` runs.
fn with_texture(gl: &glow::Context, texture: glow::Texture, edit: impl FnOnce()) {
    // SAFETY: see the renderer's note.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + TEXTURE_UNIT as u32);
        gl.bind_texture(TEXTURE_2D, Some(texture));
        edit();
        gl.active_texture(glow::TEXTURE0);
    }
}
