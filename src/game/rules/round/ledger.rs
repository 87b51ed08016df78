//! What the engine keeps of every round, whatever the game: spare lives, who knocked whom out, and hecklers' bombs.

use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Tick, ticks};
use crate::phys::math::Vec3;

/// For this long from GO, hazards only knock and a fall costs nothing.
pub const GENTLE_OPENING: Tick = ticks(5.0);
/// Likewise after a bean has lost a life, so that it can find its feet.
pub const COMEBACK_GRACE: Tick = ticks(3.0);
/// A water bomb falls for this long.
pub const BOMB_FALL: Tick = ticks(0.8);
pub const BOMB_RADIUS: f32 = 1.3;
pub const BOMB_INTERVAL: Tick = ticks(3.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterBomb {
    pub dropped_at: Tick,
    /// Where it lands.
    pub target: Vec3,
}

impl WaterBomb {
    pub fn lands_at(&self) -> Tick {
        self.dropped_at + BOMB_FALL
    }
}

/// Indexed by bean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledger {
    pub spare_lives: [u8; MAX_BEANS],
    /// How often each has been put out and come back, and when it last was.
    pub comebacks: [u8; MAX_BEANS],
    pub spared_at: [Tick; MAX_BEANS],
    /// When each one's last spell of grace began.
    grace_from: [Tick; MAX_BEANS],
    /// Of a bean that is out.
    pub knocked_out_by: [Option<BeanId>; MAX_BEANS],
    /// Each heckler's latest, and how many of its bombs have hit.
    pub bombs: [Option<WaterBomb>; MAX_BEANS],
    pub bomb_hits: [u32; MAX_BEANS],
    pub splashed_at: [Tick; MAX_BEANS],
}

impl Ledger {
    pub fn new(spare_lives: [u8; MAX_BEANS]) -> Self {
        Self {
            spare_lives,
            comebacks: [0; MAX_BEANS],
            spared_at: [LONG_AGO; MAX_BEANS],
            grace_from: [LONG_AGO; MAX_BEANS],
            knocked_out_by: [None; MAX_BEANS],
            bombs: [None; MAX_BEANS],
            bomb_hits: [0; MAX_BEANS],
            splashed_at: [LONG_AGO; MAX_BEANS],
        }
    }

    pub fn knockouts(&self, by: BeanId) -> u32 {
        self.knocked_out_by.iter().filter(|&&credited| credited == Some(by)).count() as u32
    }

    pub fn has_bomb_ready(&self, heckler: BeanId, now: Tick) -> bool {
        self.bombs[heckler].is_none_or(|bomb| now - bomb.dropped_at >= BOMB_INTERVAL)
    }

    pub fn has_grace(&self, bean: BeanId, now: Tick) -> bool {
        now - self.grace_from[bean] < COMEBACK_GRACE
    }

    /// Spends a life on a bean that would be out, unless this time is free. Says whether it comes back.
    pub(super) fn spare(&mut self, bean: BeanId, at: Tick, is_free: bool) -> bool {
        if !is_free {
            let Some(left) = self.spare_lives[bean].checked_sub(1) else { return false };
            self.spare_lives[bean] = left;
        }
        self.comebacks[bean] = self.comebacks[bean].saturating_add(1);
        self.spared_at[bean] = at;
        // Grace does not renew itself, or a bean that kept falling would never be out.
        if !self.has_grace(bean, at) {
            self.grace_from[bean] = at;
        }
        true
    }
}
