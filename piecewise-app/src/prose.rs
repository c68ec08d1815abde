//! The sentences that the front ends show.

use crate::command::{Command, Edit};
use crate::scene::{Mark, Scene};
use piecewise_runtime::engine::{Labels, Reason, Verdict, before};
use piecewise_runtime::notation::{in_words, list, printable, sentence};
use piecewise_runtime::rulebook::{Passage, Section, Topic};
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

  rules              show the rules
  piece NAME         show how a piece moves
  moves              list the legal moves
  hint               ask the computer for a move
  undo, redo         take back a move or a begun chain; make the move again
  resign, draw       give up; offer a draw
  restart            begin a new match from the same start
  start N            or from start N of a shuffled setup, or `start random`
  flip               turn the board round
  computer PLAYER    let the computer play; `human PLAYER` takes over again
  level N            set its strength, from 1 to 10
  go                 make it move now
  save FILE          save the game; `open FILE` goes on with one
  comment TEXT       add a comment to the latest move; `uncomment` removes one
  notes              show the comments, and the variations from here
  variation N        follow one; `main` leaves it; `promote` makes it main
  position           print the position as FEN; `position sfen` as SFEN
  position FEN       begin a new match from that position
  help               show this
  quit               leave";

/// What the full screen and the window have beside that.
pub(super) const CONTROLS: &str = "\
Click a piece and then where it goes, or drag it. A right click shows how it
moves. Or point with the arrow keys and press Enter or Space; Tab goes to the
next cell or piece in hand that has a move, and Esc puts the piece down.

  F1  help     Ctrl-Z  undo    Ctrl-N  new game    Ctrl-A  computer on/off
  F2  rules    Ctrl-Y  redo    Ctrl-R  restart     Ctrl-E  analysis on/off
  F3  more     Ctrl-T  hint    Ctrl-S  save        Ctrl-K  comment
  F4  notes    Ctrl-F  flip    Ctrl-O  open        Ctrl-G  choose a game
  Home, End    Ctrl-P  piece   Ctrl-Q  quit

  new                choose the players, the level, the side and a clock
  analyze            show the computer's evaluation and best line
  setup              set up a position by hand
  copy               copy the position as FEN; paste one to set it up
  list               go back to the list of a file's games";

pub(super) const WINDOW_CONTROLS: &str = "\
Until an arrow key has put a pointer on the board, Left and Right undo and redo.
1 to 9 take one of a chooser's options, or a piece from the hand. Ctrl-C and
Ctrl-V copy and paste a position. Ctrl with +, - or 0 sets the size of it all.";

pub(super) const DIAGRAM_KEY: &str =
    "o moves, x captures, * does both, + lands only by way of a piece";

/// The character of [`DIAGRAM_KEY`] for a cell, if it has one.
pub(super) fn diagram_sign(scene: &Scene, cell: Cell) -> Option<&'static str> {
    match [Mark::Target, Mark::Victim, Mark::Hop].map(|mark| scene.has(cell, mark)) {
        [true, true, _] | [_, true, true] => Some("*"),
        [true, ..] => Some("o"),
        [_, true, _] => Some("x"),
        [.., is_hop] => is_hop.then_some("+"),
    }
}

/// What to ask before `command` loses moves.
pub(super) fn question(command: &Command) -> &'static str {
    match command {
        Command::Restart | Command::Start(_) => "Restart without saving?",
        Command::Open(_) | Command::Resume => "Open it without saving?",
        Command::New => "Begin a new game without saving?",
        Command::SetPosition(_) | Command::Edit(Edit::Done) => "Set it up without saving?",
        _ => "Quit without saving?",
    }
}

pub(super) fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') { "" } else { "s" })
}

pub(super) fn title(game: &Description) -> String {
    in_words(game.name())
}

/// Breaks `text` into lines no wider than `room`, between words where it can.
pub(super) fn wrap(text: &str, room: usize, width: impl Fn(&str) -> usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in printable(text).split_inclusive(' ') {
        // Measuring is slow in the window, so a word that fits is taken whole.
        if width(&(line.clone() + word.trim_end())) <= room {
            line += word;
            continue;
        }
        for character in word.chars() {
            line.push(character);
            if character != ' ' && width(&line) > room && line.len() > character.len_utf8() {
                let space = line.rfind(' ').filter(|&space| !line[..space].trim().is_empty());
                let rest = line
                    .split_off(space.map_or(line.len() - character.len_utf8(), |space| space + 1));
                lines.push(std::mem::replace(&mut line, rest).trim_end().into());
            }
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
        Reason::PerpetualCheck(times) => {
            format!("Perpetual check has brought this position about {times} times.")
        }
        Reason::When(index) => {
            let is_it = |it: &&Passage| {
                it.section == Section::Endings && it.topic == Topic::Ending(verdict.reason)
            };
            // Where the author gives it no words, the rule stands for it.
            let rule = game.rulebook.iter().find(is_it).filter(|passage| passage.name.is_empty());
            let rule = rule.map(|passage| {
                format!("{} move has met this rule: {}", possessive(last), passage.text)
            });
            printable(
                &rule.unwrap_or_else(|| sentence(&game.script.reasons[usize::from(index)].name)),
            )
        }
        Reason::NoProgress(1) => "A turn each has passed without progress.".into(),
        Reason::NoProgress(turns) => format!("{turns} turns each have passed without progress."),
    }
}

/// `player` and their partners, in turn order.
pub(super) fn team(game: &Description, player: u8) -> impl Iterator<Item = u8> {
    (0..game.player_count()).filter(move |&other| game.are_allies(player.into(), other.into()))
}

pub(super) fn result(game: &Description, outcome: Outcome<u8>) -> String {
    let (player, verb) = match outcome {
        Outcome::Win(player) => (player, "win"),
        Outcome::Loss(player) => (player, "lose"),
        _ => return "Draw".into(),
    };
    let names: Vec<&str> = team(game, player).map(|player| game.player_name(player)).collect();
    format!("{} {verb}{}", list(&names, "and"), if names.len() == 1 { "s" } else { "" })
}

/// A sentence for each pair of edges that are joined.
pub(super) fn joined_edges(game: &Description) -> impl Iterator<Item = &'static str> {
    let sentences = ["The top edge joins the bottom one.", "The left edge joins the right one."];
    sentences.into_iter().zip(game.board.wraps).filter_map(|(text, is_so)| is_so.then_some(text))
}
