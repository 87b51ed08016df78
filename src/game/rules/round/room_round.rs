//! A round on the room: it orders claims into facts, relays poses, and calls the end.
//!
//! It runs only as far as every machine has reported, so claims are judged in the order that they happened, however
//! they arrived.

use super::context::Referee;
use super::facts::{AnyFact, Fact, Facts};
use super::latency_equaliser::LatencyEqualiser;
use super::level::{Level, Setup};
use super::minigame::Minigame;
use super::world::starting_beans;
use crate::game::rules::base::wire::{Malformed, Parsed, Reader};
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
use crate::game::rules::bean::tuning::PUSH;
use crate::game::rules::bean::{BeanPose, Beans};
use crate::game::rules::messages::{FromRound, Mailbox, Outboxes, ToClient, ToRound};
use crate::game::rules::show::scoring::rank_round;
use crate::game::rules::show::{Ending, PeerId, Placing};
use crate::phys::math::{Vec3, flat};

/// A machine that is further behind than this is not waited for; its claims still count from when they happened.
const LONGEST_WAIT: Tick = ticks(0.3);
/// How far a machine's clock may run ahead of the room's, and how far back it may date a claim.
const EARLIEST_REPORT: Tick = ticks(0.5);
const LATEST_CLAIM: Tick = ticks(5.0);
/// For each bean, so that one cannot crowd out another. It is more than mashing makes in the longest gap that a link
/// survives.
const MOST_WAITING_CLAIMS: usize = 128;
/// Bytes of facts in a busy round. Memory that is never written costs nothing.
const USUAL_LOG: usize = 1 << 17;
pub(super) const POSE_INTERVAL: Tick = 2;
/// A pose's age travels in intervals, and one too old for that is no longer relayed.
pub(super) const AGE_BITS: u32 = 4;
const STALE: Tick = POSE_INTERVAL << AGE_BITS;
/// Nothing throws a bean faster than this, in metres a second.
const WILDEST_SPEED: f32 = 30.0;
/// A bean that was last seen this far above the kill height may have fallen past it since.
const RESPAWN_DEPTH: f32 = 3.0;
/// A bean may be thrown back this far from its checkpoint before it falls.
const RESPAWN_SLACK: f32 = 8.0;
/// Between two beans' last poses when one hits the other, lag included.
const LONGEST_SHOVE: f32 = 8.0;
/// Shoves by one bean in half a second: a dive through a crowd.
const MOST_SHOVES: u8 = 8;

pub trait Judging {
    /// `owners` has the machine that moves each bean, and `now` counts from GO.
    fn receive(
        &mut self,
        from: PeerId,
        message: (ToRound, &mut Reader),
        owners: &[PeerId],
        now: Tick,
        out: &mut Outboxes,
    ) -> Parsed<()>;

    /// Tells a latecomer every fact so far.
    fn recount(&mut self, peer: PeerId, mailbox: &mut Mailbox<ToClient>);

    /// Tells a bean's new owner where it is.
    fn hand_over(&self, bean: BeanId, mailbox: &mut Mailbox<ToClient>);

    /// Where a bean was last said to be. None for a seat that is not in the round.
    fn position(&self, bean: BeanId) -> Option<Vec3>;

    /// Returns the results once, on the tick that the round ends.
    fn tick(&mut self, owners: &[PeerId], now: Tick, out: &mut Outboxes) -> Option<(Ending, Vec<Placing>)>;
}

pub(super) struct RoomRound<G: Minigame> {
    game: G,
    level: Level,
    facts: Facts<G>,
    beans: Beans,
    poses: [(Tick, BeanPose); MAX_BEANS],
    /// The tick up to which each bean's owner has reported.
    reported: [Tick; MAX_BEANS],
    waiting: Vec<AnyFact<G>>,
    raised: Vec<AnyFact<G>>,
    /// Every fact so far, as it would be sent.
    log: Mailbox<ToClient>,
    shoves: [u8; MAX_BEANS],
    rng: Rng,
    over: bool,
    equaliser: Option<LatencyEqualiser>,
}

