//! Counting and random games run many positions side by side. The reference is too slow to check
//! that much, so they are compared with the same back end taking one position at a time.

use std::slice;

use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Outcome, perft};

/// The deepest count is the first with more leaves than this.
const LEAVES: u64 = 600;
const GAMES: usize = 9;
const LONGEST_GAME: u32 = 24;

pub fn assert_kernels_agree<G: Game>(state: &G) {
    for depth in 2..7 {
        let leaves = walked(state, depth);
        assert_eq!(perft(state, depth), leaves, "perft {depth} from {}", state.position());
        if leaves > LEAVES {
            break;
        }
    }
    let moves = state.legal_moves();
    let starts: Vec<G> =
        moves.iter().cycle().take(GAMES).map(|it| state.play_unchecked(it)).collect();
    let rng = &mut Rng::new(1);
    let alone: Vec<_> = starts.iter().flat_map(|start| ends(slice::from_ref(start), rng)).collect();
    assert_eq!(ends(&starts, &mut Rng::new(1)), alone, "random games from {}", state.position());
}

fn walked(state: &impl Game, depth: u32) -> u64 {
    let moves = state.legal_moves();
    match depth {
        1 => moves.len() as u64,
        _ => moves.iter().map(|chosen| walked(&state.play_unchecked(chosen), depth - 1)).sum(),
    }
}

/// The length and the outcome of a random game from each of `starts`.
fn ends<G: Game>(starts: &[G], rng: &mut Rng) -> Vec<Option<(u32, Option<Outcome<u8>>)>> {
    let mut ends = vec![None; starts.len()];
    let mut note = |index: usize, plies, _: &G, outcome| ends[index] = Some((plies, outcome));
    G::random_games(starts, (rng, LONGEST_GAME), &mut || false, &mut note);
    ends
}
