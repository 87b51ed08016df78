//! A player's machine that listens: it is running the party's room, or has lost the party and may come to.
//!
//! Machines that have lost each other all call one another, each giving its [`HostRank`]. A call is let in only by a
//! machine that stands higher, and a machine that is let in gives up whatever room it had. So any that can reach each
//! other end in one room, which has the show that got furthest.

use super::call::Answer;
use super::discovery::Beacon;
use super::hosted_room::HostedRoom;
use super::membership::Membership;
use super::protocol::version;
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
        let listener = Listener::new(socket, &version());
        Self { listener, beacon: None, rank, join_requests: Vec::new(), defers_until: Duration::ZERO }
    }

    /// Reads the socket, and answers its callers. Returns an answer by which another machine has let this one in.
    /// `running` is the room, if its show is going on here.
    pub fn listen(
        &mut self,
        mut running: Option<&mut HostedRoom>,
        membership: &mut Membership,
        own: HostRank,
        clock: Duration,
    ) -> Option<Answer> {
        let mut let_in = None;
        let requests = self.listener.receive(clock, |from, datagram| {
            if let_in.is_none() {
                let_in = membership.search.hear(from, datagram, clock);
            }
        });
        if let_in.is_some() {
            return let_in;
        }
        for (from, request) in requests {
            if let Ok(request) = decode(&request) {
                self.answer(running.as_deref_mut(), membership, own, JoinRequest { from, request, since: clock });
            }
        }
        None
    }

    fn answer(
        &mut self,
        running: Option<&mut HostedRoom>,
        membership: &mut Membership,
        own: HostRank,
        caller: JoinRequest,
    ) {
        // A server's guests wait for the server.
        if membership.is_on_a_server() {
            return;
        }
        let from = caller.from;
        match (&caller.request.intent, running) {
            (Intent::Leaderboard | Intent::New { .. }, _) => self.listener.decline(from, encode(&Verdict::NotAServer)),
            (Intent::Return { room, .. }, _) if *room != membership.room_id => {
                self.listener.decline(from, encode(&Verdict::NoSuchRoom))
            }
            (Intent::Return { standing, .. }, _) if standing.is_above(own) => {
                self.defer_to(&mut membership.search, &caller)
            }
            (_, Some(hosted)) => hosted.answer(membership, &mut self.listener, from, &caller.request, caller.since),
            (Intent::Return { .. }, None) => {
                self.join_requests.retain(|other| other.from != from);
                self.join_requests.push(caller);
            }
            // There is no party here for a newcomer to join.
            (Intent::Any | Intent::Code { .. }, None) => {}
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

    pub fn admit_join_requests(&mut self, hosted: &mut HostedRoom, membership: &mut Membership, clock: Duration) {
        self.join_requests.sort_by_key(|join_request| match join_request.request.intent {
            Intent::Return { standing, .. } => standing.rank,
            _ => usize::MAX,
        });
        for JoinRequest { from, request, .. } in self.join_requests.drain(..) {
            hosted.answer(membership, &mut self.listener, from, &request, clock);
        }
    }
}
