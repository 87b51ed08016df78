//! A level as plain data: its parts, its start, and where it is best seen from.

use super::minigame::Minigame;
use crate::game::rules::base::{BeanId, MAX_BEANS, Rng};
use crate::game::rules::bean::Force;
use crate::game::rules::show::{RoundSpec, Show};
use crate::gfx::Style;
use crate::phys::math::{PI, Pose, Quat, Vec2, Vec3, around, heading, lift, vec2, vec3};
use crate::phys::{Mobility, Shape};
use std::ops::{Deref, DerefMut};

/// What a round is built from. It is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub serial: u8,
    pub seed: u64,
    pub beans: usize,
    pub checkpoint: usize,
    pub is_person: [bool; MAX_BEANS],
}

impl Setup {
    pub fn of(show: &Show, spec: &RoundSpec) -> Self {
        let is_person = std::array::from_fn(|seat| show.members.get(seat).is_some_and(|member| member.is_person()));
        let RoundSpec { serial, seed, beans, .. } = *spec;
        Self { serial, seed, beans, checkpoint: show.rules.checkpoint, is_person }
    }
}

/// Chance that is the same on every machine, because it is lent only to `build`.
pub struct LevelRng(Rng);

impl Deref for LevelRng {
    type Target = Rng;
    fn deref(&self) -> &Rng {
        &self.0
    }
}

impl DerefMut for LevelRng {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.0
    }
}

pub type PartId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Fixed,
    /// Stays put until `place_parts` takes it away.
    Removable,
    Moving,
    /// Knocks away what it touches, by the force plus `by_speed` times its own speed.
    Hazard {
        force: Force,
        by_speed: f32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub shape: Shape,
    pub pose: Pose,
    pub role: Role,
    /// Without one it is invisible, or the minigame draws it.
    pub style: Option<Style>,
    /// Whether cameras stay on the near side of it.
    pub opaque: bool,
}

impl Part {
    pub fn new(shape: Shape, centre: Vec3) -> Self {
        Self { shape, pose: Pose::from_translation(centre), role: Role::Fixed, style: None, opaque: false }
    }

    pub fn block(centre: Vec3, size: Vec3) -> Self {
        Self::new(Shape::Box { half: size / 2.0 }, centre)
    }

    /// A thick floor, given the middle of its top.
    pub fn slab(top: Vec3, size: Vec2) -> Self {
        Self::block(top - vec3(0.0, 0.5, 0.0), lift(size, 1.0))
    }

    pub fn turned(mut self, rotation: Quat) -> Self {
        self.pose.rotation = rotation;
        self
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style: Some(style), ..self.opaque() }
    }

    pub fn opaque(self) -> Self {
        Self { opaque: true, ..self }
    }

    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(super) fn mobility(&self) -> Mobility {
        match self.role {
            Role::Fixed | Role::Removable => Mobility::Fixed,
            Role::Moving => Mobility::Moving,
            Role::Hazard { .. } => Mobility::Ghost,
        }
    }
}

/// Where the parts are at one moment.
#[derive(Clone)]
pub struct Parts {
    pub pose: Vec<Pose>,
    pub present: Vec<bool>,
}

/// The start area, which beans cannot leave before GO: a rectangle, grown all round by `radius`.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartArea {
    pub centre: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

