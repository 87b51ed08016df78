//! Levels of detail by clustering. Each bone's flesh has a grid of its own, so a thin limb never collapses to a line.

use super::atlas::Atlas;
use crate::game::present::people::skeleton::BONES;
use crate::gfx::{Color, Mesh, SkinPoint, Vertex};
use crate::phys::math::Vec3;

const GLOSS: u8 = 70;
/// The sides of a grid's cell, in metres, and the least that one grid grows on the last.
const FINEST_CELL: f32 = 0.002;
const COARSEST_CELL: f32 = 0.5;
const LEAST_GROWTH: f32 = 1.15;
/// The share of the way from a cluster's mean to its outermost point that it is put.
const BULGE: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub position: Vec3,
    normal: Vec3,
    color: Vec3,
    /// The heaviest bone comes first.
    pub skin: SkinPoint,
}

impl Point {
    /// `shares` is how much it follows each bone.
    pub fn new(position: Vec3, normal: Vec3, color: Vec3, texel: [u16; 2], mut shares: [f32; BONES]) -> Self {
        let mut skin = SkinPoint { texel, joints: [0; 4], weights: [0; 4] };
        for slot in 0..4 {
            let heaviest = (0..BONES).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or_default();
            skin.joints[slot] = heaviest as u8;
            skin.weights[slot] = (shares[heaviest] * 255.0) as u8;
            shares[heaviest] = 0.0;
        }
        // The heaviest takes up what rounding and lighter bones have left over.
        skin.weights[0] = skin.weights[1..].iter().fold(255, |left, &weight| u8::saturating_sub(left, weight));
        Self { position, normal: normal.normalize_or_zero(), color, skin }
    }

    fn bone(&self) -> usize {
        self.skin.joints[0].into()
    }
}

#[derive(Clone, Default)]
pub(super) struct Shell {
    pub points: Vec<Point>,
    pub triangles: Vec<[usize; 3]>,
}

impl Shell {
    /// Twice the area, along the normal.
    fn span(&self, triangle: [usize; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|point| self.points[point].position);
        (b - a).cross(c - a)
    }

    /// For the points of the last so many triangles.
    pub fn work_out_normals(&mut self, triangles: usize) {
        for index in self.triangles.len() - triangles..self.triangles.len() {
            let normal = self.span(self.triangles[index]).normalize_or_zero();
            for point in self.triangles[index] {
                self.points[point].normal += normal;
            }
        }
    }

    /// With the texture's colours in its points.
    pub fn painted(&self, atlas: &Atlas) -> Self {
        let paint =
            |point: &Point| Point { color: point.color * Color(atlas.color_at(point.skin.texel)).rgb(), ..*point };
        Self { points: self.points.iter().map(paint).collect(), triangles: self.triangles.clone() }
    }

    /// Clusters on ever coarser grids until it has at most `most` triangles, or the grids can get no coarser.
    pub fn reduced(self, most: usize, textured: bool) -> Self {
        if self.triangles.len() <= most && self.points.len() <= 3 * most {
            return self;
        }
        let area = self.triangles.iter().map(|&triangle| self.span(triangle).length()).sum::<f32>() / 2.0;
        let mut cell = (2.0 * area / most as f32).sqrt().max(FINEST_CELL);
        loop {
            let clustered = self.clustered(cell, textured);
            if clustered.triangles.len() <= most || cell > COARSEST_CELL {
                return clustered;
            }
            cell *= (clustered.triangles.len() as f32 / most as f32).sqrt().max(LEAST_GROWTH);
        }
    }

