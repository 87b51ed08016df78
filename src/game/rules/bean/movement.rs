//! One tick of one bean: `act` on its input, `drive` its body, and `settle` once the world has stepped.

use super::tuning::*;
use super::{Beans, Handling, Input, Knock, Stance};
use crate::game::rules::base::{BeanId, DT, LONG_AGO, Tick};
use crate::phys::World;
use crate::phys::math::{Vec2, Vec3, flat, lift, turn_between, vec2, yaw_of};

impl Beans {
    pub fn act(&mut self, bean: BeanId, input: Input, handling: &Handling, now: Tick) {
        if input.jump {
            self.jump_pressed_at[bean] = now;
        }
        self.update_stance(bean, now);
        match self.stance[bean] {
            Stance::Tumbling => {}
            Stance::Diving => self.brake(bean, input.stick),
            Stance::Grounded | Stance::Airborne => {
                self.steer(bean, input.stick.clamp_length_max(1.0));
                self.jump(bean, now);
                self.dive(bean, input, handling, now);
                if input.push && self.can_push(bean, now) {
                    self.pushed_at[bean] = now;
                    self.spend(bean, PUSH_COST);
                }
            }
        }
        self.dive_held[bean] = input.dive;
        if now - self.pushed_at[bean] >= PUSH_COOLDOWN {
            let refill = if self.ground[bean].is_some() { GROUND_REFILL } else { AIR_REFILL };
            self.stamina[bean] = (self.stamina[bean] + refill * DT).min(1.0);
        }
    }

    pub fn can_dive(&self, bean: BeanId, now: Tick) -> bool {
        self.stamina[bean] >= EMPTY && now - self.dive_ends[bean] >= DIVE_COOLDOWN
    }

    pub fn can_push(&self, bean: BeanId, now: Tick) -> bool {
        self.stamina[bean] >= EMPTY && now - self.pushed_at[bean] >= PUSH_COOLDOWN
    }

    fn spend(&mut self, bean: BeanId, cost: f32) {
        self.stamina[bean] = (self.stamina[bean] - cost).max(0.0);
    }

    fn update_stance(&mut self, bean: BeanId, now: Tick) {
        let stance = match self.ground[bean] {
            _ if now < self.stunned_until[bean] => Stance::Tumbling,
            _ if now < self.dive_ends[bean] => Stance::Diving,
            Some(_) => Stance::Grounded,
            None => Stance::Airborne,
        };
        if self.stance[bean] == Stance::Diving && stance != Stance::Diving {
            self.charge[bean] = 0.0;
        }
        self.stance[bean] = stance;
    }

    fn steer(&mut self, bean: BeanId, stick: Vec2) {
        let pace = self.pace[bean] * if self.charge[bean] > 0.0 { WIND_UP_PACE } else { 1.0 };
        let acceleration = if self.ground[bean].is_some() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        self.run[bean] = self.run[bean].move_towards(stick * RUN_SPEED * pace, acceleration * DT);
        if stick != Vec2::ZERO {
            self.yaw[bean] += turn_between(self.yaw[bean], yaw_of(stick)).clamp(-TURN_RATE * DT, TURN_RATE * DT);
        }
    }

    fn brake(&mut self, bean: BeanId, stick: Vec2) {
        let pull = (-stick.dot(self.facing(bean))).clamp(0.0, 1.0);
        self.run[bean] = self.run[bean].move_towards(Vec2::ZERO, pull * DIVE_BRAKING * DT);
    }

    fn jump(&mut self, bean: BeanId, now: Tick) {
        if now - self.jump_pressed_at[bean] > JUMP_BUFFER || now - self.footing_at[bean] > LEDGE_GRACE {
            return;
        }
        self.hops[bean] =
            if now - self.landed_at[bean] <= FATIGUE_WINDOW { self.hops[bean].saturating_add(1) } else { 0 };
        let tired = (0..self.hops[bean]).fold(1.0, |height: f32, _| height * FATIGUE).max(LOWEST_TIRED_JUMP);
        let height = if self.stamina[bean] < EMPTY { tired.min(EXHAUSTED_JUMP) } else { tired };
        self.take_off(bean, JUMP_SPEED * height.sqrt());
        self.jumped_at[bean] = now;
        self.jump_pressed_at[bean] = LONG_AGO;
        self.stance[bean] = Stance::Airborne;
        self.spend(bean, JUMP_COST);
    }

    fn dive(&mut self, bean: BeanId, input: Input, handling: &Handling, now: Tick) {
        if !self.can_dive(bean, now) {
            self.charge[bean] = 0.0;
            return;
        }
        if handling.charged_dive && input.dive {
            self.charge[bean] = (self.charge[bean] + DT / WIND_UP_TIME).min(1.0);
            return;
        }
        if !(if handling.charged_dive { self.charge[bean] > 0.0 } else { input.dive && !self.dive_held[bean] }) {
            return;
        }
        if input.stick != Vec2::ZERO {
            self.yaw[bean] = yaw_of(input.stick);
        }
        let rising = self.velocity[bean].y;
        let lift = match self.rescue[bean] {
            (until, lift) if now <= until => lift,
            _ if self.ground[bean].is_some() => DIVE_LIFT,
            // It softens a fall, but must not stop one.
            _ => rising.max((rising + 2.0 * AIR_DIVE_LIFT).min(AIR_DIVE_LIFT)),
        };
        self.take_off(bean, lift);
        self.run[bean] = self.facing(bean) * DIVE_SPEED * self.pace[bean];
        self.dived_at[bean] = now;
        self.dive_ends[bean] = now + DIVE_TIME;
        self.stance[bean] = Stance::Diving;
        self.struck[bean] = 0;
        self.spend(bean, DIVE_COST * self.dive_power(bean));
    }

