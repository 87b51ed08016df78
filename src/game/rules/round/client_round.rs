//! A round on a client: it moves this machine's beans, and predicts the state ahead of the room's facts.

use super::facts::{Facts, bomb_at};
use super::heckler::{Heckler, SPLASH, is_splashed};
use super::level::Level;
use super::minigame::{Arena, Minigame, OwnBean};
use super::moment::{Floor, Moment, Round};
use super::pace;
use super::pose_messages::{POSE_INTERVAL, read_relayed, write_reported};
use super::recorded::{Recorded, Snapshot};
use super::requests::{AnyFact, Fact, Order, Requests, USUAL_REQUESTS};
use super::world::RoundWorld;
use crate::game::rules::base::wire::{Malformed, Parsed, Reader};
use crate::game::rules::base::{BeanId, BeanSet, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
use crate::game::rules::bean::bot::Bot;
use crate::game::rules::bean::{BeanPose, Hit, Input, Motor};
use crate::game::rules::messages::{Claim, FromRound, Mailbox, ToRoom, ToRound};
use crate::game::rules::show::{COUNTDOWN, Difficulty};
use crate::phys::math::{Vec3, flat};
use std::rc::Rc;

const OLD_NEWS: Tick = ticks(5.0);
/// A bean that has lost a life tumbles for this long before it comes back, unless it has fallen.
const COMEBACK_DELAY: Tick = ticks(0.9);
/// The streams of a round's seed below this one are the room's.
const FIRST_BOT_STREAM: u64 = 2;

/// Who moves a bean this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driving {
    Remote,
    Person(Input),
    Bot(Difficulty),
}

pub trait Playing: Round {
    fn receive(&mut self, message: FromRound, wire: &mut Reader) -> Parsed<()>;
    /// `now` counts from GO. Once the round is over, beans still fall but nothing counts.
    fn tick(&mut self, now: Tick, is_over: bool, driving: &[Driving; MAX_BEANS], out: &mut Mailbox<ToRoom>);

    fn world(&self) -> &RoundWorld;
    /// When the round will end, as far as is known.
    fn deadline(&self) -> Tick;
    fn record(&self) -> Box<dyn Recorded>;
}

struct Cpu<G: Minigame> {
    bot: Bot,
    brain: G::Brain,
}

pub(super) struct ClientRound<G: Minigame> {
    game: Rc<G>,
    world: RoundWorld,
    confirmed: Facts<G>,
    /// Sent, and not yet answered.
    pending: Vec<AnyFact<G::Event>>,
    /// `confirmed` with `pending` on top. It is stale whenever the room has spoken.
    predicted: Facts<G>,
    is_stale: bool,
    streamed_at: Tick,
    is_over: bool,
    /// By bean, from the first tick that a bot drives it.
    cpus: Vec<Option<Cpu<G>>>,
    requests: Requests<G::Event>,
    hits: Vec<Hit>,
    /// By bean, the last time of being spared that it has come back from.
    came_back_from: [Tick; MAX_BEANS],
}

impl<G: Minigame> ClientRound<G> {
    pub fn new(level: Level, game: G, state: G::State) -> Self {
        let entrants = level.setup.entrants;
        Self {
            game: Rc::new(game),
            confirmed: Facts::new(state.clone(), &level),
            pending: Vec::with_capacity(USUAL_REQUESTS),
            predicted: Facts::new(state, &level),
            is_stale: false,
            streamed_at: -1,
            is_over: false,
            cpus: (0..entrants.span()).map(|_| None).collect(),
            requests: Requests::new(),
            hits: Vec::with_capacity(MAX_BEANS),
            came_back_from: [LONG_AGO; MAX_BEANS],
            world: RoundWorld::new(level),
        }
    }

