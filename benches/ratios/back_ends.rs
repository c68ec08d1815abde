//! Times one position on the machine and in generated code. Each function gives the machine's rate,
//! the compiled rate and their ratio.

use std::hint::black_box;

use piecewise::{Game, Loaded, perft, playouts};
use piecewise_runtime::native::{Native, Rng, fast_cpu};

use crate::timing::{Run, compare};

/// The machine gets the least work that takes it this long.
const SECONDS: f64 = 0.02;

/// The first of `sizes` with which `work` takes long enough, or else the last.
pub fn enough<T: Copy>(sizes: impl IntoIterator<Item = T>, work: impl Fn(T) -> u64) -> T {
    let sizes: Vec<T> = sizes.into_iter().collect();
    let found = sizes.iter().find(|&&size| Run::of(|| work(size)).seconds > SECONDS);
    *found.or(sizes.last()).expect("there are sizes")
}

pub fn perft_rates<G: Game + Native>(loaded: &Loaded, compiled: &G) -> [f64; 3] {
    // No line of tic-tac-toe is longer.
    let depth = enough(2..=9, |depth| perft(loaded, depth));
    assert_eq!(perft(loaded, depth), perft(compiled, depth), "{loaded:?}");
    compare(|| Run::of(|| perft(loaded, depth)), || Run::of(|| perft(black_box(compiled), depth)))
}

/// Generated code plays one game at a time here, even where it has lanes.
pub fn playout_rates<G: Game + Native>(loaded: &Loaded, compiled: &G) -> [f64; 3] {
    let games = enough((7..22).map(|power| 1 << power), |games| playouts(loaded, games, 1).plies);
    let singly = || match G::ALIGNMENT.zip(fast_cpu()) {
        Some((rules, cpu)) => rules.play_singly(cpu, compiled, games, Rng::new(1)),
        None => playouts(black_box(compiled), games, 1),
    };
    compare(|| Run::of(|| playouts(loaded, games, 1).plies), || Run::of(|| singly().plies))
}
