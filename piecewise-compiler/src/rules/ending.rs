//! How a game ends.

use piecewise_runtime::engine::{Fate, Reason};
use piecewise_runtime::{Board, Cell};

use super::{Claim, Set};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub condition: Condition,
    pub fate: Fate,
    /// In place of the fate: whoever owns the most of these wins.
    pub most: Option<Set>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// The player who has just moved has this many in a line, in any of these directions.
    Line {
        length: u8,
        directions: Vec<Direction>,
        /// Whether a longer line does not count.
        is_exact: bool,
    },
    BoardFull,
    /// The player to move has no piece on the board.
    NoPieces,
    /// The player to move has no move.
    NoMoves,
    /// The player to move is in check and has no move.
    Checkmate,
    /// The player to move is not in check and has no move.
    Stalemate,
    /// Each player has one royal. The other pieces are all of `colourbound` types and stand on one
    /// colour, or there is a single one of a `lone` type. It is adjudicated.
    DeadMaterial {
        colourbound: Vec<u8>,
        lone: Vec<u8>,
    },
    /// Each player has had this many turns with no capture, no placement and no move of a piece
    /// that can promote, and the claim holds for the player who has just moved. It is adjudicated:
    /// the moves stay legal.
    NoProgress(u16, Claim),
    /// The claim holds for the player who has just moved. The index is that of its reason.
    When(Claim, u8),
}

impl Condition {
    /// Whether it ends the game whatever moves the pieces still have.
    pub fn is_decisive(&self) -> bool {
        matches!(self, Self::Line { .. } | Self::BoardFull | Self::NoPieces | Self::When(..))
    }

    pub fn reason(&self) -> Reason {
        match *self {
            Self::Line { length, .. } => Reason::Line(length),
            Self::BoardFull => Reason::BoardFull,
            Self::NoPieces => Reason::NoPieces,
            Self::NoMoves => Reason::NoMoves,
            Self::Checkmate => Reason::Checkmate,
            Self::Stalemate => Reason::Stalemate,
            Self::DeadMaterial { .. } => Reason::DeadMaterial,
            Self::NoProgress(turns, _) => Reason::NoProgress(turns),
            Self::When(_, index) => Reason::When(index),
        }
    }

    /// Every line of playable cells that would meet this condition.
    pub fn lines(&self, board: &Board) -> Vec<Vec<Cell>> {
        let Self::Line { length, directions, .. } = self else { return Vec::new() };
        let line = |first: Cell, [down, right]: [i8; 2]| -> Option<Vec<Cell>> {
            let cells =
                (0..*length as i8).map(|steps| board.offset(first, down * steps, right * steps));
            cells.map(|cell| cell.filter(|&cell| board.is_playable(cell))).collect()
        };
        (directions.iter().flat_map(|direction| direction.steps()))
            .flat_map(|&step| board.cells().filter_map(move |first| line(first, step)))
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Row,
    Column,
    Diagonal,
}

impl Direction {
    /// From one cell of a line to the next, down and to the right.
    pub fn steps(self) -> &'static [[i8; 2]] {
        match self {
            Self::Row => &[[0, 1]],
            Self::Column => &[[1, 0]],
            Self::Diagonal => &[[1, 1], [1, -1]],
        }
    }
}
