//! Machines coming and going.

use super::voices::Ears;
use super::{HOST_PEER, Room};
use crate::game::rules::base::{BeanId, DT, MAX_BEANS, Tick};
use crate::game::rules::messages::{Mailbox, ToClient};
use crate::game::rules::round::Entry;
use crate::game::rules::show::{Difficulty, Driver, GameId, PeerId, Phase};

#[derive(Default)]
pub(super) struct Peer {
    /// It has not been heard from for a moment, and may be gone.
    pub quiet: bool,
    /// The games in the room's catalogue that it lacks.
    pub lacks: Vec<GameId>,
    pub ears: Ears,
    /// For requests that change the show, each of which is sent on to everyone; and for packets of speech.
    pub requests: Allowance<40, 80>,
    pub speech: Allowance<55, 25>,
}

/// So many a second, and so many in a burst.
#[derive(Default)]
pub(super) struct Allowance<const RATE: u8, const BURST: u8> {
    owing: f32,
    spent_at: Tick,
}

impl<const RATE: u8, const BURST: u8> Allowance<RATE, BURST> {
    /// Says whether there was one to spend.
    pub fn spend(&mut self, now: Tick) -> bool {
        let rested = now.saturating_sub(std::mem::replace(&mut self.spent_at, now));
        self.owing = (self.owing - rested as f32 * DT * f32::from(RATE)).max(0.0);
        let allowed = self.owing + 1.0 <= f32::from(BURST);
        self.owing += f32::from(allowed);
        allowed
    }
}

impl Room {
    /// Gives a machine a mailbox, and all that it needs to catch up.
    pub fn admit(&mut self, now: Tick) -> PeerId {
        let peer = self.peers.iter().position(Option::is_none).unwrap_or(self.peers.len());
        if peer == self.peers.len() {
            self.peers.push(None);
            self.outboxes.0.push(Mailbox::default());
        }
        self.peers[peer] = Some(Peer::default());
        let mailbox = self.outboxes.to(peer);
        mailbox.clear();
        mailbox.send(&ToClient::Welcome { peer, runs_cpus: peer == HOST_PEER, now });
        mailbox.send(&ToClient::Show { show: self.show.clone().into() });
        if !self.recap.is_empty() {
            mailbox.send(&ToClient::Recap { rounds: self.recap.clone() });
        }
        self.judge.iter_mut().for_each(|judge| judge.recount(peer, mailbox));
        peer
    }

    /// Whether a machine with this many people would find seats: empty ones, CPUs', or ones that may be its own.
    pub fn has_room_for(&self, people: usize) -> bool {
        let present =
            self.show.members.iter().filter_map(|member| member.driver.peer()).filter(|&peer| !self.is_quiet(peer));
        present.count() + people <= MAX_BEANS && self.peers.iter().flatten().count() <= 2 * MAX_BEANS
    }

    /// The games that every machine has. Where there are none, those that lack a game can only watch it.
    pub(super) fn games(&self) -> Vec<GameId> {
        let all = self.catalogue.iter().map(Entry::id);
        let common = |game: &GameId| self.peers.iter().flatten().all(|peer| !peer.lacks.contains(game));
        let shared: Vec<_> = all.clone().filter(common).collect();
        if shared.is_empty() { all.collect() } else { shared }
    }

    pub(super) fn note_games(&mut self, from: PeerId, games: &[GameId]) -> Option<()> {
        let lacks = &mut self.peers[from].as_mut()?.lacks;
        for entry in self.catalogue {
            if !games.contains(&entry.id()) && !lacks.contains(&entry.id()) {
                lacks.push(entry.id());
                self.outboxes.broadcast(&ToClient::Lacking { title: entry.info.title.into() }, |_| {});
            }
        }
        Some(())
    }

    pub fn set_quiet(&mut self, peer: PeerId, quiet: bool) {
        self.peers[peer].iter_mut().for_each(|peer| peer.quiet = quiet);
    }

    pub(super) fn is_quiet(&self, peer: PeerId) -> bool {
        self.peers[peer].as_ref().is_none_or(|peer| peer.quiet)
    }

    /// A machine has gone. In a show, CPUs mind its beans until it returns.
    pub fn dismiss(&mut self, peer: PeerId) {
        self.peers[peer] = None;
        self.waiting.retain(|(sitter, _)| sitter.peer != peer);
        self.unseat(peer, Driver::Away);
    }

    /// The leader removes a player, and with them their couch. Their beans play on as CPUs.
    pub(super) fn expel(&mut self, peer: PeerId, seal: u64) -> Option<()> {
        let theirs = self.show.members.iter().filter(|member| member.driver.peer() == Some(peer));
        theirs.clone().find(|member| member.seal == seal && peer != HOST_PEER)?;
        // A twin on another machine has the same seal, and is not to blame.
        let is_twin =
            |seal: &u64| self.show.people().any(|other| other.seal == *seal && other.driver.peer() != Some(peer));
        let seals: Vec<_> = theirs.map(|member| member.seal).filter(|seal| !is_twin(seal)).collect();
        self.show.banned.splice(..0, seals);
        self.show.banned.truncate(MAX_BEANS);
        self.unseat(peer, Driver::Cpu { difficulty: Difficulty::Normal });
        self.expelled.push(peer);
        Some(())
    }

    fn unseat(&mut self, peer: PeerId, minder: Driver) {
        if self.show.announced == Phase::Menu {
            self.show.members.retain(|member| member.driver.peer() != Some(peer));
        }
        for seat in 0..self.show.members.len() {
            if self.show.members[seat].driver.peer() == Some(peer) {
                self.hand_over(seat, minder);
            }
        }
        self.changed = true;
    }

    pub(super) fn hand_over(&mut self, seat: BeanId, driver: Driver) {
        self.show.members[seat].driver = driver;
        if let (Some(judge), Some(owner)) = (&self.judge, self.owners.get_mut(seat)) {
            *owner = driver.peer().unwrap_or(HOST_PEER);
            judge.hand_over(seat, self.outboxes.to(*owner));
        }
    }
}