    fn arena(&self) -> Arena<'_, G> {
        arena_of(&self.predicted, &self.world)
    }

    fn envelope(&self, message: ToRound) -> ToRoom {
        ToRoom::Round { serial: self.world.level.setup.serial, message }
    }

    fn predict(&mut self, now: Tick) {
        if self.is_stale {
            self.is_stale = false;
            self.predicted.copy_from(&self.confirmed);
            for &claim in &self.pending {
                self.predicted.advance_to(&self.game, claim.at);
                self.predicted.try_apply(&self.game, &self.world.level, &self.world.bodies.beans, claim);
            }
        }
        // However far the stream has fallen behind, catching up must not stall the frame.
        self.predicted.now = self.predicted.now.max(now - OLD_NEWS);
        self.predicted.advance_to(&self.game, now);
    }

    /// The room answers nothing once it has called the end, nor about a bean that it has given to another.
    fn forget_unanswerable(&mut self, driving: &[Driving; MAX_BEANS]) {
        let unanswered = self.pending.len();
        self.pending.retain(|claim| !self.is_over && driving[claim.bean] != Driving::Remote);
        self.is_stale |= self.pending.len() != unanswered;
    }

    fn answered(&mut self, bean: BeanId) {
        if let Some(oldest) = self.pending.iter().position(|claim| claim.bean == bean) {
            self.pending.remove(oldest);
        }
        self.is_stale = true;
    }

    /// Asks the person or the bot what a bean does, then lets the minigame have its say.
    fn decide(&mut self, bean: BeanId, driving: Driving) -> Input {
        let Some(motor) = self.world.motors[bean] else { return Input::default() };
        if self.is_over {
            return Input::default();
        }
        if !self.arena().is_standing(bean) {
            self.heckle(bean, driving);
            return Input::default();
        }
        let input = match driving {
            Driving::Remote => Input::default(),
            Driving::Person(input) => input,
            Driving::Bot(difficulty) => self.ask_bot(bean, motor, difficulty),
        };
        let arena = arena_of(&self.predicted, &self.world);
        if arena.now < 0 {
            return input;
        }
        let mut me = OwnBean { id: bean, input, motor: &motor, now: arena.now, requests: &mut self.requests };
        let has_fallen = motor.position.y < arena.level.info.kill_height;
        let spared_at = arena.ledger.spared_at[bean];
        if spared_at > self.came_back_from[bean].max(arena.now - OLD_NEWS) {
            if has_fallen || arena.now - spared_at >= COMEBACK_DELAY {
                self.came_back_from[bean] = spared_at;
                self.game.comes_back(&arena, &mut me);
            }
        } else if has_fallen {
            self.game.fell(&arena, &mut me);
        } else {
            self.game.play(&arena, &mut me);
        }
        me.input
    }

    /// A bot that stands in for a person only rides along.
    fn heckle(&mut self, bean: BeanId, driving: Driving) {
        if !self.world.bodies.hecklers.contains(bean) {
            return;
        }
        let arena = arena_of(&self.predicted, &self.world);
        let in_view = self.beans_in_view();
        let Some(mut heckler) = self.world.hecklers[bean].or_else(|| Heckler::over(&arena, in_view)) else { return };
        let input = if let Driving::Person(input) = driving { input } else { Input::default() };
        heckler.steer(&arena, in_view, input);
        if input.jump && arena.ledger.has_bomb_ready(bean, arena.now) {
            self.requests.claims.push(Fact { bean, at: arena.now, event: bomb_at(heckler.ring) });
        }
        self.world.fly(bean, heckler);
    }

    /// While any of this machine's people are racing, its screen shows only them.
    fn beans_in_view(&self) -> BeanSet {
        let arena = self.arena();
        let is_local_person = |bean: &BeanId| self.world.owns(*bean) && arena.level.setup.people.contains(*bean);
        let local_people: BeanSet = arena.standing().filter(is_local_person).collect();
        if arena.level.route.is_some() && local_people.count() > 0 { local_people } else { arena.standing().collect() }
    }

    /// Each owner says whether a water bomb has hit its own beans.
    fn land_bombs(&mut self) {
        let arena = arena_of(&self.predicted, &self.world);
        for by in self.world.bodies.hecklers.iter() {
            let Some(bomb) = arena.ledger.bombs[by].filter(|bomb| bomb.lands_at() == arena.now) else { continue };
            for bean in arena.standing().filter(|&bean| self.world.moves(bean) && is_splashed(&arena, bean, &bomb)) {
                let away = (arena.beans.spot(bean) - flat(bomb.target)).normalize_or(arena.beans.facing(bean));
                self.requests.orders.push((bean, Order::Knock { knock: SPLASH.toward(away), by: Some(by) }));
                self.requests.claims.push(Fact { bean, at: arena.now, event: Claim::Splashed { by } });
            }
        }
    }

    fn ask_bot(&mut self, bean: BeanId, motor: Motor, difficulty: Difficulty) -> Input {
        let arena = arena_of(&self.predicted, &self.world);
        let level = arena.level;
        let Cpu { bot, brain } = self.cpus[bean].get_or_insert_with(|| {
            let rng = Rng::stream(level.setup.seed, FIRST_BOT_STREAM + level.slot(bean) as u64);
            Cpu { bot: Bot::new(bean, motor, difficulty, rng), brain: G::Brain::default() }
        });
        bot.motor = motor;
        bot.set_difficulty(difficulty);
        if arena.now < 0 {
            return bot.fidget(flat(level.starts[bean].feet), arena.now);
        }
        let meant = self.game.bot(&arena, bot, brain);
        bot.perform(meant, arena.now)
    }

    fn deliver_hits(&mut self, out: &mut Mailbox<ToRoom>) {
        let now = self.world.bodies.now;
        let is_in_play = now >= 0 && !self.is_over;
        for hit in &self.hits {
            let Hit { by, victim, knock, .. } = *hit;
            if is_in_play && let Some(event) = self.game.intercept(&self.arena(), hit) {
                self.requests.claims.push(Fact { bean: by, at: now, event: Claim::Game { event } });
            } else if self.world.owns(victim) {
                self.requests.orders.push((victim, Order::Knock { knock, by: Some(by) }));
            } else {
                out.send(&self.envelope(ToRound::Shove { by, victim, knock }));
            }
        }
        self.hits.clear();
    }

    fn fulfil_requests(&mut self, out: &mut Mailbox<ToRoom>) {
        for &claim in &self.requests.claims {
            let Fact { bean, at, event } = claim;
            // One that loses to another of this tick goes anyway: which came first is the room's to say.
            self.predicted.try_apply(&self.game, &self.world.level, &self.world.bodies.beans, claim);
            self.pending.push(claim);
            out.send_with(&self.envelope(ToRound::Claim { bean, at }), |wire| wire.put(&event));
        }
        self.requests.claims.clear();
        for (bean, order) in self.requests.orders.drain(..) {
            self.world.obey(bean, order);
        }
    }

    fn report_poses(&self, now: Tick, out: &mut Mailbox<ToRoom>) {
        let beans = &self.world.bodies.beans;
        out.send_with(&self.envelope(ToRound::Poses { at: now }), |wire| {
            for bean in beans.ids() {
                let pose = self.world.reports(bean).then(|| beans.pose(bean, now));
                write_reported(wire, pose, &self.world.level.bounds);
            }
        });
    }

    fn confirm(&mut self, fact: AnyFact<G::Event>) {
        let now = self.world.bodies.now;
        self.confirmed.advance_to(&self.game, fact.at.min(now));
        self.confirmed.apply(&self.game, &self.world.level, fact);
        self.is_stale = true;
        let Fact { bean, at, event: Claim::Game { event } } = fact else { return };
        // A latecomer is told of blasts and blows that are long over.
        if (now - at).abs() > OLD_NEWS {
            return;
        }
        let arena = arena_of(&self.confirmed, &self.world);
        for id in arena.standing() {
            let Some(motor) = &self.world.motors[id] else { continue };
            let mut me = OwnBean { id, input: Input::default(), motor, now, requests: &mut self.requests };
            self.game.hear(&arena, Fact { bean, at, event }, &mut me);
        }
    }
}

