//! Bean Sumo: knock everyone else off a shrinking floor.

use super::hex_floor::{Crumbling, HexFloor, TILE_PITCH, TileModels};
use super::prelude::*;
use crate::game::bean::{Hit, HitKind, Knock};

/// Six rings make 127 tiles. A big party gets up to two more.
const RINGS: usize = 6;
/// When the outermost ring that is left goes, and how long it shakes first.
pub const CRUMBLES: [f32; 4] = [25.0, 42.0, 58.0, 72.0];
const SHAKE: f32 = 2.5;

/// Dives clash if they are this head-on, as a cosine, and this alike in power.
const HEAD_ON: f32 = -0.6;
pub const LIKE_POWER: f32 = 0.2;
pub const CLASH_TIME: Tick = ticks(2.0);
const FASTEST_PRESS: Tick = 3;

pub struct Sumo {
    floor: HexFloor,
}

/// One bean's side of a clash.
#[derive(Clone, Copy)]
pub struct Clash {
    pub other: BeanId,
    since: Tick,
    middle: Vec2,
    /// Toward the other.
    facing: Vec2,
    power: f32,
    pub presses: i32,
    pressed_at: Tick,
}

pub type State = [Option<Clash>; MAX_BEANS];

#[derive(Clone, Copy)]
pub enum Event {
    Clash {
        other: BeanId,
        middle: Vec2,
        facing: Vec2,
        power: f32,
    },
    Mash,
    /// The bean's clash is over, and this is what it takes away.
    Released {
        knock: Knock,
    },
}
wire!(enum Event { Clash { other < MAX_BEANS, middle, facing, power }, Mash, Released { knock } });

#[derive(Default)]
pub struct Brain {
    victim: Option<BeanId>,
    /// How far it means to wind this dive up.
    winding_to: Option<f32>,
    sidestep: Vec2,
    retreats: bool,
    rests_until: Option<Tick>,
}

impl Sumo {
    fn crumbles_at(&self, tile: usize) -> f32 {
        let from_edge = self.floor.rings - HexFloor::ring_of(tile);
        // A larger floor loses its extra rings together with the first.
        CRUMBLES.get(from_edge.saturating_sub(self.floor.rings - RINGS)).copied().unwrap_or(f32::MAX)
    }

    /// How far from the middle there is floor all round that is not shaking.
    pub fn safe_radius(&self, time: f32) -> f32 {
        let gone = CRUMBLES.iter().filter(|&&at| time > at - SHAKE).count();
        (if gone == 0 { self.floor.rings } else { RINGS - gone } as f32 * 0.866 + 0.3) * TILE_PITCH
    }

    fn plan(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Brain) {
        let (beans, me, spot) = (arena.beans, bot.id, arena.beans.spot(bot.id));
        let (muddle, judgement) = (bot.by_skill(5.0, 1.0), bot.by_skill(0.2, 0.8));
        let cost = |&rival: &BeanId| {
            let loyal = if brain.victim == Some(rival) { 1.5 } else { 0.0 };
            beans.spot(rival).distance(spot) - (beans.spot(rival).length() - spot.length()) * judgement - loyal
                + bot.rng.unit() * muddle
        };
        brain.victim =
            cheapest(arena.rivals(me).filter(|&rival| beans.solid[rival] && beans.feet(rival).y > -0.5), cost);
        let menace = |&rival: &BeanId| {
            let offset = spot - beans.spot(rival);
            (beans.charge[rival] > 0.0)
                && offset.length() < 5.0
                && offset.normalize_or_zero().dot(beans.facing(rival)) > 0.85
        };
        brain.sidestep = match arena.rivals(me).find(menace) {
            Some(rival) if bot.chance(0.1, 0.75) => {
                beans.facing(rival).perp() * -beans.facing(rival).perp().dot(spot).signum()
            }
            _ => Vec2::ZERO,
        };
        // The skilled only wind up with the drop behind their victim, not behind them.
        let inside_by = bot.by_skill(-6.0, 0.8) * ramp(1.5, 4.0, spot.length());
        let near = brain.victim.is_some_and(|victim| {
            beans.spot(victim).distance(spot) < 4.5 && beans.spot(victim).length() - spot.length() >= inside_by
        });
        let sliding_to = spot + flat(beans.velocity[me]) * 0.3;
        // They also know that the edge is worst while there is a crowd to hit them from behind.
        let safe = self.safe_radius(arena.time());
        let margin = bot.by_skill(0.8, 1.1 + safe * 0.5 * ramp(2.0, 5.0, arena.standing().count() as f32));
        brain.retreats = brain.winding_to.is_none() && sliding_to.length() > safe - margin;
        let rested = arena.now >= *brain.rests_until.get_or_insert_with(|| ticks(bot.rng.range(1.0..7.0)));
        if near && rested && !brain.retreats && brain.winding_to.is_none() && beans.can_dive(me, arena.now) {
            brain.winding_to = Some((bot.by_skill(0.3, 0.75) + bot.rng.spread(0.35)).clamp(0.05, 1.0));
        }
    }
}

