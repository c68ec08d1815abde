//! Positions as other programs write them, and odd ones that play can reach.

use piecewise_quick_tests::{after, at, bundled, interpret, outcome};
use piecewise_runtime::Game;

const BOARD: &str = "r3k2r/8/8/3pP3/8/8/8/R3K2R";

#[test]
fn other_programs_forms_of_fen_are_read() {
    let start = bundled("chess");
    for (written, meant) in [
        ("w HAha - 3 9", "w KQkq - 3 9"),
        ("w AHah d6", "w KQkq d6 0 1"),
        ("b Ha - 0 1", "b Kq - 0 1"),
        ("w Kh - 0 0", "w Kk - 0 1"),
        ("w KQkq - bm e6;", "w KQkq - 0 1"),
        ("w KQkq - bm e6", "w KQkq - 0 1"),
        (r#"w Kq d6 bm e8=Q+ exd6; id "a; hmvc 3, b/c";"#, "w Kq d6 0 1"),
        (r#"w - - c0 "x"; hmvc 7; fmvn 12;"#, "w - - 7 12"),
        ("w - - 4 20 am Ra8;", "w - - 4 20"),
        ("w KQkq - ;D1 26 ;D2 568", "w KQkq - 0 1"),
        ("w - - 0 5;", "w - - 0 5"),
        ("w - 2 5", "w - - 2 5"),
    ] {
        let state = at(&start, &format!("{BOARD} {written}"));
        assert_eq!(state.position(), format!("{BOARD} {meant}"), "{written}");
    }
    let shatranj = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR b";
    let state = at(&bundled("shatranj"), &format!("{shatranj} 3 7"));
    assert_eq!(state.position(), format!("{shatranj} - - 3 7"));
}

#[test]
fn what_only_looks_like_those_forms_is_refused() {
    for (written, reason) in [
        ("w G -", "`G` is not a set of castling rights; this game has K, Q, k and q"),
        ("w - - 0 1 more", "unexpected `more` after the move number"),
        ("w 0 1 2", "unexpected `2` after the move number"),
        ("w - - fmvn many;", "the move number must be a number up to 65535, not `many`"),
    ] {
        let fault = bundled("chess").with_position(&format!("{BOARD} {written}")).unwrap_err();
        assert_eq!(fault.to_string(), reason);
    }
}

#[test]
fn a_setup_takes_the_same_forms() {
    for (written, meant) in [("w Ha - bm e6;", "w Kq - 0 1"), ("b 0 4", "b KQkq - 0 4")] {
        let start = interpret(&format!(
            r#"game G extends "chess.game" {{ setup {{ position: "{BOARD} {written}" }} }}"#
        ));
        assert_eq!(start.position(), format!("{BOARD} {meant}"));
    }
}

#[test]
fn a_line_that_an_enemy_cut_to_size_reads_back() {
    let start = interpret(include_str!("exact.game"));
    let state = after(&start, &["a2", "a1", "b2", "c1", "d2", "e1", "c2", "a1a2"]);
    assert_eq!(state.position(), "sSSS1/2s1s w");
    assert_eq!(at(&start, "sSSS1/2s1s w"), state);
}

#[test]
fn a_line_that_would_have_ended_the_game_is_still_refused() {
    for (game, position) in [("tictactoe", "MMM/mm1/3 w"), ("connectfour", "7/7/7/7/ddd4/DDDD3 w")]
    {
        let fault = bundled(game).with_position(position).unwrap_err().to_string();
        assert!(fault.contains("in a line, so the game ended"), "{fault}");
    }
}

fn chess_with(rules: &str) -> piecewise_compiler::Interpreted {
    interpret(&format!(r#"game G extends "chess.game" {{ {rules} }}"#))
}

#[test]
fn a_second_move_can_take_a_king() {
    let start = chess_with("turn { phase One { play: own piece } phase Two { play: own piece } }");
    let state = after(&at(&start, "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1"), &["Rd1", "Rd2", "a6", "a5"]);
    let state = after(&state, &["Re2", "e2e8"]);
    assert_eq!(outcome(&state), "White wins");
    assert_eq!(at(&start, &state.position()), state);
}

#[test]
fn one_move_can_take_both_kings() {
    let start = chess_with(
        r#"piece Rook { symbol: R moves: "n^2+" } setup { position: "1k1k4/8/8/8/8/8/8/R6K" }"#,
    );
    let state = after(&at(&start, "Rk1k4/8/8/8/8/8/8/7K w - -"), &["a8e8"]);
    assert_eq!(at(&start, "4R3/8/8/8/8/8/8/7K b - - 0 1"), state);
}

#[test]
fn an_army_can_begin_with_a_check() {
    let start = chess_with(
        r#"army Slow { } army Fast { replace: Knight -> Rook }
           opening { phase Muster { by: all choose: army } }
           setup { position: "k7/8/8/8/8/8/8/N6K" }"#,
    );
    let state = after(&start, &["Fast", "Slow"]);
    assert_eq!(at(&start, &state.position()), state);
    let kingless = bundled("different_armies").with_position("8/8/8/8/8/8/8/7K w - -");
    assert_eq!(kingless.unwrap_err().to_string(), "Black has no King");
}

#[test]
fn two_steps_of_one_name_are_told_apart() {
    let start = chess_with("opening { phase Move { choose: bid from 0..1 } }");
    let state = after(&start, &["1"]);
    assert_eq!(at(&start, &state.position()), state);
    assert_eq!(at(&start, &start.position()), start);
}
