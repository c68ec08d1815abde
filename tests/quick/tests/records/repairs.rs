//! Slips that can mean only one thing. Each is read, with a warning that names its line.

use piecewise_quick_tests::bundled;
use piecewise_runtime::Game;

use crate::{chess, finals, further_tags, movetext, only, resaved, warned_lines};

fn last_and_warnings(text: &str) -> (String, Vec<String>) {
    let record = only(&chess(), text);
    (record.as_match().state().position(), record.warnings().to_vec())
}

#[test]
fn a_result_may_be_joined_to_the_last_move() {
    assert_eq!(
        only(&chess(), include_str!("data/joined_result.pgn")).warnings(),
        ["line 1: `Qh4#0-1` is read as a move and a result"]
    );
    for (text, saved) in [
        (include_str!("data/joined_result.pgn"), "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e41-0", "1. e4 1-0"),
        ("1. e4 Nf6!?1/2-1/2", "1. e4 Nf6 $5 1/2-1/2"),
        ("1. e4½-½", "1. e4 1/2-1/2"),
    ] {
        assert_eq!(resaved(text), saved);
    }
}

#[test]
fn results_are_read_however_they_are_spelled() {
    for (spellings, result) in [
        (&["1-0", "1–0", "1:0", "1 - 0", "1- 0", "1-O", "1-0.", "2-0"][..], "1-0"),
        (&["0-1", "0 - 1", "O-1", "0-2"], "0-1"),
        (&["1/2-1/2", "1/2 - 1/2", "½ - ½", "1/2", "½", "0.5-0.5", "1-1"], "1/2-1/2"),
    ] {
        for spelling in spellings {
            let record = only(&chess(), format!("1. e4 {spelling}"));
            assert_eq!(
                (record.tag("Result"), record.warnings()),
                (Some(result), &[][..]),
                "{spelling}"
            );
        }
    }
    assert_eq!(movetext(&only(&bundled("connectfour"), "1. 3 1 - 0").to_pgn()), "1. d 1-0");
}

#[test]
fn the_result_tag_outranks_the_end_of_the_moves() {
    for (tag, end, result, warnings) in [
        ("1-0", "*", "1-0", 0),
        ("1-0", "1-0", "1-0", 0),
        ("*", "0-1", "0-1", 0),
        ("?", "0-1", "0-1", 0),
        ("1-0", "0-1", "1-0", 1),
    ] {
        let record = only(&chess(), format!("[Result \"{tag}\"] 1. e4 {end}"));
        assert_eq!((record.tag("Result"), record.warnings().len()), (Some(result), warnings));
    }
}

#[test]
fn rights_that_the_pieces_do_not_bear_out_are_dropped() {
    let (last, warnings) = last_and_warnings(include_str!("data/stale_rights.pgn"));
    assert_eq!(last, "r4rk1/5ppp/8/8/8/8/5PPP/5RK1 b - - 1 1");
    assert!(
        matches!(&warnings[..], [only] if only.starts_with("line 1: ") && only.ends_with("so `q` is dropped"))
    );
    for (rights, kept, dropped) in [
        ("KQkq - 0 1", "Kq - 0 1", "Qk"),
        ("Qk -", "- - 0 1", "Qk"),
        ("Kq e6 3 9", "Kq - 3 9", "e6"),
        ("KQ e6 0 1", "K - 0 1", "Q e6"),
    ] {
        let (last, warnings) =
            last_and_warnings(&format!("[FEN \"r3k3/8/8/8/8/8/8/4K2R w {rights}\"] *"));
        assert_eq!(last, format!("r3k3/8/8/8/8/8/8/4K2R w {kept}"));
        assert!(warnings[0].ends_with(&format!("`{dropped}` is dropped")), "{warnings:?}");
    }
    assert!(
        finals(&chess(), "[FEN \"8/8/8/8/8/8/8/4K2R w Kq - 0 1\"] *")[0].contains("bad FEN tag")
    );
}

#[test]
fn round_zero_is_round_one() {
    let record = only(&chess(), include_str!("data/round_zero.pgn"));
    assert_eq!(record.as_match().state().position(), "4k3/R7/8/8/8/8/8/4K3 b - - 1 1");
    assert_eq!(warned_lines(&record), [1]);
    assert_eq!(further_tags(&record.to_pgn())[0], "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]");
    // The first release wrote this.
    let (last, warnings) =
        last_and_warnings("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 0\"]\n\n0. Ra7 Kd8 1. Ke2 *");
    assert_eq!((last.as_str(), warnings.len()), ("3k4/R7/8/8/8/8/4K3/8 b - - 3 2", 0));
}

