//! A person's bean shows through whatever hides it, as a shape in its own colour.

use super::framing::Framing;
use crate::game::rules::base::MAX_BEANS;
use crate::game::rules::bean::tuning::{HALF_HEIGHT, RADIUS};
use crate::game::rules::client::Client;
use crate::game::rules::round::Moment;
use crate::gfx::{Color, Mesh, Model, Scene};
use crate::phys::math::vec2;

const SIDES: usize = 8;
/// A bean's outline from the bottom up, in shares of its radius and of half its height.
const PROFILE: [(f32, f32); 6] = [(0.0, -1.0), (0.8, -0.8), (1.0, -0.3), (0.9, 0.45), (0.6, 0.87), (0.0, 1.0)];
const PALENESS: f32 = 0.35;
const OPACITY: f32 = 0.75;

/// Call for each new place.
pub fn build(scene: &mut Scene) {
    let profile = PROFILE.map(|(across, up)| vec2(across * RADIUS, up * HALF_HEIGHT));
    let mesh = Mesh::build(SIDES, |mesh| mesh.pen(Color::WHITE).radiant().lathe(&profile));
    scene.silhouette = Some(scene.models.add(Model::new(mesh).see_through().batched()));
}

/// Each is only for the pane that its player looks at.
pub fn draw(
    client: &Client,
    round: &Moment,
    framing: &Framing,
    colors: &[Color; MAX_BEANS],
    blend: f32,
    scene: &mut Scene,
) {
    for (player, seat) in client.players().filter(|&(_, seat)| round.is_standing(seat)) {
        let middle = round.last_position[seat].lerp(round.beans.position[seat], blend);
        scene.show_through(framing.pane_of(player), middle, colors[seat].lighter(PALENESS).alpha(OPACITY));
    }
}
