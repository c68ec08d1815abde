//! Writes random text from the rules in the folder `grammar/`.
//!
//! A rule is a name, and below it one indented line for each way to write it:
//!
//! ```text
//! claim
//!     3x any {pieces}
//!     ?two own {counter} > enemy {counter}
//! ```
//!
//! | Written | Means |
//! |---|---|
//! | `3x` | The line is three times as likely. |
//! | `?two`, `?!two` | It needs that fact, or its absence. |
//! | `_` | It is empty. |
//! | `{claim}` | That rule, or one of the game's own words of that kind. If there is none, another line is taken. |
//! | `{claim self -move}` | The same, with the fact `self` and without `move`. |
//! | `{claim 1/4}` | The same one time in four, and otherwise nothing. |
//! | `{1..3}` | A number. |
//! | `{new}`, `{same}` | A number that no name has had, and that one again. |
//!
//! A brace with a space after it is only a brace, and `\n` breaks the line.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::maker::Maker;

const FILES: [&str; 6] = [
    include_str!("../../grammar/game.txt"),
    include_str!("../../grammar/pieces.txt"),
    include_str!("../../grammar/notation.txt"),
    include_str!("../../grammar/logic.txt"),
    include_str!("../../grammar/phases.txt"),
    include_str!("../../grammar/aftermath.txt"),
];

static RULES: LazyLock<BTreeMap<&str, Vec<Line>>> = LazyLock::new(|| {
    let (mut rules, mut name) = (BTreeMap::<_, Vec<_>>::new(), "");
    let lines = FILES.iter().flat_map(|file| file.lines());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix("    ") {
            Some(text) => rules.entry(name).or_default().push(Line::read(text)),
            None => name = line,
        }
    }
    rules
});

struct Line {
    weight: usize,
    needs: Vec<&'static str>,
    text: &'static str,
}

impl Line {
    fn read(text: &'static str) -> Self {
        let mut line = Self { weight: 1, needs: Vec::new(), text };
        while let Some((word, rest)) = line.text.split_once(' ') {
            if let Some(weight) = word.strip_suffix('x').and_then(|digits| digits.parse().ok()) {
                line.weight = weight;
            } else if let Some(fact) = word.strip_prefix('?') {
                line.needs.push(fact);
            } else {
                break;
            }
            line.text = rest;
        }
        if line.text == "_" { Self { text: "", ..line } } else { line }
    }

    fn suits(&self, facts: &[&str]) -> bool {
        self.needs.iter().all(|need| match need.strip_prefix('!') {
            Some(fact) => !facts.contains(&fact),
            None => facts.contains(need),
        })
    }
}

/// The game's own words of each kind, such as `counter`.
pub type Words = BTreeMap<&'static str, Vec<String>>;

pub struct Writer {
    maker: Maker,
    words: Words,
    names: u32,
}

impl Writer {
    pub fn new(maker: Maker, words: Words) -> Self {
        Self { maker, words, names: 0 }
    }

    /// `text` with its holes filled, if they all can be.
    pub fn fill(&mut self, text: &'static str, facts: &[&'static str]) -> Option<String> {
        let mut parts = text.split('{');
        let mut filled = parts.next()?.to_owned();
        for part in parts {
            match part.split_once('}').filter(|_| !part.starts_with(' ')) {
                Some((hole, rest)) => filled.extend([&self.hole(hole, facts)?, rest]),
                None => filled.extend(["{", part]),
            }
        }
        Some(filled)
    }

    fn hole(&mut self, hole: &'static str, facts: &[&'static str]) -> Option<String> {
        let (mut words, mut facts, mut is_optional) = (hole.split(' '), facts.to_vec(), false);
        let name = words.next()?;
        for word in words {
            if let Some(odds) = word.strip_prefix("1/") {
                if !self.maker.chance(odds.parse().ok()?) {
                    return Some(String::new());
                }
                is_optional = true;
            } else if let Some(dropped) = word.strip_prefix('-') {
                facts.retain(|&fact| fact != dropped);
            } else {
                facts.push(word);
            }
        }
        self.named(name, &facts).or(is_optional.then(String::new))
    }

    fn named(&mut self, name: &str, facts: &[&'static str]) -> Option<String> {
        if let Some((least, most)) = name.split_once("..") {
            Some(self.maker.within(least.parse().ok()?, most.parse().ok()?).to_string())
        } else if name == "new" || name == "same" {
            self.names += u32::from(name == "new");
            Some(self.names.to_string())
        } else if let Some(words) = self.words.get(name) {
            words.get(self.maker.below(words.len() as u32) as usize).cloned()
        } else {
            self.rule(name, facts)
        }
    }

    fn rule(&mut self, name: &str, facts: &[&'static str]) -> Option<String> {
        let lines = RULES.get(name).unwrap_or_else(|| panic!("the grammar has no rule `{name}`"));
        let suitable = lines.iter().filter(|line| line.suits(facts));
        let mut texts: Vec<&str> = suitable.flat_map(|line| vec![line.text; line.weight]).collect();
        while !texts.is_empty() {
            let text = self.maker.pick(&texts);
            if let Some(filled) = self.fill(text, facts) {
                return Some(filled);
            }
            texts.retain(|&other| other != text);
        }
        None
    }
}
