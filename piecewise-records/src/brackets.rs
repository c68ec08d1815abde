//! What stands in square brackets: a tag, a forum's markup, or a remark.

use super::lexer::Token;
use super::tags::ROSTER;
use piecewise_runtime::notation::quoted;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
/// With the roster, the tags that are taken for tags even if their value has no quotation marks.
const WELL_KNOWN: [&str; 8] =
    ["FEN", "SetUp", "Variant", "GameType", "ECO", "WhiteElo", "BlackElo", "TimeControl"];

/// The token that `text` starts with, and its length; `None` if the bracket is not closed.
pub(super) fn read(text: &str) -> Option<(Token, usize)> {
    let (name, rest) = split_name(text);
    if starts_tag(text) {
        let exact = string(rest)
            .and_then(|(value, after)| Some((value, after.trim_start().strip_prefix(']')?)));
        let is_repaired = exact.is_none();
        let (value, after) = exact.or_else(|| loose_string(rest))?;
        return Some((
            Token::Tag { name: name.into(), value, is_repaired },
            text.len() - after.len(),
        ));
    }
    let (value, after) = rest.split_once(']')?;
    let whole = &text[..text.len() - after.len()];
    let is_known =
        ROSTER.iter().map(|(known, _)| known).chain(&WELL_KNOWN).any(|&known| known == name);
    let token = if is_known && !value.is_empty() {
        let value = value.trim().trim_matches(['\'', '‘', '’', '"']).into();
        Token::Tag { name: name.into(), value, is_repaired: true }
    } else if name.starts_with('%') {
        // A clock that has lost its braces.
        Token::Comment(whole.into())
    } else if is_markup(&whole[1..whole.len() - 1]) {
        Token::Markup(whole.into())
    } else {
        Token::Remark(whole.into())
    };
    Some((token, whole.len()))
}

/// The token for a line whose bracket is never closed.
pub(super) fn read_unclosed(line: &str) -> Token {
    let (name, rest) = split_name(line);
    match string(rest) {
        _ if !starts_tag(line) => Token::Remark(line.into()),
        Some((value, after)) if after.trim().is_empty() => {
            Token::Tag { name: name.into(), value, is_repaired: true }
        }
        _ => Token::BadTag(format!("the tag {} does not end in `\"]`", quoted(name))),
    }
}

/// Whether `text` starts with a bracket, a name and a quotation mark.
pub(super) fn starts_tag(text: &str) -> bool {
    text.starts_with('[') && {
        let (name, rest) = split_name(text);
        !name.is_empty() && !name.contains(['=', '%']) && rest.starts_with(QUOTES)
    }
}

fn split_name(text: &str) -> (&str, &str) {
    let text = text[1..].trim_start();
    let ends_name =
        |next: char| next.is_whitespace() || QUOTES.contains(&next) || "[]".contains(next);
    let (name, rest) = text.split_at(text.find(ends_name).unwrap_or(text.len()));
    (name, rest.trim_start())
}

/// Such as `pgn`, `/pgn`, `quote="Ann"` or `pgn height=500`.
pub(super) fn is_markup(inside: &str) -> bool {
    let name = inside.trim_matches(['/', ' ']);
    let settings = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    settings.len() < name.len()
        && (settings.is_empty() || settings.starts_with(['=', ' ']) && settings.contains('='))
}

/// Whether `markup` ends what a forum shows as one game.
pub(super) fn closes_game(markup: &str) -> bool {
    ["[/pgn]", "[/pdn]", "[/code]", "</pre>", "```"]
        .iter()
        .any(|end| end.eq_ignore_ascii_case(markup))
}

/// Takes a string, as the standards write it, off the front of `text`.
pub(super) fn string(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (plain, marked) = rest.split_at(rest.find(['"', '\\'])?);
        value.push_str(plain);
        // Any other backslash is itself, as in the name of a folder.
        let (character, length) = match marked.as_bytes() {
            [b'"', ..] => return Some((value, &marked[1..])),
            [_, escaped @ (b'"' | b'\\'), ..] => (char::from(*escaped), 2),
            _ => ('\\', 1),
        };
        value.push(character);
        rest = &marked[length..];
    }
}

/// A value with curly quotes or without its escapes. It runs to the first quotation mark that a `]`
/// follows.
fn loose_string(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix(QUOTES)?;
    text.match_indices(QUOTES).find_map(|(end, mark)| {
        Some((text[..end].into(), text[end + mark.len()..].trim_start().strip_prefix(']')?))
    })
}
