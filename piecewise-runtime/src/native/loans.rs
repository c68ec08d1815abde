//! What mimics have borrowed.

use smallvec::SmallVec;

use super::Cells;

/// For each mimic, by its bit, the types that it has borrowed and passes on: a bit for each.
/// Up to `ROOM` mimics need no allocation.
#[derive(Debug, Default)]
pub struct Loans<const ROOM: usize>(SmallVec<[(u32, i64); ROOM]>);

impl<const ROOM: usize> Clone for Loans<ROOM> {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl<const ROOM: usize> Loans<ROOM> {
    /// Lends more `types` to the piece on `bit`.
    #[inline]
    pub fn add(&mut self, bit: u32, types: i64) {
        match self.0.iter_mut().find(|(borrower, _)| *borrower == bit) {
            Some((_, known)) => *known |= types,
            None => self.0.push((bit, types)),
        }
    }

    /// What the pieces on `cells` have borrowed.
    #[inline]
    pub fn of(&self, cells: impl Cells) -> i64 {
        self.0.iter().filter(|&&(bit, _)| cells.has(bit)).fold(0, |all, &(_, types)| all | types)
    }
}
