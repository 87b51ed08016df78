//! The bodies of a round on one machine: its own beans in the collision world, and the others' from their poses.

use super::bodies::{Bodies, Hold};
use super::heckler::{CLOUD_HEIGHT, Heckler, is_heckling};
use super::level::Level;
use super::moment::Floor;
use super::part::{PartId, Parts, Role};
use super::pose_history::TimedPose;
use super::requests::{Order, Standings};
use crate::game::rules::base::{BeanId, DT, LONG_AGO, MAX_BEANS, Tick, seconds, ticks};
use crate::game::rules::bean::tuning::{BODY, GRAVITY, HALF_HEIGHT};
use crate::game::rules::bean::{BeanPose, Force, Hit, Input, Motor, Motors, Stance, Surface, contacts};
use crate::game::rules::show::Outcome;
use crate::phys::math::{PI, Pose, Vec2, Vec3, flat, lift, turn_between};
use crate::phys::{Shape, World};
use std::rc::Rc;

/// How long a bean that is out tumbles on before it vanishes, and how far below the kill height any does.
const LINGER: Tick = ticks(1.5);
const LOST_DEPTH: f32 = 12.0;
/// No shadow falls further than this.
const LONGEST_SHADOW: f32 = 14.0;

/// After a hazard's knock, so that one swing hits once.
const HAZARD_GRACE: Tick = ticks(0.5);
/// Faster than any hazard moves, unless the clock has jumped.
const FASTEST_SWING: f32 = 16.0;
/// How much each metre a second of a hazard's swing turns its knock that way.
const SWING_BIAS: f32 = 0.15;

/// A remote bean is carried on from its last pose for at most this long.
const FURTHEST_GUESS: Tick = ticks(0.35);
/// The share of a remote bean's error that is mended in a tick, up to so many metres. One past `TELEPORT` is mended at
/// once.
const MENDING: f32 = 0.16;
const YAW_MENDING: f32 = 0.35;
const LONGEST_MEND: f32 = 0.1;
const TELEPORT: f32 = 5.0;
/// The floor is looked for from no further than this above a guess.
const HIGHEST_PROBE: f32 = 1.0;

#[derive(Clone, Copy)]
struct Hazard {
    part: PartId,
    force: Force,
    by_speed: f32,
}

pub struct RoundWorld {
    pub level: Rc<Level>,
    pub bodies: Bodies,
    pub motors: Motors,
    /// By bean, for those of this machine that heckle.
    pub hecklers: [Option<Heckler>; MAX_BEANS],
    pub physics: World,
    pub(super) parts: Parts,
    /// The parts that are not fixed.
    changing: Vec<PartId>,
    hazards: Vec<Hazard>,
    winds: Vec<PartId>,
    struck_at: [Tick; MAX_BEANS],
    /// The latest pose of each bean of another machine.
    heard: [Option<TimedPose>; MAX_BEANS],
}

impl RoundWorld {
    pub(super) fn new(level: Level) -> Self {
        let beans = level.beans_at_start();
        let solids = level.parts.iter().map(|part| (part.shape, part.pose, part.mobility()));
        let mut physics = World::new(BODY, solids, &beans.position[..beans.entrants.span()]);
        for seat in 0..beans.entrants.span() {
            physics.enable(seat, beans.entrants.contains(seat));
        }
        let mut changing = Vec::new();
        let mut hazards = Vec::new();
        for (id, part) in level.parts.iter().enumerate() {
            if part.role != Role::Fixed {
                changing.push(id);
            }
            if let Role::Hazard { force, by_speed } = part.role {
                hazards.push(Hazard { part: id, force, by_speed });
            }
        }
        Self {
            bodies: Bodies::new(
                beans,
                hazards.iter().map(|hazard| level.parts[hazard.part].pose.translation).collect(),
            ),
            motors: [None; MAX_BEANS],
            hecklers: [None; MAX_BEANS],
            physics,
            winds: (0..level.parts.len()).filter(|&part| matches!(level.parts[part].role, Role::Wind(_))).collect(),
            parts: Parts::at_rest(&level.parts),
            changing,
            hazards,
            struck_at: [LONG_AGO; MAX_BEANS],
            heard: [None; MAX_BEANS],
            level: Rc::new(level),
        }
    }

