//! Seeded chance (SplitMix64), a running hash (FNV-1a over words), and a hash that keeps secrets.

use crate::phys::math::{TAU, Vec2, heading};
use blake2::{Blake2s256, Digest};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// One of many unrelated sequences that a seed gives.
    pub fn stream(seed: u64, number: u64) -> Self {
        Self(Self(seed).bits() ^ Self(!number).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }

    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// Evenly from `-limit` to `limit`.
    pub fn spread(&mut self, limit: f32) -> f32 {
        self.range(-limit..limit)
    }

    /// A bell curve about zero.
    pub fn bell(&mut self, deviation: f32) -> f32 {
        (self.spread(1.0) + self.spread(1.0) + self.spread(1.0)) * deviation
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn angle(&mut self) -> f32 {
        self.unit() * TAU
    }

    pub fn direction(&mut self) -> Vec2 {
        heading(self.angle())
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hash(pub u64);

impl Default for Hash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hash {
    pub fn feed(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
    }
}

/// Says nothing about what went into it.
pub fn one_way(parts: &[&[u8]]) -> u64 {
    let digest = Blake2s256::digest(parts.join(&0));
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}
