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
/// Along each axis of a bone's grid, so that a limb keeps two sides.
const FEWEST_CELLS: f32 = 2.0;
/// Metres added to a grid, so that its farthest point falls inside the last cell.
const GRID_MARGIN: f32 = 1e-5;
/// The low bits of a texel's 16 that are ignored, which cuts the texture into 32 patches each way.
const PATCH_SHIFT: u32 = 11;

/// Points with the same key are merged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ClusterKey {
    cell: [u16; 3],
    bone: u8,
    /// Keeps apart the points on either side of a seam in the texture.
    texture_patch: [u8; 2],
}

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
        let lighter_weight = skin.weights[1..].iter().copied().fold(0, u8::saturating_add);
        skin.weights[0] = u8::MAX - lighter_weight;
        Self { position, normal: normal.normalize_or_zero(), color, skin }
    }

    fn bone(&self) -> usize {
        self.skin.joints[0].into()
    }

    fn vertex(&self) -> Vertex {
        let normal = self.normal.normalize_or(Vec3::Y) * 127.0;
        let rgba = self.color.extend(1.0) * 255.0;
        Vertex {
            position: self.position.into(),
            normal: [normal.x as i8, normal.y as i8, normal.z as i8, 0],
            color: Color(rgba.to_array().map(|channel| channel as u8)),
            joint: self.skin.joints[0],
            gloss: GLOSS,
            glow: 0,
            clarity: 0,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Shell {
    pub points: Vec<Point>,
    pub triangles: Vec<[usize; 3]>,
}

impl Shell {
    /// Twice the area, along the normal.
    fn area_vector(&self, triangle: [usize; 3]) -> Vec3 {
        let [a, b, c] = triangle.map(|point| self.points[point].position);
        (b - a).cross(c - a)
    }

    /// For the points of the last so many triangles.
    pub fn work_out_normals(&mut self, triangles: usize) {
        for index in self.triangles.len() - triangles..self.triangles.len() {
            let normal = self.area_vector(self.triangles[index]).normalize_or_zero();
            for point in self.triangles[index] {
                self.points[point].normal += normal;
            }
        }
    }

    /// With the texture's colours in its points.
    pub fn painted(&self, atlas: &Atlas) -> Self {
        let paint = |point: &Point| {
            let texture_color = Color(atlas.color_at(point.skin.texel)).rgb();
            Point { color: point.color * texture_color, ..*point }
        };
        Self { points: self.points.iter().map(paint).collect(), triangles: self.triangles.clone() }
    }

    /// Clusters on ever coarser grids until it has at most `most_triangles`, or the grids can get no coarser.
    pub fn reduced(self, most_triangles: usize, textured: bool) -> Self {
        if self.triangles.len() <= most_triangles && self.points.len() <= 3 * most_triangles {
            return self;
        }
        let area = self.triangles.iter().map(|&triangle| self.area_vector(triangle).length()).sum::<f32>() / 2.0;
        // A cell leaves about two triangles.
        let mut cell_size = (2.0 * area / most_triangles as f32).sqrt().max(FINEST_CELL);
        loop {
            let clustered = self.clustered(cell_size, textured);
            if clustered.triangles.len() <= most_triangles || cell_size > COARSEST_CELL {
                return clustered;
            }
            let excess = clustered.triangles.len() as f32 / most_triangles as f32;
            cell_size *= excess.sqrt().max(LEAST_GROWTH);
        }
    }

    fn clustered(&self, cell_size: f32, textured: bool) -> Self {
        // Weighing by area keeps a small part with many points from tinting all that is near it.
        let mut areas = vec![f32::EPSILON * cell_size; self.points.len()];
        for &triangle in &self.triangles {
            let area = self.area_vector(triangle).length();
            for point in triangle {
                areas[point] += area;
            }
        }

        let mut points = Vec::new();
        let mut merged_into = vec![0; self.points.len()];
        for cluster in self.clusters(cell_size, textured) {
            for &point in &cluster {
                merged_into[point] = points.len();
            }
            points.push(self.merged(&cluster, &areas, textured));
        }
        let triangles = self.triangles.iter().map(|triangle| triangle.map(|point| merged_into[point]));
        Self { points, triangles: distinct(triangles) }
    }

    /// The points in each cell of each bone's grid.
    fn clusters(&self, cell_size: f32, textured: bool) -> Vec<Vec<usize>> {
        let mut bounds = [(Vec3::MAX, Vec3::MIN); BONES];
        for point in &self.points {
            let (low, high) = &mut bounds[point.bone()];
            *low = low.min(point.position);
            *high = high.max(point.position);
        }
        let mut keyed = Vec::with_capacity(self.points.len());
        for (index, point) in self.points.iter().enumerate() {
            let (low, high) = bounds[point.bone()];
            let extent = high - low;
            let cell_counts = (extent / cell_size).round().max(Vec3::splat(FEWEST_CELLS));
            let in_grid = (point.position - low) / (extent + GRID_MARGIN) * cell_counts;
            let cell = in_grid.to_array().map(|along| along as u16);
            let texture_patch =
                if textured { point.skin.texel.map(|along| (along >> PATCH_SHIFT) as u8) } else { [0, 0] };
            keyed.push((ClusterKey { cell, bone: point.bone() as u8, texture_patch }, index));
        }
        keyed.sort_unstable();

        let mut clusters = Vec::new();
        for run in keyed.chunk_by(|(key, _), (next_key, _)| key == next_key) {
            clusters.push(run.iter().map(|&(_, index)| index).collect());
        }
        clusters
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
        let heights = cluster.iter().map(|&point| (self.points[point].position - middle).dot(normal));
        let outermost = heights.fold(0.0, f32::max);
        let position = if textured { middle } else { middle + normal * outermost * BULGE };
        Point { position, normal, color: mean(|point| point.color), skin: self.points[cluster[0]].skin }
    }

    pub fn mesh(&self) -> Result<Mesh, String> {
        if self.points.len() > usize::from(u16::MAX) {
            return Err("its mesh is too intricate to simplify. Export a simpler one".into());
        }
        Ok(Mesh::build(0, |mesh| {
            mesh.vertices = self.points.iter().map(Point::vertex).collect();
            mesh.triangles = self.triangles.iter().map(|triangle| triangle.map(|point| point as u16)).collect();
        }))
    }
}

/// Leaves out the triangles that have collapsed, and repeats.
fn distinct(triangles: impl Iterator<Item = [usize; 3]>) -> Vec<[usize; 3]> {
    let mut triangles: Vec<_> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
    // Each starts from its lowest corner, so that repeats are equal and still face the same way.
    for triangle in &mut triangles {
        let least = (0..3).min_by_key(|&corner| triangle[corner]).unwrap_or_default();
        triangle.rotate_left(least);
    }
    triangles.sort_unstable();
    triangles.dedup();
    triangles
}
