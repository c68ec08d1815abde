//! Remembers the states of a chain, so that work grows with outcomes and not with routes.

use alloc::collections::BTreeSet;

use smallvec::SmallVec;

use super::{Cells, Ply};

const INLINE: usize = 32;

/// A set that allocates only when it grows large.
#[derive(Debug)]
pub struct Seen<T> {
    first: SmallVec<[T; INLINE]>,
    rest: BTreeSet<T>,
}

impl<T> Default for Seen<T> {
    #[inline(always)]
    fn default() -> Self {
        Self { first: SmallVec::new(), rest: BTreeSet::new() }
    }
}

impl<T: Ord> Seen<T> {
    /// Adds `item`, and tells whether it is new.
    #[inline(never)]
    pub fn insert(&mut self, item: T) -> bool {
        if self.first.contains(&item) {
            false
        } else if self.first.len() < INLINE {
            self.first.push(item);
            true
        } else {
            self.rest.insert(item)
        }
    }

    pub(super) fn contains(&self, item: &T) -> bool {
        self.first.contains(item) || self.rest.contains(item)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        self.first.iter().chain(&self.rest)
    }
}

/// Whether a chain of jumps over middle cells has already reached `ply` by another route.
///
/// A victim fixes the landing, and two victims in the other order lead elsewhere, so it takes three
/// for routes to meet. Nearly every chain is shorter, and never makes the set.
#[inline(always)]
pub fn is_repeated_jump<C: Cells>(seen: &mut Option<Seen<Ply<C>>>, ply: Ply<C>) -> bool {
    ply.victims.count() >= 3 && !seen.get_or_insert_default().insert(ply)
}
