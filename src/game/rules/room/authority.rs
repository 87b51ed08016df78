//! The room's door: machines coming and going, and what each may ask for.

use super::peers::{HOST_PEER, Peers};
use super::programme::Programme;
use super::roster::{Offer, Sitter};
use crate::game::rules::base::wire::Reader;
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, MAX_PLAYERS, Tick, ticks};
use crate::game::rules::messages::speech::{EARSHOT, Speech};
use crate::game::rules::messages::{Mailbox, Outboxes, ToClient, ToRoom, ToRound};
use crate::game::rules::round::Games;
use crate::game::rules::show::{
    Difficulty, Driver, GameId, Member, Mode, PeerId, Phase, RoundRecord, Rules, Show, seal_of,
};
use crate::phys::math::Vec3;

const TAUNT_COOLDOWN: Tick = ticks(2.5);
/// Those that have yet to sit, or have gone quiet, count too.
const MOST_MACHINES: usize = 2 * MAX_BEANS;
/// Metres added to earshot, since the room's idea of where beans are is a little old.
const EARSHOT_SLACK: f32 = 2.0;

pub struct Room {
    pub outboxes: Outboxes,
    /// Starts each show by itself once this many people are seated, with no menu.
    pub starts_with: Option<usize>,
    /// Peers for whoever holds their links to hang up on and dismiss.
    pub expelled: Vec<PeerId>,
    programme: Programme,
    peers: Peers,
    waiting: Vec<Sitter>,
    taunted_at: [Tick; MAX_BEANS],
}

impl Room {
    pub fn new(games: Games, seed: u64, rules: Rules) -> Self {
        Self {
            outboxes: Outboxes::default(),
            starts_with: None,
            expelled: Vec::new(),
            programme: Programme::new(games, seed, rules),
            peers: Peers::default(),
            waiting: Vec::new(),
            taunted_at: [LONG_AGO; MAX_BEANS],
        }
    }

    /// Carries on a show whose room was lost.
    pub fn resume(games: Games, show: &Show, rounds: &[RoundRecord], now: Tick) -> Self {
        let mut room = Self::new(games, show.seed, show.rules.clone());
        room.programme.resume(show, rounds, &room.peers, now);
        room
    }

    pub fn show(&self) -> &Show {
        &self.programme.show
    }

    /// Every client will be told.
    fn change_show(&mut self) -> &mut Show {
        self.programme.has_changed = true;
        &mut self.programme.show
    }

    /// Until it is given one, a show's id is its seed, which another show may have too.
    pub fn set_show_id(&mut self, id: u64) {
        self.change_show().id = id;
    }

    /// Where a bean was last said to be. None outside a round, and for a seat that is not in it.
    pub fn position(&self, bean: BeanId) -> Option<Vec3> {
        self.programme.judge.as_ref()?.position(bean)
    }

    pub fn tick(&mut self, now: Tick) {
        self.seat_those_waiting(now);
        self.programme.skips_practices = self.starts_with.is_some();
        self.programme.advance(&self.peers, now, &mut self.outboxes);
        if let Some(round) = self.show().round {
            self.peers.mark_as_played(round.game);
        }
        if self.show().announced == Phase::Menu && self.is_everyone_set() {
            self.programme.begin_show(&self.peers, now);
        }
        if self.programme.has_changed {
            self.programme.has_changed = false;
            self.outboxes.broadcast(&ToClient::Show { show: self.show().clone().into() });
        }
        // Nobody empties the mailbox of a peer that has gone.
        for (peer, mailbox) in self.outboxes.0.iter_mut().enumerate() {
            if self.peers.get_mut(peer).is_none() {
                mailbox.clear();
            }
        }
    }

    fn is_everyone_set(&self) -> bool {
        let people = &self.show().members;
        let are_ready = match self.starts_with {
            Some(wanted) => people.len() >= wanted,
            None => !people.is_empty() && people.iter().all(|member| member.ready),
        };
        are_ready && self.waiting.is_empty()
    }

    // Machines coming and going.

