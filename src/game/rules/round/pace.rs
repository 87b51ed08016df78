//! Rounds end when they have nothing left to show, whatever their clocks say.

use super::info::Kind;
use super::minigame::{Arena, Minigame};
use crate::game::rules::base::{BeanSet, MAX_BEANS, Tick, ticks};
use crate::game::rules::show::Outcome;

/// A round ends this long after anyone last got anywhere.
const LONGEST_STALL: Tick = ticks(10.0);
/// A race ends this long after its CPUs are done, or half its people are home.
const LAST_CALL: Tick = ticks(20.0);
/// Metres: less gained is no progress, and more lost is a fresh start.
const LEAST_GAIN: f32 = 0.5;
const SETBACK: f32 = 4.0;
/// A bean this far below its route is falling, and getting no further by it.
const FALLING_DEPTH: f32 = 0.5;

/// How far beans have got. Only the room keeps it.
pub(super) struct Headway {
    /// Metres along a race, by bean: ever, and since it was last set back.
    pub furthest: [f32; MAX_BEANS],
    lately: [f32; MAX_BEANS],
    total_score: i64,
    made_at: Tick,
}

impl Headway {
    pub fn new() -> Self {
        Self { furthest: [f32::MIN; MAX_BEANS], lately: [f32::MIN; MAX_BEANS], total_score: 0, made_at: 0 }
    }

    pub fn follow<G: Minigame>(&mut self, game: &G, arena: &Arena<G>) {
        match arena.level.info.kind {
            Kind::Race => self.follow_race(game, arena),
            // Staying alive is all there is to do, and the game tightens until it is decided.
            Kind::Survival => self.made_at = arena.now,
            Kind::Score | Kind::Teams => {
                let total_score = arena.beans.ids().map(|bean| i64::from(game.score(arena, bean))).sum();
                if total_score != self.total_score {
                    self.total_score = total_score;
                    self.made_at = arena.now;
                }
            }
        }
    }

    fn follow_race<G: Minigame>(&mut self, game: &G, arena: &Arena<G>) {
        let Some(route) = &arena.level.route else { return };
        for bean in arena.beans.ids() {
            let progress = arena.progress(bean);
            let is_falling = arena.beans.feet(bean).y < route.point_at(progress).y - FALLING_DEPTH;
            match arena.standings[bean] {
                Outcome::Finished { .. } => self.furthest[bean] = progress,
                // It is being carried somewhere, and sends no poses meanwhile.
                Outcome::Standing if game.hold(arena, bean).is_some() => self.made_at = arena.now,
                Outcome::Standing if !is_falling => {
                    self.furthest[bean] = self.furthest[bean].max(progress);
                    if progress > self.lately[bean] + LEAST_GAIN {
                        self.lately[bean] = progress;
                        self.made_at = arena.now;
                    } else if progress < self.lately[bean] - SETBACK {
                        self.lately[bean] = progress;
                    }
                }
                _ => {}
            }
        }
    }

    pub fn has_stalled(&self, now: Tick) -> bool {
        now - self.made_at >= LONGEST_STALL
    }
}

/// When a round ends by its game's rule or a race's, once that is known.
pub(super) fn ends_at<G: Minigame>(game: &G, arena: &Arena<G>) -> Option<Tick> {
    [game.ends_at(arena), last_call(arena)].into_iter().flatten().min()
}

fn last_call<G: Minigame>(arena: &Arena<G>) -> Option<Tick> {
    let people = arena.level.setup.people;
    let cpus: BeanSet = arena.beans.ids().filter(|&bean| !people.contains(bean)).collect();
    let home_at = |bean| match arena.standings[bean] {
        Outcome::Finished { at } => Some(at),
        _ => None,
    };

    let are_cpus_done = cpus.iter().all(|cpu| !arena.is_standing(cpu));
    let last_cpu_home = cpus.iter().filter_map(home_at).max().filter(|_| are_cpus_done);
    let people_home_by = |tick: Tick| people.iter().filter_map(home_at).filter(|&at| at <= tick).count();
    let half_home = people.iter().filter_map(home_at).filter(|&at| 2 * people_home_by(at) >= people.count()).min();
    let called_at = [last_cpu_home, half_home].into_iter().flatten().min()?;
    Some(called_at + LAST_CALL)
}
