//! What a minigame says about itself.

use crate::game::rules::base::{MAX_BEANS, MIN_BEANS, Tick, ticks};
use crate::game::rules::bean::Handling;
use crate::game::rules::show::Statistic;
use std::ops::RangeInclusive;

/// Something that a player can do, whatever it is bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Run,
    Jump,
    Dive,
    Push,
}

/// What a round is a contest of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Along the level's route.
    Race,
    Survival,
    Score,
    /// The beans are dealt into two teams.
    Teams,
}

impl Kind {
    /// As reports name it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Survival => "survival",
            Self::Score => "score",
            Self::Teams => "teams",
        }
    }
}

#[derive(Clone)]
pub struct Info {
    pub id: &'static str,
    pub title: &'static str,
    /// One line for the round card.
    pub goal: &'static str,
    pub kind: Kind,
    /// A show with any other number of beans leaves it out.
    pub head_count: RangeInclusive<usize>,
    pub controls: &'static [(Action, &'static str)],
    /// Its name in `data/moods.ron`.
    pub mood: &'static str,
    pub time_limit: Tick,
    /// Everyone watches the level's overview, in place of a camera each.
    pub shared_view: bool,
    pub kill_height: f32,
    /// Every bean's, unless `build` changes some.
    pub handling: Handling,
    /// Whether part of its state moves by itself; see `Minigame::advance`.
    pub streams: bool,
    /// The lifetime total that its scores add to.
    pub statistic: Option<Statistic>,
    /// How many places `--checkpoint` can start it from.
    pub checkpoints: usize,
}

impl Info {
    pub const USUAL: Self = Self {
        id: "",
        title: "",
        goal: "",
        kind: Kind::Survival,
        head_count: MIN_BEANS..=MAX_BEANS,
        controls: &[(Action::Run, "Run"), (Action::Jump, "Jump"), (Action::Dive, "Dive"), (Action::Push, "Push")],
        mood: "day",
        time_limit: ticks(90.0),
        shared_view: false,
        kill_height: -6.0,
        handling: Handling::USUAL,
        streams: false,
        statistic: None,
        checkpoints: 1,
    };
}