fn arena_of<'a, G: Minigame>(facts: &'a Facts<G>, world: &'a RoundWorld) -> Arena<'a, G> {
    facts.arena(&world.level, &world.bodies.beans, world.bodies.now)
}

impl<G: Minigame> Round for ClientRound<G> {
    fn moment(&self) -> Moment<'_> {
        Moment {
            level: &self.world.level,
            bodies: &self.world.bodies,
            standings: &self.predicted.standings,
            ledger: &self.predicted.ledger,
            game: self.game.as_ref(),
            state: &self.predicted.state,
        }
    }

    fn floor_below(&self, bean: BeanId, middle: Vec3) -> Option<Floor> {
        self.world.floor_below(bean, middle)
    }
}

impl<G: Minigame> Playing for ClientRound<G> {
    fn receive(&mut self, message: FromRound, wire: &mut Reader) -> Parsed<()> {
        let entrants = self.world.level.setup.entrants;
        let bounds = self.world.level.bounds;
        let time_limit = self.world.level.info.time_limit;
        let is_timely = |at: Tick| (-time_limit..=2 * time_limit).contains(&at);
        match message {
            FromRound::Poses { at } if is_timely(at) => {
                for bean in entrants.iter() {
                    if let Some(pose) = read_relayed(wire, at, &bounds)? {
                        self.world.hear(bean, pose);
                    }
                }
            }
            FromRound::Fact { bean, at, raised } if bean < entrants.span() && is_timely(at) => {
                if !raised {
                    self.answered(bean);
                }
                self.confirm(Fact { bean, at, event: wire.take()? });
            }
            FromRound::Handover { bean } if entrants.contains(bean) => {
                self.world.take_over(bean, &BeanPose::read(wire, &bounds)?);
            }
            FromRound::Refused { bean } => self.answered(bean),
            FromRound::Shove { by, victim, knock } if entrants.contains(victim) && self.world.owns(victim) => {
                self.requests.orders.push((victim, Order::Knock { knock, by: Some(by) }));
            }
            FromRound::Stream { at } if at > self.streamed_at && is_timely(at) => {
                self.game.read_stream(&mut self.confirmed.state, wire)?;
                self.streamed_at = at;
                self.confirmed.now = at;
                self.is_stale = true;
            }
            FromRound::Stream { .. } => {}
            _ => return Err(Malformed),
        }
        Ok(())
    }

