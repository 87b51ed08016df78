//! What both ends of a link go by.

use crate::game::rules::base::Tick;
use std::cmp::Ordering;

/// Goes up with any change to the wire form or to the rules that machines must agree on.
pub const PROTOCOL: u32 = 4;
/// A link sends at least this often, which is what keeps laminar's acknowledgements flowing.
pub const SEND_INTERVAL: Tick = 2;

/// Machines play together only if this is the same on both.
pub fn version() -> String {
    format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"))
}

/// How another machine's version compares with this one's, by the numbers in each.
pub fn compare_version(theirs: &str) -> Ordering {
    numbers_in(theirs).cmp(&numbers_in(&version()))
}

fn numbers_in(version: &str) -> Vec<u64> {
    version.split(|letter: char| !letter.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}
