//! No line is ignored: take any one out of a game, and either play changes or something is reported.

use std::ops::Range;

use piecewise_compiler::{BUNDLED, Compilation};
use piecewise_quick_tests::{at, cases, interpret, played};
use piecewise_runtime::Game;

use crate::draws::DRAWN;
use crate::trace::Trace;

/// Keys that only say how a game looks, is written down, or is told to a player.
const LOOKS: [&str; 7] = ["color", "image", "labels", "standard", "symbol", "top_left", "variant"];

/// Lines that say what would hold anyway.
const DEFAULTS: [(&str, &str); 10] = [
    // Only the defenders' setup has a king.
    ("brandubh", "owner: Defenders"),
    ("checkers", "turn_order: White, Black"),
    ("chess", "turn_order: White, Black"),
    // Only the order of worths counts, and a piece with none is worth least.
    ("chess2", "worth: 1"),
    ("chess2", "promote: back_rank -> own piece not P not royal"),
    ("connectfour", "gravity: down"),
    ("connectfour", "turn_order: Red, Yellow"),
    ("international_draughts", "promotion: when_stopped"),
    ("maharajah", "owner: White"),
    ("tictactoe", "turn_order: X, O"),
];

/// Play that random matches seldom reach. A row is a game, a position, and moves from it.
const WITNESSES: &str = include_str!("witnesses.tsv");

/// Where each `key: words` entry stands. In these files, two spaces part the entries of one line.
fn entries(text: &str) -> Vec<Range<usize>> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let parts = lines
        .flat_map(|line| line.split(['{', '}']))
        .flat_map(|part| part.split("  "))
        .map(str::trim);
    let is_rule = |part: &&str| part.split_once(": ").is_some_and(|(key, _)| !LOOKS.contains(&key));
    let place = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    parts.filter(is_rule).map(|part| place(part)..place(part) + part.len()).collect()
}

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
    for (_, position, moves) in drawn.chain(witnesses).filter(|(game, ..)| *game == stem) {
        matches.push(played(&at(&start, position), moves));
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
