//! No line is ignored: take any one out of a game, and either play changes or something is reported.

use std::ops::Range;

use piecewise_compiler::{BUNDLED, Compilation};
use piecewise_quick_tests::{cases, entries, interpret, played};
use piecewise_runtime::Game;

use crate::draws::DRAWN;
use crate::endings::{ENDINGS, begin};
use crate::trace::Trace;

/// Lines that say what would hold anyway.
const DEFAULTS: [(&str, &str); 12] = [
    // Only the defenders' setup has a king.
    ("brandubh", "owner: Defenders"),
    ("checkers", "turn_order: White, Black"),
    ("chess", "turn_order: White, Black"),
    // Only the order of worths counts, and a piece with none is worth least.
    ("chess2", "worth: 1"),
    ("chess2", "promote: back_rank -> own piece not P not royal"),
    ("connectfour", "gravity: down"),
    ("connectfour", "turn_order: Red, Yellow"),
    // It spares FEN a list of the pawns that have moved.
    ("crazyhouse", "moves: \"o1>; cX1>; cw[P]X1>\""),
    ("international_draughts", "promotion: when_stopped"),
    ("maharajah", "owner: White"),
    ("tictactoe", "turn_order: X, O"),
    ("turkish_draughts", "promotion: when_stopped"),
];

/// Play that random matches seldom reach. A row is a game, a position, and moves from it.
const WITNESSES: &str = include_str!("witnesses.tsv");

/// The positions of the published counts serve too.
const COUNTED: &str = include_str!("../../../data/world.tsv");

/// The lines of a game without which it passes `check` in silence, and plays just the same.
fn idle_lines(stem: &str, text: &str) -> Vec<String> {
    let start = interpret(text);
    let mut matches = cases::run(&start, text);
    let drawn = DRAWN.iter().map(|&(game, position)| (game, position, ""));
    let witnesses = WITNESSES.lines().map(|row| {
        let mut fields = row.split('\t');
        let mut field = || fields.next().unwrap_or_default();
        (field(), field(), field())
    });
    let endings = ENDINGS.iter().map(|&(game, position, moves, _)| (game, position, moves));
    let counted = COUNTED.lines().filter_map(|row| {
        let (game, rest) = row.split_once('\t')?;
        Some((game, rest.split_once('\t')?.0, ""))
    });
    let rows = drawn.chain(witnesses).chain(endings).chain(counted);
    for (_, position, moves) in rows.filter(|(game, ..)| *game == stem) {
        matches.push(match position.strip_prefix("moves ") {
            Some(moves) => played(&start, moves),
            None => played(&begin(&start, position), moves),
        });
    }
    let mut traces: Vec<Trace> = matches.iter().map(|game| Trace::of(&start, game)).collect();
    let mut seeds = 0..if start.description().board().rows() < 8 { 24 } else { 3 };
    let is_idle = |entry: &Range<usize>| {
        let compilation =
            Compilation::of_text(stem, &[&text[..entry.start], &text[entry.end..]].concat());
        let Some(rest) = compilation.interpret().filter(|_| compilation.diagnostics().is_empty())
        else {
            return false;
        };
        (0..).find_map(|index| {
            if index == traces.len() {
                let Some(seed) = seeds.next() else { return Some(true) };
                traces.push(Trace::steered(&start, seed, 600));
            }
            traces[index].departure(&rest).map(|_| false)
        }) == Some(true)
    };
    entries(text)
        .into_iter()
        .filter(is_idle)
        .map(|entry| format!("{stem}: {}", &text[entry]))
        .collect()
}

#[test]
fn every_line_of_the_bundled_games_counts() {
    let idle: Vec<String> =
        BUNDLED.iter().flat_map(|(stem, text)| idle_lines(stem, text)).collect();
    assert_eq!(idle, DEFAULTS.map(|(stem, line)| format!("{stem}: {line}")));
}

#[test]
fn every_line_of_the_cases_counts() {
    let idle: Vec<String> =
        cases::all().iter().flat_map(|(stem, text)| idle_lines(stem, text)).collect();
    // Each of these is there to show that it changes nothing.
    let shown = [
        "fallen: do: remove victim",
        "immune_knight: immune_to: Pawn",
        "martyrs: promote: back_rank -> Guard, Mine",
    ];
    assert_eq!(idle, shown);
}

#[test]
fn a_line_that_changes_nothing_is_found() {
    let text = "game G extends \"breakthrough.game\" {\n piece Pawn is Pawn { also: \"1X>\"  keeps_to: not a4 }\n}";
    assert_eq!(idle_lines("g", text), ["g: also: \"1X>\""]);
}
