//! What a minigame asks for: claims, which the room may make facts, and orders to a bean's own body.

use super::setup::Placement;
use crate::game::rules::base::{BeanId, MAX_BEANS, Tick};
use crate::game::rules::bean::{Knock, Rescue};
use crate::game::rules::messages::Claim;
use crate::game::rules::show::Outcome;

/// Enough for any tick, so that play does not allocate.
pub(super) const USUAL_REQUESTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact<Event> {
    pub bean: BeanId,
    /// When it happened, which may be a while before it was heard of.
    pub at: Tick,
    pub event: Event,
}

/// A minigame's own event, or a finish or a fall.
pub(super) type AnyFact<Event> = Fact<Claim<Event>>;

/// By bean. Those who are not in the round count as long out.
pub type Standings = [Outcome; MAX_BEANS];

#[derive(Clone, Copy)]
pub(super) enum Order {
    Knock { knock: Knock, by: Option<BeanId> },
    Place(Placement),
    Pace(f32),
    LoseFooting(Rescue),
}

/// The requests of a tick. They take effect together, so no bean sees an earlier seat's.
pub(super) struct Requests<Event> {
    pub claims: Vec<AnyFact<Event>>,
    pub orders: Vec<(BeanId, Order)>,
}

impl<Event> Requests<Event> {
    pub fn new() -> Self {
        Self { claims: Vec::with_capacity(USUAL_REQUESTS), orders: Vec::with_capacity(USUAL_REQUESTS) }
    }
}
