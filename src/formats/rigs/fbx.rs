//! FBX, through ufbx. It is given only the file's bytes, so it opens nothing itself.

use super::folder::Home;
use super::limits::{EXPORT_AGAIN, MOST_NODES, MOST_TAKES, at_most, damaged};
use super::rig::{Bind, Matrix, Rig, RigCorner, RigJoint, RigNode, RigPiece, Source, Take, Transform, Wrap};
use std::collections::BTreeMap;

/// Compressed arrays can unpack to far more than the file's size.
const MOST_MEMORY: usize = 512 << 20;

pub(super) fn parse(bytes: &[u8], home: &Home, wanted: &dyn Fn(&str) -> bool) -> Result<Rig, String> {
    let scene = load(bytes)?;
    at_most(scene.nodes.len(), MOST_NODES, "bones and other nodes")?;
    let mut rig = Rig { nodes: nodes(&scene), ..Rig::default() };

    let mut all_have_uvs = true;
    for node in scene.nodes.iter().filter(|node| node.visible) {
        let Some(mesh) = &node.mesh else { continue };
        all_have_uvs &= mesh.vertex_uv.exists;
        for faces in &mesh.material_parts {
            add_part(&mut rig, node, mesh, faces, home)?;
        }
    }
    rig.lacks_picture = all_have_uvs && rig.pictures.is_empty() && scene.materials.len() <= 1;

    for stack in scene.anim_stacks.iter().filter(|stack| wanted(&stack.element.name)).take(MOST_TAKES) {
        rig.takes.push(take(&scene, stack));
    }
    Ok(rig)
}

fn load(bytes: &[u8]) -> Result<ufbx::SceneRoot, String> {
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
    ufbx::load_memory(bytes, options)
        .map_err(|error| format!("it is not a sound FBX file. {EXPORT_AGAIN} ({})", error.description))
}

fn nodes(scene: &ufbx::Scene) -> Vec<RigNode> {
    let mut nodes = Vec::new();
    for node in &scene.nodes {
        nodes.push(RigNode {
            name: node.element.name.to_string(),
            parent: node.parent.as_deref().map(place_of),
            local: transform(node.local_transform),
            bind: None,
            has_mesh: node.mesh.is_some(),
        });
    }
    for cluster in &scene.skin_clusters {
        if let Some(bone) = &cluster.bone_node {
            nodes[place_of(bone)].bind = Some(Bind::ToWorld(matrix(&cluster.bind_to_world)));
        }
    }
    nodes
}

/// Adds the faces of a mesh that have one material.
fn add_part(
    rig: &mut Rig,
    node: &ufbx::Node,
    mesh: &ufbx::Mesh,
    faces: &ufbx::MeshPart,
    home: &Home,
) -> Result<(), String> {
    rig.check_room_for(faces.num_triangles)?;
    let paint = node.materials.get(faces.index as usize).map(|material| &material.pbr.base_color);
    let texture = paint.and_then(|paint| paint.texture.as_ref());
    let picture = match texture {
        Some(texture) => rig.add_picture(texture.element.typed_id as usize, || Ok(picture(texture, home)))?,
        None => None,
    };
    if picture.is_none()
        && let Some(name) = texture.and_then(|texture| file_name(texture))
    {
        rig.lost_picture = Some(name.into());
    }
    // A texture takes the colour's place in FBX, where in glTF it is tinted by it.
    let color = paint.filter(|paint| paint.has_value && picture.is_none()).map(|paint| paint.value_vec4);
    let color = color.map_or([1.0; 3], |color| [color.x, color.y, color.z].map(|channel| channel as f32));
    let part = part(node, mesh, faces, color).ok_or_else(|| damaged("mesh"))?;
    rig.parts.push(RigPiece { picture, ..part });
    Ok(())
}

fn take(scene: &ufbx::Scene, stack: &ufbx::AnimStack) -> Take {
    let seconds = (stack.time_end - stack.time_begin) as f32;
    Take::sample(&stack.element.name, seconds, scene.nodes.len(), |time| {
        let time = stack.time_begin + f64::from(time);
        scene.nodes.iter().map(|node| transform(node.evaluate_transform(&stack.anim, time))).collect()
    })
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

fn joint(cluster: &ufbx::SkinCluster) -> Option<RigJoint> {
    Some(RigJoint { node: place_of(cluster.bone_node.as_ref()?), into_node: matrix(&cluster.geometry_to_bone) })
}

/// `index` counts the corners of all the mesh's faces.
fn corner(mesh: &ufbx::Mesh, skin: Option<&ufbx::SkinDeformer>, index: usize, color: [f32; 3]) -> Option<RigCorner> {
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
    Some(corner)
}

fn part(node: &ufbx::Node, mesh: &ufbx::Mesh, faces: &ufbx::MeshPart, color: [f32; 3]) -> Option<RigPiece> {
    let skin = mesh.skin_deformers.first().map(|skin| &**skin).filter(|skin| !skin.clusters.is_empty());
    let joints = match skin {
        Some(skin) => skin.clusters.iter().map(|cluster| joint(cluster)).collect::<Option<_>>()?,
        None => vec![RigJoint { node: place_of(node), into_node: matrix(&node.geometry_to_node) }],
    };

    // FBX repeats a corner for each face that meets there.
    let mut corners = Vec::new();
    let mut indices = Vec::new();
    let mut known = BTreeMap::new();
    let mut cut = Vec::new();
    for &face in &faces.face_indices {
        let face = *mesh.faces.get(face as usize)?;
        if face.num_indices < 3 {
            continue;
        }
        ufbx::triangulate_face_vec(&mut cut, mesh, face);
        for &index in &cut {
            let vertex = *mesh.vertex_indices.get(index as usize)?;
            let corner = corner(mesh, skin, index as usize, color)?;
            let likeness = (vertex, corner.normal.map(f32::to_bits), corner.uv.map(f32::to_bits));
            let place = *known.entry(likeness).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            });
            indices.push(place);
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
