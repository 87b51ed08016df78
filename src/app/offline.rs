//! Stands in for `online::Node` in a build with no network.

use super::party::Party;
use crate::game::rules::messages::lobby::{NetCommand, NetStatus, Plan};
use std::time::Duration;

pub struct Node {
    pub net_status: NetStatus,
    pub plan: Plan,
    party: Party,
}

impl Node {
    pub fn real(party: Party) -> Self {
        Self { net_status: NetStatus::default(), plan: Plan::default(), party }
    }

    pub fn party(&mut self) -> &mut Party {
        &mut self.party
    }

    pub fn pace(&self) -> f32 {
        1.0
    }

    pub fn execute(&mut self, _: NetCommand, _: Duration) -> Result<(), String> {
        Err("This build has no online play".into())
    }

    pub fn tick(&mut self, _: Duration) -> Result<(), String> {
        self.party.tick();
        Ok(())
    }
}
