//! Adds the course's parts to the level, and draws the lots that make one round differ from the next.

use super::rules::*;
use crate::minigames::prelude::*;
use std::ops::Range;

pub fn lay_course(level: &mut Level, rng: &mut Rng) -> Obstacle {
    lay_track(level);
    lay_slope(level);

    let mut movers = Movers { turning: rng.sign(), level, rng };
    let sweepers = SWEEPERS.map(|z| movers.add_sweeper(z));
    let platforms = PLATFORMS.map(|z| movers.add_platform(z));
    let hammers = HAMMERS.map(|z| movers.add_hammer(z));
    let disc = movers.add_turntable();

    let mut solid = std::array::from_fn(|door| door < SOLID_DOORS);
    rng.shuffle(&mut solid);
    let doors = std::array::from_fn(|door| add_door(level, door));
    let balls = std::array::from_fn(|_| add_ball(level));
    Obstacle { sweepers, platforms, hammers, disc, doors, solid, balls, ball_seed: rng.bits() }
}

/// The level stretches, in order from the start.
fn lay_track(level: &mut Level) {
    let stretch = |from: f32, to: f32| {
        Part::slab(vec3(0.0, floor_height(from), from.midpoint(to)), vec2(2.0 * HALF_WIDTH, to - from))
    };
    level.add(stretch(-3.0, 9.0).styled(Style::new(VIOLET, PLUM, Pattern::Checks(2.5))));
    level.add(stretch(9.0, GAP.start).styled(Style::new(SKY, BLUE, Pattern::Chevrons(2.5))));
    level.add(stretch(GAP.end, DISC - DISC_RADIUS - 0.2).styled(Style::new(MINT, BLUE, Pattern::Chevrons(2.5))));
    level.add(stretch(DISC + DISC_RADIUS + 0.2, SLOPE.start).styled(Style::new(SKY, BLUE, Pattern::Chevrons(2.5))));
    let chequers = Style { top: [WHITE, PLUM], trim: PINK, pattern: Pattern::Checks(1.65) };
    level.add(stretch(SLOPE.end, FINISH + 7.0).styled(chequers));
}

fn lay_slope(level: &mut Level) {
    let run = vec2(RISE, SLOPE.end - SLOPE.start);
    let tilt = Quat::from_rotation_x(-yaw_of(run));
    let middle = vec3(0.0, RISE / 2.0, SLOPE.start.midpoint(SLOPE.end)) + tilt * Vec3::NEG_Y * 0.5;
    let slope = Part::block(middle, vec3(2.0 * HALF_WIDTH, 1.0, run.length())).turned(tilt);
    level.add(slope.styled(Style::new(VIOLET, PLUM, Pattern::Chevrons(2.5))));
}

/// Adds moving parts, each of which goes the other way from the last.
struct Movers<'a> {
    level: &'a mut Level,
    rng: &'a mut Rng,
    turning: f32,
}

impl Movers<'_> {
    fn add(&mut self, part: Part, rates: Range<f32>) -> Mover {
        self.turning = -self.turning;
        let rate = self.turning * self.rng.range(rates);
        let phase = self.rng.angle();
        Mover { part: self.level.add(part), z: part.pose.translation.z, rate, phase }
    }

    fn add_sweeper(&mut self, z: f32) -> Mover {
        let hub = Part::new(Shape::Disc { radius: 0.6, half_height: 0.5 }, vec3(0.0, 0.45, z));
        self.level.add(hub.styled(Style::plain(YELLOW)));
        let bar = Part::new(Shape::Bar { radius: 0.27, half_length: SWEEPER_REACH - 0.27 }, vec3(0.0, 0.0, z));
        self.add(bar.role(SWEEPER).styled(HAZARD), SWEEPER_RATE)
    }

    fn add_platform(&mut self, z: f32) -> Mover {
        let style = Style::new(YELLOW, ORANGE, Pattern::Checks(0.95));
        self.add(Part::slab(vec3(0.0, 0.0, z), PLATFORM).role(Role::Moving).styled(style), PLATFORM_RATE)
    }

    fn add_hammer(&mut self, z: f32) -> Mover {
        let head = Part::new(Shape::Bar { radius: HAMMER_RADIUS, half_length: 0.85 }, vec3(0.0, 0.0, z));
        self.add(head.role(HAMMER).styled(HAZARD), HAMMER_RATE)
    }

    fn add_turntable(&mut self) -> Mover {
        let disc = Part::new(Shape::Disc { radius: DISC_RADIUS, half_height: 0.5 }, vec3(0.0, -0.5, DISC));
        let style = Style { top: [YELLOW, CREAM], trim: ORANGE, pattern: Pattern::Wedges(12) };
        self.add(disc.role(Role::Moving).styled(style), DISC_RATE)
    }
}

fn add_door(level: &mut Level, door: usize) -> PartId {
    let centre = vec3(door_x(door), DOOR_HEIGHT / 2.0, DOORWAY);
    level.add(Part::block(centre, vec3(DOOR_WIDTH, DOOR_HEIGHT, 0.3)).role(Role::Removable))
}

fn add_ball(level: &mut Level) -> PartId {
    let style = Style { top: WARNING, ..HAZARD };
    level.add(Part::new(Shape::Ball { radius: BALL_RADIUS }, Vec3::ZERO).role(BALL).styled(style))
}

/// Lines the beans up at a checkpoint.
pub fn line_up(level: &mut Level, checkpoint: usize) {
    // Two checkpoints have a hazard or a drop close ahead, so their pens lie just behind.
    const SETBACKS: [f32; CHECKPOINTS.len()] = [0.0, 0.8, 0.0, 0.0, 0.0, 2.5];
    let z = CHECKPOINTS[checkpoint] - SETBACKS[checkpoint];
    let half_depth = if checkpoint == 0 { 2.2 } else { 1.3 };
    level.start_in_rows(vec3(0.0, 0.0, z), vec2(HALF_WIDTH - 0.6, half_depth));
}
