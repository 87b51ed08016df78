//! A glTF file's JSON, and whether the game can honour what it asks for.

use crate::formats::rigs::limits::{EXPORT_AGAIN, at_most};
use gltf::json::{Root, Value, deserialize};

const GLB_HEADER: u32 = 12;
/// Each takes far more room in memory than in the file.
const MOST_VALUES: usize = 2_000_000;
/// The starts of the names of extensions that are read, or that change nothing which the game draws.
/// A texture in an unreadable format is named when it is met.
const HONOURED: [&str; 9] = [
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_pointer",
    "VRM",
];

/// The document, and a GLB's own buffer.
pub(super) fn unpack(bytes: &[u8]) -> Result<(Root, Vec<u8>), String> {
    match *bytes {
        [b'g', b'l', b'T', b'F', 1, 0, 0, 0, ..] => Err(too_old()),
        // The crate subtracts the header from this length without checking.
        [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] if u32::from_le_bytes([a, b, c, d]) >= GLB_HEADER => {
            let glb = gltf::Glb::from_slice(bytes).map_err(unsound)?;
            Ok((root(&glb.json)?, glb.bin.unwrap_or_default().into()))
        }
        _ => Ok((root(bytes)?, Vec::new())),
    }
}

fn too_old() -> String {
    "it is glTF 1.0. Export it as glTF 2.0".into()
}

fn unsound(cause: impl std::fmt::Display) -> String {
    format!("it is not a sound glTF file. {EXPORT_AGAIN} ({cause})")
}

fn root(text: &[u8]) -> Result<Root, String> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let values = text.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    at_most(values, MOST_VALUES, "values in its description")?;
    let root = Root::from_slice(text).or_else(|_| mended(text))?;
    for extension in &root.extensions_required {
        honour(extension)?;
    }
    Ok(root)
}

/// The format allows channels with no node and scenes with none, and the crate does not. This way is far slower.
fn mended(text: &[u8]) -> Result<Root, String> {
    let mut document: Value = deserialize::from_slice(text).map_err(unsound)?;
    if document["asset"]["version"].as_str().is_some_and(|version| version.starts_with('1')) {
        return Err(too_old());
    }
    for animation in list(&mut document, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    for scene in list(&mut document, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    // Going through text again keeps a second, large parser out of the program.
    Root::from_slice(document.to_string().as_bytes()).map_err(unsound)
}

fn list<'a>(document: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> {
    document.get_mut(name).and_then(Value::as_array_mut).into_iter().flatten()
}

fn honour(extension: &str) -> Result<(), String> {
    let compressed = |method: &str| Err(format!("it is compressed with {method}. Export it without compression"));
    match extension {
        "KHR_draco_mesh_compression" => compressed("Draco"),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => compressed("meshopt"),
        _ if HONOURED.iter().any(|start| extension.starts_with(start)) => Ok(()),
        _ => Err(format!("it needs the extension {extension}. Export it without that")),
    }
}