    fn clustered(&self, cell: f32, textured: bool) -> Self {
        // Weighing by area keeps a small part with many points from tinting all that is near it.
        let mut areas = vec![f32::EPSILON * cell; self.points.len()];
        for &triangle in &self.triangles {
            let area = self.span(triangle).length();
            for point in triangle {
                areas[point] += area;
            }
        }

        let mut points = Vec::new();
        let mut merged_into = vec![0; self.points.len()];
        for cluster in self.clusters(cell, textured) {
            for &point in &cluster {
                merged_into[point] = points.len();
            }
            points.push(self.merged(&cluster, &areas, textured));
        }
        let triangles = self.triangles.iter().map(|triangle| triangle.map(|point| merged_into[point]));
        Self { points, triangles: distinct(triangles) }
    }

    /// The points in each cell of each bone's grid.
    fn clusters(&self, cell: f32, textured: bool) -> Vec<Vec<usize>> {
        let mut bounds = [(Vec3::MAX, Vec3::MIN); BONES];
        for point in &self.points {
            let (low, high) = &mut bounds[point.bone()];
            *low = low.min(point.position);
            *high = high.max(point.position);
        }
        let key = |point: &Point| {
            let (low, high) = bounds[point.bone()];
            let cells = ((high - low) / cell).round().max(Vec3::splat(2.0));
            let place = ((point.position - low) / (high - low + 1e-5) * cells).to_array().map(|along| along as u16);
            // Points on either side of a seam in the texture stay apart.
            (place, point.bone() as u8, point.skin.texel.map(|along| if textured { (along >> 11) as u8 } else { 0 }))
        };
        let mut sorted: Vec<_> = self.points.iter().map(key).zip(0..).collect();
        sorted.sort_unstable();
        sorted.chunk_by(|a, b| a.0 == b.0).map(|run| run.iter().map(|&(_, point)| point).collect()).collect()
    }

    /// One point to stand for a cluster. `areas` has a weight for every point of the shell.
    fn merged(&self, cluster: &[usize], areas: &[f32], textured: bool) -> Point {
        let area: f32 = cluster.iter().map(|&point| areas[point]).sum();
        let mean = |of: fn(&Point) -> Vec3| {
            cluster.iter().map(|&point| of(&self.points[point]) * areas[point]).sum::<Vec3>() / area
        };
        let middle = mean(|point| point.position);
        let normal = mean(|point| point.normal).normalize_or(Vec3::Y);
        // The mean of a curved patch lies inside it, which would make the body thinner.
        let bulge = cluster.iter().map(|&point| (self.points[point].position - middle).dot(normal)).fold(0.0, f32::max);
        let position = if textured { middle } else { middle + normal * bulge * BULGE };
        Point { position, normal, color: mean(|point| point.color), skin: self.points[cluster[0]].skin }
    }

    pub fn mesh(&self) -> Result<Mesh, String> {
        u16::try_from(self.points.len()).map_err(|_| "its mesh is too intricate to simplify. Export a simpler one")?;
        let vertex = |point: &Point| {
            let [x, y, z] = (point.normal.normalize_or(Vec3::Y) * 127.0).to_array().map(|along| along as i8);
            let color = Color((point.color.extend(1.0) * 255.0).to_array().map(|channel| channel as u8));
            let joint = point.skin.joints[0];
            Vertex {
                position: point.position.into(),
                normal: [x, y, z, 0],
                color,
                joint,
                gloss: GLOSS,
                glow: 0,
                clarity: 0,
            }
        };
        Ok(Mesh::build(0, |mesh| {
            mesh.vertices = self.points.iter().map(vertex).collect();
            mesh.triangles = self.triangles.iter().map(|triangle| triangle.map(|point| point as u16)).collect();
        }))
    }
}

/// Leaves out the triangles that have collapsed, and repeats.
fn distinct(triangles: impl Iterator<Item = [usize; 3]>) -> Vec<[usize; 3]> {
    let mut triangles: Vec<_> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    for triangle in &mut triangles {
        let least = (0..3).min_by_key(|&corner| triangle[corner]).unwrap_or_default();
        triangle.rotate_left(least);
    }
    triangles.sort_unstable();
    triangles.dedup();
    triangles
}
