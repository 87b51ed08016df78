//! A round on the room: it orders claims into facts, relays poses, and calls the end.
//!
//! It runs only as far as every machine has reported, so claims are judged in the order that they happened, however
//! they arrived.

use super::facts::Facts;
use super::info::Kind;
use super::latency_equaliser::LatencyEqualiser;
use super::level::Level;
use super::minigame::{Minigame, Referee};
use super::pace::{self, Headway};
use super::pose_history::{PoseHistory, TimedPose};
use super::pose_messages::{POSE_INTERVAL, STALE, read_reported, write_relayed};
use super::requests::{AnyFact, Fact, USUAL_REQUESTS};
use crate::game::rules::base::wire::{Malformed, Parsed, Reader};
use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
use crate::game::rules::bean::{Beans, Force, Knock};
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
/// A stream is sent on all but one tick of this many.
const STREAM_CYCLE: Tick = 3;
/// Of the round's seed.
const REFEREE_STREAM: u64 = 1;

/// Nothing throws a bean faster than this, in metres a second, and no pose is out by more metres than this.
const WILDEST_SPEED: f32 = 30.0;
const POSE_SLACK: f32 = 1.0;
/// A bean that was last seen this far above the kill height may have fallen past it since.
const RESPAWN_DEPTH: f32 = 3.0;
/// A bean may be thrown back this far from where it would respawn before it falls.
const RESPAWN_SLACK: f32 = 8.0;

/// Between two beans' last poses when one hits the other, lag included.
const LONGEST_SHOVE: f32 = 8.0;
/// Shoves by one bean in so long: a dive through a crowd.
const MOST_SHOVES: u8 = 8;
const SHOVE_PERIOD: Tick = ticks(0.5);
/// Allows for rounding on the wire.
const SHOVE_SLACK: f32 = 0.05;

/// A round's results, for each entrant.
pub struct Results {
    pub ending: Ending,
    pub placings: Vec<Placing>,
}

/// Everywhere here, `now` counts from GO.
pub trait Judging {
    /// Gives a bean to the machine that moves it.
    fn set_owner(&mut self, bean: BeanId, owner: PeerId);

    /// Gives a bean to another machine, and tells that one where it is.
    fn hand_over(&mut self, bean: BeanId, owner: PeerId, out: &mut Outboxes);

    fn receive(
        &mut self,
        from: PeerId,
        message: ToRound,
        wire: &mut Reader,
        now: Tick,
        out: &mut Outboxes,
    ) -> Parsed<()>;

    /// Tells a latecomer every fact so far.
    fn recount(&mut self, peer: PeerId, mailbox: &mut Mailbox<ToClient>);

    /// Where a bean was last said to be. None for a seat that is not in the round.
    fn position(&self, bean: BeanId) -> Option<Vec3>;

    /// Returns the results once, on the tick that the round ends.
    fn tick(&mut self, now: Tick, out: &mut Outboxes) -> Option<Results>;
}

pub(super) struct RoomRound<G: Minigame> {
    game: G,
    level: Level,
    facts: Facts<G>,
    poses: PoseHistory,
    progress: Headway,
    /// As they were on the tick that is being judged.
    beans: Beans,
    owners: [PeerId; MAX_BEANS],
    /// The tick up to which each bean's owner has reported.
    reported: [Tick; MAX_BEANS],
    /// In the order that they will be judged.
    waiting: Vec<AnyFact<G::Event>>,
    raised: Vec<AnyFact<G::Event>>,
    /// Every fact so far, as it would be sent.
    log: Mailbox<ToClient>,
    recent_shoves: [u8; MAX_BEANS],
    rng: Rng,
    is_over: bool,
    equaliser: Option<LatencyEqualiser>,
}

