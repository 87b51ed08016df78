//! One player's machine, and how it passes between being offline, a host, a guest, and cut off.

use super::call::{Answer, Call, explain};
use super::discovery::{Beacon, Browser};
use super::guest::Guest;
use super::host::Host;
use super::hosted_room::HostedRoom;
use super::search::{LONGEST_WAIT, Search};
use crate::app::party::Party;
use crate::game::rules::messages::lobby::{
    Admission, Connection, DEFAULT_PORT, HostRank, Intent, NetCommand, NetStatus, Plan, Request, Verdict,
};
use crate::game::rules::room::Room;
use crate::net::{Link, Parting, TIMEOUT};
use crate::platform::clock::fresh_seed;
use crate::platform::socket::{Lookup, NetInterface, Network, Socket, Udp};
use std::time::Duration;

/// For a name to be looked up, and again for its machine to answer.
const FIRST_CALL: Duration = Duration::from_secs(8);
/// A host that says goodbye has really gone, so its guests wait only to find each other.
const WAIT_AFTER_GOODBYE: Duration = Duration::from_secs(3);
/// A name may stand for many.
const MOST_ADDRESSES: usize = 8;

enum NetRole {
    Offline,
    Calling(Box<Calling>),
    Hosting(Box<Host>),
    Guest(Box<dyn Socket>, Box<Guest>),
    /// The show stands still while the party is looked for.
    CutOff {
        host: Box<Host>,
        until: Duration,
        /// It was the host, so its room can go on from where it stopped.
        has_room: bool,
    },
}

struct Calling {
    socket: Box<dyn Socket>,
    /// As it was typed.
    address: String,
    request: Request,
    lookup: Lookup,
    /// None until the name has been looked up.
    call: Option<Call>,
    until: Duration,
}

pub struct Node {
    pub net_status: NetStatus,
    /// How a room that this machine makes on a server is set up.
    pub plan: Plan,
    hosted_room: HostedRoom,
    role: NetRole,
    browser: Option<Browser>,
    network: Box<dyn Network>,
    ticked_at: Duration,
}

impl Node {
    pub fn new(party: Party, network: Box<dyn Network>) -> Self {
        let plan = Plan { rules: party.room.show().rules.clone(), ..Plan::default() };
        Self {
            net_status: NetStatus::default(),
            plan,
            hosted_room: HostedRoom::new(party),
            role: NetRole::Offline,
            browser: None,
            network,
            ticked_at: Duration::ZERO,
        }
    }

    pub fn real(party: Party) -> Self {
        Self::new(party, Box::new(Udp))
    }

    pub fn party(&mut self) -> &mut Party {
        &mut self.hosted_room.party
    }

    /// How fast ticks should come, against this machine's own clock.
    pub fn pace(&self) -> f32 {
        if let NetRole::Guest(_, guest) = &self.role { guest.pace } else { 1.0 }
    }

    /// Returns what to tell the player if it cannot be done.
    pub fn execute(&mut self, command: NetCommand, clock: Duration) -> Result<(), String> {
        let no_socket = |error| format!("The network cannot be used: {error}");
        match command {
            NetCommand::GoOffline => self.go_offline(),
            NetCommand::PlayAlone => self.play_alone(),
            NetCommand::Browse(on) => {
                self.browser = on.then(|| Browser::open(&*self.network)).transpose().map_err(no_socket)?
            }
            NetCommand::Host { port, password } => {
                self.go_offline();
                let socket = self.network.open(None, port).map_err(|error| match error.kind() {
                    std::io::ErrorKind::AddrInUse => {
                        format!("Port {port} is in use: close the other game, or pick another with --host")
                    }
                    _ => format!("Port {port} cannot be opened: {error}"),
                })?;
                self.hosted_room.id = fresh_seed();
                self.hosted_room.code = None;
                self.hosted_room.password = password;
                self.begin_hosting(Box::new(Host::new(socket, 0)));
            }
            NetCommand::Call { address, intent, password } => {
                self.go_offline();
                self.hosted_room.password = password;
                let socket = self.network.open(None, 0).map_err(no_socket)?;
                let request = request(&self.hosted_room, &self.plan, intent, socket.port());
                let lookup = self.network.look_up(&address, DEFAULT_PORT);
                let until = clock + FIRST_CALL;
                self.role = NetRole::Calling(Box::new(Calling { socket, address, request, lookup, call: None, until }));
                self.net_status.connection = Connection::Calling;
            }
        }
        Ok(())
    }

