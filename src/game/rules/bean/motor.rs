//! A bean as only its owner has it, and one tick of its movement: `act` on its input, `drive` its body, and `settle`
//! once the world has stepped.

use super::beans::Beans;
use super::force::Knock;
use super::grab::{GRAB_COST, GRAB_PACE, Grip};
use super::handling::Handling;
use super::input::Input;
use super::ledge::{self, Ledge};
use super::pose::{BeanPose, Stance};
use super::surface::Surface;
use super::tuning::*;
use crate::game::rules::base::{BeanId, BeanSet, DT, LONG_AGO, MAX_BEANS, Tick};
use crate::phys::math::{Vec2, Vec3, flat, heading, lift, turn_between, vec2, yaw_of};
use crate::phys::{Ground, World};

/// Where it feels for the floor, in stance widths: under its middle first.
const FEET: [Vec2; 5] = [Vec2::ZERO, vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
/// The share of its height's error that is made up in a tick: a step is climbed in a few, and a landing gives a little.
const HOVER_STIFFNESS: f32 = 0.5;
/// A rising bean is caught by a slope that has come this far above its feet.
const SLOPE_CATCH: f32 = 0.15;
/// Metres a second. Less is rounding, not a wall or a ledge; and a slower touch-down is no landing.
const LEAST_BLOCKING: f32 = 0.01;
const LEAST_CATCH: f32 = 0.05;
const LEAST_LANDING: f32 = 1.0;

/// By [`BeanId`], for the beans that this machine moves.
pub type Motors = [Option<Motor>; MAX_BEANS];

/// A last chance, when the floor has given way: until a tick, a dive rises this fast.
#[derive(Clone, Copy)]
pub struct Rescue {
    pub until: Tick,
    pub lift: f32,
}

#[derive(Clone, Copy)]
pub struct Motor {
    pub handling: Handling,

    // What its pose tells everyone.
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub stance: Stance,
    pub charge: f32,
    pub pushed_at: Tick,

    pub ground: Option<Ground>,
    /// Of the floor that it stands on.
    pub surface: Surface,
    /// The velocity of the air round it. Upwards, it is an acceleration.
    pub wind: Vec3,
    pub ledge: Option<Ledge>,
    pub grip: Grip,
    pub stamina: f32,
    /// Its top speed, as a share of the usual.
    pub pace: f32,

    // The horizontal velocity is the sum of these: its own legs, knocks, the floor's motion, and other beans.
    pub run: Vec2,
    pub knock: Vec2,
    carried: Vec2,
    pub(super) crowded: Vec2,

    pub knocked_at: Tick,
    pub jumped_at: Tick,
    pub landed_at: Tick,
    pub(super) bumped_at: Tick,
    /// The last bean to lay a hand on it, and when.
    touched_by: Option<BeanId>,
    touched_at: Tick,
    left_ledge_at: Tick,
    stunned_until: Tick,
    dive_ends: Tick,
    /// The last tick with something underfoot to jump from.
    footing_at: Tick,
    jump_pressed_at: Tick,
    /// Jumps in a row, each straight after landing.
    hops: u8,
    dive_held: bool,
    rescue: Rescue,
    /// Whom the present dive has already hit.
    pub(super) struck: BeanSet,
}

impl Motor {
    /// Fresh, and going on from a pose.
    pub fn new(pose: &BeanPose, handling: Handling) -> Self {
        Self {
            handling,
            position: pose.position,
            velocity: pose.velocity,
            yaw: pose.yaw,
            stance: Stance::Grounded,
            charge: 0.0,
            pushed_at: LONG_AGO,
            ground: None,
            surface: Surface::Plain,
            wind: Vec3::ZERO,
            ledge: None,
            grip: Grip::NONE,
            stamina: 1.0,
            pace: 1.0,
            run: flat(pose.velocity),
            knock: Vec2::ZERO,
            carried: Vec2::ZERO,
            crowded: Vec2::ZERO,
            knocked_at: LONG_AGO,
            jumped_at: LONG_AGO,
            landed_at: LONG_AGO,
            bumped_at: LONG_AGO,
            touched_by: None,
            touched_at: LONG_AGO,
            left_ledge_at: LONG_AGO,
            stunned_until: LONG_AGO,
            dive_ends: LONG_AGO,
            footing_at: LONG_AGO,
            jump_pressed_at: LONG_AGO,
            hops: 0,
            dive_held: false,
            rescue: Rescue { until: LONG_AGO, lift: 0.0 },
            struck: BeanSet::NONE,
        }
    }

    /// Where it is on the ground plane.
    pub fn spot(&self) -> Vec2 {
        flat(self.position)
    }

    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The level's part that it stands on, or hangs from.
    pub fn floor(&self) -> Option<usize> {
        self.ground.map(|ground| ground.solid).or(self.ledge.map(|ledge| ledge.part))
    }

    /// Lets the rest of the round see the part of it that everyone may know.
    pub fn publish(&self, bean: BeanId, beans: &mut Beans) {
        beans.position[bean] = self.position;
        beans.velocity[bean] = self.velocity;
        beans.yaw[bean] = self.yaw;
        beans.stance[bean] = self.stance;
        beans.charge[bean] = self.charge;
        beans.pushed_at[bean] = self.pushed_at;
        beans.grabbing[bean] = self.grip.holds;
    }

    pub fn blame(&mut self, other: BeanId, now: Tick) {
        self.touched_by = Some(other);
        self.touched_at = now;
    }

    /// Who gets the credit if it goes out now.
    pub fn blamed(&self, now: Tick) -> Option<BeanId> {
        self.touched_by.filter(|_| now - self.touched_at <= BLAME_TIME)
    }

    pub fn can_dive(&self, now: Tick) -> bool {
        self.stamina >= EMPTY && now - self.dive_ends >= DIVE_COOLDOWN
    }

    pub fn can_push(&self, now: Tick) -> bool {
        self.stamina >= EMPTY && now - self.pushed_at >= PUSH_COOLDOWN
    }

    /// Takes hold of another bean or lets go, and is held or breaks free. It comes before any bean acts.
    pub fn grapple(&mut self, bean: BeanId, input: Input, beans: &Beans, now: Tick) {
        if !self.handling.grabs {
            return;
        }
        let is_trying = input.grab && self.stance == Stance::Grounded && self.stamina >= EMPTY;
        self.grip.hold(bean, is_trying, beans, now);
        self.grip.be_held(bean, input.jump, beans, now);
        if let Some(grabber) = self.grip.held_by {
            self.blame(grabber, now);
        }
    }

    pub fn act(&mut self, input: Input, now: Tick) {
        if input.jump {
            self.jump_pressed_at = now;
        }
        self.update_stance(now);
        match self.stance {
            Stance::Tumbling => {}
            Stance::Hanging => self.haul_up(now),
            Stance::Diving => self.brake(input.stick),
            Stance::Grounded | Stance::Airborne => {
                self.steer(input.stick.clamp_length_max(1.0));
                self.jump(now);
                self.wind_up_or_dive(input, now);
                if input.push && self.can_push(now) {
                    self.pushed_at = now;
                    self.spend(PUSH_COST);
                }
            }
        }
        self.dive_held = input.dive;
        self.catch_breath(now);
    }

    fn spend(&mut self, cost: f32) {
        self.stamina = (self.stamina - cost).max(0.0);
    }

    fn catch_breath(&mut self, now: Tick) {
        if self.grip.holds.is_some() {
            self.spend(GRAB_COST * DT);
        } else if now - self.pushed_at >= PUSH_COOLDOWN {
            let refill = if self.is_grounded() { GROUND_REFILL } else { AIR_REFILL };
            self.stamina = (self.stamina + refill * DT).min(1.0);
        }
    }

    fn update_stance(&mut self, now: Tick) {
        let was_diving = self.stance == Stance::Diving;
        self.stance = if now < self.stunned_until {
            Stance::Tumbling
        } else if self.ledge.is_some() {
            Stance::Hanging
        } else if now < self.dive_ends {
            Stance::Diving
        } else if self.is_grounded() {
            Stance::Grounded
        } else {
            Stance::Airborne
        };
        if was_diving && self.stance != Stance::Diving {
            self.charge = 0.0;
        }
    }

    fn steer(&mut self, stick: Vec2) {
        let mut pace = self.pace * self.surface.pace();
        if self.charge > 0.0 {
            pace *= WIND_UP_PACE;
        }
        if self.grip.is_slowed() {
            pace *= GRAB_PACE;
        }
        let acceleration = if self.is_grounded() { self.surface.acceleration() } else { AIR_ACCELERATION };
        self.run = self.run.move_towards(stick * RUN_SPEED * pace, acceleration * DT);
        if stick != Vec2::ZERO {
            self.yaw += turn_between(self.yaw, yaw_of(stick)).clamp(-TURN_RATE * DT, TURN_RATE * DT);
        }
    }

    fn brake(&mut self, stick: Vec2) {
        let pull_back = (-stick.dot(heading(self.yaw))).clamp(0.0, 1.0);
        self.run = self.run.move_towards(Vec2::ZERO, pull_back * DIVE_BRAKING * DT);
    }

    fn jump(&mut self, now: Tick) {
        let is_wanted = now - self.jump_pressed_at <= JUMP_BUFFER;
        let has_footing = now - self.footing_at <= self.handling.ledge_grace;
        if !is_wanted || !has_footing {
            return;
        }
        let has_just_landed = now - self.landed_at <= FATIGUE_WINDOW;
        self.hops = if has_just_landed { self.hops.saturating_add(1) } else { 0 };
        self.take_off(JUMP_SPEED * self.jump_height().sqrt());
        self.jumped_at = now;
        self.jump_pressed_at = LONG_AGO;
        self.stance = Stance::Airborne;
        self.spend(JUMP_COST);
    }

    fn haul_up(&mut self, now: Tick) {
        let Some(ledge) = self.ledge else { return };
        if now - self.jump_pressed_at > JUMP_BUFFER {
            return;
        }
        self.let_go(now);
        self.take_off(ledge::HAUL_LIFT);
        // As a knock, so that it gets over the edge whatever the stick is doing.
        self.knock = ledge.toward * ledge::HAUL_SPEED;
        self.jumped_at = now;
        self.jump_pressed_at = LONG_AGO;
        self.stance = Stance::Airborne;
    }

    fn let_go(&mut self, now: Tick) {
        if self.ledge.take().is_some() {
            self.left_ledge_at = now;
        }
    }

    /// As a share of a fresh jump's.
    fn jump_height(&self) -> f32 {
        let mut height: f32 = 1.0;
        for _ in 0..self.hops {
            height *= FATIGUE;
        }
        height = height.max(LOWEST_TIRED_JUMP) * self.surface.jump_height();
        if self.stamina < EMPTY { height.min(EXHAUSTED_JUMP) } else { height }
    }

    /// A charged dive goes when the button is let go, and any other when it is pressed.
    fn wind_up_or_dive(&mut self, input: Input, now: Tick) {
        if !self.can_dive(now) {
            self.charge = 0.0;
        } else if !self.handling.charged_dive {
            if input.dive && !self.dive_held {
                self.dive(input.stick, now);
            }
        } else if input.dive {
            self.charge = (self.charge + DT / WIND_UP_TIME).min(1.0);
        } else if self.charge > 0.0 {
            self.dive(input.stick, now);
        }
    }

    fn dive(&mut self, stick: Vec2, now: Tick) {
        if stick != Vec2::ZERO {
            self.yaw = yaw_of(stick);
        }
        let rising = self.velocity.y;
        let lift = if now <= self.rescue.until {
            self.rescue.lift
        } else if self.is_grounded() {
            DIVE_LIFT
        } else {
            // It softens a fall, but must not stop one.
            rising.max((rising + 2.0 * AIR_DIVE_LIFT).min(AIR_DIVE_LIFT))
        };
        self.take_off(lift);
        self.run = heading(self.yaw) * DIVE_SPEED * self.pace;
        self.dive_ends = now + DIVE_TIME;
        self.stance = Stance::Diving;
        self.struck = BeanSet::NONE;
        self.spend(DIVE_COST * (1.0 + self.charge));
    }

    fn take_off(&mut self, speed: f32) {
        self.velocity.y = speed;
        self.ground = None;
        self.footing_at = LONG_AGO;
    }

    /// The floor has given way, so there is nothing to jump from.
    pub fn lose_footing(&mut self, rescue: Rescue) {
        self.take_off(0.0);
        self.ledge = None;
        self.rescue = rescue;
    }

    pub fn take_knock(&mut self, knock: Knock, now: Tick) {
        let fragility = self.handling.fragility;
        self.knock += knock.velocity * fragility;
        self.knocked_at = now;
        if knock.lift > 0.0 {
            self.let_go(now);
            self.take_off(knock.lift.max(self.velocity.y));
        }
        if knock.stun > 0 {
            let stun = (knock.stun as f32 * fragility.min(1.0)) as Tick;
            self.stunned_until = self.stunned_until.max(now + stun);
            self.let_go(now);
            self.stop(now);
        }
    }

    /// Ends its run, its dive and its wind-up.
    fn stop(&mut self, now: Tick) {
        self.run = Vec2::ZERO;
        self.charge = 0.0;
        self.dive_ends = self.dive_ends.min(now);
    }

    /// Puts it somewhere, at rest and on its feet.
    pub fn place(&mut self, position: Vec3, yaw: f32, now: Tick) {
        self.stop(now);
        self.position = position;
        self.yaw = yaw;
        self.velocity = Vec3::ZERO;
        self.knock = Vec2::ZERO;
        self.carried = Vec2::ZERO;
        self.ground = None;
        self.stance = Stance::Grounded;
        self.stunned_until = LONG_AGO;
        self.ledge = None;
        self.grip = Grip::NONE;
        self.touched_by = None;
    }

    /// Hands the world this tick's velocity, and returns it for [`Self::settle`].
    pub fn drive(&mut self, bean: BeanId, world: &mut World) -> Vec3 {
        if let Some(ledge) = self.ledge {
            let carry = world.carry(ledge.part, self.position) / DT;
            world.drive(bean, carry);
            return carry;
        }
        if let Surface::Bouncy(speed) = self.surface
            && self.is_grounded()
        {
            self.take_off(speed);
        }
        let own = self.run + self.knock + self.crowded + flat(self.wind);
        let rise;
        if let Some(ground) = self.ground {
            let carry = world.carry(ground.solid, self.position) / DT;
            // A clock that jumps moves a floor a long way in one tick, which is no speed to leave it with.
            self.carried = flat(carry).clamp_length_max(DIVE_SPEED);
            if let Surface::Conveyor(belt) = self.surface {
                self.carried += belt;
            }
            let climb = -own.dot(flat(ground.normal)) / ground.normal.y;
            let hover = (HALF_HEIGHT - ground.distance) * HOVER_STIFFNESS / DT;
            rise = carry.y + climb + hover;
            self.knock *= 1.0 - self.surface.drag() * DT;
        } else {
            // The mean over the tick, which makes the arc exact.
            rise = self.velocity.y + self.wind.y * DT - GRAVITY * DT / 2.0;
            self.knock *= 1.0 - AIR_DRAG * DT;
        }
        let velocity = lift(own + self.carried, rise);
        world.drive(bean, velocity);
        velocity
    }

    /// Takes where the world has put it, and finds the floor.
    pub fn settle(&mut self, bean: BeanId, driven: Vec3, world: &World, now: Tick) {
        let (position, velocity) = world.motion(bean);
        self.position = position;
        if let Some(ledge) = self.ledge {
            return self.hang(ledge, world, now);
        }
        let blocked = flat(driven - velocity);
        let presses_on = self.run.normalize_or_zero().dot(blocked) > 0.0;
        self.lose_speed_to_wall(blocked);

        let was_grounded = self.is_grounded();
        // Glancing off an edge must not throw it upwards.
        let rising = if was_grounded { 0.0 } else { velocity.y.min(driven.y.max(0.0)) - GRAVITY * DT / 2.0 };
        let reach = HALF_HEIGHT + if was_grounded { STEP_DOWN } else { -rising * DT / 2.0 };
        self.ground = self.find_floor(world, rising, reach);

        // Caught on a ledge by its belly, and still pressing on, it clambers up.
        let is_caught = rising < 0.0 && velocity.y > driven.y + LEAST_CATCH;
        if !self.is_grounded() && is_caught && presses_on {
            self.ground = self.floor_under(blocked.normalize() * RADIUS / STANCE_WIDTH, world, reach);
        }

        self.velocity = lift(flat(velocity), rising.max(-FASTEST_FALL));
        if self.is_grounded() {
            self.velocity.y = 0.0;
            self.footing_at = now;
            if !was_grounded && rising < -LEAST_LANDING {
                self.landed_at = now;
            }
        } else if rising < 0.0 {
            self.reach_for_ledge(world, now);
        }
    }

    fn reach_for_ledge(&mut self, world: &World, now: Tick) {
        let Some(reach) = self.handling.ledge_reach else { return };
        if self.stance == Stance::Tumbling || now - self.left_ledge_at < ledge::REST {
            return;
        }
        let toward = heading(self.yaw);
        let Some(part) = ledge::part_in_reach(world, self.position, toward, reach) else { return };
        // With a floor just under its feet it is only beside a low wall.
        if world.ground(self.position, 2.0 * HALF_HEIGHT).is_some() {
            return;
        }
        self.stop(now);
        self.velocity = Vec3::ZERO;
        self.knock = Vec2::ZERO;
        self.carried = Vec2::ZERO;
        self.ledge = Some(Ledge { part, toward, caught_at: now });
    }

    fn hang(&mut self, ledge: Ledge, world: &World, now: Tick) {
        self.velocity = Vec3::ZERO;
        self.knock = Vec2::ZERO;
        if !world.is_present(ledge.part) || now - ledge.caught_at >= ledge::LONGEST_HANG {
            self.let_go(now);
        }
    }

    /// A wall takes the speed that was spent against it.
    fn lose_speed_to_wall(&mut self, blocked: Vec2) {
        if blocked.length_squared() <= LEAST_BLOCKING * LEAST_BLOCKING {
            return;
        }
        let wall = blocked.normalize();
        for part in [&mut self.run, &mut self.knock, &mut self.carried] {
            *part -= wall * part.dot(wall).clamp(0.0, blocked.length());
        }
    }

    fn find_floor(&self, world: &World, rising: f32, reach: f32) -> Option<Ground> {
        if rising > 0.0 {
            // On the way up it only needs catching where a slope climbs faster than it does.
            let floor = self.floor_under(Vec2::ZERO, world, reach)?;
            return (floor.distance < HALF_HEIGHT - SLOPE_CATCH).then_some(floor);
        }
        FEET.into_iter().find_map(|foot| self.floor_under(foot, world, reach))
    }

    /// `foot` is from its middle, in stance widths.
    fn floor_under(&self, foot: Vec2, world: &World, reach: f32) -> Option<Ground> {
        let floor = world.ground(self.position + lift(foot * STANCE_WIDTH, 0.0), reach)?;
        (floor.normal.y >= STEEPEST_SLOPE).then_some(floor)
    }
}
