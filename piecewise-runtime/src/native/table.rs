//! Remembers the states of a chain, so that work grows with outcomes and not with routes.

use alloc::boxed::Box;
use core::hash::Hash;

use smallvec::SmallVec;

use super::{Cells, Group, Ply, Sink};
use crate::engine::{HashedMap, note_chains};

const INLINE: usize = 64;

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
    #[inline(always)]
    pub(super) fn unite(&mut self, key: K, bit: u32, cells: C) -> Option<C> {
        if self.bits.has(bit) || self.few.len() == INLINE || self.many.is_some() {
            return self.unite_by_search(key, bit, cells);
        }
        self.bits |= C::only(bit);
        self.few.push((key, cells));
        Some(cells)
    }

    #[inline(never)]
    fn unite_by_search(&mut self, key: K, bit: u32, cells: C) -> Option<C> {
        self.bits |= C::only(bit);
        if self.many.is_some() || self.few.len() == INLINE {
            return self.unite_among_many(key, cells);
        }
        if let Some((_, set)) = self.few.iter_mut().find(|(other, _)| *other == key) {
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

/// The distinct moves of one piece. Those that differ only in their trails are merged.
pub type Distinct<C> = Table<Ply<C>, C>;

impl<C: Cells> Distinct<C> {
    /// Adds a move, and tells whether that made a difference.
    #[inline(always)]
    pub fn insert(&mut self, ply: Ply<C>) -> bool {
        self.unite(ply.untrailed(), ply.to, ply.crossed).is_some()
    }

    #[inline]
    pub fn plies(&self) -> impl Iterator<Item = Ply<C>> {
        self.iter().map(|(ply, crossed)| Ply { crossed, ..ply })
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Ply<C>> {
        let (ply, crossed) = match &self.many {
            Some(many) => many.get_index(index).map(|(&ply, &crossed)| (ply, crossed))?,
            None => *self.few.get(index)?,
        };
        Some(Ply { crossed, ..ply })
    }

    #[inline]
    pub fn clear(&mut self) {
        self.few.clear();
        (self.bits, self.many) = (C::NONE, None);
    }
}

impl<C: Cells> Sink<C> for Distinct<C> {
    fn set(&mut self, _: Group, _: C) {
        unreachable!("a program lists only single moves");
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.insert(ply);
    }
}
