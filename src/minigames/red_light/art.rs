//! A school yard in autumn, and the doll at its end.

use super::layouts::*;
use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::lift::Balloons;

/// Each side wall has this many painted panels, with a lamp on a pole after each.
const PANELS: usize = 11;
const PANEL_LENGTH: f32 = 7.5;
/// Seconds for which the doll's beams stay on a bean that she has caught.
const BEAM_TIME: f32 = 0.3;
const GREEN_BANNER_TIME: Tick = ticks(0.9);
/// The share of a turn that the doll makes in a feint.
const FEINT_TURN: f32 = 0.4;
/// Metres between the arrows on a belt.
const ARROW_PITCH: f32 = 1.5;
const STRAW: Color = Color::hex(0xf2b01e);
const SYRUP: Color = Color::hex(0x7a3414);

pub struct Props {
    doll: ModelId,
    beam: ModelId,
    arrow: ModelId,
    balloons: Balloons,
}

const SAY_RED_LIGHT: Sound = spoken!("red-light").captioned(&text!("Red light!"));
const SAY_GREEN_LIGHT: Sound = spoken!("green-light").captioned(&text!("Green light!"));
const GIGGLE: Sound = Sound::synthesised("giggle", 0.6, 0.3, |s| {
    let breaths = s.sine(1, 8.0).max(0.0);
    s.buzz(720.0 - 380.0 * s.time, 2400.0, 0.6) * breaths * s.swell(0.6)
})
.captioned(&text!("[The doll giggles]"));

impl Art for RedLight {
    const SOUNDS: &[Sound] = &[SAY_RED_LIGHT, SAY_GREEN_LIGHT, GIGGLE];
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        set.backdrop("autumn", vec3(0.0, -0.6, LINE / 2.0));
        let Set { scenery: mesh, rng, .. } = set;
        dress_ground(mesh, rng);
        for band in self.bands {
            dress_band(mesh, rng, band);
        }
        for side in [-1.0, 1.0] {
            for panel in 0..PANELS {
                dress_wall_panel(mesh, rng, side, panel);
            }
        }
        props::bunting(mesh, vec3(-HALF_WIDTH, 4.6, LINE), vec3(-3.0, 7.0, DOLL.z + 4.0), 0.9);
        props::bunting(mesh, vec3(HALF_WIDTH, 4.6, LINE), vec3(3.0, 7.0, DOLL.z + 4.0), 0.9);
        bare_tree(mesh, rng, DOLL + vec3(-8.5, 0.0, 3.0), Vec3::Y * 7.0, 1.2, 3);
        let look = Look { pattern: 3, face: 1, hat: 11, ..Look::default() };
        Props {
            doll: set.prop(|mesh| figure::build(mesh, look, [YELLOW, ORANGE.mix(RED, 0.5)], figure::Detail::Fine)),
            beam: set.prop(|mesh| mesh.pen(WHITE).radiant().sides(4).post(1.0, 1.0, 1)),
            arrow: set.prop(arrow),
            balloons: Balloons::new(set),
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        let light = self.light(view.now);
        let turned = ease(0.0, seconds(TURN), view.since(light.changed_at));
        // 0 with the doll's back to the yard, and 1 with her face to it.
        let facing = if light.is_red() { turned } else { 1.0 - turned };
        let feinting = sin(PI * ramp(0.0, seconds(FEINT), view.since(self.last_feint(view.now))));
        let glow = GREEN.mix(YELLOW, ramp(0.0, 0.5, feinting)).mix(RED, ramp(0.0, 0.3, facing));

        redden_daylight(scene, if view.frame.calm { 0.0 } else { facing });
        let eyes = draw_doll(view, props, facing, feinting, glow, scene);
        draw_lamps(view, glow, scene);
        draw_beams(view, props, eyes, scene);
        for band in self.bands {
            draw_belts(view, props, band, scene);
        }
        props.balloons.draw_lifts(view, &view.state.lifts, scene);
        props.balloons.draw_spares(view, |bean| view.ledger.spare_lives[bean].into(), scene);
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        let light = self.light(arena.now);
        ear.hush = light.is_red();
        let call = if light.is_red() { SAY_RED_LIGHT } else { SAY_GREEN_LIGHT };
        ear.once(light.changed_at, 0, call.everywhere());
        ear.once(self.last_feint(arena.now), 0, GIGGLE.everywhere());
        for at in arena.state.zapped_at {
            ear.once(at, 0, sounds::ZAP.everywhere());
        }
        arena.state.lifts.sounds(ear);
    }

    fn banner(&self, arena: &Arena<Self>, _: BeanId) -> Option<Banner> {
        let light = self.light(arena.now);
        if light.is_red() {
            Some(Banner { words: text!("Red light!"), color: RED })
        } else if arena.now - light.changed_at < GREEN_BANNER_TIME {
            Some(Banner { words: text!("Green light!"), color: GREEN })
        } else {
            None
        }
    }
}

