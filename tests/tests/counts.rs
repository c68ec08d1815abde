//! Counts and odds that are known from outside.

use piecewise::games::Checkers;
use piecewise::perft;
use piecewise_tests::{
    UNPUBLISHED, assert_counts, bundled, bundled_text, interpret, load, published_count,
};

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
                    assert_counts(stringify!($stem), &load(bundled_text(stringify!($stem))), 5_000_000);
                    assert_counts(stringify!($stem), &bundled(stringify!($stem)), 50_000);
                }
                assert_eq!(perft(&<$game>::new(), 2), perft(&bundled(stringify!($stem)), 2));
            }
        })*
    };
}

piecewise::__bundled_games!(published);

/// The two back ends share their lowering, so their agreement alone would not catch a fault in it.
#[test]
fn games_with_no_published_count_have_those_worked_out_by_hand() {
    for (stem, depth, nodes) in [
        // The d pawn is blocked, and the anti-king has two cells on which it stays attacked.
        ("anti_king_chess", 1, 14 + 4 + 2),
        // Each arm of the cross has an outer and an inner attacker, which slide across it.
        ("brandubh", 1, 4 * (4 + 6)),
        ("connect6", 2, 361 * 360),
        ("different_armies", 2, 4 * 4),
        ("four_player_chess", 1, 16 + 4),
        // Along its rank, up its file short of the pawns' guard, on two diagonals, and by leaps.
        ("maharajah", 1, 7 + 4 + 4 + 3 + 4),
        // Ten pawns and one knight; the mimics are shut in, or have nothing to borrow.
        ("mimic_chess", 1, 20 + 2),
        ("omega_advanced", 1, published_count("omega_chess", "start", 1)),
    ] {
        assert_eq!(perft(&bundled(stem), depth), nodes, "{stem}");
    }
}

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

#[test]
fn xiangqi_has_its_published_counts() {
    piecewise::piecewise!(include "../games/xiangqi.game");
    assert_counts("xiangqi", &Xiangqi::new(), 100_000);
    assert_counts("xiangqi", &interpret(include_str!("../games/xiangqi.game")), 5_000);
}
