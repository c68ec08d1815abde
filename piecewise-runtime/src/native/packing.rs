//! Stores a move in as few bits as its game allows, so that a list of them is quick to fill and move.

use super::{Cells, HAND, Ply};

/// Where the parts of a [`Ply`] lie in a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// The bits of each part, in order. If the victims have any, there is one at most; and if the
    /// trail has, it is the cell half way or nothing.
    pub widths: [u32; 6],
    /// Whether an origin must tell cells, placements and answers apart.
    pub has_marks: bool,
    /// Whether the victims, and the trail, are kept beside the number as whole sets.
    pub is_whole: [bool; 2],
}

impl Packing {
    /// The size of the integer that holds the number.
    pub fn bits(&self) -> u32 {
        self.widths.iter().sum::<u32>().next_power_of_two().max(8)
    }

    /// How many whole sets a move has.
    pub fn sets(&self) -> u32 {
        self.is_whole.into_iter().map(u32::from).sum()
    }

    /// Adding this turns the three marks into 0, 1 and 2.
    #[inline(always)]
    fn offset(&self) -> u32 {
        3 * u32::from(self.has_marks)
    }

    #[inline(always)]
    pub fn pack(&self, ply: Ply<impl Cells>) -> u64 {
        let (mut number, mut shift) = (0, 0);
        let mut put = |index: usize, part: u32| {
            number |= u64::from(part).when(self.widths[index] > 0) << shift;
            shift += self.widths[index];
        };
        put(0, (ply.from + self.offset()) & HAND);
        put(1, ply.to);
        put(2, ply.piece.into());
        put(3, ply.castle.into());
        put(4, ply.victims.packed());
        put(5, ply.crossed.any().into());
        number
    }

    #[inline(always)]
    pub fn unpack<C: Cells>(&self, mut number: u64) -> Ply<C> {
        let mut take = |index: usize| {
            let part = number & ((1 << self.widths[index]) - 1);
            number >>= self.widths[index];
            part as u32
        };
        let from = take(0).wrapping_sub(self.offset()) & HAND;
        let to = take(1);
        Ply {
            from: if self.widths[0] == 0 { HAND } else { from },
            to,
            piece: take(2) as u8,
            castle: take(3) as u16,
            victims: C::unpacked(take(4)).when(self.widths[4] > 0),
            crossed: C::only(from.midpoint(to)).when(take(5) == 1),
        }
    }
}
