//! Who is in a seat.

use super::placing::Placing;
use super::statistics::Statistics;
use crate::game::rules::base::wire::{Malformed, Parsed, Reader, Wire, Writer};
use crate::game::rules::base::{MAX_PLAYERS, Rng, one_way};
use crate::wire;

/// A machine, as its room numbers them.
pub type PeerId = usize;

pub const FULL_BARS: usize = 4;
/// In characters.
pub const MAX_NAME: usize = 12;

/// In bytes.
pub const LONGEST_BODY: usize = 64;

/// A name as it may be shown, sent and saved.
pub fn tidy_name(typed: &str) -> String {
    let name: String = typed.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME).collect();
    if name.trim().is_empty() { "Bean".into() } else { name.trim().into() }
}

/// What a room shows everyone in place of the key that a person sat down with.
pub fn seal_of(key: u64) -> u64 {
    one_way(&[&key.to_le_bytes()])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Difficulty {
    /// Plays as a beginner does. It is not on the menu: CPUs that match the people start from it.
    #[default]
    Novice,
    Easy,
    Normal,
    Hard,
    Expert,
}
wire!(
    enum Difficulty {
        Novice,
        Easy,
        Normal,
        Hard,
        Expert,
    }
);

impl Difficulty {
    /// Those that can be chosen.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Expert];

    /// The next up or down, if there is one.
    pub fn stepped(self, steps: isize) -> Self {
        let ladder = [Self::Novice, Self::Easy, Self::Normal, Self::Hard, Self::Expert];
        ladder[(self as usize).saturating_add_signed(steps).min(ladder.len() - 1)]
    }

    pub fn skill(self) -> f32 {
        [0.4, 0.55, 0.7, 0.85, 1.0][self as usize]
    }

    pub fn id(self) -> &'static str {
        ["novice", "easy", "normal", "hard", "expert"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Novice", "Easy", "Normal", "Hard", "Expert"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    /// `player` counts the people at that machine.
    Person {
        peer: PeerId,
        player: usize,
    },
    Cpu {
        difficulty: Difficulty,
    },
    /// A person whose machine has dropped out. A CPU minds their bean.
    Away,
}
wire!(enum Driver { Person { peer, player < MAX_PLAYERS }, Cpu { difficulty }, Away });

impl Driver {
    pub fn peer(self) -> Option<PeerId> {
        if let Self::Person { peer, .. } = self { Some(peer) } else { None }
    }
}

/// Indices into the lists of `data/looks.ron`. No look changes a bean's size or speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub color: usize,
    pub pattern: usize,
    pub face: usize,
    pub hat: usize,
}

impl Look {
    /// How many of each there are.
    pub const CHOICES: Self = Self { color: 16, pattern: 6, face: 6, hat: 12 };

    pub fn random(rng: &mut Rng) -> Self {
        Self::CHOICES.parts().map(|choices| rng.below(choices)).into()
    }

    pub fn parts(self) -> [usize; 4] {
        [self.color, self.pattern, self.face, self.hat]
    }

    pub fn exists(self) -> bool {
        self.parts().into_iter().zip(Self::CHOICES.parts()).all(|(part, choices)| part < choices)
    }
}

impl From<[usize; 4]> for Look {
    fn from([color, pattern, face, hat]: [usize; 4]) -> Self {
        Self { color, pattern, face, hat }
    }
}

impl Wire for Look {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.parts());
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let look = Self::from(wire.take::<[usize; 4]>()?);
        if look.exists() { Ok(look) } else { Err(Malformed) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    pub look: Look,
    /// A built-in person or a file's stem; empty for the bean. A machine that lacks it draws a bean.
    pub body: String,
    pub driver: Driver,
    /// A hash of the key that this person sat down with. Showing the key again gets the seat back.
    pub seal: u64,
    /// How good their connection is, up to [`FULL_BARS`].
    pub bars: usize,
    /// They have asked for a helping hand.
    pub helped: bool,
    /// In the menu, or to end a practice.
    pub ready: bool,
    pub points: u32,
    pub wins: u32,
    pub statistics: Statistics,
    /// In the last round that ended.
    pub last: Option<Placing>,
}
wire!(struct Member { name, look, body, driver, seal, bars, helped, ready, points < u32::MAX / 2, wins < u32::MAX / 2, statistics, last });

impl Member {
    pub fn new(name: String, look: Look, driver: Driver) -> Self {
        Self {
            name,
            look,
            body: String::new(),
            driver,
            seal: 0,
            bars: FULL_BARS,
            helped: false,
            ready: false,
            points: 0,
            wins: 0,
            statistics: Statistics::default(),
            last: None,
        }
    }

    pub fn is_person(&self) -> bool {
        !matches!(self.driver, Driver::Cpu { .. })
    }
}
