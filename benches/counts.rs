//! Checks every published count with generated code, and the deep ones with the interpreter too.

use piecewise_tests::{assert_counts, bundled, bundled_text};

fn main() {
    macro_rules! check {
        ($($stem:ident: $game:ty,)*) => {$(
            let stem = stringify!($stem);
            println!("{stem}: {} rows compiled", assert_counts(stem, &<$game>::new(), u64::MAX));
            // The interpreter tests for check by trying every reply, which takes hours at these depths.
            let most_nodes = if bundled_text(stem).contains("chess") { 5_000_000 } else { u64::MAX };
            println!("{stem}: {} rows interpreted", assert_counts(stem, &bundled(stem), most_nodes));
        )*};
    }
    piecewise::__bundled_games!(check);
}