    /// Returns what to tell the player if a call has failed or the room has put this machine out.
    pub fn tick(&mut self, clock: Duration) -> Result<(), String> {
        self.net_status.nearby =
            self.browser.as_mut().map(|browser| browser.poll(&*self.network, clock)).unwrap_or_default();
        // The others have given up on this machine meanwhile, whatever old datagrams it may find waiting.
        let has_slept = clock.saturating_sub(std::mem::replace(&mut self.ticked_at, clock)) > TIMEOUT;
        if has_slept {
            self.hosted_room.search.renew(clock);
        }
        // Each role's tick puts back the role that comes next.
        match std::mem::replace(&mut self.role, NetRole::Offline) {
            NetRole::Offline => self.hosted_room.party.tick(),
            NetRole::Calling(calling) => return self.tick_calling(calling, clock),
            NetRole::Hosting(host) => self.tick_hosting(host, has_slept, clock),
            NetRole::Guest(socket, guest) => return self.tick_guest(socket, guest, has_slept, clock),
            NetRole::CutOff { host, until, has_room } => {
                let until = if has_slept { clock + LONGEST_WAIT } else { until };
                self.tick_cut_off(host, until, has_room, clock);
            }
        }
        Ok(())
    }

    fn tick_calling(&mut self, mut calling: Box<Calling>, clock: Duration) -> Result<(), String> {
        self.hosted_room.party.tick();
        self.net_status.connection = Connection::Offline;
        let Calling { socket, address, request, lookup, call, until } = &mut *calling;
        if let Ok(found) = lookup.try_recv() {
            let found = found.map_err(|error| format!("{address} cannot be found: {error}"))?;
            *call = Some(Call::new(found.into_iter().take(MOST_ADDRESSES), request));
            *until = clock + FIRST_CALL;
        }
        match call.as_mut().and_then(|call| call.poll(&mut **socket, clock)) {
            Some(Answer::Admitted(link, admission)) => {
                // A server's records go by the address that was typed, which no other host can claim to be.
                let realm = if admission.code.is_some() { address.to_lowercase() } else { String::new() };
                self.hosted_room.party.client_mut().realm = realm;
                self.hosted_room.id = admission.room;
                self.hosted_room.code = admission.code.as_ref().map(|code| code.replace(char::is_control, ""));
                self.enter(calling.socket, link, &admission);
            }
            Some(Answer::Declined(Verdict::Leaderboard { best })) => self.net_status.leaderboard = Some(best),
            None if clock < *until => {
                self.role = NetRole::Calling(calling);
                self.net_status.connection = Connection::Calling;
            }
            None if call.is_none() => return Err(format!("{address} cannot be found: the name server did not answer")),
            refusal => return Err(explain(refusal, address, !self.hosted_room.password.is_empty())),
        }
        Ok(())
    }

    fn tick_hosting(&mut self, mut host: Box<Host>, has_slept: bool, clock: Duration) {
        if let Some(Answer::Admitted(link, admission)) = self.listen_and_call(&mut host, true, clock) {
            self.hosted_room.close(&mut host.listener);
            return self.enter(host.listener.socket, link, &admission);
        }
        let fell_silent = self.hosted_room.see_off_the_gone(&mut host.listener, has_slept, clock);
        self.hosted_room.tick(&mut host.listener, clock);
        if let Some(beacon) = &mut host.beacon {
            beacon.answer(|| self.hosted_room.advert(host.listener.socket.port()));
        }
        // With one guest missing there can be no other room. With more, they may be playing on together.
        if fell_silent && self.hosted_room.is_deserted() && self.hosted_room.search.count() > 1 {
            return self.cut_off(host, clock + LONGEST_WAIT, true, clock);
        }
        if fell_silent {
            self.net_status.news = Some("Someone is cut off. A CPU is minding their beans until they are back".into());
        }
        self.role = NetRole::Hosting(host);
    }

    fn tick_guest(
        &mut self,
        mut socket: Box<dyn Socket>,
        mut guest: Box<Guest>,
        has_slept: bool,
        clock: Duration,
    ) -> Result<(), String> {
        guest.tick(&mut self.hosted_room.party, &mut *socket, clock);
        self.net_status.round_trip_ms = guest.sync.round_trip().unwrap_or_default().as_millis() as u32;
        let Some(parting) = guest.link.parting(clock).or(has_slept.then_some(Parting::Silence)) else {
            self.role = NetRole::Guest(socket, guest);
            return Ok(());
        };
        if parting == Parting::Expelled {
            self.leave_party();
            return Err("The leader has removed you from the party".into());
        }
        for &contact in guest.others.iter().chain([&guest.host]) {
            self.hosted_room.search.add(contact, clock);
        }
        let wait = if parting == Parting::Goodbye { WAIT_AFTER_GOODBYE } else { LONGEST_WAIT };
        self.cut_off(Box::new(Host::new(socket, guest.rank)), clock + wait, false, clock);
        Ok(())
    }

