//! One frame of the 3D view: its cameras, the place, and the beans in it.

use super::cameras::{Chase, Overview};
use super::motion::{Act, Motion};
use super::puppet::{Beat, Puppet};
use super::split;
use super::stage::{self, Stage, Staging};
use super::wardrobe::Wardrobe;
use crate::game::present::art::palette::WHITE;
use crate::game::present::art::{Kit, Mood};
use crate::game::present::round::{Frame, Gallery, Scenery, Set};
use crate::game::present::settings::Settings;
use crate::game::rules::base::{BeanId, MAX_BEANS, MAX_PLAYERS, Tick, animation_time, seconds, ticks};
use crate::game::rules::bean::Stance;
use crate::game::rules::bean::bot::cheapest;
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::game::rules::client::Client;
use crate::game::rules::round::{Moment, Round};
use crate::game::rules::show::{Content, GameId, Outcome, Phase};
use crate::gfx::{Color, Light, Quality, Rect, Scene};
use crate::phys::math::{Quat, Vec2, Vec3, turn_between};

/// The stage shows up to this many beans in their finest detail.
const MOST_CLOSE_UP: usize = 12;
/// Seconds. Animation goes no further in a frame, so that a stall does not shake its springs apart.
const LONGEST_FRAME: f32 = 0.05;
const WAVE_TIME: Tick = ticks(1.0);
/// A bean glances at a danger within this many metres.
const NOTICED: f32 = 4.5;
/// The ring under a player's own bean.
const OWN_RING_RADIUS: f32 = 0.62;
const OWN_RING_HEIGHT: f32 = 0.045;

/// Which place the scene's models are of.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Stage,
    Round { game: Option<GameId>, serial: u8, seed: u64 },
}

enum Surroundings {
    Stage(Stage),
    Round(Box<dyn Scenery>),
}

/// The models of one place. They are dropped together when the place changes.
struct Built {
    place: Place,
    quality: Quality,
    light: Light,
    kit: Kit,
    surroundings: Surroundings,
}

/// What one frame is to show, and how.
pub struct Showing<'a> {
    /// Live or recorded. Without one, the stage is shown.
    pub round: Option<&'a dyn Round>,
    pub pixels: Vec2,
    pub staging: Staging,
    /// How far time has got toward the next tick.
    pub blend: f32,
    pub settings: &'a Settings,
}

/// Whose view a camera is.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewer {
    Player(usize),
    Everyone,
}

pub struct SceneView {
    pub gallery: Gallery,
    pub chase: [Chase; MAX_PLAYERS],
    /// One for each of the scene's cameras.
    pub viewers: Vec<Viewer>,
    pub colors: [Color; MAX_BEANS],
    /// Where each bean's middle was last drawn, if it was.
    pub drawn: [Option<Vec3>; MAX_BEANS],
    pub wardrobe: Wardrobe,
    overview: Overview,
    puppets: [Puppet; MAX_BEANS],
    built: Option<Built>,
    /// The seed of the round that each camera is set for.
    chase_seeds: [Option<u64>; MAX_PLAYERS],
    overview_seed: Option<u64>,
    time: f32,
}

impl SceneView {
    pub fn new(gallery: Gallery) -> Self {
        Self {
            gallery,
            chase: Default::default(),
            viewers: Vec::new(),
            colors: Default::default(),
            drawn: Default::default(),
            wardrobe: Wardrobe::default(),
            overview: Overview::default(),
            puppets: Default::default(),
            built: None,
            chase_seeds: Default::default(),
            overview_seed: None,
            time: 0.0,
        }
    }

    /// Moves the cameras. They keep to ticks, since a player's stick is read relative to one.
    pub fn tick(&mut self, client: &Client, settings: &Settings) {
        let Some(round) = client.round() else { return };
        let moment = round.moment();
        let seed = Some(moment.level.setup.seed);
        for (player, seat) in client.players() {
            if self.chase_seeds[player] != seed {
                self.chase_seeds[player] = seed;
                self.chase[player] = Chase::behind(&moment, seat, settings);
            }
            self.chase[player].follow(&moment, &round.world().physics, seat, settings);
        }
        self.overview.follow(&moment, self.overview_seed != seed);
        self.overview_seed = seed;
    }

