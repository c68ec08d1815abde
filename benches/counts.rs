//! Checks every published count with generated code, and the smaller ones with the interpreter too.

use piecewise::Game;
use piecewise_tests::{UNPUBLISHED, assert_counts, bundled};

/// The interpreter would take hours over the deepest rows.
const MOST_INTERPRETED: u64 = 1_000_000;

fn main() {
    macro_rules! check {
        ($($stem:ident: $game:ty,)*) => {$(
            check(stringify!($stem), &<$game>::new());
        )*};
    }
    piecewise::__bundled_games!(check);
}

fn check(stem: &str, start: &impl Game) {
    if !UNPUBLISHED.contains(&stem) {
        let compiled = assert_counts(stem, start, u64::MAX);
        let interpreted = assert_counts(stem, &bundled(stem), MOST_INTERPRETED);
        println!("{stem}: {compiled} rows compiled, {interpreted} interpreted");
    }
}
