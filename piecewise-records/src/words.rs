//! Tells what a word is from its shape alone.
//!
//! A word that is shaped like a move is never passed over, so a slip in a move is an error and not a
//! shorter game.

use super::lexer::LONGEST_WORD;
use super::marks;
use super::score::Score;
use piecewise_runtime::Description;

/// What may stand between two squares.
pub(super) const SIGNS: [char; 6] = ['-', 'x', ':', '–', '×', '−'];
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];
/// What some programs put for a pass in a run of cells.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];
/// The stems of words that say how a game ended.
const ENDINGS: [&str; 12] = [
    "resign",
    "forfeit",
    "abandon",
    "win",
    "won",
    "los",
    "draw",
    "mate",
    "checkmate",
    "stalemate",
    "time",
    "adjourn",
];

/// Splits a move number off `text`, and tells whether it has just one dot.
pub(super) fn split_number(text: &str) -> Option<(u32, bool, &str)> {
    let dotted = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = dotted.trim_start_matches(['.', '…']);
    let dots = dotted.len() - rest.len();
    let value = text[..text.len() - dotted.len()].parse().ok()?;
    (dots > 0 && !text.starts_with("0.5-")).then_some((value, dots == 1, rest))
}

pub(super) fn is_result(word: &str) -> bool {
    Score::read(word).is_some()
}

pub(super) fn is_null_move(word: &str) -> bool {
    NULL_MOVES.contains(&word)
}

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` could be a move of `game` in some position, or a slip of the pen for one.
pub(super) fn is_like_move(game: &Description, word: &str) -> bool {
    if word.len() > LONGEST_WORD {
        return false;
    }
    let (word, _) = marks::split(word.trim_end_matches(['.', ',', ')']));
    let word = word.trim_end_matches(['+', '#']);
    let is_spelling = |character: char| {
        character.is_alphanumeric() || "-–×:=@#/,".contains(character) || !character.is_ascii()
    };
    let longest_run = word
        .split(|character: char| !character.is_alphabetic())
        .map(|run| run.chars().count())
        .max();
    let is_ordinal =
        ["st", "nd", "rd", "th"].iter().any(|end| word.strip_suffix(end).is_some_and(is_digits));
    let has_square = word.contains(|digit: char| digit.is_ascii_digit())
        && word.chars().all(is_spelling)
        && longest_run <= Some(4)
        && !is_ordinal;
    let is_capture =
        word.len() <= 4 && word.rsplit_once('x').is_some_and(|(_, file)| file.len() == 1);
    let is_castling = word.len() > 1
        && word.starts_with(['O', 'o'])
        && word.chars().all(|mark| "Oo-–".contains(mark));
    let is_column = game.board.gravity && word.len() == 1 && word.contains(char::is_lowercase);
    let mut answers = game.script.answers.iter().map(|answer| &*answer.name).chain(["pass"]);
    has_square || is_capture || is_castling || is_column || answers.any(|answer| answer == word)
}

/// Whether `word` is surely a word of some language.
pub(super) fn is_prose(game: &Description, word: &str) -> bool {
    let mut letters = word.chars().filter(|character| character.is_alphabetic());
    (letters.clone().count() >= 3 || letters.any(|letter| !letter.is_ascii()))
        && !is_like_move(game, word)
}

/// Whether every move puts a piece on a cell, or passes.
pub(super) fn only_places(game: &Description) -> bool {
    game.facts.capture_styles == Some(0) && game.script.steps.is_empty()
}

/// The two or more moves in a word such as `f5d6c3`, in a game where each is one cell.
pub(super) fn split_cells<'a>(game: &Description, word: &'a str) -> Option<Vec<&'a str>> {
    let (mut cells, mut rest) = (Vec::new(), only_places(game).then_some(word)?);
    while !rest.is_empty() {
        let is_next =
            |pass: &&str| rest.get(..pass.len()).is_some_and(|it| it.eq_ignore_ascii_case(pass));
        if let Some(pass) = PASSES.into_iter().find(is_next) {
            cells.push("pass");
            rest = &rest[pass.len()..];
            continue;
        }
        let rank = rest.strip_prefix(|file: char| file.is_ascii_alphabetic())?;
        let after = rank.trim_start_matches(|digit: char| digit.is_ascii_digit());
        // A run that has lost a rank is still a run, and has a bad move.
        if after.len() == rank.len() && cells.len() < 2 {
            return None;
        }
        cells.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    (cells.len() > 1 && cells[0] != "pass").then_some(cells)
}

pub(super) fn tells_ending(prose: &str) -> bool {
    let prose = prose.to_lowercase();
    let mut words = prose.split(|character: char| !character.is_alphabetic());
    words.any(|word| ENDINGS.iter().any(|stem| word.starts_with(stem)))
}

/// Splits off the words that someone wrote straight after a move, as in `8-11Timeout`.
pub(super) fn split_prose(word: &str) -> Option<(&str, &str)> {
    let end = word.rfind(|digit: char| digit.is_ascii_digit())? + 1;
    let (chosen, prose) = word.split_at(end);
    let letters = prose.trim_start_matches(['+', '#']);
    (letters.chars().take_while(|character| character.is_alphabetic()).count() >= 4)
        .then_some((chosen, letters))
}

/// Splits off a result that is joined to a move, as in `Qh4#0-1`.
pub(super) fn split_result(word: &str) -> Option<(&str, &str)> {
    let last_few = word.char_indices().skip(1).skip(word.chars().count().saturating_sub(8));
    last_few
        .map(|(index, _)| word.split_at(index))
        .find(|(_, end)| end.chars().count() >= 3 && is_result(end))
}
