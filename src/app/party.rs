//! A room and its clients in one process, joined in memory. Offline play is a party of one machine with no delay.

use crate::game::rules::base::{MAX_PLAYERS, Tick};
use crate::game::rules::bean::Input;
use crate::game::rules::client::Client;
use crate::game::rules::messages::{DelayLine, ToClient, ToRoom};
use crate::game::rules::room::Room;
use crate::game::rules::round::Games;
use crate::game::rules::show::Rules;

pub struct Machine {
    pub client: Client,
    /// For the next tick.
    pub inputs: [Input; MAX_PLAYERS],
    up: DelayLine<ToRoom>,
    down: DelayLine<ToClient>,
}

pub struct Party {
    pub room: Room,
    /// By peer.
    pub machines: Vec<Machine>,
    pub now: Tick,
}

impl Party {
    /// `delays` has each machine's distance from the room, in ticks each way.
    pub fn new(games: &Games, seed: u64, rules: Rules, delays: &[usize]) -> Self {
        let mut room = Room::new(games.clone(), seed, rules);
        let mut join = |&delay| {
            room.admit(0);
            Machine {
                client: Client::new(games.clone()),
                inputs: Default::default(),
                up: DelayLine::new(delay),
                down: DelayLine::new(delay),
            }
        };
        let mut machines: Vec<_> = delays.iter().map(&mut join).collect();
        // They are welcomed before the clock starts, however far off they are.
        for (machine, welcome) in machines.iter_mut().zip(&mut room.outboxes.0) {
            machine.client.receive(&std::mem::take(welcome));
        }
        Self { machines, room, now: 0 }
    }

    /// Swaps the room for another, which the first machine joins.
    pub fn move_to(&mut self, room: Room) {
        self.room = room;
        self.room.admit(self.now);
        self.machines[0].client.receive(&std::mem::take(self.room.outboxes.to(0)));
    }

    pub fn client(&self) -> &Client {
        &self.machines[0].client
    }

    pub fn client_mut(&mut self) -> &mut Client {
        &mut self.machines[0].client
    }

    pub fn tick(&mut self) {
        self.now += 1;
        for (peer, Machine { client, inputs, up, .. }) in self.machines.iter_mut().enumerate() {
            client.tick(self.now, inputs);
            self.room.receive(peer, up.carry(&mut client.outbox), self.now);
        }
        self.room.tick(self.now);
        for (peer, Machine { client, down, .. }) in self.machines.iter_mut().enumerate() {
            client.receive(down.carry(self.room.outboxes.to(peer)));
        }
    }
}
