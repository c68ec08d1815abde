//! Whatever is written along seeded random games reads back. `SEEDS=100..900` tries other games.

use std::env;
use std::ops::Range;

use piecewise_compiler::{BUNDLED, Compilation};
use piecewise_maker::{awkward, classic, fairy, scripted};
use piecewise_quick_tests::{assert_round_trips, interpret, random_match};
use piecewise_records::Record;

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(range) = env::var("SEEDS") else { return usual };
    let (first, end) = range.split_once("..").expect("a range");
    first.parse().expect("a number")..end.parse().expect("a number")
}

/// Plays the first of each seed's attempts that the compiler accepts.
fn try_games(usual: Range<u64>, most: usize, make: fn(u64, u64) -> String) {
    let mut written = 0;
    for seed in seeds(usual) {
        let compile = |text: String| Some((Compilation::of_text("", &text).interpret()?, text));
        let (start, text) = (0..1000).find_map(|attempt| compile(make(seed, attempt))).unwrap();
        written += assert_round_trips(&start, seed, most, &text);
        let game = random_match(&start, seed, 12);
        let saved = Record::new(game.clone()).to_pgn();
        let opened = Record::read(&start, saved.as_bytes()).next().expect("a game");
        let opened = opened.unwrap_or_else(|fault| panic!("{fault} in {saved} of {text}"));
        assert_eq!(opened.as_match().moves(), game.moves(), "{saved} of {text}");
    }
    assert!(written > 300, "only {written} moves were written");
}

#[test]
fn in_the_bundled_games() {
    for (stem, text) in BUNDLED {
        assert!(assert_round_trips(&interpret(text), 0, 3, stem) > 0, "{stem} has no moves");
    }
}

#[test]
fn with_awkward_names_and_symbols() {
    try_games(0..32, 200, awkward::game);
}

#[test]
fn in_games_of_the_classic_language() {
    try_games(0..24, 20, |seed, _| classic::game(seed));
}

#[test]
fn with_random_notation() {
    try_games(0..12, 6, |seed, _| fairy::game(seed));
}

#[test]
fn with_random_abilities_and_phases() {
    try_games(0..16, 5, scripted::game);
}
