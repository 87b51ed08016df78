//! A glTF primitive as triangles.

use super::accessor::Buffers;
use super::material::{self, Paint};
use super::skin::{self, IDENTITY};
use crate::formats::rigs::folder::Home;
use crate::formats::rigs::limits::damaged;
use crate::formats::rigs::rig::{Rig, RigCorner, RigJoint, RigPiece, Wrap};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

/// Each gives a vertex four more joints.
const MOST_JOINT_SETS: u32 = 4;

/// Adds a primitive of the mesh at `node`, unless it has no surface to show.
pub(super) fn add(
    rig: &mut Rig,
    buffers: &Buffers,
    node: usize,
    primitive: &Primitive,
    home: &Home,
) -> Result<(), String> {
    let root = buffers.root;
    let paint = Paint::of(primitive.material.and_then(|material| root.get(material)));
    let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
        return Ok(());
    };
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(()) };
    if paint.is_invisible {
        return Ok(());
    }
    let count = buffers.count(primitive.indices.unwrap_or(positions)).ok_or_else(|| damaged("mesh"))?;
    rig.check_room_for(if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) })?;
    let indices: Vec<usize> = match primitive.indices {
        Some(accessor) => {
            let listed = buffers.read(accessor).ok_or_else(|| damaged("mesh"))?;
            listed.into_iter().map(|[index]| index as usize).collect()
        }
        None => (0..count).collect(),
    };
    let mut part = part(buffers, node, primitive, &paint, triangles(mode, &indices)).ok_or_else(|| damaged("mesh"))?;
    if let Some(texture) = paint.texture(root)? {
        let image = material::image_of(root, texture).ok_or_else(|| damaged("texture"))?;
        part.picture = rig.add_picture(image, || material::picture(buffers, image, home).map(Some))?;
        part.wrap = material::wrap(root, texture);
    }
    rig.parts.push(part);
    Ok(())
}

fn triangles(mode: Mode, indices: &[usize]) -> Vec<[usize; 3]> {
    let triangle = |(place, run): (usize, &[usize])| match mode {
        Mode::TriangleFan => [indices[0], run[1], run[2]],
        // Every other triangle of a strip is listed the wrong way round.
        _ if place % 2 == 1 => [run[0], run[2], run[1]],
        _ => [run[0], run[1], run[2]],
    };
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        _ => indices.windows(3).enumerate().map(triangle).collect(),
    }
}

/// The vertices that a primitive uses. Several primitives often share one long list.
struct Vertices<'a> {
    buffers: &'a Buffers<'a>,
    primitive: &'a Primitive,
    /// In rising order.
    used: Vec<usize>,
}

impl Vertices<'_> {
    /// It is `absent` for every vertex if the primitive lacks it.
    fn attribute<const N: usize>(&self, semantic: Semantic, absent: [f32; N]) -> Option<Vec<[f32; N]>> {
        match self.primitive.attributes.get(&Valid(semantic)) {
            Some(&accessor) => self.buffers.pick(accessor, self.used.iter().copied()),
            None => Some(vec![absent; self.used.len()]),
        }
    }

    /// Gives each corner its four heaviest joints.
    fn weigh(&self, corners: &mut [RigCorner]) -> Option<()> {
        for set in 0..MOST_JOINT_SETS {
            if !self.primitive.attributes.contains_key(&Valid(Semantic::Joints(set))) {
                break;
            }
            let joints = self.attribute(Semantic::Joints(set), [0.0; 4])?;
            let weights = self.attribute(Semantic::Weights(set), [0.0; 4])?;
            for (index, corner) in corners.iter_mut().enumerate() {
                if set == 0 {
                    corner.weights = [0.0; 4];
                }
                for (joint, weight) in joints[index].into_iter().zip(weights[index]) {
                    let lightest = (0..4).min_by(|&a, &b| corner.weights[a].total_cmp(&corner.weights[b]))?;
                    if weight > corner.weights[lightest] {
                        corner.joints[lightest] = joint as u16;
                        corner.weights[lightest] = weight;
                    }
                }
            }
        }
        Some(())
    }
}

fn part(
    buffers: &Buffers,
    node: usize,
    primitive: &Primitive,
    paint: &Paint,
    triangles: Vec<[usize; 3]>,
) -> Option<RigPiece> {
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let vertices = Vertices { buffers, primitive, used };
    let positions = vertices.attribute(Semantic::Positions, [0.0; 3])?;
    let normals = vertices.attribute(Semantic::Normals, [0.0; 3])?;
    let colors = vertices.attribute(Semantic::Colors(0), [1.0; 3])?;
    let mut uvs = vertices.attribute(Semantic::TexCoords(paint.uv_set()), [0.0; 2])?;
    paint.lay_out(&mut uvs);
    let corner = |index: usize| RigCorner {
        position: positions[index],
        normal: normals[index],
        uv: uvs[index],
        color: std::array::from_fn(|channel| colors[index][channel] * paint.tint[channel]),
        joints: [0; 4],
        weights: [1.0, 0.0, 0.0, 0.0],
    };
    let mut corners: Vec<_> = (0..positions.len()).map(corner).collect();
    let skin = buffers.root.nodes[node].skin;
    let joints = match skin {
        Some(skin) => {
            vertices.weigh(&mut corners)?;
            skin::joints(buffers, buffers.root.get(skin)?)?
        }
        None => vec![RigJoint { node, into_node: IDENTITY }],
    };
    let place = |vertex: usize| vertices.used.partition_point(|&used| used < vertex) as u32;
    Some(RigPiece {
        corners,
        triangles: triangles.iter().map(|triangle| triangle.map(place)).collect(),
        joints,
        skinned: skin.is_some(),
        picture: None,
        wrap: [Wrap::Repeat; 2],
        is_cut_out: paint.is_cut_out,
    })
}
