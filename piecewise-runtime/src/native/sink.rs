//! How generated code hands over moves.

use core::hint::select_unpredictable;

use super::{Cells, Grid};

/// A move in the form that kernels use. Once inlined, the fields that a game ignores cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ply<C> {
    /// A bit, [`Group::HAND`] or [`Group::ANSWER`].
    pub from: u32,
    pub to: u32,
    /// The type that the piece has afterwards, or the index of an answer.
    pub piece: u8,
    pub victims: C,
    /// The trail that it leaves.
    pub crossed: C,
    /// 0, or one more than its index among the game's castles.
    pub castle: u16,
}

impl<C: Cells> Ply<C> {
    /// A move that involves no cell.
    #[inline(always)]
    pub fn answer(answer: u8) -> Self {
        Self::quiet(Group::ANSWER, 0, answer)
    }

    /// A move that removes nothing.
    #[inline(always)]
    pub fn quiet(from: u32, to: u32, piece: u8) -> Self {
        Self { from, to, piece, victims: C::NONE, crossed: C::NONE, castle: 0 }
    }

    /// The cell by which `victims` names the piece that makes the move.
    #[inline(always)]
    fn mover(&self) -> C {
        C::only(if self.from == Group::HAND { self.to } else { self.from })
    }

    /// Whether the piece removes itself.
    #[inline(always)]
    pub fn loses_mover(&self) -> bool {
        (self.victims & self.mover()).any()
    }

    /// The other pieces that it removes.
    #[inline(always)]
    pub fn taken(&self) -> C {
        self.victims & !self.mover()
    }

    /// The same move, after which the mover, a `piece`, is gone: unpromoted, and with no trail.
    #[inline(always)]
    #[must_use]
    pub fn losing(self, piece: u8) -> Self {
        Self { piece, victims: self.victims | self.mover(), crossed: C::NONE, ..self }
    }
}

/// The moves of the pieces that are walked.
pub type Plies<C> = smallvec::SmallVec<[Ply<C>; 64]>;

/// A [`Castle`](crate::facts::Castle) in bits.
#[derive(Debug)]
pub struct Castling<C> {
    pub from: u32,
    pub to: u32,
    pub piece: u8,
    pub partner_from: u32,
    pub partner_to: u32,
    pub partner: u8,
    /// The cells of the two pieces.
    pub pair: C,
    /// The cells that must be empty.
    pub clear: C,
    /// The cells on which the piece must not be attacked.
    pub guarded: C,
    /// Whether it could expose a royal in a way that `guarded` does not show.
    pub may_uncover: bool,
}

/// What the moves of one set share, packed so that choosing among sets needs no branch.
#[derive(Clone, Copy, Debug)]
pub struct Group(u32);

impl Group {
    /// The origin of a piece that is placed.
    pub const HAND: u32 = 0xffff;
    /// The origin of a move that involves no cell.
    pub const ANSWER: u32 = 0xfffe;

    const PLACED: u32 = 1 << 8;
    const HAS_PIECE: u32 = 1 << 9;
    const HAS_ORIGIN: u32 = 1 << 10;
    const CROSSES_ONE: u32 = 1 << 11;
    const CROSSES_LINE: u32 = 1 << 12;
    const JUMPS: u32 = 1 << 13;

    /// Placements of this type of piece.
    #[inline(always)]
    pub const fn placing(piece: u8) -> Self {
        Self(Self::PLACED).giving(piece)
    }

    /// Moves that each go this many bits.
    #[inline(always)]
    pub const fn stepping(shift: i32) -> Self {
        Self((shift << 16).cast_unsigned())
    }

    /// Moves of the piece on this bit.
    #[inline(always)]
    pub const fn leaving(from: u32) -> Self {
        Self(from << 16 | Self::HAS_ORIGIN)
    }

    /// The piece is of this type afterwards.
    #[inline(always)]
    #[must_use]
    pub const fn giving(self, piece: u8) -> Self {
        Self(self.0 | Self::HAS_PIECE | piece as u32)
    }

    /// Each move leaves a trail on its middle cell.
    #[inline(always)]
    #[must_use]
    pub const fn crossing_one(self) -> Self {
        Self(self.0 | Self::CROSSES_ONE)
    }

    /// Each move that is straight leaves a trail on the cells between its ends.
    #[inline(always)]
    #[must_use]
    pub const fn crossing_line(self) -> Self {
        Self(self.0 | Self::CROSSES_LINE)
    }

    /// Each move takes the piece on its middle cell.
    #[inline(always)]
    #[must_use]
    pub const fn jumping(self) -> Self {
        Self(self.0 | Self::JUMPS)
    }

    #[inline(always)]
    pub const fn is_jump(self) -> bool {
        self.0 & Self::JUMPS != 0
    }

    /// Where those of its moves would end that begin or end on `cells`.
    #[inline(always)]
    pub fn touching<C: Cells>(self, cells: C) -> C {
        cells
            | if self.0 & Self::HAS_ORIGIN == 0 {
                cells.shifted(self.shift().cast_signed())
            } else {
                (!C::NONE).when(cells.has(self.0 >> 16))
            }
    }

    #[inline(always)]
    pub const fn is_placement(self) -> bool {
        self.0 & Self::PLACED != 0
    }

    #[inline(always)]
    pub const fn has_piece(self) -> bool {
        self.0 & Self::HAS_PIECE != 0
    }

    #[inline(always)]
    pub const fn piece(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub const fn shift(self) -> u32 {
        (self.0.cast_signed() >> 16).cast_unsigned()
    }

    /// Where the move that ends on `to` began.
    #[inline(always)]
    pub fn origin(self, to: u32) -> u32 {
        select_unpredictable(
            self.0 & Self::HAS_ORIGIN != 0,
            self.0 >> 16,
            to.wrapping_sub(self.shift()),
        )
    }

    /// The trail of a move of this group.
    #[inline(always)]
    pub fn crossed<C: Cells>(self, grid: &Grid, from: u32, to: u32) -> C {
        if self.0 & Self::CROSSES_LINE != 0 {
            return grid.between(from, to);
        }
        C::only(from.midpoint(to)).when(self.0 & Self::CROSSES_ONE != 0)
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

    /// Runs `offer`, which is not all inlined. A small sink lends a copy, and so stays in registers.
    #[inline(always)]
    fn lend(&mut self, offer: impl FnOnce(&mut Self)) {
        offer(self);
    }
}

/// Passes moves on, and notes whether there were any.
pub struct Noted<'a, K> {
    pub sink: &'a mut K,
    pub has_any: bool,
}

impl<C: Cells, K: Sink<C>> Sink<C> for Noted<'_, K> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: C) {
        self.has_any |= targets.any();
        self.sink.set(group, targets);
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.has_any = true;
        self.sink.one(ply);
    }
}

/// Drops every move.
pub struct Nowhere;

impl<C: Cells> Sink<C> for Nowhere {
    #[inline(always)]
    fn set(&mut self, _: Group, _: C) {}

    #[inline(always)]
    fn one(&mut self, _: Ply<C>) {}
}
