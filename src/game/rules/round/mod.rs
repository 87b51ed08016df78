//! One round of one minigame: the trait that a minigame implements, what it is lent, and the two runners.
//!
//! Every machine builds the same level from the seed. A bean's owner *claims* what happens to it; the room's
//! [`Judging`] orders the claims into *facts*; each client's [`Playing`] applies the facts, and its own claims ahead
//! of them. Whatever shows a round reads it as a [`Round`], which may be live or recorded.

mod bodies;
mod client_round;
mod facts;
mod games;
pub mod heckler;
mod info;
mod latency_equaliser;
pub mod ledger;
mod level;
mod minigame;
mod moment;
mod pace;
mod part;
mod pose_history;
mod pose_messages;
mod recorded;
mod rehearsal;
mod requests;
mod room_round;
mod route;
mod setup;
mod world;

pub use bodies::{Bodies, Hold, Posture};
pub use client_round::{Driving, Playing};
pub use games::{Game, Games};
pub use info::{Action, Info, Kind};
pub use level::{Level, LevelRng, Shot, StartArea};
pub use minigame::{Arena, Minigame, OwnBean, Referee, build_level};
pub use moment::{Floor, Moment, Round};
pub use part::{Part, PartId, Parts, Role};
pub use recorded::Recorded;
pub use rehearsal::Rehearsal;
pub use requests::{Fact, Standings};
pub use room_round::{Judging, Results};
pub use route::Route;
pub use setup::{Placement, Setup};
pub use world::RoundWorld;
