//! Counts and odds that are known from outside.

use piecewise::games::Checkers;
use piecewise::perft;
use piecewise_tests::{UNPUBLISHED, assert_counts, bundled, interpret, published_count};

macro_rules! published {
    ($($stem:ident: $game:ty,)*) => {
        #[test]
        fn every_bundled_file_is_compiled() {
            let files = piecewise_compiler::BUNDLED.iter().map(|&(stem, _)| stem);
            assert_eq!(files.collect::<Vec<_>>(), [$(stringify!($stem)),*]);
        }

        $(mod $stem {
            use super::*;

            #[test]
            fn has_its_published_counts() {
                if !UNPUBLISHED.contains(&stringify!($stem)) {
                    assert_counts(stringify!($stem), &<$game>::new(), 1_000_000);
                    assert_counts(stringify!($stem), &bundled(stringify!($stem)), 50_000);
                }
                assert_eq!(perft(&<$game>::new(), 2), perft(&bundled(stringify!($stem)), 2));
            }
        })*
    };
}

piecewise::__bundled_games!(published);

#[test]
fn depth_zero_counts_the_position_itself() {
    assert_eq!(perft(&Checkers::new(), 0), 1);
}

#[test]
fn a_man_that_captures_backwards_has_the_counts_of_international_draughts() {
    // No king appears this early.
    let start = interpret(include_str!("../games/short_kings.game"));
    for depth in 1..=6 {
        assert_eq!(perft(&start, depth), published_count("international_draughts", "start", depth));
    }
}
