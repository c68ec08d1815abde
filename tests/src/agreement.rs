//! Plays a generated game beside the interpreter, and beside the machine.

use std::fmt::Debug;

use piecewise::{Game, MoveDetails, perft};
use piecewise_quick_tests::{Coverage, Scrutiny, assert_same_game, load};
use piecewise_runtime::native::Native;

/// Asserts that the two agree on everything that can be observed along seeded random games.
///
/// A game is cut short once `most_moves` have been compared, since some pieces have thousands.
pub fn assert_agreement<G: Game + Native + PartialEq + Debug>(
    start: &G,
    oracle: &impl Game,
    games: u64,
    most_moves: usize,
) -> Coverage {
    let mut coverage = Coverage::default();
    for seed in 0..games {
        let mut compared = 0;
        coverage += assert_same_game(start, oracle, seed, |state, ply, moves| {
            if G::HAS_CENSUS && ply % 4 == 1 && moves < 80 {
                assert_replies_are_counted(state);
            }
            compared += moves;
            if compared > most_moves { Scrutiny::Last } else { Scrutiny::Close }
        });
    }
    coverage
}

/// Asserts that the machine plays the game of `text` as generated code does, down to the order of its moves.
pub fn assert_same_on_the_machine<G: Game>(start: &G, text: &str) {
    let loaded = load(text);
    for seed in 100..102 {
        let mut compared = 0;
        assert_same_game(&loaded, start, seed, |state, ply, moves| {
            if ply % 8 == 0 {
                let compiled =
                    start.with_position(&state.position()).expect("a position of the game");
                assert_eq!(listed(state), listed(&compiled), "the order of moves in {state:?}");
            }
            compared += moves;
            if compared > 1500 { Scrutiny::Last } else { Scrutiny::Close }
        });
    }
}

fn listed(state: &impl Game) -> Vec<MoveDetails> {
    state.legal_moves().iter().map(|chosen| state.move_details(chosen)).collect()
}

fn assert_replies_are_counted(state: &impl Game) {
    let moves = state.legal_moves();
    let replies = moves.iter().map(|chosen| state.play_unchecked(chosen).legal_moves().len());
    assert_eq!(perft(state, 2), replies.sum::<usize>() as u64, "replies from {}", state.position());
}
