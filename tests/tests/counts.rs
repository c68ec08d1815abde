//! Counts and odds that are known from outside.

use piecewise::games::{self, Checkers};
use piecewise::{Game, perft};
use piecewise_tests::{
    UNPUBLISHED, assert_counts, assert_whole_games, both, bundled, bundled_text, interpret, load,
    published_count,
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
        // Round the edge, four first moves let the queen or a bishop pin a pawn.
        ("cylinder_chess", 2, 20 * 20 - 4 * 2),
        ("different_armies", 2, 4 * 4),
        ("four_player_chess", 1, 16 + 4),
        ("four_player_teams", 1, 16 + 4),
        // Pawns, knights, bishops, rooks, queen and king. The middle pawn's double step is blocked.
        ("glinski_chess", 1, 17 + 8 + 12 + 6 + 6 + 2),
        // Each player may also pass.
        ("go", 2, 361 * 361 + 362),
        // Along its rank, up its file short of the pawns' guard, on two diagonals, and by leaps.
        ("maharajah", 1, 7 + 4 + 4 + 3 + 4),
        // Ten pawns and one knight; the mimics are shut in, or have nothing to borrow.
        ("mimic_chess", 1, 20 + 2),
        ("omega_advanced", 1, published_count("omega_chess", "start", 1)),
        ("othello", 6, published_count("reversi", "start", 6)),
    ] {
        assert_eq!(perft(&bundled(stem), depth), nodes, "{stem}");
    }
}

#[test]
fn whole_games_go_as_outside_programs_played_them() {
    fn replay(stem: &str, compiled: &impl Game) {
        assert_eq!(assert_whole_games(stem, compiled), 10);
        assert_whole_games(stem, &load(bundled_text(stem)));
        assert_whole_games(stem, &bundled(stem));
    }
    replay("ataxx", &games::Ataxx::new());
    replay("clobber", &games::Clobber::new());
    replay("go_9x9", &games::Go9x9::new());
    replay("hex", &games::Hex::new());
    replay("lines_of_action", &games::LinesOfAction::new());
    replay("nine_mens_morris", &games::NineMensMorris::new());
    replay("pentago", &games::Pentago::new());
    replay("ultimate_tictactoe", &games::UltimateTicTacToe::new());
}

#[test]
fn small_boards_of_hex_have_their_counts_and_whole_games() {
    fn whole_games(stem: &str, start: &impl Game) -> usize {
        assert_counts(stem, start, 100_000);
        assert_whole_games(stem, start)
    }
    both!(game Three extends "hex.game" { board { size: 3x3 } }, |start| whole_games("hex_3x3", &start));
    both!(game Four extends "hex.game" { board { size: 4x4 } }, |start| assert_eq!(whole_games("hex_4x4", &start), 10));
    both!(game Five extends "hex.game" { board { size: 5x5 } }, |start| assert_eq!(whole_games("hex_5x5", &start), 10));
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
