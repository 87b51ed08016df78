//! The planks, the arrows of the treadmill, and the fuss that a plank makes before it sinks.

use super::bridge::*;
use super::rules::{JumpRope, LAVA};
use crate::minigames::prelude::*;

/// Metres between the treadmill's arrows.
const ARROW_SPACING: f32 = 1.1;
/// A shaking plank rattles this many times.
const RATTLES: Tick = 5;
/// Seconds from when a plank starts down until it meets the lava.
const SPLASH_DELAY: f32 = 0.8;

pub struct BridgeProps {
    plank: ModelId,
    /// Laid on a plank that is about to sink.
    warning: ModelId,
    arrow: ModelId,
}

impl BridgeProps {
    pub fn new(bridge: &Bridge, set: &mut Set) -> Self {
        let half = vec2(bridge.plank_length, WIDTH) / 2.0;
        let style = match bridge.layout {
            Layout::Plain => Style::new(BLUE, VIOLET, Pattern::Checks(0.8)),
            Layout::Treadmill => Style::new(PLUM, VIOLET, Pattern::Plain),
            Layout::Dippers => Style::new(SKY.lighter(0.2), BLUE, Pattern::Stripes(0.8)),
        };
        let plank = set.prop(|mesh| {
            let below_deck = Affine3A::from_translation(Vec3::NEG_Y * THICKNESS / 2.0);
            mesh.within(below_deck, |mesh| style.draw(mesh, Shape::Box { half: lift(half, THICKNESS / 2.0) }));
            mesh.pen(VIOLET).at(Vec3::Y * LAVA).post(0.4, -LAVA - THICKNESS, 1);
        });
        let stripes = Style { pattern: Pattern::Chevrons(0.45), ..HAZARD };
        let warning = set.prop(|mesh| stripes.draw_top(mesh, &Polygon::rounded(half - 0.2, 0.3, 2), 0.015));
        Self { plank, warning, arrow: set.prop(arrow) }
    }

    pub fn draw(&self, bridge: &Bridge, view: &View<JumpRope>, scene: &mut Scene) {
        for (index, plank) in bridge.planks.iter().enumerate() {
            let mut top = vec3(plank.x, -plank.depth(view.time), 0.0);
            if plank.is_shaking(view.now) {
                if !view.frame.calm {
                    top.z += 0.05 * sin(view.time * 45.0 + plank.x);
                }
                scene.draw_at(self.warning, top, Quat::IDENTITY, 1.0, WHITE);
            }
            if top.y > LAVA {
                scene.draw_at(self.plank, top, Quat::IDENTITY, 1.0, WHITE);
            }
            for absence in &plank.absences {
                let splash = Burst { count: 8, life: 0.9, reach: 2.2, rise: 3.0, fall: 2.0, size: 0.5 };
                let age = view.since(absence.start) - SPLASH_DELAY;
                splash.draw(scene, (view.frame.kit.spark, YELLOW), top.with_y(LAVA), age, index as u64);
            }
        }
        if bridge.layout == Layout::Treadmill {
            self.draw_arrows(bridge, view, scene);
        }
    }

    /// They move with the belt, and shrink away at the ends of what is left of it.
    fn draw_arrows(&self, bridge: &Bridge, view: &View<JumpRope>, scene: &mut Scene) {
        let deck = bridge.footing_near(0.0, view.now, 0);
        let travelled = (view.time.max(0.0) * bridge.belt_speed).rem_euclid(ARROW_SPACING);
        let each_way = (bridge.half_length() / ARROW_SPACING) as i32 + 1;
        let facing = Quat::from_rotation_y(FRAC_PI_2 * bridge.belt_speed.signum());
        for arrow in -each_way..=each_way {
            let x = arrow as f32 * ARROW_SPACING + travelled;
            let size = ramp(0.2, 0.7, deck.end() - x.abs());
            if size > 0.0 {
                scene.draw_at(self.arrow, vec3(x, 0.01, 0.0), facing, size * 0.75, MINT);
            }
        }
    }
}

/// A chevron that points along +z.
fn arrow(mesh: &mut Mesh) {
    for side in [-1.0, 1.0] {
        let wing = Polygon::rectangle(vec2(0.6, 0.13)).map(|corner| {
            let x = corner.x + side * 0.6;
            vec2(x, corner.y + 0.25 - 0.45 * x.abs())
        });
        mesh.pen(WHITE).glow(0.9).fill(&wing);
    }
}

pub fn sounds(bridge: &Bridge, ear: &mut Ear) {
    for (index, plank) in bridge.planks.iter().enumerate() {
        let place = Vec3::X * plank.x;
        for absence in &plank.absences {
            for rattle in 1..=RATTLES {
                let at = absence.start - WARNING_TIME * rattle / RATTLES;
                ear.once(at, index, sounds::CRACK.at(place).scaled(0.5));
            }
            ear.once(absence.start, index, sounds::CRUMBLE.at(place));
            ear.once(absence.start + ticks(SPLASH_DELAY), index, sounds::SPLASH.at(place).pitched(0.6));
        }
    }
}
