//! A hard hit holds the picture for a few frames. The rules run on meanwhile.

use crate::game::rules::base::{BeanSet, LONG_AGO, Tick, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Moment, Recorded, Round, Setup};
use crate::phys::math::flat;

const HOLD: Tick = 4;
/// So that a brawl does not stutter.
const SHORTEST_GAP: Tick = ticks(2.0);
/// Metres a second.
const HARD_HIT: f32 = 5.5;
/// A hit counts if it lands on one of this screen's beans, or within this many metres of one.
const NEARBY: f32 = 2.0;

struct Held {
    setup: Setup,
    picture: Box<dyn Recorded>,
    at: Tick,
    tumbling: BeanSet,
}

#[derive(Default)]
pub struct HitStop(Option<Held>);

impl HitStop {
    pub fn tick(&mut self, client: &Client, is_wanted: bool) {
        let Some(round) = client.round().filter(|_| is_wanted) else {
            self.0 = None;
            return;
        };
        let moment = round.moment();
        let setup = moment.level.setup;
        self.0.take_if(|held| held.setup != setup);
        let held = self.0.get_or_insert_with(|| Held {
            setup,
            picture: round.record(),
            at: LONG_AGO,
            tumbling: BeanSet::NONE,
        });
        let tumbling: BeanSet =
            moment.beans.ids().filter(|&bean| moment.beans.stance[bean] == Stance::Tumbling).collect();
        let mut just_hit = tumbling.iter().filter(|&bean| !held.tumbling.contains(bean));
        if moment.now - held.at >= SHORTEST_GAP && just_hit.any(|bean| is_felt(client, &moment, bean)) {
            held.picture.retake(round);
            held.at = moment.now;
        }
        held.tumbling = tumbling;
    }

    /// The picture to show in place of the live round, while it is held.
    pub fn held(&self, live: &dyn Round) -> Option<&dyn Round> {
        let held = self.0.as_ref()?;
        let live = live.moment();
        let is_holding = held.setup == live.level.setup && (0..HOLD).contains(&(live.now - held.at));
        is_holding.then_some(held.picture.as_ref())
    }
}

fn is_felt(client: &Client, round: &Moment, victim: usize) -> bool {
    let beans = &round.beans;
    let is_near = |(_, seat)| round.is_standing(seat) && beans.position[victim].distance(beans.position[seat]) < NEARBY;
    flat(beans.velocity[victim]).length() > HARD_HIT && client.players().any(is_near)
}
