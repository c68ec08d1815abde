//! Moves, SAN and FEN agree about castling. `tests/tests/chess.rs` asks the same of generated code.

use piecewise_quick_tests::{at, bundled, castling, interpret};
use piecewise_records::Record;
use piecewise_runtime::Game;

#[test]
fn with_two_kings() {
    castling::with_two_kings(&interpret(include_str!("two_kings.game")));
}

#[test]
fn a_record_can_castle_with_one_of_two_kings() {
    let (start, text) = (
        interpret(include_str!("two_kings.game")),
        "1. d3 a6 2. Be3 a5 3. Nc3 h6 4. Qd2 h5 5. O-O-O *",
    );
    let record = Record::read(&start, text.as_bytes()).next().unwrap().unwrap();
    assert!(record.to_pgn().contains(text), "{}", record.to_pgn());
}

#[test]
fn with_two_partners_on_a_side() {
    castling::with_two_partners(&interpret(include_str!("two_partners.game")));
}

#[test]
fn a_guard_does_not_bring_back_the_kings_right() {
    let start = interpret(
        r#"game G extends "chess.game" { piece Queen is Queen { castle: 2 with Rook }
           setup { position: "4k3/8/8/8/8/8/8/R2QK2R" } }"#,
    );
    let state = at(&start, "4k3/8/8/8/8/8/8/R2QK2R w K - 0 1");
    assert_eq!(state.position().split(' ').nth(2), Some("K"));
}

/// These have no letters, so the first release wrote `-` while they were open.
#[test]
fn the_later_players_of_four_castle_unless_their_pieces_have_moved() {
    let start = bundled("four_player_chess");
    let rights = start.position().replace(" KQ ", " - ");
    let unmoved =
        |state: &_| piecewise_runtime::engine::Engine::snapshot(state).unmoved.cells().count();
    assert_eq!(unmoved(&at(&start, &rights)), unmoved(&start) - 3);
}
