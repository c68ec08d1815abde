//! Sets of more than 128 cells.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Cells, Cpu};

/// A set of cells in `N` words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide<const N: usize>(pub [u64; N]);

impl<const N: usize> Wide<N> {
    #[inline(always)]
    fn from_fn(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; N];
        // Not an iterator, which a debug build would call for every word of every operation.
        let mut index = 0;
        while index < N {
            words[index] = word(index);
            index += 1;
        }
        Self(words)
    }

    /// Words beyond either end are empty.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        if index < N { self.0[index] } else { 0 }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl<const N: usize> $assign_trait for Wide<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }

        impl<const N: usize> $trait for Wide<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|index| self.0[index].$method(other.0[index]))
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
operator!(BitOr, bitor, BitOrAssign, bitor_assign);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|index| !self.0[index])
    }
}

impl<const N: usize> Cells for Wide<N> {
    const NONE: Self = Self([0; N]);

    #[inline(always)]
    fn only(bit: u32) -> Self {
        Self::from_fn(|index| u64::from(index == bit as usize / 64) << (bit % 64))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    fn has(self, bit: u32) -> bool {
        self.word(bit as usize / 64) >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    #[inline(always)]
    fn lowest(self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        index as u32 * 64 + self.0[index].trailing_zeros()
    }

    #[inline(always)]
    fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    #[inline(always)]
    fn shifted(self, by: i32) -> Self {
        let (words, bits) = (by.div_euclid(64) as isize, by.rem_euclid(64).unsigned_abs());
        Self::from_fn(
            #[inline(always)]
            |index| {
                let source = index.wrapping_add_signed(-words);
                self.word(source) << bits
                    | self.word(source.wrapping_sub(1)).unbounded_shr(64 - bits)
            },
        )
    }

    #[inline(always)]
    fn at(table: &[u8], index: u32) -> Self {
        let words = &table.as_chunks().0[index as usize * N..][..N];
        Self::from_fn(|word| u64::from_le_bytes(words[word]))
    }

    #[inline(always)]
    fn ride(self, below: Self, above: Self) -> Self {
        let (mut reach, mut is_blocked) = (Self::NONE, false);
        for index in 0..N {
            let blockers = self.0[index] & above.0[index];
            reach.0[index] =
                ((blockers ^ blockers.wrapping_sub(1)) & above.0[index]).when(!is_blocked);
            is_blocked |= blockers != 0;
        }
        is_blocked = false;
        for index in (0..N).rev() {
            let blockers = self.0[index] & below.0[index];
            reach.0[index] |=
                (u64::MAX << (blockers | 1).ilog2() & below.0[index]).when(!is_blocked);
            is_blocked |= blockers != 0;
        }
        reach
    }

    #[inline(always)]
    fn nth(self, cpu: impl Cpu, mut rank: u32) -> u32 {
        // Without branches, since a random rank would mispredict them.
        let (mut index, mut left) = (0, rank);
        let mut beyond = true;
        for word in &self.0[..N - 1] {
            beyond &= left >= word.count_ones();
            left = left.wrapping_sub(word.count_ones());
            rank = core::hint::select_unpredictable(beyond, left, rank);
            index += usize::from(beyond);
        }
        index as u32 * 64 + cpu.nth_bit(self.0[index], rank)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::Rng;
    use crate::native::Portable;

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
        behaves_as_a_set::<u128>(128);
        behaves_as_a_set::<Wide<3>>(192);
        behaves_as_a_set::<Wide<11>>(704);
    }
}
