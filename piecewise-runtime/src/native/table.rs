//! Remembers the states of a chain, so that work grows with outcomes and not with routes.

use alloc::boxed::Box;
use core::hash::Hash;

use smallvec::SmallVec;

use super::{Cells, Ply};
use crate::engine::{HashedMap, note_chains};

const INLINE: usize = 48;

/// A map from keys to sets of cells, in order of insertion, that allocates only when it is large.
///
/// Each key belongs to a bit. Most are the first with their bit, and need no search. Every chain
/// passes through one of these, so this is where the limit on them is kept.
pub struct Table<K, C> {
    few: SmallVec<[(K, C); INLINE]>,
    bits: C,
    /// All the entries, once they have outgrown `few`.
    many: Option<Box<HashedMap<K, C>>>,
}

impl<K, C: Cells> Default for Table<K, C> {
    #[inline(always)]
    fn default() -> Self {
        Self { few: SmallVec::new(), bits: C::NONE, many: None }
    }
}

impl<K: Copy + Eq + Hash, C: Cells> Table<K, C> {
    #[inline]
    pub(super) fn has(&self, key: &K, bit: u32) -> bool {
        self.bits.has(bit)
            && match &self.many {
                Some(many) => many.contains_key(key),
                None => self.few.iter().any(|(other, _)| other == key),
            }
    }

    /// Adds `cells` to the set of `key`. Returns that set if it is new or has grown.
    pub(super) fn unite(&mut self, key: K, bit: u32, cells: C) -> Option<C> {
        let may_be_known = self.bits.has(bit);
        self.bits |= C::only(bit);
        if self.many.is_some() || self.few.len() == INLINE {
            return self.unite_among_many(key, cells);
        }
        if may_be_known && let Some((_, set)) = self.few.iter_mut().find(|(other, _)| *other == key)
        {
            return grow(set, cells);
        }
        self.few.push((key, cells));
        Some(cells)
    }

    #[inline(never)]
    fn unite_among_many(&mut self, key: K, cells: C) -> Option<C> {
        let many = self.many.get_or_insert_with(|| Box::new(self.few.drain(..).collect()));
        let before = many.len();
        let grown = grow(many.entry(key).or_insert(C::NONE), cells);
        if many.len() == before {
            return grown;
        }
        note_chains(many.len());
        Some(cells)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, C)> {
        let many = self.many.iter().flat_map(|many| many.iter());
        self.few.iter().copied().chain(many.map(|(&key, &cells)| (key, cells)))
    }
}

#[inline(always)]
fn grow<C: Cells>(set: &mut C, cells: C) -> Option<C> {
    let has_grown = (cells & !*set).any();
    *set |= cells;
    has_grown.then_some(*set)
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
