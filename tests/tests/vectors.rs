//! Every fairy piece and every symbol of the notation has the published moves, in both back ends.

#![allow(deprecated, reason = "these games have no endings, and are warned of that")]

use std::collections::BTreeSet;

use piecewise::{Cell, Game};
use piecewise_compiler::{Code, Compilation, library};
use piecewise_tests::interpret;

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn vectors() -> impl Iterator<Item = Vec<&'static str>> {
    rows(include_str!("../data/vectors.tsv")).chain(rows(include_str!("../data/examples.tsv")))
}

fn name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.column), 9 - cell.row)
}

fn position(piece: usize, friends: &str, enemies: &str) -> String {
    let occupant = |cell: String| match cell.as_str() {
        "e5" => Some(format!("(T{piece}:Own)")),
        _ if friends.contains(&cell) => Some("(Blocker:Own)".into()),
        _ => enemies.contains(&cell).then(|| "(Blocker:Enemy)".into()),
    };
    let row = |row: u8| {
        let cells: Vec<_> = (0..9).map(|column| occupant(name(Cell::new(row, column)))).collect();
        let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].clone().unwrap_or(run.len().to_string())).collect::<String>()
    };
    (0..9).map(row).collect::<Vec<_>>().join("/")
}

fn assert_vectors(start: &impl Game) {
    for (piece, key) in start.description().doc().lines().enumerate() {
        let cases: Vec<_> = vectors().filter(|row| row[0] == key).collect();
        assert_eq!(cases.len(), 3, "{key}");
        for row in cases {
            let state = start.with_position(&position(piece, row[1], row[2])).unwrap();
            let outcome = |chosen| {
                assert_eq!(
                    state.parse_move(&state.format_move(&chosen)).as_ref(),
                    Ok(&chosen),
                    "{key}"
                );
                let details = state.move_details(&chosen);
                let mut cells: Vec<String> = details.removed().iter().copied().map(name).collect();
                cells.sort();
                cells.insert(0, name(details.destination().unwrap()));
                cells.join("x")
            };
            let mut outcomes: Vec<String> = state.legal_moves().into_iter().map(outcome).collect();
            outcomes.sort();
            assert_eq!(outcomes.join(" "), row[3], "{key} among {} and {}", row[1], row[2]);
        }
    }
}

macro_rules! game {
    ($test:ident, $game:ident, $path:tt) => {
        #[test]
        fn $test() {
            piecewise::piecewise!(include $path);
            assert_vectors(&$game::new());
            assert_vectors(&interpret(include_str!($path)));
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/vectors.rs"));

#[test]
fn every_row_of_the_vectors_is_in_a_game() {
    let files = (0..).map_while(|number| {
        std::fs::read_to_string(format!("{}/vectors{number}.game", env!("OUT_DIR"))).ok()
    });
    let games: String = files.collect();
    assert!(vectors().all(|row| games.contains(&format!("/// {}\n", row[0]))));
}

#[test]
fn the_library_is_the_catalogue() {
    let wanted: BTreeSet<&str> =
        rows(include_str!("../data/pieces.tsv")).map(|row| row[0]).collect();
    let library = library();
    assert_eq!(library.iter().map(|piece| piece.name.as_str()).collect::<BTreeSet<_>>(), wanted);
    assert_eq!(library.len(), 116);
}

#[test]
fn printed_strings_parse_unless_they_hold_prose() {
    for row in rows(include_str!("../data/pieces.tsv")) {
        let text = format!(
            "game G {{ board {{ size: 9x9 }} players {{ player A {{ forward: up }} }} piece T {{ moves: \"{}\" }} }}",
            row[1]
        );
        let compilation = Compilation::of_text("", &text);
        let errors: Vec<_> =
            compilation.diagnostics().iter().filter(|fault| fault.is_error()).collect();
        let has_prose = row[1]
            .split('(')
            .skip(1)
            .any(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()));
        match errors[..] {
            [] => assert!(!has_prose && !["", "?"].contains(&row[1]), "{}", row[0]),
            [fault] if has_prose => {
                assert!(fault.message.ends_with("is prose, not notation"), "{fault:?}");
            }
            [fault] => assert_eq!(
                (fault.code, row[1].len() <= 1),
                (Code::InvalidNotation, true),
                "{fault:?}"
            ),
            _ => panic!("{errors:?}"),
        }
    }
}
