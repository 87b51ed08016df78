//! `beanfeast sim`: a whole show of CPU beans, as fast as it can be run.

use super::cli::ShowOptions;
use super::local::LocalPlay;
use crate::game::rules::round::Games;
use crate::platform::clock::fresh_seed;

pub fn run(games: &Games, show: &ShowOptions) -> LocalPlay {
    let mut local = LocalPlay::new(games, show.seed.unwrap_or_else(fresh_seed), show.rules.clone());
    local.room.starts_with = Some(0);
    while !local.client().show().is_decided() {
        local.tick();
    }
    local
}
