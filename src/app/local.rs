//! A machine's client, and how it plays in a room in the same process.

use crate::game::rules::base::{MAX_PLAYERS, Tick};
use crate::game::rules::bean::Input;
use crate::game::rules::client::Client;
use crate::game::rules::room::Room;
use crate::game::rules::round::Games;
use crate::game::rules::show::{PeerId, Rules};

/// A room's own machine is the first that it admits.
const OWN_PEER: PeerId = 0;

/// What a machine has wherever its room is.
pub struct Machine {
    pub client: Client,
    /// What each of its players asks of their bean on the next tick.
    pub inputs: [Input; MAX_PLAYERS],
}

impl Machine {
    /// Becomes the first machine in a new room.
    pub fn join(&mut self, room: &mut Room) {
        room.admit(self.client.now());
        self.take_mail(room);
    }

    /// Runs a tick of the client and of the room that it has joined. Their mail takes no time.
    pub fn tick_with(&mut self, room: &mut Room) {
        let now = self.client.now() + 1;
        self.client.tick(now, &self.inputs);
        room.receive(OWN_PEER, &self.client.outbox, now);
        self.client.outbox.clear();
        room.tick(now);
        self.take_mail(room);
    }

    fn take_mail(&mut self, room: &mut Room) {
        let mail = room.outboxes.to(OWN_PEER);
        self.client.receive(mail);
        mail.clear();
    }
}

/// A machine in a room of its own.
pub struct LocalPlay {
    pub machine: Machine,
    pub room: Room,
}

impl LocalPlay {
    pub fn new(games: &Games, seed: u64, rules: Rules) -> Self {
        let mut room = Room::new(games.clone(), seed, rules);
        let mut machine = Machine { client: Client::new(games.clone()), inputs: Default::default() };
        machine.join(&mut room);
        Self { machine, room }
    }

    pub fn client(&self) -> &Client {
        &self.machine.client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.machine.client
    }

    pub fn now(&self) -> Tick {
        self.client().now()
    }

    pub fn tick(&mut self) {
        self.machine.tick_with(&mut self.room);
    }
}
