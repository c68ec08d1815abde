//! A rough reading of a game's text, which is enough to tell what it says and to cut parts out.

use std::ops::Range;

/// A `key: words` entry, or the heading of a block, whose key is its keyword.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// The keyword of the block that holds it, and for the game's own heading `file`.
    pub block: &'a str,
    /// Its first word.
    pub key: &'a str,
    /// The places of the words after that. A string is one word, and so is a mark.
    pub words: Vec<Range<usize>>,
    /// The place of all of it, with the braces that follow a heading.
    pub span: Range<usize>,
}

/// Every entry and heading of a valid game, in written order.
pub fn entries(text: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut open) = (Vec::<Entry>::new(), Vec::<usize>::new());
    let mut words = words(text).into_iter().peekable();
    while let Some(span) = words.next() {
        let word = &text[span.clone()];
        let block = open.last().map_or("file", |&heading| entries[heading].key);
        if words.next_if(|next| &text[next.clone()] == ":").is_some() || is_heading(block, word) {
            entries.push(Entry { block, key: word, words: Vec::new(), span });
        } else if word == "{" {
            open.extend(entries.len().checked_sub(1));
        } else if word == "}" {
            open.pop().into_iter().for_each(|heading| entries[heading].span.end = span.end);
        } else if let Some(entry) = entries.last_mut() {
            entry.span.end = span.end;
            entry.words.push(span);
        }
    }
    entries
}

fn is_heading(block: &str, word: &str) -> bool {
    let keywords = match block {
        "file" => "game",
        "game" => {
            "board players piece use setup rules win_condition win_conditions define counters army opening turn memory every_move looks notation"
        }
        "players" => "player",
        "opening" | "turn" | "phase" | "option" => "phase option",
        _ => "",
    };
    keywords.split(' ').any(|keyword| keyword == word)
}

/// The places of the words, strings and marks outside comments.
fn words(text: &str) -> Vec<Range<usize>> {
    let (mut words, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_comment = rest.starts_with("//");
        let is_apart = |next: char| next.is_whitespace() || "{}(),:\"".contains(next);
        let length = match first {
            _ if is_comment => rest.find('\n'),
            '"' => rest[1..].find('"').map(|inside| inside + 2),
            _ if is_apart(first) => Some(first.len_utf8()),
            _ => rest.find(is_apart),
        };
        let end = start + length.unwrap_or(rest.len());
        words.extend((!is_comment && !first.is_whitespace()).then_some(start..end));
        start = end;
    }
    words
}
