//! Convex polygons, and shattering them. Corners run in the direction of growing yaw.

use super::math::{FRAC_PI_2, Vec2, around, heading, vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon(pub Vec<Vec2>);

impl Polygon {
    const QUADRANTS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0), vec2(-1.0, 1.0)];

    /// Has a corner on +z.
    pub fn regular(sides: usize, radius: f32) -> Self {
        Self(around(sides).map(|yaw| heading(yaw) * radius).collect())
    }

    pub fn rectangle(half: Vec2) -> Self {
        Self(Self::QUADRANTS.map(|corner| corner * half).to_vec())
    }

    /// A rectangle whose corners are arcs of `steps` edges.
    pub fn rounded(half: Vec2, radius: f32, steps: usize) -> Self {
        let mut corners = Vec::new();
        for (quarter, quadrant) in Self::QUADRANTS.into_iter().enumerate() {
            let centre = quadrant * (half - radius);
            for step in 0..=steps {
                let yaw = (quarter as f32 + step as f32 / steps as f32) * FRAC_PI_2;
                corners.push(centre + heading(yaw) * radius);
            }
        }
        Self(corners)
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn area(&self) -> f32 {
        self.edges().map(|(a, b)| b.perp_dot(a)).sum::<f32>() / 2.0
    }

    /// The mean of the corners.
    pub fn middle(&self) -> Vec2 {
        self.0.iter().sum::<Vec2>() / self.0.len() as f32
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.edges().all(|(a, b)| (b - a).perp_dot(point - a) <= 0.0)
    }

    pub fn map(&self, change: impl Fn(Vec2) -> Vec2) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    /// Keeps the part where `point · normal <= limit`.
    pub fn clip(&self, normal: Vec2, limit: f32) -> Self {
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (a, b) in self.edges() {
            let over_a = a.dot(normal) - limit;
            let over_b = b.dot(normal) - limit;
            if over_a <= 0.0 {
                kept.push(a);
            }
            if over_a * over_b < 0.0 {
                kept.push(a.lerp(b, over_a / (over_a - over_b)));
            }
        }
        Self(kept)
    }

    /// The Voronoi cells of `sites`, in their order. A site with nothing of the polygon to itself gives none.
    pub fn shatter(&self, sites: &[Vec2]) -> Vec<Self> {
        sites.iter().map(|&site| self.cell(site, sites)).filter(|cell| cell.0.len() >= 3).collect()
    }

    /// The part that is nearer to `site` than to any other.
    fn cell(&self, site: Vec2, sites: &[Vec2]) -> Self {
        let mut cell = self.clone();
        for &other in sites.iter().filter(|&&other| other != site) {
            let toward_other = other - site;
            let halfway = toward_other.dot(other + site) / 2.0;
            cell = cell.clip(toward_other, halfway);
        }
        cell
    }
}
