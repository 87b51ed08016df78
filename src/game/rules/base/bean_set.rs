//! Seats, and sets of them.

use super::wire::{Parsed, Reader, Wire, Writer};

/// A seat in the show, and that seat's bean in a round.
pub type BeanId = usize;
pub const MAX_BEANS: usize = 32;
pub const MIN_BEANS: usize = 2;
/// People at one screen.
pub const MAX_PLAYERS: usize = 4;

/// A bit for each bean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BeanSet(u32);

impl BeanSet {
    pub const NONE: Self = Self(0);

    /// The first so many seats.
    pub fn first(count: usize) -> Self {
        (0..count).collect()
    }

    /// False for an id that no bean has.
    pub fn contains(self, bean: BeanId) -> bool {
        bean < MAX_BEANS && self.0 & (1 << bean) != 0
    }

    pub fn insert(&mut self, bean: BeanId) {
        self.0 |= 1 << bean;
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// One more than its highest id.
    pub fn span(self) -> usize {
        (u32::BITS - self.0.leading_zeros()) as usize
    }

    /// From the lowest id up.
    pub fn iter(self) -> BeanIds {
        BeanIds(self.0)
    }
}

#[derive(Clone)]
pub struct BeanIds(u32);

impl Iterator for BeanIds {
    type Item = BeanId;

    fn next(&mut self) -> Option<BeanId> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros();
        self.0 ^= 1 << lowest;
        Some(lowest as BeanId)
    }
}

impl FromIterator<BeanId> for BeanSet {
    fn from_iter<T: IntoIterator<Item = BeanId>>(beans: T) -> Self {
        let mut set = Self::NONE;
        for bean in beans {
            set.insert(bean);
        }
        set
    }
}

impl Wire for BeanSet {
    fn write(&self, wire: &mut Writer) {
        wire.put(&self.0);
    }

    fn read(wire: &mut Reader) -> Parsed<Self> {
        wire.take().map(Self)
    }
}
