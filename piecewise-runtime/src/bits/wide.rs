//! Sets of more than 64 cells. Unlike `u128`, these fit in the lanes of a vector.

use core::hint::select_unpredictable;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Cells, Cpu, FEW_WORDS};

/// A set of cells in `N` words, the lowest first. The largest board takes eleven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide<const N: usize>(pub [u64; N]);

const MOST_BYTES: usize = 88;

/// Zeros and then ones, which begin at each bit of the middle byte. Any slice of one is a range.
static RAMPS: [[u8; 2 * MOST_BYTES]; 8] = {
    let (mut ramps, mut index) = ([[0; 2 * MOST_BYTES]; 8], 0);
    while index < 8 * MOST_BYTES {
        let (bit, byte) = (index % 8, index / 8);
        ramps[bit][MOST_BYTES + byte] = if byte == 0 { u8::MAX << bit } else { u8::MAX };
        index += 1;
    }
    ramps
};

/// Runs `$body` for each index below `N`. It is written out because a kernel inlines thousands of
/// these, and LLVM takes quadratic time to unroll that many loops.
macro_rules! each_word {
    ($index:ident => $body:expr) => {
        each_word!($index => $body; 0 1 2 3 4 5 6 7 8 9 10)
    };
    ($index:ident => $body:expr; $($number:literal)*) => {{
        const { assert!(N <= 11) };
        $(if const { $number < N } {
            let $index: usize = $number;
            $body;
        })*
    }};
}

/// The set whose word at `$index` is `$word`.
macro_rules! words {
    ($index:ident => $word:expr) => {{
        let mut words = [0; N];
        each_word!($index => words[$index] = $word);
        Wide(words)
    }};
}

/// Inlines each function in a release build. In a debug build that would only add code.
macro_rules! hot {
    ($($function:item)*) => {
        $(
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            $function
        )*
    };
}

