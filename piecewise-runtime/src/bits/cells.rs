//! Sets of cells, one bit each.

use core::fmt::Debug;
use core::hash::Hash;
use core::hint::select_unpredictable;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Cpu;

/// A set of up to this many words can live in registers.
pub const FEW_WORDS: usize = 3;

/// A set of cells. Which bit stands for which cell is up to the game's [`Grid`](crate::native::Grid).
pub trait Cells:
    Copy
    + Ord
    + Hash
    + Debug
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Not<Output = Self>
    + 'static
{
    /// The empty set.
    const NONE: Self;
    /// How many `u64` hold it.
    const WORDS: usize;

    /// The set with these words, lowest first.
    fn from_words(word: impl FnMut(usize) -> u64) -> Self;
    /// The reverse of [`from_words`](Self::from_words).
    fn word(self, index: usize) -> u64;

    /// The set of one cell.
    fn only(bit: u32) -> Self;
    /// How many cells it has.
    fn count(self) -> u32;
    /// The lowest bit of a set that is not empty.
    fn lowest(self) -> u32;
    /// All the other bits.
    #[must_use]
    fn without_lowest(self) -> Self;
    /// Moves every cell `by` bits up, or down if negative. Bits that leave the word are lost.
    #[must_use]
    fn shifted(self, by: i32) -> Self;
    /// Entry `index` of a table of sets, each in little-endian bytes.
    fn at(table: &[u8], index: u32) -> Self;
    /// Where a rider can go along one line through the pieces of `self`, the first piece each way
    /// included. `below` and `above` are its landings on an empty board at lower and higher bits.
    #[must_use]
    fn ride(self, below: Self, above: Self) -> Self;
    /// The bit that has `rank` members below it; `rank` is less than the count.
    fn nth(self, cpu: impl Cpu, rank: u32) -> u32;

    /// Whether it has any cell.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Whether it has this one.
    #[inline(always)]
    fn has(self, bit: u32) -> bool {
        (self & Self::only(bit)).any()
    }

    /// A small number that stands for a set of one cell or of none.
    #[inline(always)]
    fn packed(self) -> u32 {
        select_unpredictable(self.any(), self.lowest(), 64 * Self::WORDS as u32)
    }

    /// The reverse of [`packed`](Self::packed).
    #[inline(always)]
    fn unpacked(number: u32) -> Self {
        Self::only(number)
    }

    /// Whether there are two cells or more.
    #[inline(always)]
    fn has_several(self) -> bool {
        self.without_lowest().any()
    }

    /// The set itself if `condition` holds, and otherwise the empty set.
    #[inline(always)]
    #[must_use]
    fn when(self, condition: bool) -> Self {
        select_unpredictable(condition, self, Self::NONE)
    }

    /// Each bit, lowest first.
    #[inline(always)]
    fn bits(self) -> Bits<Self> {
        Bits { cells: self, words: self.occupied_words(), left: u64::MAX }
    }

    /// A bit for each word that is not empty.
    #[inline(always)]
    fn occupied_words(self) -> u32 {
        self.any().into()
    }
}

/// Entry `index` of a table of numbers, each in `SIZE` little-endian bytes.
#[inline(always)]
pub fn number_at<const SIZE: usize>(table: &[u8], index: u32) -> i64 {
    let mut bytes = [0; 8];
    bytes[..SIZE].copy_from_slice(&table.as_chunks::<SIZE>().0[index as usize]);
    i64::from_le_bytes(bytes)
}

/// The iterator of [`Cells::bits`].
pub struct Bits<C> {
    cells: C,
    /// For a large set, which is read a word at a time: the words still to read.
    words: u32,
    /// The bits of the first of `words` that are still to read.
    left: u64,
}

impl<C: Cells> Iterator for Bits<C> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if const { C::WORDS <= FEW_WORDS } {
            if !self.cells.any() {
                return None;
            }
            let bit = self.cells.lowest();
            self.cells = self.cells.without_lowest();
            return Some(bit);
        }
        if self.words == 0 {
            return None;
        }
        let index = self.words.trailing_zeros();
        let word = self.cells.word(index as usize) & self.left;
        let left = word.without_lowest();
        self.words ^= u32::from(left == 0) << index;
        self.left = select_unpredictable(left == 0, u64::MAX, left);
        Some(index * 64 + word.trailing_zeros())
    }
}

macro_rules! word {
    ($word:ty) => {
        impl Cells for $word {
            const NONE: Self = 0;
            const WORDS: usize = 1;

            #[inline(always)]
            fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
                word(0) as Self
            }

            #[inline(always)]
            fn word(self, _: usize) -> u64 {
                self.into()
            }

            #[inline(always)]
            fn only(bit: u32) -> Self {
                Self::wrapping_shl(1, bit)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn packed(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn unpacked(number: u32) -> Self {
                Self::unbounded_shl(1, number)
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn shifted(self, by: i32) -> Self {
                if by >= 0 {
                    self.unbounded_shl(by.unsigned_abs())
                } else {
                    self.unbounded_shr(by.unsigned_abs())
                }
            }

            #[inline(always)]
            fn at(table: &[u8], index: u32) -> Self {
                Self::from_le_bytes(table.as_chunks().0[index as usize])
            }

            #[inline(always)]
            fn ride(self, below: Self, above: Self) -> Self {
                // Subtracting the nearest blocker below borrows all the way to the nearest above.
                let nearest_below = 1 << (self & below | 1).ilog2();
                let blockers_above = self & above;
                (blockers_above ^ blockers_above.wrapping_sub(nearest_below)) & (below | above)
            }

            #[inline(always)]
            fn nth(self, cpu: impl Cpu, rank: u32) -> u32 {
                cpu.nth_bit(self.into(), rank)
            }
        }
    };
}

word!(u16);
word!(u32);
word!(u64);
