//! The room, the bombs, and who may be handed one.

use crate::minigames::prelude::*;
use std::ops::Range;

pub(super) const HALF_ROOM: f32 = 9.0;
/// The room grows with the party, but by no more than this.
pub(super) const MOST_GROWTH: f32 = 1.4;
const WIDEST_ROOM: f32 = HALF_ROOM * MOST_GROWTH;
pub(super) const PILLARS: usize = 4;
pub(super) const PILLAR_RADIUS: f32 = 0.95;
/// From the middle to the pillars, as a share of the way to a wall.
pub(super) const PILLAR_RING: Range<f32> = 0.6..0.66;

pub const REACH: f32 = 1.05;
pub(super) const DIVING_REACH: f32 = 1.45;
/// A new holder cannot pass for this long, nor back to the giver for that much more.
pub const LOCK: Tick = ticks(0.35);
pub const GIVER_LOCK: Tick = ticks(0.8);
pub const EMPTY_HANDED_PACE: f32 = 0.9;

/// Seconds. Each batch of bombs has fuses that are `FUSE_CUT` shorter than the last's.
const FUSE: Range<f32> = 12.0..18.0;
const FUSE_CUT: f32 = 1.5;
const SHORTEST_FUSE: f32 = 6.0;
/// From GO to the first batch, and from a batch's last bang to the next batch.
const FIRST_LULL: Tick = ticks(1.0);
pub(super) const LULL: Tick = ticks(2.5);
/// One bomb is lit for this many beans, so that even 32 are whittled down before the clock.
pub(super) const BEANS_A_BOMB: usize = 5;
const MAX_BOMBS: usize = MAX_BEANS.div_ceil(BEANS_A_BOMB);
pub(super) const BLAST_RADIUS: f32 = 3.5;
/// What a bang does to those near it, and to the holder.
pub(super) const BLAST: Force = Force { speed: 7.0, lift: 6.0, stun: 0.9 };
pub(super) const HOLDER_BLAST: Force = Force { speed: 1.0, lift: 12.0, stun: 2.0 };

pub struct HotPotato {
    /// From the middle to a wall.
    pub(super) half_room: f32,
    pub(super) pillars: [Vec2; PILLARS],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bomb {
    pub holder: BeanId,
    pub(super) giver: BeanId,
    pub(super) held_since: Tick,
    /// Counts its passes, so that the room takes only one pass after each.
    pub(super) handovers: u8,
    pub(super) lit_at: Tick,
    pub bang_at: Tick,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Blast {
    pub at: Tick,
    pub spot: Vec2,
}

#[derive(Clone, PartialEq)]
pub struct State {
    pub bombs: [Option<Bomb>; MAX_BOMBS],
    /// The last time that each bomb went off.
    pub(super) blasts: [Blast; MAX_BOMBS],
    pub(super) batches_lit: u32,
    pub(super) next_batch_at: Tick,
}

impl State {
    pub(super) fn new() -> Self {
        Self {
            bombs: [None; MAX_BOMBS],
            blasts: [Blast { at: LONG_AGO, spot: Vec2::ZERO }; MAX_BOMBS],
            batches_lit: 0,
            next_batch_at: FIRST_LULL,
        }
    }

    pub(super) fn holders(&self) -> impl Iterator<Item = BeanId> + Clone {
        self.bombs.iter().flatten().map(|bomb| bomb.holder)
    }

    pub(super) fn held_by(&self, bean: BeanId) -> Option<&Bomb> {
        self.bombs.iter().flatten().find(|bomb| bomb.holder == bean)
    }

    pub(super) fn is_holder(&self, bean: BeanId) -> bool {
        self.held_by(bean).is_some()
    }

    pub(super) fn may_receive(&self, bomb: &Bomb, to: BeanId, at: Tick) -> bool {
        let lock = if to == bomb.giver { LOCK + GIVER_LOCK } else { LOCK };
        at >= bomb.held_since + lock && !self.is_holder(to)
    }

    pub(super) fn hand_over(&mut self, from: BeanId, to: BeanId, at: Tick) {
        let Some(bomb) = self.bombs.iter_mut().flatten().find(|bomb| bomb.holder == from) else { return };
        bomb.holder = to;
        bomb.giver = from;
        bomb.held_since = at;
        bomb.handovers = bomb.handovers.wrapping_add(1);
    }

    /// The fuse for a bomb of the next batch.
    pub(super) fn draw_fuse(&self, rng: &mut Rng) -> Tick {
        let fuse = rng.range(FUSE) - FUSE_CUT * self.batches_lit as f32;
        ticks(fuse.max(SHORTEST_FUSE))
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Light { bomb: usize, fuse: Tick },
    Pass { handovers: u8, to: BeanId },
    Bang { bomb: usize, spot: Vec2 },
}
wire!(enum Event {
    Light { bomb < MAX_BOMBS, fuse < ticks(60.0) },
    Pass { handovers, to < MAX_BEANS },
    Bang { bomb < MAX_BOMBS, spot within WIDEST_ROOM }
});
