//! In a game that streams, seeing the room's state sooner is an advantage. So each machine's mail is held back until
//! it would have reached the slowest, and the host sees no more than its guests.

use crate::game::rules::base::Tick;
use crate::game::rules::messages::Outboxes;
use crate::game::rules::show::PeerId;
use std::collections::VecDeque;

/// A machine further off than this, each way, is on its own.
const LONGEST: usize = 12;
/// The share of the way that a lag moves toward each new measure of it.
const SMOOTHING: f32 = 0.02;

#[derive(Clone, Copy, Default)]
struct Distance {
    /// Ticks, smoothed.
    lag: f32,
    /// Ticks of mail that it has yet to be given.
    owed: usize,
}

pub(super) struct LatencyEqualiser {
    /// Each recent tick's mail, the newest first.
    held: VecDeque<Outboxes>,
    peers: Vec<Distance>,
}

impl LatencyEqualiser {
    pub fn new() -> Self {
        Self { held: (0..=LONGEST).map(|_| Outboxes::default()).collect(), peers: Vec::new() }
    }

    /// Where this tick's mail goes in place of the real outboxes.
    pub fn outboxes(&mut self, real: &Outboxes) -> &mut Outboxes {
        self.peers.resize(real.0.len(), Distance::default());
        self.held[0].0.resize_with(real.0.len(), Default::default);
        &mut self.held[0]
    }

    /// A peer that has just been told everything is owed nothing.
    pub fn forget(&mut self, peer: PeerId) {
        for mail in &mut self.held {
            if let Some(mailbox) = mail.0.get_mut(peer) {
                mailbox.clear();
            }
        }
    }

    /// Ends a tick. `lags` has how old each playing peer's last report is; with none, everything goes.
    pub fn release(&mut self, lags: impl Iterator<Item = (PeerId, Tick)>, real: &mut Outboxes) {
        let mut slowest = 0.0f32;
        for (peer, lag) in lags {
            let smoothed = &mut self.peers[peer].lag;
            *smoothed += ((lag as f32).clamp(0.0, LONGEST as f32) - *smoothed) * SMOOTHING;
            slowest = slowest.max(*smoothed);
        }
        for (peer, (distance, mailbox)) in self.peers.iter_mut().zip(&mut real.0).enumerate() {
            distance.owed += 1;
            while distance.owed > (slowest - distance.lag).max(0.0) as usize {
                distance.owed -= 1;
                if let Some(held) = self.held[distance.owed].0.get_mut(peer) {
                    mailbox.append(held);
                }
            }
        }
        self.held.rotate_right(1);
    }
}
