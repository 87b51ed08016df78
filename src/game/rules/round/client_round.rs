//! A round on a client: it moves this machine's beans, and predicts the state ahead of the room's facts.

use super::context::{Arena, Order, OwnBean, Requests, View};
use super::ear::Ear;
use super::facts::{AnyFact, Fact, Facts, Standings};
use super::level::{Level, Parts, Setup};
use super::minigame::{Banner, Minigame};
use super::room_round::{AGE_BITS, POSE_INTERVAL};
use super::set::{Fittings, Set};
use super::world::RoundWorld;
use crate::game::present::art::Kit;
use crate::game::rules::base::wire::{Malformed, Parsed, Reader};
use crate::game::rules::base::{BeanId, DT, MAX_BEANS, Rng, Tick, seconds, ticks};
use crate::game::rules::bean::bot::Bot;
use crate::game::rules::bean::{Hit, Hits, Input};
use crate::game::rules::messages::{Claim, FromRound, Mailbox, ToRoom, ToRound};
use crate::game::rules::show::{COUNTDOWN, Difficulty};
use crate::gfx::{Color, Scene};
use crate::phys::math::{Vec3, flat};

use std::any::Any;

const OLD_NEWS: Tick = ticks(5.0);

/// Who moves a bean this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driving {
    Remote,
    Person(Input),
    Bot(Difficulty),
}

/// What drawing a round needs from outside it.
pub struct Frame<'a> {
    /// How far it is from the tick before last to the last.
    pub blend: f32,
    /// The tick that the round ended on, once it has.
    pub ended: Option<Tick>,
    /// The player wants less motion and flashing, and wants nothing told by colour alone.
    pub calm: bool,
    pub marked: bool,
    pub kit: &'a Kit,
    /// Each bean's colour, and where its middle is drawn.
    pub colors: &'a [Color; MAX_BEANS],
    pub positions: &'a [Vec3; MAX_BEANS],
}

pub trait Playing {
    fn receive(&mut self, message: FromRound, wire: &mut Reader) -> Parsed<()>;
    /// `now` counts from GO. Once the round is `over`, beans still fall but nothing counts.
    fn tick(&mut self, now: Tick, over: bool, driving: &[Driving], out: &mut Mailbox<ToRoom>);

    fn field(&self) -> &RoundWorld;
    fn standings(&self) -> &Standings;
    /// The minigame's own `State`, as predicted.
    fn state(&self) -> &dyn Any;
    /// When the round will end, as far as is known.
    fn deadline(&self) -> Tick;
    fn status(&self, bean: BeanId, line: &mut String);
    fn banner(&self, bean: BeanId) -> Option<Banner>;
    fn is_threat(&self, bean: BeanId) -> bool;

    fn sounds(&self, ear: &mut Ear);
    fn is_dressed(&self) -> bool;
    fn dress(&mut self, set: Set);
    fn draw(&mut self, frame: &Frame, scene: &mut Scene);
}

pub(super) struct ClientRound<G: Minigame> {
    game: G,
    field: RoundWorld,
    confirmed: Facts<G>,
    /// Sent, and not yet answered.
    pending: Vec<AnyFact<G>>,
    /// `confirmed` with `pending` on top. It is thrown away whenever the room speaks.
    predicted: Facts<G>,
    stale: bool,
    streamed_at: Tick,
    over: bool,
    bots: Vec<Option<(Bot, G::Brain)>>,
    requests: Requests<G>,
    hits: Hits,
    scenery: Option<(G::Props, Fittings, Parts)>,
}

impl<G: Minigame> ClientRound<G> {
    pub fn new(setup: &Setup) -> Self {
        let (level, game, state) = Level::build::<G>(setup);
        Self {
            game,
            field: RoundWorld::new(&G::INFO, level),
            confirmed: Facts::new(state.clone(), setup.beans),
            pending: Vec::with_capacity(64),
            predicted: Facts::new(state, setup.beans),
            stale: false,
            streamed_at: -1,
            over: false,
            bots: (0..setup.beans).map(|_| None).collect(),
            requests: Requests::new(),
            hits: Vec::with_capacity(MAX_BEANS),
            scenery: None,
        }
    }

