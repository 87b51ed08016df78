//! What the leader chooses before a show.

use super::member::Difficulty;
use super::playlist::GameId;
use crate::game::rules::base::MAX_BEANS;
use crate::wire;

/// The field that CPUs make up, unless they are counted.
pub const USUAL_FIELD: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Party,
    /// One round and no podium; it can be replayed from the results.
    OneGame,
}
wire!(
    enum Mode {
        Party,
        OneGame,
    }
);

/// When a round is tried first, with nothing counting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Practice {
    Never,
    /// When someone there has never played the game.
    WhenNew,
    Always,
}
wire!(
    enum Practice {
        Never,
        WhenNew,
        Always,
    }
);

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    /// In a party.
    pub rounds: u32,
    pub vote: bool,
    /// Plays nothing else.
    pub game: Option<GameId>,
    /// Where a race starts; 0 is its start line.
    pub checkpoint: usize,

    /// Without a number, they make up the usual field and give their seats to people who come.
    pub cpus: Option<usize>,
    /// Dealt to the CPUs in turn. With none, they play at about the people's level.
    pub difficulties: Vec<Difficulty>,

    /// Gentle openings, second chances, varied layouts, grabbing and ledges.
    pub extras: bool,
    pub hecklers: bool,
    /// Even in an arena.
    pub chase_cameras: bool,
    /// Everyone has a helping hand, whatever their own card says.
    pub all_helped: bool,
    pub practice: Practice,
}
wire!(struct Rules { mode, rounds, vote, game, checkpoint, cpus, difficulties, extras, hecklers, chase_cameras, all_helped, practice });

impl Rules {
    pub fn are_sound(&self) -> bool {
        self.rounds > 0 && self.cpus.is_none_or(|cpus| cpus <= MAX_BEANS)
    }

    /// Keeps the mode, the rounds and the game.
    pub fn with_preset(self, preset: Preset) -> Self {
        let party = Self {
            cpus: None,
            difficulties: Vec::new(),
            extras: true,
            hecklers: true,
            chase_cameras: false,
            all_helped: false,
            practice: Practice::WhenNew,
            ..self
        };
        match preset {
            Preset::Party => party,
            Preset::Family => {
                Self { difficulties: vec![Difficulty::Easy], all_helped: true, practice: Practice::Always, ..party }
            }
            Preset::Classic => Self {
                cpus: Some(USUAL_FIELD - 1),
                difficulties: vec![Difficulty::Normal],
                extras: false,
                hecklers: false,
                chase_cameras: true,
                practice: Practice::Never,
                ..party
            },
        }
    }

    /// The one that these are, whatever has been chosen of the CPUs since.
    pub fn preset(&self) -> Preset {
        if !self.extras {
            Preset::Classic
        } else if self.all_helped {
            Preset::Family
        } else {
            Preset::Party
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        let blank = Self {
            mode: Mode::Party,
            rounds: 5,
            vote: false,
            game: None,
            checkpoint: 0,
            cpus: None,
            difficulties: Vec::new(),
            extras: false,
            hecklers: false,
            chase_cameras: false,
            all_helped: false,
            practice: Practice::Never,
        };
        blank.with_preset(Preset::Party)
    }
}

/// Only a set of the leader's choices. Nothing in a show asks which it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    Party,
    Family,
    Classic,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Party, Self::Family, Self::Classic];

    pub fn id(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Family => "family",
            Self::Classic => "classic",
        }
    }
}
