//! A set of bugs, as one bit each.

use crate::game::rules::base::wire::{Parsed, Reader, Wire, Writer, below};

pub const MAX_BUGS: usize = 100;
/// Enough for any bug's number.
pub(super) const ID_BITS: u32 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BugSet(pub u128);

impl BugSet {
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, bug: usize) -> bool {
        self.0 & (1 << bug) != 0
    }

    pub fn insert(&mut self, bug: usize) {
        self.0 |= 1 << bug;
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// One more than the highest bug's number.
    pub(super) fn span(self) -> u32 {
        u128::BITS - self.0.leading_zeros()
    }

    /// From the lowest number up.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let lowest = rest.trailing_zeros() as usize;
            // This clears the lowest bit that is set.
            rest &= rest - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<usize> for BugSet {
    fn from_iter<T: IntoIterator<Item = usize>>(bugs: T) -> Self {
        let mut set = Self::default();
        for bug in bugs {
            set.insert(bug);
        }
        set
    }
}

/// As a list, since a mouthful is few. Each bug follows a set bit, and a clear bit ends the list.
impl Wire for BugSet {
    fn write(&self, wire: &mut Writer) {
        for bug in self.iter() {
            wire.put(&true);
            wire.bits(bug as u32, ID_BITS);
        }
        wire.put(&false);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        let mut set = Self::default();
        while wire.take()? {
            let bug = below(wire.bits(ID_BITS)?, MAX_BUGS as u32)?;
            set.insert(bug as usize);
        }
        Ok(set)
    }
}
