//! The games that can be played, as values: one may be compiled in, and another made from a file.

use super::client_round::{ClientRound, Playing};
use super::info::Info;
use super::level::{Level, LevelRng};
use super::minigame::{Minigame, build_level};
use super::room_round::{Judging, RoomRound};
use super::setup::Setup;
use crate::game::rules::show::GameId;
use std::ops::Deref;
use std::rc::Rc;

#[derive(Clone)]
pub struct Game {
    /// These three start as `info`'s. One minigame may be listed many times, under other names.
    pub name: String,
    pub title: String,
    pub goal: String,
    pub info: Info,
    maker: Rc<dyn RoundMaker>,
}

impl Game {
    pub fn of<G: Minigame>() -> Self {
        Self::built_by(G::build)
    }

    /// A minigame's rules, on a level that something else builds.
    pub fn built_by<G: Minigame>(build: impl Fn(&mut Level, &mut LevelRng) -> (G, G::State) + 'static) -> Self {
        let info = G::INFO;
        let maker = Rc::new(Builder::<G>(Box::new(build)));
        Self { name: info.id.into(), title: info.title.into(), goal: info.goal.into(), info, maker }
    }

    pub fn id(&self) -> GameId {
        GameId::of(&self.name)
    }

    pub fn judge(&self, setup: &Setup) -> Box<dyn Judging> {
        self.maker.judge(&self.info, setup)
    }

    pub fn play(&self, setup: &Setup) -> Box<dyn Playing> {
        self.maker.play(&self.info, setup)
    }
}

trait RoundMaker {
    fn judge(&self, info: &Info, setup: &Setup) -> Box<dyn Judging>;
    fn play(&self, info: &Info, setup: &Setup) -> Box<dyn Playing>;
}

type Build<G> = dyn Fn(&mut Level, &mut LevelRng) -> (G, <G as Minigame>::State);
struct Builder<G: Minigame>(Box<Build<G>>);

impl<G: Minigame> RoundMaker for Builder<G> {
    fn judge(&self, info: &Info, setup: &Setup) -> Box<dyn Judging> {
        let (level, game, state) = build_level(info, setup, &self.0);
        Box::new(RoomRound::new(level, game, state))
    }

    fn play(&self, info: &Info, setup: &Setup) -> Box<dyn Playing> {
        let (level, game, state) = build_level(info, setup, &self.0);
        Box::new(ClientRound::new(level, game, state))
    }
}

/// Copies share one list.
#[derive(Clone)]
pub struct Games(Rc<[Game]>);

impl Games {
    pub fn new(games: impl IntoIterator<Item = Game>) -> Self {
        Self(games.into_iter().collect())
    }

    pub fn find(&self, id: GameId) -> Option<&Game> {
        self.iter().find(|game| game.id() == id)
    }
}

impl Deref for Games {
    type Target = [Game];
    fn deref(&self) -> &[Game] {
        &self.0
    }
}