    fn tick(&mut self, now: Tick, is_over: bool, driving: &[Driving; MAX_BEANS], out: &mut Mailbox<ToRoom>) {
        let entrants = self.world.level.setup.entrants;
        self.is_over = is_over;
        self.world.bodies.now = now;
        self.forget_unanswerable(driving);
        self.predict(now);
        for bean in entrants.iter() {
            self.world.set_owned(bean, driving[bean] != Driving::Remote);
            self.world.bodies.holds[bean] = self.game.hold(&self.arena(), bean);
        }
        self.world.begin(&self.predicted.standings, is_over);
        if now < -COUNTDOWN {
            return;
        }

        let mut inputs = [Input::default(); MAX_BEANS];
        for bean in entrants.iter() {
            inputs[bean] = self.decide(bean, driving[bean]);
        }
        self.fulfil_requests(out);
        self.world.act(&inputs, &mut self.hits);
        self.deliver_hits(out);
        if !is_over {
            self.land_bombs();
        }
        self.fulfil_requests(out);
        self.game.place_parts(&self.predicted.state, seconds(now), &mut self.world.parts);
        self.world.step();
        if now % POSE_INTERVAL == 0 {
            self.report_poses(now, out);
        }
    }

    fn world(&self) -> &RoundWorld {
        &self.world
    }

    fn deadline(&self) -> Tick {
        let time_limit = self.world.level.info.time_limit;
        pace::ends_at(self.game.as_ref(), &self.arena()).unwrap_or(time_limit).min(time_limit)
    }

    fn record(&self) -> Box<dyn Recorded> {
        Box::new(Snapshot::of(self, self.game.clone(), self.world.level.clone()))
    }
}
