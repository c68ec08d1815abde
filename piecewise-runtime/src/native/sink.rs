//! How generated code hands over moves.

use super::Cells;

/// A move in the form that kernels use. Once inlined, the fields that a game ignores cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ply<C> {
    /// A bit, or [`Group::HAND`].
    pub from: u32,
    pub to: u32,
    /// The type that the piece has afterwards.
    pub piece: u8,
    pub victims: C,
}

impl<C: Cells> Ply<C> {
    /// A move that removes nothing.
    #[inline(always)]
    pub fn quiet(from: u32, to: u32, piece: u8) -> Self {
        Self { from, to, piece, victims: C::NONE }
    }
}

/// What the moves of one set share, packed so that choosing among sets needs no branch.
#[derive(Clone, Copy, Debug)]
pub struct Group(u32);

impl Group {
    /// The origin of a piece that is placed.
    pub const HAND: u32 = 0xffff;

    const PLACED: u32 = 1 << 8;

    /// Placements of this type of piece.
    #[inline(always)]
    pub const fn placing(piece: u8) -> Self {
        Self(Self::PLACED | piece as u32)
    }

    /// Moves that each go this many bits.
    #[inline(always)]
    pub const fn stepping(shift: i32) -> Self {
        Self((shift << 16).cast_unsigned())
    }

    #[inline(always)]
    pub const fn is_placement(self) -> bool {
        self.0 & Self::PLACED != 0
    }

    #[inline(always)]
    pub const fn piece(self) -> u8 {
        self.0 as u8
    }

    /// Where the step that ends on `to` began.
    #[inline(always)]
    pub const fn origin(self, to: u32) -> u32 {
        to.wrapping_sub((self.0.cast_signed() >> 16).cast_unsigned())
    }
}

/// Receives legal moves, each exactly once.
pub trait Sink<C: Cells> {
    /// One move for each cell of `targets`, which may be empty.
    fn set(&mut self, group: Group, targets: C);

    fn one(&mut self, ply: Ply<C>);

    /// Notes a leg of a chain: the move so far, before and after it.
    #[inline(always)]
    fn hop(&mut self, _before: Ply<C>, _after: Ply<C>) {}
}
