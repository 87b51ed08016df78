//! The developer overlay: timings, counts, the network, and the outlines of colliders.

use super::Couch;
use super::widgets::{SHADE, Ui};
use crate::game::bean::tuning::{HALF_HEIGHT, RADIUS};
use crate::game::client::Client;
use crate::game::decor::palette::*;
use crate::game::net::lobby::Connection;
use crate::gfx::canvas::Type;
use crate::gfx::{Camera, Color, Rect, Scene};
use crate::phys::Shape;
use crate::phys::math::{Pose, Vec2, Vec3, around, heading, lift, vec2, vec3};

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

impl Couch {
    pub(super) fn draw_overlay(&self, ui: &mut Ui, client: &Client, scene: &Scene) {
        if let Some(field) = client.round().map(|round| round.field()) {
            let body = Shape::Disc { radius: RADIUS, half_height: HALF_HEIGHT };
            let beans = field.beans.ids().filter(|&bean| field.present[bean]);
            let beans = beans.map(|bean| (body, Pose::from_translation(field.beans.position[bean]), YELLOW));
            for (shape, pose, color) in field.colliders().map(|(shape, pose)| (shape, pose, WHITE)).chain(beans) {
                scene.cameras.iter().for_each(|camera| outline(ui, camera, shape, pose, color));
            }
        }
        let Vitals { frames_a_second, tick_ms, frame_ms, calls, triangles, resolution } = self.vitals;
        let network = match self.net_status.connection {
            Connection::Offline => "offline",
            Connection::Hosting(_) => "hosting",
            Connection::Joined { .. } => "joined",
            Connection::Calling | Connection::CutOff { .. } => "calling",
        };
        let (show, trip) = (client.show(), self.net_status.round_trip_ms);
        let panel = Rect { min: ui.safe.at(0.0, 0.5) - vec2(0.0, 56.0), size: vec2(400.0, 112.0) };
        ui.rounded(panel, 10.0, SHADE);
        let mut line = 0.0;
        let mut write = |text: std::fmt::Arguments| {
            line += 1.0;
            ui.text(text, panel.min + vec2(10.0, 25.0 * line - 6.0), Type::new(23.0, WHITE).left().within(380.0));
        };
        write(format_args!("{frames_a_second:.0} fps · tick {tick_ms:.2} ms · frame {frame_ms:.2} ms"));
        write(format_args!(
            "{calls} calls · {triangles} triangles · {:?} at {:.0}%",
            scene.quality,
            resolution * 100.0
        ));
        write(format_args!("{:?} · tick {} · {} beans", client.phase(), client.now(), show.members.len()));
        write(format_args!("{network} · {} people · {trip} ms round trip", show.people().count()));
    }
}

fn outline(ui: &mut Ui, camera: &Camera, shape: Shape, pose: Pose, color: Color) {
    const ROOT_TWO: f32 = std::f32::consts::SQRT_2;
    // Each is drawn as a prism: its sides, its half size, and the yaw of its first corner.
    let (sides, half, turn) = match shape {
        Shape::Box { half } => (4, half * vec3(ROOT_TWO, 1.0, ROOT_TWO), std::f32::consts::FRAC_PI_4),
        Shape::Bar { radius, half_length } => {
            (4, vec3((half_length + radius) * ROOT_TWO, radius, radius * ROOT_TWO), std::f32::consts::FRAC_PI_4)
        }
        Shape::Disc { radius, half_height } => {
            (if radius < 1.0 { 6 } else { 16 }, vec3(radius, half_height, radius), 0.0)
        }
        Shape::Hexagon { radius, half_height } => (6, vec3(radius, half_height, radius), 0.0),
        Shape::Ball { radius } => (8, Vec3::splat(radius), 0.0),
    };
    if pose.translation.distance(camera.eye + camera.forward() * camera.focus) > REACH.max(camera.focus) + half.length()
    {
        return;
    }
    let corner = |yaw: f32, up: f32| pose.transform_point(lift(heading(yaw + turn), up) * half);
    let pixel = |point| {
        camera.project(point).map(|it| it.0).filter(|&it| camera.viewport.holds(&Rect::centred(it, Vec2::ZERO)))
    };
    for (yaw, next) in around(sides).zip(around(sides).cycle().skip(1)) {
        for (from, to) in [(corner(yaw, 1.0), corner(next, 1.0)), (corner(yaw, 1.0), corner(yaw, -1.0))] {
            // In pieces, so that an edge that leaves the view is drawn as far as it goes.
            let pieces = from.distance(to).ceil().min(40.0);
            for piece in 0..pieces as usize {
                let [from, to] =
                    [piece, piece + 1].map(|end| pixel(from.lerp(to, end as f32 / pieces)).map(|it| it / ui.scale));
                from.zip(to).into_iter().for_each(|(from, to)| ui.stroke(from, to, color));
            }
        }
    }
}
