//! `beanfeast serve`: many rooms on one socket, with no screen and no player.

use super::hosted_room::HostedRoom;
use super::membership::Membership;
use super::protocol::version;
use crate::app::cli::ServeOptions;
use crate::app::local::{LocalPlay, Machine};
use crate::app::pacing::{LONGEST_GAP, Metronome, TICK};
use crate::app::storage::saves::Saves;
use crate::game::rules::base::wire::{decode, encode};
use crate::game::rules::base::{MAX_BEANS, Rng, Tick, ticks};
use crate::game::rules::messages::lobby::{Intent, Record, Request, Verdict, tidy_code};
use crate::game::rules::records::profiles::{Profile, Profiles};
use crate::game::rules::round::Games;
use crate::game::rules::show::earnings::Earnings;
use crate::game::rules::show::{Phase, Show};
use crate::net::Listener;
use crate::platform::clock::{Clock, fresh_seed};
use crate::platform::log;
use crate::platform::signals::Interrupts;
use crate::platform::socket::{Network, Socket, Udp};
use std::time::Duration;

const MOST_ROOMS: usize = 256;
/// Laminar takes nearly 2 MB for each.
const MOST_LINKS: usize = 1024;
/// A show that everyone has left waits this long for them. A room waits longer for any who were cut off.
const DESERTED: Tick = ticks(60.0);
/// With no vowels, it spells nothing.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
const CODE_LENGTH: usize = 5;
const LEADERBOARD_LINES: usize = 10;
/// Past this, whoever played longest ago is forgotten.
const MOST_RECORDS: usize = 50_000;
/// A show's earnings for every seat, and as many again that are owed from the show before.
const MOST_COUNTED: usize = 2 * MAX_BEANS;
/// While anyone is speaking, the server wakes this often to pass it on.
const RELAYS_A_TICK: u32 = 4;
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

struct ServerRoom {
    hosted: HostedRoom,
    /// It seats nobody, and runs the CPU beans.
    machine: Machine,
    membership: Membership,
    public: bool,
    visited_at: Tick,
    /// What its people's records have last been brought level with.
    counted: Vec<Earnings>,
}

impl ServerRoom {
    fn new(games: &Games, request: &Request, code: String, public: bool) -> Self {
        let plan = &request.plan;
        let seed = plan.seed.unwrap_or_else(fresh_seed);
        let LocalPlay { machine, mut room } = LocalPlay::new(games, seed, plan.rules.clone());
        room.set_show_id(fresh_seed());
        room.starts_with = plan.wait_for.map(|people| people.max(1));
        Self {
            hosted: HostedRoom::new(Box::new(room), machine.client.now()),
            machine,
            membership: Membership::new(Some(code), request.password.clone()),
            public,
            visited_at: 0,
            counted: Vec::new(),
        }
    }

    fn show(&self) -> &Show {
        self.hosted.room.show()
    }

    fn is_in_menu(&self) -> bool {
        self.show().announced == Phase::Menu
    }

    fn suits_quick_play(&self, request: &Request) -> bool {
        self.public
            && self.membership.password == request.password
            && self.hosted.room.has_room_for(request.people.max(1))
    }

    fn tick(&mut self, listener: &mut Listener, clock: Duration) {
        let has_slept = false;
        self.hosted.see_off_the_gone(&mut self.membership, listener, has_slept, clock);
        self.hosted.tick(&mut self.machine, listener, clock);
        if !self.hosted.is_deserted() {
            self.visited_at = self.machine.client.now();
        }
    }

    /// Only those who are here are counted, and whoever returns catches up.
    fn keep_records(&mut self, records: &mut Profiles) {
        let show = self.hosted.room.show();
        for (seat, member) in show.members.iter().enumerate() {
            if member.driver.peer().is_none() {
                continue;
            }
            for due in show.earnings_due(seat) {
                if due.is_nothing() || self.counted.contains(&due) {
                    continue;
                }
                let mut record = Profile::new(member.seal, member.name.clone(), member.look);
                if let Some(known) = records.find(&record.id) {
                    record = Profile { name: record.name, look: record.look, ..known.clone() };
                }
                record.count(due.clone());
                records.keep(&record);
                records.forget_beyond(MOST_RECORDS);
                self.counted.retain(|counted| counted.key != due.key);
                self.counted.insert(0, due);
                self.counted.truncate(MOST_COUNTED);
            }
        }
    }

    fn is_wanted(&self) -> bool {
        let wait = if self.is_in_menu() { 0 } else { DESERTED };
        self.machine.client.now() - self.visited_at <= wait || self.membership.search.count() > 0
    }
}

pub struct Server {
    /// By seal, and only ever added to from results that this server judged.
    pub records: Profiles,
    games: Games,
    listener: Listener,
    rooms: Vec<ServerRoom>,
}

impl Server {
    pub fn new(games: &Games, socket: Box<dyn Socket>, records: Profiles) -> Self {
        Self { records, games: games.clone(), listener: Listener::new(socket, &version()), rooms: Vec::new() }
    }

    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// For between ticks, which speech should not wait for. Says whether anyone is speaking.
    pub fn relay(&mut self, clock: Duration) -> bool {
        self.receive(clock);
        let mut is_anyone_speaking = false;
        for room in &mut self.rooms {
            is_anyone_speaking |= room.hosted.relay(&mut self.listener, clock);
        }
        is_anyone_speaking
    }

