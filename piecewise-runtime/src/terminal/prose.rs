//! The sentences that the terminal prints.

use crate::engine::{Labels, Reason, Verdict, before};
use crate::{Description, MoveDetails, Outcome};

pub(super) const HELP: &str = "\
Type a move or a command, then press Enter.

  row column               place a piece; both count from 0 at the top left
  column                   drop a piece
  row column row column    move a piece
  b2, c3-d4, 11-15         the same by file and rank, or by square number
  Nf3, e8=Q, O-O           the same in standard algebraic notation

Give a chain of jumps whole (c3-e5-g7) or a jump at a time. Where a chain may
stop early, end the line with ... to go on. Where you can place or promote to
several types of piece, add the piece's name or letter.

  moves      list the legal moves
  undo       take back a move, or the chain that you have begun
  restart    go back to the start
  position   print the position as FEN
  help       show this
  quit       leave";

/// The form in which to type a move like `example`.
pub(super) fn form(game: &Description, example: &MoveDetails) -> &'static str {
    match (game.board.labels, example.origin) {
        (_, None) if game.board.gravity => "a column",
        (Labels::Numeric, None) => "row column",
        (Labels::Numeric, Some(_)) => "row column row column",
        (Labels::Algebraic, None) => "a cell",
        (Labels::Algebraic, Some(_)) => "two cells",
        (Labels::Draughts, None) => "a square's number",
        (Labels::Draughts, Some(_)) => "two squares' numbers",
    }
}

/// Why the game ended, when it would have been the turn of `next`.
pub(super) fn reason(game: &Description, verdict: Verdict, next: u8) -> String {
    let players = game.players.len() as u8;
    let (last, next) = (game.player_name(before(next, players)), game.player_name(next));
    match verdict.reason {
        Reason::Line(length) => format!("{last} has {length} in a line."),
        Reason::BoardFull => "The board is full.".into(),
        Reason::NoPieces => format!("{next} has no pieces left."),
        Reason::NoMoves => format!("{next} has no moves left."),
        Reason::Checkmate => format!("{next} is checkmated."),
        Reason::Stalemate => format!("{next} is stalemated."),
        Reason::DeadMaterial => "Neither side has the pieces to checkmate.".into(),
        Reason::Repetition(times) => format!("This position has occurred {times} times."),
        Reason::NoProgress(1) => "A turn each has passed without progress.".into(),
        Reason::NoProgress(turns) => format!("{turns} turns each have passed without progress."),
    }
}

pub(super) fn result(game: &Description, outcome: Outcome<u8>) -> String {
    match outcome {
        Outcome::Win(player) => format!("{} wins", game.player_name(player)),
        Outcome::Loss(player) => format!("{} loses", game.player_name(player)),
        Outcome::Draw => "Draw".into(),
    }
}
