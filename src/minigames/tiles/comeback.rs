//! Where a bean that has been spared comes back.

use super::rules::*;
use crate::minigames::prelude::*;

// What a tile costs, in whole neighbours.
/// For each storey that it is above every rival, since a fall must not put a bean in the lead.
const COST_OF_LEADING: f32 = 10.0;
/// For a rival so near that it will soon have stepped there.
const COST_OF_RIVAL: f32 = 2.0;
const RIVAL_RANGE: f32 = 4.0;
const COST_PER_METRE_OUT: f32 = 0.1;

/// A whole tile with as much floor round it as can be had. If none is left, it is the last to go.
pub(super) fn landing(game: &Tiles, arena: &Arena<Tiles>, bean: BeanId) -> Vec3 {
    let leaders_storey = arena.rivals(bean).map(|rival| storey_below(arena, rival)).min().unwrap_or(0);
    let is_firm = |&tile: &usize| !matches!(game.tiles[tile].surface, Surface::Bouncy(_));
    let whole = (0..game.tiles.len()).filter(|&tile| game.is_whole(arena, tile)).filter(is_firm);
    let best = cheapest(whole, |&tile| {
        let top = game.tiles[tile].top();
        let lead = leaders_storey.saturating_sub(game.storey(tile));
        let rivals = arena.rivals(bean).filter(|&rival| arena.beans.feet(rival).distance(top) < RIVAL_RANGE).count();
        let outlying = game.centre(tile).length() * COST_PER_METRE_OUT;
        let roomy = game.whole_neighbours(arena, tile) as f32;
        lead as f32 * COST_OF_LEADING + rivals as f32 * COST_OF_RIVAL + outlying - roomy
    });
    let last_to_go = || (0..game.tiles.len()).max_by_key(|&tile| game.falls_at(arena.state, tile));
    game.tiles[best.or_else(last_to_go).unwrap_or(0)].top()
}
