//! Passing speech on to the machines that can hear it and want to.

use super::Room;
use crate::game::rules::base::{BeanId, LONG_AGO, Tick, ticks};
use crate::game::rules::messages::ToClient;
use crate::game::rules::messages::speech::{EARSHOT, MOST_VOICES, Speech};
use crate::game::rules::show::PeerId;

/// The room's idea of where beans are is a little old.
const SLACK: f32 = 2.0;
/// A talker keeps its place among a machine's voices through a pause this long.
const PAUSE: Tick = ticks(0.3);

pub(super) struct Ears {
    /// A bit for each seat; none with voice chat off.
    pub wanted: Option<u32>,
    /// Who has each place, and when they last used it.
    places: [(BeanId, Tick); MOST_VOICES],
}

impl Default for Ears {
    fn default() -> Self {
        Self { wanted: None, places: [(0, LONG_AGO); MOST_VOICES] }
    }
}

impl Room {
    pub(super) fn relay(&mut self, from: PeerId, player: usize, speech: Speech, now: Tick) -> Option<()> {
        let talker = self.show.seat_of(from, player)?;
        self.peers[from].as_mut().filter(|peer| peer.ears.wanted.is_some())?.speech.spend(now).then_some(())?;
        let place_of = |seat| self.judge.as_ref().filter(|_| self.show.is_in_round(now))?.position(seat);
        let near = |seat| place_of(seat).zip(place_of(talker)).is_none_or(|(a, b)| a.distance(b) < EARSHOT + SLACK);
        for (to, peer) in self.peers.iter_mut().enumerate().filter(|&(to, _)| to != from) {
            let Some(Ears { wanted: Some(wanted), places }) = peer.as_mut().map(|peer| &mut peer.ears) else {
                continue;
            };
            let mut seats =
                (0..self.show.members.len()).filter(|&seat| self.show.members[seat].driver.peer() == Some(to));
            let open = places.iter_mut().filter(|place| place.0 == talker || now - place.1 > PAUSE);
            if let Some(place) =
                open.max_by_key(|place| place.1).filter(|_| *wanted & 1 << talker != 0 && seats.any(near))
            {
                *place = (talker, now);
                self.outboxes.to(to).send(&ToClient::Voice { seat: talker, speech });
            }
        }
        Some(())
    }
}
