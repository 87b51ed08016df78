//! How special tiles look and sound. Each has a pattern as well as a colour.
//!
//! Patterns are in shades of grey, since a tile is tinted as it is drawn.

use super::grid::HALF_THICKNESS;
use crate::minigames::prelude::*;

/// How far a flat pattern lies above its tile.
const PAINT: f32 = 0.02;
/// Ticks between the sounds of a bean crossing a special tile, and the least speed that makes them.
const SOUND_INTERVAL: Tick = ticks(0.35);
const AUDIBLE_SPEED: f32 = 1.0;

/// None for a plain tile, whose colour is its game's to choose.
pub fn surface_color(surface: Surface) -> Option<Color> {
    match surface {
        Surface::Plain => None,
        Surface::Ice => Some(SKY.lighter(0.7)),
        Surface::Sticky => Some(ORANGE.mix(BROWN, 0.35)),
        Surface::Bouncy(_) => Some(YELLOW),
        Surface::Conveyor(_) => Some(VIOLET.lighter(0.35)),
    }
}

/// Skates hiss, toffee squelches and belts tick under a bean that moves on them.
pub fn sound_of_surface<G: Minigame>(arena: &Arena<G>, bean: BeanId, surface: Surface, ear: &mut Ear) {
    let is_due = (arena.now + bean as Tick) % SOUND_INTERVAL == 0;
    let is_moving = arena.beans.velocity[bean].length() > AUDIBLE_SPEED;
    if !is_due || !is_moving || arena.beans.stance[bean] != Stance::Grounded {
        return;
    }
    let place = arena.beans.feet(bean);
    match surface {
        Surface::Ice => ear.play(sounds::WHOOSH.at(place).pitched(1.9).scaled(0.3)),
        Surface::Sticky => ear.play(sounds::SQUELCH.at(place).pitched(0.6)),
        Surface::Conveyor(_) => ear.play(sounds::STEP.at(place).pitched(0.5)),
        Surface::Plain | Surface::Bouncy(_) => {}
    }
}

/// Draws on a tile at the origin.
pub(super) fn pattern(mesh: &mut Mesh, surface: Surface, shade: impl Fn(f32) -> Color) {
    let top = Vec3::Y * (HALF_THICKNESS + PAINT);
    match surface {
        Surface::Plain => {}
        // A snowflake.
        Surface::Ice => {
            let spoke = Polygon::rectangle(vec2(0.55, 0.05));
            for turn in 0..3 {
                let rotation = Quat::from_rotation_y(turn as f32 * TAU / 6.0);
                mesh.pen(shade(0.25)).at(top).turned(rotation).fill(&spoke);
            }
        }
        // Puddles of toffee.
        Surface::Sticky => {
            for (spot, radius) in [(vec2(-0.15, -0.1), 0.55), (vec2(0.35, 0.3), 0.36), (vec2(0.42, -0.45), 0.18)] {
                mesh.pen(shade(0.35)).gloss(1.0).at(top + lift(spot, 0.0)).fill(&Polygon::regular(8, radius));
            }
        }
        // A trampoline.
        Surface::Bouncy(_) => {
            for (layer, (radius, darkness)) in [(0.8, 0.7), (0.6, 0.0), (0.35, 0.7)].into_iter().enumerate() {
                let at = top + Vec3::Y * PAINT * layer as f32;
                mesh.pen(shade(darkness)).at(at).fill(&Polygon::regular(10, radius));
            }
        }
        // Its arrow moves, so it is a model of its own.
        Surface::Conveyor(_) => {}
    }
}

/// A chevron that points along +z.
pub(super) fn arrow(mesh: &mut Mesh) {
    let arm = Polygon::rectangle(vec2(0.1, 0.36));
    for side in [-1.0, 1.0] {
        let at = vec3(side * 0.19, HALF_THICKNESS + PAINT, 0.0);
        mesh.pen(WHITE).at(at).turned(Quat::from_rotation_y(-side * PI / 4.0)).fill(&arm);
    }
}
