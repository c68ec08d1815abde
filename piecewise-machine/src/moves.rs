//! One type of move for every game, small enough that a list of them lives on the stack.

use alloc::boxed::Box;

use piecewise_runtime::native::{Cells, Ply};

use crate::bytecode::Bits;
use crate::word::Word;

/// The bits of a cell in a list of cells.
const CELL_BITS: u32 = 10;
/// The most cells that a move holds in itself, on a board of several words.
const MOST_CELLS: u32 = 12;

/// One whole decision in a [`Loaded`](crate::Loaded) game. `Game::move_details` and
/// `Game::format_move` say what it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoadedMove(Stored);

/// Each variant has the numbers, so that they share a word with the tag.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stored {
    /// The victims and the trail, as sets of one word.
    Narrow {
        from: u16,
        to: u16,
        castle: u16,
        piece: u8,
        sets: [u64; 2],
    },
    /// The same as one number: the size of each in four bits, and then their cells.
    Listed {
        from: u16,
        to: u16,
        castle: u16,
        piece: u8,
        cells: [u64; 2],
    },
    Boxed {
        from: u16,
        to: u16,
        castle: u16,
        piece: u8,
        sets: Box<[Bits; 2]>,
    },
}

impl LoadedMove {
    #[inline(always)]
    pub(crate) fn new<C: Word>(ply: Ply<C>) -> Self {
        let Ply { castle, piece, victims, crossed, .. } = ply;
        let (from, to) = (ply.from as u16, ply.to as u16);
        if C::WORDS == 1 {
            let sets = [victims.word(0), crossed.word(0)];
            return Self(Stored::Narrow { from, to, castle, piece, sets });
        } else if !(victims | crossed).any() {
            return Self(Stored::Listed { from, to, castle, piece, cells: [0; 2] });
        } else if victims.count() + crossed.count() > MOST_CELLS {
            let sets = Box::new([victims.resized(), crossed.resized()]);
            return Self(Stored::Boxed { from, to, castle, piece, sets });
        }
        let (mut list, mut shift) = (u128::from(victims.count() | crossed.count() << 4), 8);
        for bit in victims.bits().chain(crossed.bits()) {
            list |= u128::from(bit) << shift;
            shift += CELL_BITS;
        }
        Self(Stored::Listed { from, to, castle, piece, cells: [list as u64, (list >> 64) as u64] })
    }

    /// A move that takes nothing but, perhaps, the piece on which it lands.
    #[inline(always)]
    pub(crate) fn plain<C: Word>(from: u32, to: u32, piece: u8, takes: bool) -> Self {
        let (from, takes, castle) = (from as u16, u64::from(takes), 0);
        Self(if C::WORDS == 1 {
            Stored::Narrow { from, to: to as u16, castle, piece, sets: [takes << to, 0] }
        } else {
            let cells = [takes * u64::from(1 | to << 8), 0];
            Stored::Listed { from, to: to as u16, castle, piece, cells }
        })
    }

    /// The move without its victims and its trail.
    #[inline(always)]
    pub(crate) fn bare<C: Cells>(&self) -> Ply<C> {
        let (Stored::Narrow { from, to, castle, piece, .. }
        | Stored::Listed { from, to, castle, piece, .. }
        | Stored::Boxed { from, to, castle, piece, .. }) = self.0;
        Ply { castle, ..Ply::quiet(from.into(), to.into(), piece) }
    }

    #[inline(always)]
    pub(crate) fn ply<C: Word>(&self) -> Ply<C> {
        let [victims, crossed] = match &self.0 {
            Stored::Narrow { sets, .. } => [sets[0].resized(), sets[1].resized()],
            Stored::Listed { cells, .. } => {
                let mut sets = [C::NONE; 2];
                each_listed(*cells, |set, bit| sets[set] |= C::only(bit));
                sets
            }
            Stored::Boxed { sets, .. } => [sets[0].resized(), sets[1].resized()],
        };
        Ply { victims, crossed, ..self.bare() }
    }

    #[inline(always)]
    pub(crate) fn each_victim(&self, mut visit: impl FnMut(u32)) {
        match &self.0 {
            Stored::Narrow { sets, .. } => sets[0].bits().for_each(visit),
            Stored::Listed { cells, .. } => each_listed(*cells, |set, bit| {
                if set == 0 {
                    visit(bit);
                }
            }),
            Stored::Boxed { sets, .. } => sets[0].bits().for_each(visit),
        }
    }
}

/// Visits each cell of a list, with 0 for a victim and 1 for the trail.
#[inline(always)]
fn each_listed([low, high]: [u64; 2], mut visit: impl FnMut(usize, u32)) {
    let (victims, crossed) = (low & 15, low >> 4 & 15);
    let mut list = (u128::from(high) << 64 | u128::from(low)) >> 8;
    for index in 0..victims + crossed {
        visit(usize::from(index >= victims), list as u32 % (1 << CELL_BITS));
        list >>= CELL_BITS;
    }
}

#[cfg(test)]
mod tests {
    use piecewise_runtime::engine::Rng;
    use piecewise_runtime::native::{HAND, Wide};

    use super::*;

    fn comes_back<C: Word>() {
        let (mut rng, width) = (Rng::new(1), 64 * C::WORDS as u32);
        for round in 0..400 {
            let mut set =
                |most| (0..rng.below(most)).fold(C::NONE, |set, _| set | C::only(rng.below(width)));
            let (victims, crossed) = (set(16), set(4));
            let from = if round % 2 == 0 { HAND } else { width - 1 };
            let ply = Ply { from, to: round % width, piece: 249, castle: 300, victims, crossed };
            let (stored, mut seen) = (LoadedMove::new(ply), Vec::new());
            stored.each_victim(|bit| seen.push(bit));
            assert_eq!((stored.ply(), seen), (ply, victims.bits().collect()));

            let takes = round % 3 == 0;
            let plain = Ply { victims: C::only(ply.to).when(takes), ..Ply::quiet(from, ply.to, 7) };
            assert_eq!(LoadedMove::plain::<C>(from, ply.to, 7, takes), LoadedMove::new(plain));
        }
    }

    #[test]
    fn every_move_comes_back_as_it_went_in() {
        comes_back::<u64>();
        comes_back::<Wide<2>>();
        comes_back::<Bits>();
        assert_eq!(size_of::<LoadedMove>(), 24);
    }
}
