//! The bodies of a round on one machine: its own beans in the collision world, and the others' from their poses.

use super::context::Order;
use super::facts::Standings;
use super::level::{Level, PartId, Parts, Role};
use super::minigame::{Hold, Info};
use crate::game::rules::base::{BeanId, DT, LONG_AGO, MAX_BEANS, Tick, seconds, ticks};
use crate::game::rules::bean::tuning::{BODY, GRAVITY, HALF_HEIGHT};
use crate::game::rules::bean::{BeanPose, Beans, Force, Stance};
use crate::game::rules::show::Outcome;
use crate::phys::math::{Pose, Vec2, Vec3, flat, lift, turn_between};
use crate::phys::{Shape, World};

/// How long a bean that is out tumbles on before it vanishes.
const LINGER: Tick = ticks(1.5);
/// After a hazard's knock, so that one swing hits once.
const HAZARD_GRACE: Tick = ticks(0.5);
/// Faster than any hazard moves, unless the clock has jumped.
const FASTEST_SWING: f32 = 16.0;
/// A remote bean is carried on from its last pose for at most this long.
const FURTHEST_GUESS: Tick = ticks(0.35);
/// The share of a remote bean's error that is mended in a tick, up to so many metres; one past `TELEPORT` is mended at once.
const MENDING: f32 = 0.16;
const LONGEST_MEND: f32 = 0.1;
const TELEPORT: f32 = 5.0;

pub struct RoundWorld {
    pub info: &'static Info,
    pub level: Level,
    pub beans: Beans,
    pub world: World,
    /// The last tick that was run.
    pub now: Tick,
    pub holds: [Option<Hold>; MAX_BEANS],
    /// False once a bean is out and gone.
    pub present: [bool; MAX_BEANS],
    /// Each bean's position and yaw a tick ago, to draw between.
    pub before: [(Vec3, f32); MAX_BEANS],
    pub(super) parts: Parts,
    changing: Vec<PartId>,
    hazards: Vec<(PartId, Force, f32)>,
    struck_at: [Tick; MAX_BEANS],
    heard: [Option<(Tick, BeanPose)>; MAX_BEANS],
}

impl RoundWorld {
    pub(super) fn new(info: &'static Info, level: Level) -> Self {
        let beans = starting_beans(&level);
        let shapes = level.parts.iter().map(|part| (part.shape, part.pose, part.mobility()));
        let roles = || level.parts.iter().map(|part| part.role).enumerate();
        let hazard = |(part, role)| match role {
            Role::Hazard { force, by_speed } => Some((part, force, by_speed)),
            _ => None,
        };
        Self {
            info,
            world: World::new(BODY, shapes, &beans.position[..beans.count]),
            now: LONG_AGO,
            holds: [None; MAX_BEANS],
            present: std::array::from_fn(|bean| bean < beans.count),
            before: std::array::from_fn(|bean| (beans.position[bean], beans.yaw[bean])),
            parts: level.parts_at_rest(),
            changing: roles().filter(|&(_, role)| role != Role::Fixed).map(|(part, _)| part).collect(),
            hazards: roles().filter_map(hazard).collect(),
            struck_at: [LONG_AGO; MAX_BEANS],
            heard: [None; MAX_BEANS],
            level,
            beans,
        }
    }

    pub fn colliders(&self) -> impl Iterator<Item = (Shape, Pose)> {
        let parts = self.level.parts.iter().zip(&self.parts.pose).zip(&self.parts.present);
        parts.filter(|&(_, &present)| present).map(|((part, &pose), _)| (part.shape, pose))
    }

    pub fn hazards(&self) -> impl Iterator<Item = Vec3> {
        self.hazards.iter().map(|&(part, ..)| self.parts.pose[part].translation)
    }

    /// Whether this machine's physics moves the bean now.
    pub(super) fn moves(&self, bean: BeanId) -> bool {
        self.beans.own[bean] && self.present[bean] && self.holds[bean].is_none()
    }

    pub(super) fn begin(&mut self, now: Tick, standings: &Standings) {
        self.now = now;
        for bean in self.beans.ids() {
            self.before[bean] = (self.beans.position[bean], self.beans.yaw[bean]);
            let gone = matches!(standings[bean], Outcome::Out { at } if now - at > LINGER);
            let lost = self.beans.position[bean].y < self.info.kill_height - 12.0;
            self.present[bean] = self.holds[bean].is_some() || !(gone || lost);
            self.beans.solid[bean] = standings[bean] == Outcome::Standing && self.holds[bean].is_none();
            if let Some(Hold { feet, yaw, .. }) = self.holds[bean] {
                self.put(bean, feet + Vec3::Y * HALF_HEIGHT, yaw);
            } else if !self.beans.own[bean] {
                self.follow(bean);
            }
            self.world.enable(bean, self.moves(bean));
        }
    }

