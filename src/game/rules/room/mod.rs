//! The authority. A room has no player: it seats people, runs the show's phases, and has each round judged.

mod peers;
mod phases;
mod roster;
mod voices;

use crate::game::rules::base::wire::Reader;
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Rng, Tick, ticks};
use crate::game::rules::messages::{Mailbox, Outboxes, ToClient, ToRoom};
use crate::game::rules::round::{Entry, Judging};
use crate::game::rules::show::{Content, Driver, Mode, PeerId, Phase, RoundRecord, Rules, Show, seal_of};
use crate::phys::math::Vec3;
use peers::Peer;
use roster::Sitter;

const TAUNT_COOLDOWN: Tick = ticks(2.5);
/// The room's own machine, which moves the CPU beans.
const HOST_PEER: PeerId = 0;

pub struct Room {
    pub outboxes: Outboxes,
    /// Starts each show by itself once this many people are seated, with no menu.
    pub starts_with: Option<usize>,
    /// Peers for whoever holds their links to hang up on and dismiss.
    pub expelled: Vec<PeerId>,
    catalogue: &'static [Entry],
    content: Content,
    show: Show,
    /// The show's latest results, or between shows, the last one's.
    recap: Vec<RoundRecord>,
    /// Whether clients have yet to hear of a change to `show`.
    changed: bool,
    /// For whatever is left to chance other than games and levels, which follow from the show's seed alone.
    rng: Rng,

    peers: Vec<Option<Peer>>,
    /// With when they asked.
    waiting: Vec<(Sitter, Tick)>,

    taunted_at: [Tick; MAX_BEANS],

    judge: Option<Box<dyn Judging>>,
    /// The peer that moves each bean of the round.
    owners: Vec<PeerId>,
}

impl Room {
    pub fn new(catalogue: &'static [Entry], seed: u64, rules: Rules) -> Self {
        Self {
            outboxes: Outboxes::default(),
            starts_with: None,
            expelled: Vec::new(),
            catalogue,
            content: Content::load(),
            show: Show { id: seed, seed, rules, ..Show::default() },
            recap: Vec::new(),
            changed: false,
            rng: Rng::new(seed),
            peers: Vec::new(),
            waiting: Vec::new(),

            taunted_at: [LONG_AGO; MAX_BEANS],
            judge: None,
            owners: Vec::new(),
        }
    }

    /// Until it is given one, a show's id is its seed, which another show may have too.
    pub fn set_show_id(&mut self, id: u64) {
        self.show.id = id;
        self.changed = true;
    }

    /// Where a bean was last said to be. None outside a round, and for a seat that is not in it.
    pub fn position(&self, bean: BeanId) -> Option<Vec3> {
        self.judge.as_ref()?.position(bean)
    }

    pub fn show(&self) -> &Show {
        &self.show
    }

    /// Whatever a peer has no right to say, or says at the wrong time, is dropped.
    pub fn receive(&mut self, from: PeerId, mail: &Mailbox<ToRoom>, now: Tick) {
        for (message, mut wire) in mail.read() {
            self.handle(from, message, &mut wire, now);
        }
    }

    pub fn tick(&mut self, now: Tick) {
        self.seat_those_waiting(now);
        self.advance(now);
        if std::mem::take(&mut self.changed) {
            self.outboxes.broadcast(&ToClient::Show { show: self.show.clone().into() }, |_| {});
        }
        // Nobody empties the mailbox of a peer that has gone.
        self.peers
            .iter()
            .zip(&mut self.outboxes.0)
            .filter(|(peer, _)| peer.is_none())
            .for_each(|(_, mailbox)| mailbox.clear());
    }

    fn handle(&mut self, from: PeerId, message: ToRoom, wire: &mut Reader, now: Tick) -> Option<()> {
        if let ToRoom::Round { serial, message } = message {
            let go = self.show.round.filter(|round| round.serial == serial)?.go;
            return self
                .judge
                .as_mut()?
                .receive(from, (message, wire), &self.owners, now - go, &mut self.outboxes)
                .ok();
        }
        match message {
            ToRoom::Speak { player, speech } => return self.relay(from, player, speech, now),
            ToRoom::Listens { to } => return self.peers[from].as_mut().map(|peer| peer.ears.wanted = to),
            _ => self.peers[from].as_mut()?.requests.spend(now).then_some(())?,
        }
        let phase = self.show.announced;
        let leads = self.show.leader() == Some(from);
        match message {
            ToRoom::Ping { stamp, bars } => {
                self.outboxes.to(from).send(&ToClient::Pong { stamp, now });
                for member in self.show.members.iter_mut().filter(|member| member.driver.peer() == Some(from)) {
                    self.changed |= std::mem::replace(&mut member.bars, bars) != bars;
                }
                return Some(());
            }
            ToRoom::Has { games } => return self.note_games(from, &games),
            ToRoom::Taunt { player, phrase } => {
                let seat =
                    self.show.seat_of(from, player).filter(|&seat| now - self.taunted_at[seat] >= TAUNT_COOLDOWN)?;
                self.taunted_at[seat] = now;
                self.outboxes.broadcast(&ToClient::Taunt { seat, phrase }, |_| {});
                return Some(());
            }
            ToRoom::Sit { player, name, look, body, key, last_seat } => {
                self.ask_for_seat(Sitter { peer: from, player, name, look, body, last_seat, seal: seal_of(key) }, now);
            }
            ToRoom::Leave { player } => {
                self.waiting.retain(|(sitter, _)| (sitter.peer, sitter.player) != (from, player));
                let seat = self.show.seat_of(from, player)?;
                // It may have crossed with the start of the show.
                if phase == Phase::Menu {
                    self.show.members.remove(seat);
                } else {
                    self.hand_over(seat, Driver::Away);
                }
            }
            ToRoom::Ready { player, ready } if phase == Phase::Menu => {
                let seat = self.show.seat_of(from, player)?;
                self.show.members[seat].ready = ready;
            }
            ToRoom::SetRules { rules } if phase == Phase::Menu && leads && rules.are_sound() => self.show.rules = rules,
            ToRoom::Vote { player, offer } => {
                let seat = self.show.seat_of(from, player)?;
                self.show.vote.as_mut()?.cast(seat, offer, now);
            }
            ToRoom::Remove { peer, seal } if leads && peer != from => self.expel(peer, seal)?,
            ToRoom::Proceed if phase == Phase::Podium && leads => self.end_show(now),
            ToRoom::Proceed if phase == Phase::Results && self.show.rules.mode == Mode::OneGame && leads => {
                self.replay(now)
            }
            ToRoom::ToMenu if phase != Phase::Menu && leads => {
                self.starts_with = None;
                self.end_show(now);
            }
            _ => return None,
        }
        self.changed = true;
        Some(())
    }
}
