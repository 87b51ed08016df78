//! The machines in a room.

use super::allowance::Allowance;
use super::voices::Ears;
use crate::game::rules::base::MAX_PLAYERS;
use crate::game::rules::round::{Game, Games};
use crate::game::rules::show::{GameId, PeerId};

/// The room's own machine, which moves the CPU beans.
pub(super) const HOST_PEER: PeerId = 0;

#[derive(Default)]
pub(super) struct Peer {
    /// It has not been heard from for a moment, and may be gone.
    pub is_quiet: bool,
    /// The games in the room's catalogue that it lacks.
    pub lacks: Vec<GameId>,
    /// By player, the games that they have yet to play or practise.
    pub new_games: [Vec<GameId>; MAX_PLAYERS],
    pub ears: Ears,
    /// For requests that change the show, each of which is sent on to everyone; and for packets of speech.
    pub requests: Allowance<40, 80>,
    pub speech: Allowance<55, 25>,
}

/// By id. The id of one that has gone is given to the next to come.
#[derive(Default)]
pub(super) struct Peers(Vec<Option<Peer>>);

impl Peers {
    pub fn add(&mut self) -> PeerId {
        let id = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        if id == self.0.len() {
            self.0.push(None);
        }
        self.0[id] = Some(Peer::default());
        id
    }

    pub fn remove(&mut self, id: PeerId) {
        self.0[id] = None;
    }

    pub fn get_mut(&mut self, id: PeerId) -> Option<&mut Peer> {
        self.0[id].as_mut()
    }

    pub fn count(&self) -> usize {
        self.0.iter().flatten().count()
    }

    /// True of one that has gone, too.
    pub fn is_quiet(&self, id: PeerId) -> bool {
        self.0[id].as_ref().is_none_or(|peer| peer.is_quiet)
    }

    pub fn is_new_to_someone(&self, game: GameId) -> bool {
        self.0.iter().flatten().any(|peer| peer.new_games.iter().any(|games| games.contains(&game)))
    }

    pub fn mark_as_played(&mut self, game: GameId) {
        for games in self.0.iter_mut().flatten().flat_map(|peer| &mut peer.new_games) {
            games.retain(|&new| new != game);
        }
    }

    /// The games that every machine has and that suit a head count. Where there are none, it is all of them, and
    /// those that lack a game can only watch it.
    pub fn playable(&self, games: &Games, beans: usize) -> Vec<GameId> {
        let is_shared = |game: &Game| self.0.iter().flatten().all(|peer| !peer.lacks.contains(&game.id()));
        let suitable = games.iter().filter(|game| is_shared(game) && game.info.head_count.contains(&beans));
        let playable: Vec<_> = suitable.map(Game::id).collect();
        if playable.is_empty() { games.iter().map(Game::id).collect() } else { playable }
    }
}
