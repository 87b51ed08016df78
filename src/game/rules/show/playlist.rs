//! Which game comes next: none repeats until all have been played, nor twice running.

use crate::game::rules::base::Rng;
use crate::wire;

/// A hash of a minigame's id, so that it means the same on machines whose catalogues differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameId {
    hash: u32,
}
wire!(struct GameId { hash });

impl GameId {
    pub fn of(id: &str) -> Self {
        Self { hash: id.bytes().fold(0, |hash: u32, byte| (hash * 31 + u32::from(byte)) % (1 << 20)) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playlist {
    /// Since all had last been played, in order.
    played: Vec<GameId>,
    last: Option<GameId>,
}
wire!(struct Playlist { played, last });

impl Playlist {
    /// The games, shuffled, with the unplayed ones first and the one just played last.
    pub fn candidates(&self, games: &[GameId], rng: &mut Rng) -> Vec<GameId> {
        let mut games = games.to_vec();
        rng.shuffle(&mut games);
        games.sort_by_key(|&game| (Some(game) == self.last, self.played.contains(&game)));
        games
    }

    /// `games` are all that could have been played.
    pub fn record(&mut self, game: GameId, games: &[GameId]) {
        self.played.retain(|&other| other != game);
        self.played.push(game);
        self.last = Some(game);
        if games.iter().all(|game| self.played.contains(game)) {
            self.played.clear();
        }
    }
}