    fn take_off(&mut self, bean: BeanId, speed: f32) {
        self.velocity[bean].y = speed;
        self.ground[bean] = None;
        self.footing_at[bean] = LONG_AGO;
    }

    /// The floor has given way: there is nothing to jump from, but until `rescue.0` a dive rises at `rescue.1`.
    pub fn lose_footing(&mut self, bean: BeanId, rescue: (Tick, f32)) {
        self.take_off(bean, 0.0);
        self.rescue[bean] = rescue;
    }

    pub fn take_knock(&mut self, bean: BeanId, knock: Knock, now: Tick) {
        self.knock[bean] += knock.velocity;
        self.knocked_at[bean] = now;
        if knock.lift > 0.0 {
            self.take_off(bean, knock.lift.max(self.velocity[bean].y));
        }
        if knock.stun > 0 {
            self.stunned_until[bean] = self.stunned_until[bean].max(now + knock.stun);
            self.stop(bean, now);
        }
    }

    /// Ends its run, its dive and its wind-up.
    pub(super) fn stop(&mut self, bean: BeanId, now: Tick) {
        self.run[bean] = Vec2::ZERO;
        self.charge[bean] = 0.0;
        self.dive_ends[bean] = self.dive_ends[bean].min(now);
    }

    /// Puts it somewhere, at rest and on its feet.
    pub fn place(&mut self, bean: BeanId, position: Vec3, yaw: f32, now: Tick) {
        self.stop(bean, now);
        self.position[bean] = position;
        self.yaw[bean] = yaw;
        self.velocity[bean] = Vec3::ZERO;
        self.knock[bean] = Vec2::ZERO;
        self.carried[bean] = Vec2::ZERO;
        self.ground[bean] = None;
        self.stance[bean] = Stance::Grounded;
        self.stunned_until[bean] = LONG_AGO;
    }

    /// Hands the world this tick's velocity, and returns it for [`Self::settle`].
    pub fn drive(&mut self, bean: BeanId, world: &mut World) -> Vec3 {
        let own = self.run[bean] + self.knock[bean] + self.crowded[bean];
        let (rise, drag) = match self.ground[bean] {
            Some(ground) => {
                let carry = world.carry(ground.solid, self.position[bean]) / DT;
                // A clock that jumps moves a floor a long way in one tick, which is no speed to leave it with.
                self.carried[bean] = flat(carry).clamp_length_max(DIVE_SPEED);
                let slope = -own.dot(flat(ground.normal)) / ground.normal.y;
                // Half the error a tick: a step is climbed in a few, and a landing gives a little.
                (carry.y + slope + (HALF_HEIGHT - ground.distance) * 0.5 / DT, GROUND_DRAG)
            }
            // The mean over the tick, which makes the arc exact.
            None => (self.velocity[bean].y - GRAVITY * DT / 2.0, AIR_DRAG),
        };
        self.knock[bean] *= 1.0 - drag * DT;
        let velocity = lift(own + self.carried[bean], rise);
        world.drive(bean, velocity);
        velocity
    }

    pub fn settle(&mut self, bean: BeanId, driven: Vec3, world: &World, now: Tick) {
        let (position, velocity) = world.motion(bean);
        self.position[bean] = position;
        // A wall takes the speed that was spent against it.
        let blocked = flat(driven - velocity);
        let pressing = self.run[bean].normalize_or_zero();
        if blocked.length_squared() > 1e-4 {
            let wall = blocked.normalize();
            for part in [&mut self.run[bean], &mut self.knock[bean], &mut self.carried[bean]] {
                *part -= wall * part.dot(wall).clamp(0.0, blocked.length());
            }
        }
        let was_grounded = self.ground[bean].is_some();
        // Glancing off an edge must not throw it upwards.
        let rising = if was_grounded { 0.0 } else { velocity.y.min(driven.y.max(0.0)) - GRAVITY * DT / 2.0 };
        let reach = HALF_HEIGHT + if was_grounded { STEP_DOWN } else { -rising * DT / 2.0 };
        let below = |offset: Vec2| {
            world
                .ground(position + lift(offset * STANCE_WIDTH, 0.0), reach)
                .filter(|hit| hit.normal.y >= STEEPEST_SLOPE)
        };
        const FEET: [Vec2; 5] = [Vec2::ZERO, vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(-1.0, 0.0)];
        // On the way up it only needs catching where a slope climbs faster than it does.
        let feet = if rising > 0.0 { &FEET[..1] } else { &FEET };
        self.ground[bean] =
            feet.iter().copied().find_map(below).filter(|hit| rising <= 0.0 || hit.distance < HALF_HEIGHT - 0.15);
        // Caught on a ledge by its belly, and still pressing on, it clambers up.
        if self.ground[bean].is_none() && rising < 0.0 && velocity.y > driven.y + 0.05 && pressing.dot(blocked) > 0.0 {
            self.ground[bean] = below(blocked.normalize() * RADIUS / STANCE_WIDTH);
        }
        if self.ground[bean].is_some() {
            self.footing_at[bean] = now;
            if !was_grounded && rising < -1.0 {
                self.landed_at[bean] = now;
            }
        }
        let fall = if self.ground[bean].is_some() { 0.0 } else { rising.max(-FASTEST_FALL) };
        self.velocity[bean] = lift(flat(velocity), fall);
    }
}
