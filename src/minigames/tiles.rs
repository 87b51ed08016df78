//! Hex-a-Gone: three floors of tiles that crumble once they are stood on.

use super::hex_floor::{Crumbling, HexFloor, TILE_PITCH, TileModels, tiles_within, whole_floor_model};
use super::prelude::*;

pub const FLOORS: usize = 3;
pub const FLOOR_GAP: f32 = 6.0;
/// Five rings make 91 tiles. A big party gets up to two more.
const RINGS: usize = 5;
const MOST_TILES: usize = FLOORS * tiles_within(RINGS + 2);
pub const SHAKE: Tick = ticks(0.55);
const SLIME: f32 = -(FLOORS as f32 - 1.0) * FLOOR_GAP - 6.0;
const COLORS: [Color; FLOORS] = [PINK, SKY, GREEN];

pub struct Tiles {
    pub floor: HexFloor,
}

/// When each tile was stepped on, floor after floor. A tile's number is also its part's.
pub type State = [Option<Tick>; MOST_TILES];

#[derive(Clone, Copy)]
pub struct Step {
    tile: usize,
}
wire!(struct Step { tile < MOST_TILES });

#[derive(Default)]
pub struct Brain {
    target: Option<usize>,
    /// How far off its aim is.
    error: Vec2,
    /// Whether it will hop to its target rather than walk, which spares the tiles between.
    hops: bool,
}

/// The first floor that feet at this height can still land on.
fn storey_below(height: f32) -> usize {
    (((-height - 0.4) / FLOOR_GAP).ceil().max(0.0) as usize).min(FLOORS - 1)
}

impl Tiles {
    fn count(&self) -> usize {
        FLOORS * self.floor.centres.len()
    }

    fn centre(&self, tile: usize) -> Vec2 {
        self.floor.centres[tile % self.floor.centres.len()]
    }

    fn storey(&self, tile: usize) -> usize {
        tile / self.floor.centres.len()
    }

    fn is_whole(&self, state: &State, storey: usize, spot: Vec2) -> bool {
        self.floor.tile_at(spot).is_some_and(|tile| state[storey * self.floor.centres.len() + tile].is_none())
    }

    /// The best whole tile of a floor within `range`: a few tiles off, central, and with more whole floor round it.
    fn choose(&self, arena: &Arena<Self>, bot: &mut Bot, storey: usize, range: f32) -> Option<usize> {
        let (spot, size) = (arena.beans.spot(bot.id), self.floor.centres.len());
        let near =
            |&tile: &usize| arena.state[tile].is_none() && self.centre(tile).distance_squared(spot) < range * range;
        let (muddle, foresight) = (bot.by_skill(5.0, 0.5), bot.by_skill(0.0, 0.4));
        let mut landings = [Vec2::MAX; MAX_BEANS];
        for rival in arena.rivals(bot.id).filter(|&rival| storey_below(arena.beans.feet(rival).y) == storey) {
            let flight = time_to_land(arena.beans, rival, -FLOOR_GAP * storey as f32).unwrap_or(0.0);
            landings[rival] = arena.beans.spot(rival) + flat(arena.beans.velocity[rival]) * flight;
        }
        cheapest((storey * size..(storey + 1) * size).filter(near), |&tile| {
            let centre = self.centre(tile);
            let sides = [vec2(1.0, 0.0), vec2(0.5, 0.87), vec2(-0.5, 0.87)].into_iter().flat_map(|side| [side, -side]);
            let company = sides.filter(|&side| self.is_whole(arena.state, storey, centre + side * TILE_PITCH)).count();
            let rivals = landings[..arena.beans.count].iter().filter(|landing| landing.distance_squared(centre) < 4.0);
            (centre.distance(spot) - 2.0 * TILE_PITCH).abs() * 0.3 + centre.length() * 0.12 - company as f32 * foresight
                + rivals.count() as f32 * 8.0 * foresight
                + bot.rng.unit() * muddle
        })
    }
}

fn color(storey: usize, tile: usize) -> Color {
    COLORS[storey].lighter([0.05, 0.3][HexFloor::ring_of(tile) % 2])
}