    pub(super) fn obey(&mut self, bean: BeanId, order: Order) {
        match order {
            Order::Knock(knock) => self.beans.take_knock(bean, knock, self.now),
            Order::Pace(pace) => self.beans.pace[bean] = pace,
            Order::LoseFooting { rescue } => self.beans.lose_footing(bean, rescue),
            Order::Place { feet, yaw } => {
                self.put(bean, feet + Vec3::Y * HALF_HEIGHT, yaw);
                self.before[bean] = (self.beans.position[bean], yaw);
            }
        }
    }

    fn put(&mut self, bean: BeanId, position: Vec3, yaw: f32) {
        self.beans.place(bean, position, yaw, self.now);
        self.world.teleport(bean, position);
        self.heard[bean] = None;
    }

    /// Moves the parts and this machine's beans through one tick.
    pub(super) fn step(&mut self) {
        for &part in &self.changing {
            self.world.place_solid(part, self.parts.pose[part], self.parts.present[part]);
        }
        self.beans.jostle(&self.info.handling, self.now);
        let mut driven = [None; MAX_BEANS];
        for bean in self.beans.ids() {
            if self.moves(bean) {
                self.meet_hazards(bean);
                driven[bean] = Some(self.beans.drive(bean, &mut self.world));
            }
        }
        self.world.step();
        for bean in self.beans.ids() {
            let Some(driven) = driven[bean] else { continue };
            if self.now <= 0 {
                let position = self.world.motion(bean).0;
                self.world.teleport(bean, lift(self.level.start_area.confine(flat(position)), position.y));
            }
            self.beans.settle(bean, driven, &self.world, self.now);
        }
    }

    fn meet_hazards(&mut self, bean: BeanId) {
        if self.now < 0 || self.now - self.struck_at[bean] < HAZARD_GRACE || !self.beans.solid[bean] {
            return;
        }
        let position = self.beans.position[bean];
        for &(part, force, by_speed) in &self.hazards {
            let Some(outward) = self.world.touch(part, position) else { continue };
            let swing = (flat(self.world.carry(part, position)) / DT).clamp_length_max(FASTEST_SWING);
            let direction = (flat(outward) + swing * 0.15).normalize_or(Vec2::X);
            self.beans.take_knock(
                bean,
                Force { speed: force.speed + by_speed * swing.length(), ..force }.toward(direction),
                self.now,
            );
            self.struck_at[bean] = self.now;
            return;
        }
    }

    pub(super) fn take_over(&mut self, bean: BeanId, pose: &BeanPose) {
        self.put(bean, pose.position, pose.yaw);
        self.beans.run[bean] = flat(pose.velocity);
        self.beans.velocity[bean] = pose.velocity;
    }

    pub(super) fn hear(&mut self, bean: BeanId, at: Tick, pose: BeanPose) {
        if self.heard[bean].is_none_or(|(latest, _)| at > latest) {
            self.heard[bean] = Some((at, pose));
        }
    }

    /// Draws a remote bean toward where its last pose says it is by now.
    fn follow(&mut self, bean: BeanId) {
        let Some((at, pose)) = self.heard[bean] else { return };
        let guess = |tick: Tick| {
            let ahead = seconds((tick - at).clamp(0, FURTHEST_GUESS));
            let falling = pose.stance == Stance::Airborne || pose.velocity.y != 0.0;
            pose.position + pose.velocity * ahead - Vec3::Y * if falling { GRAVITY * ahead * ahead / 2.0 } else { 0.0 }
        };
        let was = self.beans.position[bean];
        let target = guess(self.now);
        let carried = was + target - guess(self.now - 1);
        let far = carried.distance(target) > TELEPORT;
        let mut position = if far {
            target
        } else {
            carried.move_towards(target, (carried.distance(target) * MENDING).min(LONGEST_MEND))
        };
        // A guess must not sink into the floor that the bean is about to land on.
        let top = position.y.max(was.y).min(position.y + 1.0);
        if let Some(ground) = self.world.ground(lift(flat(position), top), top - position.y + HALF_HEIGHT)
            && pose.position.y > top - ground.distance + HALF_HEIGHT / 2.0
        {
            position.y = (top - ground.distance + HALF_HEIGHT).min(top + LONGEST_MEND);
        }
        let yaw = self.beans.yaw[bean] + turn_between(self.beans.yaw[bean], pose.yaw) * 0.35;
        self.beans.adopt(bean, &BeanPose { position, yaw, ..pose }, self.now);
        if far {
            self.before[bean].0 = position;
        }
    }
}

pub(super) fn starting_beans(level: &Level) -> Beans {
    let mut beans = Beans::new(level.beans());
    for bean in beans.ids() {
        let (feet, yaw) = level.starts[bean];
        beans.place(bean, feet + Vec3::Y * HALF_HEIGHT, yaw, LONG_AGO);
    }
    beans
}
