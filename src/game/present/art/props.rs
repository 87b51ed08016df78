//! Things to fill a place with. Each is drawn into a mesh at a point, and costs few triangles.

use super::palette::*;
use crate::game::rules::base::Rng;
use crate::gfx::{Color, Mesh};
use crate::phys::math::{Affine3A, PI, Quat, TAU, Vec2, Vec3, around, flat, heading, lift, sin, vec2, vec3, yaw_of};
use crate::phys::polygon::Polygon;
use std::ops::Range;

/// `count` spots round a centre, at distances and heights within the ranges.
pub fn ring_of(rng: &mut Rng, centre: Vec2, count: usize, distance: Range<f32>, height: Range<f32>) -> Vec<Vec3> {
    let mut spots = Vec::new();
    for even_yaw in around(count) {
        let yaw = even_yaw + rng.spread(2.0 / count as f32);
        let on_ground = centre + heading(yaw) * rng.range(distance.clone());
        spots.push(lift(on_ground, rng.range(height.clone())));
    }
    spots
}

/// A frame at a point, facing a yaw.
pub fn standing(at: Vec3, yaw: f32, scale: f32) -> Affine3A {
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::from_rotation_y(yaw), at)
}

/// A frame that lays a shape one metre tall from one point to another.
pub fn spanning(from: Vec3, to: Vec3, girth: f32) -> Affine3A {
    let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Affine3A::from_scale_rotation_translation(vec3(girth, from.distance(to), girth), along, from)
}

/// Ground or liquid to the horizon, mottled between two colours.
pub fn plain(mesh: &mut Mesh, centre: Vec3, [dark, light]: [Color; 2], glow: f32) {
    const RADII: [f32; 9] = [330.0, 200.0, 130.0, 85.0, 55.0, 34.0, 20.0, 9.0, 0.0];
    const COLUMNS: usize = 16;
    mesh.pen(dark).gloss(0.0).glow(glow).at(centre).surface((RADII.len(), COLUMNS), true, |row, column| {
        let mottle = if RADII[row] == 0.0 { 0.5 } else { Rng::new((row * COLUMNS + column) as u64).unit() };
        (lift(heading(TAU * column as f32 / COLUMNS as f32) * RADII[row], 0.0), Vec3::Y, dark.mix(light, mottle))
    });
}

/// A paler patch on a liquid, which shows how far below it is.
pub fn swirl(mesh: &mut Mesh, rng: &mut Rng, at: Vec3, liquid: Color) {
    let outline = Polygon::regular(12, rng.range(2.0..4.5)).map(|corner| corner * vec2(1.0, 0.62));
    let color = liquid.lighter(rng.range(0.3..0.5));
    let raised = at + Vec3::Y * rng.range(0.08..0.3);
    mesh.pen(color).glow(0.7).gloss(0.0).at(raised).fill(&outline);
}

pub fn cloud(mesh: &mut Mesh, rng: &mut Rng, at: Vec3, size: f32, color: Color) {
    let along = lift(flat(at).normalize_or(Vec2::X).perp(), 0.0);
    let sides = mesh.sides * 8 / 10;
    for (offset, radius) in [(-1.05, 0.62), (0.0, 1.0), (1.1, 0.7)] {
        let pen = mesh.pen(color).underside(color.mix(VIOLET, 0.25)).sides(sides).gloss(0.0).glow(0.72);
        let radius = radius * size * rng.range(0.85..1.15);
        pen.at(at + along * offset * size + Vec3::Y * radius * 0.4).scaled(vec3(1.1, 0.72, 1.1)).ball(radius);
    }
}

pub fn balloon(mesh: &mut Mesh, at: Vec3, size: f32, color: Color) {
    let profile = [(0.0, -1.3), (0.55, -0.8), (0.95, -0.15), (0.95, 0.35), (0.6, 0.85), (0.0, 1.03)].map(Vec2::from);
    let sides = mesh.sides * 8 / 10;
    mesh.pen(color).gloss(1.0).sides(sides).at(at).scaled(Vec3::splat(size)).lathe(&profile);
    mesh.pen(WHITE).sides(3).at(at - Vec3::Y * size * 3.6).post(0.03 * size, size * 2.4, 1);
}

