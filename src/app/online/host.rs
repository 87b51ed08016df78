//! A player's machine that listens: it is running the party's room, or has lost the party and may come to.
//!
//! Machines that have lost each other all call one another, each giving its [`Standing`]. A call is let in only by a
//! machine that stands higher, and a machine that is let in gives up whatever room it had. So any that can reach each
//! other end in one room, which has the show that got furthest.

use super::call::Answer;
use super::discovery::Beacon;
use super::search::Search;
use super::venue::Venue;
use crate::game::base::wire::{decode, encode};
use crate::game::net::lobby::{Contact, Intent, Request, Standing, Verdict};
use crate::platform::net::{Listener, Socket};
use std::net::SocketAddr;
use std::time::Duration;

/// Two lost machines that meet give a host that is still running this long to be heard from.
const HESITATION: Duration = Duration::from_millis(1200);
/// A lost machine lets nobody in for this long after hearing from one that stands higher.
const DEFERENCE: Duration = Duration::from_secs(3);

/// A machine that is waiting at the door of one that has lost the party too.
struct Knocker {
    from: SocketAddr,
    request: Request,
    since: Duration,
}

pub struct Host {
    pub listener: Listener,
    pub beacon: Option<Beacon>,
    /// Its place in line for hosting, as the last room that it was in gave it.
    pub rank: usize,
    knockers: Vec<Knocker>,
    defers_until: Duration,
}

impl Host {
    pub fn new(socket: Box<dyn Socket>, rank: usize) -> Self {
        let listener = Listener::new(socket, &super::version());
        Self { listener, beacon: None, rank, knockers: Vec::new(), defers_until: Duration::ZERO }
    }

    /// Reads the socket, and answers its callers. Returns an answer by which another machine has let this one in.
    pub fn listen(&mut self, venue: &mut Venue, own: Standing, clock: Duration) -> Option<Answer> {
        let mut let_in = None;
        let requests = self.listener.receive(clock, |from, datagram| {
            if let_in.is_none() {
                let_in = venue.search.hear(from, datagram, clock);
            }
        });
        for (from, request) in requests.into_iter().filter(|_| let_in.is_none()) {
            if let Ok(request) = decode(&request) {
                self.answer(venue, own, Knocker { from, request, since: clock });
            }
        }
        let_in
    }

    fn answer(&mut self, venue: &mut Venue, own: Standing, knocker: Knocker) {
        let Knocker { from, ref request, since: clock } = knocker;
        match request.intent {
            // A server's guests wait for the server.
            _ if venue.code.is_some() => {}
            Intent::Leaderboard | Intent::New { .. } => self.listener.decline(from, encode(&Verdict::NotAServer)),
            Intent::Return { room, .. } if room != venue.id => {
                self.listener.decline(from, encode(&Verdict::NoSuchRoom))
            }
            Intent::Return { standing, .. } if standing.is_above(own) => self.defer_to(&mut venue.search, &knocker),
            _ if own.is_running => venue.answer(&mut self.listener, from, request, clock),
            Intent::Return { .. } => {
                self.knockers.retain(|other| other.from != from);
                self.knockers.push(knocker);
            }
            // There is no party here for a newcomer to join.
            _ => {}
        }
    }

    /// Its call is left unanswered, and it is called back.
    fn defer_to(&mut self, search: &mut Search, knocker: &Knocker) {
        search.add(Contact::of(knocker.from, &knocker.request), knocker.since);
        self.knockers.clear();
        self.defers_until = knocker.since + DEFERENCE;
    }

    /// Whether another lost machine has come, and none that stands higher.
    pub fn has_company(&self, clock: Duration) -> bool {
        clock >= self.defers_until && self.knockers.iter().any(|knocker| clock >= knocker.since + HESITATION)
    }

    pub fn let_knockers_in(&mut self, venue: &mut Venue, clock: Duration) {
        self.knockers.sort_by_key(|knocker| match knocker.request.intent {
            Intent::Return { standing, .. } => standing.rank,
            _ => usize::MAX,
        });
        for Knocker { from, request, .. } in self.knockers.drain(..) {
            venue.answer(&mut self.listener, from, &request, clock);
        }
    }
}