#[test]
fn a_null_move_passes_the_turn_and_is_saved_again() {
    for null in ["--", "Z0", "0000", "@@@@"] {
        let text = include_str!("data/null_move.pgn").replace("--", null);
        let (last, warnings) = last_and_warnings(&text);
        assert_eq!(last, "rnbqkbnr/ppp1pppp/8/3P4/3P4/8/PP2PPPP/RNBQKBNR b KQkq - 0 3");
        assert_eq!(warnings, [format!("line 1: `{null}` is a null move, so Black's turn passes")]);
        assert_eq!(resaved(&text), "1. d4 d5 2. c4 -- 3. cxd5 *");
    }
    assert_eq!(resaved("1. -- e5 (1... --!? 2. e4) 2. Z0"), "1. -- e5 (1... -- $5 2. e4) 2. -- *");
    assert_eq!(
        last_and_warnings("1. -- --").0,
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 2 2"
    );
}

#[test]
fn a_null_move_is_no_way_out() {
    for (text, reason) in [
        ("1. e4 f6 2. Qh5+ --", "in check"),
        ("1. f3 e5 2. g4 Qh4# 3. --", "the game is over"),
        ("1. e4 a6 2. e5 d5 3. -- -- 4. exd6", "`exd6`"),
    ] {
        assert!(finals(&chess(), text)[0].contains(reason), "{text}");
    }
    assert!(finals(&bundled("chess2"), "1. --")[0].contains("a choice cannot be passed over"));
}

#[test]
fn where_the_rules_have_a_pass_a_null_move_is_that() {
    let record = only(&bundled("reversi"), "[FEN \"dD6/8/8/8/8/8/8/8 w\"] 1. Z0");
    assert_eq!((record.as_match().moves().len(), record.warnings()), (1, &[][..]));
}

#[test]
fn malformed_tags_are_read() {
    for (tag, value) in [
        (r#"[White "a "b" [c]"]"#, r#"a "b" [c]"#),
        (r#"[White "C:\"]"#, r"C:\"),
        ("[White “y”]", "y"),
        ("[White Ann Lee]", "Ann Lee"),
        ("[White 'Ann']", "Ann"),
        ("[White \"Ann\"", "Ann"),
        ("[White\n\"Ann\"\n]", "Ann"),
    ] {
        let record = only(&chess(), format!("[Event \"x\"]\n{tag}\n[Black \"b\"]\n1. e4"));
        assert_eq!(
            (record.tag("White"), record.tag("Black"), warned_lines(&record)),
            (Some(value), Some("b"), vec![2])
        );
    }
    let exact = only(&chess(), r#"[ White "a\"] \\ \n ”]" ][Black"b"]"#);
    assert_eq!(
        (exact.tag("White"), exact.tag("Black"), exact.warnings()),
        (Some(r#"a"] \ \n ”]"#), Some("b"), &[][..])
    );
}

#[test]
fn a_second_tag_of_one_name_becomes_a_comment() {
    let record =
        only(&chess(), "[Annotator \"Ann\"]\n[Annotator \"Ann\"]\n[annotator \"Ben\"] 1. e4");
    assert_eq!((record.tag("Annotator"), warned_lines(&record)), (Some("Ann"), vec![3]));
    assert_eq!(movetext(&record.to_pgn()), "{annotator: Ben} 1. e4 *");
}

#[test]
fn a_variation_that_cannot_be_played_is_kept_as_a_comment() {
    let text = "1. e4 e5\n(1... c5 2. Ke3 {bold} (2. d4)\nd6) (as in Leeds) 2. Nf3 *";
    assert_eq!(resaved(text), "1. e4 e5 (1... c5 {Ke3 (bold) (2. d4) d6}) {as in Leeds} 2. Nf3 *");
    let record = only(&chess(), text);
    assert_eq!(warned_lines(&record), [2, 3]);
    assert!(record.warnings()[0].contains("kept as a comment: White's move 2, `Ke3`"));
}

#[test]
fn a_sign_that_means_nothing_is_passed_over() {
    let record = only(&chess(), "1. e4 - e5\n2. Nf3=/");
    assert_eq!(
        (movetext(&record.to_pgn()).as_str(), warned_lines(&record)),
        ("1. e4 e5 2. Nf3 *", vec![1, 2])
    );
}
