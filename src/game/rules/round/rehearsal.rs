//! A round that is no part of any show: both of its runners in memory, for a card's demonstration or a trial of balance.

use super::client_round::{Driving, Playing};
use super::games::Game;
use super::room_round::{Judging, Results};
use super::setup::Setup;
use crate::game::rules::base::{MAX_BEANS, Tick};
use crate::game::rules::messages::{Mailbox, Outboxes, ToClient, ToRoom};
use crate::game::rules::show::{COUNTDOWN, PeerId};

const ONLY_PEER: PeerId = 0;

pub struct Rehearsal {
    pub round: Box<dyn Playing>,
    /// Once it has ended.
    pub results: Option<Results>,
    judge: Box<dyn Judging>,
    up: Mailbox<ToRoom>,
    down: Outboxes,
    now: Tick,
}

impl Rehearsal {
    /// It begins as the countdown does.
    pub fn new(game: &Game, setup: &Setup) -> Self {
        Self {
            round: game.play(setup),
            results: None,
            judge: game.judge(setup),
            up: Mailbox::default(),
            down: Outboxes(vec![Mailbox::default()]),
            now: -COUNTDOWN - 1,
        }
    }

    pub fn tick(&mut self, driving: &[Driving; MAX_BEANS]) {
        self.now += 1;
        self.round.tick(self.now, self.results.is_some(), driving, &mut self.up);
        for (message, mut wire) in self.up.read() {
            if let ToRoom::Round { message, .. } = message {
                _ = self.judge.receive(ONLY_PEER, message, &mut wire, self.now, &mut self.down);
            }
        }
        self.up.clear();

        if let Some(results) = self.judge.tick(self.now, &mut self.down) {
            self.results = Some(results);
        }
        for (message, mut wire) in self.down.to(ONLY_PEER).read() {
            if let ToClient::Round { message, .. } = message {
                _ = self.round.receive(message, &mut wire);
            }
        }
        self.down.to(ONLY_PEER).clear();
    }
}
