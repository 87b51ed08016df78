//! The one colour and one picture that the game takes from a glTF material.

use super::accessor::Buffers;
use super::uri;
use crate::formats::rigs::folder::Home;
use crate::formats::rigs::limits::damaged;
use crate::formats::rigs::picture;
use crate::formats::rigs::rig::{Source, Wrap};
use gltf::json::material::{AlphaMode, Material};
use gltf::json::texture::{Info, Texture, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Root, Value, deserialize};

pub(super) struct Paint {
    /// In linear light.
    pub tint: [f32; 3],
    pub is_invisible: bool,
    pub is_cut_out: bool,
    texture: Option<Info>,
}

fn numbers<const N: usize>(list: &Value, absent: [f32; N]) -> [f32; N] {
    std::array::from_fn(|place| list[place].as_f64().map_or(absent[place], |number| number as f32))
}

impl Paint {
    pub fn of(material: Option<&Material>) -> Self {
        let Some(material) = material else {
            return Self { tint: [1.0; 3], is_invisible: false, is_cut_out: false, texture: None };
        };
        let mut color = material.pbr_metallic_roughness.base_color_factor.0;
        let mut texture = material.pbr_metallic_roughness.base_color_texture.clone();
        let extensions = material.extensions.as_ref();
        if let Some(glossy) = extensions.and_then(|all| all.others.get("KHR_materials_pbrSpecularGlossiness")) {
            color = numbers(&glossy["diffuseFactor"], [1.0; 4]);
            texture = deserialize::from_slice(glossy["diffuseTexture"].to_string().as_bytes()).ok();
        }
        let [red, green, blue, opacity] = color;
        let mut tint = [red, green, blue];
        let mut is_cut_out = material.alpha_mode != Valid(AlphaMode::Opaque);
        let is_invisible = is_cut_out && opacity == 0.0;
        // An unshaded look is often had by making a black thing glow.
        if tint == [0.0; 3] && material.emissive_factor.0 != [0.0; 3] {
            tint = material.emissive_factor.0;
            texture = material.emissive_texture.clone();
            is_cut_out = false;
        }
        Self { tint, is_invisible, is_cut_out, texture }
    }

    fn transform(&self) -> &Value {
        let extensions = self.texture.as_ref().and_then(|texture| texture.extensions.as_ref());
        extensions.and_then(|all| all.others.get("KHR_texture_transform")).unwrap_or(&Value::Null)
    }

    /// Which of a mesh's layouts the picture uses.
    pub fn uv_set(&self) -> u32 {
        let plain = self.texture.as_ref().map_or(0, |texture| texture.tex_coord);
        self.transform()["texCoord"].as_u64().map_or(plain, |set| set as u32)
    }

    /// Scales, turns and shifts a layout, as the material asks.
    pub fn lay_out(&self, uvs: &mut [[f32; 2]]) {
        let transform = self.transform();
        let scale = numbers(&transform["scale"], [1.0; 2]);
        let offset = numbers(&transform["offset"], [0.0; 2]);
        let radians = transform["rotation"].as_f64().unwrap_or(0.0) as f32;
        #[expect(clippy::disallowed_methods, reason = "a texture changes nothing in the rules")]
        let (sin, cos) = radians.sin_cos();
        for uv in uvs {
            let across = uv[0] * scale[0];
            let down = uv[1] * scale[1];
            *uv = [offset[0] + across * cos + down * sin, offset[1] - across * sin + down * cos];
        }
    }

    pub fn texture<'a>(&self, root: &'a Root) -> Result<Option<&'a Texture>, String> {
        self.texture.as_ref().map(|info| root.get(info.index).ok_or_else(|| damaged("texture"))).transpose()
    }
}

pub(super) fn wrap(root: &Root, texture: &Texture) -> [Wrap; 2] {
    let Some(sampler) = texture.sampler.and_then(|sampler| root.get(sampler)) else { return [Wrap::Repeat; 2] };
    [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    })
}

/// The place among the file's images of a texture's PNG or JPEG, or else of the one that an extension gives it.
pub(super) fn image_of(root: &Root, texture: &Texture) -> Option<usize> {
    let mut extensions = texture.extensions.iter().flat_map(|all| all.others.values());
    match root.get(texture.source) {
        Some(_) => Some(texture.source.value()),
        None => extensions.find_map(|extension| extension["source"].as_u64()?.try_into().ok()),
    }
}

pub(super) fn picture(buffers: &Buffers, image: usize, home: &Home) -> Result<Source, String> {
    let image = buffers.root.images.get(image).ok_or_else(|| damaged("texture"))?;
    let source = match &image.uri {
        // Packs are often rearranged, or made where the case of a name does not matter.
        Some(address) => uri::resolve(address, home)
            .or_else(|cause| home.picture_called(&uri::unescape(address)).map(Source::File).ok_or(cause))?,
        None => {
            let bytes = image.buffer_view.and_then(|view| buffers.view(view));
            Source::Embedded(bytes.ok_or_else(|| damaged("texture"))?.into())
        }
    };
    if let Source::Embedded(bytes) = &source {
        picture::refuse_other_formats(bytes)?;
    }
    Ok(source)
}
