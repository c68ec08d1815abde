//! The trait that users call, and the functions that work on any game.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::ControlFlow;
use core::slice;

use smallvec::SmallVec;

use crate::backend::{Engine, Searchable};
use crate::board::Cell;
use crate::cell_set::CellSet;
use crate::description::Description;
use crate::error::{MoveError, PositionError};
use crate::limits::within_limits;
use crate::move_list::Moves;
use crate::move_set::MoveSet;
use crate::moves::MoveDetails;
use crate::native::Cells;
use crate::notation::{self, Choices, Notation};
use crate::outcome::Outcome;
use crate::playouts::{Playouts, Rng};
use crate::position_key::position_key;
use crate::routes::Routes;
use crate::script::Stage;
use crate::snapshot::Snapshot;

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
    /// [`play_unchecked`](Self::play_unchecked) leads there; see [`within_limits`].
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

impl<E: Searchable> Game for E {
    type Player = E::RawPlayer;
    type Piece = E::RawPiece;
    type Move = E::RawMove;

    fn description(&self) -> &Description {
        self.describe()
    }

    #[inline]
    fn to_move(&self) -> E::RawPlayer {
        E::raw_player(self.turn())
    }

    fn phase(&self) -> Option<&str> {
        let step = self.describe().script.steps.get(usize::from(self.step()))?;
        step.name.split('.').next().filter(|_| step.facts != Stage::Over)
    }

    fn is_sealed(&self) -> bool {
        self.stage().is_sealed()
    }

    #[inline]
    fn piece_at(&self, cell: Cell) -> Option<(E::RawPlayer, E::RawPiece)> {
        let occupant = self.bit_of(cell).and_then(|_| self.occupant(cell))?;
        Some((E::raw_player(occupant.player), E::raw_piece(occupant.piece)))
    }

    #[inline]
    fn legal_moves(&self) -> Moves<Self> {
        let mut moves = Moves(SmallVec::new());
        self.fill(&mut moves.0);
        moves
    }

    #[inline]
    fn play(&self, chosen: E::RawMove) -> Result<Self, MoveError> {
        if self.describe().may_have_chains() {
            let next = within_limits(|| {
                self.allows(&chosen).then(|| self.apply(&chosen)).inspect(meet_any_limit)
            });
            match next {
                Ok(Some(next)) => return Ok(next),
                Ok(None) => {}
                Err(limit) => return Err(MoveError(format!("that move leads to {limit}"))),
            }
        } else if self.allows(&chosen) {
            return Ok(self.apply(&chosen));
        }
        Err(Choices::of(self, &self.legal_moves()).refuse_move(&self.details(&chosen)))
    }