impl<G: Minigame> RoomRound<G> {
    pub fn new(setup: &Setup) -> Self {
        let (level, game, state) = Level::build::<G>(setup);
        let mut log = Mailbox::default();
        log.sure.reserve(USUAL_LOG);
        Self {
            game,
            facts: Facts::new(state, setup.beans),
            log,
            shoves: [0; MAX_BEANS],
            beans: starting_beans(&level),
            poses: [(LONG_AGO, BeanPose::default()); MAX_BEANS],
            reported: [LONG_AGO; MAX_BEANS],
            waiting: Vec::with_capacity(64),
            raised: Vec::with_capacity(64),
            rng: Rng::stream(setup.seed, 1),
            over: false,
            equaliser: G::INFO.streams.then(LatencyEqualiser::new),
            level,
        }
    }

    fn envelope(&self, message: FromRound) -> ToClient {
        ToClient::Round { serial: self.level.setup.serial, message }
    }

    fn announce(&mut self, Fact { bean, at, event }: AnyFact<G>, raised: bool, out: &mut Outboxes) {
        out.broadcast(&self.envelope(FromRound::Fact { bean, at, raised }), |wire| wire.put(&event));
        self.log.send_with(&self.envelope(FromRound::Fact { bean, at, raised: true }), |wire| wire.put(&event));
    }

    /// Runs the round as far as every machine has reported.
    fn catch_up(&mut self, owners: &[PeerId], now: Tick, out: &mut Outboxes) -> Option<Ending> {
        let reported = self.reported[..self.beans.count].iter().copied().min().unwrap_or(now);
        let ending =
            (self.facts.now + 1..=reported.clamp(now - LONGEST_WAIT, now)).find_map(|at| self.settle(at, owners, out));
        if G::INFO.streams && self.facts.now >= 0 && now % 3 != 0 {
            let message = self.envelope(FromRound::Stream { at: self.facts.now });
            out.broadcast(&message, |wire| self.game.write_stream(&self.facts.state, wire));
        }
        ending
    }

    /// Runs one tick of the past, and says whether the round ends on it.
    fn settle(&mut self, now: Tick, owners: &[PeerId], out: &mut Outboxes) -> Option<Ending> {
        self.facts.advance_to(&self.game, now);
        let due = self.waiting.partition_point(|claim| claim.at <= now);
        for index in 0..due {
            let claim = self.waiting[index];
            if self.facts.try_apply(&self.game, &self.level, &self.beans, claim) {
                self.announce(claim, false, out);
            } else {
                out.to(owners[claim.bean]).send(&self.envelope(FromRound::Refused { bean: claim.bean }));
            }
        }
        self.waiting.drain(..due);

        let referee = &mut Referee { rng: &mut self.rng, now, raised: &mut self.raised };
        self.game.judge(&self.facts.arena(&self.level, &self.beans, now), referee);
        for index in 0..self.raised.len() {
            let fact = self.raised[index];
            self.facts.apply(&self.game, fact);
            self.announce(fact, true, out);
        }
        self.raised.clear();

        let by_rule = self.game.ends_at(&self.facts.arena(&self.level, &self.beans, now)).is_some_and(|end| end <= now);
        let by_clock = now >= G::INFO.time_limit;
        (by_rule || by_clock).then_some(Ending { length: now, by_rule: !by_clock })
    }

    /// Only a bean that has fallen may turn up somewhere far off, and only back toward its start.
    fn could_reach(&self, bean: BeanId, at: Tick, pose: &BeanPose) -> bool {
        let was = self.beans.position[bean];
        let from_start = |position: Vec3| flat(position - self.level.starts[bean].0).length();
        let has_fallen = was.y < G::INFO.kill_height + RESPAWN_DEPTH;
        let respawns = has_fallen && from_start(pose.position) <= from_start(was) + RESPAWN_SLACK;
        respawns || flat(pose.position - was).length() <= 1.0 + WILDEST_SPEED * seconds(at - self.poses[bean].0)
    }

    /// Every claim gets an answer, since its maker goes on believing it until then.
    fn queue_claim(&mut self, mut claim: AnyFact<G>, now: Tick, owner: &mut Mailbox<ToClient>) {
        let waiting = self.waiting.iter().filter(|other| other.bean == claim.bean).count();
        if claim.at < now - LATEST_CLAIM || waiting >= MOST_WAITING_CLAIMS {
            return owner.send(&self.envelope(FromRound::Refused { bean: claim.bean }));
        }
        // A clock may be ahead through no fault of its own, as after the room has stalled.
        claim.at = claim.at.min(now + EARLIEST_REPORT).max(0);
        // Who is heard first within a tick goes round, so that no seat or slot is favoured.
        let order = |it: &AnyFact<G>| (it.at, (self.level.slot(it.bean) + it.at as usize) % self.beans.count);
        let index = self.waiting.partition_point(|other| order(other) <= order(&claim));
        self.waiting.insert(index, claim);
    }

