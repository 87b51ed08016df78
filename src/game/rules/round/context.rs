//! What a minigame is lent. Each type allows only what is safe where it is held.

use super::client_round::Frame;
use super::facts::{AnyFact, Fact, Standings};
use super::level::{Level, Parts};
use super::minigame::Minigame;
use crate::game::rules::base::{BeanId, Rng, Tick, seconds};
use crate::game::rules::bean::{Beans, Input, Knock};
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;
use crate::phys::math::Vec3;
use std::ops::Deref;

/// The round as this machine sees it.
pub struct Arena<'a, G: Minigame> {
    pub now: Tick,
    pub level: &'a Level,
    pub state: &'a G::State,
    pub beans: &'a Beans,
    pub standings: &'a Standings,
}

impl<G: Minigame> Arena<'_, G> {
    /// Seconds from GO.
    pub fn time(&self) -> f32 {
        seconds(self.now)
    }

    /// Neither finished nor out. False for an id that no bean has.
    pub fn is_standing(&self, bean: BeanId) -> bool {
        self.standings.get(bean) == Some(&Outcome::Standing)
    }

    pub fn standing(&self) -> impl Iterator<Item = BeanId> + Clone {
        self.beans.ids().filter(|&bean| self.is_standing(bean))
    }

    pub fn rivals(&self, of: BeanId) -> impl Iterator<Item = BeanId> + Clone {
        self.standing().filter(move |&bean| bean != of)
    }

    /// The ticks at which beans finished, by seat.
    pub fn finishes(&self) -> impl Iterator<Item = Tick> + Clone {
        self.standings.iter().filter_map(|outcome| match *outcome {
            Outcome::Finished { at } => Some(at),
            _ => None,
        })
    }
}

/// What a minigame may ask of a bean's body.
#[derive(Clone, Copy)]
pub(super) enum Order {
    Knock(Knock),
    Place { feet: Vec3, yaw: f32 },
    Pace(f32),
    LoseFooting { rescue: (Tick, f32) },
}

/// The requests of a tick. They take effect together, so no bean sees an earlier seat's.
pub(super) struct Requests<G: Minigame> {
    pub claims: Vec<AnyFact<G>>,
    pub orders: Vec<(BeanId, Order)>,
}

impl<G: Minigame> Requests<G> {
    pub fn new() -> Self {
        Self { claims: Vec::with_capacity(64), orders: Vec::with_capacity(64) }
    }
}

/// A bean of this machine.
pub struct OwnBean<'a, G: Minigame> {
    pub id: BeanId,
    pub input: Input,
    pub(super) now: Tick,
    pub(super) requests: &'a mut Requests<G>,
}

impl<G: Minigame> OwnBean<'_, G> {
    /// It takes effect here at once, and is undone if the room refuses it.
    pub fn claim(&mut self, event: G::Event) {
        self.submit(Claim::Game { event });
    }

    pub fn finish(&mut self) {
        self.submit(Claim::Finish);
    }

    pub fn go_out(&mut self) {
        self.submit(Claim::Out);
    }

    pub fn knock(&mut self, knock: Knock) {
        self.requests.orders.push((self.id, Order::Knock(knock)));
    }

    pub fn respawn(&mut self, feet: Vec3, yaw: f32) {
        self.requests.orders.push((self.id, Order::Place { feet, yaw }));
    }

    /// Sets its top speed, as a share of the usual.
    pub fn set_pace(&mut self, pace: f32) {
        self.requests.orders.push((self.id, Order::Pace(pace)));
    }

    /// Takes away its jump; a dive within `window` rises at `lift` instead.
    pub fn lose_footing(&mut self, window: Tick, lift: f32) {
        self.requests.orders.push((self.id, Order::LoseFooting { rescue: (self.now + window, lift) }));
    }

    fn submit(&mut self, event: Claim<G::Event>) {
        self.requests.claims.push(Fact { bean: self.id, at: self.now, event });
    }
}

/// The room's own say in a round.
pub struct Referee<'a, G: Minigame> {
    pub rng: &'a mut Rng,
    pub(super) now: Tick,
    pub(super) raised: &'a mut Vec<AnyFact<G>>,
}

impl<G: Minigame> Referee<'_, G> {
    /// `bean` is whom the event is about; any will do if it is about nobody.
    pub fn raise(&mut self, bean: BeanId, event: G::Event) {
        self.raised.push(Fact { bean, at: self.now, event: Claim::Game { event } });
    }

    pub fn put_out(&mut self, bean: BeanId) {
        self.raised.push(Fact { bean, at: self.now, event: Claim::Out });
    }
}

/// The round as it is drawn, between two ticks.
pub struct View<'a, G: Minigame> {
    pub(super) arena: Arena<'a, G>,
    pub frame: &'a Frame<'a>,
    /// Seconds from GO.
    pub time: f32,
    pub parts: &'a Parts,
}

impl<G: Minigame> View<'_, G> {
    /// Seconds since a tick; negative before it.
    pub fn since(&self, tick: Tick) -> f32 {
        self.time - seconds(tick)
    }
}

impl<'a, G: Minigame> Deref for View<'a, G> {
    type Target = Arena<'a, G>;
    fn deref(&self) -> &Self::Target {
        &self.arena
    }
}