    fn receive(&mut self, clock: Duration) {
        for (from, request) in self.listener.receive(clock, |_, _| {}) {
            let Ok(request) = decode::<Request>(&request) else { continue };
            match self.room_for(&request) {
                Ok(index) => {
                    let room = &mut self.rooms[index];
                    room.hosted.answer(&mut room.membership, &mut self.listener, from, &request, clock);
                }
                Err(verdict) => self.listener.decline(from, encode(&verdict)),
            }
        }
    }

    pub fn tick(&mut self, clock: Duration) {
        self.receive(clock);
        for room in &mut self.rooms {
            room.tick(&mut self.listener, clock);
            room.keep_records(&mut self.records);
        }
        self.rooms.retain(ServerRoom::is_wanted);
    }

    pub fn close(&mut self) {
        for mut room in self.rooms.drain(..) {
            room.hosted.close(&mut self.listener);
        }
    }

    /// Finds or makes the room that a caller asks for. The error is what to tell one that goes into none.
    fn room_for(&mut self, request: &Request) -> Result<usize, Verdict> {
        match &request.intent {
            Intent::Leaderboard => {
                let best = self.records.leaderboard().take(LEADERBOARD_LINES).map(Record::of).collect();
                Err(Verdict::Leaderboard { best })
            }
            _ if self.listener.links() >= MOST_LINKS => Err(Verdict::Full),
            Intent::Return { room: id, .. } => {
                self.rooms.iter().position(|room| room.membership.room_id == *id).ok_or(Verdict::NoSuchRoom)
            }
            Intent::Code { code, make } => {
                let code = tidy_code(code).ok_or(Verdict::NoSuchRoom)?;
                match self.room_with_code(&code) {
                    Some(index) => Ok(index),
                    None if *make => self.open_room(request, code, false),
                    None => Err(Verdict::NoSuchRoom),
                }
            }
            Intent::New { public } => self.open_room(request, self.unused_code(), *public),
            Intent::Any => match self.room_for_quick_play(request) {
                Some(index) => Ok(index),
                None => self.open_room(request, self.unused_code(), true),
            },
        }
    }

    fn room_with_code(&self, code: &str) -> Option<usize> {
        self.rooms.iter().position(|room| room.membership.code.as_deref() == Some(code))
    }

    /// A room that has yet to start is best, and then a full one.
    fn room_for_quick_play(&self, request: &Request) -> Option<usize> {
        let suitable = self.rooms.iter().enumerate().filter(|(_, room)| room.suits_quick_play(request));
        let (index, _) = suitable.max_by_key(|(_, room)| (room.is_in_menu(), room.show().people().count()))?;
        Some(index)
    }

    fn unused_code(&self) -> String {
        loop {
            let code: String =
                (0..CODE_LENGTH).map(|_| char::from(Rng::new(fresh_seed()).pick(CODE_LETTERS))).collect();
            if self.room_with_code(&code).is_none() {
                return code;
            }
        }
    }

    fn open_room(&mut self, request: &Request, code: String, public: bool) -> Result<usize, Verdict> {
        if self.rooms.len() >= MOST_ROOMS || !request.plan.rules.are_sound() {
            return Err(Verdict::Full);
        }
        self.rooms.push(ServerRoom::new(&self.games, request, code, public));
        Ok(self.rooms.len() - 1)
    }
}

pub fn serve(games: &Games, options: &ServeOptions) -> Result<(), String> {
    let interrupts = Interrupts::watch();
    let socket = Udp.open(options.bind, options.port).map_err(|error| {
        format!("cannot listen on UDP port {} ({error}): try another --port or --bind", options.port)
    })?;
    let (mut saves, records, trouble) = Saves::open(options.data_dir.as_deref(), "leaderboard.ron");
    if let Some(trouble) = trouble {
        log(&trouble.to_string());
    }
    log(&format!("serving {} on UDP port {}", version(), socket.port()));

    let mut server = Server::new(games, socket, records);
    let clock = Clock::start();
    let mut metronome = Metronome::default();
    let mut next_save = Duration::ZERO;
    while !interrupts.asked_to_stop() {
        let now = clock.elapsed();
        metronome.advance_to(now, 1.0, LONGEST_GAP);
        while let Some(moment) = metronome.beat() {
            server.tick(moment);
        }
        if now >= next_save {
            next_save = now + SAVE_INTERVAL;
            if let Err(trouble) = saves.save(&mut server.records) {
                log(&trouble.to_string());
            }
        }
        let is_anyone_speaking = server.relay(now);
        let longest_nap = if is_anyone_speaking { TICK / RELAYS_A_TICK } else { TICK };
        clock.sleep_until(metronome.next_beat().min(now + longest_nap));
    }
    server.close();
    saves.save(&mut server.records).map_err(|trouble| trouble.to_string())
}