impl<G: Minigame> RoomRound<G> {
    pub fn new(level: Level, game: G, state: G::State) -> Self {
        let beans = level.beans_at_start();
        let mut log = Mailbox::default();
        log.sure.reserve(USUAL_LOG);
        Self {
            game,
            facts: Facts::new(state, &level),
            poses: PoseHistory::new(&beans),
            progress: Headway::new(),
            beans,
            owners: [0; MAX_BEANS],
            reported: [LONG_AGO; MAX_BEANS],
            waiting: Vec::with_capacity(USUAL_REQUESTS),
            raised: Vec::with_capacity(USUAL_REQUESTS),
            log,
            recent_shoves: [0; MAX_BEANS],
            rng: Rng::stream(level.setup.seed, REFEREE_STREAM),
            is_over: false,
            equaliser: G::INFO.streams.then(LatencyEqualiser::new),
            level,
        }
    }

    fn envelope(&self, message: FromRound) -> ToClient {
        ToClient::Round { serial: self.level.setup.serial, message }
    }

    fn owns(&self, peer: PeerId, bean: BeanId) -> bool {
        self.beans.entrants.contains(bean) && self.owners[bean] == peer
    }

    fn announce(&mut self, Fact { bean, at, event }: AnyFact<G::Event>, raised: bool, out: &mut Outboxes) {
        out.broadcast_with(&self.envelope(FromRound::Fact { bean, at, raised }), |wire| wire.put(&event));
        self.log.send_with(&self.envelope(FromRound::Fact { bean, at, raised: true }), |wire| wire.put(&event));
    }

    fn refuse(&self, bean: BeanId, out: &mut Outboxes) {
        out.to(self.owners[bean]).send(&self.envelope(FromRound::Refused { bean }));
    }

    /// As [`Self::catch_up`], with each machine's mail held back if the game streams.
    fn catch_up_fairly(&mut self, now: Tick, out: &mut Outboxes) -> Option<Ending> {
        let Some(mut equaliser) = self.equaliser.take() else { return self.catch_up(now, out) };
        let ending = self.catch_up(now, equaliser.outboxes(out));
        let playing = self.beans.ids().filter(|_| ending.is_none());
        equaliser.release(playing.map(|bean| (self.owners[bean], now - self.reported[bean])), out);
        self.equaliser = Some(equaliser);
        ending
    }

    /// Runs the round as far as every machine has reported.
    fn catch_up(&mut self, now: Tick, out: &mut Outboxes) -> Option<Ending> {
        let all_reported = self.beans.ids().map(|bean| self.reported[bean]).min().unwrap_or(now);
        let last_tick = all_reported.clamp(now - LONGEST_WAIT, now);
        let mut ending = None;
        while ending.is_none() && self.facts.now < last_tick {
            ending = self.settle(self.facts.now + 1, out);
        }
        if G::INFO.streams && self.facts.now >= 0 && now % STREAM_CYCLE != 0 {
            let message = self.envelope(FromRound::Stream { at: self.facts.now });
            out.broadcast_with(&message, |wire| self.game.write_stream(&self.facts.state, wire));
        }
        ending
    }

    /// Runs one tick of the past, and says whether the round ends on it.
    fn settle(&mut self, now: Tick, out: &mut Outboxes) -> Option<Ending> {
        self.facts.advance_to(&self.game, now);
        self.judge_claims(now, out);
        self.poses.rewind(&mut self.beans, now);
        self.raise_facts(now, out);

        let arena = self.facts.arena(&self.level, &self.beans, now);
        self.progress.follow(&self.game, &arena);
        let by_rule = pace::ends_at(&self.game, &arena).is_some_and(|end| end <= now) || self.progress.has_stalled(now);
        let by_clock = now >= self.level.info.time_limit;
        (by_rule || by_clock).then_some(Ending { length: now, by_rule: !by_clock })
    }

    fn judge_claims(&mut self, now: Tick, out: &mut Outboxes) {
        let due = self.waiting.partition_point(|claim| claim.at <= now);
        for index in 0..due {
            let claim = self.waiting[index];
            self.poses.rewind(&mut self.beans, claim.at);
            if self.facts.try_apply(&self.game, &self.level, &self.beans, claim) {
                self.announce(claim, false, out);
            } else {
                self.refuse(claim.bean, out);
            }
        }
        self.waiting.drain(..due);
    }