pub fn hot_air_balloon(mesh: &mut Mesh, at: Vec3, size: f32, color: Color) {
    let profile = [(0.2, -1.35), (0.62, -0.8), (0.95, -0.25), (1.0, 0.25), (0.72, 0.75), (0.0, 1.05)].map(Vec2::from);
    mesh.pen(color).striped(CREAM).at(at).scaled(Vec3::splat(size)).lathe(&profile);
    mesh.pen(BROWN).at(at - Vec3::Y * size * 1.65).prism(&Polygon::regular(5, size * 0.22), size * 0.13, 0.0);
}

pub fn hill(mesh: &mut Mesh, at: Vec3, radius: f32, height: f32, color: Color) {
    mesh.pen(color).underside(color.darker(0.5)).gloss(0.0).at(at).scaled(vec3(1.0, height / radius, 1.0)).dome(radius);
}

pub fn mountain(mesh: &mut Mesh, at: Vec3, radius: f32, height: f32, [rock, peak]: [Color; 2]) {
    let slope = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| vec2(x * radius, y * height)).collect::<Vec<_>>();
    let sides = mesh.sides * 8 / 10;
    mesh.pen(rock).gloss(0.0).sides(sides).at(at).lathe(&slope(&[(1.0, 0.0), (0.58, 0.36), (0.3, 0.72)]));
    mesh.pen(peak).gloss(0.0).glow(0.3).sides(sides).at(at).lathe(&slope(&[(0.3, 0.72), (0.12, 0.95), (0.0, 1.0)]));
}

pub fn tree(mesh: &mut Mesh, at: Vec3, size: f32, leaves: Color) {
    let sides = mesh.sides * 8 / 10;
    mesh.pen(BROWN).sides(5).at(at).post(0.13 * size, size, 1);
    let crown = mesh.pen(leaves).underside(leaves.darker(0.35)).sides(sides).gloss(0.1);
    crown.at(at + Vec3::Y * size * 1.5).scaled(vec3(1.0, 0.9, 1.0)).ball(0.8 * size);
}

/// A floating rock with grass and a tree on top.
pub fn island(mesh: &mut Mesh, at: Vec3, size: f32, leaves: Color) {
    let scale = Vec3::splat(size);
    let rock = [(0.0, -1.1), (0.55, -0.6), (0.92, -0.1)].map(Vec2::from);
    mesh.pen(VIOLET.lighter(0.2)).gloss(0.0).at(at).scaled(scale).lathe(&rock);
    let grass = [(0.9, -0.14), (1.03, 0.0), (0.0, 0.16)].map(Vec2::from);
    mesh.pen(GREEN.lighter(0.15)).gloss(0.0).at(at).scaled(scale).lathe(&grass);
    tree(mesh, at + vec3(0.2, 0.1, 0.0) * size, size * 0.5, leaves);
}

pub fn pole(mesh: &mut Mesh, at: Vec3, radius: f32, height: f32, color: Color) {
    let sides = mesh.sides * 6 / 10;
    let bands = (height / (radius * 6.0)).clamp(1.0, 7.0) as usize;
    mesh.pen(color).striped(WHITE).gloss(0.5).sides(sides).at(at).post(radius, height, bands);
    mesh.pen(YELLOW).gloss(0.8).sides(sides).at(at + Vec3::Y * height).ball(radius * 1.7);
}

pub fn flag(mesh: &mut Mesh, at: Vec3, height: f32, color: Color) {
    mesh.pen(WHITE).sides(4).at(at).post(height * 0.022, height, 1);
    let cloth = Polygon(vec![vec2(0.0, 0.15), vec2(0.45, 0.0), vec2(0.0, -0.15)]).map(|corner| corner * height);
    let outward = Quat::from_rotation_y(if at.x < 0.0 { PI } else { 0.0 });
    mesh.pen(color).glow(0.5).at(at + Vec3::Y * height * 0.85).turned(outward).toward(Vec3::Z).sheet(&cloth);
}

/// Points along a line that hangs between two others.
pub fn sagging(from: Vec3, to: Vec3, sag: f32, points: usize) -> Vec<Vec3> {
    let point = |share: f32| from.lerp(to, share) - Vec3::Y * sag * 4.0 * share * (1.0 - share);
    (0..points).map(|index| point(index as f32 / (points - 1) as f32)).collect()
}

