//! Every minigame's art, found by the round that is to be shown.

use super::art::{Art, Banner, Frame, View};
use super::set::{Fittings, Set};
use crate::game::present::cues::{Ear, Sound};
use crate::game::present::text::Text;
use crate::game::rules::base::{BeanId, DT, seconds};
use crate::game::rules::round::{Moment, Parts};
use crate::gfx::Scene;
use crate::phys::math::Vec3;
use std::any::TypeId;
use std::marker::PhantomData;
use std::rc::Rc;

/// [`Art`], for a round of whichever game.
pub trait AnyArt {
    fn own_sounds(&self) -> &'static [Sound];
    fn dress(&self, round: &Moment, set: Set) -> Box<dyn Scenery>;
    fn sounds(&self, round: &Moment, ear: &mut Ear);
    fn status(&self, round: &Moment, bean: BeanId) -> Text<'static>;
    fn is_threat(&self, round: &Moment, bean: BeanId) -> bool;
    fn dangers(&self, round: &Moment, points: &mut Vec<Vec3>);
    fn banner(&self, round: &Moment, bean: BeanId) -> Option<Banner>;
}

/// A level's models. They can draw any moment of any round on that level.
pub trait Scenery {
    fn draw(&mut self, round: &Moment, frame: &Frame, scene: &mut Scene);
}

#[derive(Clone)]
pub struct Exhibit {
    game: TypeId,
    art: Rc<dyn AnyArt>,
}

impl Exhibit {
    pub fn of<G: Art>() -> Self {
        Self { game: TypeId::of::<G>(), art: Rc::new(ArtOf::<G>(PhantomData)) }
    }
}

/// Copies share one list.
#[derive(Clone)]
pub struct Gallery(Rc<[Exhibit]>);

impl Gallery {
    pub fn new(exhibits: impl IntoIterator<Item = Exhibit>) -> Self {
        Self(exhibits.into_iter().collect())
    }

    pub fn art(&self, round: &Moment) -> &dyn AnyArt {
        let game = (*round.game).type_id();
        let exhibit = self.0.iter().find(|exhibit| exhibit.game == game);
        exhibit.expect("a catalogue has art for each of its games").art.as_ref()
    }

    pub fn sounds(&self) -> impl Iterator<Item = Sound> {
        self.0.iter().flat_map(|exhibit| exhibit.art.own_sounds()).copied()
    }
}

struct ArtOf<G>(PhantomData<G>);

impl<G: Art> AnyArt for ArtOf<G> {
    fn own_sounds(&self) -> &'static [Sound] {
        G::SOUNDS
    }

    fn dress(&self, round: &Moment, mut set: Set) -> Box<dyn Scenery> {
        let (game, _) = round.of::<G>();
        let props = game.dress(&mut set);
        let fittings = set.finish(round.level);
        Box::new(SceneryOf::<G> { props, fittings, parts: Parts::at_rest(&round.level.parts) })
    }

    fn sounds(&self, round: &Moment, ear: &mut Ear) {
        let (game, arena) = round.of::<G>();
        game.sounds(&arena, ear);
    }

    fn status(&self, round: &Moment, bean: BeanId) -> Text<'static> {
        let (game, arena) = round.of::<G>();
        game.status(&arena, bean)
    }

    fn is_threat(&self, round: &Moment, bean: BeanId) -> bool {
        let (game, arena) = round.of::<G>();
        game.is_threat(&arena, bean)
    }

    fn dangers(&self, round: &Moment, points: &mut Vec<Vec3>) {
        let (game, arena) = round.of::<G>();
        game.dangers(&arena, points);
    }

    fn banner(&self, round: &Moment, bean: BeanId) -> Option<Banner> {
        let (game, arena) = round.of::<G>();
        game.banner(&arena, bean)
    }
}

struct SceneryOf<G: Art> {
    props: G::Props,
    fittings: Fittings,
    /// Where they are drawn, between two ticks.
    parts: Parts,
}

impl<G: Art> Scenery for SceneryOf<G> {
    fn draw(&mut self, round: &Moment, frame: &Frame, scene: &mut Scene) {
        let (game, arena) = round.of::<G>();
        let time = seconds(round.now) - (1.0 - frame.blend) * DT;
        game.place_parts(arena.state, time, &mut self.parts);
        self.fittings.draw(&self.parts, scene);
        game.draw(&View { arena, frame, time, parts: &self.parts }, &mut self.props, scene);
    }
}
