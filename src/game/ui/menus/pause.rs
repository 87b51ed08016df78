//! The pause menu, with the present game's rules below it.

use super::context::MenuContext;
use super::controls::ControlsPage;
use super::leave_show::LeaveShowPage;
use super::page::{Heading, NARROW, Next, Page, Rows};
use super::party::PartyPage;
use super::quit::QuitPage;
use super::settings::SettingsPage;
use crate::game::present::connection::NetCommand;
use crate::game::present::text::Text;
use crate::game::rules::round::Action;
use crate::game::ui::gameplay::is_skippable;
use crate::game::ui::hud::HudContext;
use crate::text;

pub struct PausePage;

impl Page for PausePage {
    fn heading(&self, hud: &HudContext) -> Heading {
        let title = if hud.network.is_cut_off() {
            text!("Cut off")
        } else if hud.network.is_online() {
            text!("The show goes on")
        } else {
            text!("Paused")
        };
        Heading { title, width: NARROW }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        if menu.network.is_cut_off() {
            rows.way_back(text!("Keep calling"));
            if rows.button(text!("Play on alone")) {
                menu.network.commands.push(NetCommand::PlayAlone);
                rows.go(Next::CloseAll);
            }
        } else {
            rows.way_back(text!("Resume"));
            if is_skippable(menu.client, menu.network) && rows.button(text!("Skip ahead")) {
                menu.gameplay.skip(menu.client);
                rows.go(Next::CloseAll);
            }
            rows.link(text!("Party and voice"), PartyPage);
            rows.link(text!("Settings"), SettingsPage);
            rows.link(text!("Controls"), ControlsPage { device: rows.device() });
        }
        rows.link(text!("Start menu"), LeaveShowPage);
        rows.link(text!("Quit"), QuitPage);
    }

    fn note<'a>(&self, hud: &HudContext<'a>) -> Option<Text<'a>> {
        let goal = hud.client.present_game().map(|game| Text::new(&game.goal));
        call_for_a_pad(hud).or(goal)
    }

    fn controls(&self, hud: &HudContext) -> &'static [(Action, &'static str)] {
        hud.client.present_game().map_or(&[], |game| game.info.controls)
    }
}

fn call_for_a_pad<'a>(hud: &HudContext<'a>) -> Option<Text<'a>> {
    if hud.client.autopilot.is_some() {
        return None;
    }
    let seat = hud.client.seat(hud.seats.stranded()?)?;
    let name = &hud.client.show().members[seat].name;
    Some(text!("{name} has no pad. Press a button on a free one.", name = name))
}
