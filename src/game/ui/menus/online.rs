//! Hosting a game, and the way to joining one.

use super::context::MenuContext;
use super::join::{JoinPage, password_row};
use super::page::{Heading, MEDIUM, Page, Rows};
use crate::game::present::connection::NetCommand;
use crate::game::rules::messages::lobby::DEFAULT_PORT;
use crate::game::ui::hud::HudContext;
use crate::text;

pub struct OnlinePage;

impl Page for OnlinePage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Play online"), width: MEDIUM }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        rows.link(text!("Join a game"), JoinPage);
        if rows.button(text!("Host a game")) {
            let password = menu.network.password.clone();
            menu.network.commands.push(NetCommand::Host { port: DEFAULT_PORT, password });
        }
        password_row(rows, menu);
    }
}
