//! `perft` and random games, in parts that are short enough to hear Ctrl-C between them.

use piecewise_compiler::Loaded;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Game, Playouts};

use crate::signals::Signals;

const GAMES_IN_A_PART: u64 = 256;

/// The way down is a list and not the stack, so no depth can overflow it.
pub fn perft(start: &Loaded, depth: u32, signals: &mut Signals) -> u64 {
    let (mut waiting, mut total) = (vec![(start.clone(), depth)], 0);
    while let Some((state, depth)) = waiting.pop().filter(|_| !signals.have_raised()) {
        if depth <= 3 || depth == 4 && state.count_moves() <= 64 {
            total += piecewise_runtime::perft(&state, depth);
        } else {
            waiting.extend(
                state.legal_moves().iter().map(|chosen| (state.play_unchecked(chosen), depth - 1)),
            );
        }
    }
    total
}

/// The wins of each player, their losses, and then the draws, the unfinished games and the moves.
pub type Tally = (Vec<u64>, Vec<u64>, u64, u64, u64);

pub fn playouts(start: &Loaded, count: u64, seed: u64, signals: &mut Signals) -> Tally {
    let (players, mut seeds, mut left) =
        (start.description().players().len(), Rng::new(seed), count);
    let mut tally: Tally = (vec![0; players], vec![0; players], 0, 0, 0);
    while left > 0 && !signals.have_raised() {
        let part: Playouts =
            piecewise_runtime::playouts(start, left.min(GAMES_IN_A_PART), seeds.word());
        for player in 0..players {
            tally.0[player] += part.wins(player);
            tally.1[player] += part.losses(player);
        }
        tally.2 += part.draws;
        tally.3 += part.unfinished;
        tally.4 += part.plies;
        left = left.saturating_sub(GAMES_IN_A_PART);
    }
    tally
}
