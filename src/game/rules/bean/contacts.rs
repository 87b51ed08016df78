//! Beans meeting beans. Everything is worked out before anything is applied, so seat order never matters.

use super::beans::Beans;
use super::force::Knock;
use super::handling::Handling;
use super::motor::{Motor, Motors};
use super::pose::Stance;
use super::tuning::*;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick};
use crate::phys::math::{Vec2, flat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitKind {
    Push,
    Dive,
}

/// A blow by one of this machine's beans, for the victim's owner to apply.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub kind: HitKind,
    pub by: BeanId,
    pub victim: BeanId,
    pub knock: Knock,
}

/// Lists the blows that one of this machine's beans lands on this tick.
pub fn land_hits(by: BeanId, motor: &mut Motor, beans: &Beans, now: Tick, hits: &mut Vec<Hit>) {
    if motor.pushed_at == now
        && let Some(victim) = beans.push_target(by)
    {
        let knock = motor.handling.push_force().toward(beans.spot(victim) - beans.spot(by));
        hits.push(Hit { kind: HitKind::Push, by, victim, knock });
    }
    if motor.stance != Stance::Diving {
        return;
    }
    let facing = beans.facing(by);
    for victim in beans.ids() {
        let Some(gap) = beans.gap(by, victim) else { continue };
        if gap.length() < DIVE_REACH && gap.dot(facing) > 0.0 && !motor.struck.contains(victim) {
            let knock = motor.handling.dive_force(beans.dive_power(by)).toward(gap.normalize() + facing);
            hits.push(Hit { kind: HitKind::Dive, by, victim, knock });
            motor.struck.insert(victim);
            motor.run *= DIVE_FOLLOW_THROUGH;
        }
    }
}

/// What the beans that overlap one do to it.
#[derive(Clone, Copy, Default)]
struct Crush {
    parting: Vec2,
    bump: Vec2,
    /// Being bumped by several is no worse than by the roughest.
    hardest_bump: f32,
    bumped_by: Option<BeanId>,
}

/// Eases overlapping beans apart, and knocks those that meet at speed. Each owner does so for its own side.
pub fn jostle(beans: &Beans, motors: &mut Motors, handling: &[Handling; MAX_BEANS], now: Tick) {
    let crushes = find_crushes(beans, motors, handling);
    for bean in beans.ids() {
        let Some(motor) = &mut motors[bean] else { continue };
        let crush = crushes[bean];
        motor.crowded = crush.parting;
        if crush.bump != Vec2::ZERO && now - motor.bumped_at >= BUMP_COOLDOWN {
            motor.bumped_at = now;
            if let Some(other) = crush.bumped_by {
                motor.blame(other, now);
            }
            let velocity = crush.bump.clamp_length_max(crush.hardest_bump);
            motor.take_knock(Knock { velocity, ..Knock::default() }, now);
        }
    }
}

fn find_crushes(beans: &Beans, motors: &Motors, handling: &[Handling; MAX_BEANS]) -> [Crush; MAX_BEANS] {
    // Where it is trying to go, which of another machine's bean is not known.
    let intent = |bean: BeanId| match &motors[bean] {
        Some(motor) => motor.run + motor.knock,
        None => flat(beans.velocity[bean]),
    };
    let mut crushes = [Crush::default(); MAX_BEANS];
    let mut later_beans = beans.ids();
    while let Some(a) = later_beans.next() {
        for b in later_beans.clone() {
            if beans.spot(a).distance_squared(beans.spot(b)) >= 4.0 * RADIUS * RADIUS {
                continue;
            }
            let Some(gap) = beans.gap(a, b) else { continue };
            let apart = gap.normalize_or(Vec2::X);
            let overlap = 2.0 * RADIUS - gap.length();
            let pressing = (intent(a) - intent(b)).dot(apart).max(0.0);
            let parting = apart * (overlap * CROWD_SPRING + pressing * CROWD_DAMPING);
            crushes[a].parting -= parting;
            crushes[b].parting += parting;

            let closing = flat(beans.velocity[a] - beans.velocity[b]).dot(apart);
            // A dive has a knock of its own.
            let is_dive = beans.stance[a] == Stance::Diving || beans.stance[b] == Stance::Diving;
            if closing > BUMP_SPEED && !is_dive {
                let severity = (closing / RUN_SPEED).min(HARDEST_BUMP);
                crushes[a].add_bump(-apart, handling[b].bump, severity);
                crushes[b].add_bump(apart, handling[a].bump, severity);
                crushes[a].bumped_by = Some(b);
                crushes[b].bumped_by = Some(a);
            }
        }
    }
    crushes
}

impl Crush {
    fn add_bump(&mut self, direction: Vec2, strength: f32, severity: f32) {
        self.bump += direction * strength * severity;
        self.hardest_bump = self.hardest_bump.max(strength * HARDEST_BUMP);
    }
}