    pub fn colliders(&self) -> impl Iterator<Item = (Shape, Pose)> {
        let present = (0..self.level.parts.len()).filter(|&part| self.parts.present[part]);
        present.map(|part| (self.level.parts[part].shape, self.parts.pose[part]))
    }

    pub fn owns(&self, bean: BeanId) -> bool {
        self.motors[bean].is_some()
    }

    /// Whether this machine's physics moves the bean now.
    pub(super) fn moves(&self, bean: BeanId) -> bool {
        self.owns(bean)
            && self.bodies.present[bean]
            && self.bodies.holds[bean].is_none()
            && !self.bodies.hecklers.contains(bean)
    }

    /// Whether the other machines can only know where it is by being told.
    pub(super) fn reports(&self, bean: BeanId) -> bool {
        self.moves(bean) || self.hecklers[bean].is_some()
    }

    /// Puts one of this machine's hecklers over its ring.
    pub(super) fn fly(&mut self, bean: BeanId, heckler: Heckler) {
        let last_ring = self.hecklers[bean].map_or(heckler.ring, |last| last.ring);
        let velocity = lift(heckler.velocity_since(last_ring), 0.0);
        let position = heckler.ring + Vec3::Y * (CLOUD_HEIGHT + HALF_HEIGHT);
        if self.hecklers[bean].is_none() {
            self.bodies.last_position[bean] = position;
        }
        self.hecklers[bean] = Some(heckler);
        // It faces the cameras, which look along +z.
        self.bodies.beans.adopt(
            bean,
            &BeanPose { position, velocity, yaw: PI, ..BeanPose::default() },
            self.bodies.now,
        );
    }

    pub(super) fn floor_below(&self, bean: BeanId, middle: Vec3) -> Option<Floor> {
        let underfoot = self.motors[bean].and_then(|motor| motor.ground);
        let ground = underfoot.or_else(|| self.physics.ground(middle, LONGEST_SHADOW))?;
        Some(Floor { point: middle - Vec3::Y * ground.distance, normal: ground.normal })
    }

    /// A bean that becomes this machine's goes on from where it was last seen.
    pub(super) fn set_owned(&mut self, bean: BeanId, is_owned: bool) {
        if !is_owned {
            self.motors[bean] = None;
            self.hecklers[bean] = None;
        } else if !self.owns(bean) {
            let pose = self.bodies.beans.pose(bean, self.bodies.now);
            self.motors[bean] = Some(Motor::new(&pose, self.level.handling[bean]));
            self.physics.teleport(bean, pose.position);
            self.heard[bean] = None;
        }
    }

    /// The room's last word on a bean that this machine is being given.
    pub(super) fn take_over(&mut self, bean: BeanId, pose: &BeanPose) {
        self.bodies.beans.adopt(bean, pose, self.bodies.now);
        self.heard[bean] = None;
        self.motors[bean] = None;
    }

    pub(super) fn hear(&mut self, bean: BeanId, timed: TimedPose) {
        if self.heard[bean].is_none_or(|latest| timed.at > latest.at) {
            self.heard[bean] = Some(timed);
        }
    }

    /// Begins a tick, by moving every bean that physics does not.
    pub(super) fn begin(&mut self, standings: &Standings, is_over: bool) {
        let now = self.bodies.now;
        self.bodies.last_position = self.bodies.beans.position;
        self.bodies.last_yaw = self.bodies.beans.yaw;
        for bean in self.bodies.beans.ids() {
            // Whoever is already on a cloud stays there, but nobody leaves the winners' side for one.
            if !is_over && is_heckling(&self.level, standings, bean, now) {
                self.bodies.hecklers.insert(bean);
            }
            let is_heckler = self.bodies.hecklers.contains(bean);
            let hold = self.bodies.holds[bean].filter(|_| !is_heckler);
            let is_gone = matches!(standings[bean], Outcome::Out { at } if now - at > LINGER);
            let is_lost = self.bodies.beans.position[bean].y < self.level.info.kill_height - LOST_DEPTH;
            self.bodies.present[bean] = is_heckler || hold.is_some() || !(is_gone || is_lost);
            self.bodies.beans.solid[bean] = standings[bean] == Outcome::Standing && hold.is_none();
            if let Some(Hold { feet, yaw, .. }) = hold {
                self.put(bean, feet, yaw);
            } else if !self.owns(bean) {
                self.follow(bean);
            }
            self.physics.enable(bean, self.moves(bean));
        }
    }

