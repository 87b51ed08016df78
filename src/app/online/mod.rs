//! Rooms and clients joined by links in place of memory.

mod call;
mod discovery;
mod first_call;
mod guest;
mod host;
mod hosted_room;
mod membership;
mod node;
mod protocol;
mod search;
mod server;

pub use node::Node;
pub use protocol::{PROTOCOL, version};
pub use server::{Server, serve};
