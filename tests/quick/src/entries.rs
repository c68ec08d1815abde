//! Finds the lines of rules in a game's text, so that a test can take them out one by one.

use std::ops::Range;

/// Keys that only say how a game looks, is written down, or is told to a player.
const LOOKS: [&str; 8] =
    ["color", "coordinates", "image", "labels", "standard", "symbol", "top_left", "variant"];

/// Where each `key: words` entry stands. In these files, two spaces part the entries of one line.
pub fn entries(text: &str) -> Vec<Range<usize>> {
    let mut closer = None;
    let lines = text.lines().filter(|line| {
        let words = line.trim_start();
        // These blocks, like the keys above, have no bearing on play.
        let opens = words.starts_with("looks {") || words.starts_with("notation {");
        let is_inside = opens || closer.is_some();
        if opens && !words.ends_with('}') {
            closer = Some(line.len() - words.len());
        } else if words == "}" && closer == Some(line.len() - 1) {
            closer = None;
        }
        !is_inside && !words.starts_with("//")
    });
    let parts = lines
        .flat_map(|line| line.split(['{', '}']))
        .flat_map(|part| part.split("  "))
        .map(str::trim);
    let is_rule = |part: &&str| part.split_once(": ").is_some_and(|(key, _)| !LOOKS.contains(&key));
    let place = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    parts.filter(is_rule).map(|part| place(part)..place(part) + part.len()).collect()
}
