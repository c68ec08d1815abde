//! Tells what a word among the moves is.

use crate::Description;
use crate::engine::Labels;

pub(super) enum Word {
    /// A move number, a judgement or a clock.
    Remark,
    Result(&'static str),
    Move(String),
}

/// How PGN writes the result that `word` gives. Draughts counts two points for a win.
pub(super) fn result(word: &str) -> Option<&'static str> {
    match word.replace(['–', '—', '−', ':'], "-").as_str() {
        "1-0" | "2-0" => Some("1-0"),
        "0-1" | "0-2" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1-1" | "1/2" | "½" | "0.5-0.5" => Some("1/2-1/2"),
        "*" | "0-0" => Some("*"),
        _ => None,
    }
}

pub(super) fn classify(game: &Description, word: &str) -> Word {
    let may_castle = !game.castles.is_empty() && word.starts_with('0') && word.ends_with('0');
    if let Some(result) = result(word).filter(|_| !may_castle) {
        return Word::Result(result);
    }
    let is_dot = |character: char| matches!(character, '.' | '…');
    let after_number = word.trim_start_matches(|character: char| character.is_ascii_digit());
    // Where a number alone can be a move, only a dot makes it a move number.
    let may_be_a_cell = game.pieces.iter().any(|piece| piece.facts.is_placed)
        && (game.board.gravity || game.board.labels == Labels::Draughts);
    let is_numbered = after_number.starts_with(is_dot) || after_number.is_empty() && !may_be_a_cell;
    let text = if is_numbered { after_number.trim_start_matches(is_dot) } else { word };
    if text.len() < word.len()
        && let Some(result) = result(text).filter(|_| !text.starts_with("0-0"))
    {
        return Word::Result(result);
    }
    let is_remark = matches!(text, "e.p." | "e.p" | "ep" | "N" | "TN")
        || text
            .strip_prefix('$')
            .is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()))
        || text != "--" && text.chars().all(is_judgement);
    if is_remark {
        return Word::Remark;
    }
    let text = if text == "--" { text } else { text.trim_end_matches(is_judgement) };
    Word::Move(text.chars().filter_map(|character| letter(game, character)).collect())
}

fn is_judgement(character: char) -> bool {
    "+-=/!?#*,~±∓⩲⩱∞□†‡‼⁇⁉⁈–−".contains(character)
}

/// The letter of a figurine, unless the game has it as a symbol. A pawn has none.
fn letter(game: &Description, character: char) -> Option<char> {
    let is_symbol = || game.pieces.iter().any(|piece| piece.symbol.contains(character));
    match character {
        '♔'..='♟' if !is_symbol() => {
            "KQRBN".chars().nth((character as usize - '♔' as usize) % 6)
        }
        _ => Some(character),
    }
}

/// Splits off the words that someone wrote straight after a move, as in `8-11Timeout`.
pub(super) fn split_prose(text: &str) -> Option<(&str, &str)> {
    let end = text.rfind(|character: char| character.is_ascii_digit())? + 1;
    let (chosen, prose) = text.split_at(end);
    (prose.chars().take_while(|character| character.is_alphabetic()).count() >= 4)
        .then_some((chosen, prose))
}