impl StartArea {
    /// The nearest spot inside.
    pub fn confine(&self, spot: Vec2) -> Vec2 {
        let core = spot.clamp(self.centre - self.half, self.centre + self.half);
        if core.distance(spot) <= self.radius { spot } else { core + (spot - core).clamp_length_max(self.radius) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub eye: Vec3,
    pub target: Vec3,
    /// Both points are then measured from the middle of the pack.
    pub follows: bool,
}

pub struct Level {
    pub setup: Setup,
    pub parts: Vec<Part>,
    pub start_area: StartArea,
    /// In a race, the z past which a bean may finish.
    pub finish_line: Option<f32>,
    pub overview: Shot,
    /// The yaw that a camera left alone comes back to. Without one it follows its bean round.
    pub outlook: Option<f32>,
    /// How far such a camera looks down, in radians. Floors with holes in read better from higher up.
    pub pitch: f32,
    /// Each bean's feet and yaw at the start.
    pub starts: [(Vec3, f32); MAX_BEANS],
    slots: [usize; MAX_BEANS],
}

impl Level {
    pub fn build<G: Minigame>(setup: &Setup) -> (Self, G, G::State) {
        let mut rng = LevelRng(Rng::new(setup.seed));
        let mut slots = std::array::from_fn(|bean| bean);
        rng.shuffle(&mut slots[..setup.beans]);
        let starts = [(Vec3::ZERO, 0.0); MAX_BEANS];
        let mut level = Self {
            setup: *setup,
            parts: vec![],
            start_area: StartArea::default(),
            finish_line: None,
            overview: Shot::default(),
            outlook: None,
            pitch: 0.28,
            starts,
            slots,
        };
        let (game, state) = G::build(&mut level, &mut rng);
        (level, game, state)
    }

    pub fn beans(&self) -> usize {
        self.setup.beans
    }

    /// A bean's place in a line-up that the seed shuffled. Deal starts and teams by this, never by seat.
    pub fn slot(&self, bean: BeanId) -> usize {
        self.slots[bean]
    }

    /// How much wider than for twelve beans a level must be to give each the same room. Never below 1.
    pub fn growth(&self) -> f32 {
        (self.beans() as f32 / 12.0).max(1.0).sqrt()
    }

    pub fn add(&mut self, part: Part) -> PartId {
        self.parts.push(part);
        self.parts.len() - 1
    }

    /// Walls round a rectangle of floor, with unseen ones above them that nobody can jump.
    pub fn fence(&mut self, centre: Vec2, half: Vec2, height: f32, style: Style) {
        const THICKNESS: f32 = 0.8;
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let middle = centre + side * (half + THICKNESS / 2.0);
            let size = side.abs() * THICKNESS + side.perp().abs() * (2.0 * half + vec2(2.0 * THICKNESS, 0.0));
            self.add(Part::block(lift(middle, 6.0), lift(size, 14.0)));
            self.add(Part::block(lift(middle, height / 2.0 - 0.2), lift(size, height + 0.4)).styled(style));
        }
    }

    /// Lines the beans up facing +z, in as few rows as fit the start area, given the middle of its floor.
    pub fn start_in_rows(&mut self, centre: Vec3, half: Vec2) {
        const SPACING: f32 = 1.15;
        self.start_area = StartArea { centre: vec2(centre.x, centre.z), half, radius: 0.0 };
        let rows = self.beans().div_ceil((2.0 * half.x / SPACING) as usize + 1);
        let columns = self.beans().div_ceil(rows);
        let step = (2.0 * half.x / (columns.max(2) - 1) as f32).min(1.7);
        for bean in 0..self.beans() {
            let row = self.slot(bean) / columns;
            let column = self.slot(bean) % columns;
            let across = (column as f32 - (columns - 1) as f32 / 2.0) * step;
            let along = (rows - 1) as f32 / 2.0 - row as f32;
            self.starts[bean] = (centre + vec3(across, 0.0, along * SPACING), 0.0);
        }
    }

    /// Stands the beans in a circle facing its middle, in a start area a little wider.
    pub fn start_in_ring(&mut self, centre: Vec3, radius: f32) {
        self.start_area = StartArea { centre: vec2(centre.x, centre.z), half: Vec2::ZERO, radius: radius + 0.5 };
        let yaws: Vec<_> = around(self.beans()).collect();
        for bean in 0..self.beans() {
            let yaw = yaws[self.slot(bean)];
            self.starts[bean] = (centre + lift(heading(yaw) * radius, 0.0), yaw + PI);
        }
    }

    pub(super) fn parts_at_rest(&self) -> Parts {
        Parts { pose: self.parts.iter().map(|part| part.pose).collect(), present: vec![true; self.parts.len()] }
    }
}
