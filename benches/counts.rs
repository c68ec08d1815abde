//! Checks every published count, however deep, compiled and interpreted.

use piecewise_tests::{assert_counts, bundled};

fn main() {
    macro_rules! check {
        ($($stem:ident: $game:ty,)*) => {$(
            let stem = stringify!($stem);
            println!("{stem}: {} rows compiled", assert_counts(stem, &<$game>::new(), u64::MAX));
            println!("{stem}: {} rows interpreted", assert_counts(stem, &bundled(stem), u64::MAX));
        )*};
    }
    piecewise::__bundled_games!(check);
}
