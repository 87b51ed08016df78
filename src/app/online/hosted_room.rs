//! A party that other machines can join.

use super::SEND_INTERVAL;
use super::search::{MOST_CONTACTS, Search};
use crate::app::party::Party;
use crate::game::rules::base::wire::encode;
use crate::game::rules::base::{Tick, one_way};
use crate::game::rules::messages::lobby::{Admission, Advert, Contact, Intent, Request, Verdict};
use crate::game::rules::messages::{Mailbox, ToClient, ToRoom};
use crate::game::rules::show::PeerId;
use crate::net::{LinkId, Listener, Parting};
use crate::platform::clock::fresh_seed;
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
    pub party: Party,
    /// Stays with the show when its host changes.
    pub id: u64,
    /// Only a server's rooms have one.
    pub code: Option<String>,
    pub password: String,
    /// Random, and this program's for as long as it runs.
    pub machine: u64,
    /// For those of the party who are missing. A server only waits for them.
    pub search: Search,
    /// In the order that they came.
    visitors: Vec<Visitor>,
    inbox: Mailbox<ToRoom>,
    chatting_until: Duration,
}

impl HostedRoom {
    pub fn new(party: Party) -> Self {
        Self {
            party,
            id: fresh_seed(),
            code: None,
            password: String::new(),
            machine: fresh_seed(),
            search: Search::default(),
            visitors: Vec::new(),
            inbox: Mailbox::default(),
            chatting_until: Duration::ZERO,
        }
    }

    pub fn is_deserted(&self) -> bool {
        self.visitors.is_empty()
    }

    pub fn answer(&mut self, listener: &mut Listener, from: SocketAddr, request: &Request, clock: Duration) {
        if !self.password.is_empty() && request.password != self.password {
            return listener.decline(from, encode(&Verdict::WrongPassword));
        }
        if !self.party.room.has_room_for(request.people.max(1)) {
            return listener.decline(from, encode(&Verdict::Full));
        }
        let admission = Admission { room: self.id, code: self.code.clone(), machine: self.machine };
        let Some(link) = listener.admit(from, encode(&Verdict::Admitted { admission }), clock) else { return };
        // It has noticed a gap that this end has yet to.
        if let Some(index) = self.visitors.iter().position(|visitor| visitor.contact.machine == request.machine) {
            self.see_off(index, listener, Parting::Silence);
        }
        // A game that has been started again calls as a new machine, from its old address.
        let is_fresh = !matches!(request.intent, Intent::Return { .. });
        self.search.forget(|it| it.machine == request.machine || (is_fresh && it.address.ip() == from.ip()));
        let peer = self.party.room.admit(self.party.now);
        self.visitors.push(Visitor { peer, link, contact: Contact::of(from, request), sent_at: 0 });
        self.share_contacts();
    }

    /// Drops the guests who have left, been removed or fallen silent; or after this machine has slept, all of them.
    /// Says whether any went without a goodbye, and so may be back.
    pub fn see_off_the_gone(&mut self, listener: &mut Listener, has_slept: bool, clock: Duration) -> bool {
        self.receive(listener);
        self.search.give_up_on_the_overdue(clock);
        let expelled = std::mem::take(&mut self.party.room.expelled);
        let count = self.visitors.len();
        let mut fell_silent = false;
        for index in (0..count).rev() {
            let Visitor { peer, link, contact, .. } = self.visitors[index];
            let link = listener.link(link).map(|(link, _)| link);
            let parting = match &link {
                _ if expelled.contains(&peer) => Some(Parting::Expelled),
                Some(link) if !has_slept => link.parting(clock),
                _ => Some(Parting::Silence),
            };
            let Some(parting) = parting else {
                self.party.room.set_quiet(peer, link.is_some_and(|link| link.silence(clock) > QUIET));
                continue;
            };
            if matches!(parting, Parting::Silence | Parting::Overload) {
                self.search.add(contact, clock);
                fell_silent = true;
            }
            self.see_off(index, listener, parting);
        }
        if self.visitors.len() != count {
            self.share_contacts();
        }
        fell_silent
    }

    fn see_off(&mut self, index: usize, listener: &mut Listener, parting: Parting) {
        let visitor = self.visitors.remove(index);
        listener.hang_up(visitor.link, parting);
        self.party.room.dismiss(visitor.peer);
    }

    pub fn tick(&mut self, listener: &mut Listener, clock: Duration) {
        let now = self.party.now + 1;
        self.party.tick();
        self.send_speech(listener, clock);
        for visitor in &mut self.visitors {
            let mailbox = self.party.room.outboxes.to(visitor.peer);
            if (mailbox.pressing || now - visitor.sent_at >= SEND_INTERVAL)
                && let Some((link, socket)) = listener.link(visitor.link)
            {
                link.send(socket, &mailbox.sure, &mailbox.fleeting, clock);
                mailbox.clear();
                visitor.sent_at = now;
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
            self.party.room.receive(visitor.peer, &self.inbox, self.party.now + 1);
        }
    }

    fn send_speech(&mut self, listener: &mut Listener, clock: Duration) {
        for visitor in &self.visitors {
            let speech = &mut self.party.room.outboxes.to(visitor.peer).once;
            if !speech.is_empty()
                && let Some((link, socket)) = listener.link(visitor.link)
            {
                link.send_once(socket, speech);
                self.chatting_until = clock + LULL;
            }
            speech.clear();
        }
    }

    /// Strangers on a server are never told each other's addresses.
    fn share_contacts(&mut self) {
        for (index, visitor) in self.visitors.iter().enumerate().filter(|_| self.code.is_none()) {
            let everyone = self.visitors.iter().map(|other| other.contact).chain(self.search.contacts());
            let others = everyone.filter(|&other| other != visitor.contact).take(MOST_CONTACTS).collect();
            self.party.room.outboxes.to(visitor.peer).send(&ToClient::Contacts { rank: index + 1, others });
        }
    }

    pub fn advert(&self, port: u16) -> Advert {
        let show = self.party.room.show();
        Advert {
            room: one_way(&[&self.id.to_le_bytes()]),
            port: port.into(),
            leader: show.people().next().map(|member| member.name.clone()).unwrap_or_default(),
            people: show.people().count(),
            locked: !self.password.is_empty(),
        }
    }

    /// Says goodbye to every guest.
    pub fn close(&mut self, listener: &mut Listener) {
        while !self.visitors.is_empty() {
            self.see_off(0, listener, Parting::Goodbye);
        }
    }
}