    pub fn draw(&mut self, client: &Client, content: &Content, showing: &Showing, scene: &mut Scene) {
        let mut built = self.build(client, showing.round, scene);
        let members = &client.show().members;
        let is_close_up = built.place == Place::Stage && members.len() <= MOST_CLOSE_UP;
        if self.wardrobe.dress(members, content, is_close_up, scene) {
            for (color, member) in self.colors.iter_mut().zip(members) {
                *color = Color::hex(content.color(member.look));
            }
        }
        scene.begin_frame();
        scene.light = built.light;
        self.viewers.clear();
        let time = animation_time(client.now() - 1, showing.blend);
        match (&mut built.surroundings, showing.round) {
            (Surroundings::Round(scenery), Some(round)) => {
                self.aim_cameras(client, &round.moment(), showing, scene);
                let motions = self.motions_in_round(client, round, showing.blend);
                self.draw_beans(&motions, &built.kit, time, scene);
                draw_own_rings(client, &motions, &built.kit, scene);
                let frame = Frame {
                    blend: showing.blend,
                    ended: client.show().round.and_then(|round| round.ending).map(|ending| ending.length),
                    calm: showing.settings.reduced_motion,
                    marked: showing.settings.colour_blind_markers,
                    kit: &built.kit,
                    colors: &self.colors,
                    positions: &self.drawn.map(Option::unwrap_or_default),
                };
                scenery.draw(&round.moment(), &frame, scene);
            }
            (Surroundings::Stage(stage), _) => {
                scene.cameras.push(stage::camera(client.phase(), screen_of(showing), showing.staging));
                self.viewers.push(Viewer::Everyone);
                stage.draw(client.phase(), &built.kit, time, scene);
                self.draw_beans(&stage::motions(client, showing.staging.spacing, time), &built.kit, time, scene);
            }
            (Surroundings::Round(_), None) => unreachable!("the place is built for the round that is shown"),
        }
        self.built = Some(built);
    }

    fn draw_beans(&mut self, motions: &[Option<Motion>; MAX_BEANS], kit: &Kit, time: f32, scene: &mut Scene) {
        let passed = (time - self.time).clamp(0.0, LONGEST_FRAME);
        self.time = time;
        self.drawn.fill(None);
        for (bean, motion) in motions.iter().enumerate() {
            let (Some(motion), Some(outfit)) = (motion, self.wardrobe.outfit(bean)) else { continue };
            let beat = Beat { bean, time };
            self.puppets[bean].animate(motion, outfit, beat, passed);
            self.puppets[bean].draw(motion, outfit, kit, beat, scene);
            self.drawn[bean] = Some(motion.feet + Vec3::Y * HALF_HEIGHT);
        }
    }

    fn aim_cameras(&mut self, client: &Client, round: &Moment, showing: &Showing, scene: &mut Scene) {
        let is_shared = round.level.info.shared_view || matches!(client.phase(), Phase::Card | Phase::Results);
        let players = client.players().filter(|_| !is_shared);
        let mut panes = split::panes(screen_of(showing), players.clone().count());
        for ((player, _), pane) in players.zip(&mut panes) {
            scene.cameras.push(self.chase[player].camera(pane, showing.blend));
            self.viewers.push(Viewer::Player(player));
        }
        // Three players leave a pane over; a shared view leaves them all.
        if let Some(pane) = panes.next() {
            let is_calm = showing.settings.reduced_motion;
            scene.cameras.push(self.overview.camera(round, pane, showing.blend, is_calm));
            self.viewers.push(Viewer::Everyone);
        }
    }

