//! The collision world: solids that are fixed or moved by formula, and capsules that hover over them.
//!
//! A walker is a frictionless dynamic capsule that never touches the floor. Rapier only stops it at walls; the
//! caller holds it up by [`World::ground`], which is why it neither hops at seams nor drifts on moving floors.

use super::math::{Pose, Vec3, lift, vec3};
use super::polygon::Polygon;
use crate::platform::heap::by_library;
use rapier3d::geometry::{BroadPhaseBvh, BvhOptimizationStrategy};
use rapier3d::parry::query;
use rapier3d::prelude::{
    Capsule, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups, InteractionTestMode,
    PhysicsWorld, QueryFilter, Ray, RigidBody, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box {
        half: Vec3,
    },
    Disc {
        radius: f32,
        half_height: f32,
    },
    Hexagon {
        radius: f32,
        half_height: f32,
    },
    Ball {
        radius: f32,
    },
    /// A capsule along x.
    Bar {
        radius: f32,
        half_length: f32,
    },
}

impl Shape {
    fn collider(self) -> SharedShape {
        match self {
            Self::Box { half } => SharedShape::cuboid(half.x, half.y, half.z),
            Self::Disc { radius, half_height } => SharedShape::cylinder(half_height, radius),
            Self::Ball { radius } => SharedShape::ball(radius),
            Self::Bar { radius, half_length } => SharedShape::capsule_x(half_length, radius),
            Self::Hexagon { radius, half_height } => {
                let outline = Polygon::regular(6, radius).0;
                let corners: Vec<_> = outline
                    .iter()
                    .flat_map(|&corner| [lift(corner, half_height), lift(corner, -half_height)])
                    .collect();
                SharedShape::convex_hull(&corners).expect("a hexagon has volume")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mobility {
    Fixed,
    /// Carries and pushes walkers.
    Moving,
    /// Blocks nothing, and is only asked about through [`World::touch`].
    Ghost,
}

/// The size of a walker, whose position is its middle.
#[derive(Clone, Copy)]
pub struct Walker {
    pub radius: f32,
    pub height: f32,
    /// The collider stops this far above the feet, so lower steps pass under it.
    pub step: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    pub solid: usize,
    pub distance: f32,
    pub normal: Vec3,
}

struct Solid {
    shape: SharedShape,
    /// Where the solid is, and where the next step takes it.
    pose: Pose,
    next: Pose,
    radius: f32,
    present: bool,
    collider: Option<ColliderHandle>,
    body: Option<RigidBodyHandle>,
}

pub struct World {
    rapier: PhysicsWorld,
    solids: Vec<Solid>,
    /// The solids that the next step moves.
    moved: Vec<usize>,
    walker: Walker,
    walkers: Vec<RigidBodyHandle>,
}

impl World {
    pub fn new(walker: Walker, shapes: impl Iterator<Item = (Shape, Pose, Mobility)>, walkers: &[Vec3]) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.gravity = Vec3::ZERO;
        // Nothing is stacked or jointed, so one pass settles every contact.
        rapier.integration_parameters.num_solver_iterations = 1;
        // Walkers are slow beside their size, and levels too small for tidying their tree to pay.
        rapier.integration_parameters.max_ccd_substeps = 0;
        rapier.broad_phase = BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
        let mut world = Self { rapier, solids: Vec::new(), moved: Vec::with_capacity(64), walker, walkers: Vec::new() };
        let mut last: Option<(Shape, SharedShape)> = None;
        for (shape, pose, mobility) in shapes {
            // Runs of one shape, such as a floor of hexagons, share a hull.
            let shared = match last {
                Some((last_shape, hull)) if last_shape == shape => hull,
                _ => shape.collider(),
            };
            world.add_solid(shared.clone(), pose, mobility);
            last = Some((shape, shared));
        }
        for &position in walkers {
            world.add_walker(position);
        }
        // Queries see a collider only after a step.
        world.step();
        world
    }

    fn add_solid(&mut self, shape: SharedShape, pose: Pose, mobility: Mobility) {
        let builder = ColliderBuilder::new(shape.clone()).user_data(self.solids.len() as u128);
        let (body, collider) = match mobility {
            Mobility::Fixed => (None, Some(self.rapier.insert_collider(builder.position(pose), None))),
            Mobility::Moving => {
                let body = RigidBodyBuilder::kinematic_position_based().pose(pose);
                let (body, collider) = self.rapier.insert(body, builder);
                (Some(body), Some(collider))
            }
            Mobility::Ghost => (None, None),
        };
        let radius = shape.compute_local_bounding_sphere().radius;
        self.solids.push(Solid { shape, pose, next: pose, radius, present: true, collider, body });
    }

    fn add_walker(&mut self, position: Vec3) {
        let Walker { radius, height, step } = self.walker;
        let body = RigidBodyBuilder::dynamic().translation(position).lock_rotations().can_sleep(false);
        // Walkers pass through each other here: how they jostle is a rule of the game.
        let groups = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);
        let collider = ColliderBuilder::capsule_y((height - step) / 2.0 - radius, radius)
            .translation(vec3(0.0, step / 2.0, 0.0))
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .collision_groups(groups);
        let (handle, _) = self.rapier.insert(body, collider);
        self.walkers.push(handle);
    }

    /// Says where a solid is after the next step, and whether it is there at all.
    pub fn place_solid(&mut self, index: usize, pose: Pose, present: bool) {
        let solid = &mut self.solids[index];
        if solid.present != present {
            solid.present = present;
            if let Some(collider) = solid.collider {
                by_library(|| self.rapier.colliders[collider].set_enabled(present));
            }
        }
        if solid.next != pose {
            solid.next = pose;
            self.moved.push(index);
            if let Some(body) = solid.body {
                by_library(|| self.rapier.bodies[body].set_next_kinematic_position(pose));
            }
        }
    }

    pub fn is_present(&self, solid: usize) -> bool {
        self.solids[solid].present
    }

    /// How far the next step carries a point that rides on a solid. Following the chord rather than the tangent
    /// keeps riders of a spinning floor from creeping outwards.
    pub fn carry(&self, solid: usize, point: Vec3) -> Vec3 {
        let Solid { pose, next, .. } = &self.solids[solid];
        if pose == next { Vec3::ZERO } else { next.transform_point(pose.inverse_transform_point(point)) - point }
    }

    /// Rapier lists each body that is borrowed to be changed.
    fn body(&mut self, walker: usize) -> &mut RigidBody {
        by_library(|| &mut self.rapier.bodies[self.walkers[walker]])
    }

    pub fn drive(&mut self, walker: usize, velocity: Vec3) {
        self.body(walker).set_linvel(velocity, true);
    }

    pub fn teleport(&mut self, walker: usize, position: Vec3) {
        self.body(walker).set_translation(position, true);
    }

    /// A disabled walker stays where it is and costs nothing.
    pub fn enable(&mut self, walker: usize, enabled: bool) {
        if self.rapier.bodies[self.walkers[walker]].is_enabled() != enabled {
            self.body(walker).set_enabled(enabled);
        }
    }

    /// A walker's position and velocity.
    pub fn motion(&self, walker: usize) -> (Vec3, Vec3) {
        let body = &self.rapier.bodies[self.walkers[walker]];
        (body.translation(), body.linvel())
    }

    /// Advances a sixtieth of a second.
    pub fn step(&mut self) {
        by_library(|| self.rapier.step());
        for index in self.moved.drain(..) {
            self.solids[index].pose = self.solids[index].next;
        }
    }

    /// The first solid along a ray.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Ground> {
        let ray = Ray::new(from, direction);
        let (collider, hit) = self.rapier.cast_ray_and_get_normal(&ray, reach, true, QueryFilter::exclude_dynamic())?;
        let solid = self.rapier.colliders[collider].user_data as usize;
        self.solids[solid].present.then_some(Ground { solid, distance: hit.time_of_impact, normal: hit.normal })
    }

    pub fn ground(&self, from: Vec3, reach: f32) -> Option<Ground> {
        self.cast(from, Vec3::NEG_Y, reach)
    }

    /// The direction out of a solid, if a walker at `position`, feet included, overlaps it.
    pub fn touch(&self, solid: usize, position: Vec3) -> Option<Vec3> {
        let Solid { shape, pose, radius, present, .. } = &self.solids[solid];
        let reach = radius + self.walker.height / 2.0;
        if !present || pose.translation.distance_squared(position) > reach * reach {
            return None;
        }
        let capsule = Capsule::new_y(self.walker.height / 2.0 - self.walker.radius, self.walker.radius);
        let contact =
            by_library(|| query::contact(pose, &**shape, &Pose::from_translation(position), &capsule, 0.0)).ok()??;
        Some(contact.normal1)
    }
}
