//! The guests whom the leader can remove.

use super::confirm_removal::ConfirmRemovalPage;
use super::context::MenuContext;
use super::page::{Heading, MEDIUM, Next, Page, Rows};
use crate::game::rules::base::BeanId;
use crate::game::rules::client::Client;
use crate::game::rules::show::PeerId;
use crate::game::ui::hud::HudContext;
use crate::text;

const ROOM_MACHINE: PeerId = 0;

pub struct RemovalPage;

impl Page for RemovalPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Remove a player"), width: MEDIUM }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        for seat in removable_seats(menu.client) {
            let member = &menu.client.show().members[seat];
            if rows.button(text!("Remove {name}", name = &member.name))
                && let Some(peer) = member.driver.peer()
            {
                rows.go(Next::Replace(Box::new(ConfirmRemovalPage { peer, seal: member.seal })));
            }
        }
    }
}

pub fn removable_seats(client: &Client) -> impl Iterator<Item = BeanId> {
    (0..client.show().members.len()).filter(|&seat| can_remove(client, seat))
}

fn can_remove(client: &Client, seat: BeanId) -> bool {
    let is_guest = client.show().members[seat].driver.peer().is_some_and(|peer| peer != ROOM_MACHINE);
    client.leads() && is_guest && client.players().all(|(_, own)| own != seat)
}
