//! The built-in people, in the order of `data/looks.ron`. Each wears the seat's colour where it shows most.

use super::dressing::{Clothes, GRIP, HAT, SKULL, SurfacePoint, Tailor, on_face};
use super::skeleton::{ARMS, CHEST, HEAD, HIPS};
use crate::game::present::art::palette::*;
use crate::gfx::Color;
use crate::phys::math::{Quat, Vec2, Vec3, around, heading, vec2, vec3};

pub(super) const COSTUMES: [fn(&mut Tailor); 11] =
    [firefighter, tourist, grandmother, chef, builder, doctor, farmer, skater, sailor, artist, postie];

const PALE: Color = Color::hex(0xffd9bf);
const PEACH: Color = Color::hex(0xf7bf94);
const TAN: Color = Color::hex(0xdd9f6b);
const BRONZE: Color = Color::hex(0xb9794d);
const UMBER: Color = Color::hex(0x94603f);
const DARK_HAIR: Color = Color::hex(0x3d2848);
const GINGER: Color = Color::hex(0xe8702e);
const SILVER: Color = Color::hex(0xdcdcf2);
const NAVY: Color = Color::hex(0x303c8c);
const DENIM: Color = Color::hex(0x4a76d0);
const STRAW: Color = Color::hex(0xf6d26b);
const RIGHT_HAND: usize = ARMS[0][2];
/// The way that a handle points: forwards, and out to the side so that it keeps clear of the face.
const HELD: Vec3 = vec3(-0.6, -0.15, 0.79);
/// How most hats sit: level, and a little to the back.
const BACK: Vec2 = vec2(0.0, 0.24);

/// A long-sleeved top in the seat's colour, and long trousers.
fn plain(tailor: &Tailor, skin: Color, hair: Color, trousers: Color, shoes: Color) -> Clothes {
    let top = tailor.color;
    Clothes { skin, hair, top, stripes: None, sleeves: top, forearms: top, trousers, shins: trousers, shoes }
}

fn summery(clothes: Clothes) -> Clothes {
    Clothes { forearms: clothes.skin, shins: clothes.skin, ..clothes }
}

fn moustache(tailor: &mut Tailor, color: Color) {
    tailor.pair(|tailor, side| {
        tailor.stud(HEAD, color, on_face(vec2(side * 0.19, -0.3), 0.0), vec3(0.075, 0.032, 0.035));
    });
}

/// A cap's peak, toward +z or, for a `facing` of -1, the other way.
fn peak(tailor: &mut Tailor, color: Color, facing: f32) {
    let at = SKULL + vec3(0.0, 0.1 + 0.075 * facing, 0.29 * facing);
    let pen = tailor.small(HAT, color, at).turned(Quat::from_rotation_x(-0.1)).scaled(vec3(0.22, 0.03, 0.18));
    pen.lathe(&[Vec2::NEG_Y, Vec2::X, Vec2::Y]);
}

/// A stud on the front of a hat, so far above the skull's middle and in front of it.
fn crest(tailor: &mut Tailor, color: Color, up: f32, forward: f32, size: Vec2) {
    let place = SurfacePoint { at: SKULL + vec3(0.0, up, forward), normal: vec3(0.0, 0.6, 1.0) };
    tailor.stud(HAT, color, place, size.extend(0.03));
}

fn neckerchief(tailor: &mut Tailor, color: Color) {
    tailor.wrap(color, None, &[(0.212, 0.69), (0.14, 0.8)]);
}

/// A handle held in the right hand. Returns its far end.
fn handle(tailor: &mut Tailor, color: Color, length: f32) -> Vec3 {
    tailor.small(RIGHT_HAND, color, GRIP - HELD * 0.06).sides(4).toward(HELD).post(0.022, length + 0.06, 1);
    GRIP + HELD * length
}

fn firefighter(tailor: &mut Tailor) {
    let color = tailor.color;
    tailor.body(&plain(tailor, PEACH, BROWN, color.darker(0.4), INK));
    tailor.hat(RED, vec2(0.0, 0.36), &[(0.0, 0.1), (0.45, 0.05), (0.33, 0.15), (0.25, 0.31), (0.0, 0.39)]);
    tailor.coarse(|tailor| {
        crest(tailor, YELLOW, 0.315, 0.19, vec2(0.075, 0.09));
        tailor.small(CHEST, YELLOW, vec3(0.0, 0.0, -0.27)).rod(Vec3::Y * 0.52, Vec3::Y * 0.68, 0.1);
    });
    tailor.fine(|tailor| {
        tailor.wrap(YELLOW.lighter(0.3), None, &[(0.243, 0.505), (0.238, 0.565)]);
        moustache(tailor, BROWN);
    });
}

