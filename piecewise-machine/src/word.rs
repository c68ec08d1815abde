//! What a register holds.

use piecewise_runtime::native::{Cells, Ply, Wide};

/// A set of cells that can also stand for a number.
pub trait Word: Cells + Send + Sync {
    /// Whether it pays to run [lanes](crate::lanes) of these. A wider set is work enough alone.
    const HAS_LANES: bool = cfg!(feature = "fast") && Self::WORDS <= 2;

    /// Moves the set by 1 to 63 bits.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;

    #[inline(always)]
    fn of_number(number: i64) -> Self {
        Self::from_words(|index| if index == 0 { number.cast_unsigned() } else { 0 })
    }

    #[inline(always)]
    fn of_bit(bit: u32) -> Self {
        Self::of_number(bit.into())
    }

    #[inline(always)]
    fn number(self) -> i64 {
        self.word(0).cast_signed()
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        self.word(0) as u32
    }

    /// The same set in another width, which must have room for it.
    #[inline(always)]
    fn resized<W: Word>(self) -> W {
        W::from_words(|index| if index < Self::WORDS { self.word(index) } else { 0 })
    }

    /// Moves a set as a flood does, which masks away whatever leaves the board.
    #[inline(always)]
    fn stepped(self, by: i32) -> Self {
        self.shifted(by)
    }

    /// The runtime's `flood` in each lane, for a step and a length that are not constants.
    #[inline(always)]
    fn flood<const N: usize>(
        mut from: [Self; N],
        empty: &[Self; N],
        onto: Self,
        by: i32,
        most: u8,
    ) -> [Self; N] {
        let mut open = *empty;
        for open in &mut open {
            *open &= onto;
        }
        for round in 0..most.trailing_zeros() {
            for lane in 0..N {
                from[lane] |= open[lane] & from[lane].stepped(by << round);
                open[lane] &= open[lane].stepped(by << round);
            }
        }
        for from in &mut from {
            *from = from.stepped(by) & onto;
        }
        from
    }
}

impl Word for u64 {
    #[inline(always)]
    fn up(self, by: u32) -> Self {
        self.wrapping_shl(by)
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        self.wrapping_shr(by)
    }

    /// What a rotation brings round lands where no step can, so it serves both ways.
    #[inline(always)]
    fn stepped(self, by: i32) -> Self {
        self.rotate_left(by.cast_unsigned())
    }
}

impl<const N: usize> Word for Wide<N> {
    #[inline(always)]
    fn stepped(self, by: i32) -> Self {
        match by {
            1..=63 => self.up(by.unsigned_abs()),
            -63..=-1 => self.down(by.unsigned_abs()),
            _ => self.shifted(by),
        }
    }

    #[inline(always)]
    fn up(self, by: u32) -> Self {
        let carried = |index: usize| self.word(index.wrapping_sub(1)).wrapping_shr(64 - by);
        Self::from_words(|index| self.word(index).wrapping_shl(by) | carried(index))
    }

    #[inline(always)]
    fn down(self, by: u32) -> Self {
        let carried = |index: usize| self.word(index + 1).wrapping_shl(64 - by);
        Self::from_words(|index| self.word(index).wrapping_shr(by) | carried(index))
    }
}

/// A move as six registers.
#[inline(always)]
pub fn parts<C: Word>(ply: Ply<C>) -> [C; 6] {
    let numbers = [ply.from, ply.to, ply.piece.into(), ply.castle.into()];
    let number = |index: usize| C::of_bit(numbers[index]);
    [number(0), number(1), number(2), number(3), ply.victims, ply.crossed]
}

/// The reverse of [`parts`].
#[inline(always)]
pub fn ply_of<C: Word>(mut part: impl FnMut(usize) -> C) -> Ply<C> {
    Ply {
        from: part(0).bit(),
        to: part(1).bit(),
        piece: part(2).bit() as u8,
        castle: part(3).bit() as u16,
        victims: part(4),
        crossed: part(5),
    }
}
