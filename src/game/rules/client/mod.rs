//! One machine's side of a show: its copy of the room's state, and the round that it plays.

mod history;

pub use history::History;

use crate::game::rules::base::wire::Reader;
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, MAX_PLAYERS, Tick, one_way, ticks};
use crate::game::rules::bean::Input;
use crate::game::rules::messages::speech::Speech;
use crate::game::rules::messages::{Mailbox, ToClient, ToRoom};
use crate::game::rules::records::profiles::Profile;
use crate::game::rules::round::{Driving, Entry, Playing, Setup};
use crate::game::rules::show::earnings::{self, Earnings};
use crate::game::rules::show::{Difficulty, Driver, GameId, PeerId, Phase, RoundSpec, Rules, Show, seal_of};

const MOST_NAMED: usize = 8;
const MOST_UNPLAYED: usize = 64;
/// Longer than the room takes to answer on any line that can be played on.
const ANSWER_TIME: Tick = ticks(2.0);

pub struct Client {
    pub outbox: Mailbox<ToRoom>,
    pub catalogue: &'static [Entry],
    /// A bot of this skill drives this machine's people.
    pub autopilot: Option<Difficulty>,
    /// A Normal bot drives these players, who have lost their pads.
    pub bot_driven: [bool; MAX_PLAYERS],
    /// The titles of games that someone lacks, for the screen to take.
    pub lacking: Vec<String>,
    /// Speech that has come, for the sound to take.
    pub voices: Vec<(BeanId, Speech)>,
    pub history: History,
    /// When each seat last taunted, and with which phrase.
    pub taunts: [(Tick, usize); MAX_BEANS],
    /// Keys differ from one realm to the next, so a host cannot use its guests' on a server.
    pub realm: String,
    /// Who sits at this machine, to be seated again in any room that it comes to.
    sitting: [Option<Profile>; MAX_PLAYERS],
    /// The seal that each of them should have in the show.
    seals: [u64; MAX_PLAYERS],
    /// What this machine last asked for, and when.
    asked_rules: Option<(Rules, Tick)>,
    show: Show,
    round: Option<Box<dyn Playing>>,
    peer: Option<PeerId>,
    runs_cpus: bool,
    /// As the room was last told.
    listens_to: Option<u32>,
    now: Tick,
}

impl Client {
    pub fn new(catalogue: &'static [Entry]) -> Self {
        Self {
            outbox: Mailbox::default(),
            catalogue,
            autopilot: None,
            bot_driven: [false; MAX_PLAYERS],
            lacking: Vec::new(),
            voices: Vec::with_capacity(MOST_UNPLAYED),
            listens_to: None,
            history: History::default(),
            taunts: [(LONG_AGO, 0); MAX_BEANS],
            realm: String::new(),
            sitting: Default::default(),
            seals: [0; MAX_PLAYERS],
            asked_rules: None,
            show: Show::default(),
            round: None,
            peer: None,
            runs_cpus: false,
            now: 0,
        }
    }

    pub fn show(&self) -> &Show {
        &self.show
    }

