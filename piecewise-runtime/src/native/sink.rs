//! How a program hands over moves.

use smallvec::SmallVec;

use super::Cells;

/// The origin of a piece that is placed.
pub const HAND: u32 = 0xffff;
/// The origin of a move that involves no cell.
pub const ANSWER: u32 = 0xfffe;
/// The origin of an answer that picks a cell.
pub const PICK: u32 = 0xfffd;

/// A move in the form that kernels use. Once inlined, the fields that a game ignores cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ply<C> {
    /// A bit, [`HAND`], [`ANSWER`] or [`PICK`].
    pub from: u32,
    pub to: u32,
    /// The type that the piece has afterwards, or the index of an answer.
    pub piece: u8,
    /// What a second piece does; see [`Escort`](super::Escort).
    pub castle: u16,
    /// A piece that removes itself is here by its origin, or if it is placed by its destination.
    pub victims: C,
    /// The trail that it leaves.
    pub crossed: C,
}

impl<C: Cells> Ply<C> {
    /// A move that involves no cell.
    #[inline(always)]
    pub fn answer(answer: u8) -> Self {
        Self::quiet(ANSWER, 0, answer)
    }

    /// A move that removes nothing.
    #[inline(always)]
    pub fn quiet(from: u32, to: u32, piece: u8) -> Self {
        Self { from, to, piece, victims: C::NONE, crossed: C::NONE, castle: 0 }
    }

    /// Whether it involves no piece.
    #[inline(always)]
    pub fn is_answer(self) -> bool {
        matches!(self.from, ANSWER | PICK)
    }

    /// The bits where it begins and ends.
    #[inline(always)]
    pub fn ends(self) -> [Option<u32>; 2] {
        [(self.from < PICK).then_some(self.from), (self.from != ANSWER).then_some(self.to)]
    }

    /// Its piece, unless it has none or a second one takes part.
    #[inline(always)]
    pub fn lone_piece(self) -> Option<u8> {
        (self.castle == 0 && !self.is_answer()).then_some(self.piece)
    }

    /// Its victims, but for the piece itself.
    #[inline(always)]
    pub fn taken(self) -> C {
        self.victims & !C::only(if self.from == HAND { self.to } else { self.from })
    }

    /// The same move with no trail, which is how moves are told apart.
    #[inline(always)]
    #[must_use]
    pub fn untrailed(self) -> Self {
        Self { crossed: C::NONE, ..self }
    }
}

/// What the moves of one set share. Only the program that made it can read it.
pub type Group = u32;

/// Receives moves, each exactly once.
pub trait Sink<C: Cells> {
    /// One move for each cell of `targets`, which may be empty.
    fn set(&mut self, group: Group, targets: C);

    fn one(&mut self, ply: Ply<C>);

    /// Whether it wants no more moves.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }

    /// Notes a leg of a chain: the move so far, before and after it.
    #[inline(always)]
    fn hop(&mut self, _before: Ply<C>, _after: Ply<C>) {}

    /// Runs `offer`, which is not all inlined. A small sink lends a copy, and so stays in registers.
    #[inline(always)]
    fn lend<R>(&mut self, offer: impl FnOnce(&mut Self) -> R) -> R
    where
        Self: Sized,
    {
        offer(self)
    }
}

/// Passes moves on, and notes whether there were any.
pub struct Noted<'a, K> {
    pub sink: &'a mut K,
    pub has_any: &'a mut bool,
}

impl<C: Cells, K: Sink<C>> Sink<C> for Noted<'_, K> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: C) {
        *self.has_any |= targets.any();
        self.sink.set(group, targets);
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        *self.has_any = true;
        self.sink.one(ply);
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        self.sink.is_done()
    }
}

/// A flag is a sink that stops at the first move.
impl<C: Cells> Sink<C> for bool {
    #[inline(always)]
    fn set(&mut self, _: Group, targets: C) {
        *self |= targets.any();
    }

    #[inline(always)]
    fn one(&mut self, _: Ply<C>) {
        *self = true;
    }

    #[inline(always)]
    fn is_done(&self) -> bool {
        *self
    }
}

/// Moves that were offered one at a time.
pub struct Plies<C>(SmallVec<[Ply<C>; 64]>);

impl<C> Default for Plies<C> {
    #[inline(always)]
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<C: Cells> Plies<C> {
    #[inline(always)]
    pub fn plies(&self) -> impl Iterator<Item = Ply<C>> {
        self.0.iter().copied()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Ply<C>> {
        self.0.get(index).copied()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<C: Cells> Sink<C> for Plies<C> {
    fn set(&mut self, _: Group, _: C) {
        unreachable!("a program lists only single moves");
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.0.push(ply);
    }
}
