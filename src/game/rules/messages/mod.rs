//! What rooms and clients say to each other, and the bytes that it travels as.

mod clock;
mod envelopes;
pub mod lobby;
mod mailbox;
mod outboxes;
pub mod speech;

pub use clock::ClockSync;
pub use envelopes::{Claim, FromRound, ToClient, ToRoom, ToRound};
pub use mailbox::{Delivery, Mailbox, Message};
pub use outboxes::Outboxes;
