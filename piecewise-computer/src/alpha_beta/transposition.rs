//! The transposition table, which all the threads of a search share.

use alloc::vec::Vec;

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i32,
    /// Up to 127.
    pub depth: i32,
    pub bound: Bound,
    /// The code of the best move, or 0.
    pub best: u16,
}

/// How the true score compares with the one that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact = 1,
    AtLeast,
    AtMost,
}

impl Entry {
    /// Whether the true score is known to be on the same side of `threshold` as this one.
    #[inline]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.score >= threshold { Bound::AtMost } else { Bound::AtLeast }
    }
}

/// An entry is one word, so no thread can read half of one. From its lowest bit it has the score
/// and the move in 16 bits each, the depth in 7, the bound in 2, the age in 3 and a part of the key in 20.
#[derive(Default)]
struct Slot(
    #[cfg(feature = "std")] core::sync::atomic::AtomicU64,
    #[cfg(not(feature = "std"))] core::cell::Cell<u64>,
);

impl Slot {
    #[inline(always)]
    fn get(&self) -> u64 {
        #[cfg(feature = "std")]
        return self.0.load(core::sync::atomic::Ordering::Relaxed);
        #[cfg(not(feature = "std"))]
        self.0.get()
    }

    #[inline(always)]
    fn set(&self, word: u64) {
        #[cfg(feature = "std")]
        self.0.store(word, core::sync::atomic::Ordering::Relaxed);
        #[cfg(not(feature = "std"))]
        self.0.set(word);
    }
}

const KEY: u32 = 44;
const AGE: u32 = 41;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 4]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u64,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Self {
        let (mut buckets, mut count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(64));
        // A user may ask for more than there is.
        while buckets.try_reserve_exact(count).is_err() {
            count /= 2;
        }
        buckets.resize_with(count, Bucket::default);
        Self { buckets, age: 0 }
    }

    /// Makes the entries so far the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[(((key & u64::from(u32::MAX)) * self.buckets.len() as u64) >> 32) as usize].0
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let word = self.bucket(key).iter().map(Slot::get).find(|word| (word ^ key) >> KEY == 0)?;
        let bound = [None, Some(Bound::Exact), Some(Bound::AtLeast), Some(Bound::AtMost)]
            [(word >> 39 & 3) as usize]?;
        Some(Entry {
            score: (word as i16).into(),
            best: (word >> 16) as u16,
            depth: (word >> 32 & 127) as i32,
            bound,
        })
    }

    #[inline]
    pub fn store(&self, key: u64, Entry { score, depth, bound, mut best }: Entry) {
        let age = |word: u64| (self.age.wrapping_sub(word >> AGE) % 8) as i32;
        let is_same = |word: u64| (word ^ key) >> KEY == 0;
        let value = |word: u64| {
            if is_same(word) || word == 0 {
                i32::MIN
            } else {
                (word >> 32 & 127) as i32 - 4 * age(word)
            }
        };
        let Some(slot) = self.bucket(key).iter().min_by_key(|slot| value(slot.get())) else {
            return;
        };
        let old = slot.get();
        if is_same(old)
            && bound != Bound::Exact
            && age(old) == 0
            && depth + 3 < (old >> 32 & 127) as i32
        {
            return;
        } else if is_same(old) && best == 0 {
            best = (old >> 16) as u16;
        }
        let low = u64::from((score as i16).cast_unsigned()) | u64::from(best) << 16;
        slot.set(
            low | u64::from(depth.unsigned_abs().min(127)) << 32
                | (bound as u64) << 39
                | self.age << AGE
                | key >> KEY << KEY,
        );
    }
}
