//! Holding another bean back. The grabber's pose names its victim, and the victim's owner does the rest.

use super::beans::Beans;
use super::pose::Stance;
use crate::game::rules::base::{BeanId, LONG_AGO, Tick, ticks};

pub const LONGEST_GRAB: Tick = ticks(1.5);
/// Stamina a second.
pub(super) const GRAB_COST: f32 = 0.4;
/// Both beans' top speed, as a share of the usual.
pub(super) const GRAB_PACE: f32 = 0.3;
/// Beans further apart than this have come apart.
const GRIP_REACH: f32 = 2.2;
/// After a grab, neither bean can be in another for this long.
const COOLDOWN: Tick = ticks(1.2);

/// One bean's part in grabs, either way.
#[derive(Clone, Copy)]
pub struct Grip {
    pub holds: Option<BeanId>,
    pub held_by: Option<BeanId>,
    holding_since: Tick,
    held_since: Tick,
    let_go_at: Tick,
    freed_at: Tick,
}

impl Grip {
    pub(super) const NONE: Self = Self {
        holds: None,
        held_by: None,
        holding_since: LONG_AGO,
        held_since: LONG_AGO,
        let_go_at: LONG_AGO,
        freed_at: LONG_AGO,
    };

    pub(super) fn is_slowed(&self) -> bool {
        self.holds.is_some() || self.held_by.is_some()
    }

    /// `is_trying` while the button is held by a bean that is on its feet and has the stamina.
    pub(super) fn hold(&mut self, me: BeanId, is_trying: bool, beans: &Beans, now: Tick) {
        match self.holds {
            Some(victim) => {
                let has_slipped = !are_in_reach(beans, me, victim) || beans.stance[victim] == Stance::Airborne;
                if !is_trying || has_slipped || now - self.holding_since >= LONGEST_GRAB {
                    self.holds = None;
                    self.let_go_at = now;
                }
            }
            None if is_trying && now - self.let_go_at >= COOLDOWN => {
                self.holds = beans.push_target(me);
                self.holding_since = now;
            }
            None => {}
        }
    }

    /// The victim keeps the time too, so that no machine can hold it for longer.
    pub(super) fn be_held(&mut self, me: BeanId, jumps: bool, beans: &Beans, now: Tick) {
        let grabber = beans.ids().find(|&other| beans.grabbing[other] == Some(me) && are_in_reach(beans, other, me));
        if self.held_by.is_some() {
            if grabber.is_none() || jumps || now - self.held_since >= LONGEST_GRAB {
                self.held_by = None;
                self.freed_at = now;
            }
        } else if now - self.freed_at >= COOLDOWN {
            self.held_by = grabber;
            self.held_since = now;
        }
    }
}

fn are_in_reach(beans: &Beans, grabber: BeanId, victim: BeanId) -> bool {
    beans.gap(grabber, victim).is_some_and(|gap| gap.length() < GRIP_REACH)
}
