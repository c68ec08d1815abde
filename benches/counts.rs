//! Checks every published count with both back ends, and all but the deepest with the interpreter too.

use piecewise::Game;
use piecewise_tests::{UNPUBLISHED, assert_counts, bundled, bundled_text, load};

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
        let loaded = assert_counts(stem, &load(bundled_text(stem)), u64::MAX);
        // The interpreter tests for check by trying every reply, which takes hours at these depths.
        let is_slow = ["chess", "checkmate", "shogi", "go.game"]
            .iter()
            .any(|word| bundled_text(stem).contains(word));
        let most_nodes = if is_slow { 5_000_000 } else { u64::MAX };
        let interpreted = assert_counts(stem, &bundled(stem), most_nodes);
        println!(
            "{stem}: {compiled} rows compiled, {loaded} on the machine, {interpreted} interpreted"
        );
    }
}
