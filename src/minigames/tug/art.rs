//! The rope, the logs, the splashes and the crowd.

use super::heave_art::{self, Gong};
use super::rules::*;
use super::scenery::{self, GROUND, pit_color};
use crate::minigames::prelude::*;

const ROPE_HEIGHT: f32 = 0.62;
const LOG_RADIUS: f32 = 0.24;
const LOG_LENGTH: f32 = 2.6;
/// The crowd stands in a row that is centred on the pit, so many metres apart.
const FANS: usize = 26;
const FAN_SPACING: f32 = 1.35;

pub struct Props {
    rope: ModelId,
    ribbon: ModelId,
    arrow: ModelId,
    fan: ModelId,
    log: ModelId,
    gong: Gong,
}

impl Art for Tug {
    const SOUNDS: &[Sound] = heave_art::SOUNDS;
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        scenery::dress(self, &mut set.scenery, &mut set.rng);

        let mut rope = Vec::new();
        for step in -24..=24 {
            let x = step as f32 / 24.0 * self.half_rope();
            let sag = 0.14 * ease(HALF_PIT + RUN_IN, 0.0, x.abs());
            rope.push(vec3(x, -sag, 0.0));
        }
        Props {
            rope: set.prop(|mesh| mesh.pen(CREAM).striped(ORANGE.lighter(0.3)).about(6).tube(&rope, Vec3::Y, 0.075)),
            ribbon: set.prop(|mesh| mesh.pen(PINK).glow(0.4).at(Vec3::Y * -0.08).toward(Vec3::NEG_Y).cone(0.2, 0.6)),
            arrow: set.prop(|mesh| {
                mesh.pen(YELLOW).gloss(1.0).glow(0.5).post(0.2, 1.0, 1);
                mesh.pen(YELLOW).joint(1).gloss(1.0).glow(0.5).cone(0.5, 0.85);
            }),
            fan: set.prop(props::onlooker),
            log: set.prop(log),
            gong: Gong::new(set),
        }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        let middle = vec3(self.shift(view.state, view.time), ROPE_HEIGHT, 0.0);
        scene.draw_at(props.rope, middle, Quat::IDENTITY, 1.0, WHITE);
        scene.draw_at(props.ribbon, middle, Quat::from_rotation_z(0.2 * sin(view.time * 9.0)), 1.0, WHITE);
        if let Some(defeat) = view.state.defeat {
            draw_splashes(self, view, defeat.team, defeat.at, scene);
        } else if let Some(call) = self.current_call(view.now) {
            props.gong.draw(view, call, scene);
        } else if view.time > 0.0 {
            draw_arrow(view, props, scene);
        }
        heave_art::draw_efforts(self, view, scene);
        draw_logs(self, view, props, scene);
        draw_fans(view, props, scene);
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for bean in arena.beans.ids() {
            let place = arena.beans.position[bean];
            let team = self.teams[bean];
            let loudness = if arena.level.setup.people.contains(bean) { 1.6 } else { 0.45 };
            let tug = sounds::STEP.at(place).pitched(voice(team)).scaled(loudness);
            ear.once(arena.state.presses.last_at[bean], bean, tug);
            ear.once(arena.state.mighty_at[bean], bean, sounds::THUD.at(place).pitched(voice(team)).scaled(loudness));
            if let Some(beaten_at) = arena.state.beaten_at(team) {
                let lands_at = beaten_at + ticks(self.splash_time(arena.level.slot(bean)));
                ear.once(lands_at, bean, sounds::SPLASH.at(place).pitched(0.7));
            }
        }
        if let Some(give_way_at) = self.logs_until {
            ear.once(give_way_at, 0, sounds::CRUMBLE.everywhere());
        }
        if let Some(call) = call_to_answer(self, arena) {
            heave_art::sound_call(call, ear);
        }
    }

    fn banner(&self, arena: &Arena<Self>, _: BeanId) -> Option<Banner> {
        call_to_answer(self, arena).map(|call| heave_art::banner(call, arena.now))
    }

    fn status(&self, arena: &Arena<Self>, bean: BeanId) -> Text<'static> {
        let team = self.teams[bean];
        let ours = arena.state.rate(team, arena.time());
        let theirs = arena.state.rate(team.other(), arena.time());
        match team {
            Team::Blue => text!("Blue {ours}/s · them {theirs}/s", ours = ours, theirs = theirs),
            Team::Red => text!("Red {ours}/s · them {theirs}/s", ours = ours, theirs = theirs),
        }
    }
}

