//! One player's machine, and how it passes between being offline, a host, a guest, and cut off.

use super::call::Answer;
use super::discovery::{Beacon, Browser};
use super::first_call::{CallState, FirstCall};
use super::guest::Guest;
use super::host::Host;
use super::hosted_room::HostedRoom;
use super::membership::Membership;
use super::search::{LONGEST_WAIT, Search};
use crate::app::local::{LocalPlay, Machine};
use crate::game::present::connection::{Connection, NetCommand, NetStatus};
use crate::game::present::text::Notice;
use crate::game::rules::messages::lobby::{Admission, DEFAULT_PORT, HostRank, Intent, Plan, Request};
use crate::game::rules::room::Room;
use crate::net::{Link, Parting, TIMEOUT};
use crate::notice;
use crate::platform::clock::fresh_seed;
use crate::platform::socket::{NetInterface, Network, Socket, Udp};
use std::io;
use std::time::Duration;

/// A host that says goodbye has really gone, so its guests wait only to find each other.
const WAIT_AFTER_GOODBYE: Duration = Duration::from_secs(3);
/// The place in line for hosting of the machine that began the party.
const FIRST_HOST: usize = 0;
/// Lets the system pick.
const ANY_PORT: u16 = 0;

/// Each role holds the room, if the room is on this machine.
enum NetRole {
    Offline(Box<Room>),
    Calling(Box<Room>, Box<FirstCall>),
    Hosting(Box<HostedRoom>, Box<Host>),
    Guest(Box<Guest>),
    CutOff(CutOff),
}

/// The show stands still while the party is looked for.
struct CutOff {
    host: Box<Host>,
    until: Duration,
    /// Only if this machine was the host. It can go on from where it stopped.
    room: Option<Box<Room>>,
}

/// What has sent this machine offline, and the room in which it plays on.
struct Setback {
    notice: Notice,
    room: Box<Room>,
}

pub struct Node {
    pub machine: Machine,
    pub net_status: NetStatus,
    /// How a room that this machine makes on a server is set up.
    pub plan: Plan,
    /// None only while one role is being turned into the next.
    role: Option<NetRole>,
    membership: Membership,
    browser: Option<Browser>,
    network: Box<dyn Network>,
    ticked_at: Duration,
}

impl Node {
    pub fn new(LocalPlay { machine, room }: LocalPlay, network: Box<dyn Network>) -> Self {
        Self {
            machine,
            net_status: NetStatus::default(),
            plan: Plan { rules: room.show().rules.clone(), ..Plan::default() },
            role: Some(NetRole::Offline(Box::new(room))),
            membership: Membership::new(None, String::new()),
            browser: None,
            network,
            ticked_at: Duration::ZERO,
        }
    }

    pub fn real(local: LocalPlay) -> Self {
        Self::new(local, Box::new(Udp))
    }

    /// None while the room is on another machine.
    pub fn room(&mut self) -> Option<&mut Room> {
        match self.role.as_mut()? {
            NetRole::Offline(room) | NetRole::Calling(room, _) => Some(room),
            NetRole::Hosting(hosted, _) => Some(&mut hosted.room),
            NetRole::Guest(_) => None,
            NetRole::CutOff(cut_off) => cut_off.room.as_deref_mut(),
        }
    }

    /// How fast ticks should come, against this machine's own clock.
    pub fn pace(&self) -> f32 {
        if let Some(NetRole::Guest(guest)) = &self.role { guest.pace } else { 1.0 }
    }

    /// Returns what to tell the player if it cannot be done.
    pub fn execute(&mut self, command: NetCommand, clock: Duration) -> Result<(), Notice> {
        let role = self.take_role();
        let next = match command {
            NetCommand::Browse(is_wanted) => {
                self.role = Some(role);
                return self.browse(is_wanted);
            }
            NetCommand::GoOffline => Ok(NetRole::Offline(self.leave(role))),
            NetCommand::PlayAlone => match role {
                NetRole::CutOff(cut_off) => Ok(self.play_alone(cut_off)),
                other => Ok(other),
            },
            NetCommand::Host { port, password } => {
                let room = self.leave(role);
                self.host(room, port, password)
            }
            NetCommand::Call { address, intent, password } => {
                let room = self.leave(role);
                self.membership.password = password;
                self.call(room, address, intent, clock)
            }
        };
        self.enter_role(next)
    }

