//! What glTF and its common extensions allow, each as an edit to a plain rig.

use super::dummy::*;
use super::{Loaded, load, pose};
use crate::rig::scratch;
use beanfeast::game::present::people::Move;
use beanfeast::game::present::view::Wardrobe;
use beanfeast::phys::math::{FRAC_PI_2, Mat4, PI, Quat, Vec2, Vec3, vec3};
use beanfeast::platform::files::write_png;

const VERTICES: usize = 72;
/// The place of the first accessor that an edit adds.
const ADDED: usize = 7;
const NAMELESS: Dummy = Dummy { scheme: 6, ..PLAIN };
/// The picture's quarters, in rows from the top.
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0, 0, 0];

#[derive(Clone)]
struct Document {
    text: String,
    /// Each buffer has one view.
    buffers: usize,
}

impl Document {
    fn of(dummy: Dummy) -> Self {
        Self { text: dummy.embedded(""), buffers: 1 }
    }

    fn with(mut self, old: &str, new: &str) -> Self {
        assert!(self.text.contains(old), "{old}");
        self.text = self.text.replace(old, new);
        self
    }

    /// Adds members to the document itself.
    fn stating(self, members: &str) -> Self {
        self.with(r#""asset""#, &format!(r#"{members},"asset""#))
    }

    /// Adds an item to the end of the list that comes before the member called `next`.
    fn appending(mut self, item: &str, next: &str) -> Self {
        let end = self.text[..self.text.find(&format!("\"{next}\":[")).unwrap()].rfind(']').unwrap();
        self.text.insert_str(end, &format!(",{item}"));
        self
    }

    /// Adds an accessor with a buffer and a view of its own.
    fn storing(mut self, members: &str, bytes: &[u8]) -> Self {
        let place = self.buffers;
        let length = bytes.len();
        self.buffers += 1;
        self.appending(&format!(r#"{{"uri":"{}","byteLength":{length}}}"#, data_address(bytes)), "bufferViews")
            .appending(&format!(r#"{{"buffer":{place},"byteLength":{length}}}"#), "skins")
            .appending(&format!(r#"{{"bufferView":{place},{members}}}"#), "animations")
    }

    fn floats(self, shape: &str, count: usize, numbers: &[f32]) -> Self {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.storing(&format!(r#""componentType":{FLOAT},"type":"{shape}","count":{count}"#), &bytes)
    }

    fn shorts(self, shape: &str, count: usize, numbers: &[u16]) -> Self {
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.storing(&format!(r#""componentType":{SHORT},"type":"{shape}","count":{count}"#), &bytes)
    }

    /// Replaces the plain rig's inverse bind matrices, for vertices that `change` takes back to the plain ones.
    fn bound_through(self, change: Mat4) -> Self {
        let inverse = |at: Vec3| (Mat4::from_translation(-at) * change).to_cols_array();
        let matrices: Vec<_> = PLAIN.joints().into_iter().flat_map(inverse).collect();
        let member = format!(r#""inverseBindMatrices":{}"#, ADDED + self.buffers - 1);
        self.floats("MAT4", VERTICES / 4, &matrices).with(r#""inverseBindMatrices":4"#, &member)
    }

    fn attribute(self, member: &str) -> Self {
        self.with(r#""attributes":{"#, &format!(r#""attributes":{{{member},"#))
    }

    /// The body is called `a`.
    fn load(&self, extension: &str) -> Loaded {
        let folder = scratch(&format!("format-{:?}", std::thread::current().id()));
        write_png(&folder.join("quarters.png"), [2, 2], &[RED, GREEN, BLUE, BLACK].concat()).unwrap();
        std::fs::write(folder.join(format!("a.{extension}")), &self.text).unwrap();
        load(&folder)
    }

    fn worn(&self) -> Wardrobe {
        let Loaded { troubles, wardrobe, .. } = self.load(if self.text.contains("\"VRM") { "vrm" } else { "gltf" });
        assert_eq!(troubles, [""; 0]);
        wardrobe
    }

    fn jogging(&self) -> Vec<Vec3> {
        pose(self.worn().character("a").unwrap(), Move::Jog, 0.3)
    }

    fn triangles(&self) -> Vec<[u16; 3]> {
        self.worn().character("a").unwrap().meshes[0].triangles.clone()
    }

    /// What the texture shows at a point of the first triangle, given as each corner's share.
    fn shows(&self, shares: [f32; 3]) -> [u8; 3] {
        let wardrobe = self.worn();
        let character = wardrobe.character("a").unwrap();
        let texel = |corner: u16| Vec2::from(character.skin.points[usize::from(corner)].texel.map(f32::from));
        let corners = character.meshes[0].triangles[0].into_iter().zip(shares);
        let texture = &character.skin.texture;
        let at = corners.map(|(corner, share)| texel(corner) * share).sum::<Vec2>() / 65536.0 * texture.side as f32;
        texture.texels[at.y as usize * texture.side + at.x as usize][..3].try_into().unwrap()
    }
}

/// Wears the picture, with each bone's four vertices laid out at `uvs`.
fn textured(uvs: [[f32; 2]; 4]) -> Document {
    let plain = Document { text: PLAIN.embedded(r#""uri":"quarters.png""#), buffers: 1 };
    plain.floats("VEC2", VERTICES, &uvs.as_flattened().repeat(VERTICES / 4)).attribute(r#""TEXCOORD_0":7"#)
}

#[track_caller]
fn assert_moves_alike(document: &Document, control: &Document) {
    let points = document.jogging();
    let expected = control.jogging();
    assert_eq!(points.len(), expected.len());
    for (index, (point, expected)) in points.into_iter().zip(expected).enumerate() {
        assert!(point.distance(expected) < 0.01, "vertex {index} is at {point}, not {expected}");
    }
}

#[test]
fn a_texture_is_laid_out_by_its_set_transform_and_wrapping() {
    let shows = |document: Document| document.shows([1.0, 0.0, 0.0]);
    let at = |uv: [f32; 2]| textured([uv; 4]);
    let transformed = |uv, members: &str| {
        at(uv).with(r#""index":0"#, &format!(r#""index":0,"extensions":{{"KHR_texture_transform":{{{members}}}}}"#))
    };
    assert_eq!(shows(at([0.25, 0.25])), RED);
    assert_eq!(shows(at([1.0, 0.0])), GREEN);
    assert_eq!(shows(transformed([0.05, 0.01], r#""scale":[16,16]"#)), GREEN);
    assert_eq!(shows(transformed([0.25, 0.25], r#""offset":[0,0.5]"#)), BLUE);
    assert_eq!(shows(transformed([0.25, 0.75], r#""rotation":1.5708,"offset":[0,0.5]"#)), GREEN);

    let second_set =
        |document: Document| document.floats("VEC2", VERTICES, &[0.75; 2 * VERTICES]).attribute(r#""TEXCOORD_1":8"#);
    assert_eq!(shows(second_set(at([0.25; 2]).with(r#""index":0"#, r#""index":0,"texCoord":1"#))), BLACK);
    assert_eq!(shows(second_set(transformed([0.25; 2], r#""texCoord":1"#))), BLACK);

    let wrapped = |document: Document, mode: u32| {
        document
            .with(r#""source":0"#, r#""source":0,"sampler":0"#)
            .stating(&format!(r#""samplers":[{{"wrapS":{mode}}}]"#))
    };
    const CLAMP: u32 = 33071;
    const MIRROR: u32 = 33648;
    assert_eq!([1.25, 1.75, -0.25].map(|across| shows(at([across, 0.25]))), [RED, GREEN, GREEN]);
    assert_eq!([1.25, 1.75, -0.25].map(|across| shows(wrapped(at([across, 0.25]), CLAMP))), [GREEN, GREEN, RED]);
    assert_eq!([1.25, 1.75, -0.25].map(|across| shows(wrapped(at([across, 0.25]), MIRROR))), [GREEN, RED, RED]);

    let stripes = textured([[3.0, 0.25], [5.0, 0.25], [5.0, 0.25], [9.5, 0.25]]);
    let along = [0.125, 0.375, 0.625, 0.875].map(|share| stripes.shows([1.0 - share, share, 0.0]));
    assert_eq!(along, [RED, GREEN, RED, GREEN]);
}

#[test]
fn each_kind_of_material_gives_its_colour_and_picture() {
    let base = r#""pbrMetallicRoughness":{"baseColorFactor":[1,0.25,1,1],"baseColorTexture":{"index":0}}"#;
    let glossy = r#"{"diffuseFactor":[1,0.25,1,1],"diffuseTexture":{"index":0}}"#;
    let glowing = r#""emissiveFactor":[1,0.25,1],"emissiveTexture":{"index":0}"#;
    for material in [
        format!(r#"{base},"extensions":{{"KHR_materials_unlit":{{}}}}"#),
        format!(r#""extensions":{{"KHR_materials_pbrSpecularGlossiness":{glossy}}}"#),
        format!(r#""pbrMetallicRoughness":{{"baseColorFactor":[0,0,0,1]}},{glowing}"#),
    ] {
        let document = textured([[0.75, 0.25]; 4])
            .with(base, &material)
            .floats("VEC4", VERTICES, &[1.0, 1.0, 0.25, 1.0].repeat(VERTICES))
            .attribute(r#""COLOR_0":8"#);
        assert_eq!(document.shows([1.0, 0.0, 0.0]), GREEN, "{material}");
        assert_eq!(document.worn().character("a").unwrap().meshes[0].vertices[0].color.0, [255, 127, 127, 255]);
    }
}

#[test]
fn triangles_that_a_texture_makes_transparent_are_left_out() {
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 2, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[200, 255, 200, 0]).unwrap();
    // Only each bone's first triangle lies wholly on the clear half.
    let opaque =
        textured([[0.6, 0.5], [0.6, 0.5], [0.6, 0.5], [0.0, 0.5]]).with("quarters.png", &data_address(&picture));
    let masked = opaque.clone().with(r#""pbrMetallicRoughness""#, r#""alphaMode":"MASK","pbrMetallicRoughness""#);
    let mut expected = opaque.triangles();
    assert_eq!(expected.len(), VERTICES);
    expected.retain(|triangle| triangle.iter().any(|corner| corner % 4 == 3));
    assert_eq!(masked.triangles(), expected);
}

#[test]
fn what_cannot_be_read_is_named_with_its_remedy() {
    let requiring = |name: &str| Document::of(PLAIN).stating(&format!(r#""extensionsRequired":["{name}"]"#));
    let pictured = |extension: &str, bytes: &[u8]| {
        textured([[0.0; 2]; 4])
            .with("quarters.png", &data_address(bytes))
            .with(r#""source":0"#, &format!(r#""extensions":{{"{extension}":{{"source":0}}}}"#))
    };
    for (document, words) in [
        (requiring("KHR_draco_mesh_compression"), "Draco. Export it without compression"),
        (requiring("EXT_meshopt_compression"), "meshopt. Export it without compression"),
        (requiring("ACME_wobble"), "ACME_wobble. Export it without"),
        (pictured("EXT_texture_webp", b"RIFF\0\0\0\0WEBPVP8L"), "WebP. Export it with PNG or JPEG"),
        (pictured("KHR_texture_basisu", b"\xabKTX 20\xbb"), "KTX2 (Basis Universal). Export it with PNG or JPEG"),
        (Document { text: r#"{"asset":{"version":"1.0"},"nodes":{}}"#.into(), buffers: 0 }, "Export it as glTF 2.0"),
    ] {
        let troubles = document.load("gltf").troubles;
        assert!(troubles.len() == 1 && troubles[0].contains(words), "{words}: {troubles:?}");
    }
    let with_fallback = r#""source":0,"extensions":{"EXT_texture_webp":{"source":1}}"#;
    assert_eq!(textured([[0.25; 2]; 4]).with(r#""source":0"#, with_fallback).shows([1.0, 0.0, 0.0]), RED);
}

#[test]
fn sparse_and_quantized_vertices_and_a_second_set_of_joints_are_read() {
    let control = Document::of(PLAIN);
    let places: Vec<_> = (0..VERTICES as u16).collect();
    let sparse = r#"{"componentType":5126,"type":"VEC3","count":72,"sparse":{"count":72,
        "indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}}}"#;
    let document = control.clone().shorts("SCALAR", VERTICES, &places).appending(sparse, "animations");
    assert_moves_alike(&document.with(r#""POSITION":0"#, r#""POSITION":8"#), &control);

    let document = control
        .clone()
        .shorts("VEC4", VERTICES, &[0; 4 * VERTICES])
        .floats("VEC4", VERTICES, &[0.0001; 4 * VERTICES])
        .with(r#""JOINTS_0":1,"WEIGHTS_0":2"#, r#""JOINTS_0":7,"WEIGHTS_0":8,"JOINTS_1":1,"WEIGHTS_1":2"#);
    assert_moves_alike(&document, &control);

    // The inverse bind matrices undo the quantizing, and so a hat outside the skin is in other units than the body.
    let hatted = control
        .floats("VEC3", 3, &[0.0, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.1, 0.0])
        .with(
            r#""material":0}]}"#,
            &format!(r#""material":0}}]}},{{"primitives":[{{"attributes":{{"POSITION":{ADDED}}}}}]}}"#),
        )
        .appending(r#"{"mesh":1,"translation":[0,1.8,0]}"#, "accessors");
    let steps: Vec<_> = PLAIN.vertices().iter().map(|along| ((along + 1.0) * 8000.0) as u16).collect();
    let to_metres = Mat4::from_translation(Vec3::NEG_ONE) * Mat4::from_scale(Vec3::splat(1.0 / 8000.0));
    let quantized = hatted
        .clone()
        .shorts("VEC3", VERTICES, &steps)
        .with(r#""POSITION":0"#, r#""POSITION":8"#)
        .bound_through(to_metres)
        .stating(r#""extensionsRequired":["KHR_mesh_quantization"]"#);
    assert_moves_alike(&quantized, &hatted);
}

#[test]
fn strips_fans_and_lists_without_indices_make_triangles() {
    let in_mode = |mode: u32| Document::of(PLAIN).with(r#""indices":3"#, &format!(r#""mode":{mode}"#)).triangles();
    const LIST: u32 = 4;
    const STRIP: u32 = 5;
    const FAN: u32 = 6;
    assert_eq!(in_mode(LIST)[..2], [[0, 1, 2], [3, 4, 5]]);
    assert_eq!(in_mode(STRIP)[..2], [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(in_mode(FAN)[..2], [[0, 1, 2], [0, 2, 3]]);
}

#[test]
fn meshes_are_not_taken_for_bones_and_only_the_opening_scene_is_worn() {
    let control = Document::of(PLAIN);
    for name in ["Hand.L", "Wrist.L", "Head", "Thigh.R"] {
        let named = format!(r#"{{"name":"{name}","translation":[0.8,1.4,0],"mesh":0"#);
        assert_moves_alike(&control.clone().with(r#"{"mesh":0"#, &named), &control);
    }
    let spare = control.clone().appending(r#"{"mesh":0,"skin":0}"#, "accessors");
    assert_moves_alike(&spare.stating(r#""scene":1,"scenes":[{},{"nodes":[0,18]}]"#), &control);
    let pointer = r#""channels":[{"sampler":0,"target":{"path":"pointer"}},"#;
    let running = Document::of(Dummy { take: Some("Run"), ..PLAIN });
    assert_moves_alike(&running.clone().with(r#""channels":["#, pointer), &running);
}

#[test]
fn a_rig_without_names_faces_the_way_its_feet_point_whatever_its_axes() {
    let control = Document::of(NAMELESS);
    for up in [Quat::IDENTITY, Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_z(FRAC_PI_2)] {
        for quarters in 0..4 {
            let turn = up * Quat::from_rotation_y(quarters as f32 * FRAC_PI_2);
            assert_moves_alike(&Document::of(Dummy { turn, ..NAMELESS }), &control);
        }
    }
}

#[test]
fn a_mirrored_rig_faces_forward() {
    let mirror = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
    let mirrored: Vec<_> = PLAIN.vertices().chunks(3).flat_map(|at| [-at[0], at[1], at[2]]).collect();
    let document = Document::of(PLAIN)
        .floats("VEC3", VERTICES, &mirrored)
        .with(r#""POSITION":0"#, r#""POSITION":7"#)
        .bound_through(mirror)
        .appending(r#"{"scale":[-1,1,1],"children":[0]}"#, "accessors");
    let points = pose(document.worn().character("a").unwrap(), Move::Idle, 0.0);
    let [nose, crown] = [2, 3].map(|corner| points[4 * HEAD + corner]);
    assert!(nose.z > crown.z + 0.03, "{nose} {crown}");
}

#[test]
fn a_vrm_of_either_version_has_the_bones_that_it_lists() {
    let mut bones = vec![("hips".to_owned(), 0), ("chest".into(), 1), ("neck".into(), 2), ("head".into(), 3)];
    for (side, first) in [("left", 4), ("right", 11)] {
        let limbs = ["Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot"];
        bones.extend(limbs.iter().map(|bone| format!("{side}{bone}")).zip(first..));
    }
    let listed = list(bones.iter().map(|(name, node)| format!(r#"{{"bone":"{name}","node":{node}}}"#)));
    let by_name = list(bones.iter().map(|(name, node)| format!(r#""{name}":{{"node":{node}}}"#)));
    // Its own names mislead, and VRM 0.x faces the other way.
    let misnamed =
        |turn: f32| Document::of(Dummy { turn: Quat::from_rotation_y(turn), ..NAMELESS }).with("\"b8\"", "\"Head\"");
    let old = misnamed(PI).stating(&format!(r#""extensions":{{"VRM":{{"humanoid":{{"humanBones":[{listed}]}}}}}}"#));
    let new =
        misnamed(0.0).stating(&format!(r#""extensions":{{"VRMC_vrm":{{"humanoid":{{"humanBones":{{{by_name}}}}}}}}}"#));
    assert_moves_alike(&old, &Document::of(PLAIN));
    assert_moves_alike(&new, &Document::of(PLAIN));
}