    fn raise_facts(&mut self, now: Tick, out: &mut Outboxes) {
        let mut referee = Referee { rng: &mut self.rng, now, raised: &mut self.raised };
        self.game.judge(&self.facts.arena(&self.level, &self.beans, now), &mut referee);
        for index in 0..self.raised.len() {
            let fact = self.raised[index];
            self.facts.apply(&self.game, &self.level, fact);
            self.announce(fact, true, out);
        }
        self.raised.clear();
    }

    fn placings(&self, ending: Ending) -> Vec<Placing> {
        let arena = self.facts.arena(&self.level, &self.beans, ending.length);
        let is_race = self.level.info.kind == Kind::Race;
        let decimetres = |seat: BeanId| (self.progress.furthest[seat].max(0.0) * 10.0) as i32;
        let unranked = |seat: BeanId| Placing {
            seat,
            team: self.level.teams[seat],
            outcome: arena.standings[seat],
            score: if is_race { decimetres(seat) } else { self.game.score(&arena, seat) },
            was_helped: self.level.setup.helped.contains(seat),
            knockouts: arena.ledger.knockouts(seat),
            bomb_hits: arena.ledger.bomb_hits[seat],
            ..Placing::default()
        };
        let mut placings: Vec<_> = self.beans.ids().map(unranked).collect();
        rank_round(&mut placings, is_race);
        placings
    }

    fn take_poses(&mut self, from: PeerId, at: Tick, wire: &mut Reader) -> Parsed<()> {
        for bean in self.beans.ids() {
            let pose = read_reported(wire, &self.level.bounds)?;
            if !self.owns(from, bean) || at <= self.reported[bean] {
                continue;
            }
            self.reported[bean] = at;
            if let Some(pose) = pose
                && self.could_reach(bean, pose.position, at)
            {
                self.poses.record(bean, TimedPose { at, pose });
            }
        }
        Ok(())
    }

    /// Only a bean that has fallen may turn up somewhere far off, and only back toward its start.
    fn could_reach(&self, bean: BeanId, position: Vec3, at: Tick) -> bool {
        if self.facts.standings[bean].decided_at().is_some() {
            // It is off to its cloud, and where it is no longer counts.
            return true;
        }
        let last = self.poses.latest(bean);
        let was = last.pose.position;
        let from_start = |position: Vec3| match &self.level.route {
            Some(route) => route.progress(position),
            None => flat(position - self.level.starts[bean].feet).length(),
        };
        let has_fallen = was.y < self.level.info.kill_height + RESPAWN_DEPTH;
        let respawns = has_fallen && from_start(position) <= from_start(was) + RESPAWN_SLACK;
        respawns || flat(position - was).length() <= POSE_SLACK + WILDEST_SPEED * seconds(at - last.at)
    }

    /// Every claim gets an answer, since its maker goes on believing it until then.
    fn queue_claim(&mut self, mut claim: AnyFact<G::Event>, now: Tick, out: &mut Outboxes) {
        let waiting = self.waiting.iter().filter(|other| other.bean == claim.bean).count();
        if claim.at < now - LATEST_CLAIM || waiting >= MOST_WAITING_CLAIMS {
            return self.refuse(claim.bean, out);
        }
        // A clock may be ahead through no fault of its own, as after the room has stalled.
        claim.at = claim.at.min(now + EARLIEST_REPORT).max(0);
        // Who is heard first within a tick goes round, so that no seat or slot is favoured.
        let turn = |claim: &AnyFact<G::Event>| (self.level.slot(claim.bean) + claim.at as usize) % self.beans.count();
        let index = self.waiting.partition_point(|other| (other.at, turn(other)) <= (claim.at, turn(&claim)));
        self.waiting.insert(index, claim);
    }

