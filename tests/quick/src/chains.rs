//! A king among evenly spaced men, as either back end must treat it. `start` is checkers on 16x16.

use std::collections::BTreeSet;

use piecewise_computer::Computer;
use piecewise_runtime::{Game, Match, perft, within_limits};

use crate::at;

const LIMIT: &str =
    "too many moves to list: one piece is past the limit of 250,000 chains of captures";

/// Seven rows of seven men, and a king that can take them as soon as it is White's turn.
pub fn lattice(side: char) -> String {
    format!("1K14/{}16 {side}", "2m1m1m1m1m1m1m1/16/".repeat(7))
}

/// The state that a move which is not checked leads to.
pub fn past_the_limit<G: Game>(start: &G) -> G {
    let state = at(start, &lattice('b'));
    state.play_unchecked(&state.parse_move("13 14 14 15").expect("a legal move"))
}

/// Six rows of six men give 9,401 moves, by a separate search of the lattice.
pub fn are_listed(start: &impl Game) {
    let state = at(start, &format!("1K14/{}16/16/16 w", "2m1m1m1m1m1m3/16/".repeat(6)));
    let texts: BTreeSet<String> =
        state.format_moves(None, &state.legal_moves()).into_iter().collect();
    assert_eq!(texts.len(), 9401);
}

/// Whatever can report an error does.
pub fn are_refused<G: Game>(start: &G) {
    let fault = start.with_position(&lattice('w')).err().expect("a refusal");
    assert_eq!(fault.to_string(), LIMIT);
    let before = at(start, &lattice('b'));
    let fault = before.play(before.parse_move("13 14 14 15").expect("a legal move")).err();
    assert_eq!(fault.expect("a refusal").to_string(), format!("that move leads to {LIMIT}"));
    let state = past_the_limit(start);
    assert_eq!(state.parse_move("0 1 2 3").expect_err("a refusal").to_string(), LIMIT);
    assert!(within_limits(|| perft(&state, 1)).is_err());
}

/// Nearly every reply is past the limit, so a search that went on would take hours.
pub fn end_a_search<G: Game>(start: &G) {
    let state = at(start, &lattice('b'));
    let chosen = Computer::with_nodes(1_000_000).choose(&Match::new(state.clone()));
    assert!(state.legal_moves().contains(&chosen.expect("a move")));
}
