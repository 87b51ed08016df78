//! A place's sky and light, from `data/moods.ron`.

use crate::gfx::{Color, Light, Mesh, Model, Scene};
use crate::phys::math::{TAU, Vec3, cos, ease, heading, lift, sin};
use nanoserde::DeRon;

#[derive(DeRon)]
pub struct Mood {
    name: String,
    zenith: String,
    /// Part of the way up the sky.
    haze: String,
    /// Also the fog.
    horizon: String,
    sun: String,
    /// The ambient light from above and from below.
    sky_light: String,
    ground_light: String,
    /// Degrees of yaw, and above the horizon.
    sun_bearing: f32,
    sun_height: f32,
    visibility: f32,
}

impl Mood {
    pub fn named(name: &str) -> Option<Self> {
        let moods =
            Vec::<Self>::deserialize_ron(include_str!("../../../../data/moods.ron")).expect("data/moods.ron is sound");
        moods.into_iter().find(|mood| mood.name == name)
    }

    pub fn light(&self) -> Light {
        let bearing = self.sun_bearing.to_radians();
        let height = self.sun_height.to_radians();
        Light {
            toward_sun: lift(heading(bearing) * cos(height), sin(height)),
            sun: color(&self.sun).rgb(),
            sky: color(&self.sky_light).rgb(),
            ground: color(&self.ground_light).rgb(),
            fog: color(&self.horizon).rgb(),
            visibility: self.visibility,
        }
    }

    /// Below the horizon the sky is the fog, which the screen is already cleared to.
    pub fn hang_sky(&self, scene: &mut Scene) {
        const HEIGHTS: [f32; 6] = [1.0, 0.55, 0.3, 0.16, 0.07, 0.0];
        const COLUMNS: usize = 12;
        let [zenith, haze, horizon] = [&self.zenith, &self.haze, &self.horizon].map(|digits| color(digits));
        let mut mesh = Mesh::new(COLUMNS);
        mesh.pen(zenith).radiant().surface((HEIGHTS.len(), COLUMNS), true, |row, column| {
            let height = HEIGHTS[row];
            let point = lift(heading(TAU * column as f32 / COLUMNS as f32) * (1.0 - height * height).sqrt(), height);
            (point, Vec3::Y, horizon.mix(haze, ease(0.0, 0.16, height)).mix(zenith, ease(0.1, 0.55, height)))
        });
        scene.sky = Some(scene.models.add(Model::new(mesh)));
    }
}

fn color(digits: &str) -> Color {
    Color::hex(u32::from_str_radix(digits, 16).expect("built-in colours are hex"))
}
