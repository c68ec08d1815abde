//! A refusal gives the true reason.

use piecewise_quick_tests::{after, at, bundled, interpret, refusal, refusals};

#[test]
fn in_chess() {
    refusals::in_chess(&bundled("chess"));
}

#[test]
fn a_castling_that_a_condition_bars_is_not_blamed_on_check() {
    let start = interpret(
        r#"game G extends "chess.game" { piece King is King { castle: 2 with Rook if any own Queen } }"#,
    );
    let state = at(&start, "4k3/8/8/8/8/8/8/4K2R w K");
    assert_eq!(refusal(&state, "O-O"), "the rules do not allow that castling now");
}

#[test]
fn a_column_is_full_only_if_it_is() {
    let start = interpret(
        "game G { board { size: 1x3 gravity: down } players { player A player B }
            piece Disc { place: not file 1 } }",
    );
    assert_eq!(refusal(&start, "0"), "nothing can be dropped in column 0");
    assert_eq!(refusal(&after(&start, &["1"]), "1"), "column 1 is full");
}

#[test]
fn a_phase_that_is_for_other_pieces_is_named() {
    let start = interpret(
        r#"game G extends "chess.game" { turn { phase Main { play: own piece } phase Royal { play: King } } }"#,
    );
    let state = after(&start, &["e4"]);
    assert_eq!(refusal(&state, "g1f3"), "the Knight on g1 has no move in the phase Royal");
}

#[test]
fn a_castling_that_has_no_letter_is_not_said_to_be_missing() {
    let start = interpret(
        r#"game G { board { size: 4x2 labels: algebraic } players { player A { forward: right } }
            use Rook  piece King { moves: "1*; ♦" castle: 2 with Rook }
            setup { position: "K1/2/2/R1" } }"#,
    );
    assert_eq!(refusal(&start, "O-O"), "give A's castling by its cells, as in a4a2");
}
