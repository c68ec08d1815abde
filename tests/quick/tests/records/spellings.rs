//! The many ways to write the same moves.

use piecewise_quick_tests::bundled;

use crate::{SPANISH, chess, finals, international, only};

#[test]
fn loose_notation_reads_like_clean() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5",
        "e4 e5 Nf3 Nc6 Bb5 *",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5 1-0 1-0",
        "1. e2-e4 e7e5 2. Ng1-f3 2... Nb8c6 3. Bf1b5 ½-½",
        "1) e4,e5 [%clk 0:03:00] 2) Nf3,Nc6 3) Bb5 1-0 White wins",
        "1. 6 4 4 4 e5 2 Nf3 Nc6 3 Bb5",
        "1. 6,4,4,4 e5,2.Nf3 Nc6,3.Bb5",
        "1. e4! e5?! $1 2. ♘f3$14 +- ♞c6 = 3. ♗b5+/= N",
        "{start} 1. e4 { [%clk 0:05:00] } 1… e5 ; (no\n2. Nf3 (2. f4 {)} (2. d4) exf4) Nc6\n% e4\n3. Bb5 {end}",
        "[Event \"a \"b\" [c]\"]\n[Site \"C:\\\"]\n[ White \"x\" ]\n[Black “y”]\n[Variant \"Standard\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5",
        "[fen \"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\"]\n3. Bb5",
    ] {
        assert_eq!(finals(&chess(), text), [SPANISH], "{text}");
    }
    let zeros = "[FEN \"R7/8/8/8/3N4/1BB5/pr6/kb2K2R w K - 0 1\"] 1. Bxa2 Bxa2 2.0-0# 1-0";
    assert_eq!(finals(&chess(), zeros), ["R7/8/8/8/3N4/2B5/br6/k4RK1 b - - 1 2"]);
    assert_eq!(finals(&bundled("connectfour"), "1. 3 3 2. d 1-0"), ["7/7/7/3D3/3d3/3D3 b"]);
}

#[test]
fn no_move_is_passed_over_and_no_games_are_merged() {
    let start = international();
    assert_eq!(finals(&start, "1. 32 - 28 19 - 23 *"), finals(&start, "1. 32-28 19-23"));
    assert!(finals(&start, "1. 3228 1923 2. 2819")[0].contains("`3228 1923`"));
    assert_eq!(finals(&bundled("tictactoe"), "1. 1 1 0 0 2. 2 2 *"), ["m2/1M1/2M b"]);
    assert_eq!(finals(&chess(), "1. d4 d5\n\n1. e4 1. e5 2. Nf3 Nc6 3. Bb5")[1..], [SPANISH]);
    for promotion in ["a8(Q)", "a8/Q", "a8Q"] {
        let text = format!("[FEN \"8/P7/8/8/8/8/8/k1K5\"] 1. {promotion}");
        assert_eq!(finals(&chess(), text), ["Q7/8/8/8/8/8/8/k1K5 b - - 0 1"]);
    }
}

#[test]
fn a_game_that_played_on_past_a_draw_still_loads() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert_eq!(only(&chess(), &format!("{shuffle} e4 *")).as_match().moves().len(), 17);
}