    /// Whether a machine with this many people would find seats: empty ones, CPUs', or ones that may be its own.
    pub fn has_room_for(&self, people: usize) -> bool {
        let is_present = |member: &&Member| member.driver.peer().is_some_and(|peer| !self.peers.is_quiet(peer));
        let present = self.show().members.iter().filter(is_present).count();
        present + people <= MAX_BEANS && self.peers.count() <= MOST_MACHINES
    }

    /// Gives a machine a mailbox, and all that it needs to catch up.
    pub fn admit(&mut self, now: Tick) -> PeerId {
        let peer = self.peers.add();
        if peer == self.outboxes.0.len() {
            self.outboxes.0.push(Mailbox::default());
        }
        let Programme { show, recap, judge, .. } = &mut self.programme;
        let mailbox = self.outboxes.to(peer);
        mailbox.clear();
        mailbox.send(&ToClient::Welcome { peer, runs_cpus: peer == HOST_PEER, now });
        mailbox.send(&ToClient::Show { show: show.clone().into() });
        if !recap.is_empty() {
            mailbox.send(&ToClient::Recap { rounds: recap.clone() });
        }
        if let Some(judge) = judge {
            judge.recount(peer, mailbox);
        }
        peer
    }

    pub fn set_quiet(&mut self, peer: PeerId, is_quiet: bool) {
        if let Some(peer) = self.peers.get_mut(peer) {
            peer.is_quiet = is_quiet;
        }
    }

    /// A machine has gone. In a show, CPUs mind its beans until it returns.
    pub fn dismiss(&mut self, peer: PeerId) {
        self.peers.remove(peer);
        self.waiting.retain(|sitter| sitter.peer != peer);
        self.unseat_machine(peer, Driver::Away);
    }

    /// The leader removes a player, and with them their couch. Their beans play on as CPUs.
    fn expel(&mut self, peer: PeerId, seal: u64) {
        let (theirs, others): (Vec<_>, Vec<_>) =
            self.show().people().partition(|member| member.driver.peer() == Some(peer));
        if peer == HOST_PEER || theirs.iter().all(|member| member.seal != seal) {
            return;
        }
        let mut seals: Vec<_> = theirs.iter().map(|member| member.seal).collect();
        // A twin on another machine has the same seal, and is not to blame.
        seals.retain(|&seal| others.iter().all(|other| other.seal != seal));
        // The newest go in front, so that the oldest are the ones forgotten.
        let banned = &mut self.change_show().banned;
        banned.splice(..0, seals);
        banned.truncate(MAX_BEANS);
        self.unseat_machine(peer, Driver::Cpu { difficulty: Difficulty::Normal });
        self.expelled.push(peer);
    }

    // Seats.

    fn ask_for_seat(&mut self, sitter: Sitter, now: Tick) {
        self.waiting.retain(|other| !other.is(sitter.peer, sitter.player));
        if self.show().banned.contains(&sitter.seal) {
            self.expelled.push(sitter.peer);
        } else if sitter.player < MAX_PLAYERS {
            self.waiting.push(sitter);
            self.seat_those_waiting(now);
        }
    }

    fn seat_those_waiting(&mut self, now: Tick) {
        for sitter in std::mem::take(&mut self.waiting) {
            match sitter.find_seat(self.show(), &self.peers, now) {
                Offer::Wait => self.waiting.push(sitter),
                offer => self.take_seat(&sitter, offer),
            }
        }
    }

    fn take_seat(&mut self, sitter: &Sitter, offer: Offer) {
        let is_in_menu = self.show().announced == Phase::Menu;
        let newcomer = Member::new(String::new(), sitter.look, sitter.driver());
        match offer {
            Offer::Present(seat) if is_in_menu => sitter.dress(&mut self.change_show().members, seat),
            Offer::Former(seat) => self.hand_over(seat, sitter.driver()),
            Offer::Added => {
                let show = self.change_show();
                let seat = show.members.len();
                show.members.push(newcomer);
                sitter.dress(&mut show.members, seat);
                if let Some(vote) = &mut show.vote {
                    vote.ballots.push(None);
                }
            }
            Offer::Spare(seat) => {
                let members = &mut self.change_show().members;
                members[seat] = Member { last: members[seat].last, ..newcomer };
                sitter.dress(members, seat);
                self.hand_over(seat, sitter.driver());
            }
            Offer::Present(_) | Offer::Wait | Offer::Nothing => return,
        }
        for owed in &mut self.change_show().owed {
            if owed.seal == sitter.seal {
                owed.collected = true;
            }
        }
    }

