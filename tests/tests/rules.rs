//! Positions whose moves and outcomes were worked out from the rules, in both back ends.

#![allow(deprecated, reason = "some of these games are odd on purpose")]

use piecewise::games::{Checkers, ConnectFour, EnglishDraughts, TicTacToe};
use piecewise::{Game, perft, playouts};
use piecewise_tests::{after, at, both, bundled, interpret, labels, outcome};

#[test]
fn a_line_on_the_last_free_cell_wins() {
    let columns: Vec<String> = "211131416572345677654327654322345677654321"
        .bytes()
        .map(|digit| (digit - b'1').to_string())
        .collect();
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    both!(ConnectFour::new(), bundled("connectfour"), |start| {
        assert_eq!(outcome(&after(&start, &columns)), "Yellow wins");
    });
}

#[test]
fn a_decided_game_has_no_moves() {
    both!(TicTacToe::new(), bundled("tictactoe"), |start| {
        let won = after(&start, &["0 0", "1 0", "0 1", "1 1", "0 2"]);
        assert_eq!((outcome(&won), labels(&won).len(), perft(&won, 1)), ("X wins".into(), 0, 0));
        assert_eq!(playouts(&won, 3, 0).wins(0_usize), 3);
    });
}

#[test]
fn crowning_ends_the_move_in_english_draughts() {
    both!(EnglishDraughts::new(), bundled("english_draughts"), |start| {
        assert_eq!(labels(&at(&start, "B:W26,27:B22")), ["22x31"]);
        assert_eq!(labels(&start), ["10-14", "10-15", "11-15", "11-16", "12-16", "9-13", "9-14"]);
    });
}

#[test]
fn a_crowned_man_jumps_on_in_checkers() {
    both!(Checkers::new(), bundled("checkers"), |start| {
        let state = at(&start, "8/2m1m3/1M6/8/8/8/7m/8 w");
        assert_eq!(labels(&state), ["2 1 0 3 2 5"]);
        assert_eq!(after(&state, &["2 1 2 5"]).position(), "8/8/5K2/8/8/8/7m/8 b - - 0 1");
    });
}

#[test]
fn a_round_trip_is_one_move_with_two_routes() {
    both!(EnglishDraughts::new(), bundled("english_draughts"), |start| {
        let state = at(&start, "W:WK2:B6,7,14,15");
        assert_eq!(labels(&state), ["2x9x18x11x2"]);
        let chosen = state.parse_move("2x11x18x9x2").unwrap();
        assert_eq!(state.routes(&chosen).len(), 2);
        assert_eq!(state.move_details(&chosen).removed().len(), 4);
        assert_eq!(outcome(&state.play(chosen).unwrap()), "White wins");
    });
}

#[test]
fn no_progress_draws_but_leaves_the_moves_and_yields_to_a_win() {
    both!(Checkers::new(), bundled("checkers"), |start| {
        let state = at(&start, "1k6/8/8/8/8/8/7M/K7 w - - 79 60");
        assert_eq!(outcome(&state), "open");
        assert_eq!(outcome(&after(&state, &["6 7 5 6"])), "open");
        let drawn = after(&state, &["7 0 6 1"]);
        assert_eq!((outcome(&drawn), labels(&drawn).len()), ("draw".into(), 2));
        assert_eq!(playouts(&drawn, 5, 0).plies, 0);

        let blocked = after(&at(&start, "8/8/8/8/8/8/1K1K4/k7 w - - 79 60"), &["6 3 5 2"]);
        assert_eq!(outcome(&blocked), "White wins");
    });
}

#[test]
fn a_drop_passes_unplayable_cells_and_stops_at_a_piece() {
    both!(
        game Sieve {
            board { size: 5x2  playable_cells: dark }
            players { player A  player B }
            piece Ball { place: any_non_full_column }
            setup { place: Ball owned_by B on rows 3..3 playable_cells }
        },
        |start| {
            assert_eq!(after(&start, &["0"]).position(), "2/2/1b/B1/2 b");
            let topped = after(&start, &["1"]);
            assert_eq!(topped.position(), "1B/2/1b/2/2 b");
            assert_eq!(labels(&topped), ["0"]);
            assert_eq!(outcome(&after(&topped, &["0", "0"])), "draw");
        }
    );
}

#[test]
fn each_placed_type_is_a_move_and_lines_mix_types() {
    both!(
        game Mixed {
            board { size: 1x3 }
            players { player Solo }
            piece Round { place: any_empty_cell }
            piece Square { place: any_empty_cell }
            win_condition { align: 2 same_row -> lose }
        },
        |start| {
            assert_eq!(perft(&start, 1), 6);
            assert_eq!(outcome(&after(&start, &["0 0 Round", "0 2 Square"])), "open");
            assert_eq!(outcome(&after(&start, &["0 0 Round", "S@b1"])), "Solo loses");
        }
    );
}

#[test]
fn long_leaps_ignore_what_lies_between_but_the_middle() {
    both!(
        game Long {
            board { size: 5x5 }
            players { player A  player B  player C }
            piece Frog { move: diagonal any 3 if empty  capture: diagonal any 4 if enemy }
        },
        |start| {
            assert_eq!(labels(&at(&start, "5/5/2F2/1f3/F4 w")), ["4 0 1 3"]);
            let state = at(&start, "5/3f1/2(Frog:C)2/1f3/F4 w");
            assert_eq!(after(&state, &["4 0 0 4"]).position(), "4F/3f1/5/1f3/5 b");
        }
    );
}

#[test]
fn optional_captures_may_stop_or_be_declined() {
    both!(
        game Polite {
            board { size: 5x5 }
            players { player A { forward: up }  player B { forward: down } }
            piece Man { move: diagonal forward 1 if empty  capture: diagonal forward 2 if enemy }
            rules { capture: optional }
        },
        |start| assert_eq!(labels(&at(&start, "5/3m1/5/1m3/M3M w")), ["4 0 2 2", "4 0 2 2 0 4", "4 4 3 3"])
    );
}

#[test]
fn the_longest_chain_crosses_the_far_row_without_promoting() {
    piecewise::piecewise!(include "../games/short_kings.game");
    both!(ShortKings::new(), interpret(include_str!("../games/short_kings.game")), |start| {
        let state = at(&start, "W:W13,41:B7,8,37");
        assert_eq!(labels(&state), ["13x2x11"]);
        assert_eq!(after(&state, &["13x11"]), at(&start, "B:W11,41:B37"));
    });
}

#[test]
fn blocking_victims_cannot_be_landed_on() {
    macro_rules! chains {
        ($victims:ident, $expected:expr) => {
            both!(
                game Back {
                    board { size: 7x7 }
                    players { player A  player B }
                    piece Man { move: diagonal any 1 if empty  capture: diagonal any 2 if enemy  capture: diagonal any 4 if enemy }
                    rules { victims: $victims }
                },
                |start| assert_eq!(labels(&at(&start, "7/7/7/3m3/2m4/7/M6 w")), $expected)
            )
        };
    }
    // The long jump takes the nearer man, and a short one back over the other lands on its cell.
    chains!(vanish, ["6 0 2 4 4 2"]);
    chains!(block, ["6 0 2 4"]);
}

#[test]
fn a_game_that_never_ends_is_abandoned() {
    both!(
        game Endless {
            board { size: 2x2 }
            players { player A }
            piece Rover { move: diagonal any 1 if empty }
            setup { place: Rover owned_by A on rows 1..1 }
        },
        |start| {
            let tally = playouts(&start, 2, 0);
            assert_eq!((tally.unfinished, tally.plies), (2, 20_000));
        }
    );
}
