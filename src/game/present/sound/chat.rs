//! Who is talking, who is muted, and where each voice comes from.

use super::director::Vantage;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick, ticks};
use crate::game::rules::client::Client;
use crate::game::rules::messages::speech::EARSHOT;
use crate::phys::math::{FloatExt, ramp};

/// Metres within which a voice is at its loudest, and from which it fades away.
const CLOSE: f32 = 2.0;
const FADING: f32 = 24.0;
/// How loud it still is there.
const FAINT: f32 = 0.35;
/// How long after their last word someone still wears a ring, and is still listed.
const TALKING: Tick = ticks(0.3);
const LISTED: Tick = ticks(3.0);

#[derive(Default)]
pub struct Chat {
    pub mutes_everyone: bool,
    /// What the microphones on this machine are called.
    pub microphones: Vec<String>,
    /// How loud the microphone is, from 0 to 1, while it is open.
    pub level: Option<f32>,
    /// By seal, since seats shift.
    muted: Vec<u64>,
    /// Ticks left, for each seat and for this machine.
    listed: [Tick; MAX_BEANS],
    sending: Tick,
}

impl Chat {
    pub fn tick(&mut self, client: &mut Client, is_on: bool) {
        self.listed.iter_mut().chain([&mut self.sending]).for_each(|left| *left = (*left - 1).max(0));
        let unmuted = (0..client.show().members.len()).filter(|&seat| !self.is_muted(client, seat));
        let wanted = unmuted.fold(0, |seats, seat| seats | 1 << seat);
        client.listen(is_on.then_some(wanted));
    }

    pub fn is_muted(&self, client: &Client, seat: BeanId) -> bool {
        self.mutes_everyone || self.muted.contains(&client.show().members[seat].seal)
    }

    pub fn toggle_mute(&mut self, client: &Client, seat: BeanId) {
        let seal = client.show().members[seat].seal;
        match self.muted.iter().position(|&muted| muted == seal) {
            Some(index) => _ = self.muted.swap_remove(index),
            None => self.muted.push(seal),
        }
    }

    pub fn note_heard(&mut self, seat: BeanId) {
        self.listed[seat] = LISTED;
    }

    pub fn note_sent(&mut self) {
        self.sending = TALKING;
    }

    pub fn is_talking(&self, seat: BeanId) -> bool {
        self.listed[seat] > LISTED - TALKING
    }

    pub fn is_listed(&self, seat: BeanId) -> bool {
        self.listed[seat] > 0
    }

    pub fn is_sending(&self) -> bool {
        self.sending > 0
    }
}

/// How loud a seat's voice is to the nearest bean of this machine, and how far right of the camera nearest that bean.
pub fn place_voice(client: &Client, seat: BeanId, listeners: &[Vantage]) -> (f32, f32) {
    let beans =
        client.round().filter(|_| client.show().is_in_round(client.now())).map(|round| &round.moment().bodies.beans);
    let place_of = |seat: BeanId| beans.filter(|beans| beans.entrants.contains(seat)).map(|beans| beans.position[seat]);
    let heard_by = |own: BeanId| {
        let (Some(ear), Some(mouth)) = (place_of(own), place_of(seat)) else { return (1.0, 0.0) };
        let distance = mouth.distance(ear);
        let offset = mouth - ear;
        let camera =
            listeners.iter().min_by(|a, b| a.focus.distance_squared(ear).total_cmp(&b.focus.distance_squared(ear)));
        let loudness = 1.0.lerp(FAINT, ramp(CLOSE, FADING, distance).sqrt()) * ramp(EARSHOT, FADING, distance);
        (loudness, camera.map_or(0.0, |camera| 0.8 * offset.dot(camera.right) / distance.max(CLOSE)))
    };
    client.players().map(|(_, own)| heard_by(own)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}
