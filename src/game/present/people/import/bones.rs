//! Finding which of a rig's nodes are the skeleton's bones: by name where names say, and otherwise by shape.

use super::names::{ARM, BoneName, LEG};
use crate::formats::rigs::Rig;
use crate::game::present::people::skeleton::{ARMS, BONES, CHEST, HEAD, HIPS, LEGS, NECK, SPINE};
use crate::phys::math::Vec3;

/// A node for each bone that the rig has. It always has hips, a head, thighs and upper arms.
pub(super) type Matched = [Option<usize>; BONES];
/// The right one and the left one.
type Limbs = [[Option<usize>; 3]; 2];

/// How much two chains' lengths may differ, as a share, for them to be a pair of limbs.
const TWIN_TOLERANCE: f32 = 0.05;

/// The longest way on from a node.
#[derive(Clone, Copy)]
struct Onward {
    child: usize,
    reach: f32,
}

struct Tree<'a> {
    rig: &'a Rig,
    names: Vec<BoneName>,
    places: &'a [Vec3],
    /// Whether the mesh follows a node.
    weighted: &'a [bool],
    /// For each node. Helpers do not count.
    onward: Vec<Option<Onward>>,
}

pub(super) fn find(rig: &Rig, places: &[Vec3], weighted: &[bool]) -> Option<Matched> {
    // A mesh may be called `Hand.L` too. Meshes count as bones only in a figure made of rigid pieces.
    if rig.parts.iter().any(|part| part.skinned) {
        let is_prop: Vec<_> = rig.nodes.iter().map(|node| node.has_mesh && node.bind.is_none()).collect();
        if let Some(matched) = find_in(&Tree::new(rig, places, weighted, &is_prop)) {
            return Some(matched);
        }
    }
    let no_props = vec![false; rig.nodes.len()];
    find_in(&Tree::new(rig, places, weighted, &no_props))
}

fn find_in(tree: &Tree) -> Option<Matched> {
    let (arms, legs) = match (tree.named_limbs(ARM), tree.named_limbs(LEG)) {
        (Some(arms), Some(legs)) => (arms, legs),
        _ => tree.shaped_limbs()?,
    };
    let chest = tree.fork(arms)?;
    let hips = tree.named(None, "hips pelvis", &[]).or(tree.fork(legs))?;
    let head = tree.named(None, "head", &[]).or_else(|| tree.shaped_head(chest, arms, legs))?;

    let mut matched = [None; BONES];
    for (bones, nodes) in ARMS.into_iter().zip(arms).chain(LEGS.into_iter().zip(legs)) {
        for (bone, node) in bones.into_iter().zip(nodes) {
            matched[bone] = node;
        }
    }
    let back: Vec<_> = tree.lineage(chest).skip(1).take_while(|&node| !tree.is_under(hips, node)).collect();
    matched[HIPS] = Some(hips);
    matched[SPINE] = back.get(back.len() / 2).copied();
    matched[CHEST] = Some(chest).filter(|&chest| !tree.is_under(hips, chest));
    matched[NECK] = tree.lineage(head).skip(1).take_while(|&node| !tree.is_under(chest, node)).last();
    matched[HEAD] = Some(head);
    Some(matched)
}

impl<'a> Tree<'a> {
    fn new(rig: &'a Rig, places: &'a [Vec3], weighted: &'a [bool], is_prop: &[bool]) -> Self {
        let mut names: Vec<_> = rig.nodes.iter().map(|node| BoneName::new(&node.name)).collect();
        for (name, is_prop) in names.iter_mut().zip(is_prop) {
            name.is_helper |= is_prop;
        }
        let mut onward: Vec<Option<Onward>> = vec![None; names.len()];
        for &node in rig.order.iter().rev() {
            let counts = !names[node].is_helper && (rig.parts.is_empty() || weighted[node] || onward[node].is_some());
            let Some(parent) = rig.nodes[node].parent.filter(|_| counts) else { continue };
            let reach = places[node].distance(places[parent]) + onward[node].map_or(0.0, |way| way.reach);
            if onward[parent].is_none_or(|furthest| reach > furthest.reach) {
                onward[parent] = Some(Onward { child: node, reach });
            }
        }
        Self { rig, names, places, weighted, onward }
    }

