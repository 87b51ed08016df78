//! A rig's mesh, stood on the origin at a bean's height and bound to the skeleton's bones.

use super::atlas::Atlas;
use super::humanoid::Humanoid;
use super::simplify::{Point, Shell};
use super::tiling::on_first_repeat;
use crate::formats::rigs::{Rig, RigCorner, RigPiece};
use crate::game::present::people::skeleton::{ARMS, BONES, CHEST, HEAD, HIPS, LEGS, NECK, PARENTS, SPINE};
use crate::game::present::people::{Character, Clips, Person, Skeleton};
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::gfx::Skin;
use crate::phys::math::{Affine3A, Vec2, Vec3};
use std::rc::Rc;

const HEIGHT: f32 = 2.0 * HALF_HEIGHT;
/// The most triangles at each level of detail.
const TRIANGLES: [usize; 3] = [20_000, 900, 300];
/// The trunk's radius, as a share of the distance between the shoulders.
const GIRTH: f32 = 0.4;

pub fn fit(rig: &Rig, atlas: Atlas, clips: Clips) -> Result<Character, String> {
    let humanoid = Humanoid::of(rig)?;
    let bone_of = bone_of_each_node(rig, &humanoid);
    // Packs come with a whole armoury in each hand, for a game to choose from.
    let is_held =
        |part: &RigPiece| !part.skinned && ARMS.iter().any(|&[_, _, hand]| bone_of[part.joints[0].node] == hand);
    let is_skinned = rig.parts.iter().any(|part| part.skinned);
    let mut surface = Shell::default();
    for part in rig.parts.iter().filter(|part| !(is_skinned && is_held(part))) {
        add(&mut surface, part, &humanoid, &bone_of, &atlas);
    }
    if surface.triangles.is_empty() {
        return Err("none of it can be seen. Make its materials opaque".into());
    }

    let skeleton = stand(&mut surface, &humanoid)?;

    let fine = surface.reduced(TRIANGLES[0], true);
    let coarse = fine.painted(&atlas).reduced(TRIANGLES[1], false);
    let speck = coarse.clone().reduced(TRIANGLES[2], false);
    let meshes = [fine.mesh()?, coarse.mesh()?, speck.mesh()?];
    let skin = Skin { points: fine.points.iter().map(|point| point.skin).collect(), texture: atlas.texture };
    Ok(Character { person: Rc::new(Person { skeleton, clips }), meshes, skin: Rc::new(skin) })
}

/// Moves and scales the surface to stand on the origin at a bean's height, and returns the skeleton that fits it there.
fn stand(surface: &mut Shell, humanoid: &Humanoid) -> Result<Skeleton, String> {
    let heights = surface.points.iter().map(|point| point.position.y);
    let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), y| (low.min(y), high.max(y)));
    let pivots = pivots(humanoid, low);
    let origin = pivots[HIPS].with_y(low);
    let scale = HEIGHT / (high - low);
    for point in &mut surface.points {
        point.position = (point.position - origin) * scale;
    }
    let pivots = pivots.map(|pivot| (pivot - origin) * scale);
    let mut places = surface.points.iter().map(|point| point.position).chain(pivots);
    if !(scale > 0.0 && places.all(|place| place.length() < 3.0 * HEIGHT)) {
        return Err("its mesh does not fit its skeleton. Apply its transforms and export it again".into());
    }
    let girth = pivots[ARMS[0][0]].distance(pivots[ARMS[1][0]]) * GIRTH;
    Ok(Skeleton::new(pivots, humanoid.to_attention, HEIGHT, girth))
}

