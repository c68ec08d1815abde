//! The trait that users call, the lists and sets that it gives, and the functions that work on any game.

mod blanket;
mod cell_set;
mod move_list;
mod move_set;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::ControlFlow;

pub use blanket::meet_any_limit;
pub use cell_set::{CellSet, CellSetIter};
pub use move_list::{IntoMoves, Moves};
pub use move_set::MoveSet;

use crate::backend::Searchable;
use crate::board::Cell;
use crate::description::Description;
use crate::error::{MoveError, PositionError};
use crate::moves::MoveDetails;
use crate::notation::Notation;
use crate::outcome::Outcome;
use crate::playouts::{Playouts, Rng};

/// An immutable snapshot of a game in progress.
///
/// The `piecewise!` macro makes types that implement this trait, and `piecewise::load` gives one. It
/// cannot be implemented by hand.
///
/// ```
/// use piecewise::Game;
/// use piecewise::games::Chess;
///
/// let start = Chess::new();
/// let next = start.play(start.parse_move("Nf3")?)?;
/// assert_eq!(next.to_move().to_string(), "Black");
/// assert_eq!(next.legal_moves().len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game:
    Searchable<RawMove = <Self as Game>::Move, RawPlayer = <Self as Game>::Player>
{
    /// One of the players. It converts to its index in [`Description::players`].
    type Player: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    /// A type of piece. It converts to its index in [`Description::pieces`].
    type Piece: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    /// One whole decision. A chain of captures is one move, and routes with the same start, end,
    /// victims and resulting piece are the same move.
    type Move: Clone + Eq + Hash + Debug + Send + Sync;

    /// The game's name, board, players and pieces.
    fn description(&self) -> &Description;

    /// Who makes the next move, or would if the game were not over. In a turn of several decisions
    /// this may be the same player again, or one whose turn it is not.
    fn to_move(&self) -> Self::Player;

    /// The name of the phase that awaits a move, in a game whose turns have phases.
    fn phase(&self) -> Option<&str>;

    /// Whether the next move is a secret until the sealed moves that follow it have been made.
    fn is_sealed(&self) -> bool;

    /// The piece on `cell` and its owner; `None` if the cell is empty or off the board.
    fn piece_at(&self, cell: Cell) -> Option<(Self::Player, Self::Piece)>;

    /// Every legal move, in an order that is the same on every run.
    ///
    /// A game decided by its position has none. A draw for lack of progress or by dead material
    /// leaves the moves, so ask [`outcome`](Self::outcome) to learn whether the game is over.
    ///
    /// # Panics
    ///
    /// The list is never cut short, so this panics past the limit on chains of captures. Only
    /// [`play_unchecked`](Self::play_unchecked) leads there; see [`within_limits`](crate::within_limits).
    fn legal_moves(&self) -> Moves<Self>;

    /// The state after `chosen`.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if the move is not legal here, or leads past the limit on chains of
    /// captures.
    fn play(&self, chosen: Self::Move) -> Result<Self, MoveError>;

    /// The state after `chosen`, which must be one of this state's
    /// [`legal_moves`](Self::legal_moves).
    ///
    /// Any other move gives a meaningless state or a panic, but never undefined behaviour.
    #[must_use]
    fn play_unchecked(&self, chosen: &Self::Move) -> Self;

    /// Whether the last royal of the player to move is open to capture, in a game with checkmate.
    fn in_check(&self) -> bool;

    /// How the game ended, or `None` while it goes on. A state has no history, so this never
    /// reports repetition.
    fn outcome(&self) -> Option<Outcome<Self::Player>>;

    /// A player's score as it stands, if the game has a `score` or is won by the `most` of something.
    fn score(&self, player: Self::Player) -> Option<f64>;

    /// Reads a legal move, such as `1 1`, `3`, `5 2 4 3`, `b2`, `c3-d4`, `Nf3` or `11-15`.
    ///
    /// # Errors
    ///
    /// Fails, and says why, unless the text names exactly one legal move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// Writes a legal move in the game's labels, so that [`parse_move`](Self::parse_move) reads it
    /// back.
    fn format_move(&self, chosen: &Self::Move) -> String;

    /// Writes a legal move in any notation, so that [`parse_move`](Self::parse_move) reads it back.
    fn format_move_in(&self, notation: Notation, chosen: &Self::Move) -> String;

    /// Writes legal moves as [`format_move_in`](Self::format_move_in) does. That lists the moves
    /// each time, and this only once. `None` is the game's own labels.
    fn format_moves(&self, notation: Option<Notation>, moves: &[Self::Move]) -> Vec<String>;

    /// The cells that a legal move involves.
    fn move_details(&self, chosen: &Self::Move) -> MoveDetails;

    /// The ways to make a legal move, each as the cells that the piece stands on in turn, from the
    /// first to the last. At most 1,000 are listed. A decision that involves no cell has one, which is empty.
    fn routes(&self, chosen: &Self::Move) -> Vec<Vec<Cell>>;

    /// The position as FEN, which [`with_position`](Self::with_position) reads back to an equal
    /// state.
    fn position(&self) -> String;

    /// The position as SFEN; `None` unless the game has that form, as shogi has.
    fn sfen(&self) -> Option<String>;

    /// A hash of everything in the position but its two counters of moves. It is the same on every
    /// platform, in every version, and whether the game is compiled or loaded.
    fn position_key(&self) -> u64;

    /// A state of the same game, read from FEN, SFEN or the FEN of PDN, or from `moves` and then
    /// the moves that lead to it.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if the text is malformed, or the position cannot occur or is past the
    /// limit on chains of captures.
    fn with_position(&self, text: &str) -> Result<Self, PositionError>;

    /// The same game at its start, with the setup in one of its
    /// [arrangements](Description::arrangements). `None` if there are not so many.
    fn with_arrangement(&self, number: u64) -> Option<Self>;

    /// A hash for a search's tables, which takes a few nanoseconds. It covers what
    /// [`position_key`](Self::position_key) does, but may differ between versions and back ends,
    /// so do not store it.
    fn quick_key(&self) -> u64;

    /// How many legal moves there are. It does not list them.
    fn count_moves(&self) -> usize;

    /// Whether `chosen` is a legal move here. It may come from any state of the game.
    fn is_legal(&self, chosen: &Self::Move) -> bool;

    /// The legal moves that have [`victims`](Self::victims).
    fn legal_captures(&self) -> Moves<Self>;

    /// Hands `visit` the legal moves, a set at a time, until it breaks. Those that it never comes to
    /// are not generated. Each move comes once, in the order of [`legal_moves`](Self::legal_moves).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use piecewise::Game;
    /// use piecewise::games::Chess;
    ///
    /// let state: Chess = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// let mate = state.visit_moves(|mut moves| {
    ///     match moves.find(|chosen| state.play_unchecked(chosen).outcome().is_some()) {
    ///         Some(chosen) => ControlFlow::Break(state.format_move(&chosen)),
    ///         None => ControlFlow::Continue(()),
    ///     }
    /// });
    /// assert_eq!(mate, ControlFlow::Break("a1a8".to_owned()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn visit_moves<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// The same for the moves of [`legal_captures`](Self::legal_captures).
    fn visit_captures<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B>;

    /// The type of the piece that a legal move moves or places, before any promotion; `None` for a
    /// decision that involves no cell.
    fn moved_piece(&self, chosen: &Self::Move) -> Option<Self::Piece>;

    /// The cell that a legal move leaves; `None` unless it moves a piece that is on the board.
    fn origin(&self, chosen: &Self::Move) -> Option<Cell>;

    /// The cell on which a legal move ends; `None` for a decision that involves no cell.
    fn destination(&self, chosen: &Self::Move) -> Option<Cell>;

    /// The cells of the pieces that a legal move takes. A piece that removes itself is not among them.
    fn victims(&self, chosen: &Self::Move) -> CellSet<'_, Self>;

    /// The cells of one player's pieces.
    fn cells_of_player(&self, player: Self::Player) -> CellSet<'_, Self>;

    /// The cells of the pieces of one type, whoever owns them.
    fn cells_of_piece(&self, piece: Self::Piece) -> CellSet<'_, Self>;

    /// The pieces of every player that could take the piece on `cell`, were it hostile and not
    /// immune, and were there no check. An empty cell counts as holding the game's first type of piece.
    fn attackers(&self, cell: Cell) -> CellSet<'_, Self>;

    /// The state after the player to move has let the whole turn go by, whether or not the rules
    /// allow it: a search's null move. `None` if that player is in check, if the game is over, or
    /// if the turn is not at its first move.
    fn pass(&self) -> Option<Self>;
}

