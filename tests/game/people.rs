//! The built-in people: their cost, and their clips.

use beanfeast::game::present::art::figure::{self, Detail};
use beanfeast::game::present::people::{Move, Person, tailor};
use beanfeast::game::rules::show::{Content, Look};
use beanfeast::gfx::{Color, Mesh};
use beanfeast::phys::math::{Affine3A, Vec3};
use std::collections::BTreeSet;

const COLORS: [Color; 2] = [Color::hex(0x123456), Color::hex(0xabcdef)];

/// Where a mesh's vertices are at one moment of a clip, each following its heaviest joint.
pub fn posed(person: &Person, mesh: &Mesh, clip: Move, phase: f32) -> Vec<Vec3> {
    let bones = person.skeleton.frames(&person.clips.get(clip).at(phase));
    let joints: Vec<_> = tailor::joints(bones, [Affine3A::IDENTITY; 2]).collect();
    mesh.vertices.iter().map(|vertex| joints[vertex.joint as usize].transform_point3(vertex.position.into())).collect()
}

pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

fn everyone(sides: usize, detail: Detail) -> impl Iterator<Item = Mesh> {
    (0..Content::load().people.len())
        .map(move |costume| Mesh::build(sides, |mesh| tailor::build(mesh, costume, COLORS, detail)))
}

#[test]
fn each_person_wears_the_seats_colour_and_costs_no_more_than_an_average_bean() {
    let Look { hat: hats, pattern: patterns, .. } = Look::CHOICES;
    for (sides, detail) in [(11, Detail::Fine), (7, Detail::Coarse), (4, Detail::Speck)] {
        let bean = |index: usize| {
            let look = Look { hat: index % hats, pattern: index / hats, ..Look::default() };
            Mesh::build(sides, |mesh| figure::build(mesh, look, COLORS, detail)).triangles.len()
        };
        let average = (0..hats * patterns).map(bean).sum::<usize>() / (hats * patterns);
        let mut wardrobes = BTreeSet::new();
        for mesh in everyone(sides, detail) {
            assert!(mesh.triangles.len() <= average, "{} triangles, against {average}", mesh.triangles.len());
            let colors: BTreeSet<_> = mesh.vertices.iter().map(|vertex| vertex.color.0).collect();
            assert!(colors.contains(&COLORS[0].0));
            assert!(wardrobes.insert(colors), "two people are dressed alike");
        }
    }
}

#[test]
fn every_clip_moves_and_keeps_its_person_near_the_floor() {
    let person = tailor::everyman();
    let mesh = everyone(11, Detail::Fine).next().unwrap();
    for clip in Move::ALL {
        let moments: Vec<_> = (0..=20).map(|step| posed(&person, &mesh, clip, step as f32 / 20.0)).collect();
        assert_ne!(moments[0], moments[7], "{clip:?} stands still");
        for (low, high) in moments.iter().map(|points| bounds(points)) {
            // A hat may dip into the floor in a roll.
            let deepest = if clip == Move::Roll { -0.25 } else { -0.05 };
            assert!(low.y > deepest && low.y < 0.25 && high.y < 1.7, "{clip:?} reaches from {low} to {high}");
        }
    }
}

#[test]
fn loops_end_as_they_begin() {
    let person = tailor::everyman();
    let mesh = everyone(7, Detail::Coarse).next().unwrap();
    let loops =
        [Move::Idle, Move::Walk, Move::Jog, Move::Sprint, Move::Fall, Move::Dance, Move::Wave, Move::Shove, Move::Ride];
    for clip in loops {
        let [first, last] = [0.0, 1.0].map(|phase| posed(&person, &mesh, clip, phase));
        assert!(first.iter().zip(last).all(|(first, last)| first.distance(last) < 1e-3), "{clip:?} jumps");
    }
}
