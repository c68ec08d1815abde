//! Sets of cells, as a state keeps them.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::Game;
use crate::bits::Cells;
use crate::board::Cell;

/// Some cells of a game's board, a bit for each. `&`, `|`, `^` and `-` combine two sets.
///
/// ```
/// use piecewise::Game;
/// use piecewise::games::{Chess, chess::{Piece, Player}};
///
/// let start = Chess::new();
/// let pawns = start.cells_of_piece(Piece::Pawn) & start.cells_of_player(Player::White);
/// assert_eq!(pawns.len(), 8);
/// assert!(pawns.into_iter().all(|cell| cell.row == 6));
/// ```
pub struct CellSet<'a, G: Game> {
    pub(crate) state: &'a G,
    pub(crate) bits: G::RawCells,
}

impl<G: Game> CellSet<'_, G> {
    /// How many cells there are.
    #[inline]
    pub fn len(self) -> usize {
        self.bits.count() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.bits.any()
    }

    /// Whether `cell` is one of them.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.state.bit_of(cell).is_some_and(|bit| self.bits.has(bit))
    }
}

#[expect(clippy::expl_impl_clone_on_copy, reason = "the state need not be `Copy`")]
impl<G: Game> Clone for CellSet<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for CellSet<'_, G> {}

impl<G: Game> PartialEq for CellSet<'_, G> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<G: Game> Eq for CellSet<'_, G> {}

impl<G: Game> fmt::Debug for CellSet<'_, G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(*self).finish()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident |$left:ident, $right:ident| $bits:expr;)*) => {$(
        impl<G: Game> $trait for CellSet<'_, G> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.bits, other.bits);
                Self { bits: $bits, ..self }
            }
        }
    )*};
}

operators! {
    BitAnd bitand |left, right| left & right;
    BitOr bitor |left, right| left | right;
    BitXor bitxor |left, right| left ^ right;
    Sub sub |left, right| left & !right;
}

impl<'a, G: Game> IntoIterator for CellSet<'a, G> {
    type Item = Cell;
    type IntoIter = CellSetIter<'a, G>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        CellSetIter(self)
    }
}

/// The cells of a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct CellSetIter<'a, G: Game>(CellSet<'a, G>);

impl<G: Game> CellSet<'_, G> {
    /// Takes out the lowest bit.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let bit = self.bits.any().then(|| self.bits.lowest())?;
        self.bits = self.bits.without_lowest();
        Some(bit)
    }
}

impl<G: Game> Iterator for CellSetIter<'_, G> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.0.pop().map(|bit| self.0.state.cell_of(bit))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<G: Game> ExactSizeIterator for CellSetIter<'_, G> {}

impl<G: Game> FusedIterator for CellSetIter<'_, G> {}