impl Minigame for Sumo {
    const INFO: Info = Info {
        id: "sumo",
        title: "Bean Sumo",
        goal: "Barge everyone off the floor. Hold dive to wind up a bigger hit.",
        controls: &[
            (Action::Run, "Run"),
            (Action::Jump, "Jump"),
            (Action::Dive, "Hold to charge"),
            (Action::Push, "Push"),
        ],
        mood: "summit",
        time_limit: ticks(90.0),
        handling: Handling { bump: 6.5, push: 0.8, dive: 0.45, charged_dive: true },
        ..Info::USUAL
    };
    type State = State;
    type Event = Event;
    type Brain = Brain;
    type Props = TileModels;

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let floor = HexFloor::new(RINGS + level.beans().saturating_sub(8) / 10);
        floor.lay(level, 0.0);
        let radius = floor.rings as f32 * TILE_PITCH;
        level.start_in_ring(Vec3::ZERO, radius * 0.55);
        level.pitch = 0.4;
        level.overview = Shot { eye: vec3(0.0, 1.15, -1.75) * radius, target: vec3(0.0, -1.0, 0.0), follows: false };
        (Self { floor }, [None; MAX_BEANS])
    }

    fn place_parts(&self, _: &State, time: f32, parts: &mut Parts) {
        parts.present.iter_mut().enumerate().for_each(|(tile, present)| *present = time < self.crumbles_at(tile));
    }

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        let clash = arena.state[bean]?;
        let ahead = clash.presses - arena.state[clash.other].map_or(0, |theirs| theirs.presses);
        let spot = clash.middle + clash.facing * ((ahead as f32 * 0.1).clamp(-0.5, 0.5) - 0.62);
        Some(Hold { feet: lift(spot, 0.0), yaw: yaw_of(clash.facing), posture: Posture::Shoving })
    }

    fn intercept(&self, arena: &Arena<Self>, &Hit { kind, by, victim, .. }: &Hit) -> Option<Event> {
        let beans = arena.beans;
        let head_on = kind == HitKind::Dive
            && beans.stance[victim] == Stance::Diving
            && beans.facing(by).dot(beans.facing(victim)) < HEAD_ON;
        let (ours, theirs) = (beans.dive_power(by), beans.dive_power(victim));
        (head_on && (ours - theirs).abs() <= LIKE_POWER).then(|| Event::Clash {
            other: victim,
            middle: beans.spot(by).midpoint(beans.spot(victim)),
            facing: (beans.facing(by) - beans.facing(victim)).normalize(),
            power: ours.midpoint(theirs),
        })
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if me.input.jump && arena.state[me.id].is_some_and(|clash| arena.now - clash.pressed_at >= FASTEST_PRESS) {
            me.claim(Event::Mash);
        }
    }

    fn hear(&self, _: &Arena<Self>, fact: Fact<Event>, me: &mut OwnBean<Self>) {
        if let (Event::Released { knock }, true) = (fact.event, fact.bean == me.id) {
            me.knock(knock);
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { bean, at, event }: Fact<Event>) -> bool {
        match event {
            Event::Clash { other, middle, power, .. } => {
                let free = other != bean
                    && arena.is_standing(other)
                    && arena.state[bean].is_none()
                    && arena.state[other].is_none();
                free && (1.0..=2.0).contains(&power) && arena.beans.spot(other).distance(middle) < 5.0
            }
            Event::Mash => arena.state[bean].is_some_and(|clash| at - clash.pressed_at >= FASTEST_PRESS),
            Event::Released { .. } => false,
        }
    }

    fn apply(&self, state: &mut State, Fact { bean, at, event }: Fact<Event>) {
        match event {
            Event::Clash { other, middle, facing, power } => {
                let clash = Clash {
                    other,
                    since: at,
                    middle,
                    facing: facing.normalize_or(Vec2::Y),
                    power,
                    presses: 0,
                    pressed_at: LONG_AGO,
                };
                (state[bean], state[other]) =
                    (Some(clash), Some(Clash { other: bean, facing: -clash.facing, ..clash }));
            }
            Event::Mash => {
                state[bean].iter_mut().for_each(|clash| (clash.presses, clash.pressed_at) = (clash.presses + 1, at))
            }
            Event::Released { .. } => state[bean] = None,
        }
    }

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {
        for bean in arena.beans.ids() {
            let Some(clash) = arena.state[bean].filter(|clash| arena.now >= clash.since + CLASH_TIME) else { continue };
            let times = match clash.presses.cmp(&arena.state[clash.other].map_or(0, |theirs| theirs.presses)) {
                std::cmp::Ordering::Less => 2.0,
                std::cmp::Ordering::Equal => 1.0,
                std::cmp::Ordering::Greater => 0.0,
            };
            let hit = Self::INFO.handling.dive_force(clash.power * times).toward(-clash.facing);
            referee.raise(bean, Event::Released { knock: if times > 0.0 { hit } else { Knock::default() } });
        }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Brain) -> Input {
        let (beans, me, spot) = (arena.beans, bot.id, arena.beans.spot(bot.id));
        if arena.state[me].is_some() {
            return Input { jump: bot.mashes(), ..Input::default() };
        }
        let thinks = bot.thinks(arena.now);
        if thinks {
            self.plan(arena, bot, brain);
        }
        let (safe, inward) = (self.safe_radius(arena.time() - bot.by_skill(1.6, 0.3)), -spot.normalize_or_zero());
        let sliding_to = spot + flat(beans.velocity[me]) * if beans.stance[me] == Stance::Diving { 0.55 } else { 0.25 };
        let in_danger = brain.retreats || sliding_to.length() > safe - bot.by_skill(0.0, 1.1);
        let Some(victim) = brain.victim.filter(|_| !in_danger && beans.stance[me] != Stance::Tumbling) else {
            // Letting go of a wind-up dives, and inwards is the safe way to.
            brain.winding_to = None;
            let way =
                (inward + brain.sidestep + elbow_room(beans, me, 2.0) * bot.by_skill(0.0, 1.5)).normalize_or_zero();
            return Input { jump: spot.length() > safe + 0.5, ..Input::run(way) };
        };
        let prey = beans.spot(victim) + flat(beans.velocity[victim]) * bot.by_skill(0.0, 0.3);
        let (way, distance) = ((prey - spot).normalize_or_zero(), prey.distance(spot));
        if let Some(goal) = brain.winding_to {
            let overshoots = (spot + way * (distance + 1.8)).length() > safe + bot.by_skill(2.0, 0.0);
            let wound = beans.charge[me] >= goal
                && (!overshoots && distance < 3.6 || beans.charge[me] >= 1.0 && thinks && bot.rng.chance(0.3));
            if wound {
                (brain.winding_to, brain.rests_until) = (None, Some(arena.now + ticks(bot.rng.range(2.0..5.5))));
            }
            return Input {
                dive: !wound,
                ..Input::run(if wound && overshoots { inward } else { bot.aim(way, arena.now) })
            };
        }
        // Between dives it works round to the inside, so that its next hit is outwards.
        let inside = prey - prey.normalize_or_zero() * bot.by_skill(0.6, 2.2);
        let way = if way.dot(-inward) > 0.5 && distance < 3.0 { way } else { (inside - spot).normalize_or_zero() };
        let push = thinks && beans.push_target(me).is_some() && bot.chance(0.2, 0.9);
        // A bump throws both, so it is only worth it for the one further in.
        let wary = elbow_room(beans, me, 1.8) * bot.by_skill(0.0, 3.0) * ramp(1.0, 4.0, spot.length());
        Input { push, ..Input::run(bot.aim(way + brain.sidestep * 2.0 + wary, arena.now)) }
    }

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        arena.state[bean].map(|_| Banner("Clash! Mash jump!", YELLOW))
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for at in CRUMBLES {
            (0..4).for_each(|tremor| {
                ear.once(
                    ticks(at - SHAKE + tremor as f32 * 0.6),
                    0,
                    Sound::Crumble.everywhere().pitched(0.6 + 0.1 * tremor as f32),
                )
            });
            ear.once(ticks(at), 0, Sound::Bang.everywhere().pitched(0.7).scaled(0.6));
        }
        for bean in arena.standing() {
            let (place, charge) = (arena.beans.position[bean], arena.beans.charge[bean]);
            if let Some(clash) = arena.state[bean] {
                ear.once(clash.since, 0, Sound::Zap.at(place));
                ear.once(clash.pressed_at, bean, Sound::Pop.at(place).pitched(0.8 + 0.04 * clash.presses as f32));
            } else if charge > 0.0 && arena.now % 8 == 0 && arena.beans.stance[bean] == Stance::Grounded {
                ear.play(Sound::Blip.at(place).pitched(0.4 + 0.5 * charge).scaled(0.5));
            }
        }
    }

    fn dress(&self, set: &mut Set) -> TileModels {
        const VALLEY: f32 = -26.0;
        let (mesh, rng) = (&mut set.scenery, &mut set.rng);
        let radius = self.floor.rings as f32 * TILE_PITCH + 7.5;
        let rock = [VIOLET.darker(0.2), PINK.lighter(0.75)];
        props::plain(mesh, Vec3::Y * VALLEY, [PINK.lighter(0.45), CREAM], 0.8);
        mesh.pen(rock[0]).gloss(0.0).lathe(&[(15.0, VALLEY), (5.5, -12.0), (2.6, -5.0), (3.4, -0.44)].map(Vec2::from));
        let posts: Vec<_> = around(7).map(|yaw| lift(heading(yaw + 0.45) * radius, -1.5)).collect();
        for (index, &at) in posts.iter().enumerate() {
            mesh.pen(rock[0])
                .gloss(0.0)
                .about(6)
                .at(at)
                .lathe(&[(5.0, VALLEY), (1.6, -4.0), (2.2, -0.3), (0.0, 0.0)].map(Vec2::from));
            mesh.pen(GREEN.lighter(0.25))
                .gloss(0.0)
                .about(6)
                .at(at)
                .lathe(&[(2.1, -0.7), (2.45, -0.2), (0.0, 0.1)].map(Vec2::from));
            props::tree(mesh, at, 2.8, PINK.lighter(0.3 + 0.15 * (index % 2) as f32));
            let line = props::sagging(at + Vec3::Y * 4.6, posts[(index + 1) % posts.len()] + Vec3::Y * 4.6, 1.3, 6);
            mesh.pen(INK).sides(3).tube(&line, Vec3::Y, 0.03);
            for (lantern, &hook) in line[1..5].iter().enumerate() {
                mesh.pen([RED, ORANGE][lantern % 2].lighter(0.15))
                    .glow(0.9)
                    .about(6)
                    .at(hook - Vec3::Y * 0.45)
                    .ball(0.45);
            }
        }
        for at in props::ring_of(rng, Vec2::ZERO, 12, 95.0..150.0, VALLEY..VALLEY) {
            props::mountain(mesh, at, rng.range(30.0..44.0), rng.range(30.0..54.0), rock);
        }
        props::clouds(mesh, rng, 6, 50.0..90.0, -20.0..-6.0, PINK.lighter(0.7));
        mesh.pen(CREAM).radiant().about(16).at(vec3(-190.0, 34.0, -160.0)).ball(22.0);
        TileModels::new(set)
    }

    fn draw(&self, view: &View<Self>, models: &mut TileModels, scene: &mut Scene) {
        let kit = view.frame.kit;
        for tile in 0..self.floor.centres.len() {
            let crumbles = self.crumbles_at(tile) - view.time;
            let color =
                if tile == 0 { RED } else { [YELLOW.lighter(0.55), MINT.mix(SKY, 0.4)][HexFloor::ring_of(tile) % 2] };
            let glowing = color.mix(
                RED,
                ramp(SHAKE + 1.5, SHAKE, crumbles) * (0.8 + 0.2 * sin(view.time * 14.0) * f32::from(!view.frame.calm)),
            );
            models.draw(view, scene, tile, glowing, Crumbling { time_left: crumbles, shake_time: SHAKE });
        }
        for bean in view.standing() {
            let (at, charge) = (view.frame.positions[bean], view.beans.charge[bean]);
            if charge > 0.0 && view.beans.stance[bean] == Stance::Grounded {
                scene.draw_at(kit.ring, at.with_y(0.06), Quat::IDENTITY, 1.5 - 0.7 * charge, YELLOW.mix(RED, charge));
            }
            if let Some(clash) = view.state[bean] {
                let beat = view.since(clash.since) / Burst::STARS.life + f32::from(bean < clash.other) * 0.5;
                Burst::STARS.draw(
                    scene,
                    (kit.star, view.frame.colors[bean]),
                    lift(clash.middle, 0.9),
                    beat.fract() * Burst::STARS.life,
                    beat as u64,
                );
            }
        }
    }
}