    pub(super) fn obey(&mut self, bean: BeanId, order: Order) {
        let now = self.bodies.now;
        match order {
            Order::Knock { knock, by } => self.change(bean, |motor| {
                motor.take_knock(knock, now);
                if let Some(other) = by {
                    motor.blame(other, now);
                }
            }),
            Order::Pace(pace) => self.change(bean, |motor| motor.pace = pace),
            Order::LoseFooting(rescue) => self.change(bean, |motor| motor.lose_footing(rescue)),
            Order::Place(place) => {
                self.put(bean, place.feet, place.yaw);
                // It is not to be drawn on its way there.
                self.bodies.last_position[bean] = self.bodies.beans.position[bean];
                self.bodies.last_yaw[bean] = place.yaw;
            }
        }
    }

    /// Has this machine's beans act on their inputs, and lists the blows that they land.
    pub(super) fn act(&mut self, inputs: &[Input; MAX_BEANS], hits: &mut Vec<Hit>) {
        let now = self.bodies.now;
        self.bodies.inputs = *inputs;
        for bean in self.bodies.beans.ids() {
            if let Some(motor) = &mut self.motors[bean] {
                motor.grapple(bean, inputs[bean], &self.bodies.beans, now);
            }
        }
        for bean in self.bodies.beans.ids() {
            if self.moves(bean) {
                self.change(bean, |motor| motor.act(inputs[bean], now));
            }
        }
        for bean in self.bodies.beans.ids() {
            if let Some(motor) = &mut self.motors[bean] {
                contacts::land_hits(bean, motor, &self.bodies.beans, now, hits);
            }
        }
    }

    /// Moves the parts and this machine's beans through one tick.
    pub(super) fn step(&mut self) {
        let now = self.bodies.now;
        for &part in &self.changing {
            self.physics.place_solid(part, self.parts.pose[part], self.parts.present[part]);
        }
        for (middle, hazard) in self.bodies.hazards.iter_mut().zip(&self.hazards) {
            *middle = self.parts.pose[hazard.part].translation;
        }
        contacts::jostle(&self.bodies.beans, &mut self.motors, &self.level.handling, now);
        let mut driven = [None; MAX_BEANS];
        for bean in self.bodies.beans.ids() {
            if self.moves(bean) {
                self.meet_hazards(bean);
                driven[bean] = self.motors[bean].as_mut().map(|motor| motor.drive(bean, &mut self.physics));
            }
        }
        self.physics.step();
        for bean in self.bodies.beans.ids() {
            if let Some(driven) = driven[bean] {
                self.settle(bean, driven);
            }
            self.bodies.gait[bean] = match &self.motors[bean] {
                Some(motor) if motor.is_grounded() => lift(motor.run, 0.0),
                _ => self.bodies.beans.velocity[bean],
            };
        }
    }

    fn settle(&mut self, bean: BeanId, driven: Vec3) {
        let now = self.bodies.now;
        if now <= 0 {
            let (position, _) = self.physics.motion(bean);
            self.physics.teleport(bean, lift(self.level.start_area.confine(flat(position)), position.y));
        }
        if let Some(motor) = &mut self.motors[bean] {
            motor.settle(bean, driven, &self.physics, now);
            motor.surface = motor.ground.map_or(Surface::Plain, |ground| self.level.parts[ground.solid].surface);
            motor.wind = Vec3::ZERO;
            for &part in self.winds.iter().filter(|&&part| self.physics.touch(part, motor.position).is_some()) {
                if let Role::Wind(velocity) = self.level.parts[part].role {
                    motor.wind += velocity;
                }
            }
            motor.publish(bean, &mut self.bodies.beans);
        }
    }