    /// A node and then its ancestors.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.rig.nodes[node].parent)
    }

    fn is_under(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|above| above == ancestor)
    }

    fn next(&self, node: usize) -> Option<usize> {
        self.onward[node].map(|way| way.child)
    }

    fn chain(&self, node: usize) -> Vec<usize> {
        std::iter::successors(Some(node), |&node| self.next(node)).collect()
    }

    fn reach(&self, node: usize) -> f32 {
        self.onward[node].map_or(0.0, |way| way.reach)
    }

    /// Where a pair of limbs branch.
    fn fork(&self, [right, left]: Limbs) -> Option<usize> {
        let left = left[0]?;
        self.lineage(right[0]?).find(|&node| self.is_under(left, node))
    }

    /// Of the nodes with the first ending that any has, one that the mesh follows, then a joint, then the nearest the root.
    fn named(&self, side: Option<usize>, endings: &str, taken: &[Option<usize>]) -> Option<usize> {
        endings.split(' ').find_map(|ending| {
            let fits = |&node: &usize| {
                let name = &self.names[node];
                name.side == side && !name.is_helper && name.ends_in(ending) && !taken.contains(&Some(node))
            };
            let fitting = self.rig.order.iter().copied().filter(fits);
            fitting.min_by_key(|&node| (!self.weighted[node], self.rig.nodes[node].bind.is_none()))
        })
    }

    fn named_limbs(&self, [upper, lower, end]: [&str; 3]) -> Option<Limbs> {
        let limb = |side: usize| {
            let lower = self.named(Some(side), lower, &[]);
            let upper = self.named(Some(side), upper, &[lower])?;
            let lower = lower.or(self.next(upper));
            let end = self.named(Some(side), end, &[lower]).or(lower.and_then(|lower| self.next(lower)));
            Some([Some(upper), lower, end])
        };
        Some([limb(0)?, limb(1)?])
    }

    /// Where each pair of like chains with one parent starts, the longest first.
    fn twin_chains(&self) -> Vec<[usize; 2]> {
        let long = self.rig.order.iter().map(|&node| (node, self.chain(node).len())).filter(|&(_, length)| length >= 3);
        let long: Vec<_> = long.collect();
        let mut twins = Vec::new();
        for (index, &(one, length)) in long.iter().enumerate() {
            let unlikeness = |other: usize| (self.reach(one) - self.reach(other)).abs();
            let siblings = long[index + 1..]
                .iter()
                .filter(|&&(other, own)| own == length && self.rig.nodes[other].parent == self.rig.nodes[one].parent);
            let twin =
                siblings.map(|&(other, _)| other).find(|&other| unlikeness(other) < TWIN_TOLERANCE * self.reach(one));
            if let Some(twin) = twin {
                twins.push([one, twin]);
            }
        }
        twins.sort_by(|a, b| self.reach(b[0]).total_cmp(&self.reach(a[0])));
        twins
    }

    /// The arms and the legs are the two longest pairs of twin chains. The legs branch nearer the root, or lower.
    fn shaped_limbs(&self) -> Option<(Limbs, Limbs)> {
        let twins = self.twin_chains();
        let mut pairs = [*twins.first()?, *twins.get(1)?];
        let rank = |pair: &[usize; 2]| (self.lineage(pair[0]).count(), self.places[pair[0]].y);
        if rank(&pairs[0]) < rank(&pairs[1]) {
            pairs.reverse();
        }
        let [mut arms, mut legs] = pairs.map(|pair| pair.map(|start| self.limb_along(start)));
        // It is taken to face +z, as both formats ask, until its feet say otherwise.
        legs.sort_by(|a, b| self.places[a[0]].x.total_cmp(&self.places[b[0]].x));
        let leftward = self.places[legs[1][0]] - self.places[legs[0][0]];
        arms.sort_by(|a, b| self.places[a[0]].dot(leftward).total_cmp(&self.places[b[0]].dot(leftward)));
        Some((arms.map(|limb| limb.map(Some)), legs.map(|limb| limb.map(Some))))
    }

    /// The two longest bones in a row, which passes over a collarbone and fingers.
    fn limb_along(&self, start: usize) -> [usize; 3] {
        let length = |from: usize, to: usize| self.places[from].distance(self.places[to]);
        let shorter = |limb: &[usize; 3]| length(limb[0], limb[1]).min(length(limb[1], limb[2]));
        let chain = self.chain(start);
        let limbs = chain.windows(3).map(|limb| [limb[0], limb[1], limb[2]]);
        limbs.max_by(|a, b| shorter(a).total_cmp(&shorter(b))).unwrap_or([start; 3])
    }

    /// What grows from the chest and is no limb is a neck and then a head, or only a head.
    fn shaped_head(&self, chest: usize, arms: Limbs, legs: Limbs) -> Option<usize> {
        let is_limb = |node| arms.iter().chain(&legs).flat_map(|limb| limb[0]).any(|limb| self.is_under(limb, node));
        let rest =
            self.rig.order.iter().copied().filter(|&node| self.rig.nodes[node].parent == Some(chest) && !is_limb(node));
        let neck = rest.max_by(|&a, &b| self.reach(a).total_cmp(&self.reach(b)))?;
        self.next(neck).or(Some(neck))
    }
}