    #[inline(always)]
    fn play_unchecked(&self, chosen: &E::RawMove) -> Self {
        self.apply(chosen)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<E::RawPlayer>> {
        self.verdict().map(|verdict| verdict.outcome.map(E::raw_player))
    }

    fn score(&self, player: E::RawPlayer) -> Option<f64> {
        let halves = || f64::from(self.half_points(player.into() as u8));
        self.describe().facts.has_score.then(|| halves() / 2.0)
    }

    fn with_arrangement(&self, number: u64) -> Option<Self> {
        let game = self.describe();
        (number < game.arrangements()).then(|| self.restore(&Snapshot::arranged(game, number)))
    }

    fn parse_move(&self, text: &str) -> Result<E::RawMove, MoveError> {
        let read = || {
            let moves = self.legal_moves();
            Ok(moves[Choices::of(self, &moves).read_whole(text)?].clone())
        };
        within_limits(read).map_err(|limit| MoveError(limit.to_string()))?
    }

    fn format_move(&self, chosen: &E::RawMove) -> String {
        self.format_move_in(self.describe().board.labels.into(), chosen)
    }

    fn format_move_in(&self, notation: Notation, chosen: &E::RawMove) -> String {
        notation::write_moves(self, notation, slice::from_ref(chosen)).swap_remove(0)
    }

    fn format_moves(&self, notation: Option<Notation>, moves: &[E::RawMove]) -> Vec<String> {
        notation::write_moves(self, notation.unwrap_or(self.describe().board.labels.into()), moves)
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn move_details(&self, chosen: &E::RawMove) -> MoveDetails {
        self.details(chosen)
    }

    fn routes(&self, chosen: &E::RawMove) -> Vec<Vec<Cell>> {
        let details = self.details(chosen);
        let Some(origin) = details.origin else {
            return vec![details.destination().into_iter().collect()];
        };
        let mut hops = self.hops(origin);
        hops.retain(|hop| hop.to.removed.iter().all(|cell| details.removed.contains(cell)));
        Routes::new(origin, hops, [(0, &details)]).all()
    }

    fn position(&self) -> String {
        notation::write_fen(self.describe(), &self.snapshot())
    }

    fn sfen(&self) -> Option<String> {
        notation::write_sfen(self.describe(), &self.snapshot())
    }

    fn position_key(&self) -> u64 {
        position_key(&self.describe().board, &self.snapshot())
    }

    fn with_position(&self, text: &str) -> Result<Self, PositionError> {
        let read = || {
            notation::read_position(self, text)
                .map(|found| self.restore(&found))
                .inspect(meet_any_limit)
        };
        within_limits(read).unwrap_or_else(|limit| Err(limit.to_string())).map_err(PositionError)
    }

    #[inline]
    fn quick_key(&self) -> u64 {
        self.key()
    }

    #[inline]
    fn count_moves(&self) -> usize {
        self.move_count() as usize
    }

    #[inline]
    fn is_legal(&self, chosen: &E::RawMove) -> bool {
        self.allows(chosen)
    }

    #[inline]
    fn legal_captures(&self) -> Moves<Self> {
        let mut moves = Moves(SmallVec::new());
        self.fill_captures(&mut moves.0);
        moves
    }

    #[inline]
    fn visit_moves<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        MoveSet::visit(self, false, visit)
    }

    #[inline]
    fn visit_captures<'a, B>(
        &'a self,
        visit: impl FnMut(MoveSet<'a, Self>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        MoveSet::visit(self, true, visit)
    }

    #[inline]
    fn moved_piece(&self, chosen: &E::RawMove) -> Option<E::RawPiece> {
        let summary = self.summary(chosen, |_| {});
        (!summary.is_answer).then(|| E::raw_piece(summary.mover.unwrap_or(summary.piece)))
    }

    #[inline]
    fn origin(&self, chosen: &E::RawMove) -> Option<Cell> {
        self.ends_of(chosen)[0].map(|bit| self.cell_of(bit))
    }

    #[inline]
    fn destination(&self, chosen: &E::RawMove) -> Option<Cell> {
        self.ends_of(chosen)[1].map(|bit| self.cell_of(bit))
    }

    #[inline]
    fn victims(&self, chosen: &E::RawMove) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_taken(chosen) }
    }

    #[inline]
    fn cells_of_player(&self, player: E::RawPlayer) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_of_player(player.into().min(255) as u8) }
    }

    #[inline]
    fn cells_of_piece(&self, piece: E::RawPiece) -> CellSet<'_, Self> {
        CellSet { state: self, bits: self.bits_of_type(piece.into().min(255) as u8) }
    }

    #[inline]
    fn attackers(&self, cell: Cell) -> CellSet<'_, Self> {
        CellSet {
            state: self,
            bits: self.bit_of(cell).map_or(Cells::NONE, |bit| self.bits_attacking(bit)),
        }
    }

    #[inline]
    fn pass(&self) -> Option<Self> {
        let is_free = self.stage() == Stage::Opener && !self.is_check() && self.verdict().is_none();
        is_free.then(|| self.skipped())
    }
}

/// Lists the moves of `state` once, so that a limit is met now, while it can be an error.
#[doc(hidden)]
pub fn meet_any_limit(state: &impl Engine) {
    if state.describe().may_have_chains() {
        state.is_check();
        state.count_leaves(1);
    }
}

/// Counts the sequences of exactly `depth` moves from `start`.
///
/// A game decided by its position has no moves; draws that leave the moves are ignored. The stack
/// grows with `depth`, by up to a few kilobytes a move.
///
/// # Panics
///
/// Panics if it comes to a position past the limit on chains of captures; see [`within_limits`].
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
/// [`within_limits`].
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
