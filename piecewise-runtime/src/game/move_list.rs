//! A list of moves that lives on the stack.

use core::iter::FusedIterator;
use core::ops::{Deref, DerefMut};
use core::{fmt, slice};

use smallvec::SmallVec;

use super::Game;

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
