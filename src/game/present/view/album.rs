//! A photo of each game that a menu is offering, taken of a level that is built for the purpose.

use super::cast::Cast;
use super::motion::{Act, Motion};
use crate::game::present::art::{Kit, Mood};
use crate::game::present::round::{Frame, Gallery, Set};
use crate::game::rules::base::{BeanId, MAX_BEANS, Rng};
use crate::game::rules::client::Client;
use crate::game::rules::round::{Driving, Game, Moment, Rehearsal, Round, Setup};
use crate::game::rules::show::{Content, Difficulty, Driver, GameId, Look, Member, Phase, USUAL_FIELD, Vote};
use crate::gfx::{Camera, Color, Photo, Scene};
use crate::phys::math::Vec3;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_KEPT: usize = 2 * Vote::OFFERS;
/// The same for every photo, so that a game always looks the same.
const SEED: u64 = 1;
/// Tighter than an overview's, since a photo is small.
const FIELD_OF_VIEW: f32 = 0.66;
const SITTER: Difficulty = Difficulty::Normal;

#[derive(Default)]
pub struct Album {
    /// The oldest first.
    photos: VecDeque<(GameId, Rc<Photo>)>,
}

impl Album {
    pub fn photo(&self, game: GameId) -> Option<&Rc<Photo>> {
        self.photos.iter().find(|(pictured, _)| *pictured == game).map(|(_, photo)| photo)
    }

    /// Takes one of the photos that the screen lacks, and only one, so that no frame stalls for long.
    pub(super) fn take_next(&mut self, client: &Client, gallery: &Gallery, content: &Content) {
        let offered = match (client.phase(), &client.show().vote) {
            (Phase::Menu, _) => client.rules().game.as_slice(),
            (Phase::Vote, Some(vote)) => &vote.offers,
            _ => &[],
        };
        let mut lacking = offered.iter().filter(|&&game| self.photo(game).is_none());
        let Some(game) = lacking.find_map(|&game| client.game(game)) else { return };
        if self.photos.len() == MOST_KEPT {
            self.photos.pop_front();
        }
        self.photos.push_back((game.id(), Rc::new(photograph(game, gallery, content))));
    }
}

/// The level with a few beans on their marks.
fn photograph(game: &Game, gallery: &Gallery, content: &Content) -> Photo {
    let beans = USUAL_FIELD.clamp(*game.info.head_count.start(), *game.info.head_count.end());
    let mut rehearsal = Rehearsal::new(game, &Setup::of_cpus(SEED, beans));
    rehearsal.tick(&[Driving::Bot(SITTER); MAX_BEANS]);
    let round: &dyn Round = rehearsal.round.as_ref();
    let moment = round.moment();

    let scene = &mut Scene::default();
    let mood = Mood::named(game.info.mood).expect("every mood is in data/moods.ron");
    mood.hang_sky(scene);
    scene.light = mood.light();
    let kit = Kit::new(scene);
    let mut scenery = gallery.art(&moment).dress(&moment, Set::new(scene, SEED));

    let sitters: Vec<_> = (0..beans).map(sitter).collect();
    let mut colors = [Color::WHITE; MAX_BEANS];
    let mut motions = [None; MAX_BEANS];
    for (bean, sitter) in sitters.iter().enumerate() {
        colors[bean] = Color::hex(content.color(sitter.look));
        motions[bean] = moment.present[bean].then(|| posing(round, bean));
    }
    let mut cast = Cast::default();
    cast.wardrobe.dress(&sitters, content, false, scene);
    cast.draw(&motions, &kit, 0.0, scene);

    let positions = &cast.drawn.map(Option::unwrap_or_default);
    let frame = Frame { blend: 1.0, ended: None, calm: true, marked: false, kit: &kit, colors: &colors, positions };
    scenery.draw(&moment, &frame, scene);
    Photo::take(scene, &camera(&moment))
}

fn sitter(bean: BeanId) -> Member {
    let look = Look { color: bean % Look::CHOICES.color, ..Look::random(&mut Rng::stream(SEED, bean as u64)) };
    Member::new(String::new(), look, Driver::Cpu { difficulty: SITTER })
}

fn posing(round: &dyn Round, bean: BeanId) -> Motion {
    let moment = round.moment();
    Motion {
        feet: moment.beans.feet(bean),
        yaw: moment.beans.yaw[bean],
        since_push: f32::MAX,
        floor: round.floor_below(bean, moment.beans.position[bean]),
        act: moment.holds[bean].map_or(Act::Free, |hold| Act::Held(hold.posture)),
        ..Motion::default()
    }
}

fn camera(round: &Moment) -> Camera {
    let shot = round.level.overview;
    let beans = &round.beans;
    let pack = beans.ids().map(|bean| beans.feet(bean)).sum::<Vec3>() / beans.count() as f32;
    let origin = if shot.follows { pack } else { Vec3::ZERO };
    Camera::new(Photo::VIEWPORT, origin + shot.eye, origin + shot.target, FIELD_OF_VIEW)
}
