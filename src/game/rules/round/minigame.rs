//! What a minigame must say about itself.

use super::client_round::{ClientRound, Playing};
use super::context::{Arena, OwnBean, Referee, View};
use super::ear::Ear;
use super::facts::Fact;
use super::level::{Level, LevelRng, Parts, Setup};
use super::room_round::{Judging, RoomRound};
use super::set::Set;
use crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer};
use crate::game::rules::base::{BeanId, Tick, ticks};
use crate::game::rules::bean::bot::Bot;
use crate::game::rules::bean::{Handling, Hit, Input};
use crate::game::rules::show::{GameId, Show};
use crate::gfx::{Color, Scene};
use crate::phys::math::Vec3;

/// Something that a player can do, whatever it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Run,
    Jump,
    Dive,
    Push,
}

pub struct Info {
    pub id: &'static str,
    pub title: &'static str,
    /// One line for the round card.
    pub goal: &'static str,
    pub controls: &'static [(Action, &'static str)],
    /// Its name in `data/moods.ron`.
    pub mood: &'static str,
    pub time_limit: Tick,
    /// Everyone watches the level's overview, in place of a camera each.
    pub shared_view: bool,
    pub kill_height: f32,
    pub handling: Handling,
    /// Whether part of its state moves by itself; see [`Minigame::advance`].
    pub streams: bool,
    /// Whether its score goes toward the leaderboard's count of bugs munched.
    pub scores_bugs: bool,
}

impl Info {
    pub const USUAL: Self = Self {
        id: "",
        title: "",
        goal: "",
        controls: &[(Action::Run, "Run"), (Action::Jump, "Jump"), (Action::Dive, "Dive"), (Action::Push, "Push")],
        mood: "day",
        time_limit: ticks(90.0),
        shared_view: false,
        kill_height: -6.0,
        handling: Handling::USUAL,
        streams: false,
        scores_bugs: false,
    };
}

/// Where a minigame keeps a bean that cannot move by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub feet: Vec3,
    pub yaw: f32,
    pub posture: Posture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posture {
    Riding,
    /// Leaning back with this much effort, from 0 to 1.
    Hauling(f32),
    Shoving,
    Tumbling,
}

/// Big words across a player's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Banner(pub &'static str, pub Color);

/// `Self` is what the seed fixes; everything that players change is in `State`.
#[allow(unused_variables)]
pub trait Minigame: Sized + 'static {
    const INFO: Info;
    /// Changed only by `apply`, and by the stream if there is one.
    type State: Clone;
    /// Claimed by a bean's owner or raised by the room.
    type Event: Wire + Copy;
    /// One bot's memory.
    type Brain: Default;
    /// Its models, and whatever else only drawing needs.
    type Props;

    fn build(level: &mut Level, rng: &mut LevelRng) -> (Self, Self::State);

    /// Plays a CPU bean from GO, with the stick and buttons that a person has.
    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Self::Brain) -> Input;

    /// Builds the scenery. Only machines with a screen call it.
    fn dress(&self, set: &mut Set) -> Self::Props;

    /// Moves and removes parts, for collision and drawing alike. `time` is seconds from GO.
    fn place_parts(&self, state: &Self::State, time: f32, parts: &mut Parts) {}

    fn hold(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Hold> {
        None
    }

    // On a bean's owner, from GO until the bean or the round is done.

    /// Runs before the bean moves: it may change the input, claim an event, finish or go out.
    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {}

    /// The bean is below the kill height.
    fn fell(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        me.go_out();
    }

    /// The room has confirmed a fact, about any bean.
    fn hear(&self, arena: &Arena<Self>, fact: Fact<Self::Event>, me: &mut OwnBean<Self>) {}

    /// An event to claim in place of a blow that this bean lands.
    fn intercept(&self, arena: &Arena<Self>, hit: &Hit) -> Option<Self::Event> {
        None
    }

    // Wherever facts are applied.

    /// Whether a claim can be true. It may come from anyone, so this is where its numbers are checked.
    fn accepts(&self, arena: &Arena<Self>, claim: Fact<Self::Event>) -> bool {
        false
    }

    fn apply(&self, state: &mut Self::State, fact: Fact<Self::Event>) {}

    /// One tick of the streamed part of the state. The room's copy is the truth; clients run theirs to predict it.
    fn advance(&self, state: &mut Self::State, now: Tick) {}

    fn write_stream(&self, state: &Self::State, wire: &mut Writer) {}

    fn read_stream(&self, state: &mut Self::State, wire: &mut Reader) -> Parsed<()> {
        Ok(())
    }

    // On the room, which runs a moment in the past so that it has every claim up to `arena.now`.

    fn judge(&self, arena: &Arena<Self>, referee: &mut Referee<Self>) {}

    /// When the round ends by its rule, once that is known.
    fn ends_at(&self, arena: &Arena<Self>) -> Option<Tick> {
        (arena.standing().count() <= 1).then_some(arena.now)
    }

    /// Orders beans whose outcomes are level; higher is better.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        0
    }

    // On screen.

    fn draw(&self, view: &View<Self>, props: &mut Self::Props, scene: &mut Scene) {}

    /// Lists the game's own sounds, every tick. Beans' sounds and the countdown are taken care of.
    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {}

    /// A few words for the bean's panel.
    fn status(&self, arena: &Arena<Self>, bean: BeanId, line: &mut String) -> std::fmt::Result {
        use std::fmt::Write;
        write!(line, "{} left", arena.standing().count())
    }

    /// Whether others get an arrow toward this bean while it is out of their view.
    fn is_threat(&self, arena: &Arena<Self>, bean: BeanId) -> bool {
        false
    }

    fn banner(&self, arena: &Arena<Self>, bean: BeanId) -> Option<Banner> {
        None
    }
}

/// A minigame's line in the catalogue.
#[derive(Clone, Copy)]
pub struct Entry {
    pub info: &'static Info,
    pub judge: fn(&Setup) -> Box<dyn Judging>,
    pub play: fn(&Setup) -> Box<dyn Playing>,
}

impl Entry {
    pub fn id(&self) -> GameId {
        GameId::of(self.info.id)
    }

    /// Whether the show's present round counts toward bugs munched.
    pub fn scores_bugs(catalogue: &[Self], show: &Show) -> bool {
        show.round.and_then(|round| Self::find(catalogue, round.game)).is_some_and(|entry| entry.info.scores_bugs)
    }

    pub fn find(catalogue: &[Self], game: GameId) -> Option<&Self> {
        catalogue.iter().find(|entry| entry.id() == game)
    }

    pub const fn of<G: Minigame>() -> Self {
        Self {
            info: &G::INFO,
            judge: |setup| Box::new(RoomRound::<G>::new(setup)),
            play: |setup| Box::new(ClientRound::<G>::new(setup)),
        }
    }
}