    /// Returns what to tell the player if a call has failed or the room has put this machine out.
    pub fn tick(&mut self, clock: Duration) -> Result<(), Notice> {
        self.net_status.nearby = match &mut self.browser {
            Some(browser) => browser.poll(&*self.network, clock),
            None => Vec::new(),
        };
        // The others have given up on this machine meanwhile, whatever old datagrams it may find waiting.
        let has_slept = clock.saturating_sub(self.ticked_at) > TIMEOUT;
        self.ticked_at = clock;
        if has_slept {
            self.membership.search.renew(clock);
        }
        let next = match self.take_role() {
            NetRole::Offline(mut room) => {
                self.machine.tick_with(&mut room);
                Ok(NetRole::Offline(room))
            }
            NetRole::Calling(room, call) => self.tick_calling(room, call, clock),
            NetRole::Hosting(hosted, host) => Ok(self.tick_hosting(hosted, host, has_slept, clock)),
            NetRole::Guest(guest) => self.tick_guest(guest, has_slept, clock),
            NetRole::CutOff(cut_off) => Ok(self.tick_cut_off(cut_off, has_slept, clock)),
        };
        self.enter_role(next)
    }

    fn take_role(&mut self) -> NetRole {
        self.role.take().expect("every change of role ends in one")
    }

    /// A setback leaves this machine offline.
    fn enter_role(&mut self, next: Result<NetRole, Setback>) -> Result<(), Notice> {
        match next {
            Ok(role) => {
                self.role = Some(role);
                Ok(())
            }
            Err(Setback { notice, room }) => {
                self.role = Some(NetRole::Offline(room));
                self.net_status.connection = Connection::Offline;
                Err(notice)
            }
        }
    }

    fn browse(&mut self, is_wanted: bool) -> Result<(), Notice> {
        if is_wanted {
            let browser = Browser::open(&*self.network).map_err(network_fault)?;
            self.browser = Some(browser);
        } else {
            self.browser = None;
        }
        Ok(())
    }

    fn host(&mut self, room: Box<Room>, port: u16, password: String) -> Result<NetRole, Setback> {
        let socket = match self.network.open(None, port) {
            Ok(socket) => socket,
            Err(error) => return Err(Setback { notice: port_fault(port, error), room }),
        };
        self.membership.room_id = fresh_seed();
        self.membership.code = None;
        self.membership.password = password;
        let hosted = HostedRoom::new(room, self.machine.client.now());
        Ok(self.begin_hosting(hosted, Box::new(Host::new(socket, FIRST_HOST))))
    }

    fn call(&mut self, room: Box<Room>, address: String, intent: Intent, clock: Duration) -> Result<NetRole, Setback> {
        let socket = match self.network.open(None, ANY_PORT) {
            Ok(socket) => socket,
            Err(error) => return Err(Setback { notice: network_fault(error), room }),
        };
        let request = self.request(intent, socket.port());
        let call = FirstCall::new(&*self.network, socket, address, request, clock);
        self.net_status.connection = Connection::Calling;
        Ok(NetRole::Calling(room, Box::new(call)))
    }

    fn request(&self, intent: Intent, port: u16) -> Request {
        let client = &self.machine.client;
        Request {
            intent,
            password: self.membership.password.clone(),
            people: client.people(),
            machine: self.membership.machine_id,
            port: port.into(),
            plan: Plan { rules: client.show().rules.clone(), ..self.plan },
        }
    }

    fn tick_calling(
        &mut self,
        mut room: Box<Room>,
        mut call: Box<FirstCall>,
        clock: Duration,
    ) -> Result<NetRole, Setback> {
        self.machine.tick_with(&mut room);
        match call.poll(clock) {
            CallState::Waiting => Ok(NetRole::Calling(room, call)),
            CallState::Failed(notice) => Err(Setback { notice, room }),
            CallState::Leaderboard(best) => {
                self.net_status.leaderboard = Some(best);
                self.net_status.connection = Connection::Offline;
                Ok(NetRole::Offline(room))
            }
            CallState::Admitted(link, admission) => {
                // A server's records go by the address that was typed, which no other host can claim to be.
                let is_server = admission.code.is_some();
                self.machine.client.realm = if is_server { call.address.to_lowercase() } else { String::new() };
                self.membership.room_id = admission.room;
                self.membership.code = admission.code.as_ref().map(|code| code.replace(char::is_control, ""));
                Ok(self.become_guest(call.socket, link, &admission))
            }
        }
    }

