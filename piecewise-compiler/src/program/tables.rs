//! Keeps each table once, however often and by whichever key it is asked for.

use std::collections::BTreeMap;

use piecewise_runtime::native::Cells as _;

use super::Bits;
use crate::budget::{Limit, spend};

/// An entry of a table.
pub trait Entry: Copy + PartialEq {
    /// A summary that equal entries share, and zero for a blank one.
    fn digest(&self) -> u64;
}

impl Entry for Bits {
    fn digest(&self) -> u64 {
        let mixed = self.0.iter().fold(0, |mixed: u64, word| mixed.rotate_left(5) ^ word);
        mixed.max(self.any().into())
    }
}

impl Entry for u32 {
    fn digest(&self) -> u64 {
        (*self).into()
    }
}

pub struct Table<T> {
    pub entries: Vec<T>,
    pub is_blank: bool,
    /// Its number in the program, once an expression reads it.
    number: Option<usize>,
}

pub struct Tables<K, T> {
    all: Vec<Table<T>>,
    by_key: BTreeMap<K, usize>,
    by_digest: BTreeMap<u64, Vec<usize>>,
    numbered: usize,
    bytes: usize,
}

impl<K: Ord, T: Entry> Tables<K, T> {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            by_key: BTreeMap::new(),
            by_digest: BTreeMap::new(),
            numbered: 0,
            bytes: 0,
        }
    }

    /// Where the table with these entries is kept.
    pub fn add(&mut self, entries: Vec<T>) -> usize {
        let bytes = size_of_val(&entries[..]);
        spend(bytes / 32);
        let mix = |(mixed, any): (u64, u64), digest: u64| {
            ((mixed.rotate_left(23) ^ digest).wrapping_mul(0x9e37_79b9_7f4a_7c15), any | digest)
        };
        let (digest, any) = entries.iter().map(T::digest).fold((1, 0), mix);
        let alike = self.by_digest.entry(digest).or_default();
        if let Some(&known) = alike.iter().find(|&&at| self.all[at].entries == entries) {
            return known;
        }
        self.bytes += bytes;
        Limit::TableBytes.check(self.bytes);
        alike.push(self.all.len());
        self.all.push(Table { entries, is_blank: any == 0, number: None });
        self.all.len() - 1
    }

    /// The same for the table of `key`, which is worked out only the first time.
    pub fn find(&mut self, key: K, make: impl FnOnce(&K) -> Vec<T>) -> usize {
        self.by_key.get(&key).copied().unwrap_or_else(|| {
            let at = self.add(make(&key));
            self.by_key.insert(key, at);
            at
        })
    }

    pub fn get(&self, at: usize) -> &Table<T> {
        &self.all[at]
    }

    /// Makes a table part of the program, and gives its number there.
    pub fn number(&mut self, at: usize) -> usize {
        *self.all[at].number.get_or_insert_with(|| {
            self.numbered += 1;
            self.numbered - 1
        })
    }

    /// The tables that have numbers, in order.
    pub fn finish(mut self) -> Vec<Vec<T>> {
        self.all.retain(|table| table.number.is_some());
        self.all.sort_by_key(|table| table.number);
        self.all.into_iter().map(|table| table.entries).collect()
    }
}
