//! Calling the machines of a party that have gone missing, until they are found or given up.

use super::call::{Answer, Call};
use crate::game::rules::messages::lobby::{Contact, Request};
use crate::platform::socket::Socket;
use std::net::SocketAddr;
use std::time::Duration;

/// The longest gap that a party comes through, with time to notice it and to call again afterwards.
pub const LONGEST_WAIT: Duration = Duration::from_secs(130);
/// A call is begun again this often, since its handshake may have gone stale and its request out of date.
const REDIAL: Duration = Duration::from_secs(4);
/// As many as one message can list.
pub const MOST_CONTACTS: usize = 64;

struct Missing {
    contact: Contact,
    until: Duration,
}

#[derive(Default)]
pub struct Search {
    missing: Vec<Missing>,
    call: Call,
    redial_at: Duration,
}

impl Search {
    pub fn count(&self) -> usize {
        self.missing.len()
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.missing.iter().map(|missing| missing.contact)
    }

    pub fn add(&mut self, contact: Contact, clock: Duration) {
        let is_new = self.contacts().all(|known| known != contact);
        self.missing.retain(|known| known.contact.machine != contact.machine);
        self.missing.insert(0, Missing { contact, until: clock + LONGEST_WAIT });
        self.missing.truncate(MOST_CONTACTS);
        if is_new {
            self.redial_at = clock;
        }
    }

    /// The wait for all of them starts again.
    pub fn renew(&mut self, clock: Duration) {
        for missing in &mut self.missing {
            missing.until = clock + LONGEST_WAIT;
        }
    }

    pub fn forget(&mut self, is_found: impl Fn(&Contact) -> bool) {
        let count = self.count();
        self.missing.retain(|missing| !is_found(&missing.contact));
        if self.count() != count {
            self.redial_at = Duration::ZERO;
        }
    }

    pub fn give_up_on_the_overdue(&mut self, clock: Duration) {
        self.missing.retain(|missing| clock < missing.until);
    }

    pub fn is_due_to_redial(&self, clock: Duration) -> bool {
        !self.missing.is_empty() && clock >= self.redial_at
    }

    pub fn redial(&mut self, request: &Request, clock: Duration) {
        self.call = Call::new(self.contacts().flat_map(Contact::addresses), request);
        self.redial_at = clock + REDIAL;
    }

    pub fn send(&mut self, socket: &mut dyn Socket, clock: Duration) {
        if self.missing.is_empty() {
            self.call = Call::default();
        }
        self.call.send(socket, clock);
    }

    /// Returns an answer that lets this machine in. Whoever gives any other is no longer of this party.
    pub fn hear(&mut self, from: SocketAddr, datagram: &[u8], clock: Duration) -> Option<Answer> {
        let (called, answer) = self.call.hear(from, datagram, clock)?;
        if let Answer::Admitted(..) = answer {
            return Some(answer);
        }
        self.forget(|contact| contact.addresses().any(|address| address == called));
        None
    }
}
