//! The trait that users call.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;

use crate::engine::{Engine, SmallVec, Stage};
use crate::notation::{self, Choices};
use crate::routes::Routes;
use crate::{
    Cell, Description, MoveDetails, MoveError, Moves, Notation, PositionError, within_limits,
};

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome<Player> {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
    /// This player lost and no single player won. A game for two reports a [`Win`](Self::Win)
    /// instead.
    Loss(Player),
}

impl<Player> Outcome<Player> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(Player) -> T) -> Outcome<T> {
        match self {
            Self::Win(player) => Outcome::Win(convert(player)),
            Self::Draw => Outcome::Draw,
            Self::Loss(player) => Outcome::Loss(convert(player)),
        }
    }
}

/// An immutable snapshot of a game in progress.
///
/// The `piecewise!` macro makes types that implement this trait; it cannot be implemented by hand.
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
pub trait Game: Engine<Action = <Self as Game>::Move, Seat = <Self as Game>::Player> {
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

    /// A hash of everything in the position but its two counters of moves. It is the same on every
    /// platform, in every version, and whether the game is compiled or interpreted.
    fn position_key(&self) -> u64;

    /// A state of the same game, read from FEN or from the FEN of PDN.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if the text is malformed, or the position cannot occur or is past the
    /// limit on chains of captures.
    fn with_position(&self, text: &str) -> Result<Self, PositionError>;
}

impl<E: Engine> Game for E {
    type Player = E::Seat;
    type Piece = E::Kind;
    type Move = E::Action;

    fn description(&self) -> &Description {
        self.describe()
    }

    fn to_move(&self) -> E::Seat {
        E::seat(self.turn())
    }

    fn phase(&self) -> Option<&str> {
        let step = self.describe().script.steps.get(usize::from(self.step()))?;
        step.name.split('.').next().filter(|_| step.facts != Stage::Over)
    }

    fn is_sealed(&self) -> bool {
        self.stage().is_sealed()
    }

    fn piece_at(&self, cell: Cell) -> Option<(E::Seat, E::Kind)> {
        let is_playable = self.describe().board.is_playable(cell);
        let occupant = is_playable.then(|| self.occupant(cell))??;
        Some((E::seat(occupant.player), E::kind(occupant.piece)))
    }

    #[inline]
    fn legal_moves(&self) -> Moves<Self> {
        let mut moves = Moves(SmallVec::new());
        self.fill(&mut moves.0);
        moves
    }

    #[inline]
    fn play(&self, chosen: E::Action) -> Result<Self, MoveError> {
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

    #[inline]
    fn play_unchecked(&self, chosen: &E::Action) -> Self {
        self.apply(chosen)
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome<E::Seat>> {
        self.verdict().map(|verdict| verdict.outcome.map(E::seat))
    }

    fn parse_move(&self, text: &str) -> Result<E::Action, MoveError> {
        let read = || {
            let moves = self.legal_moves();
            Ok(moves[Choices::of(self, &moves).read_whole(text)?].clone())
        };
        within_limits(read).map_err(|limit| MoveError(limit.to_string()))?
    }

    fn format_move(&self, chosen: &E::Action) -> String {
        self.format_move_in(self.describe().board.labels.into(), chosen)
    }

    fn format_move_in(&self, notation: Notation, chosen: &E::Action) -> String {
        notation::write_moves(self, notation, core::slice::from_ref(chosen)).swap_remove(0)
    }

    fn format_moves(&self, notation: Option<Notation>, moves: &[E::Action]) -> Vec<String> {
        notation::write_moves(self, notation.unwrap_or(self.describe().board.labels.into()), moves)
    }

    #[inline]
    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn move_details(&self, chosen: &E::Action) -> MoveDetails {
        self.details(chosen)
    }

    fn routes(&self, chosen: &E::Action) -> Vec<Vec<Cell>> {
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

    fn position_key(&self) -> u64 {
        crate::encoding::position_key(&self.describe().board, &self.snapshot())
    }

    fn with_position(&self, text: &str) -> Result<Self, PositionError> {
        let read = || {
            notation::read_position(self, text)
                .map(|found| self.restore(&found))
                .inspect(meet_any_limit)
        };
        within_limits(read).unwrap_or_else(|limit| Err(limit.to_string())).map_err(PositionError)
    }
}

/// Lists the moves of `state` once, so that a limit is met now, while it can be an error.
pub(crate) fn meet_any_limit(state: &impl Engine) {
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