impl Minigame for Tiles {
    const INFO: Info = Info {
        id: "tiles",
        title: "Hex-a-Gone",
        goal: "Every tile you touch crumbles. Hop to save floor, and be the last one up.",
        mood: "cartoon",
        time_limit: ticks(120.0),
        kill_height: SLIME,
        handling: Handling { bump: 3.0, push: 0.6, dive: 0.7, ..Handling::USUAL },
        ..Info::USUAL
    };
    type State = State;
    type Event = Step;
    type Brain = Brain;
    /// With each floor whole.
    type Props = (TileModels, Vec<ModelId>);

    fn build(level: &mut Level, _: &mut LevelRng) -> (Self, State) {
        let floor = HexFloor::new(RINGS + level.beans().saturating_sub(8) / 10);
        for storey in 0..FLOORS {
            floor.lay(level, -FLOOR_GAP * storey as f32);
        }
        let radius = floor.rings as f32 * TILE_PITCH;
        level.start_in_ring(Vec3::ZERO, radius * 0.68);
        level.pitch = 0.56;
        level.overview = Shot { eye: vec3(0.0, 0.75, -2.3) * radius, target: vec3(0.0, -2.5, 0.0), follows: true };
        (Self { floor }, [None; MOST_TILES])
    }

    fn place_parts(&self, state: &State, time: f32, parts: &mut Parts) {
        for (present, stepped) in parts.present.iter_mut().zip(state) {
            *present = stepped.is_none_or(|at| time < seconds(at + SHAKE));
        }
    }

    fn play(&self, arena: &Arena<Self>, me: &mut OwnBean<Self>) {
        if let Some(tile) = arena.beans.floor(me.id).filter(|&tile| arena.state[tile].is_none()) {
            me.claim(Step { tile });
        }
    }

    fn accepts(&self, arena: &Arena<Self>, Fact { event, .. }: Fact<Step>) -> bool {
        event.tile < self.count() && arena.state[event.tile].is_none()
    }

    fn apply(&self, state: &mut State, fact: Fact<Step>) {
        state[fact.event.tile] = Some(fact.at);
    }

    /// Floors still below, for those who outlast the clock.
    fn score(&self, arena: &Arena<Self>, bean: BeanId) -> i32 {
        if arena.is_standing(bean) { ((arena.beans.feet(bean).y - SLIME + 0.5) / FLOOR_GAP) as i32 } else { 0 }
    }

    fn bot(&self, arena: &Arena<Self>, bot: &mut Bot, brain: &mut Brain) -> Input {
        let (beans, me, spot) = (arena.beans, bot.id, arena.beans.spot(bot.id));
        let (storey, underfoot) = (storey_below(beans.feet(me).y), beans.floor(me));
        let spoiled = brain.target.is_none_or(|tile| {
            arena.state[tile].is_some()
                || self.storey(tile) < storey
                || underfoot.is_some() && self.storey(tile) > storey && arena.now == beans.landed_at[me] + 1
        });
        if spoiled && (underfoot.is_some() || bot.thinks(arena.now)) {
            // With nothing in reach on this floor, it picks where to land on one below.
            brain.target = (storey..FLOORS).find_map(|storey| {
                let flight = time_to_land(beans, me, -FLOOR_GAP * storey as f32).unwrap_or(0.0)
                    + if underfoot.is_some() { 1.25 } else { 0.0 };
                self.choose(arena, bot, storey, (flight - 0.2) * RUN_SPEED + 0.8)
            });
            brain.target = brain.target.or_else(|| self.choose(arena, bot, storey, 9.0));
            brain.error = bot.rng.direction() * bot.rng.unit() * bot.by_skill(1.35, 0.4);
            brain.hops = bot.chance(0.75, 1.0);
        }
        let height = -FLOOR_GAP * brain.target.map_or(storey, |tile| self.storey(tile).max(storey)) as f32;
        let Some(target) = brain.target.map(|tile| self.centre(tile) + brain.error) else {
            return Input::run(-spot.normalize_or_zero());
        };
        let way = (target - spot).normalize_or_zero();
        let Some(tile) = underfoot else {
            let short = spot.distance(target) > RUN_SPEED * time_to_land(beans, me, height).unwrap_or(0.0) + 1.2;
            let dive = short && beans.velocity[me].y < 0.0 && spot.distance(target) < 6.0 && bot.chance(0.02, 0.25);
            return Input { dive, ..Input::run(glide(beans, me, target, height)) };
        };
        let stood = arena.state[tile].map_or(0, |at| arena.now - at);
        let hole_ahead = !self.is_whole(arena.state, storey, self.centre(tile) + way * TILE_PITCH);
        if brain.hops || hole_ahead {
            // It gets its breath back for as long as it dares.
            let jump = stood >= ticks(bot.by_skill(0.2, 0.42));
            return Input { jump, ..Input::run(if jump { way } else { arrive(beans, me, self.centre(tile)) * 0.5 }) };
        }
        Input { push: beans.push_target(me).is_some(), ..Input::run(way * 0.8) }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for (tile, at) in arena
            .state
            .iter()
            .enumerate()
            .filter_map(|(tile, at)| Some((tile, (*at)?)))
            .filter(|&(_, at)| arena.now - at < 2 * SHAKE)
        {
            let place = lift(self.centre(tile), -FLOOR_GAP * self.storey(tile) as f32);
            ear.once(at, tile, Sound::Crack.at(place));
            ear.once(at + SHAKE, tile, Sound::Crumble.at(place).scaled(0.7));
        }
    }

