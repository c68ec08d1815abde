//! The meaning of a game, with no trace of how it was written.
//!
//! This is all that the emitter and the interpreter have in common. Players are numbered in turn
//! order and pieces in written order.

mod describe;
mod ending;
mod pattern;

use piecewise_runtime::engine::{CaptureRule, Facing, Snapshot};
use piecewise_runtime::{Board, Cell};

pub use ending::{Condition, Direction, Ending, Fate};
pub use pattern::{Leg, Offset, Pattern, Removal};

pub const MAX_PIECES: usize = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub name: String,
    pub doc: String,
    pub board: Board,
    pub players: Vec<Player>,
    pub pieces: Vec<Piece>,
    pub start: Snapshot,
    pub capture: CaptureRule,
    pub promotion: PromotionRule,
    pub victims: VictimRule,
    /// The first that holds decides. One of them is [`Condition::NoMoves`].
    pub endings: Vec<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub doc: String,
    pub forward: Option<Facing>,
}

impl Player {
    /// A player with no direction has only pieces that move alike every way.
    pub fn facing(&self) -> Facing {
        self.forward.unwrap_or(Facing::Up)
    }

    /// Whether `cell` is on the edge of the board that this player moves towards.
    pub fn is_far(&self, board: &Board, cell: Cell) -> bool {
        let [down, right] = Offset { ahead: 1, aside: 0 }.on_board(self.facing());
        board.offset(cell, down, right).is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub name: String,
    pub doc: String,
    pub symbol: String,
    pub has_written_symbol: bool,
    pub owners: Vec<u8>,
    /// Whether its owners can put one on the board, from an endless supply.
    pub is_placed: bool,
    /// The alternative ways in which it moves.
    pub moves: Vec<Pattern>,
    /// The type that it becomes on its owner's far row.
    pub promotion: Option<u8>,
}

impl Piece {
    pub fn captures(&self) -> bool {
        self.moves.iter().any(Pattern::can_capture)
    }

    /// How it goes on with a chain in which it has just appeared by promotion.
    pub fn chains(&self) -> impl Iterator<Item = &Pattern> {
        self.moves.iter().filter_map(Pattern::final_repeat)
    }
}

/// What happens when a capture lands on the far row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromotionRule {
    /// The piece promotes, and jumps on as the new piece.
    Continues,
    /// The piece promotes and stops.
    EndsMove,
    /// The piece promotes only if its move ends there.
    WhenStopped,
}

/// What becomes of a victim until the chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VictimRule {
    Vanish,
    /// It cannot be landed on, nor taken again.
    Block,
}

impl Rules {
    /// Each type of piece with its number.
    pub fn numbered_pieces(&self) -> impl Iterator<Item = (u8, &Piece)> + Clone {
        self.pieces.iter().enumerate().map(|(index, piece)| (index as u8, piece))
    }

    pub fn piece(&self, piece: u8) -> &Piece {
        &self.pieces[usize::from(piece)]
    }

    pub fn player(&self, player: u8) -> &Player {
        &self.players[usize::from(player)]
    }

    pub fn player_count(&self) -> u8 {
        self.players.len() as u8
    }

    /// The types that `player` can put on the board.
    pub fn placed_by(&self, player: u8) -> impl Iterator<Item = u8> {
        let placed = self
            .numbered_pieces()
            .filter(move |(_, piece)| piece.is_placed && piece.owners.contains(&player));
        placed.map(|(number, _)| number)
    }

    pub fn has_placement(&self) -> bool {
        self.pieces.iter().any(|piece| piece.is_placed)
    }

    pub fn has_movement(&self) -> bool {
        self.pieces.iter().any(|piece| !piece.moves.is_empty())
    }

    pub fn has_captures(&self) -> bool {
        self.pieces.iter().any(Piece::captures)
    }

    /// Whether a state must count moves.
    pub fn has_clock(&self) -> bool {
        self.endings.iter().any(|ending| matches!(ending.condition, Condition::NoProgress(_)))
    }

    /// Whether every piece always rests on the floor or on another piece.
    pub fn is_stacked(&self) -> bool {
        let is_empty = |&cell: &Cell| self.start.cells[self.board.index(cell)].is_none();
        let has_gap =
            |column| self.board.column(column).skip_while(is_empty).any(|cell| is_empty(&cell));
        self.board.gravity && !self.has_movement() && !(0..self.board.columns).any(has_gap)
    }

    /// Whether `player` has, before the first move, a line that an ending asks for.
    pub fn starts_with_line(&self, player: u8) -> bool {
        let is_own = |cell: &Cell| {
            self.start.cells[self.board.index(*cell)].is_some_and(|of| of.player == player)
        };
        let mut lines = self.endings.iter().flat_map(|ending| ending.condition.lines(self.board));
        lines.any(|line| line.iter().all(is_own))
    }
}
