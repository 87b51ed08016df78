//! One round of one minigame: the trait that a minigame implements, what it is lent, and the two runners.
//!
//! Every machine builds the same level from the seed. A bean's owner *claims* what happens to it; the room's
//! [`Judging`] orders the claims into *facts*; each client's [`Playing`] applies the facts, and its own claims ahead
//! of them.

mod client_round;
mod context;
mod ear;
mod facts;
mod latency_equaliser;
mod level;
mod minigame;
mod room_round;
mod set;
mod world;

pub use client_round::{Driving, Frame, Playing};
pub use context::{Arena, OwnBean, Referee, View};
pub use ear::{Cue, Ear, Line, Sound};
pub use facts::{Fact, Standings};
pub use level::{Level, LevelRng, Part, PartId, Parts, Role, Setup, Shot, StartArea};
pub use minigame::{Action, Banner, Entry, Hold, Info, Minigame, Posture};
pub use room_round::Judging;
pub use set::Set;
pub use world::RoundWorld;
