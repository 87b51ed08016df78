//! Rooms and clients joined by links in place of memory.

mod call;
mod discovery;
mod guest;
mod host;
mod hosted_room;
mod node;
mod search;
mod server;

pub use node::Node;
pub use server::{Server, serve};

use crate::game::rules::base::Tick;

/// Goes up with any change to the wire form or to the rules that machines must agree on.
pub const PROTOCOL: u32 = 3;
/// A link sends at least this often, which is what keeps laminar's acknowledgements flowing.
const SEND_INTERVAL: Tick = 2;

/// Machines play together only if this is the same on both.
pub fn version() -> String {
    format!("{} (protocol {PROTOCOL})", env!("CARGO_PKG_VERSION"))
}

/// How another machine's version compares with this one's, by the numbers in each.
fn compare_version(theirs: &str) -> std::cmp::Ordering {
    let numbers = |version: &str| -> Vec<u64> {
        version.split(|letter: char| !letter.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
    };
    numbers(theirs).cmp(&numbers(&version()))
}