    fn tick_hosting(
        &mut self,
        mut hosted: Box<HostedRoom>,
        mut host: Box<Host>,
        has_slept: bool,
        clock: Duration,
    ) -> NetRole {
        if let Some(Answer::Admitted(link, admission)) = self.listen_and_call(&mut host, Some(&mut hosted), clock) {
            hosted.close(&mut host.listener);
            return self.become_guest(host.listener.socket, link, &admission);
        }
        let has_lost_a_guest = hosted.see_off_the_gone(&mut self.membership, &mut host.listener, has_slept, clock);
        hosted.tick(&mut self.machine, &mut host.listener, clock);
        if let Some(beacon) = &mut host.beacon {
            beacon.answer(|| hosted.advert(&self.membership, host.listener.socket.port()));
        }
        if has_lost_a_guest {
            // With one guest missing there can be no other room. With more, they may be playing on together.
            if hosted.is_deserted() && self.membership.search.count() > 1 {
                let cut_off = CutOff { host, until: clock + LONGEST_WAIT, room: Some(hosted.room) };
                return self.wait_for_the_party(cut_off, clock);
            }
            self.net_status.news =
                Some(notice!("Someone is cut off. A CPU is minding their beans until they are back"));
        }
        NetRole::Hosting(hosted, host)
    }

    fn tick_guest(&mut self, mut guest: Box<Guest>, has_slept: bool, clock: Duration) -> Result<NetRole, Setback> {
        guest.tick(&mut self.machine, clock);
        self.net_status.round_trip_ms = guest.sync.round_trip().unwrap_or_default().as_millis() as u32;
        let parting = guest.link.parting(clock);
        if parting.is_none() && !has_slept {
            return Ok(NetRole::Guest(guest));
        }
        let wait = match parting {
            Some(Parting::Expelled) => {
                let notice = notice!("The leader has removed you from the party");
                return Err(Setback { notice, room: self.start_afresh() });
            }
            Some(Parting::Goodbye) => WAIT_AFTER_GOODBYE,
            _ => LONGEST_WAIT,
        };
        for &contact in &guest.others {
            self.membership.search.add(contact, clock);
        }
        self.membership.search.add(guest.host, clock);
        let host = Box::new(Host::new(guest.socket, guest.rank));
        Ok(self.wait_for_the_party(CutOff { host, until: clock + wait, room: None }, clock))
    }

    fn tick_cut_off(&mut self, mut cut_off: CutOff, has_slept: bool, clock: Duration) -> NetRole {
        if has_slept {
            cut_off.until = clock + LONGEST_WAIT;
        }
        if let Some(Answer::Admitted(link, admission)) = self.listen_and_call(&mut cut_off.host, None, clock) {
            return self.become_guest(cut_off.host.listener.socket, link, &admission);
        }
        let has_company = cut_off.host.has_company(clock);
        let is_worth_waiting = clock < cut_off.until && self.membership.search.count() > 0;
        if !has_company && is_worth_waiting {
            return self.wait_for_the_party(cut_off, clock);
        }
        if self.membership.is_on_a_server() {
            self.net_status.news = Some(notice!("The server is lost, so CPUs are standing in"));
            return self.play_alone(cut_off);
        }
        self.host_after_waiting(cut_off, has_company, clock)
    }

    /// Goes on with the show here, for whoever has called meanwhile and whoever calls later.
    fn host_after_waiting(&mut self, cut_off: CutOff, has_company: bool, clock: Duration) -> NetRole {
        let CutOff { mut host, room, .. } = cut_off;
        self.net_status.news = if !has_company {
            Some(notice!("Nobody else can be reached, so CPUs are standing in"))
        } else if room.is_none() {
            Some(notice!("The host cannot be reached, so this machine is hosting"))
        } else {
            None
        };
        let room = room.unwrap_or_else(|| self.resume_show());
        let mut hosted = HostedRoom::new(room, self.machine.client.now());
        host.admit_join_requests(&mut hosted, &mut self.membership, clock);
        self.begin_hosting(hosted, host)
    }

