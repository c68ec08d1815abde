//! Remembers the states of a chain, so that work grows with outcomes and not with routes.

use alloc::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Cells, Ply};

const INLINE: usize = 48;

/// A map from keys to sets of cells, in order of insertion, that allocates only when it is large.
///
/// Each key belongs to a bit. Most are the first with their bit, and need no search.
pub struct Table<K, C> {
    entries: SmallVec<[(K, C); INLINE]>,
    bits: C,
    /// Where each entry after the first `INLINE` is.
    index: BTreeMap<K, usize>,
}

impl<K, C: Cells> Default for Table<K, C> {
    #[inline(always)]
    fn default() -> Self {
        Self { entries: SmallVec::new(), bits: C::NONE, index: BTreeMap::new() }
    }
}

impl<K: Copy + Ord, C: Cells> Table<K, C> {
    #[inline]
    fn find(&self, key: &K, bit: u32) -> Option<usize> {
        if !self.bits.has(bit) {
            return None;
        }
        let first = self.entries.iter().take(INLINE).position(|(other, _)| other == key);
        first.or_else(|| self.index.get(key).copied())
    }

    #[inline]
    pub(super) fn has(&self, key: &K, bit: u32) -> bool {
        self.find(key, bit).is_some()
    }

    /// Adds `cells` to the set of `key`. Returns that set if it is new or has grown.
    pub(super) fn unite(&mut self, key: K, bit: u32, cells: C) -> Option<C> {
        if let Some(found) = self.find(&key, bit) {
            let set = &mut self.entries[found].1;
            let has_grown = (cells & !*set).any();
            *set |= cells;
            return has_grown.then_some(*set);
        }
        if self.entries.len() >= INLINE {
            self.index.insert(key, self.entries.len());
        }
        self.entries.push((key, cells));
        self.bits |= C::only(bit);
        Some(cells)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(K, C)> {
        self.entries.iter()
    }
}

/// Whether a chain of jumps has already reached `ply` by another route.
///
/// Routes cannot meet with fewer than `least` victims. Nearly every chain is shorter, and never makes
/// the table.
#[inline(always)]
pub fn is_repeated_jump<C: Cells>(
    seen: &mut Option<Table<Ply<C>, C>>,
    ply: Ply<C>,
    least: u32,
) -> bool {
    ply.victims.count() >= least
        && seen.get_or_insert_default().unite(ply, ply.to, C::NONE).is_none()
}
