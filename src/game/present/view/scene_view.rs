//! One frame of the 3D view: its cameras, the place, and the beans in it.

use super::album::Album;
use super::audience::Viewer;
use super::cast::Cast;
use super::demonstration::Demonstration;
use super::framing::Framing;
use super::hit_stop::HitStop;
use super::silhouette;
use super::stage::{self, Stage, Staging};
use crate::game::present::art::{Kit, Mood};
use crate::game::present::round::{Frame, Gallery, Scenery, Set};
use crate::game::present::settings::Settings;
use crate::game::rules::base::{MAX_BEANS, animation_time};
use crate::game::rules::client::Client;
use crate::game::rules::round::Round;
use crate::game::rules::show::{Content, GameId};
use crate::gfx::{Color, Light, Quality, Rect, Scene};
use crate::phys::math::Vec2;

/// The stage shows up to this many beans in their finest detail.
const MOST_CLOSE_UP: usize = 12;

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

pub struct SceneView {
    pub gallery: Gallery,
    pub framing: Framing,
    pub cast: Cast,
    pub album: Album,
    pub colors: [Color; MAX_BEANS],
    /// While a round's card is up, it is shown in place of the round.
    pub demonstration: Option<Demonstration>,
    hit_stop: HitStop,
    built: Option<Built>,
}

impl SceneView {
    pub fn new(gallery: Gallery) -> Self {
        Self {
            gallery,
            framing: Framing::default(),
            cast: Cast::default(),
            album: Album::default(),
            colors: Default::default(),
            demonstration: None,
            hit_stop: HitStop::default(),
            built: None,
        }
    }

    pub fn tick(&mut self, client: &Client, settings: &Settings) {
        self.framing.tick(client, &self.gallery, settings);
        self.demonstration = Demonstration::follow(self.demonstration.take(), client);
        self.hit_stop.tick(client, !settings.reduced_motion);
    }

    pub fn draw(&mut self, client: &Client, content: &Content, showing: &Showing, scene: &mut Scene) {
        self.album.take_next(client, &self.gallery, content);
        let demonstration = self.demonstration.take();
        let hit_stop = std::mem::take(&mut self.hit_stop);
        let held = showing.round.and_then(|live| hit_stop.held(live));
        // A held picture must not move between its last two ticks.
        let showing = &Showing { blend: if held.is_some() { 1.0 } else { showing.blend }, ..*showing };
        let round = demonstration.as_ref().map(Demonstration::round).or(held).or(showing.round);
        let mut built = self.build(client, round, scene);
        let members = &client.show().members;
        let is_close_up = built.place == Place::Stage && members.len() <= MOST_CLOSE_UP;
        if self.cast.wardrobe.dress(members, content, is_close_up, scene) {
            for (color, member) in self.colors.iter_mut().zip(members) {
                *color = Color::hex(content.color(member.look));
            }
        }
        scene.begin_frame();
        scene.light = built.light;
        self.framing.viewers.clear();
        let time = animation_time(client.now() - 1, showing.blend);
        match (&mut built.surroundings, round) {
            (Surroundings::Round(scenery), Some(round)) => {
                let screen = screen_of(showing);
                if let Some(demonstration) = &demonstration {
                    scene.cameras.push(demonstration.camera(screen, showing.blend, showing.settings.reduced_motion));
                    self.framing.viewers.push(Viewer::Everyone);
                } else {
                    self.framing.aim(client, &round.moment(), screen, showing.blend, showing.settings, scene);
                }
                self.cast.draw_round(
                    client,
                    round,
                    self.gallery.art(&round.moment()),
                    &built.kit,
                    showing.blend,
                    scene,
                );
                let frame = Frame {
                    blend: showing.blend,
                    ended: client.show().round.and_then(|round| round.ending).map(|ending| ending.length),
                    calm: showing.settings.reduced_motion,
                    marked: showing.settings.colour_blind_markers,
                    kit: &built.kit,
                    colors: &self.colors,
                    positions: &self.cast.drawn.map(Option::unwrap_or_default),
                };
                scenery.draw(&round.moment(), &frame, scene);
                silhouette::draw(client, &round.moment(), &self.framing, &self.colors, showing.blend, scene);
            }
            (Surroundings::Stage(stage), _) => {
                scene.cameras.push(stage::camera(client.phase(), screen_of(showing), showing.staging));
                self.framing.viewers.push(Viewer::Everyone);
                stage.draw(client.phase(), &built.kit, time, scene);
                self.cast.draw(&stage::motions(client, showing.staging.spacing, time), &built.kit, time, scene);
            }
            (Surroundings::Round(_), None) => unreachable!("the place is built for the round that is shown"),
        }
        self.built = Some(built);
        self.demonstration = demonstration;
        self.hit_stop = hit_stop;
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
            _ => self.cast.reset(),
        }
        scene.models.clear();
        self.cast.wardrobe.forget_models();
        let mood = round.map_or("stage", |round| round.level.info.mood);
        let mood = Mood::named(mood).expect("every mood is in data/moods.ron");
        mood.hang_sky(scene);
        let kit = Kit::new(scene);
        silhouette::build(scene);
        let surroundings = match round {
            Some(round) => {
                Surroundings::Round(self.gallery.art(&round).dress(&round, Set::new(scene, round.level.setup.seed)))
            }
            None => Surroundings::Stage(Stage::new(scene)),
        };
        Built { place, quality: scene.quality, light: mood.light(), kit, surroundings }
    }
}

fn screen_of(showing: &Showing) -> Rect {
    Rect { min: Vec2::ZERO, size: showing.pixels }
}
