//! Asks before going back to the start menu.

use super::context::MenuContext;
use super::page::{Heading, NARROW, Next, Page, Rows};
use crate::game::present::connection::NetCommand;
use crate::game::rules::client::Client;
use crate::game::rules::messages::ToRoom;
use crate::game::ui::hud::HudContext;
use crate::game::ui::network::NetworkView;
use crate::game::ui::seats::Seats;
use crate::text;

pub struct LeaveShowPage;

impl Page for LeaveShowPage {
    fn heading(&self, hud: &HudContext) -> Heading {
        let title =
            if can_end_show(hud.client, hud.network) { text!("End this show?") } else { text!("Leave the party?") };
        Heading { title, width: NARROW }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        rows.way_back(text!("No"));
        if rows.button(text!("Yes")) {
            leave_show(menu.client, menu.seats, menu.network);
            rows.go(Next::CloseAll);
        }
    }
}

/// The leader ends it for everyone; anyone else goes offline.
pub fn leave_show(client: &mut Client, seats: &mut Seats, network: &mut NetworkView) {
    seats.always_ready = false;
    if can_end_show(client, network) {
        client.outbox.send(&ToRoom::ToMenu);
    } else {
        network.commands.push(NetCommand::GoOffline);
    }
}

fn can_end_show(client: &Client, network: &NetworkView) -> bool {
    client.leads() && !network.is_cut_off()
}
