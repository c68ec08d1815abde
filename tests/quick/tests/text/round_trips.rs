//! Whatever is written along seeded random games reads back. `SEEDS=100..900` tries other games.

use std::env;
use std::ops::Range;

use piecewise_compiler::{BUNDLED, Compilation};
use piecewise_maker::{awkward, classic, fairy, mixed, scripted};
use piecewise_quick_tests::{assert_round_trips, bundled_text, load, random_match};
use piecewise_records::Record;
use piecewise_runtime::Game;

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
        assert!(assert_round_trips(&load(text), 0, 12, stem) > 0, "{stem} has no moves");
    }
}

#[test]
fn from_shuffled_starts() {
    let start = load(bundled_text("chess960"));
    for seed in seeds(0..12) {
        let number = seed * 83 % 960;
        assert_round_trips(&start.with_arrangement(number).unwrap(), seed, 4, "chess960");
    }
}

#[test]
fn where_the_mechanisms_are_combined() {
    let hawk = r#"piece Hawk { symbol: H  moves: "nX; ~1/2"  in_hand: 1  enters_behind: unmoved own piece on rank 1 }"#;
    let duck = r#"piece Duck { owner: nobody  symbol: "*"  place: empty if no Duck  moves: anywhere to empty }
        turn { phase Move { play: own piece }  phase Duck { play: Duck } }"#;
    let blast = "every_move { do: remove mover, piece not royal within 1 of mover if any victim }";
    let (hands, torus) =
        ("rules { captured: to_hand }", "board { wrap: left_to_right, top_to_bottom }");
    let others = "board { labels: numeric  coordinates: from_top, skip c }";
    for (base, lines) in [
        ("chess960", hawk),
        ("chess960", hands),
        ("seirawan", hands),
        ("seirawan", others),
        ("three_check", duck),
        ("glinski_chess", duck),
        ("glinski_chess", hands),
        ("crazyhouse", blast),
        ("crazyhouse", others),
        ("minishogi", blast),
        ("minishogi", "board { wrap: left_to_right  labels: draughts }"),
        ("four_player_teams", hands),
        ("checkers", hands),
        ("checkers", "board { wrap: left_to_right }"),
        ("go_9x9", torus),
        ("nine_mens_morris", "board { labels: numeric }"),
        ("nine_mens_morris", "board { labels: draughts }"),
    ] {
        let text = format!("game Mixed extends \"{base}.game\" {{ {lines} }}");
        let start = load(&text);
        for seed in seeds(0..2) {
            let start = start.with_arrangement(seed * 83 % 960).unwrap_or(start.clone());
            assert_round_trips(&start, seed, 12, &text);
        }
    }
}

#[test]
fn with_every_clause_of_the_language() {
    try_games(0..24, 8, mixed::game);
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
