//! Who is talking, who is muted, and where each voice comes from.

use super::director::Vantage;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick, ticks};
use crate::game::rules::client::Client;
use crate::game::rules::messages::speech::EARSHOT;
use crate::phys::math::{FloatExt, Vec3, ramp};

/// Metres within which a voice is at its loudest, and from which it fades away.
const CLOSE: f32 = 2.0;
const FADING: f32 = 24.0;
/// How loud it still is there.
const FAINT: f32 = 0.35;
/// How far to one side a voice can be, where 1 is in one ear only.
const WIDEST_PAN: f32 = 0.8;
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
        for ticks_left in &mut self.listed {
            *ticks_left = (*ticks_left - 1).max(0);
        }
        self.sending = (self.sending - 1).max(0);

        // A bit for each seat.
        let mut wanted = 0;
        for seat in 0..client.show().members.len() {
            if !self.is_muted(client, seat) {
                wanted |= 1 << seat;
            }
        }
        client.listen(is_on.then_some(wanted));
    }

    pub fn is_muted(&self, client: &Client, seat: BeanId) -> bool {
        self.mutes_everyone || self.muted.contains(&client.show().members[seat].seal)
    }

    pub fn toggle_mute(&mut self, client: &Client, seat: BeanId) {
        let seal = client.show().members[seat].seal;
        if self.muted.contains(&seal) {
            self.muted.retain(|&muted| muted != seal);
        } else {
            self.muted.push(seal);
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
    let heard = client.players().map(|(_, own)| match (place_of(client, own), place_of(client, seat)) {
        (Some(ear), Some(mouth)) => loudness_and_pan(ear, mouth, listeners),
        // Outside a round, everyone is close by.
        _ => (1.0, 0.0),
    });
    heard.max_by(|(loudness, _), (other, _)| loudness.total_cmp(other)).unwrap_or_default()
}

/// Where a seat's bean is, while it has one in a round.
fn place_of(client: &Client, seat: BeanId) -> Option<Vec3> {
    if !client.show().is_in_round(client.now()) {
        return None;
    }
    let beans = &client.round()?.moment().bodies.beans;
    beans.entrants.contains(seat).then(|| beans.position[seat])
}

fn loudness_and_pan(ear: Vec3, mouth: Vec3, listeners: &[Vantage]) -> (f32, f32) {
    let distance = mouth.distance(ear);
    let falling_off = 1.0.lerp(FAINT, ramp(CLOSE, FADING, distance).sqrt());
    let loudness = falling_off * ramp(EARSHOT, FADING, distance);

    let remoteness = |camera: &Vantage| camera.focus.distance_squared(ear);
    let pan = match listeners.iter().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) {
        Some(camera) => WIDEST_PAN * (mouth - ear).dot(camera.right) / distance.max(CLOSE),
        None => 0.0,
    };
    (loudness, pan)
}
