//! Stands in for `online::Node` in a build with no network.

use super::local::{LocalPlay, Machine};
use crate::game::present::connection::{NetCommand, NetStatus};
use crate::game::present::text::Notice;
use crate::game::rules::messages::lobby::Plan;
use crate::game::rules::room::Room;
use crate::notice;
use std::time::Duration;

pub struct Node {
    pub machine: Machine,
    pub net_status: NetStatus,
    pub plan: Plan,
    room: Room,
}

impl Node {
    pub fn real(LocalPlay { machine, room }: LocalPlay) -> Self {
        Self { machine, net_status: NetStatus::default(), plan: Plan::default(), room }
    }

    pub fn pace(&self) -> f32 {
        1.0
    }

    pub fn execute(&mut self, _: NetCommand, _: Duration) -> Result<(), Notice> {
        Err(notice!("This build has no online play"))
    }

    pub fn tick(&mut self, _: Duration) -> Result<(), Notice> {
        self.machine.tick_with(&mut self.room);
        Ok(())
    }
}
