//! How a call of "heave" is seen and heard: a ring closes on a gong, and each bean's star shows its breath.

use super::heaves::{BEAT, BREATH, COUNT_IN, WARNING_TIME, WINDOW};
use super::rules::Tug;
use crate::minigames::prelude::*;

const GONG_HEIGHT: f32 = 2.0;
const GONG_RADIUS: f32 = 0.7;
/// The ring starts this many times as wide as the gong.
const WIDEST_RING: f32 = 3.2;
/// The gong is life size from this many metres, and grows for a camera that is further off.
const USUAL_DISTANCE: f32 = 9.0;
/// Metres from a bean's middle to the star that shows its breath.
const STAR_OFFSET: Vec3 = vec3(0.0, -0.25, -0.75);
const MIGHTY_STARS: Burst = Burst { count: 6, life: 0.7, reach: 1.0, rise: 2.6, fall: 0.6, size: 0.3 };

const DRUM: Sound = Sound::synthesised("tug_drum", 0.22, 0.55, |s| {
    s.sine(0, 150.0 + 160.0 * s.decay(0.02)) * s.decay(0.09) + s.noise_near(0, 1800.0, 0.7) * 0.5 * s.decay(0.015)
});
/// A gong, and a crowd's "ho!" over it.
const HEAVE: Sound = Sound::synthesised("heave", 0.9, 0.75, |s| {
    let gong = s.sine(1, 196.0) + 0.6 * s.sine(2, 311.0) + 0.4 * s.sine(3, 523.0) + 0.25 * s.sine(4, 811.0);
    let shout = s.buzz(190.0 - 90.0 * s.time, 620.0, 0.3) * s.swell(0.45);
    gong * s.decay(0.35) + shout
});
pub(super) const SOUNDS: &[Sound] = &[DRUM, HEAVE];

pub(super) struct Gong {
    disc: ModelId,
    ring: ModelId,
}

impl Gong {
    /// Both face the camera, and are a metre in radius.
    pub fn new(set: &mut Set) -> Self {
        Self {
            disc: set.prop(|mesh| {
                mesh.pen(WHITE).gloss(1.0).glow(0.6).sides(20).scaled(vec3(1.0, 1.0, 0.2)).ball(1.0);
                mesh.pen(INK).sides(20).toward(Vec3::Z).ring(1.0, 0.08);
            }),
            ring: set.prop(|mesh| mesh.pen(WHITE).glow(0.9).sides(24).toward(Vec3::Z).ring(1.0, 0.07)),
        }
    }

    /// The ring meets the gong's rim on the call. A star then shrinks away as the window shuts.
    pub fn draw(&self, view: &View<Tug>, call: Tick, scene: &mut Scene) {
        let zoom = (view.level.overview.eye.length() / USUAL_DISTANCE).max(1.0).sqrt();
        let centre = Vec3::Y * GONG_HEIGHT * zoom;
        let radius = GONG_RADIUS * zoom;
        let age = view.since(call);
        if age < 0.0 {
            let ring = WIDEST_RING.lerp(1.0, ramp(-seconds(WARNING_TIME), 0.0, age));
            scene.draw_at(self.disc, centre, Quat::IDENTITY, radius, ORANGE);
            scene.draw_at(self.ring, centre, Quat::IDENTITY, radius * ring, WARNING[0]);
        } else {
            let flare = if view.frame.calm { 1.5 } else { 2.8 };
            let size = radius * flare.lerp(0.8, ramp(0.0, seconds(WINDOW), age));
            scene.draw_at(view.frame.kit.star, centre, Quat::from_rotation_z(2.0 * age), size, YELLOW);
        }
    }
}

/// While a call is on, a resting bean's star grows, and turns gold once it has its breath. A mighty heave bursts it.
pub(super) fn draw_efforts(game: &Tug, view: &View<Tug>, scene: &mut Scene) {
    let star = view.frame.kit.star;
    let is_called = game.current_call(view.now).is_some() && view.state.defeat.is_none();
    for bean in view.beans.ids() {
        let at = view.frame.positions[bean] + STAR_OFFSET;
        let mighty_at = view.state.mighty_at[bean];
        MIGHTY_STARS.draw(scene, (star, YELLOW), at, view.since(mighty_at), bean as u64);

        let breath = ramp(0.0, seconds(BREATH), view.since(view.state.presses.last_at[bean]));
        if is_called {
            let (size, color) = if breath < 1.0 { (0.26 * breath, WHITE) } else { (0.36, YELLOW) };
            scene.draw_at(star, at, Quat::IDENTITY, size.max(0.01), color);
        }
    }
}

/// Drum beats that rise in pitch, and then the gong.
pub(super) fn sound_call(call: Tick, ear: &mut Ear) {
    for beat in 0..COUNT_IN {
        ear.once(call - WARNING_TIME + beat * BEAT, 0, DRUM.everywhere().pitched(1.0 + 0.15 * beat as f32));
    }
    ear.once(call, 0, HEAVE.everywhere());
}

pub(super) fn banner(call: Tick, now: Tick) -> Banner {
    if now < call {
        Banner { words: text!("Wait for it!"), color: WHITE }
    } else {
        Banner { words: text!("HEAVE!"), color: YELLOW }
    }
}