fn tourist(tailor: &mut Tailor) {
    let color = tailor.color;
    let accent = tailor.accent;
    tailor.body(&summery(plain(tailor, PALE, STRAW, MINT.darker(0.35), BROWN)));
    tailor.hat(color.lighter(0.35), BACK, &[(0.0, 0.14), (0.41, 0.08), (0.3, 0.18), (0.25, 0.35), (0.0, 0.37)]);
    tailor.coarse(|tailor| {
        tailor.small(CHEST, INK, vec3(0.0, 0.59, 0.23)).sides(4).rounded_box(vec3(0.1, 0.062, 0.04), 0.0);
        tailor.stud(CHEST, SKY, SurfacePoint { at: vec3(0.0, 0.59, 0.27), normal: Vec3::Z }, Vec3::splat(0.048));
    });
    tailor.fine(|tailor| {
        tailor.pair(|tailor, side| {
            tailor.stud(HEAD, INK, on_face(vec2(side * 0.36, 0.03), 0.022), vec3(0.105, 0.082, 0.02));
            tailor.badge(accent, vec2(side * 0.15, 0.52), Vec2::splat(0.04));
        });
        tailor.lump(CHEST, ORANGE, vec3(0.0, 0.59, -0.24), vec3(0.18, 0.17, 0.12));
    });
}

fn grandmother(tailor: &mut Tailor) {
    let color = tailor.color;
    let accent = tailor.accent;
    tailor.body(&Clothes { shins: CREAM, ..plain(tailor, PALE, SILVER, color.darker(0.25), PLUM) });
    tailor.lump(HAT, SILVER, SKULL + vec3(0.0, 0.35, -0.08), vec3(0.16, 0.14, 0.16));
    tailor.coarse(|tailor| {
        tailor.wrap(color.darker(0.25), None, &[(0.0, 0.26), (0.32, 0.22), (0.23, 0.47)]);
        neckerchief(tailor, accent);
    });
    tailor.fine(|tailor| {
        tailor.pair(|tailor, side| {
            let rim = |turn: f32| on_face(vec2(side * 0.36, 0.0) + heading(turn) * vec2(0.29, 0.31), 0.016).at;
            let rim: Vec<_> = around(8).chain([0.0]).map(rim).collect();
            tailor.line(HEAD, RED.darker(0.2), &rim, 0.012);
        });
        tailor.lump(RIGHT_HAND, RED, GRIP - Vec3::Y * 0.11, vec3(0.06, 0.09, 0.13));
    });
}

fn chef(tailor: &mut Tailor) {
    tailor.body(&plain(tailor, PEACH, DARK_HAIR, INK.lighter(0.2), WHITE));
    tailor.hat(WHITE, vec2(0.08, 0.2), &[(0.3, 0.15), (0.25, 0.35), (0.36, 0.43), (0.31, 0.56), (0.0, 0.6)]);
    tailor.coarse(|tailor| {
        moustache(tailor, DARK_HAIR);
        neckerchief(tailor, WHITE);
    });
    tailor.fine(|tailor| {
        tailor.wrap(WHITE, None, &[(0.262, 0.31), (0.24, 0.49)]);
        tailor.pair(|tailor, side| tailor.badge(WHITE, vec2(side * 0.06, 0.61), Vec2::splat(0.025)));
        let end = handle(tailor, BROWN, 0.17) + HELD * 0.11;
        let pan = [(0.0, -0.03), (0.13, -0.02), (0.14, 0.03), (0.0, 0.0)].map(Vec2::from);
        tailor.small(RIGHT_HAND, INK.lighter(0.25), end).toward(HELD.cross(Vec3::Y)).lathe(&pan);
    });
}

