//! The room: what is in it, and the walls that close in as beans go out.

use crate::minigames::prelude::*;
use std::ops::Range;

/// From the middle to a wall: for twelve beans, and at the least and most.
const USUAL_HALF: f32 = 9.0;
const USUAL_BEANS: f32 = 12.0;
const NARROWEST: f32 = 6.5;
pub(super) const WIDEST: f32 = 12.6;
pub(super) const WALL_THICKNESS: f32 = 0.8;
/// The walls look low, but nobody can jump or be blown over them.
const UNSEEN_HEIGHT: f32 = 14.0;
/// Seconds. They wait until every machine has heard that they will move.
const CLOSING: Range<f32> = 0.5..2.3;

pub const JAR_RADIUS: f32 = 0.95;
const JARS: usize = 4;
/// From the middle to the jars, as a share of the way to a wall.
const JAR_RING: Range<f32> = 0.6..0.66;
/// Beans start this far inside that ring, but no nearer the middle than this.
const START_INSET: f32 = 2.15;
const TIGHTEST_START: f32 = 2.4;

pub const POOL_RADIUS: f32 = 1.45;
/// Besides the one in the middle, four pools lie at each of these distances that the room has space for.
const POOL_RINGS: [f32; 2] = [4.9, 8.6];
pub const TURNTABLE_RADIUS: f32 = 5.2;
/// Radians a second.
const TURNTABLE_SPEED: f32 = 0.55;
/// How far pools and the turntable stand above the floor.
pub(super) const MAT_HEIGHT: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Cover to dodge round.
    Jars,
    /// No cover, but sticky pools to hop over and to lure a holder into.
    Honey,
    /// A turning floor round one jar. Running with it is fast, and against it slow.
    Turntable,
}

const LAYOUTS: [Layout; 3] = [Layout::Jars, Layout::Honey, Layout::Turntable];

/// From the middle to a wall, in a room for so many.
pub(super) fn half_for(beans: usize) -> f32 {
    (USUAL_HALF * (beans as f32 / USUAL_BEANS).sqrt()).clamp(NARROWEST, WIDEST)
}

/// The walls' latest move, between two distances from the middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Walls {
    from: f32,
    pub(super) to: f32,
    called_at: Tick,
}

impl Walls {
    pub(super) fn at_rest(half: f32) -> Self {
        Self { from: half, to: half, called_at: LONG_AGO }
    }

    pub(super) fn close_in(&mut self, to: f32, at: Tick) {
        *self = Self { from: self.half(seconds(at)), to, called_at: at };
    }

    /// From the middle to a wall.
    pub fn half(&self, time: f32) -> f32 {
        self.from.lerp(self.to, ease(CLOSING.start, CLOSING.end, time - seconds(self.called_at)))
    }

    pub(super) fn start_moving_at(&self) -> Tick {
        self.called_at + ticks(CLOSING.start)
    }

    pub(super) fn are_closing(&self, now: Tick) -> bool {
        (0.0..CLOSING.end).contains(&seconds(now - self.called_at))
    }
}

/// Something that slides in with the walls.
struct Slider {
    part: PartId,
    /// Where it is for each metre from the middle to a wall, and how far beyond that.
    share: Vec2,
    offset: Vec2,
}

impl Slider {
    fn spot(&self, half: f32) -> Vec2 {
        self.share * half + self.offset
    }
}

pub struct Room {
    pub layout: Layout,
    /// From the middle to a wall, at GO.
    pub first_half: f32,
    pub pools: Vec<Vec2>,
    /// Radians a second, toward a greater yaw.
    pub spin: f32,
    turntable: Option<PartId>,
    walls: Vec<Slider>,
    jars: Vec<Slider>,
}