    fn arena(&self) -> Arena<'_, G> {
        self.predicted.arena(&self.field.level, &self.field.beans, self.field.now)
    }

    fn envelope(&self, message: ToRound) -> ToRoom {
        ToRoom::Round { serial: self.field.level.setup.serial, message }
    }

    fn predict(&mut self, now: Tick) {
        if std::mem::take(&mut self.stale) {
            self.predicted.copy_from(&self.confirmed);
            for &claim in &self.pending {
                self.predicted.advance_to(&self.game, claim.at);
                self.predicted.try_apply(&self.game, &self.field.level, &self.field.beans, claim);
            }
        }
        // However far the stream has fallen behind, catching up must not stall the frame.
        self.predicted.now = self.predicted.now.max(now - OLD_NEWS);
        self.predicted.advance_to(&self.game, now);
    }

    fn answered(&mut self, bean: BeanId) {
        if let Some(oldest) = self.pending.iter().position(|claim| claim.bean == bean) {
            self.pending.remove(oldest);
        }
        self.stale = true;
    }

    /// Asks the person or the bot what a bean does, then lets the minigame have its say.
    fn decide(&mut self, bean: BeanId, driving: Driving) -> Input {
        let RoundWorld { level, beans, now, .. } = &self.field;
        let arena = self.predicted.arena(level, beans, *now);
        let now = *now;
        let input = match driving {
            _ if self.over || now < -COUNTDOWN || !arena.is_standing(bean) => return Input::default(),
            Driving::Remote => return Input::default(),
            Driving::Person(input) => input,
            Driving::Bot(difficulty) => {
                let rng = || Rng::stream(level.setup.seed, 2 + level.slot(bean) as u64);
                let (bot, brain) =
                    self.bots[bean].get_or_insert_with(|| (Bot::new(bean, difficulty, rng()), G::Brain::default()));
                if now < 0 {
                    bot.fidget(beans, flat(level.starts[bean].0), now)
                } else {
                    self.game.bot(&arena, bot, brain)
                }
            }
        };
        let mut me = OwnBean { id: bean, input, now, requests: &mut self.requests };
        if now >= 0 {
            if beans.position[bean].y < G::INFO.kill_height {
                self.game.fell(&arena, &mut me);
            } else {
                self.game.play(&arena, &mut me);
            }
        }
        me.input
    }

    fn land_hits(&mut self, out: &mut Mailbox<ToRoom>) {
        let now = self.field.now;
        self.hits.clear();
        self.field.beans.find_hits(&G::INFO.handling, now, &mut self.hits);
        for hit in &self.hits {
            let Hit { by, victim, knock, .. } = *hit;
            if let Some(event) = self.game.intercept(&self.arena(), hit).filter(|_| now >= 0 && !self.over) {
                self.requests.claims.push(Fact { bean: by, at: now, event: Claim::Game { event } });
            } else if self.field.beans.own[victim] {
                self.requests.orders.push((victim, Order::Knock(knock)));
            } else {
                out.send(&self.envelope(ToRound::Shove { by, victim, knock }));
            }
        }
    }

    fn fulfil_requests(&mut self, out: &mut Mailbox<ToRoom>) {
        for &claim in &self.requests.claims {
            let Fact { bean, at, event } = claim;
            // One that loses to another of this tick goes anyway: which came first is the room's to say.
            self.predicted.try_apply(&self.game, &self.field.level, &self.field.beans, claim);
            self.pending.push(claim);
            out.send_with(&self.envelope(ToRound::Claim { bean, at }), |wire| wire.put(&event));
        }
        self.requests.claims.clear();
        self.requests.orders.drain(..).for_each(|(bean, order)| self.field.obey(bean, order));
    }

    fn confirm(&mut self, fact: AnyFact<G>) {
        self.confirmed.advance_to(&self.game, fact.at.min(self.field.now));
        self.confirmed.apply(&self.game, fact);
        self.stale = true;
        let Fact { bean, at, event: Claim::Game { event } } = fact else { return };
        // A latecomer is told of blasts and blows that are long over.
        if (self.field.now - at).abs() > OLD_NEWS {
            return;
        }
        let RoundWorld { level, beans, now, .. } = &self.field;
        let arena = self.confirmed.arena(level, beans, *now);
        for id in arena.standing().filter(|&bean| beans.own[bean]) {
            let mut me = OwnBean { id, input: Input::default(), now: *now, requests: &mut self.requests };
            self.game.hear(&arena, Fact { bean, at, event }, &mut me);
        }
    }
}

