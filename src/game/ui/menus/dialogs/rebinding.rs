//! Waiting for the key or button that a control is to have.

use crate::game::present::art::palette::PINK;
use crate::game::present::text::Text;
use crate::game::rules::base::{Tick, ticks};
use crate::game::ui::input::{Controller, Device};
use crate::game::ui::menus::context::MenuContext;
use crate::game::ui::prefs::{Control, Trigger};
use crate::game::ui::widgets::{Ui, plain};
use crate::gfx::Rect;
use crate::phys::math::vec2;
use crate::text;

const PATIENCE: Tick = ticks(6.0);

pub struct Rebinding {
    pub device: Device,
    pub control: Control,
    pub label: Text<'static>,
    pub since: Tick,
}

impl Rebinding {
    /// Says whether it is over.
    pub fn run(&self, pad: &Controller, menu: &mut MenuContext) -> bool {
        let trigger = match self.device {
            Device::Pad(_) => pad.trigger,
            Device::Keyboard(_) => menu.controllers.key_pressed(),
        };
        let Some(trigger) = trigger else {
            let is_called_off = menu.controllers.all.iter().any(Controller::goes_back);
            return is_called_off || menu.clock - self.since > PATIENCE;
        };
        if self.accepts(trigger) {
            menu.prefs.bindings.rebind(pad.wielded(), self.control, trigger);
            menu.controllers.adopt(menu.prefs);
        }
        true
    }

    /// One with no name could not be saved.
    fn accepts(&self, trigger: Trigger) -> bool {
        trigger.name().is_some() && (!trigger.is_reserved() || self.control == Control::Pause)
    }

    pub fn draw(&self, ui: &mut Ui, clock: Tick) {
        let card = ui.titled_card(self.label, vec2(600.0, 150.0));
        let request = match self.device {
            Device::Pad(_) => text!("Press its new button"),
            Device::Keyboard(_) => text!("Press its new key"),
        };
        ui.text(request, card.at(0.5, 0.36), plain(42.0));
        let time_left = 1.0 - (clock - self.since) as f32 / PATIENCE as f32;
        ui.meter(Rect::centred(card.at(0.5, 0.74), vec2(card.size.x - 60.0, 16.0)), time_left, PINK);
    }
}
