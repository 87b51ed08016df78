//! The developer overlay: timings, counts, the network, and the outlines of colliders.

use super::context::HudContext;
use crate::game::present::art::palette::*;
use crate::game::present::connection::Connection;
use crate::game::present::text::{Filling, Text};
use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS};
use crate::game::rules::round::RoundWorld;
use crate::game::rules::show::Phase;
use crate::game::ui::widgets::{SHADE, Ui};
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Color, Quality, Rect, Scene};
use crate::phys::Shape;
use crate::phys::math::{Pose, Vec2, Vec3, around, heading, lift, vec2, vec3};
use crate::text;
use std::f32::consts::{FRAC_PI_4, SQRT_2};

/// Colliders further than this from what a camera looks at are left out.
const REACH: f32 = 7.0;

/// What the main loop has measured lately.
#[derive(Clone, Copy, Default)]
pub struct Vitals {
    pub frames_a_second: f32,
    pub tick_ms: f32,
    pub frame_ms: f32,
    pub calls: usize,
    pub triangles: usize,
    pub resolution: f32,
}

pub fn draw(ui: &mut Ui, hud: &HudContext, scene: &Scene, vitals: Vitals) {
    if let Some(round) = hud.client.round() {
        draw_colliders(ui, scene, round.world());
    }
    let panel = Rect { min: ui.safe.at(0.0, 0.5) - vec2(0.0, 56.0), size: vec2(400.0, 112.0) };
    ui.rounded(panel, 10.0, SHADE);
    let lines = [timings(vitals), workload(vitals, scene.quality), progress(hud), network(hud)];
    for (number, line) in (1..).zip(lines) {
        let at = panel.min + vec2(10.0, 25.0 * number as f32 - 6.0);
        ui.text(line, at, Type::new(23.0, WHITE).left().within(380.0));
    }
}

fn timings(vitals: Vitals) -> Text<'static> {
    text!(
        "{rate} fps · tick {tick} ms · frame {frame} ms",
        rate = vitals.frames_a_second.round() as u32,
        tick = Filling::Hundredths(vitals.tick_ms),
        frame = Filling::Hundredths(vitals.frame_ms),
    )
}

fn workload(vitals: Vitals, quality: Quality) -> Text<'static> {
    let quality = match quality {
        Quality::Low => const { &text!("Low") },
        Quality::High => const { &text!("High") },
    };
    text!(
        "{calls} calls · {triangles} triangles · {quality} at {percent}%",
        calls = vitals.calls,
        triangles = vitals.triangles,
        quality = quality,
        percent = (vitals.resolution * 100.0).round() as u32,
    )
}

fn progress(hud: &HudContext) -> Text<'static> {
    // As the code names them.
    let phase = match hud.client.phase() {
        Phase::Menu => "Menu",
        Phase::Vote => "Vote",
        Phase::Card => "Card",
        Phase::Practice => "Practice",
        Phase::Countdown => "Countdown",
        Phase::Play => "Play",
        Phase::Over => "Over",
        Phase::Results => "Results",
        Phase::Podium => "Podium",
    };
    let beans = hud.client.show().members.len();
    text!("{phase} · tick {tick} · {beans} beans", phase = phase, tick = hud.client.now(), beans = beans)
}

fn network(hud: &HudContext) -> Text<'static> {
    let state = match hud.network.connection() {
        Connection::Offline => const { &text!("offline") },
        Connection::Hosting(_) => const { &text!("hosting") },
        Connection::Joined { .. } => const { &text!("joined") },
        Connection::Calling | Connection::CutOff { .. } => const { &text!("calling") },
    };
    let people = hud.client.show().people().count();
    let time = hud.network.round_trip_ms;
    text!("{state} · {people} people · {time} ms round trip", state = state, people = people, time = time)
}

fn draw_colliders(ui: &mut Ui, scene: &Scene, world: &RoundWorld) {
    let mut outline = |shape, pose, color| {
        for camera in &scene.cameras {
            draw_prism(ui, camera, Prism::of(shape), pose, color);
        }
    };
    for (shape, pose) in world.colliders() {
        outline(shape, pose, WHITE);
    }
    let body = Shape::Disc { radius: RADIUS, half_height: HALF_HEIGHT };
    for bean in world.bodies.beans.ids().filter(|&bean| world.bodies.present[bean]) {
        outline(body, Pose::from_translation(world.bodies.beans.position[bean]), YELLOW);
    }
}

/// What every shape is drawn as.
struct Prism {
    sides: usize,
    /// From its middle out to its corners.
    half: Vec3,
    first_corner_yaw: f32,
}

impl Prism {
    fn of(shape: Shape) -> Self {
        let boxy = |half: Vec3| Self { sides: 4, half: half * vec3(SQRT_2, 1.0, SQRT_2), first_corner_yaw: FRAC_PI_4 };
        let upright =
            |sides, radius, half_height| Self { sides, half: vec3(radius, half_height, radius), first_corner_yaw: 0.0 };
        match shape {
            Shape::Box { half } => boxy(half),
            Shape::Bar { radius, half_length } => boxy(vec3(half_length + radius, radius, radius)),
            Shape::Disc { radius, half_height } => upright(if radius < 1.0 { 6 } else { 16 }, radius, half_height),
            Shape::Hexagon { radius, half_height } => upright(6, radius, half_height),
            Shape::Ball { radius } => upright(8, radius, radius),
        }
    }
}

fn draw_prism(ui: &mut Ui, camera: &Camera, prism: Prism, pose: Pose, color: Color) {
    let looked_at = camera.eye + camera.forward() * camera.focus;
    if pose.translation.distance(looked_at) > REACH.max(camera.focus) + prism.half.length() {
        return;
    }
    let corner = |yaw: f32, up: f32| pose.transform_point(lift(heading(yaw + prism.first_corner_yaw), up) * prism.half);
    for (yaw, next) in around(prism.sides).zip(around(prism.sides).cycle().skip(1)) {
        draw_edge(ui, camera, corner(yaw, 1.0), corner(next, 1.0), color);
        draw_edge(ui, camera, corner(yaw, 1.0), corner(yaw, -1.0), color);
    }
}

/// In pieces, so that an edge that leaves the view is drawn as far as it goes.
fn draw_edge(ui: &mut Ui, camera: &Camera, from: Vec3, to: Vec3, color: Color) {
    let pieces = from.distance(to).ceil().min(40.0);
    let scale = ui.scale;
    let joint = |index: usize| {
        let (pixel, _) = camera.project(from.lerp(to, index as f32 / pieces))?;
        camera.viewport.holds(&Rect::centred(pixel, Vec2::ZERO)).then_some(pixel / scale)
    };
    for piece in 0..pieces as usize {
        if let Some(start) = joint(piece)
            && let Some(end) = joint(piece + 1)
        {
            ui.stroke(start, end, color);
        }
    }
}