impl<G: Minigame> Playing for ClientRound<G> {
    fn receive(&mut self, message: FromRound, wire: &mut Reader) -> Parsed<()> {
        let count = self.field.beans.count;
        let timely = |at: Tick| (-G::INFO.time_limit..=2 * G::INFO.time_limit).contains(&at);
        match message {
            FromRound::Poses { at } if timely(at) => {
                for bean in 0..count {
                    if wire.take()? {
                        let age = wire.bits(AGE_BITS)? as Tick * POSE_INTERVAL;
                        self.field.hear(bean, at - age, wire.take()?);
                    }
                }
            }
            FromRound::Fact { bean, at, raised } if bean < count && timely(at) => {
                if !raised {
                    self.answered(bean);
                }
                self.confirm(Fact { bean, at, event: wire.take()? });
            }
            FromRound::Handover { bean } if bean < count => self.field.take_over(bean, &wire.take()?),
            FromRound::Refused { bean } => self.answered(bean),
            FromRound::Shove { victim, knock } if victim < count && self.field.beans.own[victim] => {
                self.requests.orders.push((victim, Order::Knock(knock)));
            }
            FromRound::Stream { at } if at > self.streamed_at && timely(at) => {
                self.game.read_stream(&mut self.confirmed.state, wire)?;
                self.streamed_at = at;
                self.confirmed.now = at;
                self.stale = true;
            }
            FromRound::Stream { .. } => {}
            _ => return Err(Malformed),
        }
        Ok(())
    }

    fn tick(&mut self, now: Tick, over: bool, driving: &[Driving], out: &mut Mailbox<ToRoom>) {
        self.over = over;
        self.field.now = now;
        // The room answers nothing once it has called the end, nor about a bean that it has given to another.
        let unanswered = self.pending.len();
        self.pending.retain(|claim| !over && driving[claim.bean] != Driving::Remote);
        self.stale |= self.pending.len() != unanswered;
        self.predict(now);
        for bean in self.field.beans.ids() {
            self.field.beans.own[bean] = driving[bean] != Driving::Remote;
            self.field.holds[bean] = self.game.hold(&self.arena(), bean);
        }
        self.field.begin(now, &self.predicted.standings);
        if now < -COUNTDOWN {
            return;
        }

        let mut inputs = [Input::default(); MAX_BEANS];
        for bean in self.field.beans.ids() {
            inputs[bean] = self.decide(bean, driving[bean]);
        }
        self.fulfil_requests(out);
        for bean in self.field.beans.ids() {
            if self.field.moves(bean) {
                self.field.beans.act(bean, inputs[bean], &G::INFO.handling, now);
            }
        }
        self.land_hits(out);
        self.fulfil_requests(out);
        self.game.place_parts(&self.predicted.state, seconds(now), &mut self.field.parts);
        self.field.step();

        if now % POSE_INTERVAL == 0 {
            let pose = |bean| self.field.moves(bean).then(|| self.field.beans.pose(bean, now));
            let message = self.envelope(ToRound::Poses { at: now });
            out.send_with(&message, |wire| self.field.beans.ids().for_each(|bean| wire.put(&pose(bean))));
        }
    }

    fn field(&self) -> &RoundWorld {
        &self.field
    }

    fn standings(&self) -> &Standings {
        &self.predicted.standings
    }

    fn state(&self) -> &dyn Any {
        &self.predicted.state
    }

    fn deadline(&self) -> Tick {
        self.game.ends_at(&self.arena()).map_or(G::INFO.time_limit, |end| end.min(G::INFO.time_limit))
    }

    fn status(&self, bean: BeanId, line: &mut String) {
        line.clear();
        self.game.status(&self.arena(), bean, line).expect("a String takes any text");
    }

    fn banner(&self, bean: BeanId) -> Option<Banner> {
        self.game.banner(&self.arena(), bean)
    }

    fn is_threat(&self, bean: BeanId) -> bool {
        self.game.is_threat(&self.arena(), bean)
    }

    fn sounds(&self, ear: &mut Ear) {
        self.game.sounds(&self.arena(), ear);
    }

    fn is_dressed(&self) -> bool {
        self.scenery.is_some()
    }

    fn dress(&mut self, mut set: Set) {
        let props = self.game.dress(&mut set);
        self.scenery = Some((props, set.finish(&self.field.level), self.field.level.parts_at_rest()));
    }

    fn draw(&mut self, frame: &Frame, scene: &mut Scene) {
        let Some((props, fittings, parts)) = &mut self.scenery else { return };
        let time = seconds(self.field.now) - (1.0 - frame.blend) * DT;
        self.game.place_parts(&self.predicted.state, time, parts);
        fittings.draw(parts, scene);
        let arena = self.predicted.arena(&self.field.level, &self.field.beans, self.field.now);
        self.game.draw(&View { arena, frame, time, parts }, props, scene);
    }
}
