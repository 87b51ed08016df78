//! The solid things that a level is made of.

use crate::game::rules::bean::{Force, Surface};
use crate::gfx::Style;
use crate::phys::math::{Pose, Quat, Vec2, Vec3, lift, vec3};
use crate::phys::{Mobility, Shape};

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
    /// Air that carries beans along at this velocity. Upwards, it is an acceleration.
    Wind(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub shape: Shape,
    pub pose: Pose,
    pub role: Role,
    pub surface: Surface,
    /// Without one it is invisible, or the minigame draws it.
    pub style: Option<Style>,
    /// Whether cameras stay on the near side of it.
    pub opaque: bool,
}

impl Part {
    pub fn new(shape: Shape, centre: Vec3) -> Self {
        Self {
            shape,
            pose: Pose::from_translation(centre),
            role: Role::Fixed,
            surface: Surface::Plain,
            style: None,
            opaque: false,
        }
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

    pub fn surfaced(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Half the size of the upright box round it.
    pub(super) fn reach(&self) -> Vec3 {
        let half = match self.shape {
            Shape::Box { half } => half,
            Shape::Disc { radius, half_height } | Shape::Hexagon { radius, half_height } => {
                vec3(radius, half_height, radius)
            }
            Shape::Ball { radius } => Vec3::splat(radius),
            Shape::Bar { radius, half_length } => vec3(half_length + radius, radius, radius),
        };
        Vec3::AXES.into_iter().map(|axis| (self.pose.rotation * (half * axis)).abs()).sum()
    }

    pub(super) fn mobility(&self) -> Mobility {
        match self.role {
            Role::Fixed | Role::Removable => Mobility::Fixed,
            Role::Moving => Mobility::Moving,
            Role::Hazard { .. } | Role::Wind(_) => Mobility::Ghost,
        }
    }
}

/// Where the parts are at one moment.
#[derive(Clone)]
pub struct Parts {
    pub pose: Vec<Pose>,
    pub present: Vec<bool>,
}

impl Parts {
    pub fn at_rest(parts: &[Part]) -> Self {
        Self { pose: parts.iter().map(|part| part.pose).collect(), present: vec![true; parts.len()] }
    }
}