    /// Answers callers, and calls the missing. `running` is the room, if its show is going on here.
    fn listen_and_call(
        &mut self,
        host: &mut Host,
        running: Option<&mut HostedRoom>,
        clock: Duration,
    ) -> Option<Answer> {
        let standing = HostRank {
            progress: self.machine.client.show().progress,
            is_running: running.is_some(),
            rank: host.rank,
            machine: self.membership.machine_id,
        };
        let answer = host.listen(running, &mut self.membership, standing, clock);
        let socket = &mut *host.listener.socket;
        if self.membership.search.is_due_to_redial(clock) {
            let request = self.request(Intent::Return { room: self.membership.room_id, standing }, socket.port());
            self.membership.search.redial(&request, clock);
        }
        self.membership.search.send(socket, clock);
        answer
    }

    fn wait_for_the_party(&mut self, cut_off: CutOff, clock: Duration) -> NetRole {
        let seconds_left = cut_off.until.saturating_sub(clock).as_secs();
        self.net_status.connection = Connection::CutOff { seconds_left };
        NetRole::CutOff(cut_off)
    }

    fn begin_hosting(&mut self, hosted: HostedRoom, mut host: Box<Host>) -> NetRole {
        let addresses = addresses_to_type(&*self.network, host.listener.socket.port());
        self.net_status.connection = Connection::Hosting(addresses);
        if host.beacon.is_none() {
            host.beacon = Beacon::open(&*self.network);
        }
        NetRole::Hosting(Box::new(hosted), host)
    }

    fn become_guest(&mut self, socket: Box<dyn Socket>, link: Box<Link>, admission: &Admission) -> NetRole {
        // They are this machine's contacts until the room has sent its own list.
        let others = self.membership.search.contacts().collect();
        self.membership.search = Search::default();
        self.net_status.connection = Connection::Joined { code: self.membership.code.clone() };
        NetRole::Guest(Box::new(Guest::new(socket, link, admission.machine, others)))
    }

    fn play_alone(&mut self, cut_off: CutOff) -> NetRole {
        self.stop_searching();
        NetRole::Offline(cut_off.room.unwrap_or_else(|| self.resume_show()))
    }

    /// Makes a room in which this machine's copy of the show is the real one.
    fn resume_show(&mut self) -> Box<Room> {
        let client = &self.machine.client;
        let mut room =
            Box::new(Room::resume(client.games.clone(), client.show(), &client.history.rounds, client.now()));
        self.machine.join(&mut room);
        // Seats this machine's people at once, even if the pause menu is about to freeze the game.
        self.machine.tick_with(&mut room);
        room
    }

    fn stop_searching(&mut self) {
        self.membership.search = Search::default();
        self.net_status.connection = Connection::Offline;
    }

    /// Says goodbye, so that nobody waits for a timeout. Returns the room to go on in.
    fn leave(&mut self, role: NetRole) -> Box<Room> {
        match role {
            NetRole::Offline(room) | NetRole::Calling(room, _) => {
                self.stop_searching();
                return room;
            }
            NetRole::Hosting(mut hosted, mut host) => hosted.close(&mut host.listener),
            NetRole::Guest(mut guest) => guest.link.hang_up(&mut *guest.socket, Parting::Goodbye),
            NetRole::CutOff(_) => {}
        }
        self.start_afresh()
    }

    /// Forgets the party, and makes a room of its own.
    fn start_afresh(&mut self) -> Box<Room> {
        self.stop_searching();
        self.machine.client.realm.clear();
        let mut room = Box::new(Room::new(self.machine.client.games.clone(), fresh_seed(), self.plan.rules.clone()));
        self.machine.join(&mut room);
        room
    }
}

/// This machine's addresses as a guest would type them, the nearest first.
fn addresses_to_type(network: &dyn Network, port: u16) -> Vec<String> {
    let mut interfaces = network.interfaces();
    interfaces.sort_by_key(NetInterface::remoteness);
    let typed = |NetInterface { address, .. }| match port {
        DEFAULT_PORT => address.to_string(),
        _ => format!("{address}:{port}"),
    };
    interfaces.into_iter().map(typed).collect()
}

fn network_fault(error: io::Error) -> Notice {
    notice!("The network cannot be used: {cause}", cause = error)
}

fn port_fault(port: u16, error: io::Error) -> Notice {
    if error.kind() == io::ErrorKind::AddrInUse {
        notice!("Port {port} is in use: close the other game, or pick another with --host", port = port)
    } else {
        notice!("Port {port} cannot be opened: {cause}", port = port, cause = error)
    }
}
