//! How much a character's file may hold, and what the player is told when it holds more or is damaged.

pub const LARGEST_FILE: u64 = 64 << 20;
pub(super) const MOST_TRIANGLES: usize = 100_000;
/// Bones and every other kind of node.
pub(super) const MOST_NODES: usize = 1_000;
pub(super) const MOST_PICTURES: usize = 63;
pub(super) const MOST_TAKES: usize = 96;
pub(super) const EXPORT_AGAIN: &str = "Export it again";

/// The cause and the remedy, when some `piece` of a file makes no sense.
pub fn damaged(piece: &str) -> String {
    format!("its {piece} is damaged. {EXPORT_AGAIN}")
}

pub(super) fn at_most(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count > limit {
        Err(format!("it has {count} {things}, and the limit is {limit}. Export a simpler one"))
    } else {
        Ok(())
    }
}
