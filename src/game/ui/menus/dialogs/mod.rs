//! What has the whole screen until it is answered: typing, waiting for a key to bind, and the pad wizard.

mod rebinding;
mod typing;
mod wizard;

pub use rebinding::Rebinding;
pub use typing::{Question, Typing};
pub use wizard::{Wizard, WizardTrigger};

use super::context::MenuContext;
use crate::game::present::text::Text;
use crate::game::ui::input::{Device, KEYBOARD, SECOND_KEYBOARD};
use crate::game::ui::widgets::Ui;

pub enum Dialog {
    Typing(Typing),
    Rebinding(Rebinding),
    Wizard(Wizard),
}

impl Dialog {
    pub fn title(&self) -> Text<'static> {
        match self {
            Self::Typing(typing) => typing.prompt(),
            Self::Rebinding(rebinding) => rebinding.label,
            Self::Wizard(_) => wizard::TITLE,
        }
    }

    fn device(&self) -> Device {
        match self {
            Self::Typing(typing) => typing.device,
            Self::Rebinding(rebinding) => rebinding.device,
            Self::Wizard(wizard) => Device::Pad(wizard.pad),
        }
    }

    /// Gives it one tick, and hands it back unless it is over. Esc ends any, and so does unplugging its pad.
    pub fn run(mut self, menu: &mut MenuContext) -> Option<Self> {
        let pad = menu.controllers.of(self.device())?;
        let is_over = match &mut self {
            _ if menu.controllers.keyboard().goes_back() => true,
            Self::Typing(typing) => typing.run(&pad, menu),
            Self::Rebinding(rebinding) => rebinding.run(&pad, menu),
            Self::Wizard(wizard) => wizard.run(&pad, menu),
        };
        // Or an answer would go on to ask for a seat.
        for device in [pad.device, KEYBOARD, SECOND_KEYBOARD] {
            menu.controllers.swallow(device);
        }
        if is_over { None } else { Some(self) }
    }

    pub fn draw(&self, ui: &mut Ui, menu: &MenuContext) {
        ui.mouse = None;
        match self {
            Self::Typing(typing) => typing.draw(ui, menu.controllers),
            Self::Rebinding(rebinding) => rebinding.draw(ui, menu.clock),
            Self::Wizard(wizard) => wizard.draw(ui),
        }
    }
}
