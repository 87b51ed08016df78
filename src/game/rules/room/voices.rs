//! Which voices one machine is sent.

use crate::game::rules::base::{BeanId, LONG_AGO, Tick, ticks};
use crate::game::rules::messages::speech::MOST_VOICES;

/// A talker keeps its channel through a pause this long.
const PAUSE: Tick = ticks(0.3);

#[derive(Clone, Copy)]
struct Channel {
    talker: BeanId,
    used_at: Tick,
}

pub(super) struct Ears {
    /// A bit for each seat; none with voice chat off.
    pub wanted: Option<u32>,
    channels: [Channel; MOST_VOICES],
}

impl Default for Ears {
    fn default() -> Self {
        Self { wanted: None, channels: [Channel { talker: 0, used_at: LONG_AGO }; MOST_VOICES] }
    }
}

impl Ears {
    /// Gives a talker a channel, if they are wanted and there is one, and says whether it did.
    pub fn tune_in(&mut self, talker: BeanId, now: Tick) -> bool {
        let is_wanted = self.wanted.is_some_and(|seats| seats & (1 << talker) != 0);
        if !is_wanted {
            return false;
        }
        let is_open = |channel: &&mut Channel| channel.talker == talker || now - channel.used_at > PAUSE;
        // The latest used is the talker's own, if they have one.
        let Some(channel) = self.channels.iter_mut().filter(is_open).max_by_key(|channel| channel.used_at) else {
            return false;
        };
        *channel = Channel { talker, used_at: now };
        true
    }
}
