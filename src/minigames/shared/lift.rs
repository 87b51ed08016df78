//! Balloons that carry a bean from one place to another. The flight is a formula, so every machine shows the same.

use crate::minigames::prelude::*;

/// Seconds that even the shortest flight takes.
const TAKE_OFF: f32 = 0.7;
/// Metres: how far it arches over its way, and how far above the floor it lets go.
const ARCH: f32 = 4.5;
const LET_GO_HEIGHT: f32 = 0.9;
/// A bean may ask to be picked up this far from where it was last seen.
const FURTHEST_PICK_UP: f32 = 8.0;
/// Where each balloon of the bunch floats, from the bean's middle.
const BUNCH: [Vec3; 3] = [vec3(-0.6, 2.2, 0.0), vec3(0.6, 2.2, 0.0), vec3(0.0, 2.6, 0.4)];
const BUNCH_SIZE: f32 = 0.6;
/// Likewise for spare lives, which trail to one side so as not to hide the way ahead.
const FIRST_SPARE: Vec3 = vec3(0.55, 0.75, 0.0);
const NEXT_SPARE: Vec3 = vec3(0.27, -0.12, 0.0);
const SPARE_SIZE: f32 = 0.16;
/// A balloon's string is this many times its size.
const STRING: f32 = 3.6;

#[derive(Clone, Copy, PartialEq)]
struct Flight {
    from: Vec3,
    to: Vec3,
    began: Tick,
    ends: Tick,
}

/// Each bean's latest flight.
#[derive(Clone, Default, PartialEq)]
pub struct Lifts([Option<Flight>; MAX_BEANS]);

impl Lifts {
    /// Takes a bean's feet to a point of a floor at so many metres a second, and says when it gets there.
    pub fn begin(&mut self, bean: BeanId, from: Vec3, floor: Vec3, speed: f32, now: Tick) -> Tick {
        let to = floor + Vec3::Y * LET_GO_HEIGHT;
        let ends = now + ticks(TAKE_OFF + from.distance(to) / speed);
        self.0[bean] = Some(Flight { from, to, began: now, ends });
        ends
    }

    pub fn carries(&self, bean: BeanId, now: Tick) -> bool {
        self.0[bean].is_some_and(|flight| now <= flight.ends)
    }

    /// Whether a claim to be picked up at a point can be true.
    pub fn can_pick_up<G: Minigame>(&self, arena: &Arena<G>, claim: Fact<G::Event>, from: Vec3) -> bool {
        let is_there = arena.beans.feet(claim.bean).distance(from) < FURTHEST_PICK_UP;
        is_there && !self.carries(claim.bean, claim.at)
    }

    pub fn hold(&self, bean: BeanId, now: Tick) -> Option<Hold> {
        let flight = self.0[bean].filter(|flight| now <= flight.ends)?;
        let flown = ramp(flight.began as f32, flight.ends as f32, now as f32);
        let along = flight.from.lerp(flight.to, ease(0.0, 1.0, flown));
        Some(Hold { feet: along + Vec3::Y * ARCH * sin(PI * flown), yaw: 0.0, posture: Posture::Riding })
    }

    pub fn sounds(&self, ear: &mut Ear) {
        for (bean, flight) in self.flights() {
            ear.once(flight.began, bean, sounds::BOING.at(flight.from).pitched(0.5));
            ear.once(flight.ends, bean, sounds::POP.at(flight.to));
        }
    }

    fn flights(&self) -> impl Iterator<Item = (BeanId, Flight)> {
        (0..MAX_BEANS).filter_map(|bean| Some((bean, self.0[bean]?)))
    }
}

pub struct Balloons(ModelId);

impl Balloons {
    pub fn new(set: &mut Set) -> Self {
        Self(set.prop(|mesh| props::balloon(mesh, Vec3::ZERO, 1.0, WHITE)))
    }

    /// A bunch over each bean in flight, which pops as it lets go.
    pub fn draw_lifts<G: Minigame>(&self, view: &View<G>, lifts: &Lifts, scene: &mut Scene) {
        for (bean, flight) in lifts.flights() {
            for (index, offset) in BUNCH.into_iter().enumerate() {
                let color = sweet(bean + index);
                if lifts.carries(bean, view.now) {
                    let size = BUNCH_SIZE * ease(-0.1, 0.25, view.since(flight.began));
                    self.draw_tied(view.frame.positions[bean], offset, size, color, scene);
                }
                let scraps = (view.frame.kit.star, color);
                Burst::STARS.draw(scene, scraps, flight.to + offset, view.since(flight.ends), index as u64);
            }
        }
    }

    /// A small one for each time that a person may still be brought back.
    pub fn draw_spares<G: Minigame>(&self, view: &View<G>, count: impl Fn(BeanId) -> usize, scene: &mut Scene) {
        for bean in view.standing().filter(|&bean| view.level.setup.people.contains(bean)) {
            for spare in 0..count(bean) {
                let bob = Vec3::Y * 0.04 * sin(view.time * 3.0 + spare as f32);
                let offset = FIRST_SPARE + NEXT_SPARE * spare as f32 + bob;
                self.draw_tied(view.frame.positions[bean], offset, SPARE_SIZE, view.frame.colors[bean], scene);
            }
        }
    }

    /// Its string leads back toward the bean.
    fn draw_tied(&self, bean: Vec3, offset: Vec3, size: f32, color: Color, scene: &mut Scene) {
        let lean = Quat::from_rotation_arc(Vec3::Y, offset.normalize());
        let at = bean + offset.clamp_length_max(RADIUS + STRING * size);
        scene.draw_at(self.0, at, lean, size, color);
    }
}