    /// On the room's clock.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// None if this machine lacks it.
    pub fn game(&self, game: GameId) -> Option<&'static Entry> {
        Entry::find(self.catalogue, game)
    }

    pub fn phase(&self) -> Phase {
        self.show.phase(self.now)
    }

    pub fn round(&self) -> Option<&dyn Playing> {
        self.round.as_deref()
    }

    pub fn round_mut(&mut self) -> Option<&mut (dyn Playing + 'static)> {
        self.round.as_deref_mut()
    }

    /// The seat of one of this machine's people.
    pub fn seat(&self, player: usize) -> Option<BeanId> {
        self.show.seat_of(self.peer?, player)
    }

    /// This machine's people, and their seats.
    pub fn players(&self) -> impl Iterator<Item = (usize, BeanId)> + Clone {
        (0..MAX_PLAYERS).filter_map(|player| Some((player, self.seat(player)?)))
    }

    pub fn leads(&self) -> bool {
        self.peer.is_some() && self.show.leader() == self.peer
    }

    pub fn people(&self) -> usize {
        self.sitting.iter().flatten().count()
    }

    /// Takes a seat, or changes the bean in it.
    pub fn sit(&mut self, player: usize, profile: &Profile) {
        let key = one_way(&[self.realm.as_bytes(), profile.id.as_bytes()]);
        self.outbox.send(&ToRoom::Sit {
            player,
            name: profile.name.clone(),
            look: profile.look,
            body: profile.body.clone(),
            key,
            last_seat: self.seat(player),
        });
        self.sitting[player] = Some(profile.clone());
        self.seals[player] = seal_of(key);
    }

    /// What a player's record should hold. Nothing, while the room has yet to hear that they changed profile.
    pub fn earnings_due(&self, player: usize) -> impl Iterator<Item = Earnings> {
        let seat = self.seat(player).filter(|&seat| self.show.members[seat].seal == self.seals[player]);
        seat.into_iter().flat_map(|seat| earnings::due(&self.show, seat))
    }

    /// With any change that is still on its way to the room, so that the next builds on it.
    pub fn rules(&self) -> &Rules {
        match &self.asked_rules {
            Some((rules, asked_at)) if self.leads() && self.now - asked_at < ANSWER_TIME => rules,
            _ => &self.show.rules,
        }
    }

    pub fn set_rules(&mut self, rules: Rules) {
        self.outbox.send(&ToRoom::SetRules { rules: rules.clone() });
        self.asked_rules = Some((rules, self.now));
    }

    /// `to` has a bit for each seat, or is none to turn voice chat off.
    pub fn listen(&mut self, to: Option<u32>) {
        if std::mem::replace(&mut self.listens_to, to) != to {
            self.outbox.send(&ToRoom::Listens { to });
        }
    }

    pub fn leave(&mut self, player: usize) {
        self.outbox.send(&ToRoom::Leave { player });
        self.sitting[player] = None;
    }

    pub fn receive(&mut self, mail: &Mailbox<ToClient>) {
        for (message, mut wire) in mail.read() {
            self.handle(message, &mut wire);
        }
    }

    /// `inputs` are by player.
    pub fn tick(&mut self, now: Tick, inputs: &[Input; MAX_PLAYERS]) {
        self.now = now;
        let (Some(round), Some(spec)) = (&mut self.round, self.show.round) else { return };
        let mut driving = [Driving::Remote; MAX_BEANS];
        for (driving, member) in driving.iter_mut().zip(&self.show.members) {
            *driving = match member.driver {
                Driver::Person { peer, player } if Some(peer) == self.peer => {
                    let bot = self.autopilot.or(self.bot_driven[player].then_some(Difficulty::Normal));
                    bot.map_or(Driving::Person(inputs[player]), Driving::Bot)
                }
                Driver::Cpu { difficulty } if self.runs_cpus => Driving::Bot(difficulty),
                Driver::Away if self.runs_cpus => Driving::Bot(Difficulty::Normal),
                _ => Driving::Remote,
            };
        }
        // A server's own machine has nobody to show the round to, and often no bean to move.
        if self.runs_cpus && self.sitting.iter().all(Option::is_none) && driving == [Driving::Remote; MAX_BEANS] {
            return;
        }
        round.tick(now - spec.go, spec.ending.is_some(), &driving, &mut self.outbox);
        self.history.note_tick(round.as_ref());
    }

    fn handle(&mut self, message: ToClient, wire: &mut Reader) -> Option<()> {
        match message {
            ToClient::Welcome { peer, runs_cpus, now } => {
                // Even the same round is built again, from the facts that follow.
                self.round = None;
                self.taunts = [(LONG_AGO, 0); MAX_BEANS];
                self.listens_to = None;
                self.asked_rules = None;
                self.outbox.clear();
                self.outbox.send(&ToRoom::Has { games: self.catalogue.iter().map(Entry::id).collect() });
                for (player, profile) in self.sitting.clone().iter().enumerate() {
                    profile.iter().for_each(|profile| self.sit(player, profile));
                }
                self.peer = Some(peer);
                self.runs_cpus = runs_cpus;
                self.now = now;
                // The old room's seats go by its own numbers for peers.
                self.show
                    .members
                    .iter_mut()
                    .filter(|member| member.is_person())
                    .for_each(|member| member.driver = Driver::Away);
            }
            ToClient::Pong { .. } | ToClient::Contacts { .. } => {}
            ToClient::Recap { rounds } => self.history.note_rounds(rounds),
            ToClient::Show { show } => self.adopt(Some(*show).filter(|show| show.is_sound())?),
            ToClient::Lacking { title } => self.lacking.extend((self.lacking.len() < MOST_NAMED).then_some(title)),
            ToClient::Voice { seat, speech } => {
                let wanted = self.listens_to? & 1 << seat != 0 && self.voices.len() < MOST_UNPLAYED;
                self.voices.extend(wanted.then_some((seat, speech)));
            }
            ToClient::Taunt { seat, phrase } => *self.taunts.get_mut(seat)? = (self.now, phrase),
            ToClient::Round { serial, message } => {
                self.show.round.filter(|round| round.serial == serial)?;
                self.round.as_mut()?.receive(message, wire).ok()?;
            }
        }
        Some(())
    }

    fn adopt(&mut self, show: Show) {
        let identity = |show: &Show| show.round.map(|round| RoundSpec { ending: None, ..round });
        if identity(&show) != identity(&self.show) || self.round.is_none() {
            // The old round goes first, so that two never share the memory.
            self.round = None;
            self.round = show.round.and_then(|spec| Some((self.game(spec.game)?.play)(&Setup::of(&show, &spec))));
        }
        self.history.note_show(&self.show, &show);
        let seated = std::array::from_fn::<_, MAX_PLAYERS, _>(|player| self.seat(player).is_some());
        self.show = show;
        // A twin on another machine has been given this seat while we were quiet.
        for player in (0..MAX_PLAYERS).filter(|&player| seated[player]) {
            if let (None, Some(profile)) = (self.seat(player), self.sitting[player].clone()) {
                self.sit(player, &profile);
            }
        }
    }
}
