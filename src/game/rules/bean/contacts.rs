//! Beans meeting beans. Everything is worked out before anything is applied, so seat order never matters.

use super::tuning::*;
use super::{Beans, Handling, Knock, Stance};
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

pub type Hits = Vec<Hit>;

impl Beans {
    /// The way from one bean to another, if both are solid and level with each other.
    pub fn gap(&self, from: BeanId, to: BeanId) -> Option<Vec2> {
        let offset = self.position[to] - self.position[from];
        (from != to && self.solid[from] && self.solid[to] && offset.y.abs() < 1.8 * HALF_HEIGHT).then(|| flat(offset))
    }

    /// The nearest bean within reach and in front.
    pub fn push_target(&self, bean: BeanId) -> Option<BeanId> {
        let facing = self.facing(bean);
        let in_reach = self.ids().filter_map(|other| {
            let gap = self.gap(bean, other)?;
            let distance = gap.length();
            (distance <= PUSH_REACH && gap.dot(facing) >= PUSH_CONE * distance).then_some((distance, other))
        });
        in_reach.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }

    pub fn find_hits(&mut self, handling: &Handling, now: Tick, hits: &mut Hits) {
        for by in self.ids().filter(|&bean| self.own[bean]) {
            if self.pushed_at[by] == now
                && let Some(victim) = self.push_target(by)
            {
                let knock = PUSH.scaled(handling.push).toward(self.spot(victim) - self.spot(by));
                hits.push(Hit { kind: HitKind::Push, by, victim, knock });
            }
            if self.stance[by] != Stance::Diving {
                continue;
            }
            let facing = self.facing(by);
            for victim in self.ids().filter(|victim| self.struck[by] & 1 << victim == 0) {
                if let Some(gap) = self.gap(by, victim).filter(|gap| gap.length() < DIVE_REACH && gap.dot(facing) > 0.0)
                {
                    let knock = handling.dive_force(self.dive_power(by)).toward(gap.normalize() + facing);
                    hits.push(Hit { kind: HitKind::Dive, by, victim, knock });
                }
            }
        }
        for hit in hits.iter().filter(|hit| hit.kind == HitKind::Dive) {
            self.struck[hit.by] |= 1 << hit.victim;
            // The victim takes most of the diver's speed.
            self.run[hit.by] *= 0.4;
        }
    }

    /// Eases overlapping beans apart, and knocks those that meet at speed. Each owner does so for its own side.
    pub fn jostle(&mut self, handling: &Handling, now: Tick) {
        let mut bumps = [Vec2::ZERO; MAX_BEANS];
        self.crowded.fill(Vec2::ZERO);
        for a in self.ids() {
            for b in a + 1..self.count {
                if self.spot(a).distance_squared(self.spot(b)) >= 4.0 * RADIUS * RADIUS {
                    continue;
                }
                let Some(gap) = self.gap(a, b) else { continue };
                let apart = gap.normalize_or(Vec2::X);
                let intent = |bean: BeanId| {
                    if self.own[bean] { self.run[bean] + self.knock[bean] } else { flat(self.velocity[bean]) }
                };
                let pressing = (intent(a) - intent(b)).dot(apart).max(0.0);
                let parting = apart * ((2.0 * RADIUS - gap.length()) * CROWD_SPRING + pressing * 0.35);
                let closing = flat(self.velocity[a] - self.velocity[b]).dot(apart);
                // A dive has a knock of its own.
                let bumping =
                    closing > BUMP_SPEED && self.stance[a] != Stance::Diving && self.stance[b] != Stance::Diving;
                let bump =
                    if bumping { apart * handling.bump * (closing / RUN_SPEED).min(HARDEST_BUMP) } else { Vec2::ZERO };
                for (bean, side) in [(a, -1.0), (b, 1.0)] {
                    self.crowded[bean] += parting * side;
                    bumps[bean] += bump * side;
                }
            }
        }
        for bean in self.ids().filter(|&bean| bumps[bean] != Vec2::ZERO) {
            if self.own[bean] && now - self.bumped_at[bean] >= BUMP_COOLDOWN {
                self.bumped_at[bean] = now;
                let velocity = bumps[bean].clamp_length_max(handling.bump * HARDEST_BUMP);
                self.take_knock(bean, Knock { velocity, ..Knock::default() }, now);
            }
        }
    }
}
