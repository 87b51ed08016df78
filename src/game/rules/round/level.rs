//! A level as plain data: its parts, its start, and where it is best seen from.

use super::info::{Info, Kind};
use super::ledger::GENTLE_OPENING;
use super::part::{Part, PartId};
use super::route::Route;
use super::setup::{Placement, Setup};
use crate::game::rules::base::{BeanId, MAX_BEANS, Rng, Tick};
use crate::game::rules::bean::tuning::HALF_HEIGHT;
use crate::game::rules::bean::{Beans, Bounds, Handling};
use crate::game::rules::show::Team;
use crate::gfx::Style;
use crate::phys::Shape;
use crate::phys::math::{PI, Vec2, Vec3, around, flat, heading, lift, vec2, vec3};
use std::ops::{Deref, DerefMut};

/// Of the round's seed. Lower ones are the room's and the bots'.
const LAYOUT_STREAM: u64 = 1000;
/// The party that levels are tuned for.
const USUAL_BEANS: f32 = 12.0;
const USUAL_PITCH: f32 = 0.28;
/// Metres between beans that line up: at least, and from side to side at most.
const START_SPACING: f32 = 1.15;
const WIDEST_START_SPACING: f32 = 1.7;
/// Metres that a bean may get beyond the level.
const THROWN_PAST: f32 = 14.0;
/// How far beans that start in a ring may back out of it.
const RING_SLACK: f32 = 0.5;

/// Chance that is the same on every machine, because it is lent only to `build`.
pub struct LevelRng(Rng);

impl LevelRng {
    pub(super) fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl Deref for LevelRng {
    type Target = Rng;
    fn deref(&self) -> &Rng {
        &self.0
    }
}

impl DerefMut for LevelRng {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.0
    }
}

/// The start area, which beans cannot leave before GO: a rectangle, grown all round by `radius`.
#[derive(Clone, Copy, Debug, Default)]
pub struct StartArea {
    pub centre: Vec2,
    pub half: Vec2,
    pub radius: f32,
}

