//! What an arena's cameras have to show: the beans in play, the floors that they are on, and what threatens them.

use crate::game::present::round::AnyArt;
use crate::game::rules::base::{BeanId, BeanSet, MAX_BEANS};
use crate::game::rules::bean::Stance;
use crate::game::rules::round::{Level, Moment, Part, Role};
use crate::phys::math::{Vec2, Vec3, flat, lift};
use crate::phys::{Shape, World};

// Lengths are in metres.
/// Floors that are further apart than this are different storeys.
const STOREY_HEIGHT: f32 = 3.5;
/// A bean this far under a floor has left it. One that hangs from a ledge has not.
const DROP_DEPTH: f32 = 1.5;
/// How far a bean is followed out over nothing.
const OVERSHOOT: f32 = 2.5;
/// How far under a bean a floor is looked for.
const FLOOR_REACH: f32 = 30.0;
/// A bean that moves further than this in a tick has been put somewhere new.
const TELEPORT_DISTANCE: f32 = 3.0;
/// A storey is cut away once it is this far overhead, along with what is this close under it.
const CUT_AWAY_HEIGHT: f32 = 2.0;
const CUT_AWAY_DEPTH: f32 = 0.6;
/// A hazard that is further than this from every bean is not coming yet.
const HAZARD_RANGE: f32 = 12.0;
/// A camera trails what it follows, so it is told where a bean will be.
const LEAD_SECONDS: f32 = 0.2;
/// More than any game lists, so that no tick allocates.
const MOST_DANGERS: usize = 1024;

/// Where the cameras take a bean to be. It stays behind when the bean falls to its doom.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub feet: Vec3,
    /// Where its feet are about to be.
    pub ahead: Vec3,
    /// The height of the floor that it is on, or has jumped from.
    pub floor: f32,
    /// Where it last had a floor somewhere under it.
    last_over_floor: Vec2,
}

pub struct Field {
    /// Those who are neither done nor falling to their doom.
    pub in_play: BeanSet,
    pub marks: [Mark; MAX_BEANS],
    pub dangers: Vec<Vec3>,
    /// The height of the highest floor that a bean in play is on.
    pub top_floor: f32,
    lowest_floor: f32,
    has_storeys: bool,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            in_play: BeanSet::NONE,
            marks: Default::default(),
            dangers: Vec::with_capacity(MOST_DANGERS),
            top_floor: 0.0,
            lowest_floor: 0.0,
            has_storeys: false,
        }
    }
}

impl Field {
    pub fn begin_round(&mut self, round: &Moment) {
        let level = round.level;
        let starts = || round.beans.ids().map(|bean| level.starts[bean].feet.y);
        self.lowest_floor = level.parts.iter().filter_map(top_of).chain(starts()).fold(f32::INFINITY, f32::min);
        self.top_floor = starts().fold(self.lowest_floor, f32::max);
        self.has_storeys = self.top_floor - self.lowest_floor > STOREY_HEIGHT;
        for (mark, start) in self.marks.iter_mut().zip(&level.starts) {
            let feet = start.feet;
            *mark = Mark { feet, ahead: feet, floor: feet.y, last_over_floor: flat(feet) };
        }
    }

    pub fn survey(&mut self, round: &Moment, physics: &World, art: &dyn AnyArt) {
        let doom_height = self.lowest_floor - DROP_DEPTH;
        let is_in_play = |&bean: &BeanId| round.is_standing(bean) && round.beans.feet(bean).y > doom_height;
        self.in_play = round.beans.ids().filter(is_in_play).collect();
        for bean in self.in_play.iter() {
            self.marks[bean] = self.moved_mark(round, physics, bean);
        }
        let floors = self.in_play.iter().map(|bean| self.marks[bean].floor);
        self.top_floor = floors.reduce(f32::max).unwrap_or(self.top_floor);

        self.dangers.clear();
        art.dangers(round, &mut self.dangers);
        for &hazard in &round.hazards {
            let is_near_a_bean = self.in_play.iter().any(|bean| self.marks[bean].feet.distance(hazard) < HAZARD_RANGE);
            if is_near_a_bean && hazard.y > doom_height {
                self.dangers.push(hazard);
            }
        }
    }

    fn moved_mark(&self, round: &Moment, physics: &World, bean: BeanId) -> Mark {
        let last = self.marks[bean];
        let middle = round.beans.position[bean];
        let feet = round.beans.feet(bean);
        let is_aloft = matches!(round.beans.stance[bean], Stance::Airborne | Stance::Diving | Stance::Tumbling);
        let was_put_here = middle.distance(round.last_position[bean]) > TELEPORT_DISTANCE;
        let is_placed = !is_aloft || was_put_here || round.holds[bean].is_some();

        let floor = if is_placed { feet.y } else { last.floor.min(feet.y + DROP_DEPTH) };
        let has_storey_below = self.has_storeys && feet.y > self.lowest_floor + DROP_DEPTH;
        let is_over_floor = is_placed || has_storey_below || physics.ground(middle, FLOOR_REACH).is_some();
        let last_over_floor = if is_over_floor { flat(feet) } else { last.last_over_floor };

        let held_back = |point: Vec3| {
            let overshoot = (flat(point) - last_over_floor).clamp_length_max(OVERSHOOT);
            lift(last_over_floor + overshoot, point.y.max(self.lowest_floor))
        };
        // A jump soon comes down again, so only a fall is led.
        let velocity = round.beans.velocity[bean];
        let lead = velocity.with_y(velocity.y.min(0.0)) * LEAD_SECONDS;
        Mark {
            feet: held_back(feet),
            ahead: held_back(feet + lead),
            floor: floor.max(self.lowest_floor),
            last_over_floor,
        }
    }

    /// The middle of the box that holds the beans in play.
    pub fn middle(&self) -> Option<Vec2> {
        let spots = || self.in_play.iter().map(|bean| flat(self.marks[bean].feet));
        Some(spots().reduce(Vec2::min)?.midpoint(spots().reduce(Vec2::max)?))
    }

    /// Whether a floor that somebody is playing on is over this bean's head.
    pub fn is_downstairs(&self, bean: BeanId) -> bool {
        self.has_storeys && self.top_floor - self.marks[bean].floor > STOREY_HEIGHT
    }

    /// The height from which a view of this floor leaves everything out.
    pub fn ceiling_over(&self, level: &Level, floor: f32) -> f32 {
        if !self.has_storeys {
            return f32::INFINITY;
        }
        let tiles = level.parts.iter().filter(|part| part.role == Role::Removable);
        let overhead = tiles.filter_map(top_of).filter(|&top| top > floor + CUT_AWAY_HEIGHT);
        overhead.fold(f32::INFINITY, f32::min) - CUT_AWAY_DEPTH
    }
}

/// The height of a part's top, if it could be a floor.
fn top_of(part: &Part) -> Option<f32> {
    if matches!(part.role, Role::Hazard { .. } | Role::Wind(_)) {
        return None;
    }
    let half_height = match part.shape {
        Shape::Box { half } => half.y,
        Shape::Disc { half_height, .. } | Shape::Hexagon { half_height, .. } => half_height,
        Shape::Ball { .. } | Shape::Bar { .. } => return None,
    };
    Some(part.pose.translation.y + half_height)
}
