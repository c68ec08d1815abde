//! Lists of moves, and what a move does.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::{Deref, DerefMut};
use core::{fmt, slice};

use crate::engine::SmallVec;
use crate::{Cell, Game};

/// The legal moves of one state. It dereferences to a slice.
///
/// An ordinary list lives on the stack; a very long one moves to the heap, so it cannot overflow.
#[derive(Clone)]
pub struct Moves<G: Game>(pub(crate) SmallVec<G::Room>);

impl<G: Game> Deref for Moves<G> {
    type Target = [G::Move];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<G: Game> DerefMut for Moves<G> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<G: Game> fmt::Debug for Moves<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<G: Game> IntoIterator for Moves<G> {
    type Item = G::Move;
    type IntoIter = IntoMoves<G>;

    fn into_iter(self) -> IntoMoves<G> {
        IntoMoves(self.0.into_iter())
    }
}

impl<'a, G: Game> IntoIterator for &'a Moves<G> {
    type Item = &'a G::Move;
    type IntoIter = slice::Iter<'a, G::Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// The iterator that consumes [`Moves`].
#[derive(Clone)]
pub struct IntoMoves<G: Game>(smallvec::IntoIter<G::Room>);

impl<G: Game> Iterator for IntoMoves<G> {
    type Item = G::Move;

    fn next(&mut self) -> Option<G::Move> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<G: Game> DoubleEndedIterator for IntoMoves<G> {
    fn next_back(&mut self) -> Option<G::Move> {
        self.0.next_back()
    }
}

impl<G: Game> ExactSizeIterator for IntoMoves<G> {}

impl<G: Game> FusedIterator for IntoMoves<G> {}

impl<G: Game> fmt::Debug for IntoMoves<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_slice().fmt(formatter)
    }
}

/// The cells that a move involves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveDetails {
    #[doc(hidden)]
    pub origin: Option<Cell>,
    #[doc(hidden)]
    pub destination: Cell,
    #[doc(hidden)]
    pub piece: u8,
    /// In reading order.
    #[doc(hidden)]
    pub removed: Vec<Cell>,
    #[doc(hidden)]
    pub partner: Option<(Cell, Cell)>,
    /// The cells of the trail that it leaves, in reading order.
    #[doc(hidden)]
    pub crossed: Vec<Cell>,
    /// The index of a move that involves no cell. The other fields then mean nothing.
    #[doc(hidden)]
    pub answer: Option<u8>,
}

impl MoveDetails {
    /// A move of one piece that removes nothing.
    #[doc(hidden)]
    pub const fn quiet(origin: Option<Cell>, destination: Cell, piece: u8) -> Self {
        Self {
            origin,
            destination,
            piece,
            removed: Vec::new(),
            partner: None,
            crossed: Vec::new(),
            answer: None,
        }
    }

    /// A pass, or another decision that involves no cell.
    #[doc(hidden)]
    pub fn answering(answer: u8) -> Self {
        Self { answer: Some(answer), ..Self::quiet(None, Cell::new(0, 0), 0) }
    }

    pub(crate) fn is_placement(&self) -> bool {
        self.origin.is_none() && self.answer.is_none()
    }

    /// Where the piece starts; `None` if it is placed, or if no piece is involved.
    pub fn origin(&self) -> Option<Cell> {
        self.origin
    }

    /// Where the piece ends; `None` for a decision that involves no cell.
    pub fn destination(&self) -> Option<Cell> {
        self.answer.is_none().then_some(self.destination)
    }

    /// The type that the piece has afterwards, as an index into
    /// [`Description::pieces`](crate::Description::pieces); `None` for a decision that involves no
    /// piece.
    pub fn piece(&self) -> Option<usize> {
        self.answer.is_none().then_some(self.piece.into())
    }

    /// The cells of the pieces that the move removes, in reading order.
    pub fn removed(&self) -> &[Cell] {
        &self.removed
    }

    /// Where a second piece starts and ends, as the rook does in castling.
    pub fn partner(&self) -> Option<(Cell, Cell)> {
        self.partner
    }
}
