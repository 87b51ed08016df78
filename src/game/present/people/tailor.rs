//! The built-in people: the skeleton that they share, and a mesh for each costume.

use super::costumes::COSTUMES;
use super::dressing::{ARM, LEG, SKULL, SKULL_SIZE, TRUNK_BONES, Tailor};
use super::person::{Clips, Person};
use super::skeleton::{ARMS, BONES, HEAD, LEGS, NECK, SIDES, Skeleton};
use crate::game::present::art::figure::Detail;
use crate::gfx::{Color, Mesh};
use crate::phys::math::{Affine3A, Quat, Vec3, vec3};

const TRUNK_RADIUS: f32 = 0.21;

pub fn everyman() -> Person {
    let mut pivots = [Vec3::ZERO; BONES];
    for (bone, height) in TRUNK_BONES.into_iter().chain([(NECK, 0.75), (HEAD, 0.78)]) {
        pivots[bone].y = height;
    }
    for (limbs, measures) in [(ARMS, ARM), (LEGS, LEG)] {
        for (bones, side) in limbs.into_iter().zip(SIDES) {
            for (bone, height) in bones.into_iter().zip(measures.heights) {
                pivots[bone] = vec3(side * measures.across, height, 0.0);
            }
        }
    }
    let skeleton = Skeleton::new(pivots, [Quat::IDENTITY; BONES], SKULL.y + SKULL_SIZE.y, TRUNK_RADIUS);
    Person { skeleton, clips: Clips::gather(|_| None) }
}

/// Adds the hat's and the eyes' joints to the bones', given how each of the two is moved about its own middle.
pub fn joints(bones: [Affine3A; BONES], [hat, eyes]: [Affine3A; 2]) -> impl Iterator<Item = Affine3A> {
    let about_skull =
        |moved| bones[HEAD] * Affine3A::from_translation(SKULL) * moved * Affine3A::from_translation(-SKULL);
    bones.into_iter().chain([about_skull(hat), about_skull(eyes)])
}

/// `costume` is a place in `data/looks.ron`'s list of people.
pub fn build(mesh: &mut Mesh, costume: usize, [color, accent]: [Color; 2], detail: Detail) {
    COSTUMES[costume](&mut Tailor { mesh, detail, color, accent });
}
