//! The way that a race goes. Progress is measured along it, wherever it turns.

use crate::phys::math::Vec3;

/// Straight legs from the start line to the finish line.
#[derive(Clone, Debug)]
pub struct Route {
    legs: Vec<Leg>,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Vec3,
    direction: Vec3,
    length: f32,
    /// How far along the route it begins.
    begins: f32,
}

impl Route {
    /// Takes two points or more.
    pub fn through(points: &[Vec3]) -> Self {
        assert!(points.len() >= 2, "a route needs a start and a finish");
        let mut legs = Vec::new();
        let mut begins = 0.0;
        for ends in points.windows(2) {
            let length = ends[0].distance(ends[1]);
            legs.push(Leg { from: ends[0], direction: (ends[1] - ends[0]) / length, length, begins });
            begins += length;
        }
        Self { legs }
    }

    pub fn length(&self) -> f32 {
        self.legs.last().map_or(0.0, |leg| leg.begins + leg.length)
    }

    /// Metres along it of its nearest point. That is negative behind the start, and goes on growing past the finish.
    pub fn progress(&self, position: Vec3) -> f32 {
        let mut progress = 0.0;
        let mut least_distance = f32::INFINITY;
        for (index, leg) in self.legs.iter().enumerate() {
            let mut along = (position - leg.from).dot(leg.direction);
            if index > 0 {
                along = along.max(0.0);
            }
            if index + 1 < self.legs.len() {
                along = along.min(leg.length);
            }
            let distance = position.distance_squared(leg.from + leg.direction * along);
            if distance < least_distance {
                least_distance = distance;
                progress = leg.begins + along;
            }
        }
        progress
    }

    pub fn point_at(&self, progress: f32) -> Vec3 {
        let leg = self.legs.iter().rfind(|leg| leg.begins <= progress).unwrap_or(&self.legs[0]);
        leg.from + leg.direction * (progress - leg.begins)
    }
}
