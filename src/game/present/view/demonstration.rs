//! CPUs playing the coming game behind its card. It is a private round, which changes no rule and sends nothing.

use crate::game::rules::base::{BeanId, LONG_AGO, MAX_BEANS, Rng, Tick, seconds, ticks};
use crate::game::rules::bean::Input;
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Action, Driving, Game, Rehearsal, Round, Setup};
use crate::game::rules::show::{COUNTDOWN, Difficulty, Phase, RoundSpec, USUAL_FIELD};
use crate::gfx::{Camera, Rect};
use crate::phys::math::{Vec3, ramp};

/// With less of a card left than this, as after a practice, it would only flash.
const SHORTEST_CARD: Tick = ticks(1.0);
/// The part of a round that is passed over, from GO.
const DULL_OPENING: Tick = ticks(4.5);
/// Ticks of the opening that are run in one of the show's. It is over before the wipe is.
const FAST_FORWARD: usize = 30;
const PLAYERS: [Driving; MAX_BEANS] = [Driving::Bot(Difficulty::Hard); MAX_BEANS];
/// Seconds for a button's light to fade.
const GLOW_TIME: f32 = 0.6;
/// A star that has pressed nothing for this long gives way to a bean that is pressing something.
const PATIENCE: Tick = ticks(1.0);
/// Metres below the view at which a bean with no floor under it is given up.
const LOST_BELOW: f32 = 2.5;
/// How far a stick must go to count as running.
const RUNNING_TILT: f32 = 0.3;

const FIELD_OF_VIEW: f32 = 0.87;
/// Metres from a bean that the camera follows.
const DISTANCE: f32 = 11.0;
/// The share of the way to that bean that the camera moves in a tick.
const EASING: f32 = 0.1;
/// The camera backs off on a screen that is narrower than this.
const USUAL_ASPECT: f32 = 1.5;
/// How far down the screen the middle of a level or the star is, which keeps it clear of the card.
const LEVEL_HEIGHT: f32 = 0.38;
const STAR_HEIGHT: f32 = 0.47;

pub struct Demonstration {
    /// The bean whose buttons light up.
    pub star: BeanId,
    /// The round that it introduces.
    spec: RoundSpec,
    rehearsal: Rehearsal,
    /// When the star last used each of the game's controls.
    used_at: Vec<Tick>,
    /// Where the camera looks, a tick ago and now.
    last_focus: Vec3,
    focus: Vec3,
}

impl Demonstration {
    /// Carries one on, or begins or ends one, as the show now needs.
    pub(super) fn follow(running: Option<Self>, client: &Client) -> Option<Self> {
        let spec = client.show().round.filter(|_| client.phase() == Phase::Card)?;
        let game = client.present_game()?;
        let card_left = spec.go - COUNTDOWN - client.now();
        let mut demonstration = match running.filter(|running| running.spec == spec) {
            Some(running) if running.rehearsal.results.is_none() || card_left < SHORTEST_CARD => running,
            _ if card_left < SHORTEST_CARD => return None,
            _ => Self::new(game, spec, client.show().rules.extras),
        };
        demonstration.tick();
        Some(demonstration)
    }

    fn new(game: &Game, spec: RoundSpec, extras: bool) -> Self {
        // On another level, so that it gives no secret away.
        let seed = Rng::new(!spec.seed).bits();
        let beans = spec.entrants.count().min(USUAL_FIELD).max(*game.info.head_count.start());
        Self {
            star: 0,
            spec,
            rehearsal: Rehearsal::new(game, &Setup { extras, ..Setup::of_cpus(seed, beans) }),
            used_at: vec![LONG_AGO; game.info.controls.len()],
            last_focus: Vec3::ZERO,
            focus: Vec3::ZERO,
        }
    }

    pub fn round(&self) -> &dyn Round {
        self.rehearsal.round.as_ref()
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.round().moment().now < DULL_OPENING
    }

    /// From 1 as the star uses one of the game's controls, down to 0.
    pub fn glow(&self, control: usize) -> f32 {
        ramp(GLOW_TIME, 0.0, seconds(self.round().moment().now - self.used_at[control]))
    }

    fn tick(&mut self) {
        let is_fast_forwarding = self.is_fast_forwarding();
        let steps = if is_fast_forwarding { FAST_FORWARD } else { 1 };
        for _ in 0..steps {
            self.rehearsal.tick(&PLAYERS);
        }
        self.star = self.understudy().unwrap_or(self.star);
        let moment = self.rehearsal.round.moment();
        let beans = &moment.beans;
        for (used_at, &(action, _)) in self.used_at.iter_mut().zip(moment.level.info.controls) {
            if is_used(action, moment.inputs[self.star]) {
                *used_at = moment.now;
            }
        }
        if is_fast_forwarding {
            self.focus = beans.position[self.star];
        }
        self.last_focus = self.focus;
        let star_at = beans.position[self.star];
        // It does not follow a fall into the void.
        let has_floor = self.rehearsal.round.floor_below(self.star, star_at).is_some();
        let height = if has_floor { star_at.y } else { self.focus.y };
        self.focus = self.focus.lerp(star_at.with_y(height), EASING);
    }

    /// The nearest bean that would do better, if the star is gone or is teaching nothing.
    fn understudy(&self) -> Option<BeanId> {
        let moment = self.round().moment();
        let is_in_play = |bean: BeanId| {
            let at = moment.beans.position[bean];
            let has_fallen = at.y < self.focus.y - LOST_BELOW && self.round().floor_below(bean, at).is_none();
            moment.is_standing(bean) && !has_fallen
        };
        let is_star_gone = !is_in_play(self.star);
        let has_played_lately = self.used_at.iter().any(|&used_at| moment.now - used_at < PATIENCE);
        if !is_star_gone && has_played_lately {
            return None;
        }
        let controls = moment.level.info.controls;
        let is_pressing = |bean: BeanId| controls.iter().any(|&(action, _)| is_used(action, moment.inputs[bean]));
        let better = moment.beans.ids().filter(|&bean| is_in_play(bean) && (is_star_gone || is_pressing(bean)));
        cheapest(better, |&bean| moment.beans.position[bean].distance_squared(self.focus))
    }

    /// It looks the way that the level's overview does. For a player who wants calm, it moves only if it must.
    pub(super) fn camera(&self, screen: Rect, blend: f32, is_calm: bool) -> Camera {
        let level = self.round().moment().level;
        let shot = level.overview;
        let is_still = !shot.follows && (level.info.shared_view || is_calm);
        let (target, arm) = if is_still {
            (shot.target, shot.eye - shot.target)
        } else {
            (self.last_focus.lerp(self.focus, blend), (shot.eye - shot.target).normalize() * DISTANCE)
        };
        let backing_off = (USUAL_ASPECT * screen.size.y / screen.size.x).max(1.0).sqrt();
        let camera = Camera::new(screen, target + arm * backing_off, target, FIELD_OF_VIEW);
        camera.pinning(target, screen.at(0.5, if is_still { LEVEL_HEIGHT } else { STAR_HEIGHT }))
    }
}

fn is_used(action: Action, input: Input) -> bool {
    match action {
        Action::Run => input.stick.length() > RUNNING_TILT,
        Action::Jump => input.jump,
        Action::Dive => input.dive,
        Action::Push => input.push,
    }
}
