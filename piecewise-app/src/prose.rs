//! The sentences that the front ends show.

use crate::command::Command;
use crate::controller::{Mark, Scene};
use piecewise_runtime::engine::{Labels, Reason, Verdict, before};
use piecewise_runtime::notation::printable;
use piecewise_runtime::{Cell, Description, MoveDetails, Outcome};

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

  moves              list the legal moves
  undo, redo         take back a move or a begun chain; make the move again
  restart            begin a new match from the same start
  hint               ask the computer for a move
  piece NAME         show how a piece moves
  flip               turn the board round
  computer PLAYER    let the computer play; `human PLAYER` takes over again
  level N            set its strength, from 1 to 10
  go                 make it move now
  save FILE          save the game; `open FILE` goes on with one
  position           print the position as FEN
  help               show this
  quit               leave";

pub(super) const SHORTCUTS: &str = "\
\x20 Ctrl-Z  undo       Ctrl-T  hint     Ctrl-S  save    Ctrl-A  computer on/off
  Ctrl-Y  redo       Ctrl-F  flip     Ctrl-O  open    Ctrl-G  choose a game
  Ctrl-R  restart    Ctrl-P  piece    Ctrl-Q  quit    F1      this help";

pub(super) const DIAGRAM_KEY: &str =
    "o moves, x captures, * does both, + lands only by way of a piece";

/// The character of [`DIAGRAM_KEY`] for a cell, if it has one.
pub(super) fn diagram_sign(scene: &Scene, cell: Cell) -> Option<&'static str> {
    match [Mark::Target, Mark::Victim, Mark::Hop].map(|mark| scene.has(cell, mark)) {
        [true, true, _] => Some("*"),
        [true, ..] => Some("o"),
        [_, true, _] => Some("x"),
        [.., is_hop] => is_hop.then_some("+"),
    }
}

/// A clause, with a capital letter and a full stop.
pub(super) fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().filter(char::is_ascii_lowercase);
    // A cell such as `e4` keeps its small letter.
    match first.filter(|_| !characters.as_str().starts_with(|next: char| next.is_ascii_digit())) {
        Some(first) => format!("{}{}.", first.to_ascii_uppercase(), characters.as_str()),
        None => format!("{clause}."),
    }
}

/// What to ask before `command` loses moves.
pub(super) fn question(command: &Command) -> &'static str {
    match command {
        Command::Restart => "Restart without saving?",
        Command::Open(_) => "Open it without saving?",
        _ => "Quit without saving?",
    }
}

pub(super) fn title(game: &Description) -> String {
    in_words(game.name())
}

/// A name as words: `ConnectFour` is `Connect Four`.
pub(super) fn in_words(name: &str) -> String {
    let mut words = String::new();
    for character in name.chars() {
        let starts_word = (character.is_uppercase() || character.is_numeric())
            && words.ends_with(char::is_lowercase);
        words.extend(starts_word.then_some(' '));
        words.push(if character == '_' { ' ' } else { character });
    }
    words
}

/// Breaks `text` into lines no wider than `room`, between words where it can.
pub(super) fn wrap(text: &str, room: usize, width: impl Fn(&str) -> usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for character in printable(text).chars() {
        line.push(character);
        if character != ' ' && width(&line) > room && line.len() > character.len_utf8() {
            let space = line.rfind(' ').filter(|&space| !line[..space].trim().is_empty());
            let rest =
                line.split_off(space.map_or(line.len() - character.len_utf8(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().into());
        }
    }
    lines.push(line);
    lines
}

/// The form in which to type a move like `example`.
pub(super) fn form(game: &Description, example: &MoveDetails) -> &'static str {
    match (game.board.labels, example.origin) {
        _ if example.answer.is_some() => "your choice",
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
        Reason::When(index) => sentence(&printable(&game.script.reasons[usize::from(index)].name)),
        Reason::NoProgress(1) => "A turn each has passed without progress.".into(),
        Reason::NoProgress(turns) => format!("{turns} turns each have passed without progress."),
    }
}

pub(super) fn result(game: &Description, outcome: Outcome<u8>) -> String {
    match outcome {
        Outcome::Win(player) => format!("{} wins", game.player_name(player)),
        Outcome::Loss(player) => format!("{} loses", game.player_name(player)),
        _ => "Draw".into(),
    }
}
