//! The pause menu.

use super::context::MenuContext;
use super::controls::ControlsPage;
use super::leave_show::LeaveShowPage;
use super::page::{Heading, NARROW, Next, Page, Rows};
use super::party::PartyPage;
use super::quit::QuitPage;
use super::settings::SettingsPage;
use crate::game::present::connection::NetCommand;
use crate::game::ui::hud::HudContext;
use crate::game::ui::seats::NO_PAD;

pub struct PausePage;

impl Page for PausePage {
    fn heading(&self, hud: &HudContext) -> Heading {
        let title = if hud.network.is_cut_off() {
            "Cut off"
        } else if hud.network.is_online() {
            "The show goes on"
        } else {
            "Paused"
        };
        Heading { title, width: NARROW }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        if menu.network.is_cut_off() {
            rows.way_back("Keep calling");
            if rows.button("Play on alone") {
                menu.network.commands.push(NetCommand::PlayAlone);
                rows.go(Next::CloseAll);
            }
        } else {
            rows.way_back("Resume");
            rows.link("Party and voice", PartyPage);
            rows.link("Settings", SettingsPage);
            rows.link("Controls", ControlsPage { device: rows.device() });
        }
        rows.link("Start menu", LeaveShowPage);
        rows.link("Quit", QuitPage);
    }

    fn write_note(&self, hud: &HudContext, note: &mut String) {
        let Some(player) = hud.seats.stranded() else { return };
        let Some(seat) = hud.client.seat(player) else { return };
        if hud.client.autopilot.is_none() {
            note.extend([&hud.client.show().members[seat].name, " ", NO_PAD]);
        }
    }
}
