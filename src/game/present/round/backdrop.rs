//! What lies round a level, from `data/backdrops.ron`.

use crate::game::present::art::palette::{ORANGE, WHITE};
use crate::game::present::art::props;
use crate::game::rules::base::Rng;
use crate::gfx::{Color, Mesh};
use crate::phys::math::{Vec3, flat};
use nanoserde::DeRon;

#[derive(Clone, Copy, DeRon)]
enum Prop {
    Cloud,
    HotAirBalloon,
    Island,
    Hill,
    Mountain,
    Volcano,
    Swirl,
}

#[derive(DeRon)]
struct Ring {
    prop: Prop,
    count: usize,
    distance: [f32; 2],
    /// Of its place, or for a hill or a mountain, of its top.
    height: [f32; 2],
    size: [f32; 2],
    colors: Vec<String>,
}

#[derive(DeRon)]
pub struct Backdrop {
    name: String,
    plain: Vec<String>,
    glow: f32,
    rings: Vec<Ring>,
}

impl Backdrop {
    pub fn named(name: &str) -> Option<Self> {
        let text = include_str!("../../../../data/backdrops.ron");
        let all = Vec::<Self>::deserialize_ron(text).expect("data/backdrops.ron is sound");
        all.into_iter().find(|backdrop| backdrop.name == name)
    }

    /// `middle` is on the plain.
    pub fn draw(&self, mesh: &mut Mesh, rng: &mut Rng, middle: Vec3) {
        props::plain(mesh, middle, [color(&self.plain[0]), color(&self.plain[1])], self.glow);
        for ring in &self.rings {
            ring.draw(mesh, rng, middle);
        }
    }
}

impl Ring {
    fn draw(&self, mesh: &mut Mesh, rng: &mut Rng, middle: Vec3) {
        let range = |[least, most]: [f32; 2]| least..most;
        let places = props::ring_of(rng, flat(middle), self.count, range(self.distance), range(self.height));
        for (index, place) in places.into_iter().enumerate() {
            let aloft = place + Vec3::Y * middle.y;
            let on_plain = place.with_y(middle.y);
            let size = rng.range(range(self.size));
            let main = color(&self.colors[index % self.colors.len()]);
            match self.prop {
                Prop::Cloud => props::cloud(mesh, rng, aloft, size, main),
                Prop::HotAirBalloon => props::hot_air_balloon(mesh, aloft, size, main),
                Prop::Island => props::island(mesh, aloft, size, main),
                Prop::Hill => props::hill(mesh, on_plain, size, place.y, main),
                Prop::Mountain => props::mountain(mesh, on_plain, size, place.y, [main, WHITE]),
                Prop::Volcano => props::mountain(mesh, on_plain, size, place.y, [main, ORANGE]),
                Prop::Swirl => props::swirl(mesh, rng, on_plain, main),
            }
        }
    }
}

fn color(digits: &str) -> Color {
    Color::hex(u32::from_str_radix(digits, 16).expect("built-in colours are hex"))
}
