//! A room that other machines can join.

use super::membership::Membership;
use super::protocol::SEND_INTERVAL;
use super::search::MOST_CONTACTS;
use crate::app::local::Machine;
use crate::game::rules::base::wire::encode;
use crate::game::rules::base::{Tick, one_way};
use crate::game::rules::messages::lobby::{Admission, Advert, Contact, Intent, Request, Verdict};
use crate::game::rules::messages::{Mailbox, ToClient, ToRoom};
use crate::game::rules::room::Room;
use crate::game::rules::show::PeerId;
use crate::net::{LinkId, Listener, Parting};
use std::net::SocketAddr;
use std::time::Duration;

/// After this long a guest's seats may be taken back by the same people from another link.
const QUIET: Duration = Duration::from_millis(600);
/// A silence that ends a conversation.
const LULL: Duration = Duration::from_secs(2);

struct Visitor {
    peer: PeerId,
    link: LinkId,
    contact: Contact,
    sent_at: Tick,
}

pub struct HostedRoom {
    pub room: Box<Room>,
    /// The tick that the room last ran.
    now: Tick,
    /// In the order that they came.
    visitors: Vec<Visitor>,
    inbox: Mailbox<ToRoom>,
    chatting_until: Duration,
}

impl HostedRoom {
    pub fn new(room: Box<Room>, now: Tick) -> Self {
        Self { room, now, visitors: Vec::new(), inbox: Mailbox::default(), chatting_until: Duration::ZERO }
    }

    pub fn is_deserted(&self) -> bool {
        self.visitors.is_empty()
    }

    pub fn answer(
        &mut self,
        membership: &mut Membership,
        listener: &mut Listener,
        from: SocketAddr,
        request: &Request,
        clock: Duration,
    ) {
        if !membership.password.is_empty() && request.password != membership.password {
            return listener.decline(from, encode(&Verdict::WrongPassword));
        }
        if !self.room.has_room_for(request.people.max(1)) {
            return listener.decline(from, encode(&Verdict::Full));
        }
        let admission =
            Admission { room: membership.room_id, code: membership.code.clone(), machine: membership.machine_id };
        let Some(link) = listener.admit(from, encode(&Verdict::Admitted { admission }), clock) else { return };
        // It has noticed a gap that this end has yet to.
        if let Some(index) = self.visitors.iter().position(|visitor| visitor.contact.machine == request.machine) {
            self.see_off(index, listener, Parting::Silence);
        }
        // A game that has been started again calls as a new machine, from its old address.
        let is_fresh = !matches!(request.intent, Intent::Return { .. });
        membership
            .search
            .forget(|missing| missing.machine == request.machine || (is_fresh && missing.address.ip() == from.ip()));
        let peer = self.room.admit(self.now);
        self.visitors.push(Visitor { peer, link, contact: Contact::of(from, request), sent_at: 0 });
        self.share_contacts(membership);
    }

    /// Drops the guests who have left, been removed or fallen silent; or after this machine has slept, all of them.
    /// Says whether any went without a goodbye, and so may be back.
    pub fn see_off_the_gone(
        &mut self,
        membership: &mut Membership,
        listener: &mut Listener,
        has_slept: bool,
        clock: Duration,
    ) -> bool {
        self.receive(listener);
        membership.search.give_up_on_the_overdue(clock);
        let expelled = std::mem::take(&mut self.room.expelled);
        let count = self.visitors.len();
        let mut fell_silent = false;
        for index in (0..count).rev() {
            let Visitor { peer, link, contact, .. } = self.visitors[index];
            let parting = match listener.link(link) {
                _ if expelled.contains(&peer) => Parting::Expelled,
                Some((link, _)) if !has_slept => {
                    let Some(parting) = link.parting(clock) else {
                        self.room.set_quiet(peer, link.silence(clock) > QUIET);
                        continue;
                    };
                    parting
                }
                _ => Parting::Silence,
            };
            if matches!(parting, Parting::Silence | Parting::Overload) {
                membership.search.add(contact, clock);
                fell_silent = true;
            }
            self.see_off(index, listener, parting);
        }
        if self.visitors.len() != count {
            self.share_contacts(membership);
        }
        fell_silent
    }

    fn see_off(&mut self, index: usize, listener: &mut Listener, parting: Parting) {
        let visitor = self.visitors.remove(index);
        listener.hang_up(visitor.link, parting);
        self.room.dismiss(visitor.peer);
    }

    /// Runs the room and its own machine, and sends the guests their mail.
    pub fn tick(&mut self, machine: &mut Machine, listener: &mut Listener, clock: Duration) {
        machine.tick_with(&mut self.room);
        self.now = machine.client.now();
        self.send_speech(listener, clock);
        for visitor in &mut self.visitors {
            let mailbox = self.room.outboxes.to(visitor.peer);
            if (mailbox.pressing || self.now - visitor.sent_at >= SEND_INTERVAL)
                && let Some((link, socket)) = listener.link(visitor.link)
            {
                link.send(socket, &mailbox.sure, &mailbox.fleeting, clock);
                mailbox.clear();
                visitor.sent_at = self.now;
            }
        }
    }

    /// Passes speech on between ticks, if anyone here has spoken lately. Says whether they have.
    pub fn relay(&mut self, listener: &mut Listener, clock: Duration) -> bool {
        let chatting = clock < self.chatting_until;
        if chatting {
            self.receive(listener);
            self.send_speech(listener, clock);
        }
        chatting
    }

    fn receive(&mut self, listener: &mut Listener) {
        for visitor in &self.visitors {
            let Some((link, _)) = listener.link(visitor.link) else { continue };
            self.inbox.collect(&mut link.sure, &mut link.fleeting);
            self.room.receive(visitor.peer, &self.inbox, self.now + 1);
        }
    }

    fn send_speech(&mut self, listener: &mut Listener, clock: Duration) {
        for visitor in &self.visitors {
            let speech = &mut self.room.outboxes.to(visitor.peer).once;
            if !speech.is_empty()
                && let Some((link, socket)) = listener.link(visitor.link)
            {
                link.send_once(socket, speech);
                self.chatting_until = clock + LULL;
            }
            speech.clear();
        }
    }

    fn share_contacts(&mut self, membership: &Membership) {
        // Strangers on a server are never told each other's addresses.
        if membership.is_on_a_server() {
            return;
        }
        for (index, visitor) in self.visitors.iter().enumerate() {
            let everyone = self.visitors.iter().map(|other| other.contact).chain(membership.search.contacts());
            let others = everyone.filter(|&other| other != visitor.contact).take(MOST_CONTACTS).collect();
            self.room.outboxes.to(visitor.peer).send(&ToClient::Contacts { rank: index + 1, others });
        }
    }

    pub fn advert(&self, membership: &Membership, port: u16) -> Advert {
        let show = self.room.show();
        Advert {
            room: one_way(&[&membership.room_id.to_le_bytes()]),
            port: port.into(),
            leader: show.people().next().map(|member| member.name.clone()).unwrap_or_default(),
            people: show.people().count(),
            locked: !membership.password.is_empty(),
        }
    }

    /// Says goodbye to every guest.
    pub fn close(&mut self, listener: &mut Listener) {
        while !self.visitors.is_empty() {
            self.see_off(0, listener, Parting::Goodbye);
        }
    }
}
