//! Every kind of playout is uniform over the legal moves.

#![allow(clippy::cast_precision_loss, reason = "the counts are small")]
#![allow(deprecated, reason = "some of these games are odd on purpose")]

use std::collections::HashMap;
use std::hash::Hash;

use piecewise::games::{Chess, ConnectFour, TicTacToe, tic_tac_toe};
use piecewise::{Game, Outcome, piecewise, playouts};
use piecewise_tests::{at, bundled};

/// Asserts that `count` in `games` is within five standard deviations of `chance`.
fn assert_near(count: u64, games: u64, chance: f64) {
    let deviation = (chance * (1.0 - chance) / games as f64).sqrt();
    let seen = count as f64 / games as f64;
    assert!((seen - chance).abs() <= 5.0 * deviation + 1e-9, "{seen} is not near {chance}");
}

/// The chances that uniform play ends in a win for the first player and in a draw, and its mean
/// length, by trying every line.
fn exact<G: Game + Eq + Hash>(state: &G, known: &mut HashMap<G, [f64; 3]>) -> [f64; 3] {
    if let Some(&odds) = known.get(state) {
        return odds;
    }
    let odds = if let Some(outcome) = state.outcome() {
        let is_won = matches!(outcome, Outcome::Win(player) if player.into() == 0);
        [is_won.into(), (outcome == Outcome::Draw).into(), 0.0]
    } else {
        let moves = state.legal_moves();
        moves.iter().fold([0.0, 0.0, 1.0], |sum, chosen| {
            let next = exact(&state.play_unchecked(chosen), known);
            [0, 1, 2].map(|index| sum[index] + next[index] / moves.len() as f64)
        })
    };
    known.insert(state.clone(), odds);
    odds
}

fn assert_uniform<G: Game + Eq + Hash>(state: &G) {
    const GAMES: u64 = 40_003;
    let [win, draw, length] = exact(state, &mut HashMap::new());
    assert!(0.0 < win && win < 1.0, "{} tests nothing", state.position());
    let tally = playouts(state, GAMES, 3);
    assert_near(tally.wins(0_usize), GAMES, win);
    assert_near(tally.draws, GAMES, draw);
    assert!(
        (tally.plies as f64 / GAMES as f64 / length - 1.0).abs() < 0.015,
        "{tally:?}, {length}"
    );
}

#[test]
fn random_tic_tac_toe_has_the_exact_odds() {
    let compiled = playouts(&TicTacToe::new(), 400_000, 1);
    assert_near(compiled.wins(tic_tac_toe::Player::X), 400_000, 737.0 / 1260.0);
    assert_near(compiled.wins(tic_tac_toe::Player::O), 400_000, 121.0 / 420.0);
    assert_near(compiled.draws, 400_000, 8.0 / 63.0);
    assert_near(playouts(&bundled("tictactoe"), 20_000, 1).draws, 20_000, 8.0 / 63.0);
}

piecewise! {
    game Misere extends "connectfour.game" {
        board { size: 3x4 }
        win_condition {
            align: 3 same_row -> lose
            align: 3 same_col -> lose
            align: exactly 2 diagonal -> lose
            board_full: no_winner -> win
        }
    }
}

#[test]
fn lanes_are_uniform() {
    assert_uniform(&at(&TicTacToe::new(), "M2/3/3 b"));
    assert_uniform(&at(&ConnectFour::new(), "d6/D2d3/dDdD1d1/DdDdDDd/DdDdDdD/dDdDddD w"));
    assert_uniform(&Misere::new());
}

piecewise! {
    game Three extends "tictactoe.game" {
        players { player Z  turn_order: X, O, Z }
    }
}

piecewise! {
    game Stacks {
        board { size: 3x3  gravity: down }
        players { player A  player B  player C }
        piece Disc { place: any_non_full_column }
        win_condition { align: exactly 2 same_row -> win  align: 3 diagonal -> win  board_full: no_winner -> draw }
    }
}

#[test]
fn tracks_are_uniform() {
    assert_uniform(&Three::new());
    assert_uniform(&Stacks::new());
}

#[test]
fn a_small_batch_has_the_odds_of_a_large_one() {
    let start = ConnectFour::new();
    let small: u64 = (0..400).map(|seed| playouts(&start, 50, seed).wins(0_usize)).sum();
    assert_near(small, 20_000, playouts(&start, 200_000, 1).wins(0_usize) as f64 / 200_000.0);
}

piecewise! {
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
fn steps_and_chains_are_uniform() {
    for position in ["1m1m1/5/5/5/M1MM1 w", "m4/1m1m1/5/1m1m1/M1M1M w", "2m2/1m1m1/2M2/3m1/MM3 w"] {
        assert_uniform(&at(&Melee::new(), position));
    }
}

#[test]
fn the_moves_of_chess_are_uniform() {
    // The clock ends each game after one quiet move, unless that mates.
    assert_uniform(&at(&Chess::new(), "6k1/5ppp/8/8/8/2N1B3/8/R2QK3 w Q - 99 80"));
    assert_uniform(&at(&Chess::new(), "7k/8/6K1/8/8/N7/8/R1R1R2N w - - 99 80"));
}

#[test]
fn a_seed_fixes_the_games() {
    let start = ConnectFour::new();
    assert_eq!(playouts(&start, 100, 5), playouts(&start, 100, 5));
    assert_ne!(playouts(&start, 100, 5), playouts(&start, 100, 6));
}
