//! A round as it was at one tick, kept to be shown later.

use super::bodies::Bodies;
use super::ledger::Ledger;
use super::level::Level;
use super::minigame::Minigame;
use super::moment::{Floor, Moment, Round};
use super::requests::Standings;
use crate::game::rules::base::{BeanId, MAX_BEANS};
use crate::phys::math::Vec3;
use std::rc::Rc;

pub trait Recorded: Round {
    /// Records the same round again, in the same memory.
    fn retake(&mut self, live: &dyn Round);
    /// Whether another machine's copy of the round has come to the same state and standings.
    fn agrees_with(&self, other: &dyn Round) -> bool;
}

pub(super) struct Snapshot<G: Minigame> {
    game: Rc<G>,
    level: Rc<Level>,
    state: G::State,
    standings: Standings,
    ledger: Ledger,
    bodies: Bodies,
    floors: [Option<Floor>; MAX_BEANS],
}

impl<G: Minigame> Snapshot<G> {
    pub fn of(live: &dyn Round, game: Rc<G>, level: Rc<Level>) -> Self {
        let moment = live.moment();
        let (_, arena) = moment.of::<G>();
        Self {
            game,
            level,
            state: arena.state.clone(),
            standings: *moment.standings,
            ledger: *moment.ledger,
            bodies: moment.bodies.clone(),
            floors: floors_of(live),
        }
    }
}

fn floors_of(live: &dyn Round) -> [Option<Floor>; MAX_BEANS] {
    let moment = live.moment();
    let mut floors = [None; MAX_BEANS];
    for bean in moment.beans.ids() {
        floors[bean] = live.floor_below(bean, moment.beans.position[bean]);
    }
    floors
}

impl<G: Minigame> Round for Snapshot<G> {
    fn moment(&self) -> Moment<'_> {
        let Self { game, level, state, standings, ledger, bodies, .. } = self;
        Moment { level, bodies, standings, ledger, game: game.as_ref(), state }
    }

    fn floor_below(&self, bean: BeanId, middle: Vec3) -> Option<Floor> {
        self.floors[bean].map(|floor| Floor { point: middle.with_y(floor.point.y), ..floor })
    }
}

impl<G: Minigame> Recorded for Snapshot<G> {
    fn retake(&mut self, live: &dyn Round) {
        let moment = live.moment();
        let (_, arena) = moment.of::<G>();
        self.state.clone_from(arena.state);
        self.standings = *moment.standings;
        self.ledger = *moment.ledger;
        self.bodies.copy_from(moment.bodies);
        self.floors = floors_of(live);
    }

    fn agrees_with(&self, other: &dyn Round) -> bool {
        let (_, theirs) = other.moment().of::<G>();
        self.state == *theirs.state && self.standings == *theirs.standings && self.ledger == *theirs.ledger
    }
}
