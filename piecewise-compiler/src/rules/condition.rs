//! Conditions, and the numbers that they compare.
//!
//! `own` is a piece's owner, or outside a piece the player whose turn it is. In an ending it is the
//! player who has just moved.

use std::cmp::Ordering;
use std::iter::once;

use piecewise_runtime::{Board, Cell};

use super::{Links, Set};

/// One of a state's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// The index of its register.
    pub register: u8,
    /// Where each player has one: whose it is, in places after `own`.
    pub seat: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    Constant(i32),
    Slot(Slot),
    /// The sum of the sizes of sets, each times a weight.
    Count(Vec<(i32, Set)>),
    /// How many parts a set falls into, when links hold its members together.
    Groups(Links, Set),
    /// How many king steps the move goes.
    Distance,
    /// A constant for each player whom `own` may mean.
    ByPlayer(Vec<i32>),
    /// Each term times a factor.
    Sum(Vec<(i32, Number)>),
}

impl Number {
    /// The sets that it is about.
    pub fn sets(&self) -> Vec<&Set> {
        match self {
            Self::Constant(_) | Self::Slot(_) | Self::ByPlayer(_) => Vec::new(),
            Self::Count(sets) => sets.iter().map(|(_, set)| set).collect(),
            Self::Groups(_, set) => vec![set],
            Self::Distance => vec![&Set::Path { is_whole: false }],
            Self::Sum(terms) => terms.iter().flat_map(|(_, term)| term.sets()).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// With no parts, true.
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    Exists(Set),
    Compare(Number, Ordering, Number),
    /// The player so many places after `own` would have no piece to move at this step.
    Stuck {
        seat: u8,
        step: u8,
    },
    /// The player so many places after `own` would be in check, were it their turn.
    InCheck {
        seat: u8,
    },
    /// One of `pieces` would have a legal move to one of `cells`, were it its owner's turn.
    CanMove {
        pieces: Set,
        cells: Set,
    },
    /// It held before the move; only [`Aftermath`](super::Aftermath) has this.
    Previously(Box<Condition>),
    /// The turn is at one of the steps `start..end`.
    During {
        start: u8,
        end: u8,
    },

    // Only a leg has these.
    /// The mover has not moved before this turn.
    FirstMove,
    /// The leg goes at less than a right angle to the one before.
    Away,
    /// It ends on a dark cell, or on a light one.
    EndsOnDark(bool),
    /// It ends next to one of these pieces.
    Beside(Set),
    /// It ends on a cell that one of these pieces has just crossed.
    Crossed(Set),
    /// It stays inside the rectangle that it spans with one of these pieces.
    Towards(Set),

    // Only an ending has these.
    /// So many own pieces stand in a line, in any of these directions.
    Line {
        length: u8,
        directions: Vec<Direction>,
        /// Whether a longer line does not count.
        is_exact: bool,
    },
    /// The player to move has no piece on the board.
    NextHasNoPieces,
    /// The player to move has no move.
    NextHasNoMove,
    /// The player to move is in check.
    NextInCheck,
    /// Each player has one royal. The other pieces are all of `colourbound` types and stand on one
    /// colour, or there is a single one of a `lone` type.
    DeadMaterial {
        colourbound: Vec<u8>,
        lone: Vec<u8>,
    },
    /// Each player has had this many turns with no capture, no placement and no move of a piece
    /// that can promote.
    QuietTurns(u16),
}

impl Condition {
    pub const TRUE: Self = Self::All(Vec::new());

    pub fn negated(self) -> Self {
        Self::Not(self.into())
    }

    /// Whether it is false until a piece has moved in this turn.
    pub fn awaits_a_move(&self) -> bool {
        match self {
            Self::Exists(set) => set.awaits_a_move(),
            Self::All(parts) => parts.iter().any(Self::awaits_a_move),
            Self::Any(parts) => parts.iter().all(Self::awaits_a_move),
            _ => false,
        }
    }

    /// Whether any set inside it `fits`.
    pub fn mentions(&self, fits: &impl Fn(&Set) -> bool) -> bool {
        let counts = |number: &Number| number.sets().iter().any(|set| set.mentions(fits));
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.mentions(fits)),
            Self::Not(condition) | Self::Previously(condition) => condition.mentions(fits),
            Self::CanMove { pieces, cells } => pieces.mentions(fits) || cells.mentions(fits),
            Self::Exists(set) | Self::Beside(set) | Self::Crossed(set) | Self::Towards(set) => {
                set.mentions(fits)
            }
            Self::Compare(left, _, right) => counts(left) || counts(right),
            _ => false,
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        if let Self::All(parts) = self {
            parts.iter().flat_map(Self::conjuncts).collect()
        } else {
            vec![self]
        }
    }

    /// Every line of playable cells that would meet this condition.
    pub fn lines(&self, board: &Board) -> Vec<Vec<Cell>> {
        let Self::Line { length, directions, .. } = self else { return Vec::new() };
        straight_lines(board, *length, directions)
    }

    /// How many parts it has, itself and those of its sets included.
    pub fn size(&self) -> usize {
        let counted = |number: &Number| number.sets().into_iter().map(Set::size).sum::<usize>();
        1 + match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::size).sum(),
            Self::Not(inner) | Self::Previously(inner) => inner.size(),
            Self::CanMove { pieces, cells } => pieces.size() + cells.size(),
            Self::Exists(set) => set.size(),
            Self::Compare(left, _, right) => counted(left) + counted(right),
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Row,
    Column,
    Diagonal,
}

/// Every run of `length` different playable cells in one of these directions.
pub fn straight_lines(board: &Board, length: u8, directions: &[Direction]) -> Vec<Vec<Cell>> {
    let line = |first: Cell, step: [i8; 2]| {
        let others = board.ray(first, step).take_while(|&cell| cell != first);
        let cells: Vec<Cell> = once(first).chain(others).take(length.into()).collect();
        (cells.len() == usize::from(length)).then_some(cells)
    };
    (directions.iter().flat_map(|direction| direction.steps(board)))
        .flat_map(|&step| board.cells().filter_map(move |first| line(first, step)))
        .collect()
}

impl Direction {
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Diagonal];

    /// From one cell of a line to the next, down and to the right.
    pub fn steps(self, board: &Board) -> &'static [[i8; 2]] {
        match self {
            Self::Row => &[[0, 1]],
            Self::Column => &[[1, 0]],
            Self::Diagonal if board.is_hexagonal => &[[1, 1]],
            Self::Diagonal => &[[1, 1], [1, -1]],
        }
    }
}