    fn tick_cut_off(&mut self, mut host: Box<Host>, until: Duration, has_room: bool, clock: Duration) {
        if let Some(Answer::Admitted(link, admission)) = self.listen_and_call(&mut host, false, clock) {
            return self.enter(host.listener.socket, link, &admission);
        }
        let has_company = host.has_company(clock);
        if !has_company && clock < until && self.hosted_room.search.count() > 0 {
            return self.cut_off(host, until, has_room, clock);
        }
        if !has_room {
            self.resume_show();
        }
        if self.hosted_room.code.is_some() {
            self.net_status.news = Some("The server is lost, so CPUs are standing in".into());
            return self.stop_searching();
        }
        self.net_status.news = match (has_company, has_room) {
            (true, true) => None,
            (true, false) => Some("The host cannot be reached, so this machine is hosting".into()),
            (false, _) => Some("Nobody else can be reached, so CPUs are standing in".into()),
        };
        host.admit_join_requests(&mut self.hosted_room, clock);
        self.begin_hosting(host);
    }

    fn listen_and_call(&mut self, host: &mut Host, is_running: bool, clock: Duration) -> Option<Answer> {
        let standing = HostRank {
            progress: self.hosted_room.party.client().show().progress,
            is_running,
            rank: host.rank,
            machine: self.hosted_room.machine,
        };
        let answer = host.listen(&mut self.hosted_room, standing, clock);
        let socket = &mut *host.listener.socket;
        let port = socket.port();
        // The search is lifted out so that the request can read the rest of the venue.
        let mut search = std::mem::take(&mut self.hosted_room.search);
        let intent = Intent::Return { room: self.hosted_room.id, standing };
        search.dial(socket, || request(&self.hosted_room, &self.plan, intent, port), clock);
        self.hosted_room.search = search;
        answer
    }

    fn cut_off(&mut self, host: Box<Host>, until: Duration, has_room: bool, clock: Duration) {
        self.role = NetRole::CutOff { host, until, has_room };
        self.net_status.connection = Connection::CutOff { seconds_left: until.saturating_sub(clock).as_secs() };
    }

    fn begin_hosting(&mut self, mut host: Box<Host>) {
        let port = host.listener.socket.port();
        let mut interfaces = self.network.interfaces();
        interfaces.sort_by_key(NetInterface::remoteness);
        let typed = |NetInterface { address, .. }| match port {
            DEFAULT_PORT => address.to_string(),
            _ => format!("{address}:{port}"),
        };
        self.net_status.connection = Connection::Hosting(interfaces.into_iter().map(typed).collect());
        host.beacon = host.beacon.or_else(|| Beacon::open(&*self.network));
        self.role = NetRole::Hosting(host);
    }

    fn enter(&mut self, socket: Box<dyn Socket>, link: Box<Link>, admission: &Admission) {
        // They are this machine's contacts until the room has sent its own list.
        let others = std::mem::take(&mut self.hosted_room.search).contacts().collect();
        self.role = NetRole::Guest(socket, Box::new(Guest::new(link, admission.machine, others)));
        self.net_status.connection = Connection::Joined { code: self.hosted_room.code.clone() };
    }

    /// Makes this machine's copy of the show the real one.
    fn resume_show(&mut self) {
        let party = &mut self.hosted_room.party;
        let client = party.client();
        party.move_to(Room::resume(client.games.clone(), client.show(), &client.history.rounds, party.now));
        // Seats this machine's people at once, even if the pause menu is about to freeze the game.
        party.tick();
    }

    fn play_alone(&mut self) {
        if let NetRole::CutOff { has_room, .. } = self.role {
            if !has_room {
                self.resume_show();
            }
            self.stop_searching();
        }
    }

    fn stop_searching(&mut self) {
        self.role = NetRole::Offline;
        self.hosted_room.search = Search::default();
        self.net_status.connection = Connection::Offline;
    }

    /// Says goodbye, so that nobody waits for a timeout.
    fn go_offline(&mut self) {
        match std::mem::replace(&mut self.role, NetRole::Offline) {
            NetRole::Offline | NetRole::Calling(_) => return self.stop_searching(),
            NetRole::Hosting(mut host) => self.hosted_room.close(&mut host.listener),
            NetRole::Guest(mut socket, guest) => guest.link.hang_up(&mut *socket, Parting::Goodbye),
            NetRole::CutOff { .. } => {}
        }
        self.leave_party();
    }

    /// Starts a room of its own.
    fn leave_party(&mut self) {
        self.stop_searching();
        let party = &mut self.hosted_room.party;
        party.client_mut().realm.clear();
        party.move_to(Room::new(party.client().games.clone(), fresh_seed(), self.plan.rules.clone()));
    }
}

fn request(hosted_room: &HostedRoom, plan: &Plan, intent: Intent, port: u16) -> Request {
    let client = hosted_room.party.client();
    Request {
        intent,
        password: hosted_room.password.clone(),
        people: client.people(),
        machine: hosted_room.machine,
        port: port.into(),
        plan: Plan { rules: client.show().rules.clone(), ..*plan },
    }
}