impl StartArea {
    /// The nearest spot inside.
    pub fn confine(&self, spot: Vec2) -> Vec2 {
        let core = spot.clamp(self.centre - self.half, self.centre + self.half);
        if core.distance(spot) <= self.radius { spot } else { core + (spot - core).clamp_length_max(self.radius) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub eye: Vec3,
    pub target: Vec3,
    /// Both points are then measured from the middle of the pack.
    pub follows: bool,
}

pub struct Level {
    pub info: Info,
    pub setup: Setup,
    pub parts: Vec<Part>,
    pub start_area: StartArea,
    /// A race must have one, or the room refuses every finish.
    pub route: Option<Route>,
    pub overview: Shot,
    /// The yaw that a camera left alone comes back to. Without one it follows its bean round.
    pub outlook: Option<f32>,
    /// How far such a camera looks down, in radians. Floors with holes in read better from higher up.
    pub pitch: f32,
    /// Worked out from the parts, once `build` has added them.
    pub bounds: Bounds,

    // By bean.
    pub starts: [Placement; MAX_BEANS],
    /// Dealt in turn along the line-up in a game of teams, so that Blue has the odd bean.
    pub teams: [Option<Team>; MAX_BEANS],
    pub handling: [Handling; MAX_BEANS],
    /// How often each comes back when it would be out. A helping hand brings one in a game of survival.
    pub spare_lives: [u8; MAX_BEANS],
    slots: [usize; MAX_BEANS],
}

impl Level {
    /// Empty, but for the line-up.
    pub(super) fn new(info: &Info, setup: &Setup, rng: &mut LevelRng) -> Self {
        let mut line_up: Vec<_> = (0..setup.entrants.count()).collect();
        rng.shuffle(&mut line_up);
        let mut slots = [0; MAX_BEANS];
        let mut teams = [None; MAX_BEANS];
        let mut handling = [if setup.extras { info.handling } else { info.handling.without_extras() }; MAX_BEANS];
        let mut spare_lives = [0; MAX_BEANS];
        for bean in setup.helped.iter() {
            handling[bean] = handling[bean].with_helping_hand();
            spare_lives[bean] = u8::from(info.kind == Kind::Survival);
        }
        for (bean, slot) in setup.entrants.iter().zip(line_up) {
            slots[bean] = slot;
            if info.kind == Kind::Teams {
                teams[bean] = Some(Team::BOTH[slot % 2]);
            }
        }
        Self {
            info: info.clone(),
            setup: *setup,
            parts: Vec::new(),
            start_area: StartArea::default(),
            route: None,
            overview: Shot::default(),
            outlook: None,
            pitch: USUAL_PITCH,
            bounds: Bounds::between(Vec3::ZERO, Vec3::ZERO),
            starts: [Placement::default(); MAX_BEANS],
            teams,
            handling,
            spare_lives,
            slots,
        }
    }

    /// How many play.
    pub fn beans(&self) -> usize {
        self.setup.entrants.count()
    }

    /// A bean's place in a line-up that the seed shuffled. Deal anything out by this, never by seat.
    pub fn slot(&self, bean: BeanId) -> usize {
        self.slots[bean]
    }

    /// Which of so many layouts to build: by the seed, or without the extras, always the first.
    pub fn layout(&self, count: usize) -> usize {
        if self.setup.extras { Rng::stream(self.setup.seed, LAYOUT_STREAM).below(count) } else { 0 }
    }

    /// Whether the round has only just begun, so that hazards only knock and floors hold.
    pub fn is_gentle(&self, now: Tick) -> bool {
        self.setup.extras && now < GENTLE_OPENING
    }

    pub fn team_size(&self, team: Team) -> usize {
        self.teams.iter().filter(|&&other| other == Some(team)).count()
    }

    /// How much wider than for twelve beans a level must be to give each the same room. Never below 1.
    pub fn growth(&self) -> f32 {
        (self.beans() as f32 / USUAL_BEANS).max(1.0).sqrt()
    }

    pub fn add(&mut self, part: Part) -> PartId {
        self.parts.push(part);
        self.parts.len() - 1
    }

    /// A round floor at the origin, with the beans in a ring on it and the overview looking down. `radius` is for
    /// twelve beans; it returns the one for this party.
    pub fn add_round_arena(&mut self, radius: f32, style: Style) -> f32 {
        const HALF_THICKNESS: f32 = 0.5;
        const START_INSET: f32 = 2.0;
        let radius = radius * self.growth();
        self.add(
            Part::new(Shape::Disc { radius, half_height: HALF_THICKNESS }, Vec3::NEG_Y * HALF_THICKNESS).styled(style),
        );
        self.start_in_ring(Vec3::ZERO, radius - START_INSET);
        self.overview = Shot { eye: vec3(0.0, 1.2, -2.0) * radius, target: Vec3::ZERO, follows: false };
        radius
    }

    /// Walls round a rectangle of floor, with unseen ones above them that nobody can jump.
    pub fn fence(&mut self, centre: Vec2, half: Vec2, height: f32, style: Style) {
        const THICKNESS: f32 = 0.8;
        for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
            let middle = centre + side * (half + THICKNESS / 2.0);
            let size = side.abs() * THICKNESS + side.perp().abs() * (2.0 * half + vec2(2.0 * THICKNESS, 0.0));
            self.add(Part::block(lift(middle, 6.0), lift(size, 14.0)));
            self.add(Part::block(lift(middle, height / 2.0 - 0.2), lift(size, height + 0.4)).styled(style));
        }
    }

    /// Lines the beans up facing +z, in as few rows as fit the start area, given the middle of its floor.
    pub fn start_in_rows(&mut self, centre: Vec3, half: Vec2) {
        self.start_area = StartArea { centre: flat(centre), half, radius: 0.0 };
        let most_abreast = (2.0 * half.x / START_SPACING) as usize + 1;
        let rows = self.beans().div_ceil(most_abreast);
        let columns = self.beans().div_ceil(rows);
        let spacing = (2.0 * half.x / (columns.max(2) - 1) as f32).min(WIDEST_START_SPACING);
        for bean in self.setup.entrants.iter() {
            let row = self.slot(bean) / columns;
            let column = self.slot(bean) % columns;
            let across = (column as f32 - (columns - 1) as f32 / 2.0) * spacing;
            let along = ((rows - 1) as f32 / 2.0 - row as f32) * START_SPACING;
            self.starts[bean] = Placement { feet: centre + vec3(across, 0.0, along), yaw: 0.0 };
        }
    }

    /// Stands the beans in a circle facing its middle, in a start area a little wider.
    pub fn start_in_ring(&mut self, centre: Vec3, radius: f32) {
        self.start_area = StartArea { centre: flat(centre), half: Vec2::ZERO, radius: radius + RING_SLACK };
        let bearings: Vec<_> = around(self.beans()).collect();
        for bean in self.setup.entrants.iter() {
            let bearing = bearings[self.slot(bean)];
            self.starts[bean] = Placement { feet: centre + lift(heading(bearing) * radius, 0.0), yaw: bearing + PI };
        }
    }

    /// Takes in every part and start, with room for beans to be thrown past them and to fall.
    pub(super) fn fit_bounds(&mut self) {
        let mut least = Vec3::INFINITY;
        let mut most = Vec3::NEG_INFINITY;
        for part in &self.parts {
            least = least.min(part.pose.translation - part.reach());
            most = most.max(part.pose.translation + part.reach());
        }
        for start in self.starts {
            least = least.min(start.feet);
            most = most.max(start.feet);
        }
        least.y = self.info.kill_height;
        self.bounds = Bounds::between(least - THROWN_PAST, most + THROWN_PAST);
    }

    pub(super) fn beans_at_start(&self) -> Beans {
        let mut beans = Beans::new(self.setup.entrants);
        for bean in beans.ids() {
            beans.position[bean] = self.starts[bean].feet + Vec3::Y * HALF_HEIGHT;
            beans.yaw[bean] = self.starts[bean].yaw;
        }
        beans
    }
}