    /// In the menu the seat goes. In a show it stays, with another to drive it.
    fn unseat(&mut self, seat: BeanId, minder: Driver) {
        if self.show().announced == Phase::Menu {
            self.change_show().members.remove(seat);
        } else {
            self.hand_over(seat, minder);
        }
    }

    fn unseat_machine(&mut self, peer: PeerId, minder: Driver) {
        while let Some(seat) = self.show().members.iter().position(|member| member.driver.peer() == Some(peer)) {
            self.unseat(seat, minder);
        }
    }

    fn hand_over(&mut self, seat: BeanId, driver: Driver) {
        self.change_show().members[seat].driver = driver;
        if let Some(judge) = &mut self.programme.judge {
            judge.hand_over(seat, driver.peer().unwrap_or(HOST_PEER), &mut self.outboxes);
        }
    }

    // Requests.

    /// Whatever a peer has no right to say, or says at the wrong time, is dropped.
    pub fn receive(&mut self, from: PeerId, mail: &Mailbox<ToRoom>, now: Tick) {
        for (message, mut wire) in mail.read() {
            let Some(peer) = self.peers.get_mut(from) else { return };
            match message {
                ToRoom::Round { serial, message } => self.pass_to_judge(from, serial, message, &mut wire, now),
                ToRoom::Listens { to } => peer.ears.wanted = to,
                ToRoom::Speak { player, speech } => {
                    let has_voice_chat = peer.ears.wanted.is_some();
                    let is_within_limit = peer.speech.spend(now);
                    if has_voice_chat && is_within_limit {
                        self.relay_speech(from, player, speech, now);
                    }
                }
                request => {
                    let is_within_limit = peer.requests.spend(now);
                    if is_within_limit {
                        self.consider(from, request, now);
                    }
                }
            }
        }
    }

    fn pass_to_judge(&mut self, from: PeerId, serial: u8, message: ToRound, wire: &mut Reader, now: Tick) {
        if let Some(round) = self.programme.show.round
            && let Some(judge) = &mut self.programme.judge
            && round.serial == serial
        {
            // What it finds malformed is dropped, like any other nonsense.
            _ = judge.receive(from, message, wire, now - round.go, &mut self.outboxes);
        }
    }

    fn consider(&mut self, from: PeerId, request: ToRoom, now: Tick) {
        match request {
            ToRoom::Ping { stamp, bars } => self.answer_ping(from, stamp, bars, now),
            ToRoom::Has { games } => self.note_games(from, &games),
            ToRoom::Sit { player, name, look, body, key, last_seat } => {
                let seal = seal_of(key);
                self.ask_for_seat(
                    Sitter { peer: from, player, name, look, body, seal, last_seat, helped: false, asked_at: now },
                    now,
                );
            }
            ToRoom::Needs { player, helping_hand, new_games } => self.note_needs(from, player, helping_hand, new_games),
            ToRoom::Leave { player } => {
                self.waiting.retain(|sitter| !sitter.is(from, player));
                if let Some(seat) = self.show().seat_of(from, player) {
                    self.unseat(seat, Driver::Away);
                }
            }
            ToRoom::Ready { player, .. } | ToRoom::Vote { player, .. } | ToRoom::Taunt { player, .. } => {
                if let Some(seat) = self.show().seat_of(from, player) {
                    self.consider_from_seat(seat, request, now);
                }
            }
            _ if self.show().leader() == Some(from) => self.consider_from_leader(from, request, now),
            _ => {}
        }
    }

