//! Castling with several royals or partners, as either back end must play and write it.

use piecewise_runtime::{Game, Notation};

use crate::{after, at, refusal};

/// The castlings in SAN, and the fields of the FEN that record rights.
fn rights(state: &impl Game) -> String {
    let mut moves = state.legal_moves().to_vec();
    moves.retain(|chosen| state.move_details(chosen).partner().is_some());
    let mut words = state.format_moves(Some(Notation::San), &moves);
    words.sort();
    let position = state.position();
    let fields: Vec<&str> = position.split(' ').collect();
    format!("[{}] {}", words.join(" "), [&fields[2..3], &fields[6..]].concat().join(" "))
}

/// The setup has kings on the files e and f.
pub fn with_two_kings(start: &impl Game) {
    assert_eq!(rights(start), "[] KQkq");
    let state = after(start, &["d3", "a6", "Be3", "a5", "Nc3", "h6", "Qd2", "h5"]);
    assert_eq!(rights(&state), "[O-O-O] KQkq");
    for text in ["O-O-O", "e1c1", "e1a1", "Kc1"] {
        let position = "rnbqkknr/1pppppp1/8/p6p/8/2NPB3/PPPQPPPP/2KR1KNR b Kkq - 1 5";
        assert_eq!(after(&state, &[text]).position(), position, "{text}");
    }
    let board = "4kk2/8/8/8/8/8/8/R3KK1R w";
    let with = |field: &str| at(start, &format!("{board} {field}"));
    assert_eq!(rights(&with("KQ")), "[O-O O-O-O] KQ");
    assert_eq!(rights(&with("Q")), "[O-O-O] Q");
    assert_eq!(rights(&with("H")), "[O-O] K");
    assert_eq!(rights(&with("-")), "[] -");
    assert_eq!(refusal(&with("-"), "e1c1"), "you have lost the right to castle on that side");
    let back = after(&with("KQ"), &["e1e2", "e8e7", "e2e1", "e7e8"]);
    assert_eq!(rights(&back), "[O-O] KQ moved=e1");
    assert_eq!(rights(&at(start, &back.position())), rights(&back));
    let attacked = at(start, "3rkk2/8/8/8/8/8/8/R3KK1R w KQ");
    assert_eq!(rights(&attacked), "[O-O] KQ");
    assert_eq!(refusal(&attacked, "O-O-O"), "you cannot castle out of, through or into check");
}

/// The setup has rooks on a1, b1 and h1.
pub fn with_two_partners(start: &impl Game) {
    let with = |field: &str| at(start, &format!("4k3/8/8/8/8/8/8/RR2K2R w {field}"));
    assert_eq!(rights(start), "[O-O O-O-O] KQ");
    assert_eq!(after(start, &["O-O-O"]).position(), "4k3/8/8/8/8/8/8/R1KR3R b - - 1 1");
    assert_eq!(rights(&with("-")), "[] -");
    assert_eq!(rights(&with("K")), "[O-O] K");
    assert_eq!(rights(&with("B")), "[O-O-O] Q moved=a1");
    assert_eq!(rights(&with("A")), "[] Q moved=b1");
    assert_eq!(refusal(&with("A"), "O-O-O"), "you cannot castle past the piece on b1");
}