    fn relay_poses(&self, owners: &[PeerId], now: Tick, out: &mut Outboxes) {
        for (peer, mailbox) in out.0.iter_mut().enumerate() {
            let wanted = |bean: BeanId| owners[bean] != peer && now - self.poses[bean].0 < STALE;
            if self.beans.ids().any(wanted) {
                mailbox.send_with(&self.envelope(FromRound::Poses { at: now }), |wire| {
                    for bean in self.beans.ids() {
                        wire.put(&wanted(bean));
                        if wanted(bean) {
                            wire.bits(((now - self.poses[bean].0).max(0) / POSE_INTERVAL) as u32, AGE_BITS);
                            wire.put(&self.poses[bean].1);
                        }
                    }
                });
            }
        }
    }
}

impl<G: Minigame> Judging for RoomRound<G> {
    fn receive(
        &mut self,
        from: PeerId,
        (message, wire): (ToRound, &mut Reader),
        owners: &[PeerId],
        now: Tick,
        out: &mut Outboxes,
    ) -> Parsed<()> {
        let owned = |bean: BeanId| owners.get(bean) == Some(&from);
        let timely = |at: Tick| (now - LATEST_CLAIM..=now + EARLIEST_REPORT).contains(&at);
        match message {
            ToRound::Poses { at } if timely(at) => {
                for bean in self.beans.ids() {
                    let pose: Option<BeanPose> = wire.take()?;
                    if owned(bean) && at > self.reported[bean] {
                        self.reported[bean] = at;
                        if let Some(pose) = pose.filter(|pose| self.could_reach(bean, at, pose)) {
                            self.poses[bean] = (at, pose);
                            self.beans.adopt(bean, &pose, at);
                        }
                    }
                }
            }
            ToRound::Claim { bean, at } if owned(bean) => {
                self.queue_claim(Fact { bean, at, event: wire.take()? }, now, out.to(from));
            }
            ToRound::Shove { by, victim, knock } if owned(by) && victim < self.beans.count => {
                let near = self.beans.position[by].distance(self.beans.position[victim]) < LONGEST_SHOVE;
                let hardest = G::INFO.handling.dive_force(2.0).speed.max(PUSH.speed) * 1.01;
                if !near || knock.velocity.length().max(knock.lift) > hardest || self.shoves[by] >= MOST_SHOVES {
                    return Err(Malformed);
                }
                self.shoves[by] += 1;
                out.to(owners[victim]).send(&self.envelope(FromRound::Shove { victim, knock }));
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }

    fn recount(&mut self, peer: PeerId, mailbox: &mut Mailbox<ToClient>) {
        self.equaliser.iter_mut().for_each(|equaliser| equaliser.forget(peer));
        mailbox.sure.extend_from_slice(&self.log.sure);
    }

    fn position(&self, bean: BeanId) -> Option<Vec3> {
        self.beans.position[..self.beans.count].get(bean).copied()
    }

    fn hand_over(&self, bean: BeanId, mailbox: &mut Mailbox<ToClient>) {
        mailbox.send_with(&self.envelope(FromRound::Handover { bean }), |wire| {
            wire.put(&self.beans.pose(bean, self.facts.now))
        });
    }

    fn tick(&mut self, owners: &[PeerId], now: Tick, out: &mut Outboxes) -> Option<(Ending, Vec<Placing>)> {
        if now % ticks(0.5) == 0 {
            self.shoves.fill(0);
        }
        if now % POSE_INTERVAL == 0 {
            self.relay_poses(owners, now, out);
        }
        if self.over {
            return None;
        }
        let mut equaliser = self.equaliser.take();
        let ending = self.catch_up(
            owners,
            now,
            match &mut equaliser {
                Some(equaliser) => equaliser.outboxes(out),
                None => out,
            },
        );
        let lags = self.beans.ids().filter(|_| ending.is_none()).map(|bean| (owners[bean], now - self.reported[bean]));
        equaliser.iter_mut().for_each(|equaliser| equaliser.release(lags.clone(), out));
        self.equaliser = equaliser;

        let ending = ending?;
        self.over = true;
        let arena = self.facts.arena(&self.level, &self.beans, ending.length);
        let results: Vec<_> =
            self.beans.ids().map(|bean| (arena.standings[bean], self.game.score(&arena, bean))).collect();
        Some((ending, rank_round(&results)))
    }
}