fn builder(tailor: &mut Tailor) {
    let clothes = plain(tailor, BRONZE, DARK_HAIR, DENIM, STRAW.darker(0.2));
    tailor.body(&Clothes { forearms: clothes.skin, ..clothes });
    tailor.hat(YELLOW, BACK, &[(0.37, 0.1), (0.32, 0.14), (0.25, 0.3), (0.0, 0.38)]);
    tailor.coarse(|tailor| {
        peak(tailor, YELLOW, 1.0);
        tailor.wrap(BROWN, None, &[(0.244, 0.41), (0.246, 0.48)]);
    });
    tailor.fine(|tailor| {
        tailor.wrap(SILVER, None, &[(0.23, 0.61), (0.217, 0.66)]);
        tailor.lump(HAT, YELLOW, SKULL + vec3(0.0, 0.27, -0.05), vec3(0.06, 0.14, 0.27));
        let end = handle(tailor, BROWN, 0.24);
        tailor.small(RIGHT_HAND, SILVER.darker(0.25), end).rod(Vec3::Y * -0.05, Vec3::Y * 0.05, 0.05);
    });
}

fn doctor(tailor: &mut Tailor) {
    let color = tailor.color;
    tailor.body(&Clothes { sleeves: WHITE, forearms: WHITE, ..plain(tailor, UMBER, DARK_HAIR, color, WHITE) });
    tailor.hat(color, vec2(0.0, 0.34), &[(0.335, 0.09), (0.3, 0.25), (0.19, 0.34), (0.0, 0.36)]);
    tailor.coarse(|tailor| {
        crest(tailor, WHITE, 0.27, 0.24, Vec2::splat(0.085));
        tailor.lump(HEAD, DARK_HAIR, SKULL + vec3(0.0, -0.1, -0.36), Vec3::splat(0.14));
    });
    tailor.fine(|tailor| {
        let hose = [(-0.11, 0.76, 0.1), (-0.09, 0.66, 0.18), (0.0, 0.605, 0.21), (0.09, 0.66, 0.18), (0.11, 0.76, 0.1)];
        tailor.line(CHEST, INK, &hose.map(Vec3::from), 0.016);
        tailor.badge(SILVER, vec2(0.0, 0.565), Vec2::splat(0.045));
        let bag = GRIP - Vec3::Y * 0.13;
        tailor.small(RIGHT_HAND, WHITE, bag).sides(4).rounded_box(vec3(0.05, 0.085, 0.125), 0.0);
        for arm in [vec3(0.056, 0.06, 0.02), vec3(0.056, 0.02, 0.06)] {
            tailor.small(RIGHT_HAND, GREEN, bag).sides(4).rounded_box(arm, 0.0);
        }
    });
}

fn farmer(tailor: &mut Tailor) {
    let color = tailor.color;
    let clothes = plain(tailor, PEACH, GINGER, DENIM, GREEN.darker(0.35));
    tailor.body(&Clothes { shins: clothes.shoes, ..clothes });
    tailor.hat(STRAW, vec2(-0.06, 0.3), &[(0.0, 0.12), (0.53, 0.13), (0.29, 0.18), (0.21, 0.38), (0.0, 0.4)]);
    tailor.coarse(|tailor| {
        tailor.hat(color, vec2(-0.06, 0.3), &[(0.302, 0.18), (0.272, 0.26)]);
        tailor.lump(HEAD, GINGER, SKULL + vec3(0.0, -0.165, 0.075), vec3(0.27, 0.17, 0.185));
    });
    tailor.fine(|tailor| {
        tailor.wrap(DENIM, None, &[(0.238, 0.43), (0.242, 0.53)]);
        tailor.pair(|tailor, side| {
            let strap = [(0.52, 0.195), (0.71, 0.145), (0.79, 0.0)].map(|(y, z)| vec3(side * 0.1, y, z));
            tailor.line(CHEST, DENIM, &strap, 0.026);
        });
        let end = handle(tailor, GREEN, 0.12);
        tailor.small(RIGHT_HAND, ORANGE, end).toward(HELD).lathe(&[Vec2::ZERO, vec2(0.055, 0.02), Vec2::Y * 0.24]);
    });
}

