//! The promise that whatever is written reads back, for either back end.

use std::collections::BTreeSet;
use std::fmt::Debug;

use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Notation};

const PLIES: usize = 60;
/// Moves are written at every so many plies.
const STRIDE: usize = 14;
const NOTATIONS: [Notation; 4] =
    [Notation::Numeric, Notation::Coordinates, Notation::San, Notation::Draughts];

/// Plays a random game, and asserts that every position reads back. At intervals it writes every
/// move in every notation, asserts that no two are alike, and reads back up to `most` of them, since
/// each costs a listing. Returns how many it read. `rules` is shown on a failure.
pub fn assert_round_trips<G>(start: &G, seed: u64, most: usize, rules: &str) -> usize
where
    G: Game + PartialEq + Debug,
{
    let (mut state, mut rng, mut read) = (start.clone(), Rng::new(seed), 0);
    for ply in 0..PLIES {
        let position = state.position();
        assert_eq!(start.with_position(&position).as_ref(), Ok(&state), "{rules}");
        let moves = state.legal_moves();
        if moves.is_empty() {
            break;
        }
        for notation in NOTATIONS.into_iter().filter(|_| ply % STRIDE == 0) {
            let texts = state.format_moves(Some(notation), &moves);
            let distinct: BTreeSet<&String> = texts.iter().collect();
            assert_eq!(distinct.len(), moves.len(), "{texts:?} in {position} of {rules}");
            let step = moves.len().div_ceil(most);
            let first = rng.below(step as u32) as usize;
            for (chosen, text) in moves.iter().zip(&texts).skip(first).step_by(step) {
                let again = state.parse_move(text);
                assert_eq!(again.as_ref(), Ok(chosen), "`{text}` in {position} of {rules}");
                read += 1;
            }
        }
        state = state.play_unchecked(&moves[rng.below(moves.len() as u32) as usize]);
    }
    read
}
