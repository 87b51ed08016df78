//! One machine's side of a show: its copy of the room's state, and the round that it plays.

mod history;

pub use history::History;

use crate::game::rules::base::wire::Reader;
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, MAX_PLAYERS, Tick, one_way, ticks};
use crate::game::rules::bean::Input;
use crate::game::rules::messages::speech::Speech;
use crate::game::rules::messages::{Mailbox, ToClient, ToRoom};
use crate::game::rules::records::profiles::Profile;
use crate::game::rules::round::{Driving, Game, Games, Playing, Setup};
use crate::game::rules::show::earnings::Earnings;
use crate::game::rules::show::{Difficulty, Driver, GameId, PeerId, Phase, RoundSpec, Rules, Show, seal_of};

const MOST_NAMED: usize = 8;
const MOST_UNPLAYED: usize = 64;
/// Longer than the room takes to answer on any line that can be played on.
const ANSWER_TIME: Tick = ticks(2.0);

#[derive(Clone, Copy, PartialEq)]
pub struct Taunt {
    pub at: Tick,
    pub phrase: usize,
}

impl Taunt {
    pub const NONE: Self = Self { at: LONG_AGO, phrase: 0 };
}

pub struct Client {
    pub outbox: Mailbox<ToRoom>,
    pub games: Games,
    /// A bot of this skill drives this machine's people.
    pub autopilot: Option<Difficulty>,
    /// All its people have one, whatever their profiles say.
    pub helping_hand: bool,
    /// A Normal bot drives these players, who have lost their pads.
    pub bot_driven: [bool; MAX_PLAYERS],
    /// The titles of games that someone lacks, for the screen to take.
    pub lacking: Vec<String>,
    /// Speech that has come, for the sound to take.
    pub voices: Vec<(BeanId, Speech)>,
    pub history: History,
    /// Each seat's last.
    pub taunts: [Taunt; MAX_BEANS],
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
    pub fn new(games: Games) -> Self {
        Self {
            outbox: Mailbox::default(),
            games,
            autopilot: None,
            helping_hand: false,
            bot_driven: [false; MAX_PLAYERS],
            lacking: Vec::new(),
            voices: Vec::with_capacity(MOST_UNPLAYED),
            listens_to: None,
            history: History::default(),
            taunts: [Taunt::NONE; MAX_BEANS],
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
    pub fn game(&self, game: GameId) -> Option<&Game> {
        self.games.find(game)
    }

    pub fn phase(&self) -> Phase {
        self.show.phase(self.now)
    }

    pub fn round(&self) -> Option<&dyn Playing> {
        self.round.as_deref()
    }

    /// The game of the present round.
    pub fn present_game(&self) -> Option<&Game> {
        self.game(self.show.round?.game)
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
        let new_games = self.games.iter().filter(|game| !profile.played.contains(&game.name)).map(Game::id).collect();
        let helping_hand = profile.helping_hand || self.helping_hand;
        self.outbox.send(&ToRoom::Needs { player, helping_hand, new_games });
        self.sitting[player] = Some(profile.clone());
        self.seals[player] = seal_of(key);
    }

    /// What a player's record should hold. Nothing, while the room has yet to hear that they changed profile.
    pub fn earnings_due(&self, player: usize) -> impl Iterator<Item = Earnings> {
        let seat = self.seat(player).filter(|&seat| self.show.members[seat].seal == self.seals[player]);
        seat.into_iter().flat_map(|seat| self.show.earnings_due(seat))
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
        if self.listens_to != to {
            self.listens_to = to;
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
        let mut driving = [Driving::Remote; MAX_BEANS];
        for (seat, member) in self.show.members.iter().enumerate() {
            driving[seat] = self.driving(member.driver, inputs);
        }
        // A server's own machine has nobody to show the round to, and often no bean to move.
        if self.runs_cpus && self.people() == 0 && driving == [Driving::Remote; MAX_BEANS] {
            return;
        }
        let (Some(round), Some(spec)) = (&mut self.round, self.show.round) else { return };
        round.tick(now - spec.go, spec.ending.is_some(), &driving, &mut self.outbox);
        self.history.note_tick(&round.moment().beans);
    }

    fn driving(&self, driver: Driver, inputs: &[Input; MAX_PLAYERS]) -> Driving {
        match driver {
            Driver::Person { peer, player } if Some(peer) == self.peer => match self.autopilot {
                Some(difficulty) => Driving::Bot(difficulty),
                None if self.bot_driven[player] => Driving::Bot(Difficulty::Normal),
                None => Driving::Person(inputs[player]),
            },
            Driver::Cpu { difficulty } if self.runs_cpus => Driving::Bot(difficulty),
            Driver::Away if self.runs_cpus => Driving::Bot(Difficulty::Normal),
            _ => Driving::Remote,
        }
    }

    /// Whatever makes no sense is dropped.
    fn handle(&mut self, message: ToClient, wire: &mut Reader) {
        match message {
            ToClient::Welcome { peer, runs_cpus, now } => {
                self.enter_room();
                self.peer = Some(peer);
                self.runs_cpus = runs_cpus;
                self.now = now;
            }
            ToClient::Recap { rounds } => self.history.note_rounds(rounds),
            ToClient::Show { show } if show.is_sound() => self.adopt(*show),
            ToClient::Lacking { title } if self.lacking.len() < MOST_NAMED => self.lacking.push(title),
            ToClient::Voice { seat, speech } => {
                let is_wanted = self.listens_to.is_some_and(|seats| seats & (1 << seat) != 0);
                if is_wanted && self.voices.len() < MOST_UNPLAYED {
                    self.voices.push((seat, speech));
                }
            }
            ToClient::Taunt { seat, phrase } if seat < MAX_BEANS => self.taunts[seat] = Taunt { at: self.now, phrase },
            ToClient::Round { serial, message } => {
                let is_current = self.show.round.is_some_and(|round| round.serial == serial);
                if is_current && let Some(round) = &mut self.round {
                    _ = round.receive(message, wire);
                }
            }
            _ => {}
        }
    }

    /// Forgets the last room, and asks this one for seats.
    fn enter_room(&mut self) {
        // Even the same round is built again, from the facts that follow.
        self.round = None;
        self.taunts = [Taunt::NONE; MAX_BEANS];
        self.listens_to = None;
        self.asked_rules = None;
        self.outbox.clear();
        self.outbox.send(&ToRoom::Has { games: self.games.iter().map(Game::id).collect() });
        for player in 0..MAX_PLAYERS {
            self.sit_again(player);
        }
        // The old room's seats go by its own numbers for peers.
        for member in &mut self.show.members {
            if member.is_person() {
                member.driver = Driver::Away;
            }
        }
    }

    fn sit_again(&mut self, player: usize) {
        if let Some(profile) = self.sitting[player].clone() {
            self.sit(player, &profile);
        }
    }

    fn adopt(&mut self, show: Show) {
        let identity = |show: &Show| show.round.map(|round| RoundSpec { ending: None, ..round });
        if identity(&show) != identity(&self.show) || self.round.is_none() {
            // The old round goes first, so that two never share the memory.
            self.round = None;
            if let Some(spec) = show.round
                && let Some(game) = self.games.find(spec.game)
            {
                self.round = Some(game.play(&Setup::of(&show, &spec)));
            }
        }
        self.history.note_show(&self.show, &show);
        let seats_before: [_; MAX_PLAYERS] = std::array::from_fn(|player| self.seat(player));
        self.show = show;
        for (player, before) in seats_before.into_iter().enumerate() {
            // A twin on another machine has been given this seat while we were quiet.
            if before.is_some() && self.seat(player).is_none() {
                self.sit_again(player);
            }
        }
    }
}