fn dress_ground(mesh: &mut Mesh, rng: &mut Rng) {
    mesh.pen(WHITE).glow(0.5).at(vec3(0.0, 0.02, 0.0)).fill(&Polygon::rectangle(vec2(HALF_WIDTH, 0.2)));
    let chequers = Style { top: [RED, WHITE], trim: RED, pattern: Pattern::Checks(1.5) };
    mesh.within(props::standing(vec3(0.0, 0.0, LINE + 1.5), 0.0, 1.0), |mesh| {
        chequers.draw_top(mesh, &Polygon::rectangle(vec2(HALF_WIDTH, 1.5)), 0.03)
    });
    // Chalk, from the games played here before.
    for doodle in 0..14 {
        let at = vec3(rng.spread(HALF_WIDTH - 2.0), 0.02, 4.0 + doodle as f32 * 4.1);
        mesh.pen(sweet(doodle).lighter(0.45))
            .gloss(0.0)
            .at(at)
            .turned(Quat::from_rotation_y(rng.angle()))
            .fill(&Polygon::regular([3, 12, 4, 5][doodle % 4], rng.range(0.6..1.0)));
    }
}

fn dress_band(mesh: &mut Mesh, rng: &mut Rng, band: &Band) {
    let half = vec2(LANE_WIDTH, band.depth) / 2.0;
    for (lane, middle) in band.patches() {
        mesh.within(props::standing(lift(middle, 0.0), 0.0, 1.0), |mesh| match lane {
            Lane::Clear => {}
            Lane::Bales => dress_bales(mesh),
            Lane::Syrup => dress_syrup(mesh, rng, half),
            Lane::Onward | Lane::Back => dress_belt(mesh, half),
        });
    }
}

/// Two to a lane, each tied twice.
fn dress_bales(mesh: &mut Mesh) {
    let half = vec3(LANE_WIDTH / 2.0, BALE_HEIGHT, BALE_DEPTH) / 2.0;
    let outline = Polygon::rectangle(flat(half));
    let twine = Polygon::rectangle(vec2(0.06, half.z + 0.02));
    for x in [-half.x, half.x] {
        mesh.pen(STRAW).gloss(0.0).underside(BROWN).at(vec3(x, half.y, 0.0)).prism(&outline, half.y, 0.14);
        for along in [-0.55, 0.55] {
            mesh.pen(RED).gloss(0.0).at(vec3(x + along, half.y, 0.0)).prism(&twine, half.y + 0.02, 0.02);
        }
    }
}

/// A glossy pool, with bubbles.
fn dress_syrup(mesh: &mut Mesh, rng: &mut Rng, half: Vec2) {
    mesh.pen(SYRUP).gloss(1.0).prism(&Polygon::rounded(half + 0.2, 0.9, 3), MAT_HEIGHT, 0.04);
    for _ in 0..5 {
        let at = vec3(rng.spread(half.x - 0.5), MAT_HEIGHT, rng.spread(half.y - 0.5));
        mesh.pen(SYRUP.mix(ORANGE, 0.5)).gloss(1.0).about(6).at(at).dome(rng.range(0.15..0.32));
    }
}

/// Dark rubber, with a roller at each end.
fn dress_belt(mesh: &mut Mesh, half: Vec2) {
    mesh.pen(PLUM).prism(&Polygon::rectangle(half - vec2(0.05, 0.0)), MAT_HEIGHT, 0.02);
    for z in [-half.y, half.y] {
        mesh.pen(WHITE).about(6).rod(vec3(0.15 - half.x, 0.0, z), vec3(half.x - 0.15, 0.0, z), 0.12);
    }
}

/// A chevron that lies flat and points along +z.
fn arrow(mesh: &mut Mesh) {
    for side in [-1.0, 1.0] {
        let stroke = Polygon::rectangle(vec2(0.8, 0.2)).map(|corner| corner + vec2(0.0, -0.5 * side * corner.x));
        mesh.pen(WHITE).glow(0.8).at(Vec3::X * side * 0.8).fill(&stroke);
    }
}

/// Arrows ride along each belt, and shrink away at its ends.
fn draw_belts(view: &View<RedLight>, props: &Props, band: &Band, scene: &mut Scene) {
    for (lane, middle) in band.patches() {
        let (yaw, color) = match lane {
            Lane::Onward => (0.0, MINT),
            Lane::Back => (PI, RED),
            _ => continue,
        };
        for arrow in 0..(band.depth / ARROW_PITCH) as usize {
            let ridden = (arrow as f32 * ARROW_PITCH + view.time * BELT_SPEED).rem_euclid(band.depth);
            let at = middle + heading(yaw) * (ridden - band.depth / 2.0);
            let size = ramp(0.0, 0.6, ridden.min(band.depth - ridden));
            scene.draw_at(props.arrow, lift(at, MAT_HEIGHT + 0.02), Quat::from_rotation_y(yaw), size, color);
        }
    }
}