    fn pass_on_shove(&mut self, by: BeanId, victim: BeanId, knock: Knock, out: &mut Outboxes) -> Parsed<()> {
        let distance = self.poses.latest(by).pose.position.distance(self.poses.latest(victim).pose.position);
        let handling = self.level.handling[by];
        let fullest_power = if handling.charged_dive { 2.0 } else { 1.0 };
        let is_within = |force: Force| {
            knock.velocity.length() <= force.speed + SHOVE_SLACK
                && knock.lift <= force.lift + SHOVE_SLACK
                && knock.stun <= ticks(force.stun)
        };
        let is_too_hard = !is_within(handling.push_force()) && !is_within(handling.dive_force(fullest_power));
        let is_done = self.facts.standings[by].decided_at().is_some();
        if is_done || distance >= LONGEST_SHOVE || is_too_hard || self.recent_shoves[by] >= MOST_SHOVES {
            return Err(Malformed);
        }
        self.recent_shoves[by] += 1;
        out.to(self.owners[victim]).send(&self.envelope(FromRound::Shove { by, victim, knock }));
        Ok(())
    }

    fn relay_poses(&self, now: Tick, out: &mut Outboxes) {
        for (peer, mailbox) in out.0.iter_mut().enumerate() {
            let news_of = |bean: BeanId| {
                let latest = self.poses.latest(bean);
                (self.owners[bean] != peer && now - latest.at < STALE).then_some(latest)
            };
            if self.beans.ids().all(|bean| news_of(bean).is_none()) {
                continue;
            }
            mailbox.send_with(&self.envelope(FromRound::Poses { at: now }), |wire| {
                for bean in self.beans.ids() {
                    write_relayed(wire, news_of(bean), now, &self.level.bounds);
                }
            });
        }
    }
}

impl<G: Minigame> Judging for RoomRound<G> {
    fn set_owner(&mut self, bean: BeanId, owner: PeerId) {
        self.owners[bean] = owner;
    }

    fn hand_over(&mut self, bean: BeanId, owner: PeerId, out: &mut Outboxes) {
        if !self.beans.entrants.contains(bean) {
            return;
        }
        self.owners[bean] = owner;
        let pose = self.poses.latest(bean).pose;
        out.to(owner)
            .send_with(&self.envelope(FromRound::Handover { bean }), |wire| pose.write(wire, &self.level.bounds));
    }

    fn receive(
        &mut self,
        from: PeerId,
        message: ToRound,
        wire: &mut Reader,
        now: Tick,
        out: &mut Outboxes,
    ) -> Parsed<()> {
        let is_timely = |at: Tick| (now - LATEST_CLAIM..=now + EARLIEST_REPORT).contains(&at);
        match message {
            ToRound::Poses { at } if is_timely(at) => self.take_poses(from, at, wire),
            ToRound::Claim { bean, at } if self.owns(from, bean) => {
                self.queue_claim(Fact { bean, at, event: wire.take()? }, now, out);
                Ok(())
            }
            ToRound::Shove { by, victim, knock } if self.owns(from, by) && self.beans.entrants.contains(victim) => {
                self.pass_on_shove(by, victim, knock, out)
            }
            _ => Err(Malformed),
        }
    }

    fn recount(&mut self, peer: PeerId, mailbox: &mut Mailbox<ToClient>) {
        if let Some(equaliser) = &mut self.equaliser {
            equaliser.forget(peer);
        }
        mailbox.sure.extend_from_slice(&self.log.sure);
    }

    fn position(&self, bean: BeanId) -> Option<Vec3> {
        self.beans.entrants.contains(bean).then(|| self.poses.latest(bean).pose.position)
    }

    fn tick(&mut self, now: Tick, out: &mut Outboxes) -> Option<Results> {
        if now % SHOVE_PERIOD == 0 {
            self.recent_shoves.fill(0);
        }
        if now % POSE_INTERVAL == 0 {
            self.relay_poses(now, out);
        }
        if self.is_over {
            return None;
        }
        let ending = self.catch_up_fairly(now, out)?;
        self.is_over = true;
        Some(Results { ending, placings: self.placings(ending) })
    }
}
