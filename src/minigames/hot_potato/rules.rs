//! The bombs, and who may be handed one.

use super::room::{Room, WIDEST, Walls};
use crate::minigames::prelude::*;
use std::ops::Range;

pub const REACH: f32 = 1.05;
pub(super) const DIVING_REACH: f32 = 1.45;
/// The room takes a pass from no further than this. A machine sees others' beans a little out of place.
pub const LONGEST_PASS: f32 = DIVING_REACH + 2.5;
/// A new holder cannot pass for this long, nor back to the giver for that much more.
pub const LOCK: Tick = ticks(0.35);
pub const GIVER_LOCK: Tick = ticks(0.8);
pub const EMPTY_HANDED_PACE: f32 = 0.9;

/// Seconds. Each batch of bombs has fuses that are `cut` shorter than the last's.
pub(super) struct Fuses {
    first: Range<f32>,
    cut: f32,
    shortest: f32,
}

pub(super) const CLASSIC_FUSES: Fuses = Fuses { first: 12.0..18.0, cut: 1.5, shortest: 6.0 };
pub(super) const BRISK_FUSES: Fuses = Fuses { first: 9.5..13.0, cut: 1.0, shortest: 5.5 };
/// From GO to the first batch, and from a batch's last bang to the next batch.
const FIRST_LULL: Tick = ticks(1.0);
pub(super) const LULL: Tick = ticks(2.5);
const MAX_BOMBS: usize = bombs_for(MAX_BEANS);
pub(super) const BLAST_RADIUS: f32 = 3.5;
/// What a bang does to those near it, and to the holder.
pub(super) const BLAST: Force = Force { speed: 7.0, lift: 6.0, stun: 0.9 };
pub(super) const HOLDER_BLAST: Force = Force { speed: 1.0, lift: 12.0, stun: 2.0 };

/// Two for every five beans, so that even 32 are whittled down in seven batches.
pub(super) const fn bombs_for(beans: usize) -> usize {
    match beans {
        0..=1 => 0,
        2..=4 => 1,
        _ => beans * 2 / 5,
    }
}

/// For everyone, with the extras, so that a tiny field is not settled by a bang or two.
pub(super) fn spare_lives_for(beans: usize) -> u8 {
    match beans {
        2 => 2,
        3..=4 => 1,
        _ => 0,
    }
}

pub struct HotPotato {
    pub room: Room,
    pub(super) fuses: Fuses,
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
    pub walls: Walls,
}

impl State {
    pub(super) fn new(half_room: f32) -> Self {
        Self {
            bombs: [None; MAX_BOMBS],
            blasts: [Blast { at: LONG_AGO, spot: Vec2::ZERO }; MAX_BOMBS],
            batches_lit: 0,
            next_batch_at: FIRST_LULL,
            walls: Walls::at_rest(half_room),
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
    pub(super) fn draw_fuse(&self, fuses: &Fuses, rng: &mut Rng) -> Tick {
        let fuse = rng.range(fuses.first.clone()) - fuses.cut * self.batches_lit as f32;
        ticks(fuse.max(fuses.shortest))
    }
}

#[derive(Clone, Copy)]
pub enum Event {
    Light { bomb: usize, fuse: Tick },
    Pass { handovers: u8, to: BeanId },
    Bang { bomb: usize, spot: Vec2 },
    CloseIn { beans_left: usize },
}
wire!(enum Event {
    Light { bomb < MAX_BOMBS, fuse < ticks(60.0) },
    Pass { handovers, to < MAX_BEANS },
    Bang { bomb < MAX_BOMBS, spot within WIDEST },
    CloseIn { beans_left < MAX_BEANS }
});
