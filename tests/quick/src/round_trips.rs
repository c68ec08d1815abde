//! The promise that whatever is written reads back, for either back end.

use std::fmt::Debug;

use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Notation};

const PLIES: usize = 80;
/// Each move that is read costs a listing, so only about so many are, from each game.
const MOVES_READ: usize = 600;
const NOTATIONS: [Notation; 4] =
    [Notation::Numeric, Notation::Coordinates, Notation::San, Notation::Draughts];

/// Plays a random game, and asserts that every position reads back, and at intervals that every
/// move does in every notation. Returns how many moves were read. `rules` is shown on a failure.
pub fn assert_round_trips<G: Game + PartialEq + Debug>(start: &G, seed: u64, rules: &str) -> usize {
    let (mut state, mut rng, mut read) = (start.clone(), Rng::new(seed), 0);
    for ply in 0..PLIES {
        let position = state.position();
        assert_eq!(start.with_position(&position).as_ref(), Ok(&state), "{rules}");
        let moves = state.legal_moves();
        if moves.is_empty() {
            break;
        }
        if read <= MOVES_READ * ply / PLIES {
            for notation in NOTATIONS {
                let texts = state.format_moves(Some(notation), &moves);
                for (chosen, text) in moves.iter().zip(&texts).step_by(moves.len().div_ceil(100)) {
                    let again = state.parse_move(text);
                    assert_eq!(again.as_ref(), Ok(chosen), "`{text}` in {position} of {rules}");
                    read += 1;
                }
            }
        }
        state = state.play_unchecked(&moves[rng.below(moves.len() as u32) as usize]);
    }
    read
}