    fn consider_from_seat(&mut self, seat: BeanId, request: ToRoom, now: Tick) {
        match request {
            ToRoom::Ready { ready, .. } if matches!(self.show().announced, Phase::Menu | Phase::Practice) => {
                self.change_show().members[seat].ready = ready;
            }
            ToRoom::Vote { offer, .. } => {
                if let Some(vote) = &mut self.change_show().vote {
                    vote.cast(seat, offer, now);
                }
            }
            ToRoom::Taunt { phrase, .. } if now - self.taunted_at[seat] >= TAUNT_COOLDOWN => {
                self.taunted_at[seat] = now;
                self.outboxes.broadcast(&ToClient::Taunt { seat, phrase });
            }
            _ => {}
        }
    }

    fn consider_from_leader(&mut self, leader: PeerId, request: ToRoom, now: Tick) {
        let phase = self.show().announced;
        let is_one_game = self.show().rules.mode == Mode::OneGame;
        match request {
            ToRoom::SetRules { rules } if phase == Phase::Menu && rules.are_sound() => self.change_show().rules = rules,
            ToRoom::Remove { peer, seal } if peer != leader => self.expel(peer, seal),
            ToRoom::Proceed if phase == Phase::Podium => self.programme.end_show(&self.peers, now),
            ToRoom::Proceed if phase == Phase::Results && is_one_game => self.programme.replay(&self.peers, now),
            ToRoom::ToMenu if phase != Phase::Menu => {
                self.starts_with = None;
                self.programme.end_show(&self.peers, now);
            }
            _ => {}
        }
    }

    fn answer_ping(&mut self, from: PeerId, stamp: u32, bars: usize, now: Tick) {
        self.outboxes.to(from).send(&ToClient::Pong { stamp, now });
        for seat in 0..self.show().members.len() {
            let member = &self.show().members[seat];
            if member.driver.peer() == Some(from) && member.bars != bars {
                self.change_show().members[seat].bars = bars;
            }
        }
    }

    fn note_needs(&mut self, from: PeerId, player: usize, helping_hand: bool, new_games: Vec<GameId>) {
        let Some(known) = self.peers.get_mut(from).and_then(|peer| peer.new_games.get_mut(player)) else { return };
        *known = new_games;
        if let Some(seat) = self.show().seat_of(from, player) {
            self.change_show().members[seat].helped = helping_hand;
        }
        for sitter in self.waiting.iter_mut().filter(|sitter| sitter.is(from, player)) {
            sitter.helped = helping_hand;
        }
    }

    fn note_games(&mut self, from: PeerId, theirs: &[GameId]) {
        let Some(peer) = self.peers.get_mut(from) else { return };
        for game in self.programme.games.iter() {
            if !theirs.contains(&game.id()) && !peer.lacks.contains(&game.id()) {
                peer.lacks.push(game.id());
                self.outboxes.broadcast(&ToClient::Lacking { title: game.title.clone() });
            }
        }
    }

    /// Passes speech on to the machines that can hear it and want to.
    fn relay_speech(&mut self, from: PeerId, player: usize, speech: Speech, now: Tick) {
        let Some(talker) = self.show().seat_of(from, player) else { return };
        for to in 0..self.outboxes.0.len() {
            if to == from || !self.is_in_earshot(to, talker, now) {
                continue;
            }
            let Some(listener) = self.peers.get_mut(to) else { continue };
            let has_channel = listener.ears.tune_in(talker, now);
            if has_channel {
                self.outboxes.to(to).send(&ToClient::Voice { seat: talker, speech });
            }
        }
    }

    /// Between rounds, and for those who are not in this one, everyone hears everyone.
    fn is_in_earshot(&self, peer: PeerId, talker: BeanId, now: Tick) -> bool {
        let show = self.show();
        let hears = |seat: BeanId| match (self.position(seat), self.position(talker)) {
            (Some(ear), Some(mouth)) if show.is_in_round(now) => ear.distance(mouth) < EARSHOT + EARSHOT_SLACK,
            _ => true,
        };
        (0..show.members.len()).filter(|&seat| show.members[seat].driver.peer() == Some(peer)).any(hears)
    }
}
