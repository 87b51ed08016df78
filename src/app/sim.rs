//! `beanfeast sim`: a whole show of CPU beans, as fast as it can be run.

use super::cli::ShowOptions;
use super::party::Party;
use crate::game::rules::round::Games;
use crate::platform::clock::fresh_seed;

pub fn run(games: &Games, show: &ShowOptions) -> Party {
    let mut party = Party::new(games, show.seed.unwrap_or_else(fresh_seed), show.rules.clone(), &[0]);
    party.room.starts_with = Some(0);
    while !party.client().show().is_decided() {
        party.tick();
    }
    party
}
