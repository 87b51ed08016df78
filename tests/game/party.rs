//! A room and several machines in one process, each a fixed number of ticks away from it.

use beanfeast::game::rules::base::{MAX_PLAYERS, Tick};
use beanfeast::game::rules::bean::Input;
use beanfeast::game::rules::client::Client;
use beanfeast::game::rules::messages::{Mailbox, Message, ToClient, ToRoom};
use beanfeast::game::rules::room::Room;
use beanfeast::game::rules::round::Games;
use beanfeast::game::rules::show::Rules;
use std::collections::VecDeque;

/// A link in memory that takes a fixed number of ticks.
struct DelayLine<M>(VecDeque<Mailbox<M>>);

impl<M: Message> DelayLine<M> {
    fn new(ticks: usize) -> Self {
        Self((0..=ticks).map(|_| Mailbox::default()).collect())
    }

    /// Takes this tick's mail, and returns the mail that arrives.
    fn carry(&mut self, posted: &mut Mailbox<M>) -> &Mailbox<M> {
        self.0[0].clear();
        std::mem::swap(&mut self.0[0], posted);
        self.0.rotate_left(1);
        &self.0[0]
    }
}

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
        let mut machines = Vec::new();
        for &delay in delays {
            room.admit(0);
            machines.push(Machine {
                client: Client::new(games.clone()),
                inputs: Default::default(),
                up: DelayLine::new(delay),
                down: DelayLine::new(delay),
            });
        }
        // They are welcomed before the clock starts, however far off they are.
        for (machine, welcome) in machines.iter_mut().zip(&mut room.outboxes.0) {
            machine.client.receive(welcome);
            welcome.clear();
        }
        Self { machines, room, now: 0 }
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
