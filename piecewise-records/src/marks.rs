//! The marks with which annotators judge a move or a position, and their numbers in PGN.

const STRENGTHS: [char; 6] = ['!', '?', '‼', '⁇', '⁉', '⁈'];
const CHECKS: [char; 4] = ['+', '#', '†', '‡'];

fn is_mark(character: char) -> bool {
    STRENGTHS.contains(&character)
        || CHECKS.contains(&character)
        || "-=/*~±∓⩲⩱∞□–−".contains(character)
}

/// The number of the numeric annotation glyph that `mark` is, or stands for.
pub(super) fn glyph(mark: &str) -> Option<u16> {
    Some(match mark.replace(['–', '−'], "-").as_str() {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        // Draughts players put a star on a forced move.
        "□" | "*" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "⩲" | "+=" | "+/=" => 14,
        "⩱" | "=+" | "=/+" => 15,
        "±" | "+/-" => 16,
        "∓" | "-/+" => 17,
        "+-" => 18,
        "-+" => 19,
        "N" | "TN" => 146,
        other => return other.strip_prefix('$')?.parse().ok(),
    })
}

/// `mark` as readers know it, in place of a number.
pub(super) fn shown(mark: &str) -> &str {
    const USUAL: [&str; 16] = [
        "!", "?", "!!", "??", "!?", "?!", "□", "=", "∞", "+=", "=+", "+/-", "-/+", "+-", "-+", "N",
    ];
    USUAL
        .into_iter()
        .find(|usual| glyph(mark).is_some() && glyph(usual) == glyph(mark))
        .unwrap_or(mark)
}

/// Whether `mark` is what PDN may write straight after a move.
pub(super) fn is_strength(mark: &str) -> bool {
    mark.chars().all(|character| matches!(character, '!' | '?'))
}

/// Splits a word into a move, which keeps any sign of check that touches it, and the marks after it.
pub(super) fn split(word: &str) -> (&str, Vec<&str>) {
    let bare = word.trim_end_matches(is_mark);
    let mut rest = &word[bare.len()..];
    let (mut chosen, mut marks) = (bare, Vec::new());
    while let Some(first) = rest.chars().next() {
        let is_strength = STRENGTHS.contains(&first);
        let run = rest.find(|next| STRENGTHS.contains(&next) != is_strength).unwrap_or(rest.len());
        // The `+` of `+-` is no check.
        if CHECKS.contains(&first) && glyph(&rest[..run]).is_none() {
            if first.is_ascii() && chosen.len() + rest.len() == word.len() && !bare.is_empty() {
                chosen = &word[..=chosen.len()];
            }
            rest = &rest[first.len_utf8()..];
        } else {
            marks.push(&rest[..run]);
            rest = &rest[run..];
        }
    }
    (chosen, marks)
}
