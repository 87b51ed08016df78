//! Hats, in the order of `data/looks.ron`. The origin is just inside the top of the head.

use super::palette::*;
use crate::gfx::{Color, Mesh, Pen};
use crate::phys::math::{Vec2, Vec3, around, heading, lift, vec3};

const HATS: [fn(&mut Hatter); 12] =
    [bare_head, party_hat, crown, top_hat, bunny_ears, propeller, horns, sprout, chef, halo, cone, bow];

struct Hatter<'a> {
    mesh: &'a mut Mesh,
    joint: usize,
    accent: Color,
}

impl Hatter<'_> {
    fn pen(&mut self, color: Color) -> Pen<'_> {
        self.mesh.pen(color).joint(self.joint).gloss(0.5)
    }

    /// For trimmings, which need fewer sides.
    fn small(&mut self, color: Color, at: Vec3) -> Pen<'_> {
        let sides = self.mesh.sides * 6 / 10;
        self.pen(color).sides(sides).at(at)
    }

    fn lathe(&mut self, color: Color, profile: &[(f32, f32)]) {
        self.pen(color).lathe(&profile.iter().copied().map(Vec2::from).collect::<Vec<_>>());
    }

    fn pair(&mut self, draw: impl Fn(&mut Self, f32)) {
        draw(self, -1.0);
        draw(self, 1.0);
    }
}

pub(super) fn build(mesh: &mut Mesh, hat: usize, joint: usize, accent: Color) {
    if let Some(draw) = HATS.get(hat) {
        draw(&mut Hatter { mesh, joint, accent });
    }
}

fn up(height: f32) -> Vec3 {
    Vec3::Y * height
}

fn bare_head(_: &mut Hatter) {}

fn party_hat(hatter: &mut Hatter) {
    hatter.pen(SKY).striped(YELLOW).at(up(-0.02)).cone(0.21, 0.5);
    hatter.small(PINK, up(0.47)).ball(0.065);
}

fn crown(hatter: &mut Hatter) {
    hatter.lathe(YELLOW, &[(0.21, -0.03), (0.25, 0.13), (0.21, 0.13), (0.0, 0.06)]);
    for yaw in around(5) {
        let spike = hatter.pen(YELLOW).sides(4).at(lift(heading(yaw) * 0.2, 0.1));
        spike.lathe(&[Vec2::new(0.085, 0.0), Vec2::new(0.0, 0.19)]);
    }
    hatter.small(RED, vec3(0.0, 0.06, 0.235)).ball(0.045);
}

fn top_hat(hatter: &mut Hatter) {
    hatter.lathe(
        INK.lighter(0.1),
        &[(0.0, -0.02), (0.34, -0.01), (0.34, 0.03), (0.19, 0.04), (0.22, 0.38), (0.2, 0.4), (0.0, 0.4)],
    );
    hatter.pen(RED).at(up(0.04)).post(0.208, 0.09, 1);
}

fn bunny_ears(hatter: &mut Hatter) {
    hatter.pair(|hatter, side| {
        for (color, forward, size) in [(WHITE, 0.0, 1.0), (PINK.lighter(0.3), 0.03, 0.68)] {
            let ear = hatter.small(color, vec3(side * 0.17, 0.24, forward)).toward(vec3(side * 0.25, 1.0, 0.0));
            ear.scaled(vec3(0.095, 0.3, 0.055) * size).ball(1.0);
        }
    });
}

fn propeller(hatter: &mut Hatter) {
    hatter.pen(RED).striped(YELLOW).at(up(-0.07)).scaled(vec3(1.0, 0.75, 1.0)).dome(0.28);
    hatter.small(WHITE, up(0.1)).post(0.02, 0.14, 1);
    hatter
        .pair(|hatter, side| hatter.small(SKY, vec3(side * 0.16, 0.25, 0.0)).scaled(vec3(0.17, 0.02, 0.06)).ball(1.0));
}

fn horns(hatter: &mut Hatter) {
    hatter.pen(VIOLET.lighter(0.5)).gloss(1.0).at(up(-0.09)).scaled(vec3(1.0, 0.7, 1.0)).dome(0.3);
    hatter.pair(|hatter, side| {
        hatter.small(CREAM, vec3(side * 0.22, -0.02, 0.0)).toward(vec3(side * 0.75, 1.0, 0.0)).cone(0.085, 0.36)
    });
}

fn sprout(hatter: &mut Hatter) {
    hatter.small(GREEN.darker(0.15), Vec3::ZERO).post(0.028, 0.24, 1);
    hatter.pair(|hatter, side| {
        let leaf = hatter.small(GREEN, vec3(side * 0.14, 0.29, 0.0)).toward(vec3(side, 0.5, 0.0));
        leaf.scaled(vec3(0.035, 0.17, 0.1)).ball(1.0);
    });
}

fn chef(hatter: &mut Hatter) {
    hatter.lathe(WHITE, &[(0.21, -0.03), (0.2, 0.16), (0.31, 0.23), (0.32, 0.34), (0.2, 0.43), (0.0, 0.45)]);
}

fn halo(hatter: &mut Hatter) {
    hatter.pen(YELLOW.lighter(0.3)).glow(1.0).at(up(0.22)).ring(0.22, 0.038);
}

fn cone(hatter: &mut Hatter) {
    hatter.lathe(ORANGE, &[(0.0, -0.02), (0.29, -0.01), (0.29, 0.04), (0.2, 0.05), (0.05, 0.5), (0.0, 0.5)]);
    hatter.lathe(WHITE, &[(0.162, 0.19), (0.122, 0.31)]);
}

fn bow(hatter: &mut Hatter) {
    let accent = hatter.accent;
    hatter.small(accent.darker(0.1), up(0.09)).ball(0.07);
    hatter.pair(|hatter, side| {
        let wing = hatter.small(accent, vec3(side * 0.3, 0.15, 0.0)).toward(vec3(-side, -0.2, 0.0));
        wing.scaled(vec3(1.0, 1.0, 0.5)).cone(0.15, 0.34);
    });
}
