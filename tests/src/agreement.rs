//! Plays a generated game and the interpreter side by side.

use std::fmt::Debug;

use piecewise::{Game, perft};
use piecewise_quick_tests::{Coverage, Scrutiny, assert_same_game};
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

fn assert_replies_are_counted(state: &impl Game) {
    let moves = state.legal_moves();
    let replies = moves.iter().map(|chosen| state.play_unchecked(chosen).legal_moves().len());
    assert_eq!(perft(state, 2), replies.sum::<usize>() as u64, "replies from {}", state.position());
}
