//! The clauses of the language, and which of them a game uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

use piecewise_maker::words::entries;
use piecewise_runtime::Description;
use piecewise_runtime::engine::MAX_PLAYERS;

/// The cells of a board, by the set of bits that they need.
const SIZES: [RangeInclusive<usize>; 11] = [
    1..=15,
    16..=16,
    17..=31,
    32..=32,
    33..=63,
    64..=64,
    65..=128,
    129..=192,
    193..=256,
    257..=384,
    385..=676,
];

/// One thing that a game can have.
pub struct Clause {
    /// Where it counts: a block, a key, `block.key`, or a kind of its own.
    pub scope: String,
    pub words: String,
}

impl Clause {
    fn new(scope: &str, words: impl Into<String>) -> Self {
        Self { scope: scope.into(), words: words.into() }
    }

    /// Whether no game can have both, as they are two values of one setting.
    pub fn excludes(&self, other: &Self) -> bool {
        let settings =
            "players cells playable_cells top_left labels rules.capture promotion victims standard";
        self.scope == other.scope && settings.split(' ').any(|setting| setting == self.scope)
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} `{}`", self.scope, self.words)
    }
}

/// Every clause, with the pieces of the library last.
pub fn all() -> Vec<Clause> {
    let mut clauses = Vec::new();
    for (block, keys) in piecewise_compiler::keys() {
        clauses.push(Clause::new("block", block));
        clauses.extend(keys.iter().map(|key| Clause::new("key", format!("{block}.{key}"))));
    }
    let lines = include_str!("clauses.txt").lines().filter(|line| !line.starts_with('#'));
    for (scope, list) in lines.filter_map(|line| line.split_once(": ")) {
        clauses.extend(list.split(" | ").map(|words| Clause::new(scope, words.replace('\\', ""))));
    }
    clauses.extend((1..=MAX_PLAYERS).map(|count| Clause::new("players", count.to_string())));
    clauses.extend(SIZES.map(|cells| Clause::new("cells", format!("{cells:?}"))));
    clauses.push(Clause::new("board", "missing cells"));
    let library = piecewise_compiler::library().into_iter();
    clauses.extend(library.map(|piece| Clause::new("library", piece.name)));
    clauses
}

/// The indices of the `clauses` that a game has in its own text.
pub fn used(clauses: &[Clause], text: &str, description: &Description) -> Vec<usize> {
    let mut said = Said::default();
    for entry in entries(text) {
        let words: Vec<&str> = entry.words.into_iter().map(|word| &text[word]).collect();
        said.note_entry(&entry.block.replace("conditions", "condition"), entry.key, &words);
    }
    said.note_shape(description);
    (0..clauses.len()).filter(|&index| said.has(&clauses[index])).collect()
}

/// What a game says, in each scope in which it counts. Every word has a space on both sides.
#[derive(Default)]
struct Said(BTreeMap<String, String>);

impl Said {
    fn note(&mut self, scope: &str, words: &str) {
        self.0.entry(scope.into()).or_default().extend([" ", words, " \n"]);
    }

    fn note_entry(&mut self, block: &str, key: &str, words: &[&str]) {
        let line = words.join(" ");
        self.note("key", &format!("{block}.{key}"));
        let key = if key == "also" { "moves" } else { key };
        self.note(&format!("{block}.{key}"), &line);
        self.note(key, &line);
        if matches!((block, key), ("file" | "game" | "players", _) | (_, "phase" | "option")) {
            self.note("block", key);
        } else {
            self.note(block, &line);
            self.note("*", &line);
        }
        match (key, words) {
            ("use", names) | ("piece", [_, "is", names @ ..]) => {
                self.note("library", &names.join(" "));
            }
            ("moves", [first, ..]) if first.starts_with('"') => self.note_notation(first),
            _ => {}
        }
    }

    /// The letters of names and of the two words are not symbols.
    fn note_notation(&mut self, notation: &str) {
        let is_in_name = |next: char| next.is_ascii_alphabetic() || next == ',';
        let mut parts: Vec<&str> = notation.split('[').collect();
        parts.iter_mut().skip(1).for_each(|part| *part = part.trim_start_matches(is_in_name));
        self.note("notation", &without_words(&parts.join("[")));
    }

    fn note_shape(&mut self, description: &Description) {
        let board = description.board();
        let size = SIZES.iter().find(|size| size.contains(&board.cells().count()));
        self.note("cells", &format!("{:?}", size.expect("every board has a class")));
        self.note("players", &description.players().len().to_string());
        if board.missing.cells().next().is_some() {
            self.note("board", "missing cells");
        }
    }

    fn has(&self, Clause { scope, words }: &Clause) -> bool {
        let wanted = if scope == "notation" { without_words(words) } else { format!(" {words} ") };
        self.0.get(scope).is_some_and(|said| said.contains(&wanted))
    }
}

fn without_words(notation: &str) -> String {
    notation.replace("(far)", "F").replace("(away)", "A").replace("(aslant)", "S")
}

/// The compiler's readers of phrases, whose short strings are the words of the language.
const READERS: [&str; 12] = [
    include_str!("../../../../piecewise-compiler/src/syntax/board.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/endings.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/rules.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/abilities.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/blocks.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/logic.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/effects.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/notation/descriptor.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/phases.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/piece.rs"),
    include_str!("../../../../piecewise-compiler/src/syntax/script.rs"),
    include_str!("../../../../piecewise-compiler/src/resolve/sets.rs"),
];

#[test]
fn every_word_that_the_compiler_reads_is_a_clause() {
    // Examples and parts of messages.
    let others = ["K", "KOTH", "can_run_forever", "empowered", "game", "nX", "warnings", "words"];
    let clauses = all();
    let words = clauses.iter().flat_map(|clause| clause.words.split([' ', '.']));
    let known: BTreeSet<&str> = words.chain(others).collect();
    let is_word = |text: &&str| {
        !text.is_empty() && text.chars().all(|next| next.is_ascii_alphabetic() || next == '_')
    };
    let read: BTreeSet<&str> =
        READERS.iter().flat_map(|code| code.split('"')).filter(is_word).collect();
    assert!(read.len() > 100, "the readers have moved");
    let unknown: Vec<_> = read.difference(&known).collect();
    assert!(unknown.is_empty(), "add {unknown:?} to clauses.txt, and to the maker's grammar");
}

#[test]
fn every_mark_of_the_notation_is_a_clause() {
    let code = include_str!("../../../../piecewise-compiler/src/syntax/notation/tokens.rs");
    let marks = code.split_once("const MARKS").and_then(|(_, rest)| rest.split('"').nth(1));
    let clauses = all();
    for mark in marks.expect("the list of marks has moved").chars() {
        let is_it =
            |clause: &Clause| clause.scope == "notation" && clause.words == mark.to_string();
        assert!(
            clauses.iter().any(is_it),
            "add `{mark}` to clauses.txt, and to the maker's grammar"
        );
    }
}

#[test]
fn a_word_counts_only_where_it_stands() {
    let text = piecewise_quick_tests::bundled_text("reversi");
    let (clauses, start) = (all(), piecewise_quick_tests::interpret(text));
    let used = used(&clauses, text, piecewise_runtime::Game::description(&start));
    let has = |scope, words| {
        used.iter().any(|&at| clauses[at].scope == scope && clauses[at].words == words)
    };
    assert!(has("piece.place", "provided") && has("key", "rules.pass") && has("cells", "64..=64"));
    assert!(!has("moves", "provided") && !has("key", "phase.pass") && !has("notation", "n"));
}
