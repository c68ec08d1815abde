//! Moves whose text could be taken for something else.

use piecewise_quick_tests::{after, at, interpret, labels, refusal};
use piecewise_runtime::{Game, Notation};

/// A game in which any of `pieces` can be placed on a board of one row.
fn placing(pieces: &str) -> impl Game {
    interpret(&format!(
        "game G {{ board {{ size: 1x2 labels: algebraic }} players {{ player A player B }} {pieces} }}"
    ))
}

#[test]
fn a_piece_named_x_is_not_a_capture() {
    let start = interpret(include_str!("wild.game"));
    assert_eq!(labels(&start)[..4], ["a1 O", "a1 X", "a2 O", "a2 X"]);
    for text in ["b2 X", "b2 x", "b2x", "X@b2", "X b2", "1 1 X", "#5 X"] {
        assert_eq!(after(&start, &[text]).position(), "3/1X1/3 b", "{text}");
    }
}

#[test]
fn a_piece_that_cannot_be_placed_is_not_taken_for_one_that_can() {
    for name in ["X", "x", "ep"] {
        let start = placing(&format!(
            "piece {name} {{ owner: B place: any_empty_cell }} piece O {{ place: any_empty_cell }}"
        ));
        assert_eq!(refusal(&start, &format!("a1 {name}")), format!("A cannot play a {name} there"));
    }
}

#[test]
fn a_symbol_comes_first_before_an_at_sign_and_a_name_after_a_cell() {
    let start = placing(
        "piece Q { symbol: A place: any_empty_cell } piece Queen { symbol: Q place: any_empty_cell }",
    );
    assert_eq!(after(&start, &["Q@a1", "b1 Q"]).position(), "Qa w");
}

#[test]
fn a_row_and_a_column_are_not_two_numbered_squares() {
    let start = interpret(
        r#"game G { board { size: 2x3 labels: draughts } players { player A }
            piece Stone { place: any_empty_cell moves: "1+" } }"#,
    );
    let state = at(&start, "S2/3");
    let placement = state.parse_move("6").unwrap();
    assert_eq!(state.format_move_in(Notation::Numeric, &placement), "S@1 2");
    assert_eq!(after(&state, &["S@1 2"]).position(), "S2/2S w");
    assert_eq!(after(&state, &["1 2"]).position(), "1S1/3 w");
}

#[test]
fn options_that_differ_in_case_must_be_typed_exactly() {
    let start = placing(
        "piece S { place: any_empty_cell }
         turn { phase Put { play: own piece } phase Ask { option Go { } option GO { } option Stay { } } }",
    );
    let state = after(&start, &["a1"]);
    assert_eq!(refusal(&state, "go"), "you must choose Go, GO or Stay");
    assert_eq!(state.format_move(&state.parse_move("GO").unwrap()), "GO");
    assert_eq!(state.format_move(&state.parse_move("stay").unwrap()), "Stay");
}

#[test]
fn each_piece_that_can_stand_still_names_its_cell() {
    let start = interpret(
        r#"game G { board { size: 1x6 labels: algebraic } players { player A player B }
            piece Bomb { moves: "0/0" then remove enemy piece at "1+" }
            piece Idler { moves: "0/0" }
            setup { position: "B1B1Bb" } }"#,
    );
    assert_eq!(labels(&start), ["a1a1", "c1c1", "e1e1"]);
    assert_eq!(labels(&at(&start, "B3Bb")), ["a1a1", "e1e1"]);
    assert_eq!(labels(&at(&start, "I1I2b")), ["a1a1", "c1c1"]);
    assert_eq!(labels(&at(&start, "I3Bb")), ["e1e1", "pass"]);
    // Saved games hold this for the first of them.
    assert_eq!(start.parse_move("pass"), start.parse_move("a1a1"));
}
