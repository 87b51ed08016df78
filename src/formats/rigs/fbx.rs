//! FBX, through ufbx. It is given only the file's bytes, so it opens nothing itself.

use super::folder::Home;
use super::{
    Bind, EXPORT_AGAIN, MOST_NODES, MOST_TAKES, Matrix, Rig, RigCorner, RigNode, RigPiece, Source, Take, Transform,
    Wrap, at_most, damaged,
};
use std::collections::BTreeMap;

/// Compressed arrays can unpack to far more than the file's size.
const MOST_MEMORY: usize = 512 << 20;

pub(super) fn parse(bytes: &[u8], home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let limited = || ufbx::AllocatorOpts { memory_limit: MOST_MEMORY, ..Default::default() };
    let options = ufbx::LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        file_format: ufbx::FileFormat::Fbx,
        generate_missing_normals: true,
        clean_skin_weights: true,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options)
        .map_err(|error| format!("it is not a sound FBX file. {EXPORT_AGAIN} ({})", error.description))?;
    at_most(scene.nodes.len(), MOST_NODES, "bones and other nodes")?;

    let node = |node: &ufbx::Node| RigNode {
        name: node.element.name.to_string(),
        parent: node.parent.as_deref().map(place_of),
        local: transform(node.local_transform),
        bind: None,
        has_mesh: node.mesh.is_some(),
    };
    let mut rig = Rig { nodes: scene.nodes.iter().map(|it| node(it)).collect(), ..Rig::default() };
    for cluster in &scene.skin_clusters {
        if let Some(bone) = &cluster.bone_node {
            rig.nodes[place_of(bone)].bind = Some(Bind::ToWorld(matrix(&cluster.bind_to_world)));
        }
    }
    let mut laid_out = true;
    for node in scene.nodes.iter().filter(|node| node.visible) {
        let Some(mesh) = &node.mesh else { continue };
        laid_out &= mesh.vertex_uv.exists;
        for faces in &mesh.material_parts {
            rig.admit(faces.num_triangles)?;
            let paint = node.materials.get(faces.index as usize).map(|material| &material.pbr.base_color);
            let texture = paint.and_then(|paint| paint.texture.as_ref());
            let picture = match texture {
                Some(texture) => rig.add_picture(texture.element.typed_id as usize, || Ok(picture(texture, home)))?,
                None => None,
            };
            if picture.is_none() {
                rig.lost_picture = texture.and_then(|it| file_name(it)).map(String::from).or(rig.lost_picture);
            }
            // A texture takes the colour's place in FBX, where in glTF it is tinted by it.
            let color = paint.filter(|paint| paint.has_value && picture.is_none()).map(|paint| paint.value_vec4);
            let color = color.map_or([1.0; 3], |color| [color.x, color.y, color.z].map(|channel| channel as f32));
            rig.parts.push(RigPiece { picture, ..part(node, mesh, faces, color).ok_or_else(|| damaged("mesh"))? });
        }
    }
    rig.lacks_picture = laid_out && rig.pictures.is_empty() && scene.materials.len() <= 1;
    for stack in scene.anim_stacks.iter().filter(|stack| wanted(&stack.element.name)).take(MOST_TAKES) {
        rig.takes.push(Take::sample(
            &stack.element.name,
            (stack.time_end - stack.time_begin) as f32,
            scene.nodes.len(),
            |time| {
                let time = stack.time_begin + f64::from(time);
                scene.nodes.iter().map(|node| transform(node.evaluate_transform(&stack.anim, time))).collect()
            },
        ));
    }
    Ok(rig)
}

fn place_of(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

fn vector(from: ufbx::Vec3) -> [f32; 3] {
    [from.x as f32, from.y as f32, from.z as f32]
}

fn transform(ufbx::Transform { translation, rotation, scale }: ufbx::Transform) -> Transform {
    let rotation = [rotation.x, rotation.y, rotation.z, rotation.w].map(|part| part as f32);
    Transform { translation: vector(translation), rotation, scale: vector(scale) }
}

fn matrix(m: &ufbx::Matrix) -> Matrix {
    [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23].map(|cell| cell as f32)
}

/// The rest of its path is on its maker's machine.
fn file_name(texture: &ufbx::Texture) -> Option<&str> {
    let path = [&texture.filename, &texture.absolute_filename].into_iter().find(|path| !path.is_empty())?;
    path.rsplit(['/', '\\']).next()
}

fn picture(texture: &ufbx::Texture, home: &Home) -> Option<Source> {
    if !texture.content.is_empty() {
        return Some(Source::Embedded(texture.content.to_vec()));
    }
    home.picture_called(file_name(texture)?).map(Source::File)
}

fn part(node: &ufbx::Node, mesh: &ufbx::Mesh, faces: &ufbx::MeshPart, color: [f32; 3]) -> Option<RigPiece> {
    let skin = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty());
    let joint =
        |cluster: &ufbx::SkinCluster| Some((place_of(cluster.bone_node.as_ref()?), matrix(&cluster.geometry_to_bone)));
    let joints = match skin {
        Some(skin) => skin.clusters.iter().map(|cluster| joint(cluster)).collect::<Option<_>>()?,
        None => vec![(place_of(node), matrix(&node.geometry_to_node))],
    };
    let corner = |index: usize| {
        let vertex = *mesh.vertex_indices.get(index)? as usize;
        let uv = mesh.vertex_uv.indices.get(index).and_then(|&uv| mesh.vertex_uv.values.get(uv as usize));
        let mut corner = RigCorner {
            position: vector(*mesh.vertices.get(vertex)?),
            normal: vector(*mesh.vertex_normal.values.get(*mesh.vertex_normal.indices.get(index)? as usize)?),
            uv: uv.map_or([0.0; 2], |uv| [uv.x as f32, 1.0 - uv.y as f32]),
            color,
            joints: [0; 4],
            weights: [1.0, 0.0, 0.0, 0.0],
        };
        if let Some(skin) = skin {
            // The heaviest come first.
            let own = skin.vertices.get(vertex)?;
            let weights = skin.weights.get(own.weight_begin as usize..)?.iter().take(own.num_weights.min(4) as usize);
            for (slot, weight) in weights.enumerate() {
                corner.joints[slot] = weight.cluster_index as u16;
                corner.weights[slot] = weight.weight as f32;
            }
        }
        Some((vertex, corner))
    };

    // FBX repeats a corner for each face that meets there.
    let mut corners = Vec::new();
    let mut indices = Vec::new();
    let mut known = BTreeMap::new();
    let mut cut = Vec::new();
    for &face in &faces.face_indices {
        let face = Some(*mesh.faces.get(face as usize)?).filter(|face| face.num_indices >= 3);
        let Some(face) = face else { continue };
        ufbx::triangulate_face_vec(&mut cut, mesh, face);
        for &index in &cut {
            let (vertex, corner) = corner(index as usize)?;
            indices.push(
                *known.entry((vertex, corner.normal.map(f32::to_bits), corner.uv.map(f32::to_bits))).or_insert_with(
                    || {
                        corners.push(corner);
                        corners.len() as u32 - 1
                    },
                ),
            );
        }
    }
    Some(RigPiece {
        corners,
        triangles: indices.as_chunks().0.to_vec(),
        joints,
        skinned: skin.is_some(),
        picture: None,
        wrap: [Wrap::Repeat; 2],
        is_cut_out: false,
    })
}
