//! The show as plain data. The room changes it, and every client holds a copy.

mod content;
pub mod earnings;
mod member;
mod phase;
mod placing;
mod playlist;
mod round_spec;
mod rules;
pub mod scoring;
mod state;
mod statistics;
mod vote;

pub use content::{Content, Swatch};
pub use member::{Difficulty, Driver, FULL_BARS, LONGEST_BODY, Look, MAX_NAME, Member, PeerId, seal_of, tidy_name};
pub use phase::{CARD, COUNTDOWN, LAST_TICK, PODIUM, PRACTICE, Phase, RESULTS, ROUND_OVER};
pub use placing::{Outcome, Placing, Team};
pub use playlist::{GameId, Playlist};
pub use round_spec::{Ending, RoundRecord, RoundSpec};
pub use rules::{Mode, Practice, Preset, Rules, USUAL_FIELD};
pub use state::Show;
pub use statistics::{HELPED_ROUNDS, Statistic, Statistics};
pub use vote::Vote;
