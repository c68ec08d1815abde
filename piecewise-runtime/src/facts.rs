//! Plain facts about a game's rules, which notations and front ends consult.
//!
//! The `Debug` form of each is valid Rust wherever this module's items are imported, and that is
//! how the emitter writes them.

pub use self::{CaptureRule::*, Facing::*, Fate::*, Figure::*, Labels::*};
pub use self::{Playable::*, Reason::*, Standard::*};
pub use crate::board::{Board, Cell, CellMask, Coordinates, Facing, Labels, Playable};
pub use crate::forms::*;
pub use crate::looks::{Figure, Look, PNG_SIGNATURE, Rgb};
pub use crate::occupant::Occupant;
pub use crate::repertoire::{Displacements, Purpose, Purpose::*, Reach, Repertoire};
pub use crate::scenery::*;
pub use crate::script::{Register, Role, Role::*, Stage, Stage::*};
pub use crate::shuffle::Dealt;
pub use crate::strategy::{Aims, Gait, Gait::*, Goal, Strategy, Stroke};

use crate::outcome::Outcome;
use crate::turn::{after, before};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct GameFacts {
    /// Who is to move in the setup.
    pub first_turn: u8,
    pub capture: CaptureRule,
    /// How often a position must occur to end the game, and with what result.
    pub repetition: Option<(u8, Fate)>,
    /// The same, for a player who has given check with every move since it first occurred.
    pub perpetual_check: Option<(u8, Fate)>,
    /// Whether a move of a piece may not bring back the board as it once stood.
    pub forbids_repetition: bool,
    /// Player `p` is in team `p % teams`. Without teams, it is the number of players.
    pub teams: u8,
    /// Whether a move's victims join its player's hand.
    pub captures_to_hand: bool,
    pub has_score: bool,
    /// Whether anything but a move and its own clauses can change the board, or excuse a check.
    pub has_aftermath: bool,
    /// Whether states keep the two counters of a FEN.
    pub has_clock: bool,
    /// Whether a move may not leave the last royal open to capture.
    pub has_check: bool,
    /// Whether, in a game for two, no turn can end in check, and so a player never loses the last
    /// royal; nor has more than at the start.
    pub always_answers_check: bool,
    /// Whether states remember the cells that the latest moves crossed.
    pub has_trails: bool,
    /// Whether every move that leaves a trail is quiet and keeps its piece's type.
    pub has_quiet_trails: bool,
    /// Whether every piece always rests on the floor or on another piece.
    pub is_stacked: bool,
    /// Whether a line of an `align` ending can only be made by its owner, and then ends the game.
    pub lines_end_at_once: bool,
    /// The shortest line that ends the game along a row, a column and a diagonal.
    pub lines: [Option<u8>; 3],
    /// Where any piece can promote.
    pub promotion_cells: CellMask,
    /// How many moves of one piece can share a start and an end: 0 if no piece moves, 1 if pieces
    /// take only where they land, 2 if they also take in passing, and 3 if also without moving.
    /// En passant among more than two players adds one for each. `None` if that leaves a choice of victims.
    pub capture_styles: Option<u8>,
    /// Whether having more and stronger pieces is the way to win.
    pub material_matters: bool,
    /// The same for files that differ only in layout, comments and looks.
    pub fingerprint: u64,
    pub standard: Option<Standard>,
    /// Whether a bundled game bears that out. Otherwise it is only the author's word.
    pub is_bundled_standard: bool,
}

/// What a format of saved games knows these very rules as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// The game of a PGN record that names no variant.
    Pgn,
    /// The game that PDN gives this number.
    Pdn(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct PieceFacts {
    /// One bit for each player who may own it.
    pub owners: u8,
    /// One bit for each player whose piece of this type cannot stand on the far row unpromoted.
    pub promotes_for: u8,
    /// An estimate from its moves, about 100 for a piece with one step and two captures.
    pub strength: u16,
    /// Whether the author chose the symbol.
    pub has_written_symbol: bool,
    /// Whether it is `[P]` in move notation, so that SAN leaves its letter out.
    pub has_pawn_tag: bool,
    pub is_royal: bool,
    /// Whether a player starts with one, and loses the game with it.
    pub is_vital: bool,
    pub is_placed: bool,
    /// Whether another type promotes to it.
    pub is_promoted: bool,
    /// The type as which it joins a hand, if not as itself.
    pub demotion: Option<u8>,
    /// Whether it can enter from the hand on a cell that another piece leaves.
    pub enters: bool,
    /// Whether it is nobody's. A state counts it among the pieces of the player whose turn it is.
    pub is_neutral: bool,
    /// Whether a move that could promote it need not.
    pub may_decline: bool,
    /// The strongest type that it can promote to.
    pub best_promotion: Option<u8>,
    pub can_retreat: bool,
    /// Whether any of its moves has a `then`.
    pub has_effects: bool,
    /// Whether states keep track of which pieces of this type have moved.
    pub has_first_move: bool,
    /// Whether that can make a difference, castling aside.
    pub first_move_matters: bool,
    /// Whether it moves like a piece that moved last.
    pub copies_latest: bool,
    /// Whether some pattern asks which cells it crossed.
    pub leaves_trail: bool,
}

/// A move of two pieces that have not moved before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castle {
    pub player: u8,
    pub from: Cell,
    pub to: Cell,
    pub partner_from: Cell,
    pub partner_to: Cell,
    /// Its letter in FEN, if it has one.
    pub letter: Option<char>,
    /// The types of its two pieces, if the setup is shuffled and so their cells do not tell.
    pub types: Option<[u8; 2]>,
    /// Whether it is written as a move onto the partner, since its own ends may be those of a step.
    pub is_onto_partner: bool,
}

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureRule {
    Optional,
    /// Any capture, but it must be made and its chain finished.
    Mandatory,
    /// As `Mandatory`, among the captures with the most victims.
    Longest,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Line(u8),
    BoardFull,
    NoPieces,
    NoMoves,
    Checkmate,
    Stalemate,
    DeadMaterial,
    NoProgress(u16),
    Repetition(u8),
    PerpetualCheck(u8),
    /// The `when` ending with this index among them.
    When(u8),
}

/// The result of an ending for the player whose turn it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Win,
    Lose,
    Draw,
}

impl Fate {
    /// The outcome for `player`, in a game of so many teams.
    pub fn for_player(self, player: u8, players: u8, teams: u8) -> Outcome<u8> {
        let next = after(player, players);
        if (self, teams) == (Lose, 2) { Outcome::Win(next) } else { self.outcome(next, players) }
    }

    /// The outcome when it would have been the turn of `next`.
    #[inline(always)]
    pub fn outcome(self, next: u8, players: u8) -> Outcome<u8> {
        match self {
            Win => Outcome::Win(before(next, players)),
            Lose if players == 2 => Outcome::Win(next),
            Lose => Outcome::Loss(before(next, players)),
            Draw => Outcome::Draw,
        }
    }
}
