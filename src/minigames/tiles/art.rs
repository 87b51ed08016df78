//! Three floors in the sky, over a sea of slime.

use super::rules::*;
use crate::game::rules::round::ledger::{COMEBACK_GRACE, GENTLE_OPENING};
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{
    Crumbling, HexFloor, TileModels, doomed, sound_of_surface, surface_color, whole_floor_model,
};

const COLORS: [Color; FLOORS] = [PINK, SKY, GREEN];
/// So many beeps, a second apart, count down to the end of the opening.
const BEEPS: Tick = 3;
/// A storey is drawn tile by tile from this long before it unravels, so that its tiles can blush.
const UNRAVELLING_WARNING: Tick = ticks(2.0);
/// Cameras keep a tile that is under a bean in frame from this long before it falls.
const DANGER_TIME: Tick = ticks(2.0);

pub struct Props {
    tiles: TileModels,
    /// Each storey as it is before anyone lands on it.
    untouched_floors: Vec<ModelId>,
}

impl Art for Tiles {
    type Props = Props;

    fn dress(&self, set: &mut Set) -> Props {
        set.backdrop("slime_sea", Vec3::Y * SLIME);
        let tiles = TileModels::new(set);
        let mut untouched_floors = Vec::new();
        for (storey, floor) in self.floors.iter().enumerate() {
            let first = self.tiles_of(storey).start;
            let look = |index: usize| (self.tiles[first + index].surface, color(self, first + index));
            untouched_floors.push(whole_floor_model(floor, set, look));
        }
        Props { tiles, untouched_floors }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        view.frame.kit.bubbles(scene, Vec3::Y * SLIME, 24.0, SKY, view.time);
        for storey in 0..FLOORS {
            draw_floor(self, view, props, storey, scene);
        }
        for bean in view.standing() {
            draw_protection(view, bean, scene);
        }
        for bean in view.beans.ids() {
            if let Outcome::Out { at } = view.standings[bean] {
                let place = lift(view.beans.spot(bean), SLIME);
                Burst::SPLASH.draw(scene, (view.frame.kit.puff, SKY), place, view.since(at), bean as u64);
            }
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        count_down_opening(arena, ear);
        for from in UNRAVELS_FROM {
            ear.once(ticks(from) - UNRAVELLING_WARNING, 0, sounds::CRUMBLE.everywhere().pitched(0.5));
        }
        for (index, tile) in self.tiles.iter().enumerate() {
            let at = self.cracks_at(arena.state, index);
            if !(0..2 * tile.shake()).contains(&(arena.now - at)) {
                continue;
            }
            ear.once(at, index, sounds::CRACK.at(tile.top()));
            ear.once(at + tile.shake(), index, sounds::CRUMBLE.at(tile.top()).scaled(0.7));
            if matches!(tile.surface, Surface::Bouncy(_)) && !arena.state.is_untouched(index) {
                ear.once(at, index, sounds::BOING.at(tile.top()).pitched(0.6).scaled(2.0));
            }
        }
        for bean in arena.standing() {
            if let Some(tile) = self.tile_below(arena, bean) {
                sound_of_surface(arena, bean, self.tiles[tile].surface, ear);
            }
        }
    }

    fn dangers(&self, arena: &Arena<Self>, points: &mut Vec<Vec3>) {
        let underfoot = arena.standing().filter_map(|bean| self.tile_below(arena, bean));
        let going =
            underfoot.filter(|&tile| (0..DANGER_TIME).contains(&(self.falls_at(arena.state, tile) - arena.now)));
        points.extend(going.map(|tile| self.tiles[tile].top()));
    }
}

fn count_down_opening(arena: &Arena<Tiles>, ear: &mut Ear) {
    if !arena.level.setup.extras {
        return;
    }
    for beep in 1..=BEEPS {
        ear.once(GENTLE_OPENING - beep * ticks(1.0), 0, sounds::BEEP.everywhere().scaled(0.6));
    }
    ear.once(GENTLE_OPENING, 0, sounds::BEEP.everywhere().pitched(1.5));
}

/// A ring round a bean that cracks nothing. It closes in as its time runs out.
fn draw_protection(view: &View<Tiles>, bean: BeanId, scene: &mut Scene) {
    if view.now < 0 || !view.is_protected(bean) {
        return;
    }
    let ends_at = GENTLE_OPENING.max(view.ledger.spared_at[bean] + COMEBACK_GRACE);
    let share_left = ramp(0.0, seconds(COMEBACK_GRACE), -view.since(ends_at));
    let feet = view.frame.positions[bean] - Vec3::Y * (HALF_HEIGHT - 0.1);
    scene.draw_at(view.frame.kit.ring, feet, Quat::IDENTITY, 0.5 + 0.7 * share_left, RED.mix(YELLOW, share_left));
}

fn color(game: &Tiles, tile: usize) -> Color {
    let Tile { storey, surface, .. } = game.tiles[tile];
    let ring = HexFloor::ring_of(tile - game.tiles_of(storey).start);
    let plain = COLORS[storey].lighter([0.05, 0.3][ring % 2]);
    match surface_color(surface) {
        // Its storey's colour shows through, so that the floors can be told apart.
        Some(ice) if surface == Surface::Ice => ice.mix(COLORS[storey], 0.15),
        Some(special) => special,
        None => plain,
    }
}

fn draw_floor(game: &Tiles, view: &View<Tiles>, props: &Props, storey: usize, scene: &mut Scene) {
    let tiles = game.tiles_of(storey);
    let untouched = tiles.clone().all(|tile| view.state.is_untouched(tile));
    if storey > 0 && untouched && view.now < ticks(UNRAVELS_FROM[storey]) - UNRAVELLING_WARNING {
        let middle = view.parts.pose[tiles.start].translation;
        scene.draw(props.untouched_floors[storey], Affine3A::from_translation(middle), WHITE);
        return;
    }
    for tile in tiles {
        let shake_time = seconds(game.tiles[tile].shake());
        let mut time_left = -view.since(game.falls_at(view.state, tile));
        let mut color = color(game, tile);
        if view.state.is_untouched(tile) {
            color = doomed(view, color, time_left - shake_time);
        } else {
            // A step shows at once, though the picture is a little behind the rules.
            time_left = time_left.min(shake_time);
        }
        props.tiles.draw(view, scene, tile, color, Crumbling { time_left, shake_time });
    }
}
