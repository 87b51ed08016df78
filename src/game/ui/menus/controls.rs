//! One device's bindings.

use super::context::MenuContext;
use super::dialogs::{Dialog, Rebinding, Wizard};
use super::page::{Heading, MEDIUM, Page, Rows};
use crate::game::present::text::Text;
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::{Controller, Device, cycle};
use crate::game::ui::prefs::{Control, ControlSpec, Wielded};
use crate::game::ui::widgets::{Glyph, Slot, Ui};
use crate::phys::math::vec2;
use crate::text;

const GLYPH_GAP: f32 = 12.0;

pub struct ControlsPage {
    /// Whose controls are shown.
    pub device: Device,
}

impl Page for ControlsPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Controls"), width: MEDIUM }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        let device = self.device;
        if let Some(pad) = rows.custom(|ui, slot| draw_device(ui, slot, &menu.hud(), device)) {
            let all = &menu.controllers.all;
            let index = all.iter().position(|other| other.device == device);
            let chosen = index.map_or(0, |index| cycle(index, pad.change(), all.len()));
            self.device = all[chosen].device;
        }
        for ControlSpec { control, label, .. } in Control::ALL {
            if rows.custom_button(|ui, slot| draw_binding(ui, slot, label, control, menu.controllers.of(device))) {
                rows.ask(Dialog::Rebinding(Rebinding { device, control, label, since: menu.clock }));
            }
        }
        if rows.button(text!("Back to the usual")) {
            reset(menu, device);
        }
        if let Device::Pad(id) = device
            && rows.button(text!("Set up this pad"))
        {
            rows.ask(Dialog::Wizard(Wizard::new(id)));
        }
    }

    fn note<'a>(&self, _: &HudContext<'a>) -> Option<Text<'a>> {
        Some(text!("To set up a muddled pad, hold any two of its buttons for 3 seconds."))
    }
}

fn reset(menu: &mut MenuContext, device: Device) {
    let Some(pad) = menu.controllers.of(device) else { return };
    menu.prefs.bindings.reset(pad.wielded());
    if let Wielded::Pad(model) = pad.wielded() {
        menu.prefs.layouts.remove(&model);
    }
    menu.controllers.adopt(menu.prefs);
}

fn draw_device(ui: &mut Ui, slot: Slot, hud: &HudContext, device: Device) {
    let owner = match device {
        Device::Keyboard(0) => text!("Keyboard"),
        Device::Keyboard(_) => text!("Keyboard, second seat"),
        Device::Pad(_) if hud.controllers.of(device).is_none() => text!("An unplugged pad"),
        Device::Pad(_) => match hud.seats.player_of(device) {
            Some(player) => text!("Pads like player {number}'s", number = player + 1),
            None => text!("A free pad"),
        },
    };
    ui.chooser(slot, text!("For"), owner);
}

fn draw_binding(ui: &mut Ui, slot: Slot, label: Text, control: Control, pad: Option<Controller>) {
    let field = ui.labelled(slot, label);
    let Some(pad) = pad else { return };
    let glyph = |trigger| Glyph::of_trigger(&pad, trigger);
    let glyphs: &[Glyph] = match pad.scheme.0[control as usize] {
        [first @ Some(_), second @ Some(_)] => &[glyph(first), glyph(second)],
        [first, second] => &[glyph(first.or(second))],
    };
    let height = slot.rect.size.y * 0.7;
    let width: f32 = glyphs.iter().map(|glyph| glyph.width(ui, height) + GLYPH_GAP).sum();
    let mut left = field.centre() - vec2(width / 2.0 - GLYPH_GAP / 2.0, 0.0);
    for glyph in glyphs {
        left.x += glyph.draw(ui, left, height) + GLYPH_GAP;
    }
}
