//! Tells one pad that shows up as two devices from two people pressing at once.
//!
//! A twin repeats every press. So a device that has stayed silent through another's is someone else's for good,
//! however closely their presses fall after that.

use super::controller::{Controller, Device};
use crate::game::rules::base::Tick;

/// A pad that appears twice gives each press twice, at most this far apart.
pub const ECHO: Tick = 3;
/// Room for a full couch, so that play does not allocate.
const USUAL_PAIRS: usize = 64;

pub struct Twins {
    /// The pairs that are known not to be twins.
    apart: Vec<[Device; 2]>,
}

impl Default for Twins {
    fn default() -> Self {
        Self { apart: Vec::with_capacity(USUAL_PAIRS) }
    }
}

impl Twins {
    /// Looks at the presses whose echoes have had time to come. Only Confirm counts, which every device has.
    pub fn observe(&mut self, devices: &[Controller], now: Tick) {
        let pressed_at = now - ECHO;
        for presser in devices.iter().filter(|device| device.confirmed_at == pressed_at) {
            for other in devices {
                let was_listening = other.plugged_at < pressed_at - ECHO;
                let stayed_silent = other.triggered_at.max(other.raw_pressed_at) < pressed_at - ECHO;
                if was_listening && stayed_silent && self.may_be_one(presser, other) {
                    self.apart.push([presser.device, other.device]);
                }
            }
        }
    }

    /// Two pads of one model never are.
    pub fn may_be_one(&self, a: &Controller, b: &Controller) -> bool {
        let model = |device: &Controller| device.model.map(|model| (model.id, model.known));
        let known_apart = self.apart.iter().any(|pair| pair.contains(&a.device) && pair.contains(&b.device));
        model(a) != model(b) && !known_apart
    }

    pub fn forget(&mut self, device: Device) {
        self.apart.retain(|pair| !pair.contains(&device));
    }
}