    fn dress(&self, set: &mut Set) -> Self::Props {
        let (mesh, rng) = (&mut set.scenery, &mut set.rng);
        props::plain(mesh, Vec3::Y * SLIME, [PLUM.mix(BLUE, 0.3), VIOLET.mix(BLUE, 0.4)], 0.8);
        for at in props::ring_of(rng, Vec2::ZERO, 24, 14.0..60.0, SLIME..SLIME) {
            props::swirl(mesh, rng, at, VIOLET.mix(BLUE, 0.4));
        }
        props::clouds(mesh, rng, 9, 60.0..110.0, -8.0..22.0, WHITE);
        for (index, at) in props::ring_of(rng, Vec2::ZERO, 8, 30.0..48.0, -9.0..5.0).into_iter().enumerate() {
            match index % 2 {
                0 => props::hot_air_balloon(mesh, at + Vec3::Y * 3.0, 3.6, sweet(index / 2)),
                _ => props::island(mesh, at - Vec3::Y * 3.0, 4.5, [GREEN, PINK][index / 2 % 2]),
            }
        }
        for (index, at) in props::ring_of(rng, Vec2::ZERO, 9, 120.0..140.0, SLIME..SLIME).into_iter().enumerate() {
            props::mountain(mesh, at, 38.0, rng.range(34.0..52.0), [[MINT, BLUE, VIOLET][index % 3], WHITE]);
        }
        (
            TileModels::new(set),
            (0..COLORS.len()).map(|storey| whole_floor_model(&self.floor, set, |tile| color(storey, tile))).collect(),
        )
    }

    fn draw(&self, view: &View<Self>, (models, floors): &mut Self::Props, scene: &mut Scene) {
        view.frame.kit.bubbles(scene, Vec3::Y * SLIME, 24.0, SKY, view.time);
        let size = self.floor.centres.len();
        for (storey, &floor) in floors.iter().enumerate() {
            let tiles = storey * size..(storey + 1) * size;
            if storey > 0 && tiles.clone().all(|tile| view.state[tile].is_none()) {
                scene.draw(floor, Affine3A::from_translation(view.parts.pose[tiles.start].translation), WHITE);
                continue;
            }
            for tile in tiles {
                let crumbles = view.state[tile].map_or(f32::MAX, |at| -view.since(at + SHAKE).max(-seconds(SHAKE)));
                models.draw(
                    view,
                    scene,
                    tile,
                    color(storey, tile % size),
                    Crumbling { time_left: crumbles, shake_time: seconds(SHAKE) },
                );
            }
        }
        for bean in view.beans.ids() {
            if let Outcome::Out { at } = view.standings[bean] {
                Burst::SPLASH.draw(
                    scene,
                    (view.frame.kit.puff, SKY),
                    lift(view.beans.spot(bean), SLIME),
                    view.since(at),
                    bean as u64,
                );
            }
        }
    }
}
