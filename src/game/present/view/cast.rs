//! The beans of a round or of the stage, animated and drawn.

use super::heckling::{self, Rider};
use super::motion::{Act, Motion};
use super::puppet::{Beat, Puppet};
use super::wardrobe::Wardrobe;
use crate::game::present::art::Kit;
use crate::game::present::art::palette::{WHITE, YELLOW};
use crate::game::present::round::AnyArt;
use crate::game::rules::base::{BeanId, DT, MAX_BEANS, Tick, animation_time, seconds, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::game::rules::client::Client;
use crate::game::rules::round::ledger::COMEBACK_GRACE;
use crate::game::rules::round::{Moment, Round};
use crate::game::rules::show::Outcome;
use crate::gfx::Scene;
use crate::phys::math::{Quat, Vec3, around, heading, lift, turn_between, yaw_of};

/// Seconds. Animation goes no further in a frame, so that a stall does not shake its springs apart.
const LONGEST_FRAME: f32 = 0.05;
const WAVE_TIME: Tick = ticks(1.0);
/// A bean glances at a danger within this many metres.
const NOTICED: f32 = 4.5;
/// The ring under a player's own bean.
const OWN_RING_RADIUS: f32 = 0.62;
const OWN_RING_HEIGHT: f32 = 0.045;

#[derive(Default)]
pub struct Cast {
    /// Where each bean's middle was last drawn, if it was.
    pub drawn: [Option<Vec3>; MAX_BEANS],
    pub wardrobe: Wardrobe,
    puppets: [Puppet; MAX_BEANS],
    time: f32,
}

impl Cast {
    /// For a new place.
    pub(super) fn reset(&mut self) {
        self.puppets = Default::default();
    }

    pub(super) fn draw_round(
        &mut self,
        client: &Client,
        round: &dyn Round,
        art: &dyn AnyArt,
        kit: &Kit,
        blend: f32,
        scene: &mut Scene,
    ) {
        let motions = motions_in_round(client, round, art, blend);
        self.draw(&motions, kit, animation_time(client.now() - 1, blend), scene);
        draw_own_rings(client, &motions, kit, scene);

        let moment = round.moment();
        let time = seconds(moment.now) - (1.0 - blend) * DT;
        for bean in moment.beans.ids() {
            let Some(motion) = &motions[bean] else { continue };
            if motion.act == Act::Heckling {
                heckling::draw(
                    &moment,
                    &Rider { bean, feet: motion.feet, color: self.wardrobe.color(bean) },
                    kit,
                    time,
                    scene,
                );
            } else if moment.is_standing(bean) {
                draw_halo(motion, time - seconds(moment.ledger.spared_at[bean]), kit, scene);
            }
        }
    }

    pub(super) fn draw(&mut self, motions: &[Option<Motion>; MAX_BEANS], kit: &Kit, time: f32, scene: &mut Scene) {
        let passed = (time - self.time).clamp(0.0, LONGEST_FRAME);
        self.time = time;
        self.drawn.fill(None);
        for (bean, motion) in motions.iter().enumerate() {
            let (Some(motion), Some(outfit)) = (motion, self.wardrobe.outfit(bean)) else { continue };
            let beat = Beat { bean, time };
            self.puppets[bean].animate(motion, outfit, beat, passed);
            self.puppets[bean].draw(motion, outfit, kit, beat, scene);
            self.drawn[bean] = Some(motion.feet + Vec3::Y * HALF_HEIGHT);
        }
    }
}

fn motions_in_round(client: &Client, round: &dyn Round, art: &dyn AnyArt, blend: f32) -> [Option<Motion>; MAX_BEANS] {
    let moment = round.moment();
    let beans = &moment.beans;
    let mut is_menace = [false; MAX_BEANS];
    for bean in beans.ids() {
        is_menace[bean] = beans.stance[bean] == Stance::Diving || art.is_threat(&moment, bean);
    }

    let mut motions = [None; MAX_BEANS];
    for bean in beans.ids().filter(|&bean| moment.present[bean]) {
        let middle = moment.last_position[bean].lerp(beans.position[bean], blend);
        let is_heckler = moment.hecklers.contains(bean);
        let last_yaw = moment.last_yaw[bean];
        let own_yaw = last_yaw + turn_between(last_yaw, beans.yaw[bean]) * blend;
        // A grabber faces whom it holds, whichever way it pulls.
        let toward_victim = beans.grabbing[bean].map(|victim| yaw_of(beans.spot(victim) - beans.spot(bean)));
        motions[bean] = Some(Motion {
            feet: middle - Vec3::Y * HALF_HEIGHT,
            yaw: toward_victim.unwrap_or(own_yaw),
            velocity: if is_heckler { Vec3::ZERO } else { moment.gait[bean] },
            stance: beans.stance[bean],
            charge: beans.charge[bean],
            since_push: seconds(moment.now - beans.pushed_at[bean]),
            is_grabbing: beans.grabbing[bean].is_some(),
            has_armbands: moment.level.setup.helped.contains(bean),
            floor: if is_heckler { None } else { round.floor_below(bean, middle) },
            act: act_of(client, &moment, bean),
            watching: nearest_danger(&moment, &is_menace, bean),
        });
    }
    motions
}

/// Stars circle a bean that has just lost a life, for as long as nothing can put it out.
fn draw_halo(motion: &Motion, since_spared: f32, kit: &Kit, scene: &mut Scene) {
    const STARS: usize = 3;
    if !(0.0..seconds(COMEBACK_GRACE)).contains(&since_spared) {
        return;
    }
    for bearing in around(STARS) {
        let yaw = bearing + since_spared * 5.0;
        scene.draw_at(kit.star, motion.feet + lift(heading(yaw) * 0.6, 1.3), Quat::from_rotation_y(yaw), 0.17, YELLOW);
    }
}

fn draw_own_rings(client: &Client, motions: &[Option<Motion>; MAX_BEANS], kit: &Kit, scene: &mut Scene) {
    for (_, seat) in client.players() {
        if let Some(floor) = motions[seat].and_then(|motion| motion.floor) {
            let tilt = Quat::from_rotation_arc(Vec3::Y, floor.normal);
            scene.draw_at(kit.ring, floor.point + floor.normal * OWN_RING_HEIGHT, tilt, OWN_RING_RADIUS, WHITE);
        }
    }
}

fn act_of(client: &Client, round: &Moment, bean: BeanId) -> Act {
    if round.hecklers.contains(bean) {
        return Act::Heckling;
    }
    let show = client.show();
    let has_ended = show.round.and_then(|spec| spec.ending).is_some_and(|ending| round.now >= ending.length);
    if has_ended && show.members[bean].last.is_some_and(|last| last.place == 1) {
        return Act::Cheering;
    }
    if let Some(hold) = round.holds[bean] {
        return Act::Held(hold.posture);
    }
    match round.standings[bean] {
        Outcome::Finished { .. } => Act::Cheering,
        Outcome::Out { at } => Act::Leaving(seconds(round.now - at)),
        Outcome::Standing if client.now() - client.taunts[bean].at < WAVE_TIME => Act::Waving,
        Outcome::Standing => Act::Free,
    }
}

fn nearest_danger(round: &Moment, is_menace: &[bool; MAX_BEANS], bean: BeanId) -> Option<Vec3> {
    let at = round.beans.position[bean];
    let menaces = round.beans.ids().filter(|&other| other != bean && is_menace[other]);
    let dangers = menaces.map(|other| round.beans.position[other]).chain(round.hazards.iter().copied());
    cheapest(dangers, |danger| danger.distance_squared(at)).filter(|danger| danger.distance(at) < NOTICED)
}
