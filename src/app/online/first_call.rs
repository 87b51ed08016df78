//! A call to an address that a player gave, from looking up its name to the answer.

use super::call::{Answer, Call};
use super::protocol::{compare_version, version};
use crate::game::present::text::Notice;
use crate::game::rules::messages::lobby::{Admission, DEFAULT_PORT, Record, Request, Verdict};
use crate::net::Link;
use crate::notice;
use crate::platform::socket::{Lookup, Network, Socket};
use std::time::Duration;

/// For a name to be looked up, and again for its machine to answer.
const PATIENCE: Duration = Duration::from_secs(8);
/// A name may stand for many.
const MOST_ADDRESSES: usize = 8;

pub enum CallState {
    Waiting,
    Admitted(Box<Link>, Admission),
    Leaderboard(Vec<Record>),
    Failed(Notice),
}

pub struct FirstCall {
    pub socket: Box<dyn Socket>,
    /// As it was typed.
    pub address: String,
    request: Request,
    lookup: Lookup,
    /// None until the name has been looked up.
    call: Option<Call>,
    until: Duration,
}

impl FirstCall {
    pub fn new(
        network: &dyn Network,
        socket: Box<dyn Socket>,
        address: String,
        request: Request,
        clock: Duration,
    ) -> Self {
        let lookup = network.look_up(&address, DEFAULT_PORT);
        Self { socket, address, request, lookup, call: None, until: clock + PATIENCE }
    }

    pub fn poll(&mut self, clock: Duration) -> CallState {
        let address = &self.address;
        match self.lookup.try_recv() {
            Ok(Ok(found)) => {
                self.call = Some(Call::new(found.into_iter().take(MOST_ADDRESSES), &self.request));
                self.until = clock + PATIENCE;
            }
            Ok(Err(error)) => {
                return CallState::Failed(notice!(
                    "{address} cannot be found: {cause}",
                    address = address,
                    cause = error
                ));
            }
            Err(_) => {}
        }
        if let Some(call) = &mut self.call
            && let Some(answer) = call.poll(&mut *self.socket, clock)
        {
            return self.understand(answer);
        }
        if clock < self.until {
            return CallState::Waiting;
        }
        CallState::Failed(match self.call {
            None => notice!("{address} cannot be found: the name server did not answer", address = address),
            Some(_) => notice!(
                "Nobody answered at {address}: check the address, and that its UDP port is open",
                address = address
            ),
        })
    }

    fn understand(&self, answer: Answer) -> CallState {
        match answer {
            Answer::Admitted(link, admission) => CallState::Admitted(link, admission),
            Answer::Declined(Verdict::Leaderboard { best }) => CallState::Leaderboard(best),
            Answer::Declined(verdict) => CallState::Failed(self.explain_refusal(&verdict)),
            Answer::OtherVersion(theirs) => CallState::Failed(self.explain_versions(&theirs)),
        }
    }

    fn explain_refusal(&self, verdict: &Verdict) -> Notice {
        match verdict {
            Verdict::WrongPassword if self.request.password.is_empty() => notice!("That game needs a password"),
            Verdict::WrongPassword => notice!("That is the wrong password"),
            Verdict::Full => notice!("That game is full: try again when someone leaves"),
            Verdict::NotAServer => {
                notice!("{address} is someone's game, not a server: use Join", address = self.address)
            }
            _ => notice!("{address} has no room with that code", address = self.address),
        }
    }

    fn explain_versions(&self, theirs: &str) -> Notice {
        if compare_version(theirs).is_gt() {
            notice!(
                "Update Beanfeast on this machine. {address} has {theirs}, and this machine has {ours}",
                address = self.address,
                theirs = theirs,
                ours = version()
            )
        } else {
            notice!(
                "Update Beanfeast on {address}. {address} has {theirs}, and this machine has {ours}",
                address = self.address,
                theirs = theirs,
                ours = version()
            )
        }
    }
}
