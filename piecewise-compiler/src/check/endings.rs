//! Checks the endings.

use piecewise_runtime::engine::MAX_PLAYERS;

use super::Check;
use super::board::Size;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Direction;
use crate::syntax::tree::{Condition, Spanned, Target};

/// A state counts the quiet moves of all players in 16 bits.
const MAX_QUIET_TURNS: i32 = 8000;
const _: () = assert!(MAX_QUIET_TURNS as usize * MAX_PLAYERS <= u16::MAX as usize);

impl Check<'_> {
    pub(super) fn endings(&mut self, size: Size) {
        for ending in &self.game.endings {
            let path = |field: &str| format!("win_conditions[{}].{field}", ending.index);
            let fault = match ending.condition {
                Condition::Align(length, _, is_exact)
                    if let Some(why) = self.why_no_line(is_exact) =>
                {
                    let help = "write it like `when: any own piece aligned 3 -> win`";
                    Some(
                        Diagnostic::new(Code::MisplacedWord, path("length"), length.span, why)
                            .help(help),
                    )
                }
                Condition::Align(length, direction, _) => {
                    alignment(path("length"), length, direction, size)
                }
                Condition::NoPieces(target)
                | Condition::NoMoves(target)
                | Condition::Checkmate(target)
                | Condition::Stalemate(target) => self.target(path("target"), target),
                Condition::NoProgress(turns) => quiet_turns(path("turns"), turns),
                Condition::Repetition(times) | Condition::PerpetualCheck(times) => {
                    repetitions(path("times"), times)
                }
                Condition::BoardFull | Condition::DeadMaterial | Condition::When => None,
            };
            self.report.extend(fault);
        }
    }

    fn why_no_line(&self, is_exact: bool) -> Option<&'static str> {
        let board = &self.game.board;
        if !board.lines.is_empty() {
            return Some("this board has its own lines, and no rows, columns or diagonals");
        }
        (is_exact && board.wraps.is_some())
            .then_some("`exactly` needs a board whose edges are not joined")
    }

    fn target(&self, path: String, target: Spanned<Target>) -> Option<Diagnostic> {
        let game = self.game;
        let mut names: Vec<&str> =
            game.players.iter().map(|player| player.name.value.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        // A player declared twice may be a slip for either count.
        let may_be_two = names.len() == 2 || game.players.len() == 2 || game.may_lack.players;
        (target.value == Target::Opponent && !may_be_two).then(|| {
            let message =
                format!("`opponent` needs exactly 2 players, and this game has {}", names.len());
            Diagnostic::new(Code::AmbiguousOpponentTarget, path, target.span, message)
                .help("write `next_player` for the player whose turn comes next")
        })
    }
}

fn alignment(
    path: String,
    length: Spanned<i32>,
    direction: Direction,
    size: Size,
) -> Option<Diagnostic> {
    let Spanned { value, span } = length;
    if value < 1 {
        let message = format!("a line needs at least 1 piece, not {value}");
        let fault = Diagnostic::new(Code::InvalidAlignmentLength, path, span, message);
        return Some(fault.help("give the number of pieces in the line, such as 3"));
    }
    let (longest, noun) = match direction {
        Direction::Row => (size.columns?, "a row"),
        Direction::Column => (size.rows?, "a column"),
        Direction::Diagonal => (size.rows?.min(size.columns?), "a diagonal"),
    };
    (value > longest).then(|| {
        Diagnostic::new(
            Code::AlignmentDoesNotFit,
            path,
            span,
            format!("a line of {value} does not fit in {noun}"),
        )
        .help(format!("the longest that fits is {longest}; shorten the line or enlarge the board"))
    })
}

fn quiet_turns(path: String, turns: Spanned<i32>) -> Option<Diagnostic> {
    let Spanned { value, span } = turns;
    let (code, message) = match value {
        ..1 => {
            (Code::InvalidEndingCount, format!("`no_progress` needs at least 1 turn, not {value}"))
        }
        1..=MAX_QUIET_TURNS => return None,
        _ => {
            (Code::LimitExceeded, format!("{value} turns are past the limit of {MAX_QUIET_TURNS}"))
        }
    };
    Some(
        Diagnostic::new(code, path, span, message)
            .help("give the turns that each player has, such as 40"),
    )
}

fn repetitions(path: String, times: Spanned<i32>) -> Option<Diagnostic> {
    let Spanned { value, span } = times;
    let (code, message) = match value {
        ..2 => (
            Code::InvalidEndingCount,
            format!("a position repeats when it occurs 2 times or more, not {value}"),
        ),
        2..=255 => return None,
        _ => (Code::LimitExceeded, format!("{value} times are past the limit of 255")),
    };
    Some(Diagnostic::new(code, path, span, message).help("give how often it must occur, such as 3"))
}