/// Striped, to stand out against any bank.
fn log(mesh: &mut Mesh) {
    let end = Vec3::Z * -LOG_LENGTH / 2.0;
    mesh.pen(YELLOW).striped(INK).at(end).toward(Vec3::Z).post(LOG_RADIUS, LOG_LENGTH, 7);
    mesh.pen(YELLOW).at(end).toward(Vec3::NEG_Z).dome(LOG_RADIUS);
}

/// The pitch of a team's pulls, so that each can be told by ear.
fn voice(team: Team) -> f32 {
    match team {
        Team::Blue => 0.8,
        Team::Red => 1.1,
    }
}

fn call_to_answer(game: &Tug, arena: &Arena<Tug>) -> Option<Tick> {
    game.current_call(arena.now).filter(|_| arena.state.defeat.is_none())
}

/// It points at the team that is pressing faster, and is longer the wider the gap.
fn draw_arrow(view: &View<Tug>, props: &Props, scene: &mut Scene) {
    let gap = (view.state.rate(Team::Blue, view.time) - view.state.rate(Team::Red, view.time)) * side(Team::Blue);
    let size = ramp(0.0, 0.25, gap.abs()).max(0.01);
    let tail = vec3(0.0, 2.7, 0.0);
    let neck = tail + Vec3::X * (gap * 1.3).clamp(-3.0, 3.0);
    let head = props::spanning(neck, neck + Vec3::X * gap.signum() * size, size);
    scene.draw_jointed(props.arrow, [(props::spanning(tail, neck, size), WHITE), (head, WHITE)]);
}

/// They tremble for their last two seconds, and then roll into the pit and sink.
fn draw_logs(game: &Tug, view: &View<Tug>, props: &Props, scene: &mut Scene) {
    let Some(give_way_at) = game.logs_until else { return };
    let age = view.since(give_way_at);
    let rolled = game.logs_rolled(view.time);
    let tremble = 0.08 * ramp(-2.0, 0.0, age) * sin(view.time * 40.0);
    for (index, team) in Team::BOTH.into_iter().enumerate() {
        let on_bank = vec3(side(team) * (HALF_PIT + LOG_RADIUS), LOG_RADIUS * 0.8, 0.0);
        let in_pit = vec3(side(team) * HALF_PIT / 2.0, MUD, 0.0);
        if rolled < 1.0 {
            // It rolls outward before it drops.
            let height = on_bank.y.lerp(MUD - LOG_RADIUS, rolled * rolled);
            let at = on_bank.lerp(in_pit, rolled).with_y(height);
            scene.draw_at(props.log, at, Quat::from_rotation_y(tremble), 1.0, WHITE);
        }
        draw_splash(game, view, in_pit, age - LOG_ROLL_TIME, index, scene);
    }
}

fn draw_splashes(game: &Tug, view: &View<Tug>, losers: Team, beaten_at: Tick, scene: &mut Scene) {
    for bean in view.beans.ids().filter(|&bean| game.teams[bean] == losers) {
        let slot = view.level.slot(bean);
        let age = view.since(beaten_at) - game.splash_time(slot);
        draw_splash(game, view, lift(splash_spot(slot), MUD), age, slot, scene);
    }
}

fn draw_splash(game: &Tug, view: &View<Tug>, at: Vec3, age: f32, seed: usize, scene: &mut Scene) {
    Burst::SPLASH.draw(scene, (view.frame.kit.puff, pit_color(game.layout)), at, age, seed as u64);
}

fn draw_fans(view: &View<Tug>, props: &Props, scene: &mut Scene) {
    let middle_fan = (FANS - 1) as f32 / 2.0;
    for fan in 0..FANS {
        let at = vec3((fan as f32 - middle_fan) * FAN_SPACING, GROUND, 10.5 + (fan % 2) as f32 * 1.1);
        let team = if at.x * side(Team::Blue) < 0.0 { Team::Red } else { Team::Blue };
        let color = team_color(team).lighter((fan % 3) as f32 * 0.2);
        scene.draw_jointed(props.fan, props::cheering(at, vec2(0.0, -9.0), 1.5, color, view.time));
    }
}
