//! Three floors in the sky, over a sea of slime.

use super::rules::*;
use crate::minigames::prelude::*;
use crate::minigames::shared::hex_floor::{Crumbling, HexFloor, TileModels, whole_floor_model};

const COLORS: [Color; FLOORS] = [PINK, SKY, GREEN];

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
        for storey in 0..FLOORS {
            untouched_floors.push(whole_floor_model(&self.floor, set, |tile| color(storey, tile)));
        }
        Props { tiles, untouched_floors }
    }

    fn draw(&self, view: &View<Self>, props: &mut Props, scene: &mut Scene) {
        view.frame.kit.bubbles(scene, Vec3::Y * SLIME, 24.0, SKY, view.time);
        for storey in 0..FLOORS {
            draw_floor(self, view, props, storey, scene);
        }
        for bean in view.beans.ids() {
            if let Outcome::Out { at } = view.standings[bean] {
                let place = lift(view.beans.spot(bean), SLIME);
                Burst::SPLASH.draw(scene, (view.frame.kit.puff, SKY), place, view.since(at), bean as u64);
            }
        }
    }

    fn sounds(&self, arena: &Arena<Self>, ear: &mut Ear) {
        for (tile, at) in arena.state.iter() {
            if arena.now - at < 2 * SHAKE {
                let place = lift(self.centre(tile), height_of(self.storey(tile)));
                ear.once(at, tile, sounds::CRACK.at(place));
                ear.once(at + SHAKE, tile, sounds::CRUMBLE.at(place).scaled(0.7));
            }
        }
    }
}

fn color(storey: usize, tile: usize) -> Color {
    COLORS[storey].lighter([0.05, 0.3][HexFloor::ring_of(tile) % 2])
}

fn draw_floor(game: &Tiles, view: &View<Tiles>, props: &Props, storey: usize, scene: &mut Scene) {
    let tiles = game.tiles_of(storey);
    let untouched = tiles.clone().all(|tile| view.state.is_untouched(tile));
    if storey > 0 && untouched {
        let middle = view.parts.pose[tiles.start].translation;
        scene.draw(props.untouched_floors[storey], Affine3A::from_translation(middle), WHITE);
        return;
    }
    let shake_time = seconds(SHAKE);
    for (index, tile) in tiles.enumerate() {
        let time_left = match view.state[tile] {
            Some(at) => (-view.since(at + SHAKE)).min(shake_time),
            None => f32::MAX,
        };
        props.tiles.draw(view, scene, tile, color(storey, index), Crumbling { time_left, shake_time });
    }
}
