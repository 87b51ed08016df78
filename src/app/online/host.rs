//! A player's machine that listens: it is running the party's room, or has lost the party and may come to.
//!
//! Machines that have lost each other all call one another, each giving its [`HostRank`]. A call is let in only by a
//! machine that stands higher, and a machine that is let in gives up whatever room it had. So any that can reach each
//! other end in one room, which has the show that got furthest.

use super::call::Answer;
use super::discovery::Beacon;
use super::hosted_room::HostedRoom;
use super::search::Search;
use crate::game::rules::base::wire::{decode, encode};
use crate::game::rules::messages::lobby::{Contact, HostRank, Intent, Request, Verdict};
use crate::net::Listener;
use crate::platform::socket::Socket;
use std::net::SocketAddr;
use std::time::Duration;

/// Two lost machines that meet give a host that is still running this long to be heard from.
const HESITATION: Duration = Duration::from_millis(1200);
/// A lost machine lets nobody in for this long after hearing from one that stands higher.
const DEFERENCE: Duration = Duration::from_secs(3);

/// A machine that is waiting at the door of one that has lost the party too.
struct JoinRequest {
    from: SocketAddr,
    request: Request,
    since: Duration,
}

pub struct Host {
    pub listener: Listener,
    pub beacon: Option<Beacon>,
    /// Its place in line for hosting, as the last room that it was in gave it.
    pub rank: usize,
    join_requests: Vec<JoinRequest>,
    defers_until: Duration,
}

impl Host {
    pub fn new(socket: Box<dyn Socket>, rank: usize) -> Self {
        let listener = Listener::new(socket, &super::version());
        Self { listener, beacon: None, rank, join_requests: Vec::new(), defers_until: Duration::ZERO }
    }

    /// Reads the socket, and answers its callers. Returns an answer by which another machine has let this one in.
    pub fn listen(&mut self, hosted_room: &mut HostedRoom, own: HostRank, clock: Duration) -> Option<Answer> {
        let mut let_in = None;
        let requests = self.listener.receive(clock, |from, datagram| {
            if let_in.is_none() {
                let_in = hosted_room.search.hear(from, datagram, clock);
            }
        });
        for (from, request) in requests.into_iter().filter(|_| let_in.is_none()) {
            if let Ok(request) = decode(&request) {
                self.answer(hosted_room, own, JoinRequest { from, request, since: clock });
            }
        }
        let_in
    }

    fn answer(&mut self, hosted_room: &mut HostedRoom, own: HostRank, join_request: JoinRequest) {
        let JoinRequest { from, ref request, since: clock } = join_request;
        match request.intent {
            // A server's guests wait for the server.
            _ if hosted_room.code.is_some() => {}
            Intent::Leaderboard | Intent::New { .. } => self.listener.decline(from, encode(&Verdict::NotAServer)),
            Intent::Return { room, .. } if room != hosted_room.id => {
                self.listener.decline(from, encode(&Verdict::NoSuchRoom))
            }
            Intent::Return { standing, .. } if standing.is_above(own) => {
                self.defer_to(&mut hosted_room.search, &join_request)
            }
            _ if own.is_running => hosted_room.answer(&mut self.listener, from, request, clock),
            Intent::Return { .. } => {
                self.join_requests.retain(|other| other.from != from);
                self.join_requests.push(join_request);
            }
            // There is no party here for a newcomer to join.
            _ => {}
        }
    }

    /// Its call is left unanswered, and it is called back.
    fn defer_to(&mut self, search: &mut Search, join_request: &JoinRequest) {
        search.add(Contact::of(join_request.from, &join_request.request), join_request.since);
        self.join_requests.clear();
        self.defers_until = join_request.since + DEFERENCE;
    }

    /// Whether another lost machine has come, and none that stands higher.
    pub fn has_company(&self, clock: Duration) -> bool {
        clock >= self.defers_until
            && self.join_requests.iter().any(|join_request| clock >= join_request.since + HESITATION)
    }

    pub fn admit_join_requests(&mut self, hosted_room: &mut HostedRoom, clock: Duration) {
        self.join_requests.sort_by_key(|join_request| match join_request.request.intent {
            Intent::Return { standing, .. } => standing.rank,
            _ => usize::MAX,
        });
        for JoinRequest { from, request, .. } in self.join_requests.drain(..) {
            hosted_room.answer(&mut self.listener, from, &request, clock);
        }
    }
}
