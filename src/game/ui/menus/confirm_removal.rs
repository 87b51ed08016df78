//! Asks before removing someone.

use super::context::MenuContext;
use super::page::{Heading, MEDIUM, Next, Page, Rows};
use crate::game::rules::messages::ToRoom;
use crate::game::rules::show::PeerId;
use crate::game::ui::hud::HudContext;
use crate::text;

/// It does not go by their seat, which may shift while the question is open.
pub struct ConfirmRemovalPage {
    pub peer: PeerId,
    pub seal: u64,
}

impl Page for ConfirmRemovalPage {
    fn heading(&self, _: &HudContext) -> Heading {
        Heading { title: text!("Remove them and their couch?"), width: MEDIUM }
    }

    fn rows(&mut self, rows: &mut Rows, menu: &mut MenuContext) {
        rows.way_back(text!("No, keep them"));
        let mut members = menu.client.show().members.iter();
        let target = members.find(|member| member.driver.peer() == Some(self.peer) && member.seal == self.seal);
        if let Some(member) = target
            && rows.button(text!("Remove {name}", name = &member.name))
        {
            menu.client.outbox.send(&ToRoom::Remove { peer: self.peer, seal: self.seal });
            rows.go(Next::Close);
        }
    }
}