#[expect(unused_assignments, reason = "the last word has none to carry to")]
impl<const N: usize> Wide<N> {
    hot! {
        /// The difference as numbers.
        fn wrapping_sub(self, other: Self) -> Self {
            let mut borrow = false;
            words!(index => {
                let difference = self.0[index].borrowing_sub(other.0[index], borrow);
                borrow = difference.1;
                difference.0
            })
        }

        /// The lowest bit, or the last of all if there is none.
        fn first(self) -> u32 {
            let index = (self.occupied_words() | 1 << (N - 1)).trailing_zeros();
            index * 64 + (self.word(index as usize) | 1 << 63).trailing_zeros()
        }

        /// The highest bit, or 0 if there is none.
        fn last(self) -> u32 {
            let index = (self.occupied_words() | 1).ilog2();
            index * 64 + (self.word(index as usize) | 1).ilog2()
        }

        /// Every bit from `first` on.
        fn upwards(first: u32) -> Self {
            Self::at(&RAMPS[first as usize % 8][MOST_BYTES - first as usize / 8..], 0)
        }

        /// The highest cell, or bit 0 if there is none.
        fn highest(mut self) -> Self {
            self.0[0] |= 1;
            let mut is_found = false;
            each_word!(step => {
                let word = self.0[N - 1 - step];
                self.0[N - 1 - step] = (1 << (word | 1).ilog2() & word).when(!is_found);
                is_found |= word != 0;
            });
            self
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident, $sign:tt) => {
        impl<const N: usize> $assign_trait for Wide<N> {
            hot! {
                fn $assign(&mut self, other: Self) {
                    *self = *self $sign other;
                }
            }
        }

        impl<const N: usize> $trait for Wide<N> {
            type Output = Self;

            hot! {
                fn $method(self, other: Self) -> Self {
                    words!(index => self.0[index] $sign other.0[index])
                }
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign, &);
operator!(BitOr, bitor, BitOrAssign, bitor_assign, |);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign, ^);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    hot! {
        fn not(self) -> Self {
            words!(index => !self.0[index])
        }
    }
}

#[expect(unused_assignments, reason = "the last word has none to carry to")]
impl<const N: usize> Cells for Wide<N> {
    const NONE: Self = Self([0; N]);
    const WORDS: usize = N;

    hot! {
        fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
            words!(index => word(index))
        }

        /// Words beyond either end are empty.
        fn word(self, index: usize) -> u64 {
            if index < N { self.0[index] } else { 0 }
        }

        fn only(bit: u32) -> Self {
            words!(index => u64::from(index == bit as usize / 64) << (bit % 64))
        }

        fn any(self) -> bool {
            let mut all = 0;
            each_word!(index => all |= self.0[index]);
            all != 0
        }

        fn has(self, bit: u32) -> bool {
            // An index would send a small set from registers to memory.
            if N == 2 {
                select_unpredictable(bit < 64, self.0[0], self.0[N - 1]) >> (bit % 64) & 1 == 1
            } else {
                self.word(bit as usize / 64) >> (bit % 64) & 1 == 1
            }
        }

        fn when(self, condition: bool) -> Self {
            let mask = u64::from(condition).wrapping_neg();
            words!(index => self.0[index] & mask)
        }

        fn count(self) -> u32 {
            let mut count = 0;
            each_word!(index => count += u64::from(self.0[index].count_ones()));
            count as u32
        }

        fn lowest(self) -> u32 {
            if const { N > FEW_WORDS } {
                return self.first();
            }
            let mut lowest = 0;
            each_word!(step => {
                let (first, word) = ((N - 1 - step) as u32 * 64, self.0[N - 1 - step]);
                lowest = select_unpredictable(word != 0, first + word.trailing_zeros(), lowest);
            });
            lowest
        }

        fn occupied_words(self) -> u32 {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            return super::x86::occupied_words(&self.0);
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            (0..N).fold(0, |words, index| words | u32::from(self.0[index] != 0) << index)
        }

        fn without_lowest(self) -> Self {
            self & self.wrapping_sub(words!(index => u64::from(index == 0)))
        }

        fn shifted(self, by: i32) -> Self {
            let (whole, bits) = ((by >> 6) as isize, by.cast_unsigned() % 64);
            words!(index => {
                let source = index.wrapping_add_signed(-whole);
                self.word(source) << bits | self.word(source.wrapping_sub(1)) >> 1 >> (63 - bits)
            })
        }

        fn at(table: &[u8], index: u32) -> Self {
            let entry = &table.as_chunks().0[index as usize * N..][..N];
            words!(word => u64::from_le_bytes(entry[word]))
        }

        fn ride(self, below: Self, above: Self) -> Self {
            if const { N > FEW_WORDS } {
                let (first, last) = ((self & below).last(), (self & above).first());
                return (below | above) & (Self::upwards(first) ^ Self::upwards(last + 1));
            }
            let blockers_above = self & above;
            (blockers_above ^ blockers_above.wrapping_sub((self & below).highest())) & (below | above)
        }

        fn nth(self, cpu: impl Cpu, mut rank: u32) -> u32 {
            // Without branches, since a random rank would mispredict them.
            let (mut first, mut word, mut left, mut is_beyond) = (0, 0, rank, true);
            each_word!(index => {
                first = select_unpredictable(is_beyond, index as u32 * 64, first);
                word = select_unpredictable(is_beyond, self.0[index], word);
                rank = select_unpredictable(is_beyond, left, rank);
                is_beyond &= left >= self.0[index].count_ones();
                left = left.wrapping_sub(self.0[index].count_ones());
            });
            first + cpu.nth_bit(word, rank)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::bits::Portable;
    use crate::playouts::Rng;

    fn random_set(rng: &mut Rng, width: u32) -> BTreeSet<u32> {
        (0..rng.below(width)).map(|_| rng.below(width)).collect()
    }

    fn behaves_as_a_set<C: Cells>(width: u32) {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let model = random_set(&mut rng, width);
            let cells = model.iter().fold(C::NONE, |cells, &bit| cells | C::only(bit));
            assert!(cells.bits().eq(model.iter().copied()));
            assert_eq!(cells.count() as usize, model.len());
            assert!((0..width).all(|bit| cells.has(bit) == model.contains(&bit)));
            assert!((0..).zip(&model).all(|(rank, &bit)| cells.nth(Portable, rank) == bit));

            let (from, stride) = (rng.below(width), 1 + rng.below(9) as usize);
            let (below, above) =
                ((0..=from).rev().step_by(stride).skip(1), (from..width).step_by(stride).skip(1));
            let set = |bits: &mut dyn Iterator<Item = u32>| {
                bits.fold(C::NONE, |cells, bit| cells | C::only(bit))
            };
            let open = |line: Vec<u32>| {
                let length = line
                    .iter()
                    .position(|bit| model.contains(bit))
                    .map_or(line.len(), |first| first + 1);
                set(&mut line.into_iter().take(length))
            };
            let expected = open(below.clone().collect()) | open(above.clone().collect());
            assert_eq!(cells.ride(set(&mut { below }), set(&mut { above })), expected);

            let by = rng.below(2 * width + 9) as i32 - width as i32 - 4;
            let moved = model.iter().filter_map(|bit| bit.checked_add_signed(by));
            assert!(cells.shifted(by).bits().eq(moved.filter(|&bit| bit < width)), "{by}");
        }
    }

    #[test]
    fn every_width_behaves_as_a_set() {
        behaves_as_a_set::<u16>(16);
        behaves_as_a_set::<u32>(32);
        behaves_as_a_set::<u64>(64);
        behaves_as_a_set::<Wide<2>>(128);
        behaves_as_a_set::<Wide<3>>(192);
        behaves_as_a_set::<Wide<4>>(256);
        behaves_as_a_set::<Wide<11>>(704);
    }
}
