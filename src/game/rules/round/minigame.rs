//! The rules that a minigame writes, and what each is lent. Each loan allows only what is safe where it is held.

use super::bodies::Hold;
use super::info::{Info, Kind};
use super::ledger::Ledger;
use super::level::{Level, LevelRng};
use super::part::Parts;
use super::requests::{AnyFact, Fact, Order, Requests, Standings};
use super::setup::{Placement, Setup};
use crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer};
use crate::game::rules::base::{BeanId, Rng, Tick, seconds};
use crate::game::rules::bean::bot::Bot;
use crate::game::rules::bean::{Beans, Hit, Input, Knock, Motor, Rescue};
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;
use crate::phys::math::Vec3;

/// `Self` is what the seed fixes; everything that players change is in `State`.
#[allow(unused_variables)]
pub trait Minigame: Sized + 'static {
    const INFO: Info;
    /// Changed only by `apply`, and by the stream if there is one.
    type State: Clone + PartialEq;
    /// Claimed by a bean's owner or raised by the room.
    type Event: Wire + Copy;
    /// One bot's memory.
    type Brain: Default;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, Self::State);

    /// Plays a CPU bean from GO, with the stick and buttons that a person has.
    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Self::Brain) -> Input;

    /// Moves and removes parts, for collision and drawing alike. `time` is seconds from GO.
    fn place_parts(&self, state: &Self::State, time: f32, parts: &mut Parts) {}

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        None
    }

    // On a bean's owner, from GO until the bean or the round is done.

    /// Runs before the bean moves: it may change the input, claim an event, finish or go out.
    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {}

    /// The bean is below the kill height.
    fn fell(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        me.go_out();
    }

    /// The bean would have been out, but had a spare life or was spared. By default it drops in at its start.
    fn comes_back(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        let start = arena.level.starts[me.id];
        me.respawn(start.feet + Vec3::Y, start.yaw);
    }

    /// The room has confirmed a fact, about any bean.
    fn hear(&self, arena: &Arena<Self>, fact: Fact<Self::Event>, me: &mut OwnBean<Self>) {}

    /// An event to claim in place of a blow that this bean lands.
    fn intercept(&self, arena: &Arena<Self>, hit: &Hit) -> Option<Self::Event> {
        None
    }

    // Wherever facts are applied.

    /// Whether a claim can be true. It may come from anyone, so this is where its numbers are checked.
    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Self::Event>) -> bool {
        false
    }

    fn apply(&self, state: &mut Self::State, fact: Fact<Self::Event>) {}

    /// One tick of the streamed part of the state. The room's copy is the truth; clients run theirs to predict it.
    fn advance(&self, state: &mut Self::State, now: Tick) {}

    fn write_stream(&self, state: &Self::State, wire: &mut Writer) {}

    fn read_stream(&self, state: &mut Self::State, wire: &mut Reader) -> Parsed<()> {
        Ok(())
    }

    // On the room, which runs a moment in the past so that it has every claim up to `arena.now`.

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {}

    /// When the round ends by its rule, once that is known. A race ends with nobody left in it, and any other game
    /// with one.
    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        let fewest_in_play = if arena.level.info.kind == Kind::Race { 1 } else { 2 };
        (arena.standing().count() < fewest_in_play).then_some(arena.now)
    }

    /// Orders beans whose outcomes are level; higher is better. A race has no need of it: the room measures how far
    /// each bean got.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        0
    }
}

/// Builds a game's level as every machine does.
pub fn build_level<G: Minigame>(
    info: &Info,
    setup: &Setup,
    build: impl FnOnce(&mut Level, &mut LevelRng) -> (G, G::State),
) -> (Level, G, G::State) {
    let mut rng = LevelRng::new(setup.seed);
    let mut level = Level::new(info, setup, &mut rng);
    let (game, state) = build(&mut level, &mut rng);
    level.fit_bounds();
    (level, game, state)
}

/// The round as this machine sees it.
pub struct Arena<'a, G: Minigame> {
    pub now: Tick,
    pub level: &'a Level,
    pub state: &'a G::State,
    pub beans: &'a Beans,
    pub standings: &'a Standings,
    pub ledger: &'a Ledger,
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

    /// Whether a hazard should only knock it: in the gentle opening, and just after it has lost a life.
    pub fn is_protected(&self, bean: BeanId) -> bool {
        self.level.is_gentle(self.now) || self.ledger.has_grace(bean, self.now)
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

    /// Metres along a race's route, up to its finish. Zero where there is none.
    pub fn progress(&self, bean: BeanId) -> f32 {
        let Some(route) = &self.level.route else { return 0.0 };
        match self.standings[bean] {
            Outcome::Finished { .. } => route.length(),
            _ => route.progress(self.beans.position[bean]).min(route.length()),
        }
    }

    /// From 1, among those who are home or still racing.
    pub fn race_position(&self, bean: BeanId) -> usize {
        let own_progress = self.progress(bean);
        let ahead = self.rivals(bean).filter(|&rival| self.progress(rival) > own_progress);
        self.finishes().count() + ahead.count() + 1
    }
}

/// A bean of this machine.
pub struct OwnBean<'a, G: Minigame> {
    pub id: BeanId,
    pub input: Input,
    /// What only its owner knows, such as the floor under it.
    pub motor: &'a Motor,
    pub(super) now: Tick,
    pub(super) requests: &'a mut Requests<G::Event>,
}

impl<G: Minigame> OwnBean<'_, G> {
    /// It takes effect here at once, and is undone if the room refuses it.
    pub fn claim(&mut self, event: G::Event) {
        self.submit(Claim::Game { event });
    }

    pub fn finish(&mut self) {
        self.submit(Claim::Finish);
    }

    /// With a spare life, or while it is protected, it comes back instead.
    pub fn go_out(&mut self) {
        self.submit(Claim::Out { by: self.motor.blamed(self.now) });
    }

    pub fn knock(&mut self, knock: Knock) {
        self.order(Order::Knock { knock, by: None });
    }

    pub fn respawn(&mut self, feet: Vec3, yaw: f32) {
        self.order(Order::Place(Placement { feet, yaw }));
    }

    /// Sets its top speed, as a share of the usual.
    pub fn set_pace(&mut self, pace: f32) {
        self.order(Order::Pace(pace));
    }

    /// Takes away its jump; a dive within `window` rises at `lift` instead.
    pub fn lose_footing(&mut self, window: Tick, lift: f32) {
        self.order(Order::LoseFooting(Rescue { until: self.now + window, lift }));
    }

    fn submit(&mut self, event: Claim<G::Event>) {
        self.requests.claims.push(Fact { bean: self.id, at: self.now, event });
    }

    fn order(&mut self, order: Order) {
        self.requests.orders.push((self.id, order));
    }
}

/// The room's own say in a round.
pub struct Referee<'a, G: Minigame> {
    pub rng: &'a mut Rng,
    pub(super) now: Tick,
    pub(super) raised: &'a mut Vec<AnyFact<G::Event>>,
}

impl<G: Minigame> Referee<'_, G> {
    /// `bean` is whom the event is about.
    pub fn raise(&mut self, bean: BeanId, event: G::Event) {
        self.raised.push(Fact { bean, at: self.now, event: Claim::Game { event } });
    }

    /// Raises an event that is about nobody.
    pub fn announce(&mut self, event: G::Event) {
        self.raise(0, event);
    }

    /// `by` gets the credit. With a spare life, or while it is protected, the bean comes back instead.
    pub fn put_out(&mut self, bean: BeanId, by: Option<BeanId>) {
        self.raised.push(Fact { bean, at: self.now, event: Claim::Out { by } });
    }
}
