//! What a move does, in a form that does not depend on the back end.

use alloc::vec::Vec;

use crate::board::Cell;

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
    /// The index of a move that involves no piece. The other fields then mean nothing, but for the
    /// destination of a pick.
    #[doc(hidden)]
    pub answer: Option<u8>,
    #[doc(hidden)]
    pub is_pick: bool,
    #[doc(hidden)]
    pub entering: Option<(Cell, u8)>,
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
            is_pick: false,
            entering: None,
        }
    }

    /// A pass, or another decision that involves no cell.
    #[doc(hidden)]
    pub fn answering(answer: u8) -> Self {
        Self { answer: Some(answer), ..Self::quiet(None, Cell::new(0, 0), 0) }
    }

    /// A decision that picks a cell.
    #[doc(hidden)]
    pub fn picking(answer: u8, cell: Cell) -> Self {
        Self { destination: cell, is_pick: true, ..Self::answering(answer) }
    }

    #[doc(hidden)]
    pub fn is_placement(&self) -> bool {
        self.origin.is_none() && self.answer.is_none()
    }

    /// Where the piece starts; `None` if it is placed, or if no piece is involved.
    pub fn origin(&self) -> Option<Cell> {
        self.origin
    }

    /// Where the piece ends, or the cell that is picked; `None` for a decision that involves no cell.
    pub fn destination(&self) -> Option<Cell> {
        (self.answer.is_none() || self.is_pick).then_some(self.destination)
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

    /// The cell on which a piece enters from the hand in the same move, and the index of its type.
    pub fn entering(&self) -> Option<(Cell, usize)> {
        self.entering.map(|(cell, piece)| (cell, piece.into()))
    }
}

/// As much of a move as a search needs to guess how good it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct MoveSummary {
    /// The type of the piece before the move, unless it is placed.
    pub mover: Option<u8>,
    /// Its type afterwards.
    pub piece: u8,
    pub destination: Cell,
    /// Whether it involves no cell, so that the other fields mean nothing.
    pub is_answer: bool,
}

#[doc(hidden)]
impl MoveSummary {
    pub const ANSWER: Self =
        Self { mover: None, piece: 0, destination: Cell::new(0, 0), is_answer: true };
}
