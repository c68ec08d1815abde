//! The transposition table.

use alloc::vec;
use alloc::vec::Vec;

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
    /// The best move's place in the list of legal moves, modulo 2^16.
    pub best: u16,
}

/// How the true score compares with the one that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

/// It starts small and grows, so that a short search does not pay for clearing it.
pub(super) struct TranspositionTable {
    slots: Vec<Option<(u64, Entry)>>,
    stores: usize,
}

impl TranspositionTable {
    const FEWEST_SLOTS: usize = 1 << 10;
    const MOST_SLOTS: usize = 1 << 20;

    pub fn new() -> Self {
        Self { slots: vec![None; Self::FEWEST_SLOTS], stores: 0 }
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let (stored, entry) = self.slots[key as usize & (self.slots.len() - 1)]?;
        (stored == key).then_some(entry)
    }

    pub fn store(&mut self, key: u64, entry: Entry) {
        self.stores += 1;
        if self.stores > self.slots.len() && self.slots.len() < Self::MOST_SLOTS {
            // Each entry is then in both of the slots that its key can lead to.
            self.slots.extend_from_within(..);
        }
        let index = key as usize & (self.slots.len() - 1);
        self.slots[index] = Some((key, entry));
    }
}