    /// Takes out the models of the place that is to be shown, building them if it is a new one.
    fn build(&mut self, client: &Client, round: Option<&dyn Round>, scene: &mut Scene) -> Built {
        let round = round.map(Round::moment);
        let place = round.map_or(Place::Stage, |round| Place::Round {
            game: client.show().round.map(|spec| spec.game),
            serial: round.level.setup.serial,
            seed: round.level.setup.seed,
        });
        match self.built.take() {
            Some(built) if built.place == place && built.quality == scene.quality => return built,
            Some(built) if built.place == place => {}
            _ => self.puppets = Default::default(),
        }
        scene.models.clear();
        self.wardrobe.forget_models();
        let mood = round.map_or("stage", |round| round.level.info.mood);
        let mood = Mood::named(mood).expect("every mood is in data/moods.ron");
        mood.hang_sky(scene);
        let kit = Kit::new(scene);
        let surroundings = match round {
            Some(round) => {
                Surroundings::Round(self.gallery.art(&round).dress(&round, Set::new(scene, round.level.setup.seed)))
            }
            None => Surroundings::Stage(Stage::new(scene)),
        };
        Built { place, quality: scene.quality, light: mood.light(), kit, surroundings }
    }

    fn motions_in_round(&self, client: &Client, round: &dyn Round, blend: f32) -> [Option<Motion>; MAX_BEANS] {
        let moment = round.moment();
        let beans = &moment.beans;
        let art = self.gallery.art(&moment);
        let mut is_menace = [false; MAX_BEANS];
        for bean in beans.ids() {
            is_menace[bean] = beans.stance[bean] == Stance::Diving || art.is_threat(&moment, bean);
        }

        let mut motions = [None; MAX_BEANS];
        for bean in beans.ids().filter(|&bean| moment.present[bean]) {
            let middle = moment.last_position[bean].lerp(beans.position[bean], blend);
            let last_yaw = moment.last_yaw[bean];
            motions[bean] = Some(Motion {
                feet: middle - Vec3::Y * HALF_HEIGHT,
                yaw: last_yaw + turn_between(last_yaw, beans.yaw[bean]) * blend,
                velocity: moment.gait[bean],
                stance: beans.stance[bean],
                charge: beans.charge[bean],
                since_push: seconds(moment.now - beans.pushed_at[bean]),
                floor: round.floor_below(bean, middle),
                act: act_of(client, &moment, bean),
                watching: nearest_danger(&moment, &is_menace, bean),
            });
        }
        motions
    }
}

fn screen_of(showing: &Showing) -> Rect {
    Rect { min: Vec2::ZERO, size: showing.pixels }
}

fn draw_own_rings(client: &Client, motions: &[Option<Motion>; MAX_BEANS], kit: &Kit, scene: &mut Scene) {
    for (_, seat) in client.players() {
        if let Some(floor) = motions[seat].and_then(|motion| motion.floor) {
            let tilt = Quat::from_rotation_arc(Vec3::Y, floor.normal);
            scene.draw_at(kit.ring, floor.point + floor.normal * OWN_RING_HEIGHT, tilt, OWN_RING_RADIUS, WHITE);
        }
    }
}

fn act_of(client: &Client, round: &Moment, bean: BeanId) -> Act {
    let show = client.show();
    let has_ended = show.round.and_then(|spec| spec.ending).is_some_and(|ending| round.now >= ending.length);
    if has_ended && show.members[bean].last.is_some_and(|last| last.place == 1) {
        return Act::Cheering;
    }
    if let Some(hold) = round.holds[bean] {
        return Act::Held(hold.posture);
    }
    match round.standings[bean] {
        Outcome::Finished { .. } => Act::Cheering,
        Outcome::Out { at } => Act::Leaving(seconds(round.now - at)),
        Outcome::Standing if client.now() - client.taunts[bean].at < WAVE_TIME => Act::Waving,
        Outcome::Standing => Act::Free,
    }
}

fn nearest_danger(round: &Moment, is_menace: &[bool; MAX_BEANS], bean: BeanId) -> Option<Vec3> {
    let at = round.beans.position[bean];
    let menaces = round.beans.ids().filter(|&other| other != bean && is_menace[other]);
    let dangers = menaces.map(|other| round.beans.position[other]).chain(round.hazards.iter().copied());
    cheapest(dangers, |danger| danger.distance_squared(at)).filter(|danger| danger.distance(at) < NOTICED)
}
