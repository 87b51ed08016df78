//! A room's mail, by peer.

use super::envelopes::ToClient;
use super::mailbox::Mailbox;
use crate::game::rules::base::wire::Writer;
use crate::game::rules::show::PeerId;

/// Indexed by [`PeerId`].
#[derive(Default)]
pub struct Outboxes(pub Vec<Mailbox<ToClient>>);

impl Outboxes {
    pub fn to(&mut self, peer: PeerId) -> &mut Mailbox<ToClient> {
        &mut self.0[peer]
    }

    pub fn broadcast(&mut self, message: &ToClient) {
        self.broadcast_with(message, |_| {});
    }

    /// `rest` writes what follows the message.
    pub fn broadcast_with(&mut self, message: &ToClient, rest: impl Fn(&mut Writer)) {
        for mailbox in &mut self.0 {
            mailbox.send_with(message, &rest);
        }
    }
}
