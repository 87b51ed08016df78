//! Encrypted, reliable links over UDP. It knows nothing of the game; `docs/protocol.md` describes the protocol.

mod dialer;
mod link;
mod listener;
mod packet;
mod seal;
mod stream;

pub use dialer::{Dialer, Progress};
pub use link::{Link, Parting, TIMEOUT};
pub use listener::{LinkId, Listener};