impl Room {
    pub(super) fn build(level: &mut Level, rng: &mut Rng) -> Self {
        let layout = LAYOUTS[level.layout(LAYOUTS.len())];
        let half = half_for(level.beans());
        let tile = match layout {
            Layout::Jars => SKY.lighter(0.25),
            Layout::Honey => VIOLET.lighter(0.5),
            Layout::Turntable => MINT.lighter(0.3),
        };
        let tiles = Style { top: [CREAM, tile], trim: BLUE, pattern: Pattern::Checks(half / 5.0) };
        level.add(Part::slab(Vec3::ZERO, Vec2::splat(2.0 * half + 2.0)).styled(tiles));

        let mut room = Self {
            layout,
            first_half: half,
            pools: Vec::new(),
            spin: 0.0,
            turntable: None,
            walls: Vec::new(),
            jars: Vec::new(),
        };
        room.add_walls(level);
        let turn = rng.angle();
        let ring = rng.range(JAR_RING);
        match layout {
            // One distance for all, so that every start is as near to cover as another.
            Layout::Jars => around(JARS).for_each(|yaw| room.add_jar(level, heading(turn + yaw) * ring)),
            Layout::Honey => room.add_pools(level, turn),
            Layout::Turntable => room.add_turntable(level, rng.sign()),
        }
        level.start_in_ring(Vec3::ZERO, (half * ring - START_INSET).max(TIGHTEST_START));
        room
    }

    fn add_walls(&mut self, level: &mut Level) {
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let length = 2.0 * (self.first_half + WALL_THICKNESS);
            let size = side.abs() * WALL_THICKNESS + side.perp().abs() * length;
            let offset = side * WALL_THICKNESS / 2.0;
            let middle = lift(side * self.first_half + offset, UNSEEN_HEIGHT / 2.0 - 1.0);
            let part = level.add(Part::block(middle, lift(size, UNSEEN_HEIGHT)).role(Role::Moving));
            self.walls.push(Slider { part, share: side, offset });
        }
    }

    fn add_jar(&mut self, level: &mut Level, share: Vec2) {
        let half_height = UNSEEN_HEIGHT / 2.0;
        let middle = lift(share * self.first_half, half_height - 1.0);
        let part = level.add(Part::new(Shape::Disc { radius: JAR_RADIUS, half_height }, middle).role(Role::Moving));
        self.jars.push(Slider { part, share, offset: Vec2::ZERO });
    }

    fn add_pools(&mut self, level: &mut Level, turn: f32) {
        self.pools.push(Vec2::ZERO);
        for (distance, stagger) in POOL_RINGS.into_iter().zip([0.0, TAU / 8.0]) {
            let spots = around(4).map(|yaw| heading(turn + stagger + yaw) * distance);
            self.pools.extend(spots.filter(|spot| spot.abs().max_element() + POOL_RADIUS < self.first_half));
        }
        for &pool in &self.pools {
            level.add(mat(pool, POOL_RADIUS).surfaced(Surface::Sticky));
        }
    }

    fn add_turntable(&mut self, level: &mut Level, way: f32) {
        self.spin = way * TURNTABLE_SPEED;
        self.turntable = Some(level.add(mat(Vec2::ZERO, TURNTABLE_RADIUS).role(Role::Moving)));
        self.add_jar(level, Vec2::ZERO);
    }

    /// Where they are, with the walls so far from the middle.
    pub fn jars(&self, half: f32) -> impl Iterator<Item = Vec2> {
        self.jars.iter().map(move |jar| jar.spot(half))
    }

    /// The turntable waits for GO.
    pub(super) fn turned(&self, time: f32) -> Quat {
        Quat::from_rotation_y(self.spin * time.max(0.0))
    }

    pub(super) fn place_parts(&self, half: f32, time: f32, parts: &mut Parts) {
        for slider in self.walls.iter().chain(&self.jars) {
            let middle = &mut parts.pose[slider.part].translation;
            *middle = lift(slider.spot(half), middle.y);
        }
        if let Some(turntable) = self.turntable {
            parts.pose[turntable].rotation = self.turned(time);
        }
    }
}

/// A round patch that is just proud of the floor.
fn mat(spot: Vec2, radius: f32) -> Part {
    const HALF_THICKNESS: f32 = 0.3;
    Part::new(Shape::Disc { radius, half_height: HALF_THICKNESS }, lift(spot, MAT_HEIGHT - HALF_THICKNESS))
}
