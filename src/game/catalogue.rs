//! The minigames of one build, each with its rules and its art.

use super::present::round::{Art, Exhibit, Gallery};
use super::rules::round::{Game, Games};

/// A minigame's line in the catalogue.
pub struct Entry {
    pub game: Game,
    pub art: Exhibit,
}

impl Entry {
    pub fn of<G: Art>() -> Self {
        Self { game: Game::of::<G>(), art: Exhibit::of::<G>() }
    }
}

#[derive(Clone)]
pub struct Catalogue {
    pub games: Games,
    pub gallery: Gallery,
}

impl Catalogue {
    pub fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        let (games, art): (Vec<_>, Vec<_>) = entries.into_iter().map(|entry| (entry.game, entry.art)).unzip();
        Self { games: Games::new(games), gallery: Gallery::new(art) }
    }
}