fn skater(tailor: &mut Tailor) {
    let color = tailor.color;
    let accent = tailor.accent;
    let clothes = plain(tailor, TAN, PINK, INK.lighter(0.15), WHITE);
    tailor.body(&Clothes { shins: clothes.skin, ..clothes });
    tailor.hat(color.darker(0.15), BACK, &[(0.335, 0.1), (0.29, 0.24), (0.16, 0.33), (0.0, 0.35)]);
    let board = Quat::from_rotation_z(0.6);
    tailor.coarse(|tailor| {
        peak(tailor, accent, -1.0);
        tailor.small(CHEST, YELLOW, vec3(0.0, 0.52, -0.24)).turned(board).scaled(vec3(0.13, 0.36, 0.03)).ball(1.0);
    });
    tailor.fine(|tailor| {
        tailor.badge(accent, vec2(0.0, 0.605), Vec2::splat(0.075));
        tailor.pair(|tailor, side| {
            tailor.stud(HEAD, accent, on_face(vec2(side * 1.5, -0.1), 0.0), vec3(0.11, 0.11, 0.09));
            let axle = vec3(0.0, 0.52, -0.29) + board * Vec3::Y * side * 0.19;
            tailor.small(CHEST, RED, axle).turned(board).rod(Vec3::X * -0.06, Vec3::X * 0.06, 0.04);
        });
    });
}

fn sailor(tailor: &mut Tailor) {
    let color = tailor.color;
    let clothes = plain(tailor, TAN, DARK_HAIR, NAVY, WHITE);
    tailor.body(&Clothes { stripes: Some(WHITE), forearms: clothes.skin, ..clothes });
    let jaunty = vec2(-0.2, 0.2);
    tailor.hat(WHITE, jaunty, &[(0.25, 0.17), (0.36, 0.33), (0.28, 0.38), (0.0, 0.39)]);
    tailor.coarse(|tailor| {
        tailor.hat(color, jaunty, &[(0.3, 0.16), (0.28, 0.26)]);
        neckerchief(tailor, NAVY);
    });
    tailor.fine(|tailor| {
        tailor.lump(HAT, RED, SKULL + vec3(0.08, 0.41, -0.08), Vec3::splat(0.065));
        tailor.small(CHEST, RED, vec3(0.0, 0.56, -0.24)).toward(Vec3::Z).ring(0.15, 0.055);
    });
}

fn artist(tailor: &mut Tailor) {
    let color = tailor.color;
    let hair = RED.darker(0.3);
    tailor.body(&plain(tailor, PALE, hair, INK.lighter(0.1), RED));
    tailor.hat(color.darker(0.3), vec2(0.36, 0.15), &[(0.26, 0.19), (0.39, 0.26), (0.26, 0.35), (0.0, 0.38)]);
    tailor.coarse(|tailor| {
        tailor.pair(|tailor, side| {
            tailor.lump(HEAD, hair, SKULL + vec3(side * 0.3, -0.13, -0.07), vec3(0.11, 0.16, 0.16))
        });
    });
    tailor.fine(|tailor| {
        tailor.wrap(color, None, &[(0.275, 0.32), (0.234, 0.45)]);
        for (paint, at) in [(YELLOW, vec2(-0.09, 0.62)), (SKY, vec2(0.1, 0.56)), (WHITE, vec2(-0.03, 0.51))] {
            tailor.badge(paint, at, Vec2::splat(0.038));
        }
        let end = handle(tailor, STRAW, 0.24);
        tailor.small(RIGHT_HAND, PINK, end).toward(HELD).lathe(&[Vec2::ZERO, vec2(0.05, 0.04), Vec2::Y * 0.15]);
    });
}

fn postie(tailor: &mut Tailor) {
    let color = tailor.color;
    tailor.body(&summery(plain(tailor, BRONZE, BROWN.darker(0.4), NAVY, INK)));
    tailor.hat(color, BACK, &[(0.32, 0.11), (0.3, 0.22), (0.36, 0.32), (0.0, 0.37)]);
    let bag = vec3(0.17, 0.43, -0.19);
    tailor.coarse(|tailor| {
        peak(tailor, NAVY, 1.0);
        tailor.lump(HIPS, BROWN, bag, vec3(0.17, 0.14, 0.11));
    });
    tailor.fine(|tailor| {
        neckerchief(tailor, WHITE);
        crest(tailor, YELLOW, 0.3, 0.235, Vec2::splat(0.05));
        let strap = [(0.21, 0.47, 0.1), (0.08, 0.56, 0.2), (-0.06, 0.66, 0.185), (-0.15, 0.76, 0.06)];
        tailor.line(CHEST, BROWN, &strap.map(Vec3::from), 0.024);
        let letter = GRIP + vec3(0.0, -0.03, 0.12);
        tailor.small(RIGHT_HAND, WHITE, letter).sides(4).rounded_box(vec3(0.012, 0.07, 0.1), 0.0);
    });
}