/// Hills and clouds painted on the wall, a lamp's pole, and behind every other panel a tree.
fn dress_wall_panel(mesh: &mut Mesh, rng: &mut Rng, side: f32, panel: usize) {
    let z = panel as f32 * PANEL_LENGTH - 4.0;
    let facing = Quat::from_rotation_z(side * FRAC_PI_2);
    // Each coat stands a little proud of the wall, so that it covers those under it.
    let mut paint = |color: Color, height: f32, outline: Polygon, proud: f32| {
        let at = vec3(side * (HALF_WIDTH - proud), height, z);
        mesh.pen(color).glow(0.55).at(at).turned(facing).fill(&outline);
    };
    let hill = Polygon::regular(28, 1.0).map(|corner| corner * vec2(1.6 + (panel % 3) as f32 * 0.4, 5.2));
    paint([GREEN, MINT][panel % 2], 0.0, hill, 0.03 + 0.02 * (panel % 2) as f32);
    paint(SKY.lighter(0.35), 2.1, Polygon::rectangle(vec2(2.15, 3.75)), 0.01);
    for (along, radius) in [(-0.65, 0.36), (0.0, 0.55), (0.7, 0.4)] {
        let puff = Polygon::regular(10, radius).map(|corner| corner + vec2(0.0, along));
        paint(WHITE, 3.0 + radius * 0.6, puff, 0.03);
    }

    props::pole(mesh, vec3(side * HALF_WIDTH, 0.0, z + 3.75), 0.22, 4.7, PINK);
    if panel.is_multiple_of(2) {
        let at = vec3(side * rng.range(17.0..24.0), -0.6, z + 4.0);
        props::tree(mesh, at, rng.range(4.0..5.5), [ORANGE, YELLOW, RED.lighter(0.2)][panel % 3]);
    }
}

fn bare_tree(mesh: &mut Mesh, rng: &mut Rng, from: Vec3, limb: Vec3, girth: f32, forks: usize) {
    mesh.within(props::spanning(from, from + limb, girth), |mesh| {
        mesh.pen(BROWN.darker(0.2)).gloss(0.0).about(5).lathe(&[vec2(1.0, 0.0), vec2(0.6, 1.0), vec2(0.0, 1.08)]);
    });
    if forks == 0 {
        return;
    }
    for side in [-1.0, 1.0] {
        let fork = Quat::from_rotation_z(side * rng.range(0.45..0.8)) * Quat::from_rotation_x(rng.spread(0.3));
        bare_tree(mesh, rng, from + limb * 0.97, fork * limb * 0.68, girth * 0.58, forks - 1);
    }
}

fn redden_daylight(scene: &mut Scene, amount: f32) {
    let wash = Vec3::ONE.lerp(vec3(1.08, 0.72, 0.72), amount) * vec3(0.96, 1.03, 0.96);
    scene.light.sky *= wash;
    scene.light.sun *= wash;
}

/// Returns where her eyes are.
fn draw_doll(
    view: &View<RedLight>,
    props: &Props,
    facing: f32,
    feinting: f32,
    glow: Color,
    scene: &mut Scene,
) -> [Vec3; 2] {
    let sway = 0.06 * sin(view.time * 5.0) * (1.0 - facing);
    let body =
        props::standing(DOLL, PI * (facing + FEINT_TURN * feinting), DOLL_SIZE) * Affine3A::from_rotation_z(sway);
    // She hides her eyes while she is not looking.
    let arms = [-1.0, 1.0].map(|side| Quat::from_rotation_z(side * 2.5f32.lerp(0.4, facing)));
    scene.draw_jointed(props.doll, figure::posed(body, arms));
    let eyes = [-1.0, 1.0].map(|side| body.transform_point3(vec3(side * 0.125, 0.935, 0.4)));
    for eye in eyes {
        scene.draw_at(view.frame.kit.spark, eye, Quat::IDENTITY, 0.42, glow);
    }
    eyes
}

fn draw_lamps(view: &View<RedLight>, glow: Color, scene: &mut Scene) {
    for side in [-1.0, 1.0] {
        for lamp in 0..PANELS {
            let at = vec3(side * HALF_WIDTH, 4.9, lamp as f32 * PANEL_LENGTH - 0.25);
            scene.draw_at(view.frame.kit.spark, at, Quat::IDENTITY, 0.6, glow.lighter(0.15));
        }
    }
}

fn draw_beams(view: &View<RedLight>, props: &Props, eyes: [Vec3; 2], scene: &mut Scene) {
    for bean in view.beans.ids() {
        if view.since(view.state.zapped_at[bean]) < BEAM_TIME {
            for eye in eyes {
                scene.draw(props.beam, props::spanning(eye, view.frame.positions[bean], 0.08), RED);
            }
        }
    }
}
