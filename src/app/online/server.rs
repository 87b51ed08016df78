//! `beanfeast serve`: many rooms on one socket, with no screen and no player.

use super::hosted_room::HostedRoom;
use super::version;
use crate::app::cli::ServeOptions;
use crate::app::pacing::{LONGEST_GAP, Metronome, TICK};
use crate::app::party::Party;
use crate::app::storage::saves::Saves;
use crate::game::rules::base::wire::{decode, encode};
use crate::game::rules::base::{MAX_BEANS, Rng, Tick, ticks};
use crate::game::rules::messages::lobby::{Intent, Record, Request, Verdict, tidy_code};
use crate::game::rules::records::profiles::{Profile, Profiles};
use crate::game::rules::round::Games;
use crate::game::rules::show::Phase;
use crate::game::rules::show::earnings::Earnings;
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
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

struct Hosted {
    hosted_room: HostedRoom,
    public: bool,
    visited_at: Tick,
    /// What its people's records have last been brought level with.
    counted: Vec<Earnings>,
}

impl Hosted {
    fn is_in_menu(&self) -> bool {
        self.hosted_room.party.room.show().announced == Phase::Menu
    }

    /// Only those who are here are counted, and whoever returns catches up.
    fn keep_records(&mut self, records: &mut Profiles) {
        let show = self.hosted_room.party.room.show();
        for (seat, member) in show.members.iter().enumerate().filter(|(_, member)| member.driver.peer().is_some()) {
            for due in show.earnings_due(seat).filter(|due| !due.is_nothing()) {
                if self.counted.contains(&due) {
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
                self.counted.truncate(2 * MAX_BEANS);
            }
        }
    }

    fn is_wanted(&mut self) -> bool {
        let now = self.hosted_room.party.now;
        if !self.hosted_room.is_deserted() {
            self.visited_at = now;
        }
        let wait = if self.is_in_menu() { 0 } else { DESERTED };
        now - self.visited_at <= wait || self.hosted_room.search.count() > 0
    }
}

pub struct Server {
    /// By seal, and only ever added to from results that this server judged.
    pub records: Profiles,
    games: Games,
    listener: Listener,
    rooms: Vec<Hosted>,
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
        self.rooms.iter_mut().filter_map(|room| room.hosted_room.relay(&mut self.listener, clock).then_some(())).count()
            > 0
    }

    fn receive(&mut self, clock: Duration) {
        for (from, request) in self.listener.receive(clock, |_, _| {}) {
            let Ok(request) = decode::<Request>(&request) else { continue };
            match self.room_for(&request) {
                Ok(room) => self.rooms[room].hosted_room.answer(&mut self.listener, from, &request, clock),
                Err(verdict) => self.listener.decline(from, encode(&verdict)),
            }
        }
    }

    pub fn tick(&mut self, clock: Duration) {
        self.receive(clock);
        self.rooms.retain_mut(|room| {
            room.hosted_room.see_off_the_gone(&mut self.listener, false, clock);
            room.hosted_room.tick(&mut self.listener, clock);
            room.keep_records(&mut self.records);
            room.is_wanted()
        });
    }

    pub fn close(&mut self) {
        self.rooms.drain(..).for_each(|mut room| room.hosted_room.close(&mut self.listener));
    }

    fn room_for(&mut self, request: &Request) -> Result<usize, Verdict> {
        let with_code = |code: &str| self.rooms.iter().position(|room| room.hosted_room.code.as_deref() == Some(code));
        let (code, public) = match &request.intent {
            Intent::Leaderboard => {
                return Err(Verdict::Leaderboard {
                    best: self.records.leaderboard().take(LEADERBOARD_LINES).map(Record::of).collect(),
                });
            }
            _ if self.listener.links() >= MOST_LINKS => return Err(Verdict::Full),
            Intent::Return { room, .. } => {
                return self.rooms.iter().position(|it| it.hosted_room.id == *room).ok_or(Verdict::NoSuchRoom);
            }
            Intent::Code { code, make } => {
                let code = tidy_code(code).ok_or(Verdict::NoSuchRoom)?;
                match with_code(&code) {
                    None if *make => (Some(code), false),
                    found => return found.ok_or(Verdict::NoSuchRoom),
                }
            }
            Intent::New { public } => (None, *public),
            Intent::Any => {
                let suits = |room: &Hosted| {
                    room.public
                        && room.hosted_room.password == request.password
                        && room.hosted_room.party.room.has_room_for(request.people.max(1))
                };
                // A room that has yet to start is best, and then a full one.
                let appeal = |&room: &usize| {
                    (self.rooms[room].is_in_menu(), self.rooms[room].hosted_room.party.room.show().people().count())
                };
                match (0..self.rooms.len()).filter(|&room| suits(&self.rooms[room])).max_by_key(appeal) {
                    Some(room) => return Ok(room),
                    None => (None, true),
                }
            }
        };
        if self.rooms.len() >= MOST_ROOMS || !request.plan.rules.are_sound() {
            return Err(Verdict::Full);
        }
        let random_code =
            || (0..CODE_LENGTH).map(|_| char::from(Rng::new(fresh_seed()).pick(CODE_LETTERS))).collect::<String>();
        let code = code.or_else(|| std::iter::repeat_with(random_code).find(|code| with_code(code).is_none()));
        let mut hosted_room = HostedRoom::new(Party::new(
            &self.games,
            request.plan.seed.unwrap_or_else(fresh_seed),
            request.plan.rules.clone(),
            &[0],
        ));
        hosted_room.code = code;
        hosted_room.password = request.password.clone();
        hosted_room.party.room.set_show_id(fresh_seed());
        hosted_room.party.room.starts_with = request.plan.wait_for.map(|people| people.max(1));
        self.rooms.push(Hosted { hosted_room, public, visited_at: 0, counted: Vec::new() });
        Ok(self.rooms.len() - 1)
    }
}

pub fn serve(games: &Games, options: &ServeOptions) -> Result<(), String> {
    let interrupts = Interrupts::watch();
    let socket = Udp.open(options.bind, options.port).map_err(|error| {
        format!("cannot listen on UDP port {} ({error}): try another --port or --bind", options.port)
    })?;
    let (mut saves, records, trouble) = Saves::open(options.data_dir.as_deref(), "leaderboard.ron");
    trouble.iter().for_each(|trouble| log(trouble));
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
            saves.save(&mut server.records).unwrap_or_else(|trouble| log(&trouble));
        }
        let chatting = server.relay(now);
        clock.sleep_until(metronome.next_beat().min(now + if chatting { TICK / 4 } else { TICK }));
    }
    server.close();
    saves.save(&mut server.records)
}
