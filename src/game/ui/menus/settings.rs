//! The settings.

use super::context::MenuContext;
use super::controls::ControlsPage;
use super::page::{Heading, Page, Rows, WIDE};
use crate::game::present::art::palette::GREEN;
use crate::game::present::settings::Setting;
use crate::game::present::text::{Text, first_letters};
use crate::game::ui::hud::HudContext;
use crate::game::ui::input::cycle_names;
use crate::game::ui::widgets::{Slot, Ui, plain};
use crate::text;

/// Characters of a microphone's name that its row shows.
const MICROPHONE_SHOWN: usize = 30;

pub struct SettingsPage;

impl Page for SettingsPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Settings"), width: WIDE }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        for setting in Setting::ALL.into_iter().filter(|setting| setting.applies()) {
            rows.setting(setting.label(), setting, &mut menu.prefs.settings);
            if setting == Setting::VoiceChat {
                microphone_rows(rows, menu);
            }
        }
        rows.link(text!("Controls"), ControlsPage { device: rows.device() });
    }
}

fn microphone_rows(rows: &mut Rows, menu: &mut MenuContext) {
    // The system's own choice comes first, and has no name.
    let chosen = &mut menu.prefs.microphone;
    let name = if chosen.is_empty() {
        text!("The usual one")
    } else {
        Text::verbatim(first_letters(chosen, MICROPHONE_SHOWN))
    };
    if let Some(step) = rows.chooser(text!("Microphone"), name) {
        *chosen = cycle_names(&menu.chat.microphones, chosen, step);
    }
    rows.custom(|ui, slot| draw_level(ui, slot, menu.chat.level));
}

fn draw_level(ui: &mut Ui, slot: Slot, level: Option<f32>) {
    let field = ui.labelled(slot.with_paler_cursor(0.6), text!("Its level"));
    if let Some(level) = level {
        ui.meter(field.inset(14.0), level, GREEN);
    } else {
        ui.text(text!("Closed until you are online"), field.centre(), plain(24.0).within(field.size.x - 16.0));
    }
}