/// Fingers, twist bones and the like go with the bone that they hang from, or failing that, the nearest.
fn bone_of_each_node(rig: &Rig, humanoid: &Humanoid) -> Vec<usize> {
    let mut inherited = vec![None; rig.nodes.len()];
    for &node in &rig.order {
        let own = humanoid.bones.iter().position(|&matched| matched == Some(node));
        inherited[node] = own.or(rig.nodes[node].parent.and_then(|parent| inherited[parent]));
    }
    let nearest = |node: usize| {
        let range = |bone: usize| {
            humanoid.place(bone).map_or(f32::MAX, |at| at.distance(humanoid.rest[node].translation.into()))
        };
        (0..BONES).min_by(|&a, &b| range(a).total_cmp(&range(b))).unwrap_or(HIPS)
    };
    inherited.iter().enumerate().map(|(node, bone)| bone.unwrap_or_else(|| nearest(node))).collect()
}

/// A bone that the rig lacks is put where its turning moves nothing else.
fn pivots(humanoid: &Humanoid, floor: f32) -> [Vec3; BONES] {
    let mut pivots = [Vec3::ZERO; BONES];
    pivots[HIPS] = LEGS.iter().filter_map(|leg| humanoid.place(leg[0])).sum::<Vec3>() / 2.0;
    for bone in 1..BONES {
        let parent = pivots[PARENTS[bone]];
        pivots[bone] = humanoid.place(bone).unwrap_or_else(|| match bone {
            SPINE => humanoid.place(CHEST).unwrap_or(parent),
            NECK => humanoid.place(HEAD).unwrap_or(parent),
            _ if LEGS.as_flattened().contains(&bone) => parent.with_y(floor),
            _ => parent,
        });
    }
    pivots
}

/// They add up to one, whatever the file says.
fn weights_of(corner: &RigCorner) -> [f32; 4] {
    let total: f32 = corner.weights.iter().map(|weight| weight.max(0.0)).sum();
    if total > 0.0 { corner.weights.map(|weight| weight.max(0.0) / total) } else { [1.0, 0.0, 0.0, 0.0] }
}

fn add(surface: &mut Shell, part: &RigPiece, humanoid: &Humanoid, bone_of: &[usize], atlas: &Atlas) {
    let frames: Vec<_> = part
        .joints
        .iter()
        .map(|joint| humanoid.rest[joint.node] * Affine3A::from_cols_array(&joint.into_node))
        .collect();
    let (corners, mut triangles) = on_first_repeat(part);
    if part.is_cut_out {
        // Bodies are drawn opaque, so eyelashes and the like would otherwise be solid cards.
        let layout = |triangle: [u32; 3]| triangle.map(|corner| Vec2::from(corners[corner as usize].uv));
        triangles.retain(|&triangle| !atlas.is_mostly_clear(part.picture, layout(triangle)));
    }
    let point = |corner: &RigCorner| {
        let weights = weights_of(corner);
        let mut position = Vec3::ZERO;
        let mut normal = Vec3::ZERO;
        let mut shares = [0.0; BONES];
        for (joint, weight) in corner.joints.map(usize::from).into_iter().zip(weights) {
            if weight > 0.0 {
                position += frames[joint].transform_point3(corner.position.into()) * weight;
                normal += frames[joint].transform_vector3(corner.normal.into()) * weight;
                shares[bone_of[part.joints[joint].node]] += weight;
            }
        }
        // The square root is near enough to the screen's curve.
        let color = Vec3::from(corner.color.map(|channel| channel.clamp(0.0, 1.0).sqrt()));
        Point::new(position, normal, color, atlas.locate(part.picture, Vec2::from(corner.uv)), shares)
    };
    let first = surface.points.len();
    surface.points.extend(corners.iter().map(point));
    let mirrored = frames[usize::from(part.corners[0].joints[0])].matrix3.determinant() < 0.0;
    for &[a, b, c] in &triangles {
        let triangle = if mirrored { [a, c, b] } else { [a, b, c] };
        surface.triangles.push(triangle.map(|corner| first + corner as usize));
    }
    if part.corners[0].normal == [0.0; 3] {
        surface.work_out_normals(triangles.len());
    }
}
