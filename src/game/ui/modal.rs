//! What has the whole screen until it is answered: typing, waiting for a key to bind, and the pad wizard.

use super::Couch;
use super::controller::{Device, KEYBOARD, Signal};
use super::typing::{Typed, Typing};
use super::widgets::{Ui, plain};
use super::wizard::{Ending, Wizard};
use crate::game::base::{Tick, ticks};
use crate::game::client::Client;
use crate::game::decor::palette::PINK;
use crate::game::net::lobby::Intent;
use crate::game::prefs::{Control, Wielded};
use crate::game::show::Phase;
use crate::gfx::Rect;
use crate::phys::math::{Vec2, vec2};
use crate::platform::input::Raw;

const LISTENING_TIME: Tick = ticks(6.0);
/// Holding two buttons for this long in a menu starts the wizard, however wrongly they are mapped.
const WIZARD_HOLD: Tick = ticks(3.0);

/// What is being typed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Name(usize),
    Address,
    Password,
    /// The password of the room nearby with this id, which is then joined.
    PasswordFor(u64),
    Code,
}

pub(super) enum Modal {
    Typing(Field, Typing),
    Listening { device: Device, control: Control, since: Tick },
    Wizard(Wizard),
}

impl Couch {
    pub(super) fn mind_strangers(&mut self, client: &Client) {
        let mut pads = self
            .controls
            .all
            .iter()
            .filter(|pad| pad.stick() == Vec2::ZERO && !pad.down(Signal::Up) && !pad.down(Signal::Down));
        let holder = pads.find_map(|pad| {
            let Device::Pad(id) = pad.device else { return None };
            let held = self
                .controls
                .raw
                .iter()
                .filter(|&&(of, raw, value)| of == id && matches!(raw, Raw::Switch(_)) && value > 0.5);
            (held.count() >= 2).then_some(id)
        });
        self.wizard_hold_ticks = if holder.is_some() { self.wizard_hold_ticks + 1 } else { 0 };
        let pad = self.controls.stranger.or(holder.filter(|_| self.wizard_hold_ticks == WIZARD_HOLD));
        if self.modal.is_none() && (client.phase() == Phase::Menu || !self.pages.is_empty()) {
            self.modal = pad.map(|pad| Modal::Wizard(Wizard::new(pad)));
        }
    }

    pub(super) fn run_modal(&mut self, client: &mut Client, mut modal: Modal) {
        let device = match modal {
            Modal::Typing(_, Typing { device, .. }) | Modal::Listening { device, .. } => device,
            Modal::Wizard(Wizard { pad, .. }) => Device::Pad(pad),
        };
        let Some(pad) = self.controls.of(device) else { return };
        let escaped = self.controls.all[0].goes_back();
        let done = match &mut modal {
            _ if escaped => true,
            Modal::Typing(field, typing) => {
                let typed = typing.run(pad, &self.controls.typed);
                if let Some(Typed::Done(text)) = &typed {
                    self.finish_typing(client, *field, text.clone());
                }
                typed.is_some()
            }
            &mut Modal::Listening { control, since, .. } => {
                // A key goes to whichever of the keyboard's seats has it now.
                let trigger = if pad.model.is_some() {
                    pad.trigger
                } else {
                    self.controls.all[0].trigger.or(self.controls.all[1].trigger)
                };
                if let Some(trigger) =
                    trigger.filter(|it| it.name().is_some() && (!it.is_reserved() || control == Control::Pause))
                {
                    self.prefs.bindings.rebind(pad.wielded(), control, trigger);
                    self.controls.adopt(&self.prefs);
                }
                let called_off = self.controls.all.iter().any(|other| other.goes_back());
                trigger.is_some() || called_off || self.clock - since > LISTENING_TIME
            }
            Modal::Wizard(wizard) => {
                let ending = wizard.run(&self.controls.raw);
                if let (Some(Ending::Mapped(layout)), Wielded::Pad(model)) = (&ending, pad.wielded()) {
                    self.prefs.layouts.insert(model, layout.clone());
                    self.controls.adopt(&self.prefs);
                    self.notify("The pad is set up".into());
                }
                ending.is_some()
            }
        };
        [device, KEYBOARD, Device::Keyboard(1)].into_iter().for_each(|device| self.controls.swallow(device));
        self.modal = (!done).then_some(modal);
    }

    fn finish_typing(&mut self, client: &mut Client, field: Field, text: String) {
        match field {
            Field::Name(player) => self.rename(client, player, &text),
            Field::Address => self.prefs.address = text,
            Field::Password => self.password = text,
            Field::PasswordFor(room) => self.join_nearby(room, text),
            Field::Code => self.call(Intent::Code { code: text, make: false }),
        }
    }

    pub(super) fn draw_modal(&self, ui: &mut Ui, modal: &Modal) {
        ui.mouse = None;
        match modal {
            Modal::Typing(_, typing) => self.controls.of(typing.device).iter().for_each(|pad| typing.draw(ui, pad)),
            Modal::Wizard(wizard) => wizard.draw(ui),
            &Modal::Listening { device, control, since } => {
                let card = ui.dialog(Control::ALL[control as usize].2, vec2(600.0, 150.0));
                let what = if let Device::Pad(_) = device { "Press its new button" } else { "Press its new key" };
                ui.text(what, card.at(0.5, 0.36), plain(42.0));
                let left = 1.0 - (self.clock - since) as f32 / LISTENING_TIME as f32;
                ui.meter(Rect::centred(card.at(0.5, 0.74), vec2(card.size.x - 60.0, 16.0)), left, PINK);
            }
        }
    }
}
