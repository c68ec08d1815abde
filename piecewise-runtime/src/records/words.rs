//! Tells what a word among the moves is.

use crate::Description;

pub(super) enum Word {
    /// A judgement, or nothing at all.
    Remark,
    /// Digits or a sign, which may be a move number or part of a move with spaces in it.
    Fragment,
    Result(&'static str),
    Move(String),
}

/// Splits off a move number with its dots, and tells whether there is just one dot.
pub(super) fn split_number(word: &str) -> (Option<(u32, bool)>, &str) {
    let dotted = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = dotted.trim_start_matches(['.', '…']);
    if rest.len() == dotted.len() || result(word).is_some() {
        return (None, word);
    }
    let number = word[..word.len() - dotted.len()].parse().ok();
    (number.map(|number| (number, dotted.len() - rest.len() == 1)), rest)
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
    let text = word;
    if matches!(text, "-" | "x" | ":" | "–" | "×")
        || !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
    {
        return Word::Fragment;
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
    // As in `a8/Q`.
    let text =
        if text.starts_with(char::is_alphabetic) { text.replace('/', "=") } else { text.into() };
    Word::Move(text)
}

fn is_judgement(character: char) -> bool {
    "+-=/!?#*,~±∓⩲⩱∞□†‡‼⁇⁉⁈–−".contains(character)
}

/// Splits off the words that someone wrote straight after a move, as in `8-11Timeout`.
pub(super) fn split_prose(text: &str) -> Option<(&str, &str)> {
    let end = text.rfind(|character: char| character.is_ascii_digit())? + 1;
    let (chosen, prose) = text.split_at(end);
    (prose.chars().take_while(|character| character.is_alphabetic()).count() >= 4)
        .then_some((chosen, prose))
}