    /// Changes a bean if it is this machine's, and lets the rest of the round see that.
    fn change(&mut self, bean: BeanId, change: impl FnOnce(&mut Motor)) {
        if self.hecklers[bean].is_none()
            && let Some(motor) = &mut self.motors[bean]
        {
            change(motor);
            motor.publish(bean, &mut self.bodies.beans);
        }
    }

    fn put(&mut self, bean: BeanId, feet: Vec3, yaw: f32) {
        let now = self.bodies.now;
        let position = feet + Vec3::Y * HALF_HEIGHT;
        self.bodies.beans.adopt(bean, &BeanPose { position, yaw, ..BeanPose::default() }, now);
        self.change(bean, |motor| motor.place(position, yaw, now));
        self.physics.teleport(bean, position);
        self.heard[bean] = None;
    }

    fn meet_hazards(&mut self, bean: BeanId) {
        let now = self.bodies.now;
        if now < 0 || now - self.struck_at[bean] < HAZARD_GRACE || !self.bodies.beans.solid[bean] {
            return;
        }
        let position = self.bodies.beans.position[bean];
        for &Hazard { part, force, by_speed } in &self.hazards {
            let Some(outward) = self.physics.touch(part, position) else { continue };
            let swing = (flat(self.physics.carry(part, position)) / DT).clamp_length_max(FASTEST_SWING);
            let direction = (flat(outward) + swing * SWING_BIAS).normalize_or(Vec2::X);
            let force = Force { speed: force.speed + by_speed * swing.length(), ..force };
            self.struck_at[bean] = now;
            return self.change(bean, |motor| motor.take_knock(force.toward(direction), now));
        }
    }

    /// Draws a remote bean toward where its last pose says it is by now.
    fn follow(&mut self, bean: BeanId) {
        let Some(heard) = self.heard[bean] else { return };
        let now = self.bodies.now;
        let was = self.bodies.beans.position[bean];
        let target = guess(&heard, now);
        let carried = was + target - guess(&heard, now - 1);
        let error = carried.distance(target);
        let mut position = carried.move_towards(target, (error * MENDING).min(LONGEST_MEND));
        if error > TELEPORT {
            position = target;
        }
        if heard.pose.stance != Stance::Hanging {
            position = self.keep_above_floor(position, was, heard.pose.position);
        }

        let faced = self.bodies.beans.yaw[bean];
        let yaw = faced + turn_between(faced, heard.pose.yaw) * YAW_MENDING;
        self.bodies.beans.adopt(bean, &BeanPose { position, yaw, ..heard.pose }, now);
        if error > TELEPORT {
            self.bodies.last_position[bean] = position;
        }
    }

    /// A guess must not sink into the floor that the bean is about to land on.
    fn keep_above_floor(&self, guess: Vec3, was: Vec3, reported: Vec3) -> Vec3 {
        let top = guess.y.max(was.y).min(guess.y + HIGHEST_PROBE);
        let Some(ground) = self.physics.ground(guess.with_y(top), top - guess.y + HALF_HEIGHT) else { return guess };
        let floor = top - ground.distance;
        let was_reported_above = reported.y > floor + HALF_HEIGHT / 2.0;
        if was_reported_above { guess.with_y((floor + HALF_HEIGHT).min(top + LONGEST_MEND)) } else { guess }
    }
}

/// Where a bean would be at a tick, had it gone on as it was.
fn guess(&TimedPose { at, pose }: &TimedPose, tick: Tick) -> Vec3 {
    let ahead = seconds((tick - at).clamp(0, FURTHEST_GUESS));
    let is_falling = pose.stance == Stance::Airborne || pose.velocity.y != 0.0;
    let drop = if is_falling { GRAVITY * ahead * ahead / 2.0 } else { 0.0 };
    pose.position + pose.velocity * ahead - Vec3::Y * drop
}
