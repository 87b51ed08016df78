//! Things that change when they are first touched, such as tiles, panes and doors.

use crate::game::rules::base::Tick;
use std::ops::Index;

/// When each of so many things was first touched.
#[derive(Clone, PartialEq)]
pub struct Touches<const THINGS: usize>([Option<Tick>; THINGS]);

impl<const THINGS: usize> Default for Touches<THINGS> {
    fn default() -> Self {
        Self([None; THINGS])
    }
}

impl<const THINGS: usize> Touches<THINGS> {
    /// Of two claims to touch a thing, this lets only the earlier through.
    pub fn is_untouched(&self, thing: usize) -> bool {
        self.0[thing].is_none()
    }

    pub fn touch(&mut self, thing: usize, at: Tick) {
        self.0[thing].get_or_insert(at);
    }

    /// Each thing that has been touched, and when.
    pub fn iter(&self) -> impl Iterator<Item = (usize, Tick)> {
        (0..THINGS).filter_map(|thing| Some((thing, self.0[thing]?)))
    }
}

impl<const THINGS: usize> Index<usize> for Touches<THINGS> {
    type Output = Option<Tick>;
    fn index(&self, thing: usize) -> &Option<Tick> {
        &self.0[thing]
    }
}
