//! Counts and odds that are known from outside.

use std::collections::HashMap;

use piecewise::games::{Checkers, ConnectFour, TicTacToe, tic_tac_toe};
use piecewise::{Game, Outcome, perft, playouts};
use piecewise_tests::{assert_counts, bundled, interpret, published_count};

/// No outside program has counted these. `chess2.rs` has the counts of Chess 2.
const UNPUBLISHED: [&str; 9] = [
    "anti_king_chess",
    "brandubh",
    "chess2",
    "connect6",
    "different_armies",
    "four_player_chess",
    "maharajah",
    "mimic_chess",
    "omega_advanced",
];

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

/// Asserts that `count` in `games` is within five standard deviations of `chance`.
#[expect(clippy::cast_precision_loss)]
fn assert_near(count: u64, games: u64, chance: f64) {
    let deviation = (chance * (1.0 - chance) / games as f64).sqrt();
    let seen = count as f64 / games as f64;
    assert!((seen - chance).abs() <= 5.0 * deviation, "{seen} is not near {chance}");
}

#[test]
fn random_tic_tac_toe_has_the_exact_odds() {
    let compiled = playouts(&TicTacToe::new(), 100_000, 1);
    assert_near(compiled.wins(tic_tac_toe::Player::X), 100_000, 737.0 / 1260.0);
    assert_near(compiled.wins(tic_tac_toe::Player::O), 100_000, 121.0 / 420.0);
    assert_near(compiled.draws, 100_000, 8.0 / 63.0);
    assert_near(playouts(&bundled("tictactoe"), 20_000, 1).draws, 20_000, 8.0 / 63.0);
}

/// The chance that uniform play ends in a win for the first player, by trying every line.
#[expect(clippy::cast_precision_loss)]
fn chance_of_first_winning(state: Melee, known: &mut HashMap<Melee, f64>) -> f64 {
    if let Some(&chance) = known.get(&state) {
        return chance;
    }
    let chance = if let Some(outcome) = state.outcome() {
        f64::from(outcome == Outcome::Win(melee::Player::A))
    } else {
        let moves = state.legal_moves();
        let chances =
            moves.iter().map(|chosen| chance_of_first_winning(state.play_unchecked(chosen), known));
        chances.sum::<f64>() / moves.len() as f64
    };
    known.insert(state, chance);
    chance
}

piecewise::piecewise! {
    // Pieces only go forward, so every line of play is short enough to try.
    game Melee {
        board { size: 5x5 }
        players { player A { forward: up }  player B { forward: down } }
        piece Man {
            move: diagonal forward 1 if empty
            move: diagonal forward 3 if empty
            capture: diagonal any 2 if enemy
        }
        setup {
            place: Man owned_by A on rows 5..5
            place: Man owned_by B on rows 1..1
        }
        win_condition { no_moves_left: opponent -> win }
    }
}

#[test]
fn playouts_are_uniform_over_steps_and_chains() {
    for position in ["1m1m1/5/5/5/M1MM1 w", "m4/1m1m1/5/1m1m1/M1M1M w", "2m2/1m1m1/2M2/3m1/MM3 w"] {
        let state: Melee = position.parse().unwrap();
        let chance = chance_of_first_winning(state, &mut HashMap::new());
        assert!(0.0 < chance && chance < 1.0, "{position} tests nothing");
        assert_near(playouts(&state, 50_000, 3).wins(melee::Player::A), 50_000, chance);
    }
}

#[test]
fn a_seed_fixes_the_games() {
    let start = ConnectFour::new();
    assert_eq!(playouts(&start, 100, 5), playouts(&start, 100, 5));
    assert_ne!(playouts(&start, 100, 5), playouts(&start, 100, 6));
}