/// Counts the sequences of exactly `depth` moves from `start`.
///
/// A game decided by its position has no moves; draws that leave the moves are ignored. The stack
/// grows with `depth`, by up to a few kilobytes a move.
///
/// # Panics
///
/// Panics if it comes to a position past the limit on chains of captures; see [`within_limits`](crate::within_limits).
///
/// ```
/// assert_eq!(piecewise::perft(&piecewise::games::Chess::new(), 3), 8_902);
/// ```
pub fn perft<G: Game>(start: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ => start.count_leaves(depth),
    }
}

/// Plays `count` games from `start`, choosing uniformly among the legal moves.
///
/// A game ends at any outcome, or is abandoned after 10,000 moves. For one version of Piecewise, a
/// seed gives the same games on every CPU.
///
/// # Panics
///
/// Panics if a game comes to a position past the limit on chains of captures; see
/// [`within_limits`](crate::within_limits).
///
/// ```
/// use piecewise::games::{TicTacToe, tic_tac_toe::Player};
///
/// let tally = piecewise::playouts(&TicTacToe::new(), 1_000, 42);
/// assert_eq!(tally.wins(Player::X) + tally.wins(Player::O) + tally.draws, 1_000);
/// ```
pub fn playouts<G: Game>(start: &G, count: u64, seed: u64) -> Playouts {
    start.play_out(count, Rng::new(seed))
}

/// The legal moves as a person would list them, which is the same for every back end.
pub fn in_reading_order<G: Game>(state: &G) -> Moves<G> {
    let has_gravity = state.description().board.gravity;
    let mut moves = state.legal_moves();
    moves.sort_by_cached_key(|chosen| {
        let details = state.details(chosen);
        let column =
            (has_gravity && details.origin.is_none()).then_some(details.destination.column);
        (details.answer, details.origin, column, details)
    });
    moves
}