pub fn bunting(mesh: &mut Mesh, from: Vec3, to: Vec3, size: f32) {
    let line = sagging(from, to, from.distance(to) * 0.09, (from.distance(to) / size) as usize + 2);
    for (index, ends) in line.windows(2).enumerate() {
        let pennant = [ends[0], ends[1], ends[0].midpoint(ends[1]) - Vec3::Y * size * 1.05];
        // Once for each face.
        for order in [[0, 1, 2, 2], [1, 0, 2, 2]] {
            let corner = |row: usize, column: usize| (pennant[order[row * 2 + column]], Vec3::Y, sweet(index));
            mesh.pen(WHITE).glow(0.6).surface((2, 2), false, corner);
        }
    }
}

pub fn bulbs(mesh: &mut Mesh, from: Vec3, to: Vec3, count: usize) {
    let line = sagging(from, to, from.distance(to) * 0.12, count);
    mesh.pen(PLUM).sides(3).tube(&line, Vec3::Y, 0.025);
    for (index, &at) in line.iter().enumerate() {
        let sides = mesh.sides / 2;
        mesh.pen(sweet(index).lighter(0.55)).sides(sides).radiant().at(at - Vec3::Y * 0.15).ball(0.17);
    }
}

/// An inflatable arch across x.
pub fn arch(mesh: &mut Mesh, at: Vec3, half_width: f32, height: f32, colors: [Color; 2]) {
    let curve = |step: i32| heading(PI * (step as f32 / 13.0 - 0.5));
    let path: Vec<_> = (0..=13)
        .map(curve)
        .map(|on| at + vec3(on.x * half_width, on.y.max(0.0).sqrt() * (height + 1.0) - 1.0, 0.0))
        .collect();
    let sides = mesh.sides * 7 / 10;
    mesh.pen(colors[0]).striped(colors[1]).gloss(0.7).sides(sides).tube(&path, Vec3::Z, 0.5);
}

pub fn tent(mesh: &mut Mesh, at: Vec3, size: f32, color: Color) {
    let scale = Vec3::splat(size);
    mesh.pen(CREAM).gloss(0.0).at(at).scaled(scale).post(0.9, 0.6, 1);
    let roof = [(1.05, 0.55), (0.7, 0.78), (0.38, 1.03), (0.14, 1.3), (0.0, 1.55)].map(Vec2::from);
    mesh.pen(color).striped(WHITE).gloss(0.1).at(at).scaled(scale).lathe(&roof);
    flag(mesh, at + Vec3::Y * size * 1.45, size * 0.6, YELLOW);
}

/// A bean in the crowd, a metre tall, facing +z.
pub fn onlooker(mesh: &mut Mesh) {
    let sides = mesh.sides * 7 / 10;
    let body = [(0.3, 0.0), (0.36, 0.3), (0.3, 0.75), (0.17, 0.94), (0.0, 1.0)].map(Vec2::from);
    mesh.pen(WHITE).gloss(0.5).sides(sides).lathe(&body);
    let mut oval = |color: Color, at: Vec3, size: Vec2| {
        let outline = Polygon::regular(6, 1.0).map(|corner| corner * size);
        mesh.pen(color).joint(1).glow(0.5).at(at).turned(Quat::from_rotation_x(PI / 2.0 - 0.13)).fill(&outline);
    };
    oval(WHITE, vec3(0.0, 0.66, 0.35), vec2(0.22, 0.15));
    for side in [-1.0, 1.0] {
        oval(INK, vec3(side * 0.08, 0.67, 0.37), vec2(0.035, 0.06));
    }
}

/// The joints of an onlooker as it bobs, facing a spot. The second keeps its face white.
pub fn cheering(at: Vec3, facing: Vec2, size: f32, color: Color, time: f32) -> [(Affine3A, Color); 2] {
    let quirk = (at.x * 7.3 + at.z * 3.1).rem_euclid(1.0);
    let hop = sin(time * (4.0 + 2.0 * quirk) + 40.0 * quirk).max(0.0) * 0.3 * size;
    [color, WHITE].map(|tint| (standing(at + Vec3::Y * hop, yaw_of(facing - flat(at)), size), tint))
}
