//! What a machine knows of the party that it is in, whether it is the host or a guest.

use super::search::Search;
use crate::platform::clock::fresh_seed;

pub struct Membership {
    /// Stays with the show when its host changes.
    pub room_id: u64,
    /// Only a server's rooms have one.
    pub code: Option<String>,
    pub password: String,
    /// Random, and this program's for as long as it runs.
    pub machine_id: u64,
    /// For those of the party who are missing. A server only waits for them.
    pub search: Search,
}

impl Membership {
    pub fn new(code: Option<String>, password: String) -> Self {
        Self { room_id: fresh_seed(), code, password, machine_id: fresh_seed(), search: Search::default() }
    }

    pub fn is_on_a_server(&self) -> bool {
        self.code.is_some()
    }
}
