//! Reading a stick relative to a view, without wrenching it when the view is swapped for another.

use crate::phys::math::{Vec2, heading, turn_between, yaw_of};

/// A stick that is pushed less far than this has been let go.
const HELD_TILT: f32 = 0.2;

#[derive(Clone, Copy, Default)]
pub struct StickReader {
    /// Radians from the present view to the one in which the stick was pushed.
    carried_turn: f32,
    last_stick: Vec2,
}

impl StickReader {
    /// A stick that is held keeps its direction on the ground.
    pub fn change_view(&mut self, from_yaw: f32, to_yaw: f32) {
        if self.last_stick.length() >= HELD_TILT {
            self.carried_turn = turn_between(to_yaw, from_yaw + self.carried_turn);
        }
    }

    pub fn on_ground(&mut self, stick: Vec2, view_yaw: f32) -> Vec2 {
        if stick.length() < HELD_TILT {
            self.carried_turn = 0.0;
        } else {
            // Steering wears the old view off, for the player who never lets go.
            let steered = turn_between(yaw_of(self.last_stick), yaw_of(stick)).abs();
            self.carried_turn -= self.carried_turn.clamp(-steered, steered);
        }
        self.last_stick = stick;
        let forward = heading(view_yaw + self.carried_turn);
        forward * stick.y + forward.perp() * stick.x
    }
}
